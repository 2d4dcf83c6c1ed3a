package drawable

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

// findDamage sets p.Damage to rectangles that hold every pixel that differs from
// the previous build.
//
// It compares the two drawing lists. A pixel outside the result is covered by the
// same unchanged quads, in the same places and order, in both, whatever happened to get there.
func (b *frameBuilder) findDamage(p *pass) {
	p.Damage, p.Scroll, p.ScrollDamage = p.Damage[:0], image.Point{}, p.ScrollDamage[:0]
	c := &b.changes
	known := p.continued && !b.s.plain
	if !known || !b.compare(p, image.Point{}) {
		c.reset(p.Bounds)
		c.markRect(p.Bounds)
	}
	p.Damage = c.appendRects(p.Damage)

	// What lies at the bottom tends to fill the screen, so its movement is the one to follow.
	// A shader may go by its place on the screen, so its pixels cannot be moved.
	if !known || p != &b.screen.pass || b.frame.Requires&(render.CapShaders|render.CapCommands) != 0 || len(p.now.runs) == 0 || len(p.before.runs) == 0 {
		return
	}
	scroll, unscrolled := p.now.runs[0].since(p.before.runs[0]), c.weight
	near := image.Rectangle{Max: p.Bounds.Size()}.Sub(p.Bounds.Size().Div(2))
	if scroll != (image.Point{}) && scroll.In(near) && b.compare(p, scroll) && 2*c.weight < min(unscrolled, c.fullWeight) {
		p.Scroll, p.ScrollDamage = scroll, c.appendRects(p.ScrollDamage)
	}
}

func (r offsetRun) since(before offsetRun) image.Point {
	return image.Pt(int(r.x-before.x), int(r.y-before.y))
}

// compare marks what differs from the previous build, once that is moved by scroll.
// It returns false as soon as a full repaint is the cheaper one.
func (b *frameBuilder) compare(p *pass, scroll image.Point) bool {
	c, now, before := &b.changes, p.now, p.before
	c.reset(p.Bounds)
	// kept is where the previous picture lands. Round it there is nothing to compare with.
	all, kept := p.Bounds, p.Bounds.Intersect(p.Bounds.Add(scroll))
	c.markRect(image.Rect(all.Min.X, all.Min.Y, all.Max.X, kept.Min.Y))
	c.markRect(image.Rect(all.Min.X, kept.Max.Y, all.Max.X, all.Max.Y))
	c.markRect(image.Rect(all.Min.X, kept.Min.Y, kept.Min.X, kept.Max.Y))
	c.markRect(image.Rect(kept.Max.X, kept.Min.Y, all.Max.X, kept.Max.Y))

	for i, j := 0, 0; i < len(now.quads) || j < len(before.quads); {
		hasNow, hasBefore := i < len(now.quads), j < len(before.quads)
		switch {
		case hasNow && (!hasBefore || !b.quads.unchanged(now.quads[i])):
			c.mark(now.boxes[i])
			i++
		case !hasNow || !b.quads.unchanged(before.quads[j]):
			c.mark(movedWithin(before.boxes[j], scroll, &kept))
			j++
		default:
			for len(now.runs) > 1 && now.runs[1].start <= i {
				now.runs = now.runs[1:]
			}
			for len(before.runs) > 1 && before.runs[1].start <= j {
				before.runs = before.runs[1:]
			}
			is, was, same := now.boxes[i], before.boxes[j], true
			if scroll != (image.Point{}) {
				is, was, same = movedWithin(is, image.Point{}, &kept), movedWithin(was, scroll, &kept), !now.runs[0].turned
			}
			same = same && now.quads[i] == before.quads[j] && is == was && now.runs[0].since(before.runs[0]) == scroll
			if i, j = i+1, j+1; same {
				continue
			}
			c.mark(is)
			c.mark(was)
		}
		if c.everywhere() {
			return false
		}
	}
	return !b.repainted || b.markImageChanges(p)
}

func (b *frameBuilder) restyled(q *render.Quad, d *render.Detail) bool {
	s := b.s
	if q.Features&render.Meshed != 0 && s.geometries.entries[d.Geometry].changedAt == s.build {
		return true
	}
	edited := func(p render.Param) bool {
		return p.Image != 0 && s.images.entries[p.Image].bitmap.changedAt == s.build
	}
	return q.Features&render.Custom != 0 &&
		(s.materials.entries[d.Material].changedAt == s.build || slices.ContainsFunc(b.frame.Materials[d.Material].Params, edited))
}

// movedWithin returns the zero Box if none of b lands in r.
func movedWithin(b render.Box, by image.Point, r *image.Rectangle) render.Box {
	x, y := int(b.X0)+by.X, int(b.Y0)+by.Y
	if !reaches(x, y, b.Dx(), b.Dy(), r) {
		return render.Box{}
	}
	return clipped(x, y, b.Dx(), b.Dy(), r)
}

// markImageChanges marks where quads show pixels that were edited or drawn anew, or
// have a material or a geometry that changed.
func (b *frameBuilder) markImageChanges(p *pass) bool {
	c := &b.changes
	for i := range p.Batches {
		batch := &p.Batches[i]
		for j, index := range batch.Quads {
			q := &b.frame.Quads[index]
			if q.Features&(render.Custom|render.Meshed) != 0 && b.restyled(q, &b.frame.Details[index]) {
				c.mark(batch.Boxes[j])
				continue
			}
			if q.Features&render.Solid != 0 {
				continue
			}
			img := b.s.images.entries[q.Image].bitmap
			if img.changedAt != b.s.build {
				continue
			}
			src, box := q.Src.Rect().Add(img.changesAt), batch.Boxes[j].Rect()
			for _, changed := range img.changes {
				if q.Features&(render.Mapped|render.Custom|render.Meshed) == 0 {
					c.markRect(changed.Sub(src.Min).Add(batch.Anchor(q)).Intersect(box))
				} else if changed.Overlaps(src) {
					c.markRect(box)
					break
				}
			}
			if c.everywhere() {
				return false
			}
		}
	}
	return true
}
