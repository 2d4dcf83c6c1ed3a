package batch

import (
	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
	"github.com/multiplane2d/multiplane/render"
)

// records keeps a frame's quads and details on the GPU, byte for byte, under their indices.
type records struct {
	versions []uint32 // of those that were sent
	quads    mirror[render.Quad]
	details  mirror[render.Detail]
}

func newRecords() records {
	return records{quads: newMirror[render.Quad](shaders.Quads), details: newMirror[render.Detail](shaders.Details)}
}

// send brings all the records up to date, and returns the number of bytes sent. A quad that
// changed lies in the damage, so there is no need to ask which of them are to be drawn.
func (r *records) send(g *gpu, f *render.Frame) int {
	now := f.Versions[:len(f.Quads)]
	known := r.versions[:min(len(r.versions), len(now))]
	for at := 0; at < len(known); {
		start := at + countEqual(known[at:], now[at:])
		at = start + countDifferent(known[start:], now[start:])
		copy(known[start:at], now[start:at])
		r.mark(f, start, at)
	}
	r.mark(f, len(known), len(now))
	r.versions = append(known, now[len(known):]...)
	return r.quads.send(g, f.Quads) + r.details.send(g, f.Details)
}

// mark notes that some quads have changed, and with them the details of those that have any.
func (r *records) mark(f *render.Frame, start, end int) {
	r.quads.mark(start, end)
	quads := f.Quads[:min(end, len(f.Details))]
	for i := start; i < len(quads); i++ {
		first := i
		for i < len(quads) && quads[i].Features&render.Detailed != 0 {
			i++
		}
		if first < i {
			r.details.mark(first, i)
		}
	}
}

// countEqual returns how many elements at the start of a equal those of b, which is no shorter.
func countEqual(a, b []uint32) int {
	b = b[:len(a)]
	for i, x := range a {
		if x != b[i] {
			return i
		}
	}
	return len(a)
}

// countDifferent is countEqual for elements that differ.
func countDifferent(a, b []uint32) int {
	b = b[:len(a)]
	for i, x := range a {
		if x == b[i] {
			return i
		}
	}
	return len(a)
}
