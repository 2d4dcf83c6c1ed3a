package plan

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

// SieveSize is the most rectangles that a [Sieve] holds.
const SieveSize = 64

// band is the number of pixels that a sieve does not tell apart.
const band = 16

// Sieve finds, in constant time, the few rectangles that a box may overlap.
type Sieve struct{ x, y axis }

// axis has, for each band, the rectangles that begin by its end and those that
// end after its start.
type axis struct{ begun, unfinished []uint64 }

// Fill makes s hold rects, for boxes that end by limit.
func (s *Sieve) Fill(rects []image.Rectangle, limit image.Point) {
	s.x.reset(limit.X)
	s.y.reset(limit.Y)
	for i, r := range rects {
		s.x.add(1<<i, r.Min.X, r.Max.X)
		s.y.add(1<<i, r.Min.Y, r.Max.Y)
	}
	s.x.spread()
	s.y.spread()
}

// Near returns a bit for each rectangle that overlaps b or comes within a band of it.
func (s *Sieve) Near(b render.Box) uint64 {
	return s.x.begun[(b.X1-1)/band] & s.x.unfinished[b.X0/band] & s.y.begun[(b.Y1-1)/band] & s.y.unfinished[b.Y0/band]
}

func (a *axis) reset(limit int) {
	// Appending a make would be shorter, but it always allocates under the race detector.
	bands := limit/band + 1
	a.begun = slices.Grow(a.begun[:0], bands)[:bands]
	clear(a.begun)
	a.unfinished = append(a.unfinished[:0], a.begun...)
}

func (a *axis) add(bit uint64, from, to int) {
	a.begun[from/band] |= bit
	a.unfinished[(to-1)/band] |= bit
}

func (a *axis) spread() {
	for i, last := 1, len(a.begun)-1; i <= last; i++ {
		a.begun[i] |= a.begun[i-1]
		a.unfinished[last-i] |= a.unfinished[last-i+1]
	}
}
