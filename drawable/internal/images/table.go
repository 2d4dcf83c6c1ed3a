// Package images holds the pixels of a system's images, and the rectangles of them that
// sub-images name. An image's slot is also its index in frames.
package images

import (
	"image"
	"unsafe"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/drawable/internal/handles"
	"github.com/multiplane2d/multiplane/render"
)

// Table holds a system's images.
type Table struct {
	handles handles.Table
	entries []Entry
	edited  []uint32 // the slots that differ from the last frame's Images
	version uint64   // the last one given out
	picture *bitmap  // stands for the bitmap of every composed pass, so that adding one allocates nothing

	// An image is reshaped when its size, its place in a bitmap or its kind changes, or it is released.
	reshaped  []uint32 // since the last frame
	reshapes  uint64   // counts all that there have been
	onReshape func(slot uint32)

	resampledCost  int // of all the copies at other sizes
	resampledInUse int // and what that was a frame after they were last trimmed
	justTrimmed    bool
	footprints     []footprint // of the columns that are being resampled
}

// Entry is one image: a rectangle of a bitmap. A pointer to it lasts until an image is added.
type Entry struct {
	// Package wide reads the first six fields as memory.
	handle   handles.Handle // zero while the slot is free
	src      render.Box
	base     uint32 // the slot that has the bitmap, which is this one unless it is a sub-image
	isTarget bool
	reshaped bool
	ofPath   bool
	extent   geom.Vec

	bitmap *bitmap // nil for a sub-image
	// A sub-image is the part asked of its parent, cut to the parent's size.
	parent     uint32
	childIndex int32 // in the parent's children
	asked      render.Box
	children   []uint32
	tiled      uint32 // the slot of its tiled copy, if one was made

	resampledIndex int32 // in its bitmap's list, while it has resamplings
	resamplings    []resampling
}

// Slot returns the image's own slot.
func (e *Entry) Slot() uint32 { return e.handle.Slot() }

// Src returns the image's rectangle in its bitmap.
func (e *Entry) Src() render.Box { return e.src }

// Base returns the slot that has the image's bitmap.
func (e *Entry) Base() uint32 { return e.base }

// Size returns the width and the height.
func (e *Entry) Size() image.Point { return image.Pt(e.src.Dx(), e.src.Dy()) }

// Extent is Size for arithmetic.
func (e *Entry) Extent() geom.Vec { return e.extent }

// Empty reports whether the image has no pixel.
func (e *Entry) Empty() bool { return e.src.X0 == e.src.X1 }

// IsTarget reports whether a pass draws the image's pixels.
func (e *Entry) IsTarget() bool { return e.isTarget }

// HasPixels reports whether the image is neither empty nor a target.
func (e *Entry) HasPixels() bool { return !e.isTarget && !e.Empty() }

// MarkAsPath says that the image may have to be drawn as the path that it is a picture of, which a kernel cannot do.
func (e *Entry) MarkAsPath() { e.ofPath = true }

// Words returns the second and the third word of the entry, as a kernel would read them.
func (e *Entry) Words() (src, base uint64) {
	words := (*[3]uint64)(unsafe.Pointer(e))
	return words[1], words[2]
}

// Reshaped reports whether the quads that showed the image in the last frame are now wrong.
func (e *Entry) Reshaped() bool { return e.reshaped }

func (e *Entry) setSrc(r image.Rectangle) {
	e.src = render.BoxOf(r)
	e.extent = geom.V(float64(r.Dx()), float64(r.Dy()))
}

// NewTable returns an empty table that tells onReshape of each image that is reshaped.
// The other arguments are those of [handles.NewTable].
func NewTable(tag uint64, generations uint32, onReshape func(slot uint32)) Table {
	return Table{
		handles:   handles.NewTable(tag, generations),
		entries:   []Entry{{handle: handles.Invalid}},
		onReshape: onReshape,
	}
}

// Find returns h's entry, or nil if h is stale.
func (t *Table) Find(h handles.Handle) *Entry {
	slot := h.Slot()
	if uint(slot) >= uint(len(t.entries)) || t.entries[slot].handle != h {
		return nil
	}
	return &t.entries[slot]
}

// At returns the entry in a slot. That of slot 0 is empty.
func (t *Table) At(slot uint32) *Entry { return &t.entries[slot] }

// Entries returns them all by slot, for a kernel to read.
func (t *Table) Entries() []Entry { return t.entries }

// Handle returns that of a slot in use.
func (t *Table) Handle(slot uint32) handles.Handle { return t.entries[slot].handle }

// Full reports whether the game should add no more images.
func (t *Table) Full() bool { return t.handles.Full() }

// All yields the images that the game added.
func (t *Table) All(yield func(handles.Handle) bool) {
	for h := range t.handles.All {
		b := t.entries[h.Slot()].bitmap
		if (b == nil || !b.internal) && !yield(h) {
			return
		}
	}
}

// AnyReshaped reports whether an image was reshaped since the last frame.
func (t *Table) AnyReshaped() bool { return len(t.reshaped) > 0 }

// Reshapes returns a number that changes whenever an image is reshaped.
func (t *Table) Reshapes() uint64 { return t.reshapes }

// Add returns a new image with no pixels.
func (t *Table) Add() handles.Handle { return t.add(&bitmap{}) }

// AddInternal returns the slot of a new image that the game never sees.
func (t *Table) AddInternal() uint32 { return t.add(&bitmap{internal: true}).Slot() }

// AddBlank is AddInternal for an image of the given size, whose pixels the caller is about to write.
func (t *Table) AddBlank(size image.Point) uint32 {
	slot := t.AddInternal()
	t.Resize(slot, size, false)
	return slot
}

func (t *Table) add(b *bitmap) handles.Handle {
	h := t.handles.Take()
	t.entries = grow.To(t.entries, t.handles.Len())
	t.entries[h.Slot()] = Entry{handle: h, base: h.Slot(), bitmap: b}
	return h
}

// AddPart returns a new sub-image for the rectangle r of the image in slot parent.
func (t *Table) AddPart(parent uint32, r image.Rectangle) handles.Handle {
	h := t.add(nil)
	e, p := &t.entries[h.Slot()], &t.entries[parent]
	e.parent = parent
	e.asked = render.BoxOf(r)
	e.childIndex = int32(len(p.children))
	p.children = append(p.children, h.Slot())
	e.cutFrom(p)
	return h
}

func (e *Entry) cutFrom(parent *Entry) {
	whole := parent.src.Rect()
	e.setSrc(e.asked.Rect().Add(whole.Min).Intersect(whole))
	e.base = parent.base
	e.isTarget = parent.isTarget
}

// detach takes a sub-image out of its parent's children.
func (t *Table) detach(slot uint32) {
	e := &t.entries[slot]
	siblings := t.entries[e.parent].children
	last := siblings[len(siblings)-1]
	siblings[e.childIndex] = last
	t.entries[last].childIndex = e.childIndex
	t.entries[e.parent].children = siblings[:len(siblings)-1]
	e.parent = 0
}

// Resize gives an image a size, and makes it a render target or not. A sub-image gets a
// bitmap of its own. If anything changes, the pixels are lost, and the image's sub-images
// keep their rectangles, cut to the new size.
func (t *Table) Resize(slot uint32, size image.Point, isTarget bool) {
	e := &t.entries[slot]
	if e.bitmap != nil && e.bitmap.size == size && e.isTarget == isTarget {
		return
	}
	// Nothing can show an image before its first size is set.
	if e.bitmap == nil || e.bitmap.sized && !e.bitmap.internal {
		t.reshape(slot)
	}
	if e.bitmap == nil {
		t.detach(slot)
		e.bitmap = &bitmap{}
		e.base = slot
	}
	e.bitmap.resize(size)
	// Intersecting makes a rectangle with no width or no height the zero one.
	whole := image.Rectangle{Max: size}
	e.setSrc(whole.Intersect(whole))
	e.isTarget = isTarget
	t.queue(slot)
	t.refitChildren(slot)
}

func (t *Table) refitChildren(slot uint32) {
	for _, child := range t.entries[slot].children {
		t.reshape(child)
		t.entries[child].cutFrom(&t.entries[slot])
		t.refitChildren(child)
	}
}

// reshape records that an image is about to change its size, its place or its kind.
func (t *Table) reshape(slot uint32) {
	t.untile(slot)
	t.dropResamplings(slot)
	t.reshapes++
	if e := &t.entries[slot]; !e.reshaped {
		e.reshaped = true
		t.reshaped = append(t.reshaped, slot)
	}
	t.onReshape(slot)
}

// Release frees an image and its sub-images.
func (t *Table) Release(slot uint32) {
	e := &t.entries[slot]
	for len(e.children) > 0 {
		t.Release(e.children[len(e.children)-1])
	}
	if e.bitmap == nil || !e.bitmap.internal {
		t.reshape(slot)
	}
	switch e.bitmap {
	case nil:
		t.detach(slot)
	case t.picture:
		t.edited = append(t.edited, slot)
	default:
		t.queue(slot)
	}
	*e = Entry{}
	t.handles.Release(slot)
}
