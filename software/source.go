package software

import (
	"image"
	"slices"
	"sync/atomic"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// source is pixels that quads are painted from: an image, a target or a prepared copy.
type source struct {
	pix           []render.Pixel
	stride        int
	width, height int
	opaque        bool
	// version is stored last, so a thread that finds the right one may read the rest.
	version  atomic.Uint64
	isTarget bool     // A pass draws it.
	target   *surface // holds pix if it is a target, and may outlast that

	// The planes are worked out only when something asks which pixels hide others.
	planes kernel.Planes
	// The planes are out of date in so many rows. Unless that is all or none, isStale says which.
	staleRows int
	isStale   []bool
	// solidShare is the share of the pixels that were opaque when the planes were made.
	solidShare float32
}

// forget keeps only the empty surface, so that the index can be a target again with no allocation.
func (s *source) forget() { *s = source{target: s.target} }

func (s *source) showImage(img *render.Image) {
	switch {
	case img.Since != s.version.Load() || img.Since == 0 || s.isTarget:
		s.staleRows = img.Height
	case len(img.Patches) == 0:
		s.markStale(img.Changed)
	default:
		for _, patch := range img.Patches {
			s.markStale(patch)
		}
	}
	s.pix, s.stride, s.width, s.height, s.opaque = img.Pix, img.Width, img.Width, img.Height, img.Opaque
	s.isTarget = false
	s.version.Store(img.Version)
}

func (s *source) markStale(changed image.Rectangle) {
	if s.staleRows == s.height || changed.Dy() >= s.height {
		s.staleRows = s.height
		return
	}
	s.isStale = grown(s.isStale, s.height)
	for y := max(changed.Min.Y, 0); y < min(changed.Max.Y, s.height); y++ {
		if !s.isStale[y] {
			s.isStale[y] = true
			s.staleRows++
		}
	}
}

func (s *source) showTarget(version uint64) {
	t := s.target
	*s = source{pix: t.pix, stride: t.stride, width: t.size.X, height: t.size.Y, target: t, isTarget: true}
	s.version.Store(version)
}

// mayBe reports whether s can be some version of img. An index that is released
// may pass straight to another image, and never be seen with no version.
func (s *source) mayBe(img *render.Image) bool {
	return img.Pix != nil && s.width == img.Width && s.height == img.Height
}

// wantsPlanes reports whether planes would be of use. A target's pixels change too
// often for them to pay, and an opaque image's say nothing.
func (s *source) wantsPlanes() bool { return s.pix != nil && !s.opaque && !s.isTarget }

func (s *source) planesAreStale() bool { return s.wantsPlanes() && s.staleRows > 0 }

func (s *source) unclassifiedPixels() int64 {
	if !s.wantsPlanes() {
		return 0
	}
	return int64(s.staleRows) * int64(s.width)
}

func (s *source) hasPlanes() bool { return s.wantsPlanes() && s.staleRows == 0 }

// updatePlanes uses the job as scratch memory.
func (s *source) updatePlanes(kernels *kernel.Set, j *kernel.Job) {
	if !s.planesAreStale() {
		return
	}
	words := kernel.PlaneWords(s.width, s.height)
	s.planes = kernel.Planes{Visible: grown(s.planes.Visible, words), Solid: grown(s.planes.Solid, words), Stride: s.height}
	j.Src, j.SrcStride, j.W = s.pix, s.stride, s.width
	reserveRuns(j, s.width/run+2)
	if s.staleRows == s.height {
		solid := s.planes.Fill(kernels, j, 0, s.height)
		s.solidShare = float32(solid) / float32(s.width*s.height)
	} else {
		for y, stale := range s.isStale {
			if stale {
				s.planes.Fill(kernels, j, y, y+1)
			}
		}
	}
	s.staleRows = 0
	clear(s.isStale)
}

// grown returns s with at least n elements.
func grown[T any](s []T, n int) []T {
	if old := len(s); n > old {
		s = slices.Grow(s, n-old)[:n] // appending a make would allocate under -race
		clear(s[old:])
	}
	return s
}
