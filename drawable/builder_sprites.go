package drawable

import (
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/images"
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
	"github.com/multiplane2d/multiplane/render"
)

// placeCopies places those of the members from first to end that are plain copies near the screen,
// and returns the others that may need placing. It does what the resolver does for a copy,
// written out to spare the calls.
func (w *placeWorker) placeCopies(first, end int) (rest []uint32) {
	table, sc := w.model.resources.imageTable(), w.scope
	summaries, placements, _ := w.model.slots.arrays()
	now, revisit := w.model.slots.now(), w.moved || table.AnyReshaped()
	notCopy := unusual | transformed | filtered
	copying := sc.space.M == geom.Identity() && sc.factor == render.White
	quads, _, versions, build := w.quads.Arrays()

	members, restCount, copied := w.members[:end], 0, 0
	for i := first; i < len(members); i++ {
		m := &members[i]
		sum := &summaries[m.slot]
		changed := sum.changed == now
		if !changed && (!revisit || m.special || sum.has(skipped)) {
			continue
		}
		w.rest[restCount] = uint32(i)
		restCount++ // This is undone if it proves to be a copy.
		if !copying || m.special || sum.has(notCopy) {
			continue
		}
		p := &placements[m.slot]
		e := table.Find(p.Image.handle)
		if e == nil || !e.HasPixels() {
			continue
		}
		if w.order.Update(i, p.Z, p.Tie) {
			m.reordered, w.reordered = true, true
		}
		corner := p.position()
		if sc.snap {
			corner = corner.Rounded()
		}
		if p.Flip != 0 {
			if w.placeMirrored(m, p, corner, e, changed) {
				restCount--
			}
			continue
		}
		corner = corner.Minus(sc.space.Near).Minus(p.origin().Times(e.Extent())).Plus(sc.space.At)
		if !geom.NearScreen(corner) {
			continue
		}
		restCount--
		copied++
		x, y, size := geom.PixelAfter(corner.X), geom.PixelAfter(corner.Y), e.Size()
		if !geom.Reaches(x, y, size.X, size.Y, &sc.clip) {
			w.hide(m)
			continue
		}
		m.box = geom.Clipped(x, y, size.X, size.Y, &sc.clip)
		q, anchorX, anchorY := &quads[m.quad], int32(x)-sc.offsetX, int32(y)-sc.offsetY
		if !changed && q.X == anchorX && q.Y == anchorY && !e.Reshaped() && !w.mustRewrite(m) {
			continue
		}
		q.X, q.Y, q.W, q.H = anchorX, anchorY, uint16(size.X), uint16(size.Y)
		q.Src, q.Image = e.Src(), e.Base()
		q.Color, q.Blend, q.Features = sum.factor, p.Blend, 0
		m.shown, m.uses = 1, uses{blends: p.Blend}
		versions[m.quad] = build
	}
	w.copied += copied
	return w.rest[:restCount]
}

// placeMirrored places a sprite that would be a copy but for its flip, at the given position in its parent.
// It returns false if the sprite needs the usual way.
func (w *placeWorker) placeMirrored(m *member, p *placement, position geom.Vec, e *images.Entry, changed bool) (placed bool) {
	q, d := w.quads.Quad(m.quad), w.quads.Detail(m.quad)
	if d == nil {
		return false
	}
	rewrite := changed || e.Reshaped() || w.mustRewrite(m)
	if !rewrite {
		q, d = &w.batch.quads[0], &w.batch.details[0]
	}
	w.aimResolver()
	made, settled := w.resolver.mirrored(q, d, p, position.Minus(w.scope.space.Near), e, w.model.slots.summary(m.slot).factor)
	if !settled {
		return false
	}
	w.copied++
	switch {
	case !made:
		w.hide(m)
		return true
	case rewrite:
		w.quads.Touch(m.quad)
	default:
		w.quads.Put(m.quad, q, d, false)
	}
	m.show(q, w.scope)
	return true
}

// mustRewrite reports whether a sprite that was not pushed needs a new version even if it comes out the same.
func (w *placeWorker) mustRewrite(m *member) bool { return w.repaint || m.shown == 0 }

// placeRest places the listed members that are ordinary sprites or rectangles, and marks the others as special.
func (w *placeWorker) placeRest(list []uint32) {
	if len(list) > 0 {
		w.aimResolver()
	}
	for len(list) > 0 {
		var count int
		list, count = w.fillBatch(list)
		w.resolver.makeBatch(count)
		w.keepBatch(count)
	}
}

// fillBatch makes jobs of the first of the listed members, and returns those that it did not come to.
func (w *placeWorker) fillBatch(list []uint32) (rest []uint32, count int) {
	table, sc := w.model.resources.imageTable(), w.scope
	summaries, placements, styles := w.model.slots.arrays()
	now := w.model.slots.now()
	for ; len(list) > 0 && count < batchSize; list = list[1:] {
		m := &w.members[list[0]]
		sum, p := summaries[m.slot], &placements[m.slot]
		e, changed := table.Find(p.Image.handle), sum.changed == now
		if changed && w.order.Update(int(list[0]), p.depth(), p.Tie) {
			m.reordered, w.reordered = true, true
		}
		if !changed && !w.moved && (e == nil && p.Image == Image{} || e != nil && !e.Reshaped()) {
			continue
		}
		paint := sc.paint(sum.factor)
		j, target := &w.batch.jobs[count], &w.targets[count]
		switch {
		case m.special || sum.has(skipped|antialiased|isGroup|hasMaterial) || paint == 0:
			m.special = true
		case sum.has(hasShape):
			m.special = !w.describeRect(j, m.slot)
		case e == nil || !e.HasPixels():
			m.special = true
		default:
			j.Src, j.Image, j.Size, j.Features = e.Src(), e.Base(), e.Extent(), render.Mapped
			if sum.has(filtered) {
				j.Features |= render.Linear
			}
			changed = changed || e.Reshaped()
		}
		if m.special {
			continue
		}

		target.member, target.rewrite = list[0], changed || w.mustRewrite(m)
		if d := w.quads.Detail(m.quad); target.rewrite && d != nil {
			j.Quad, j.Detail = w.quads.Quad(m.quad), d
		} else {
			// It may come out as it was and keep its version, or the frame may have no room for its detail.
			w.batch.useScratch(count)
		}
		count++
		j.Color, j.Blend = paint, p.Blend
		j.Position, j.Origin, j.Flip = p.position(), p.origin(), quad.Flip(p.Flip)
		if sc.snap {
			j.Position = j.Position.Rounded()
		}
		j.Scale, j.Pivot, j.Rotation = geom.V(1, 1), geom.Vec{}, 0
		if sum.has(transformed) {
			s := &styles[m.slot]
			j.Scale, j.Pivot, j.Rotation = s.scale(), geom.V(s.PivotX, s.PivotY), s.Rotation
		}
		j.Outcome = quad.Pending
		if sum.has(crisp | recolored) {
			j.Outcome = quad.Unsettled
		}
	}
	return list, count
}

// describeRect makes j show the shape of a slot, and reports whether that is a Rect with any area.
func (w *placeWorker) describeRect(j *quad.Job, slot uint32) bool {
	rect, ok := w.model.tree.form(slot).(*Rect)
	if !ok || rect.Width == 0 || rect.Height == 0 {
		return false
	}
	j.Src, j.Image, j.Size, j.Features = render.Box{}, 0, rect.size(), render.Solid
	return true
}

// jobTarget is the member that a job is for.
type jobTarget struct {
	member  uint32
	rewrite bool // Its quad gets a new version even if it comes out the same.
}

// keepBatch gives the members what their jobs made, and has the resolver make what those left unsettled.
func (w *placeWorker) keepBatch(count int) {
	w.resolved += count
	for i, target := range w.targets[:count] {
		j, m := &w.batch.jobs[i], &w.members[target.member]
		q, made := j.Quad, j.Outcome == quad.Made
		switch {
		case j.Outcome != quad.Unsettled:
			w.batched++
		case j.Features == render.Solid:
			m.special = true
			continue
		default:
			made, m.special = w.resolver.sprite(q, j.Detail, m.slot, j.Color)
		}
		switch {
		case !made:
			w.hide(m)
			continue
		case !w.batch.usesScratch(i):
			w.quads.Touch(m.quad)
		case q.Features&render.Detailed != 0 && w.quads.Detail(m.quad) == nil:
			m.special = true // Only the walker can make room for details.
			continue
		default:
			w.quads.Put(m.quad, q, j.Detail, target.rewrite)
		}
		m.show(q, w.scope)
	}
}
