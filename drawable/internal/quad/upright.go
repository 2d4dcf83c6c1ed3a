package quad

import (
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// span is an upright quad along one axis of the screen.
type span struct {
	from, to      int // its ends in sub-pixels, of which from is the greater if it is mirrored
	first, pixels int // the pixels whose centres it covers
}

func newSpan(from, to float64) span {
	a, b := int(geom.Snapped(from)), int(geom.Snapped(to))
	first := geom.PixelFrom(min(a, b))
	return span{a, b, first, geom.PixelFrom(max(a, b)) - first}
}

// mapping returns the texel position at the span's first pixel and the step to the next,
// given the positions at its two ends.
func (s span) mapping(atFrom, atTo, unit float64) (origin, step int32) {
	perSubpixel := (atTo - atFrom) / float64(s.to-s.from)
	origin = geom.FixedPoint(atFrom+float64(perSubpixel*float64(geom.Centre(s.first)-s.from)), unit)
	return origin, geom.FixedPoint(perSubpixel, geom.Subpixels*unit)
}

func (m *Maker) upright(q *render.Quad, d *render.Detail, x, y span, t Texture, uv geom.Area) bool {
	if x.pixels == 0 || y.pixels == 0 || !geom.Reaches(x.first, y.first, x.pixels, y.pixels, &m.Wanted) {
		return false
	}
	features := m.features(t)
	m.place(q, x.first, y.first, x.pixels, y.pixels)
	m.dress(q, d, t, features)
	if features&render.Mapped == 0 {
		return true
	}
	mapping := &d.Mapping
	mapping.Shift = t.shift(uv)
	unit := float64(uint32(1) << mapping.Shift)
	mapping.U.Origin, mapping.U.StepX = x.mapping(uv.X0, uv.X1, unit)
	mapping.V.Origin, mapping.V.StepY = y.mapping(uv.Y0, uv.Y1, unit)
	mapping.U.StepY, mapping.V.StepX = 0, 0
	simplify(q, d)
	return true
}

// Mirrored is the short way for all of an image that is mirrored and otherwise only moved,
// with no features. Its corners lie at from and to on the screen. If it is not settled,
// because rounding made it a sub-pixel too wide or the like, it is left to [Maker.Rect].
func (m *Maker) Mirrored(q *render.Quad, d *render.Detail, from, to geom.Vec, img uint32, src render.Box) (made, settled bool) {
	width, height := src.Dx(), src.Dy()
	if !geom.NearScreen(from) || max(width, height) > geom.LargeOutline {
		return false, false
	}
	fromX, fromY := int(geom.Snapped(from.X)), int(geom.Snapped(from.Y))
	toX, toY := int(geom.Snapped(to.X)), int(geom.Snapped(to.Y))
	left, top := min(fromX, toX), min(fromY, toY)
	if max(fromX, toX)-left != width*geom.Subpixels || max(fromY, toY)-top != height*geom.Subpixels {
		return false, false
	}
	x, y := geom.PixelFrom(left), geom.PixelFrom(top)
	if !geom.Reaches(x, y, width, height, &m.Wanted) {
		return false, true
	}
	m.place(q, x, y, width, height)
	if q.Features != render.Mapped {
		*d = render.Detail{}
	}
	q.Src, q.Image, q.Features = src, img, render.Mapped

	// A texel is a pixel wide, so the mapping is exact in whole numbers.
	shift := fractionBits(max(width, height))
	stepX, stepY := 1<<(shift%32), 1<<(shift%32)
	if toX < fromX {
		stepX = -stepX
	}
	if toY < fromY {
		stepY = -stepY
	}
	d.Mapping.Shift = shift
	d.Mapping.U = render.Plane{Origin: int32((geom.Centre(x) - fromX) * (stepX >> geom.SubpixelBits)), StepX: int32(stepX)}
	d.Mapping.V = render.Plane{Origin: int32((geom.Centre(y) - fromY) * (stepY >> geom.SubpixelBits)), StepY: int32(stepY)}
	return true, true
}
