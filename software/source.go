package software

import (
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
	// The planes are out of date from row staleTop up to staleBottom.
	staleTop, staleBottom int
	// solidShare is the share of the pixels that were opaque when the planes were made.
	solidShare float32
}

// forget keeps only the empty surface, so that the index can be a target again with no allocation.
func (s *source) forget() { *s = source{target: s.target} }

func (s *source) showImage(img *render.Image) {
	top, bottom := img.Changed.Min.Y, img.Changed.Max.Y
	if img.Since != s.version.Load() || img.Since == 0 || s.isTarget {
		top, bottom = 0, img.Height
	} else if s.staleTop < s.staleBottom {
		top, bottom = min(top, s.staleTop), max(bottom, s.staleBottom)
	}
	s.pix, s.stride, s.width, s.height, s.opaque = img.Pix, img.Width, img.Width, img.Height, img.Opaque
	s.staleTop, s.staleBottom, s.isTarget = top, bottom, false
	s.version.Store(img.Version)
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

func (s *source) planesAreStale() bool { return s.wantsPlanes() && s.staleTop != s.staleBottom }

func (s *source) unclassifiedPixels() int64 {
	if !s.wantsPlanes() {
		return 0
	}
	return int64(s.staleBottom-s.staleTop) * int64(s.width)
}

func (s *source) hasPlanes() bool { return s.wantsPlanes() && s.staleTop == s.staleBottom }

// updatePlanes uses the job as scratch memory.
func (s *source) updatePlanes(kernels *kernel.Set, j *kernel.Job) {
	if !s.planesAreStale() {
		return
	}
	words := kernel.PlaneWords(s.width, s.height)
	s.planes = kernel.Planes{Visible: grown(s.planes.Visible, words), Solid: grown(s.planes.Solid, words), Stride: s.height}
	j.Src, j.SrcStride, j.W = s.pix, s.stride, s.width
	reserveRuns(j, s.width/run+2)
	solid := s.planes.Fill(kernels, j, s.staleTop, s.staleBottom)
	if s.staleBottom-s.staleTop == s.height {
		s.solidShare = float32(solid) / float32(s.width*s.height)
	}
	s.staleTop, s.staleBottom = 0, 0
}

// grown returns s with at least n elements.
func grown[T any](s []T, n int) []T {
	if old := len(s); n > old {
		s = slices.Grow(s, n-old)[:n] // appending a make would allocate under -race
		clear(s[old:])
	}
	return s
}
