// Package drawlist holds what a frame draws: its quads, and for each pass the list of them.
// Both last from one build to the next, so that the two builds can be compared.
package drawlist

import (
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/render"
)

// Store gives out the indices of a frame's quads. A quad's version is the number of the
// last build in which it changed, or in which it joined or left its pass's list.
//
// Goroutines may work on distinct quads at once, but not take, free or make room for any.
type Store struct {
	frame *render.Frame
	free  []uint32
	build uint32
}

// NewStore returns a store for the quads of f, and drops those that f has.
func NewStore(f *render.Frame) Store {
	f.Quads, f.Details, f.Versions = nil, nil, nil
	return Store{frame: f}
}

// Start begins a build.
func (s *Store) Start(build uint32) { s.build = build }

// Len returns the number of indices.
func (s *Store) Len() int { return len(s.frame.Quads) }

// InUse returns the number of indices that are taken.
func (s *Store) InUse() int { return len(s.frame.Quads) - len(s.free) }

// Take returns an index for the caller to keep until it frees it.
func (s *Store) Take() uint32 {
	if last := len(s.free) - 1; last >= 0 {
		i := s.free[last]
		s.free = s.free[:last]
		return i
	}
	f := s.frame
	f.Quads = append(f.Quads, render.Quad{})
	f.Versions = append(f.Versions, s.build)
	return uint32(len(f.Quads) - 1)
}

// Free gives an index back.
func (s *Store) Free(i uint32) {
	s.Touch(i)
	s.free = append(s.free, i)
}

// Touch records that quad i must be repainted.
func (s *Store) Touch(i uint32) { s.frame.Versions[i] = s.build }

// Quad returns quad i. Whoever changes it must touch it.
func (s *Store) Quad(i uint32) *render.Quad { return &s.frame.Quads[i] }

// Detail returns that of quad i, or nil if there is no room for it yet.
func (s *Store) Detail(i uint32) *render.Detail {
	if uint(i) >= uint(len(s.frame.Details)) {
		return nil
	}
	return &s.frame.Details[i]
}

// Arrays returns all the quads, and the version of one that is touched, for a kernel to do the same.
func (s *Store) Arrays() (quads []render.Quad, details []render.Detail, versions []uint32, touched uint32) {
	return s.frame.Quads, s.frame.Details, s.frame.Versions, s.build
}

// Put makes quad i a copy of q and d. If it is that already, it is touched only with repaint.
func (s *Store) Put(i uint32, q *render.Quad, d *render.Detail, repaint bool) {
	// This goes field by field, since reading a quad whole just after it was put together stalls the processor.
	to := &s.frame.Quads[i]
	detailed := q.Features&render.Detailed != 0
	same := !repaint && to.X == q.X && to.Y == q.Y && to.W == q.W && to.H == q.H && to.Src == q.Src &&
		to.Image == q.Image && to.Color == q.Color && to.Blend == q.Blend && to.Features == q.Features
	if same && (!detailed || s.frame.Details[i] == *d) {
		return
	}
	s.Touch(i)
	to.X, to.Y, to.W, to.H = q.X, q.Y, q.W, q.H
	to.Src, to.Image = q.Src, q.Image
	to.Color, to.Blend, to.Features = q.Color, q.Blend, q.Features
	if !detailed {
		return
	}
	if s.Detail(i) == nil {
		// Every quad so far gets room for one. A frame of plain copies does without them.
		s.frame.Details = grow.To(s.frame.Details, len(s.frame.Quads))
	}
	s.frame.Details[i] = *d
}
