package drawable

import (
	"fmt"
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/drawlist"
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/drawable/internal/zorder"
	"github.com/multiplane2d/multiplane/render"
)

// walker is the visitor that lists quads, for one camera at a time.
//
// In each group it chooses the members, has the placer bring the ordinary sprites among them
// up to date in the order of memory, sorts what changed, and then goes through the members from
// back to front. Only the special ones need a visit. Of the rest it copies an index and a box.
type walker struct {
	*builder
	descent  descent
	resolver resolver
	placer   placer
	baker    baker
	rasters  pathRasters
	// gridCode is resolveGrid, which is reached so for the same reason as a [shapeCode].
	gridCode func(w *walker, slot uint32, st *shapeState) error
	states   stateStore
	sorter   zorder.Sorter

	onto   *canvas
	stages []*stage // by depth, reused
	out    output   // where the resolver's quads go

	plan       effectPlan
	looks      lookStore
	results    []effectLayer // of the plan, which show what effects made
	effectCaps render.Caps

	targetCopies targetCopies

	faults   []Fault
	uses     uses
	flatSets uint32 // a running count
	list     []uint32
}

// stage is a level during a build, and where its quads go.
type stage struct {
	level *level
	state *groupState
	pass  *drawlist.Pass
	batch render.Batch // with no quads
	// surface is what a backdrop sees of the pass.
	surface surface
	// flatSet names those of its children that have Flatten.
	flatSet uint32

	moved     bool // Something about the scope differs from the last build.
	rowsMoved bool // The turned clips round it may differ.
	repaint   bool // Quads must be repainted even if they and their boxes stay the same.

	// This is the child that is being visited.
	member    *member
	wasShown  bool
	reordered bool
}

// surface is the part of a pass that one camera draws on, and what lies under its quads.
type surface struct {
	bounds     image.Rectangle
	background render.Pixel
}

// surfaceOf returns that of a level which is the first to draw on a pass.
func (w *walker) surfaceOf(pass *drawlist.Pass, l *level) surface {
	if pass == &w.onto.pass || pass == &w.onto.whole.pass {
		return surface{l.scope.clip, render.Premultiply(w.onto.screen.Background)}
	}
	return surface{bounds: l.scope.clip}
}

func (w *walker) init(b *builder, threads int) {
	w.builder = b
	w.descent.init(b.model, b.culler, true)
	w.resolver.init(b.model, b.tuning.plain, false)
	w.rasters.init(w, threads)
	w.placer.init(b.model, &b.quads, b.tuning, b.counts, threads)
	w.plan = newEffectPlan()
	w.dropMemory()
}

// dropMemory frees what has grown with the frames. No state may be in use.
func (w *walker) dropMemory() {
	w.states = stateStore{model: w.model, quads: &w.quads, spareMaterials: w.states.spareMaterials}
	w.sorter = zorder.Sorter{Plain: w.tuning.plain}
	w.baker = baker{}
	w.looks = newLookStore()
	w.stages, w.list, w.onto, w.out = nil, nil, nil, output{}
}

func (w *walker) start() {
	clear(w.faults)
	w.faults = grow.Emptied(w.faults)
	w.uses, w.effectCaps = uses{}, 0
	w.looks.passes = w.looks.passes[:0]
	w.placer.start()
}

func (w *walker) finish() {
	w.placer.finish()
	w.rasters.finish()
	w.targetCopies.dropUnseen(w.number, &w.states)
	w.looks.dropUnseen(w.number, &w.states)
	w.frame.Requires |= w.uses.caps()
	w.faults = sortFaults(w.faults)
}

// canvas lists the quads of all its views.
func (w *walker) canvas(c *canvas) {
	bounds := c.screen.bounds()
	w.onto = c
	w.resolver.setScreen(bounds)
	c.pass.Start(w.number)
	picture, background := &c.pass, render.Premultiply(c.screen.Background)
	shaded := w.canShade(c.screen.Material, "screen") && !bounds.Empty()
	if shaded {
		picture = &c.whole.pass
		picture.Start(w.number)
	}

	w.keepViews(c, c.screen.viewCount())
	for view := range c.views {
		drawn := w.frame.Drawn
		w.view(view, picture)
		w.frame.Culled += w.model.slots.live() - w.model.tree.groupCount() - (w.frame.Drawn - drawn)
	}

	if shaded {
		w.shade(&c.whole, &scope{clip: bounds}, &c.pass, c.screen.Material, background, render.Copy)
	} else {
		w.states.clearComposition(&c.whole)
	}
	c.pass.Finish(c.image, bounds, background)
}

func (w *walker) keepViews(c *canvas, count int) {
	for i := count; i < len(c.views); i++ {
		w.states.releaseGroup(&c.views[i])
	}
	c.views = grow.Exactly(c.views, count)
}

func (w *walker) clearCanvas(c *canvas) {
	w.keepViews(c, 0)
	w.states.clearComposition(&c.whole)
}

// view lists what one camera sees.
func (w *walker) view(view int, onto *drawlist.Pass) {
	top := w.descent.aim(w.onto.screen, view, image.Rectangle{})
	v, st := w.descent.currentView(), w.states.group(&w.onto.views[view])
	w.checkLayers(v)
	if top.scope.clip.Empty() {
		w.states.clearGroup(st)
		return
	}
	w.viewBackdrop(top, st, onto, v)
	if !w.canShade(v.Material, "view") {
		w.states.clearComposition(st.composition)
		w.viewContents(top, st, onto, v)
		return
	}
	shown := top.scope
	w.viewContents(top, st, w.startComposition(st), v)
	top.scope = shown
	w.shade(st.composition, &top.scope, onto, v.Material, 0, render.Normal)
}

func (w *walker) checkLayers(v *View) {
	for _, ids := range [...][]ID{v.Layers, v.Also, v.Except} {
		for _, id := range ids {
			if !w.model.tree.isLayer(id) {
				w.faults = append(w.faults, Fault{id, fmt.Errorf("a view names it as a layer: %w", w.model.tree.layerProblem(id))})
			}
		}
	}
}

// open returns the stage of a level, and compares its scope with the previous build's.
// The top level has no outer stage.
func (w *walker) open(l *level, st *groupState, outer *stage, pass *drawlist.Pass) *stage {
	if l.depth == len(w.stages) {
		w.stages = append(w.stages, &stage{})
	}
	at, sc := w.stages[l.depth], &l.scope
	w.flatSets = max(w.flatSets+1, 1)
	*at = stage{level: l, state: st, pass: pass, flatSet: w.flatSets}
	at.batch.OffsetX, at.batch.OffsetY, at.batch.Clip = sc.offsetX, sc.offsetY, sc.clip

	if outer != nil && outer.pass == pass {
		at.surface = outer.surface
	} else {
		at.surface = w.surfaceOf(pass, l)
	}

	fresh := st.seen == 0
	at.moved = fresh || st.scope != *sc
	at.rowsMoved = fresh || at.moved && st.scope.turned != sc.turned || outer != nil && outer.rowsMoved
	restyled := at.moved && (st.scope.space.M != sc.space.M || st.scope.factor != sc.factor)
	at.repaint = at.rowsMoved || restyled || st.pass != pass
	if outer != nil && !l.composed {
		// Its quads cannot tell that the group has changed places in the order.
		at.repaint = at.repaint || outer.repaint || outer.reordered
		at.batch.Flat = w.flatOf(l.slot, outer)
	}
	at.moved = at.moved || at.repaint
	st.seen, st.scope, st.pass = w.number, *sc, pass

	if l.margin == 0 {
		at.batch.Rows = narrowRows(&st.rows, outer, sc.clip, &sc.turned)
	} else {
		at.batch.Rows = narrowRows(&st.rows, nil, sc.clip, &sc.turned)
	}
	return at
}

func (w *walker) flatOf(group uint32, outer *stage) render.Flat {
	if outer.batch.Flat.Set == 0 && w.model.tree.settings(group).Flatten {
		return render.Flat{Set: outer.flatSet, Member: group}
	}
	return outer.batch.Flat
}

// narrowRows returns, for each row of clip, the span that a turned clip and those of the outer
// stage leave. It returns nil if there is no turned clip, and uses storage if it has to.
func narrowRows(storage *[]render.Span, outer *stage, clip image.Rectangle, turned *geom.Outline) []render.Span {
	var rows []render.Span
	if outer != nil && outer.batch.Rows != nil {
		rows = outer.batch.Rows[clip.Min.Y-outer.batch.Clip.Min.Y:][:clip.Dy()]
	}
	if !turned.Exists() {
		return rows
	}
	rows = append((*storage)[:0], rows...)
	for len(rows) < clip.Dy() {
		rows = append(rows, render.Span{X0: int32(clip.Min.X), X1: int32(clip.Max.X)})
	}
	turned.Narrow(rows, clip.Min.Y)
	*storage = rows
	return rows
}

// group lists the quads of a group that the descent has entered.
func (w *walker) group(l *level) (err error) {
	outer := w.stages[l.depth-1]
	st := w.states.group(&outer.member.group)
	if st.surrounds {
		w.states.clearGroup(st) // The group has lost its effects.
	}
	drawn := w.frame.Drawn
	if l.composed {
		err = w.compose(w.open(l, st, outer, w.startComposition(st)), outer)
	} else {
		w.states.clearComposition(st.composition)
		w.children(w.open(l, st, outer, outer.pass))
	}
	if w.frame.Drawn == drawn {
		w.culler.enteredInVain(l.slot)
	}
	return err
}

// children lists the quads of all that a stage's group holds.
func (w *walker) children(at *stage) {
	st := at.state
	added := w.chooseMembers(at)
	reordered := w.placer.place(st, &at.level.scope, at.moved, at.repaint)
	if added || reordered {
		w.sorter.Sort(&st.order)
	}
	st.drew = 0
	for rest := st.order.Sequence(); len(rest) > 0; {
		if m := &st.members[rest[0]]; m.special {
			w.visit(m, at)
			rest = rest[1:]
		} else {
			rest = w.listOrdinary(rest, at)
		}
	}
}

// chooseMembers gives a stage's state the children that may be near the camera. It reports whether any is new.
func (w *walker) chooseMembers(at *stage) (added bool) {
	st, group := at.state, at.level.slot
	children, version := w.model.tree.children(group), w.model.tree.version(group)

	// While most children show, searching for them costs more than it saves.
	mostShow := 2*st.drew >= len(children) || st.source == allChildren && 4*st.drew >= len(children)
	source := allChildren
	if w.descent.namesLayers(at.level) {
		source = namedLayers
	} else if w.culler.worthSearching(group) && !mostShow {
		source = searchedChildren
	}
	changed := source != st.source || version != st.version
	if source != st.source {
		st.search.reset()
	}
	st.source, st.version = source, version

	switch source {
	case namedLayers:
		w.list = w.descent.appendLayers(w.list[:0])
		return w.states.setMembers(st, w.list)
	case searchedChildren:
		if w.culler.search(&st.search, group, w.descent.region(at.level)) || changed {
			w.list = st.search.appendFound(w.list[:0])
			return w.states.setMembers(st, w.list)
		}
		return false
	}
	return changed && w.states.setMembers(st, children)
}

// listOrdinary lists the members of sequence up to the first that is special, and returns the rest.
func (w *walker) listOrdinary(sequence []uint32, at *stage) []uint32 {
	at.pass.Batch(&at.batch)
	quads, boxes := at.pass.Room(len(sequence))
	members, used := at.state.members, w.uses
	done, count := 0, 0
	for ; done < len(sequence); done++ {
		m := &members[sequence[done]]
		if m.special {
			break
		}
		// One that does not show is written too, and then overwritten, which spares a branch.
		quads[count], boxes[count] = m.quad, m.box
		count += int(m.shown)
		used = used.with(m.uses)
	}
	at.pass.Commit(count)
	w.uses = used
	w.frame.Drawn += count
	at.state.drew += count
	return sequence[done:]
}

// visit lists a special member, and decides whether it stays special.
func (w *walker) visit(m *member, at *stage) {
	at.member, at.wasShown, at.reordered = m, m.shown != 0, m.reordered
	m.shown, m.uses, m.reordered = 0, uses{}, false
	sum := w.model.slots.summary(m.slot)
	m.special = !sum.has(skipped) || sum.has(hasEffects)

	drawn := w.frame.Drawn
	if sum.has(hasEffects) && !sum.has(faulty) {
		w.affected(m, at)
	} else if err := w.descent.child(m.slot, at.level, w); err != nil {
		w.faults = append(w.faults, Fault{w.model.slots.id(m.slot), err})
		m.special = true
	}
	if w.frame.Drawn != drawn {
		at.state.drew++
	}
	if at.wasShown && m.shown == 0 {
		w.quads.Touch(m.quad)
	}
	w.states.clearUnseen(m, w.number)
}

// canShade reports whether a view or a screen has a material that can be used.
func (w *walker) canShade(h Material, owner string) bool {
	if h == (Material{}) {
		return false
	}
	resources := &w.model.resources
	err := resources.materialProblem(h, manyParts)
	if err == nil && slices.ContainsFunc(resources.material(h).params, w.paramFeedsBack) {
		err = errFeedback
	}
	if err != nil {
		w.faults = append(w.faults, Fault{Err: fmt.Errorf("a %s was drawn without its material: %w", owner, err)})
	}
	return err == nil
}

func (w *walker) paramFeedsBack(p param) bool {
	e := w.model.resources.image(p.image)
	return e != nil && w.feedsBack(e.Base())
}
