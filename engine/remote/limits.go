package remote

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"unsafe"

	"github.com/multiplane2d/multiplane/render"
)

// Limits bound what clients may ask of a node. A field that is 0 takes its default.
// A frame over a limit is refused with an error that matches render.ErrLimit.
//
// A client past the limit is turned away, and keeps trying. A node holds 64 more connections than
// clients. One more takes the place of the oldest that is not being served, so those that send nothing
// keep nobody out.
//
// Memory is reckoned before it is taken, and is not measured. It counts 64 MiB for the renderer's
// caches, images twice, targets three times, the screen five times, geometry, shaders, quads, and the
// lists that the renderer makes of a frame. It leaves out uncollected garbage, up to about 12 MiB of
// scratch for each thread of a software renderer, and an OpenGL driver's own needs.
//
// If a node is full of images that the frame does not show, the client empties it and sends the frame
// again. What a client has released stays on its account until the room is needed. The node then
// replaces its renderer, which costs one full repaint.
type Limits struct {
	// Clients is how many are served at once. The default is 8.
	Clients int
	// Memory is the bytes for each client: what it has sent, its screen and targets,
	// and what its renderer makes of them. The default is 2 GiB, and the least 65 MiB.
	Memory int64
	// Work is the pixels that one frame may paint, if all of it were painted. Each quad
	// and triangle counts as 256 more than its box. The default is 2^32.
	Work int64
}

const (
	defaultClients = 8
	defaultMemory  = 2 << 30
	defaultWork    = 1 << 32
)

func (l Limits) withDefaults() (Limits, error) {
	l.Clients = cmp.Or(l.Clients, defaultClients)
	l.Memory = min(cmp.Or(l.Memory, defaultMemory), math.MaxInt)
	l.Work = cmp.Or(l.Work, defaultWork)
	if least := int64(rendererBytes + 1<<20); l.Memory < least {
		return l, fmt.Errorf("a memory limit of %d bytes is too low: the least is %d", l.Memory, least)
	}
	if l.Clients < 0 || l.Work < 0 {
		return l, fmt.Errorf("the limits %+v have a negative one", l)
	}
	return l, nil
}

// What things are reckoned to cost, in bytes: the node's own copy, and the more that
// either renderer keeps, with room for their lists to grow.
const (
	rendererBytes = 64 << 20 // prepared bitmaps, spare surfaces and the buffers of the connection

	imageSlotBytes    = 1024
	geometrySlotBytes = 2048
	materialSlotBytes = 256
	quadSlotBytes     = 4 * int64(unsafe.Sizeof(render.Quad{}))
	detailSlotBytes   = 3 * int64(unsafe.Sizeof(render.Detail{}))
	wordBytes         = 16
	paramBytes        = 64
	batchBytes        = 512
	rowBytes          = 48
	entryBytes        = 12 // in a pass's order, and its box
	damageBytes       = 128
	patchBytes        = int64(unsafe.Sizeof(image.Rectangle{}))
	shaderBytes       = 1 << 20 // its compiled variants

	// A renderer's lists have these for each quad and triangle drawn, and for each band of rows that one crosses.
	drawnQuadBytes     = 320
	drawnTriangleBytes = 1024
	pieceBytes         = 48
	bandRows           = 16

	// How many times over the pixels are held.
	bitmapCopies = 2
	targetCopies = 3
	screenCopies = 5
)

// itemWork is the pixels that setting up a quad or a triangle is worth.
const itemWork = 256

// surfaceBytes allows for the padding of rows and blocks.
func surfaceBytes(size image.Point, copies int64) int64 {
	return copies * 4 * int64(size.X+32) * int64(size.Y+8)
}

// budget is one client's account of memory.
//
// Nothing says when a renderer frees what it made of something that is gone. So that
// stays on the account as lingering, until the room is needed and the renderer is replaced.
type budget struct {
	limit, held, lingering int64
	// peak is the most that one frame's lists have needed, and spread a bound on the
	// longest lists of each band, added up.
	peak   load
	spread int64

	dropRenderer func()
}

// load is what a frame asks of a renderer.
type load struct {
	work, bytes          int64
	items, pieces, bands int64
}

func (b *budget) used() int64 {
	return rendererBytes + b.held + b.lingering + b.peak.bytes + b.spread*pieceBytes
}

// rendererGone takes off the account what only the renderer held.
func (b *budget) rendererGone() { b.lingering, b.peak, b.spread = 0, load{}, 0 }

// take reserves memory that is about to be allocated.
func (b *budget) take(bytes int64) error {
	if rendererBytes+b.held+bytes > b.limit {
		return b.exceeded(bytes)
	}
	b.held += bytes
	if b.used() > b.limit {
		b.dropRenderer()
	}
	return nil
}

func (b *budget) give(bytes int64) {
	b.held -= bytes
	b.lingering += bytes
}

// carry makes room for drawing a frame.
func (b *budget) carry(l load) error {
	if bytes := l.bytes + l.pieces*pieceBytes; rendererBytes+b.held+bytes > b.limit {
		return b.exceeded(bytes)
	}
	b.peak = load{bytes: max(b.peak.bytes, l.bytes), items: max(b.peak.items, l.items), bands: max(b.peak.bands, l.bands)}
	b.spread = min(b.spread+l.pieces, b.peak.items*b.peak.bands)
	if b.used() > b.limit {
		b.dropRenderer()
		b.peak, b.spread = l, l.pieces
	}
	return nil
}

func (b *budget) exceeded(more int64) error {
	return fmt.Errorf("memory of at least %d bytes is %w of %d for a client", rendererBytes+b.held+more, render.ErrLimit, b.limit)
}

// extend returns s with at least n elements, of which the new ones are zero. Each that
// it has room for costs the given bytes.
func extend[T any](b *budget, s []T, n, each int64) ([]T, error) {
	if old := int64(cap(s)); n > old {
		room := max(n, old+old/4)
		if err := b.take((room - old) * each); err != nil {
			return s, err
		}
		s = append(make([]T, 0, room), s...)
	}
	return grown(s, int(n)), nil
}
