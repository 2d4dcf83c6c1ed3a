package images

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

// bitmap is the pixels behind an image and its sub-images.
type bitmap struct {
	pix       []render.Pixel // nil for a render target
	size      image.Point
	opaque    bool
	sized     bool     // it has been given a size
	internal  bool     // the system made it for its own use
	tiled     []uint32 // those of its entries that have a tiled copy
	resampled []uint32 // and those that have copies at other sizes

	queued  bool    // it is in Table.edited
	changed patches // since the last frame

	// The last frame may still be in use, so the first edit after it goes to spare,
	// and the two change places. The spare differs from pix only inside lag.
	inFrame bool
	spare   []render.Pixel
	lag     patches
}

func (b *bitmap) resize(size image.Point) {
	b.size = size
	b.sized = true
	b.pix = nil
	b.spare = nil
	b.inFrame = false
	b.changed = append(b.changed[:0], image.Rectangle{Max: size})
}

// row returns row y of the rectangle r in pix, which is laid out as b is.
func (b *bitmap) row(pix []render.Pixel, r image.Rectangle, y int) []render.Pixel {
	return pix[(r.Min.Y+y)*b.size.X+r.Min.X:][:r.Dx()]
}

// detachFromFrame makes pix memory that no frame uses. The pixels of overwritten may be lost.
func (b *bitmap) detachFromFrame(overwritten image.Rectangle) {
	switch {
	case b.pix == nil:
		b.pix = make([]render.Pixel, b.size.X*b.size.Y)
	case b.inFrame && b.spare == nil:
		b.pix, b.spare = slices.Clone(b.pix), b.pix
	case b.inFrame:
		b.pix, b.spare = b.spare, b.pix
		for _, r := range b.lag {
			if r.In(overwritten) {
				continue
			}
			for y := range r.Dy() {
				copy(b.row(b.pix, r, y), b.row(b.spare, r, y))
			}
		}
	}
	b.inFrame = false
}

// patches is a short list of rectangles, which may overlap.
type patches []image.Rectangle

// mostPatches bounds the work that each user of the list does with it.
const mostPatches = 64

func pixelsIn(r image.Rectangle) int { return r.Dx() * r.Dy() }

// with returns the list with r in it. The rectangle is joined to another if that wastes no
// pixel or, when the list is full, to the one with which it wastes the fewest.
func (p patches) with(r image.Rectangle) patches {
	best, leastWaste := -1, 0
	for i, other := range p {
		waste := pixelsIn(other.Union(r)) - pixelsIn(other) - pixelsIn(r)
		if best < 0 || waste < leastWaste {
			best, leastWaste = i, waste
		}
	}
	if best < 0 || leastWaste > 0 && len(p) < mostPatches {
		return append(p, r)
	}
	p[best] = p[best].Union(r)
	return p
}

func (p patches) bounds() image.Rectangle {
	var all image.Rectangle
	for _, r := range p {
		all = all.Union(r)
	}
	return all
}

// Pixels returns the whole bitmap that an image is a part of, and its stride.
// A render target has no pixels, and nor has slot 0.
func (t *Table) Pixels(slot uint32) (pix []render.Pixel, stride int) {
	b := t.entries[t.entries[slot].base].bitmap
	if b == nil {
		return nil, 0
	}
	return b.pix, b.size.X
}

// Edited reports whether any pixel of an image's bitmap has changed since the last frame.
func (t *Table) Edited(e *Entry) bool { return t.entries[e.base].bitmap.queued }

// Replace gives an image the size and the pixels of the part r of img.
func (t *Table) Replace(slot uint32, img image.Image, r image.Rectangle) {
	t.Resize(slot, r.Size(), false)
	t.entries[slot].bitmap.opaque = true
	t.Update(slot, image.Rectangle{Max: r.Size()}, img, r)
}

// Update copies the part from of img to the part to of an image.
func (t *Table) Update(slot uint32, to image.Rectangle, img image.Image, from image.Rectangle) {
	e := &t.entries[slot]
	to = to.Add(e.src.Rect().Min)
	b := t.edit(e.base, to)
	opaque := convert(b.pix[to.Min.Y*b.size.X+to.Min.X:], b.size.X, img, from)
	b.opaque = b.opaque && opaque
	for _, tiled := range b.tiled {
		t.retile(tiled, to)
	}
	for _, resampled := range b.resampled {
		t.followEdit(resampled, to)
	}
}

// Repaint returns the pixels of an internal image, for the caller to change those in r.
// It is for use while a frame is built, when the last one is no longer being drawn.
func (t *Table) Repaint(slot uint32, r image.Rectangle) []render.Pixel {
	t.entries[slot].bitmap.inFrame = false
	return t.edit(slot, r).pix
}

// edit returns the bitmap in a slot, ready for the pixels in r to be overwritten.
func (t *Table) edit(slot uint32, r image.Rectangle) *bitmap {
	b := t.entries[slot].bitmap
	b.detachFromFrame(r)
	b.changed = b.changed.with(r)
	t.queue(slot)
	return b
}

func (t *Table) queue(slot uint32) {
	if b := t.entries[slot].bitmap; !b.queued {
		b.queued = true
		t.edited = append(t.edited, slot)
	}
}
