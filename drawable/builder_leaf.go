package drawable

import (
	"fmt"
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

var errFeedback = fmt.Errorf("%w feedback: it shows a render target inside that target", ErrInvalid)

// output is where the quads of one drawable go, and what is known of them afterwards.
type output struct {
	clip             image.Rectangle
	offsetX, offsetY int32
	repaint          bool
	// They are the parts of shape or, if that is nil, there is at most one and it goes to quad.
	shape *shapeState
	quad  uint32

	made bool
	box  render.Box
	uses uses
	// dependent is set if they use a target, a material, a geometry or a path, which every build must hear of.
	dependent bool
}

// aim sends the resolver's quads to one index of the store, cut to clip.
func (w *walker) aim(sc *scope, clip image.Rectangle, quad uint32, repaint bool) {
	// Filling it in place spares a copy, which would stall on the narrow stores before it.
	out := &w.out
	*out = output{}
	out.clip, out.offsetX, out.offsetY = clip, sc.offsetX, sc.offsetY
	out.repaint, out.quad = repaint, quad
	w.resolver.aim(sc, clip, w)
}

// leaf lists the quads of a sprite or a shape.
func (w *walker) leaf(slot uint32, l *level) error {
	at := w.stages[l.depth]
	if w.keepsQuad(at) {
		w.counts.sharingQuadsKept++
		q := w.quads.Quad(at.member.quad)
		w.listMember(at, at.member.box, uses{q.Features, q.Blend})
		return nil
	}
	m, f := at.member, w.model.tree.form(slot)
	if wearerOf(f) == manyParts || wearerOf(f) == oneBox && w.model.slots.summary(slot).has(antialiased) {
		return w.manyParts(slot, f, at)
	}
	w.aim(&l.scope, l.scope.clip, m.quad, at.repaint || at.reordered || !at.wasShown)
	err := w.resolver.resolve(slot)
	// One that uses a geometry or a material may come to show with no change of its own.
	m.special = w.out.dependent || wearerOf(f) == oneMesh || w.model.slots.summary(slot).has(hasMaterial)
	if w.out.made {
		w.listMember(at, w.out.box, w.out.uses)
	}
	return err
}

// keepsQuad reports whether the member in hand has a material or a geometry, and its quad is still right.
// If so, it gives the frame what that uses.
func (w *walker) keepsQuad(at *stage) bool {
	m := at.member
	if !at.wasShown || at.moved || at.reordered || w.model.slots.age(m.slot) == 0 || w.model.resources.anyReshaped() {
		return false
	}
	q := w.quads.Quad(m.quad)
	return q.Features&(render.Custom|render.Meshed) != 0 && w.publishUsed(q, w.quads.Detail(m.quad))
}

// listMember lists the one quad of the member in hand.
func (w *walker) listMember(at *stage, box render.Box, used uses) {
	m := at.member
	m.shown, m.box, m.uses = 1, box, used
	at.pass.Batch(&at.batch)
	at.pass.Add(m.quad, box)
	w.uses = w.uses.with(used)
	w.frame.Drawn++
}

// manyParts lists the quads of a shape, and resolves it only if it has to.
func (w *walker) manyParts(slot uint32, f form, at *stage) (err error) {
	st := w.states.shape(&at.member.shape)
	st.seen = w.number
	changed := at.moved || w.model.slots.age(slot) == 0 || w.model.resources.imageTable().AnyReshaped()
	if changed || !st.keepable || st.borders.outdated() {
		err = w.resolveParts(slot, f, st, at)
	} else {
		w.counts.shapesKept++
	}
	if len(st.quads) > 0 {
		at.pass.Batch(&at.batch)
		at.pass.AddAll(st.quads, st.boxes)
		w.uses = w.uses.with(st.uses)
		w.frame.Drawn++
	}
	return err
}

func (w *walker) resolveParts(slot uint32, f form, st *shapeState, at *stage) (err error) {
	sc := &at.level.scope
	w.aim(sc, sc.clip, 0, at.repaint || at.reordered)
	w.beginParts(st)
	switch f.(type) {
	case *pathForm:
		st.dropGridImages(w.model.resources.imageTable())
		err = w.resolver.resolve(slot)
		w.out.dependent = true // Its images are kept only while each build asks for them.
	case *tilesForm, *tileMapForm, *Repeat:
		err = w.gridCode(w, slot, st)
	default:
		st.dropGridImages(w.model.resources.imageTable())
		err = w.resolver.resolve(slot)
	}
	w.out.dependent = w.resolver.drewImagePaths() || w.out.dependent
	w.states.freeParts(st, w.list, uint32(w.number))
	st.uses = w.out.uses
	st.keepable = err == nil && !w.out.dependent && !st.baked.inUse() && !w.model.slots.summary(slot).has(hasMaterial)
	return err
}

// beginParts sends the quads that follow to a shape's state. Its old parts go to w.list.
func (w *walker) beginParts(st *shapeState) {
	w.out.shape = st
	w.list = append(w.list[:0], st.numbers...)
	st.numbers, st.quads, st.boxes = st.numbers[:0], st.quads[:0], st.boxes[:0]
}

// useShapeCode must be called before a build meets a shape.
func (b *builder) useShapeCode(code *shapeCode) {
	b.walker.resolver.useShapeCode(code)
	b.walker.gridCode = (*walker).resolveGrid
}

// resolveGrid sends a grid's cells, or one picture of them all if they are many and tiny.
func (w *walker) resolveGrid(slot uint32, st *shapeState) error {
	r := &w.resolver
	g, table := r.beginGrid(slot), w.model.resources.imageTable()
	if g == nil {
		st.dropGridImages(table)
		return r.end()
	}
	if w.worthBaking(g) && w.baker.update(&st.baked, r, g, slot, w.model, w.tuning.plain, w.counts) {
		st.borders.clear()
		r.redirect(w, nil)
		st.baked.send(r)
	} else {
		st.baked.clear(table)
		if g.seams.on {
			st.borders.begin(table, w.counts, w.tuning.plain)
			r.keepBordersIn(&st.borders)
		} else {
			st.borders.clear()
		}
		r.redirect(w, nil)
		r.sendGrid(false)
	}
	w.counts.cellsPassedOver += g.passedOver
	return r.end()
}

func (w *walker) worthBaking(g *grid) bool {
	largest := w.tuning.bakedCellSize
	switch bordered := g.seams.on && !g.isRepeat(); {
	case bordered && g.upright:
		largest = w.tuning.bakedUprightBordered
	case bordered:
		largest = w.tuning.bakedTurnedBordered
	}
	tiny := !w.tuning.plain && g.inClip >= float64(w.tuning.bakedCells) && g.cellSize() <= largest
	return g.bakeable && g.cellsAreSound() && (tiny || g.inClip > MaxParts)
}

// put takes a quad from the resolver.
func (w *walker) put(number int, q *render.Quad, d *render.Detail) {
	if q.Features&(render.Custom|render.Meshed) != 0 || w.model.resources.imageTable().At(q.Image).IsTarget() {
		w.out.dependent = true
		if !w.publishUsed(q, d) {
			w.resolver.fail(errFeedback)
			return
		}
	}
	w.keepQuad(number, q, d)
}

func (w *walker) keepQuad(number int, q *render.Quad, d *render.Detail) {
	out := &w.out
	box := geom.Clipped(int(q.X+out.offsetX), int(q.Y+out.offsetY), int(q.W), int(q.H), &out.clip)
	out.uses = out.uses.with(uses{q.Features, q.Blend})
	st := out.shape
	if st == nil {
		w.quads.Put(out.quad, q, d, out.repaint)
		out.made, out.box = true, box
		return
	}

	index := w.claimPart(st, number)
	w.quads.Put(index, q, d, out.repaint)
	st.numbers = append(st.numbers, uint32(number))
	st.quads = append(st.quads, index)
	st.boxes = append(st.boxes, box)
}

// feedsBack notes that the canvas shows an image, and reports whether that would close a loop.
func (w *walker) feedsBack(img uint32) bool {
	return w.model.resources.imageTable().At(img).IsTarget() && !w.canvases.depend(w.onto, img)
}

// publishUsed gives the frame the target, the material and the geometry that a quad uses.
// It returns false if a target feeds back.
func (w *walker) publishUsed(q *render.Quad, d *render.Detail) bool {
	f, resources := &w.frame, &w.model.resources
	if w.feedsBack(q.Image) {
		return false
	}
	if q.Features&render.Custom != 0 {
		if resources.publishMaterial(f, d.Material, w.number) {
			w.damage.MaterialChanged(d.Material)
		}
		m := &f.Materials[d.Material]
		for _, p := range m.Params {
			if w.feedsBack(p.Image) {
				return false
			}
		}
		if m.Shader == nil {
			f.Requires |= render.CapCommands
		} else {
			f.Requires |= m.Shader.Requires()
		}
	}
	if q.Features&render.Meshed != 0 {
		if resources.publishGeometry(f, d.Geometry) {
			w.damage.GeometryChanged(d.Geometry)
		}
		if len(f.Geometries[d.Geometry].Colors.Words) != 0 {
			f.Requires |= render.CapVertexColors
		}
	}
	return true
}
