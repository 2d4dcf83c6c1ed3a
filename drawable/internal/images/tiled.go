package images

import (
	"image"
	"slices"
)

// smallestRepeat is the least size, in pixels, of the blocks in which an image is
// repeated. Each block has its own mapping, so this is one of the picture rules.
const smallestRepeat = 64

// Tiled returns the slot of the block in which an image is repeated: the image itself or,
// if it is small, several copies of it side by side. The block is kept, and follows
// edits. With afresh, what was kept is not trusted.
func (t *Table) Tiled(slot uint32, afresh bool) uint32 {
	size := t.entries[slot].Size()
	if t.entries[slot].isTarget || min(size.X, size.Y) >= smallestRepeat {
		return slot
	}
	if t.entries[slot].tiled == 0 {
		enough := func(n int) int { return (smallestRepeat + n - 1) / n * n }
		block := t.AddBlank(image.Pt(enough(size.X), enough(size.Y)))
		t.entries[slot].tiled = block
		source := t.entries[t.entries[slot].base].bitmap
		source.tiled = append(source.tiled, slot)
		afresh = true
	}
	if afresh {
		t.retile(slot, t.entries[slot].src.Rect())
	}
	return t.entries[slot].tiled
}

// retile copies the part r of an image's bitmap to each place where its block shows it.
func (t *Table) retile(slot uint32, r image.Rectangle) {
	e := &t.entries[slot]
	r = r.Intersect(e.src.Rect())
	if r.Empty() {
		return
	}
	source := t.entries[e.base].bitmap
	block := t.entries[e.tiled].bitmap
	period, first := e.Size(), r.Min.Sub(e.src.Rect().Min)
	block.detachFromFrame(image.Rectangle{})
	t.edit(e.tiled, image.Rectangle{Max: block.size})
	block.opaque = source.opaque
	for top := first.Y; top < block.size.Y; top += period.Y {
		for y := range r.Dy() {
			for x := first.X; x < block.size.X; x += period.X {
				copy(block.pix[(top+y)*block.size.X+x:], source.row(source.pix, r, y))
			}
		}
	}
}

// untile frees an image's block, if it has one.
func (t *Table) untile(slot uint32) {
	e := &t.entries[slot]
	if e.tiled == 0 {
		return
	}
	source := t.entries[e.base].bitmap
	source.tiled = slices.DeleteFunc(source.tiled, func(other uint32) bool { return other == slot })
	t.Release(e.tiled)
	e.tiled = 0
}
