package drawable

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/drawlist"
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
	"github.com/multiplane2d/multiplane/render"
)

// A drawable with effects is listed as the only child of a level of its own, whose clip is wider
// by what the effects read. That gives a picture, and an effectPlan turns the picture into passes.

// effectState is what one camera remembers of the effects of a drawable or a view.
type effectState struct {
	source composition // the picture that the effects start from
	behind composition // the picture that those of a backdrop start from
	chain  effectChain
	shown  layerQuads // They show the result.
}

// effectJob is the effects of one drawable or view, and where their result goes.
type effectJob struct {
	*effectState
	set    effectSet
	matrix geom.Matrix
	origin image.Point     // of the plan's coordinates, on the screen
	window image.Rectangle // the pixels that the drawable's own effects can read

	onto    *drawlist.Pass
	batch   render.Batch
	below   surface
	repaint bool
	paint   render.Pixel
	blend   render.Blend
	// whole is the pixels that a blend mode which acts on clear ones too must cover.
	whole image.Rectangle
	// With isClear the drawable gives only the shape of its backdrop.
	isClear bool
}

// affected lists a member that has effects.
func (w *walker) affected(m *member, at *stage) {
	slot, outer, slots := m.slot, at.level, &w.model.slots
	paint := outer.scope.paint(slots.opacity(slot))
	if paint == 0 || !w.descent.mayPaint(slot, outer) {
		return
	}
	own := w.descent.ownSpace(slot, outer)
	job := effectJob{
		set: *w.model.tree.effects(slot),
		// Flipping a sprite is turning it round to face the other way, under the same light.
		matrix: quad.Flip(slots.placement(slot).Flip).Before(own.M),
		onto:   at.pass, batch: at.batch, below: at.surface, repaint: at.repaint || at.reordered,
		paint: paint, blend: slots.placement(slot).Blend,
	}
	inner := w.descent.surround(outer, &own, inPixels(job.set.ownReach.reads, job.matrix))
	job.window = inner.scope.clip
	job.origin = inGrid(image.Pt(int(inner.scope.offsetX), int(inner.scope.offsetY)))
	if !job.blend.IgnoresClear() {
		job.whole = pixelsAround(w.model.painted(slot, outer.scope.snap), &own, outer.scope.clip)
	}
	color := slots.color(slot)
	if color == 0 {
		color, job.isClear = render.White, true
	}
	defer slots.restore(slot, slots.lift(slot, color))
	if w.showSprite(m, at, inner, &job) {
		return
	}

	around, drawn := w.surround(m, at, inner, &job), w.frame.Drawn
	job.source.pass.Start(w.number)
	w.visit(&around.state.members[0], around)
	w.finishEffects(&job)
	if len(job.shown.quads) == 0 {
		w.frame.Drawn = drawn // It is near enough to be read, and too far to show.
	}
}

// surround gives a member's job its state, and returns the stage of the level round the member.
func (w *walker) surround(m *member, at *stage, inner *level, job *effectJob) *stage {
	st := w.states.surrounding(&m.group, m.slot)
	job.effectState = st.effects
	return w.open(inner, st, at, &job.source.pass)
}

// showLargeCopy lists the effects of a sprite that is the plain copy q.
func (w *walker) showLargeCopy(around *stage, q *render.Quad, anchor image.Point, job *effectJob) {
	w.states.clearUnseen(&around.state.members[0], w.number)
	w.states.clearComposition(&job.source)
	w.states.clearComposition(&job.behind)

	p, area := &w.plan, q.Bounds(anchor).Intersect(job.window)
	w.beginPlan(job)
	p.givenBare(q.Image, area.Sub(anchor).Add(q.Src.Rect().Min), area.Sub(job.origin), 0)
	p.samplesBare = true
	p.apply(job.set.own)
	w.planResult(job)
	w.listPlan(job)
	w.frame.Drawn += min(len(job.shown.quads), 1)
}

// viewJob returns the job for effects of a view, whose result goes to a pass.
func (w *walker) viewJob(top *level, state **effectState, onto *drawlist.Pass) effectJob {
	if *state == nil {
		*state = &effectState{}
	}
	sc := &top.scope
	return effectJob{
		effectState: *state, matrix: sc.space.M, origin: inGrid(w.descent.currentView().Viewport.Min), paint: render.White,
		onto: onto, batch: render.Batch{OffsetX: sc.offsetX, OffsetY: sc.offsetY, Clip: sc.clip}, below: w.surfaceOf(onto, top),
	}
}

// viewBackdrop replaces what a viewport shows so far by what the view's backdrop makes of it.
func (w *walker) viewBackdrop(top *level, st *groupState, onto *drawlist.Pass, v *View) {
	if len(v.Backdrop) == 0 {
		w.states.clearEffects(st.viewBackdrop)
		return
	}
	p, job := &w.plan, w.viewJob(top, &st.viewBackdrop, onto)
	w.beginPlan(&job)
	w.planBehind(&job, v.Backdrop, job.batch.Clip)
	w.addResult(p.copyOf(p.flattenOver(job.batch.Clip.Sub(job.origin))), render.White, render.Copy)
	w.listPlan(&job)
}

// viewContents lists what a camera sees, through the effects of its view if it has any.
func (w *walker) viewContents(top *level, st *groupState, onto *drawlist.Pass, v *View) {
	if len(v.Effects) == 0 {
		w.states.clearEffects(st.effects)
		w.children(w.open(top, st, nil, onto))
		return
	}
	job := w.viewJob(top, &st.effects, onto)
	job.set.own = v.Effects
	w.descent.widen(top, inPixels(reachOf(v.Effects).reads, job.matrix))
	job.window = top.scope.clip
	job.source.pass.Start(w.number)
	w.children(w.open(top, st, nil, &job.source.pass))
	w.finishEffects(&job)
}

// finishEffects ends the picture that effects start from, and lists them and their result.
func (w *walker) finishEffects(job *effectJob) {
	p, content := &w.plan, job.source.pass.Covered()
	source := w.finishSource(&job.source, grown(content, image.Pt(1, 1)).Intersect(job.window), 0)
	w.beginPlan(job)
	picture := p.given(job.source.image, source.Sub(job.origin), content.Sub(job.origin))

	if area := content.Intersect(job.batch.Clip); len(job.set.backdrop) > 0 && !area.Empty() {
		w.planBackdrop(job, picture, area)
	} else {
		w.states.clearComposition(&job.behind)
	}
	if !job.isClear {
		p.window = job.window.Sub(job.origin)
		p.run(picture, job.set.own...)
		w.planResult(job)
	}
	w.listPlan(job)
}

func (w *walker) beginPlan(job *effectJob) {
	w.plan.begin(job.matrix, job.window.Sub(job.origin))
	w.results = w.results[:0]
}

// listPlan lists the passes of the plan, and the quads that show its results.
func (w *walker) listPlan(job *effectJob) {
	w.onto.inner = w.listChain(&job.chain, w.onto.inner)
	w.listLayers(&job.shown, w.results, job.origin, job.onto, &job.batch, job.repaint || job.shown.pass != job.onto)
}

// finishSource ends a picture that effects start from, unless it is empty. It returns the bounds.
func (w *walker) finishSource(c *composition, bounds image.Rectangle, background render.Pixel) image.Rectangle {
	if bounds.Empty() {
		w.states.clearComposition(c)
		return image.Rectangle{}
	}
	w.states.useComposition(c)
	listed, _ := c.pass.Lists()
	if slices.ContainsFunc(listed.Quads, func(i uint32) bool { return w.quads.Quad(i).Features&render.Custom != 0 }) {
		// A shader may go by its place on the screen.
		w.finishComposition(c, bounds, background)
	} else {
		c.pass.FinishAtZero(c.image, bounds, background)
		w.onto.inner = append(w.onto.inner, &c.pass)
	}
	return bounds
}

// planResult adds the plan's layers to those that show the result, with the drawable's opacity and blend mode.
func (w *walker) planResult(job *effectJob) {
	p := &w.plan
	p.cut(job.batch.Clip.Sub(job.origin))
	switch {
	case !job.blend.IgnoresClear():
		p.cut(job.whole.Sub(job.origin))
		p.flattenOver(job.whole.Sub(job.origin))
	case p.layers[0].shader != nil:
		// Whatever moves over or under the drawable then repaints only a copy.
		p.flatten()
	case len(p.layers) > 1 && (job.paint != render.White || job.blend != render.Normal):
		p.flatten()
	}
	for _, l := range p.layers {
		w.addResult(l, job.paint, job.blend)
	}
}

func (w *walker) addResult(l effectLayer, paint render.Pixel, blend render.Blend) {
	l.color, l.blend = l.color.Times(paint), blend
	w.results = append(w.results, l)
}

// planBehind makes the plan's result what effects make of all that is listed so far, in an area of the screen.
func (w *walker) planBehind(job *effectJob, effects []Effect, area image.Rectangle) {
	p := &w.plan
	window := w.descent.widened(area, inPixels(reachOf(effects).reads, job.matrix))
	bounds := window.Intersect(job.below.bounds)
	job.behind.pass.Start(w.number)
	job.behind.pass.AddFrom(job.onto, bounds)
	w.finishSource(&job.behind, bounds, job.below.background)

	// All the window counts as content, so past the end of the surface its edges repeat.
	p.window = window.Sub(job.origin)
	p.run(p.given(job.behind.image, bounds.Sub(job.origin), p.window), effects...)
	p.cut(area.Sub(job.origin))
}

// planBackdrop adds the layers that replace what lies behind a picture, within an area of the screen.
func (w *walker) planBackdrop(job *effectJob, picture int, area image.Rectangle) {
	p := &w.plan
	p.run(picture, job.set.shape)
	p.cut(area.Sub(job.origin))
	mask := p.copyOf(p.flatten())
	mask.blend = render.Keep
	w.planBehind(job, job.set.backdrop, area)
	p.add(mask)

	// Taking the old away and adding the new is right even where they are translucent.
	fade := render.White.Scale(job.paint.Alpha())
	w.addResult(mask, fade, render.Erase)
	w.addResult(p.copyOf(p.flatten()), fade, render.Add)
}

// inGrid returns the place of a pixel within the period of plans.
func inGrid(pixel image.Point) image.Point {
	return pixel.Mod(image.Rect(0, 0, effectGrid, effectGrid))
}

// pixelsAround returns the pixels of clip that lie in the box round an area of a space.
func pixelsAround(a geom.Area, space *geom.Space, clip image.Rectangle) image.Rectangle {
	if a.Empty() {
		return image.Rectangle{}
	}
	box := boxOnScreen(a, space).Intersect(geom.AreaOf(clip))
	if box.Empty() {
		return image.Rectangle{}
	}
	pixel := func(x float64) int { return int(geom.FirstPixel(x)) }
	return image.Rect(pixel(box.X0), pixel(box.Y0), pixel(box.X1), pixel(box.Y1))
}

func (s *stateStore) clearEffects(st *effectState) {
	if st == nil {
		return
	}
	s.clearComposition(&st.source)
	s.clearComposition(&st.behind)
	s.trimChain(&st.chain, 0)
	s.trimLayers(&st.shown, 0)
	st.shown.pass = nil
}
