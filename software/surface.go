package software

import (
	"image"
	"unsafe"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

const run = kernel.Width

func wholeRuns(pixels int) int { return (pixels + run - 1) / run }

// surface is the pixels of the screen or of a target. Each row starts on a cache
// line and is padded to a whole number of runs.
type surface struct {
	pix    []render.Pixel
	stride int
	size   image.Point
	held   render.Retained
}

// resize keeps the memory if it is neither too small nor far too large, since a
// composed group changes size whenever something at its edge moves.
func (s *surface) resize(size image.Point) {
	if size == s.size {
		return
	}
	// An odd number of runs spreads a column of pixels over all sets of the cache.
	s.size, s.stride, s.held = size, (wholeRuns(size.X)|1)*run, render.Retained{}
	n := s.stride*size.Y + run // enlarging reads a whole run from any pixel
	switch {
	case s.pix == nil:
		s.pix = aligned(n)
	case n > cap(s.pix) || n < cap(s.pix)/4-4096:
		s.pix = aligned(n + n/4)
	}
	s.pix = s.pix[:n]
}

// aligned returns n pixels that start on a cache line.
func aligned(n int) []render.Pixel {
	pix := make([]render.Pixel, n+run)
	skip := int(-uintptr(unsafe.Pointer(unsafe.SliceData(pix))) % (4 * run) / 4)
	return pix[skip : skip+n]
}
