package drawable

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

// imageTable holds a system's images. A slot number is also the image's index in frames.
type imageTable struct {
	handles
	entries []imageEntry
	edited  []uint32 // slots that differ from the last frame's Images
	// reshaped is set when a handle's size, place or kind changed since the last
	// frame. Every visible drawable is then resolved again, which is cheaper than
	// keeping track of each image's users.
	reshaped    bool
	longestSide int // that any image has had
}

// imageEntry is a rectangle of a bitmap.
type imageEntry struct {
	src      render.Box
	base     uint32 // the slot that has the bitmap: this one, unless it is a sub-image
	isTarget bool
	bitmap   *bitmap
	asked    render.Box // for a sub-image: src, before it is cut to the bitmap
	sibling  int32      // for a sub-image: its index in the bitmap's parts
	tiled    uint32     // slot of a copy repeated several times, if one was made
}

func (e *imageEntry) size() image.Point { return image.Pt(e.src.Dx(), e.src.Dy()) }
func (e *imageEntry) extent() vec       { return vec{float64(e.src.Dx()), float64(e.src.Dy())} }

// bitmap is the pixels behind one or more entries.
type bitmap struct {
	pix    []render.Pixel
	size   image.Point
	opaque bool
	target *canvas // draws the pixels instead
	parts  []uint32
	tiled  []uint32 // those of its entries that have a tiled copy

	// The last frame may still be in use, so the first edit after it goes to spare,
	// which differs from pix only inside lag, and the two change places.
	published bool
	spare     []render.Pixel
	lag       image.Rectangle

	queued    bool // it is in imageTable.edited
	changed   image.Rectangle
	changedAt uint32            // the last build in which its pixels changed
	changes   []image.Rectangle // where, in that build, with the first texel at changesAt
	changesAt image.Point

	fresh    bool // no frame has seen it yet
	internal bool // made by the system for its own use
	measured bool // the resting index has bounds that depend on its size
}

func (b *bitmap) row(r image.Rectangle, y int) []render.Pixel {
	return b.pix[(r.Min.Y+y)*b.size.X+r.Min.X:][:r.Dx()]
}

func (t *imageTable) find(h Image) *imageEntry {
	if !t.alive(h.slot, h.gen) {
		return nil
	}
	return &t.entries[h.slot]
}

func (t *imageTable) add(b *bitmap) Image {
	if b != nil {
		b.fresh = true
	}
	i, gen := t.take()
	t.entries = grown(t.entries, int(i)+1)
	t.entries[i] = imageEntry{base: i, bitmap: b}
	return Image{i, gen}
}

func (t *imageTable) addPart(base uint32, r image.Rectangle) Image {
	h := t.add(nil)
	b := t.entries[base].bitmap
	box := render.BoxOf(r)
	t.entries[h.slot] = imageEntry{src: box, asked: box, base: base, isTarget: b.target != nil, sibling: int32(len(b.parts))}
	b.parts = append(b.parts, h.slot)
	return h
}

// detach takes a sub-image out of its bitmap's parts.
func (t *imageTable) detach(i uint32) {
	e := &t.entries[i]
	b := t.entries[e.base].bitmap
	last := b.parts[len(b.parts)-1]
	b.parts[e.sibling], t.entries[last].sibling = last, e.sibling
	b.parts = b.parts[:len(b.parts)-1]
	t.untile(i)
	t.reshaped = true
}

// own returns slot i's bitmap, first giving it one if it is a sub-image.
func (t *imageTable) own(i uint32) *bitmap {
	if t.entries[i].bitmap == nil {
		measured := t.entries[t.entries[i].base].bitmap.measured
		t.detach(i)
		t.entries[i] = imageEntry{base: i, bitmap: &bitmap{measured: measured}}
	}
	return t.entries[i].bitmap
}

// resize sets the size and the kind of slot i, and fits its sub-images to them.
func (t *imageTable) resize(i uint32, size image.Point, target *canvas) {
	e, whole := &t.entries[i], image.Rectangle{Max: size}
	b := e.bitmap
	if b.size == size && b.target == target {
		return
	}
	t.reshaped, t.longestSide = t.reshaped || !b.fresh, max(t.longestSide, size.X, size.Y)
	b.size, b.target, b.pix, b.spare, b.published, b.changed = size, target, nil, nil, false, whole
	e.src, e.isTarget = render.BoxOf(whole), target != nil
	for _, part := range b.parts {
		p := &t.entries[part]
		p.src, p.isTarget = render.BoxOf(p.asked.Rect().Intersect(whole)), target != nil
	}
	for len(b.tiled) > 0 {
		t.untile(b.tiled[len(b.tiled)-1])
	}
}

func (t *imageTable) replace(i uint32, img image.Image, r image.Rectangle) {
	b := t.own(i)
	t.resize(i, r.Size(), nil)
	b.opaque, b.lag = true, image.Rectangle{}
	t.update(i, image.Rectangle{Max: r.Size()}, img, r)
}

// update copies the part from of img to the part to of slot i's bitmap.
func (t *imageTable) update(i uint32, to image.Rectangle, img image.Image, from image.Rectangle) {
	if b := t.entries[i].bitmap; b.published && b.lag.In(to) {
		b.lag = image.Rectangle{} // it need not catch up on what is about to be overwritten
	}
	b := t.edit(i, to)
	b.opaque = convert(b.pix[to.Min.Y*b.size.X+to.Min.X:], b.size.X, img, from) && b.opaque
	for _, tiled := range b.tiled {
		t.retile(tiled, to)
	}
}

// edit returns slot i's bitmap, ready for the pixels in r to be overwritten.
func (t *imageTable) edit(i uint32, r image.Rectangle) *bitmap {
	b := t.entries[i].bitmap
	switch {
	case b.pix == nil:
		b.pix = make([]render.Pixel, b.size.X*b.size.Y)
	case b.published && b.spare == nil:
		b.pix, b.spare = slices.Clone(b.pix), b.pix
	case b.published:
		old := *b
		b.pix, b.spare = b.spare, b.pix
		for y := range b.lag.Dy() {
			copy(b.row(b.lag, y), old.row(b.lag, y))
		}
	}
	b.published, b.changed = false, b.changed.Union(r)
	t.queue(i)
	return b
}

func (t *imageTable) queue(i uint32) {
	if b := t.entries[i].bitmap; !b.queued {
		b.queued = true
		t.edited = append(t.edited, i)
	}
}

func (t *imageTable) release(i uint32) {
	if b := t.entries[i].bitmap; b == nil {
		t.detach(i)
	} else {
		for len(b.parts) > 0 {
			t.release(b.parts[len(b.parts)-1])
		}
		t.untile(i)
		t.reshaped = t.reshaped || !b.internal
		t.queue(i)
	}
	t.entries[i] = imageEntry{}
	t.give(i)
}
