package software

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

const run = kernel.Width

func wholeRuns(pixels int) int { return (pixels + run - 1) / run }

// surface is the pixels of the screen or of a target. Each row starts on a cache
// line and is padded to a whole number of runs.
type surface struct {
	pix    []render.Pixel // within memory
	memory []render.Pixel
	start  int // of pix in memory
	stride int
	size   image.Point
	held   render.Retained
}

// resize keeps the memory if it is neither too small nor far too large, since a
// composed group changes size whenever something at its edge moves.
func (s *surface) resize(size image.Point, spare *spareMemory) {
	if size == s.size && s.pix != nil {
		return
	}
	// An odd number of runs spreads a column of pixels over all sets of the cache.
	s.size, s.stride, s.held = size, (wholeRuns(size.X)/2*2+1)*run, render.Retained{}
	if n := s.length(); !suits(s.memory, n) {
		spare.give(s.memory)
		s.memory = spare.take(n)
	}
	s.moveTo(0)
}

func (s *surface) free(spare *spareMemory) {
	spare.give(s.memory)
	*s = surface{}
}

func (s *surface) row(y int) []render.Pixel { return s.pix[y*s.stride:][:s.size.X] }

// length has a spare run at the end, since enlarging reads a whole one from any pixel.
func (s *surface) length() int { return s.stride*s.size.Y + run }

func (s *surface) moveTo(start int) { s.start, s.pix = start, s.memory[start:start+s.length()] }

// scroll moves the picture by changing where in memory it starts, which copies
// nothing until it runs out of room. Rows may then not start on a cache line.
func (s *surface) scroll(by image.Point) {
	step := by.Y*s.stride + by.X
	if start := s.start - step; start < 0 || start+s.length() > cap(s.memory) {
		old, room := s.pix, s.length()/4+max(step, -step)
		if cap(s.memory) < s.length()+2*room {
			s.memory = kernel.Aligned[render.Pixel](s.length() + 2*room)
		}
		s.moveTo((cap(s.memory) - s.length()) / 2)
		copy(s.pix, old)
	}
	s.moveTo(s.start - step)
}

// align gives up the picture to put the rows back on cache lines.
func (s *surface) align() { s.moveTo(s.start / run * run) }

// suits reports whether memory is large enough for n pixels, and not far too large.
func suits(memory []render.Pixel, n int) bool {
	const slack = 4096
	return n <= cap(memory) && cap(memory) <= 2*n+slack
}

// spareMemory keeps the pixels of a few surfaces that have gone, so that composed
// groups can come into view and leave it with no allocation.
type spareMemory struct {
	kept   [][]render.Pixel // oldest first
	pixels int
	taken  bool // since the last tidying
}

const (
	// A new surface has room to grow by a quarter, up to this many pixels.
	mostHeadroom    = 1 << 18
	mostSpares      = 256
	mostSparePixels = 4 << 20
)

func (m *spareMemory) give(pix []render.Pixel) {
	if pix == nil {
		return
	}
	// The latest is kept whatever its size, since groups past the budget pass it from one to the next.
	for len(m.kept) == mostSpares || len(m.kept) > 0 && m.pixels+cap(pix) > mostSparePixels {
		m.remove(0)
	}
	m.kept, m.pixels = append(m.kept, pix), m.pixels+cap(pix)
}

func (m *spareMemory) take(n int) []render.Pixel {
	m.taken = true
	best := -1
	for i, pix := range m.kept {
		if suits(pix, n) && (best < 0 || cap(pix) < cap(m.kept[best])) {
			best = i
		}
	}
	if best < 0 {
		return kernel.Aligned[render.Pixel](n + min(n/4, mostHeadroom))
	}
	return m.remove(best)
}

// tidy frees the memory if none has been asked for since the last time.
func (m *spareMemory) tidy() {
	if !m.taken {
		*m = spareMemory{}
	}
	m.taken = false
}

func (m *spareMemory) remove(i int) []render.Pixel {
	pix := m.kept[i]
	m.kept, m.pixels = slices.Delete(m.kept, i, i+1), m.pixels-cap(pix)
	return pix
}
