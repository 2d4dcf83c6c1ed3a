package drawable

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/images"
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
	"github.com/multiplane2d/multiplane/render"
)

// texture returns what to sample in place of the texels t of the image e, when all of them are
// stretched to the given size in the drawable's own space. That is t itself, or the level of its
// mipmap that suits the maker's pose and filter, so positions in it must be taken from its All.
//
// It may add an image, after which no pointer to an entry is valid.
func (r *resolver) texture(e *images.Entry, t quad.Texture, size geom.Vec) quad.Texture {
	texels := r.texelsFor(e, t, size)
	if texels == t.Src.Rect().Size() {
		return t
	}
	return resampled(t, r.model.resources.imageTable().Resample(e.Slot(), t.Src, texels, r.plain), texels)
}

// keptTexture is texture for several threads at once. It returns false if the level has yet to be made.
func (r *resolver) keptTexture(e *images.Entry, t quad.Texture, size geom.Vec) (quad.Texture, bool) {
	texels := r.texelsFor(e, t, size)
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

// texelsFor returns the size of what texture returns. Each axis is shrunk on its own, so that
// an image that is squashed one way stays sharp the other.
func (r *resolver) texelsFor(e *images.Entry, t quad.Texture, size geom.Vec) image.Point {
	m, texels := &r.maker, t.Src.Rect().Size()
	// A shader counts in the image's own texels, and only a renderer has those of a target.
	if m.Features&(render.Linear|render.Custom) != render.Linear || e.IsTarget() {
		return texels
	}
	toScreen := m.Parent.M.After(m.Pose.M)
	across, down := toScreen.Apply(geom.V(size.X, 0)), toScreen.Apply(geom.V(0, size.Y))
	if t.Transpose {
		across, down = down, across
	}
	return image.Pt(levelLength(texels.X, across), levelLength(texels.Y, down))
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
