package drawable

import (
	"github.com/multiplane2d/multiplane/render"
)

// findDamage sets p.Damage to rectangles that hold every pixel that differs from
// the previous build.
//
// It compares the two drawing lists. A pixel outside the result is covered by the
// same unchanged quads in the same order in both, whatever happened to get there.
func (b *frameBuilder) findDamage(p *pass) {
	c := &b.changes
	c.reset(p.Bounds)
	if !p.continued || b.s.plain || !b.markListChanges(p) || b.repainted && !b.markImageChanges(p) {
		c.markRect(p.Bounds)
	}
	p.Damage = c.appendRects(p.Damage[:0])
}

// markListChanges returns false as soon as a full repaint is the cheaper one.
func (b *frameBuilder) markListChanges(p *pass) bool {
	c, now, before := &b.changes, p.now, p.before
	for i, j := 0, 0; i < len(now.quads) || j < len(before.quads); {
		hasNow, hasBefore := i < len(now.quads), j < len(before.quads)
		switch {
		case hasNow && (!hasBefore || !b.quads.unchanged(now.quads[i])):
			c.mark(now.boxes[i])
			i++
		case !hasNow || !b.quads.unchanged(before.quads[j]):
			c.mark(before.boxes[j])
			j++
		case now.quads[i] != before.quads[j] || now.boxes[i] != before.boxes[j]:
			c.mark(now.boxes[i])
			c.mark(before.boxes[j])
			fallthrough
		default:
			i, j = i+1, j+1
			continue
		}
		if c.everywhere() {
			return false
		}
	}
	return true
}

// markImageChanges marks where quads show pixels that were edited or drawn anew.
func (b *frameBuilder) markImageChanges(p *pass) bool {
	c := &b.changes
	for i := range p.Batches {
		batch := &p.Batches[i]
		for j, index := range batch.Quads {
			q := &b.frame.Quads[index]
			if q.Features&render.Solid != 0 {
				continue
			}
			img := b.s.images.entries[q.Image].bitmap
			if img.changedAt != b.s.build {
				continue
			}
			src, box := q.Src.Rect().Add(img.changesAt), batch.Boxes[j].Rect()
			for _, changed := range img.changes {
				if q.Features&render.Mapped == 0 {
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
