package drawable

import (
	"image"
	"math/bits"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/images"
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
	"github.com/multiplane2d/multiplane/render"
)

// texture returns what to sample in place of the texels t of the image e, when all of them are
// stretched to the given size in the drawable's own space. That is t itself, or the copy at
// another size that suits the maker's pose and filter, so positions in it must be taken from its All.
//
// It may add an image, after which no pointer to an entry is valid.
func (r *resolver) texture(e *images.Entry, t quad.Texture, size geom.Vec) quad.Texture {
	if e.IsTarget() {
		r.sampleAsIs()
		return t
	}
	texels := r.texelsFor(t, size)
	if texels == t.Src.Rect().Size() {
		return t
	}
	return resampled(t, r.model.resources.imageTable().Resample(e.Slot(), t.Src, texels, r.plain), texels)
}

// targetResampler is a sink that can have a renderer copy a render target at another size.
type targetResampler interface {
	resampleTarget(t quad.Texture, size image.Point) (slot uint32, ok bool)
}

// anyTexture is texture for a caller that does not read the pixels, so that a render target can have copies too.
func (r *resolver) anyTexture(e *images.Entry, t quad.Texture, a geom.Area) quad.Texture {
	resampler, ok := r.sink.(targetResampler)
	if !ok || !e.IsTarget() {
		return r.texture(e, t, a.Size())
	}
	texels := r.texelsFor(t, a.Size())
	// A target that does not show must not be drawn, so the quad is tried first.
	if texels == t.Src.Rect().Size() || !r.maker.Rect(&r.quad, &r.detail, a, t, t.All()) {
		return t
	}
	if slot, ok := resampler.resampleTarget(t, texels); ok {
		return resampled(t, slot, texels)
	}
	return t
}

// keptTexture is texture for several threads at once, and for no render target.
// It returns false if the copy has yet to be made.
func (r *resolver) keptTexture(e *images.Entry, t quad.Texture, size geom.Vec) (quad.Texture, bool) {
	texels := r.texelsFor(t, size)
	if texels == t.Src.Rect().Size() {
		return t, true
	}
	level := e.Resampled(t.Src, texels)
	return resampled(t, level, texels), level != 0
}

func resampled(t quad.Texture, slot uint32, size image.Point) quad.Texture {
	t.Image, t.Src = slot, render.Box{X1: uint16(size.X), Y1: uint16(size.Y)}
	return t
}

// sampleAsIs readies the filter for texels that can have no copy at another size.
func (r *resolver) sampleAsIs() {
	if r.crisp {
		r.maker.Features &^= render.Linear
	}
}

// An image is enlarged for the crisp filter only within these limits.
const (
	mostEnlargedPixels = 1 << 24
	mostEnlargedSide   = 8192
)

// texelsFor returns the size of what texture returns. Each axis goes its own way, so that an
// image that is squashed along one stays sharp along the other.
//
// The crisp filter is the linear one, on a copy in which each texel is repeated until it is about
// a pixel wide. Where there can be no such copy, this turns the maker to the nearest filter.
func (r *resolver) texelsFor(t quad.Texture, size geom.Vec) image.Point {
	m, texels := &r.maker, t.Src.Rect().Size()
	// A shader counts in the image's own texels.
	if m.Features&render.Custom != 0 {
		r.sampleAsIs()
		return texels
	}
	if m.Features&render.Linear == 0 && !r.crisp {
		return texels
	}
	toScreen := m.Parent.M.After(m.Pose.M)
	across, down := toScreen.Apply(geom.V(size.X, 0)), toScreen.Apply(geom.V(0, size.Y))
	if t.Transpose {
		across, down = down, across
	}
	level := image.Pt(levelLength(texels.X, across), levelLength(texels.Y, down))
	if !r.crisp {
		return level
	}
	enlarged := image.Pt(level.X*repeats(texels.X, across), level.Y*repeats(texels.Y, down))
	if enlarged != level && (max(enlarged.X, enlarged.Y) > mostEnlargedSide || enlarged.X*enlarged.Y > mostEnlargedPixels) {
		r.sampleAsIs()
		return level
	}
	m.Features |= render.Linear
	return enlarged
}

// repeats returns how many times the crisp filter repeats each of so many texels, which lie along a vector of the screen.
func repeats(texels int, side geom.Vec) int {
	// The slack keeps rounding from choosing differently at each angle, for a scale such as 2.5.
	const slack = 1e-9
	scale := side.Length()/float64(texels) + slack
	if texels == 1 || !(scale >= 1) {
		return 1
	}
	count := int(min(scale+0.5, mostEnlargedSide+1))
	// Large counts are rounded up to three binary digits, so that a zoom makes few copies.
	const digits = 3
	step := 1 << max(bits.Len(uint(count))-digits, 0)
	return (count + step - 1) / step * step
}

// levelLength returns the length of the level for a side of so many texels, which is the given vector on the screen.
func levelLength(texels int, side geom.Vec) int {
	// Lengths are compared as squares, which spares a root.
	square := func(n int) float64 { return float64(float64(n) * float64(n)) }
	pixels := side.Dot(side)
	// The slack keeps rounding from taking an image that is turned at half size for a smaller one.
	const halfSize = 0.25 * (1 - 1e-9)
	if pixels >= halfSize*square(texels) {
		return texels
	}
	// This stops at the level whose texels are nearest to a pixel, within a factor of the root of 2.
	for texels > 1 && 2*pixels < square(texels) {
		texels = images.Halved(texels)
	}
	return texels
}
