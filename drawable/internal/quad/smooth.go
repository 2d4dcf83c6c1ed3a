package quad

import (
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// SmoothParts is the number of quads that a rectangle with anti-aliased edges is cut into.
// They are three by three: a fringe that is one pixel wide, and all that lies within it.
const SmoothParts = 9

// Smooth is a rectangle with anti-aliased edges. A pixel's coverage is the product of its
// coverage across and its coverage down, which is exact unless the rectangle is turned.
type Smooth struct {
	own           geom.Space
	columns, rows [3]band
	texture       Texture
}

// band is a stretch of a smooth rectangle along one axis, in the drawable's own space.
// Within it the coverage at x is middle + slope*(x - its centre).
type band struct {
	from, to           float64
	fromTexel, toTexel float64
	middle, slope      float64
}

// bands cuts one axis of a rectangle, along which so many texels lie and each unit is scale pixels.
func bands(from, to, texels, scale float64) [3]band {
	pixel, length := 1/scale, to-from
	// A rectangle that is thinner than a pixel never covers one wholly.
	ramp := min(pixel, length)
	peak := ramp / pixel
	first, last := from-float64(pixel/2), to+float64(pixel/2)
	inner := [2]float64{first + ramp, max(last-ramp, first+ramp)}
	texel := func(x float64) float64 { return float64(min(max((x-from)/length, 0), 1) * texels) }
	return [3]band{
		{first, inner[0], 0, texel(inner[0]), float64(peak / 2), scale},
		{inner[0], inner[1], texel(inner[0]), texel(inner[1]), peak, 0},
		{inner[1], last, texel(inner[1]), texels, float64(peak / 2), -scale},
	}
}

func (b *band) centre() float64 { return float64((b.from + b.to) / 2) }

func (b *band) coverage(x float64) float64 { return b.middle + float64(b.slope*(x-b.centre())) }

// Smooth readies s to stretch all of t over the area a. It returns false if that has no area on the screen.
func (m *Maker) Smooth(s *Smooth, a geom.Area, t Texture) bool {
	s.own, s.texture = m.Pose.Within(&m.Parent), t
	if a.Empty() || s.own.M.Determinant() == 0 {
		return false
	}
	texels := t.All().Size()
	if t.Image == 0 {
		texels = a.Size()
	}
	s.columns = bands(a.X0, a.X1, texels.X, s.own.M.Apply(geom.V(1, 0)).Length())
	s.rows = bands(a.Y0, a.Y1, texels.Y, s.own.M.Apply(geom.V(0, 1)).Length())
	return true
}

// SmoothPart makes one of the quads of s.
func (m *Maker) SmoothPart(q *render.Quad, d *render.Detail, s *Smooth, part int) bool {
	column, row := &s.columns[part%3], &s.rows[part/3]
	a := geom.Area{X0: column.from, Y0: row.from, X1: column.to, Y1: row.to}
	uv := geom.Area{X0: column.fromTexel, Y0: row.fromTexel, X1: column.toTexel, Y1: row.toTexel}
	if !m.Rect(q, d, a, s.texture, uv) {
		return false
	}
	if column.middle == 1 && row.middle == 1 {
		return true
	}

	firstCentre := geom.V(float64(q.X+m.OffsetX)+0.5, float64(q.Y+m.OffsetY)+0.5)
	coverages := func(pixel geom.Vec) geom.Vec {
		at := s.own.FromScreen(firstCentre.Plus(pixel))
		return geom.V(column.coverage(at.X), row.coverage(at.Y))
	}
	var middle geom.Vec
	both := coverages(middle)
	product := float64(both.X * both.Y)
	if column.slope != 0 && row.slope != 0 {
		middle, product = meanOverPixels(q, d, coverages)
		both = coverages(middle)
	}
	gradient := geom.V(column.slope, row.slope).Times(geom.V(both.Y, both.X))
	step := geom.V(gradient.Dot(s.own.M.Undo(geom.V(1, 0))), gradient.Dot(s.own.M.Undo(geom.V(0, 1))))
	shade(q, d, product-step.Dot(middle), step)
	return true
}

// meanOverPixels returns the mean place of the pixels of a corner, and the mean product of their
// coverages. A shade is a plane, which that product is not. But a corner holds at most two
// pixels, and the plane through these means meets it at both.
func meanOverPixels(q *render.Quad, d *render.Detail, coverages func(geom.Vec) geom.Vec) (place geom.Vec, product float64) {
	var count float64
	for y := range int(q.H) {
		for x := range int(q.W) {
			if q.Features&render.Edged == 0 || d.Covers(x, y) {
				pixel := geom.V(float64(x), float64(y))
				both := coverages(pixel)
				place = place.Plus(pixel)
				product += float64(both.X * both.Y)
				count++
			}
		}
	}
	count = max(count, 1)
	return place.Scaled(1 / count), product / count
}

// shade multiplies a quad's colour by a coverage that has the given value at its anchor, and the given steps.
func shade(q *render.Quad, d *render.Detail, origin float64, step geom.Vec) {
	const unit = 1 << 16
	if q.Features&render.Detailed == 0 {
		*d = render.Detail{} // A plain copy leaves its detail as it finds it.
	}
	q.Features |= render.Shaded
	red, green, blue, alpha := q.Color.Channels()
	for i, channel := range [...]uint32{red, green, blue, alpha} {
		level := float64(channel)
		d.Shade[i] = render.Plane{
			Origin: geom.FixedPoint(float64(level*origin)+0.5, unit),
			StepX:  geom.FixedPoint(step.X, level*unit),
			StepY:  geom.FixedPoint(step.Y, level*unit),
		}
	}
}
