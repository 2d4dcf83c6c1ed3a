package software

import (
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
	"slices"
)

// source is pixels that quads are painted from: an image, a target or a prepared bitmap.
type source struct {
	pix           []render.Pixel
	stride        int
	width, height int
	opaque        bool
	version       uint64
	target        surface // holds pix, if it is a target

	// The planes are worked out only when something asks which pixels hide others.
	planes kernel.Planes
	// The planes are out of date from row staleTop up to staleBottom.
	staleTop, staleBottom int
	// solid is the share of the pixels that are opaque, when the planes were made.
	solid float32
	// usedIn is the last frame that drew from it.
	usedIn uint64
	// brush is, for a prepared bitmap, 1 + the index of one that draws it in that
	// frame with this mode, or 0.
	brush uint32
	blend render.Blend
}

// source returns the frame's image i. Index 0 has no pixels, and serves solid quads.
func (r *Renderer) source(f *render.Frame, i uint32) *source {
	s, img := r.sourceSlot(i), &f.Images[i]
	if s.version == img.Version || i == 0 {
		return s
	}
	top, bottom := img.Changed.Min.Y, img.Changed.Max.Y
	if img.Since != s.version || img.Since == 0 {
		top, bottom = 0, img.Height
	} else if s.staleTop < s.staleBottom {
		top, bottom = min(top, s.staleTop), max(bottom, s.staleBottom)
	}
	s.pix, s.stride, s.width, s.height, s.opaque = img.Pix, img.Width, img.Width, img.Height, img.Opaque
	s.version, s.target, s.staleTop, s.staleBottom = img.Version, surface{}, top, bottom
	return s
}

func (r *Renderer) sourceSlot(i uint32) *source {
	r.sources = grown(r.sources, int(i)+1)
	if r.sources[i] == nil {
		r.sources[i] = &source{}
	}
	return r.sources[i]
}

func (s *source) isTarget() bool { return s.target.pix != nil }

// target returns the surface that pass p draws on, which later passes then find as a source.
func (r *Renderer) target(f *render.Frame, p *render.Pass) *surface {
	s := r.sourceSlot(p.Target)
	dst := s.target
	dst.resize(p.Bounds.Size(), &r.spare)
	*s = source{pix: dst.pix, stride: dst.stride, width: dst.size.X, height: dst.size.Y, version: f.Images[p.Target].Version, target: dst}
	return &s.target
}

func (r *Renderer) dropReleased(f *render.Frame) {
	if f.System != r.system {
		r.system, r.releases, r.sources = f.System, f.Releases, nil
		r.prepared.reset()
		clear(r.plan.recipes[:])
	}
	if f.Releases == r.releases {
		return
	}
	r.releases = f.Releases
	for i, s := range r.sources {
		if s != nil && (i >= len(f.Images) || !s.mayBe(&f.Images[i])) {
			r.spare.give(s.target.memory)
			*s = source{}
		}
	}
}

// mayBe reports whether s can be some version of img. An index that is released
// may pass straight to another image, and never be seen with no version.
func (s *source) mayBe(img *render.Image) bool {
	if s.isTarget() {
		return img.Version != 0 && img.Pix == nil
	}
	return img.Pix != nil && s.width == img.Width && s.height == img.Height
}

// hasPlanes reports whether the planes may be used. A target's pixels change too
// often for them to pay, and an opaque image's say nothing.
func (s *source) hasPlanes() bool {
	return s.staleTop == s.staleBottom && s.planes.Stride != 0 && !s.opaque
}

// opaqueIn looks at a small part of an image, and gives up on a large one or a target.
func (s *source) opaqueIn(part render.Box) bool {
	if s.isTarget() || part.Dx()*part.Dy() > 1<<16 {
		return false
	}
	for y := int(part.Y0); y < int(part.Y1); y++ {
		if !render.Opaque(s.pix[y*s.stride:][part.X0:part.X1]) {
			return false
		}
	}
	return true
}

func (s *source) updatePlanes(p *painter) {
	if s.staleTop == s.staleBottom || s.opaque {
		return
	}
	words := kernel.PlaneWords(s.width, s.height)
	s.planes.Visible, s.planes.Solid, s.planes.Stride = grown(s.planes.Visible, words), grown(s.planes.Solid, words), s.height
	j := &p.job
	j.Src, j.SrcStride, j.W, j.Runs = s.pix, s.stride, s.width, grown(j.Runs, s.width/run+2)
	solid := s.planes.Fill(p.kernels, j, s.staleTop, s.staleBottom)
	if s.staleBottom-s.staleTop == s.height {
		s.solid = float32(solid) / float32(s.width*s.height)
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
