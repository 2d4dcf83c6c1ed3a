package quad

import (
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// trace makes the outline of m.corners, and reports whether it reaches the wanted pixels.
func (m *Maker) trace() bool {
	reaches, overflows := m.outline.Trace(&m.corners, &m.Clip)
	m.overflowed = m.overflowed || overflows
	return reaches && m.outline.Box().Overlaps(m.Wanted)
}

// traced makes the quad of the outline. It is the definition for any quad, however large.
func (m *Maker) traced(q *render.Quad, d *render.Detail, t Texture, uv geom.Area, edged bool) bool {
	features := m.features(t)
	var edges [4]render.Edge
	if edged {
		if !m.outline.Edges(&edges) {
			return false
		}
		features |= render.Edged
	}
	box := m.outline.Box()
	m.place(q, box.Min.X, box.Min.Y, box.Dx(), box.Dy())
	m.dress(q, d, t, features)
	d.Edges = edges
	if features&render.Mapped == 0 {
		return true
	}
	// These are the texel positions at the outline's second and last corners.
	second, last := geom.V(uv.X1, uv.Y0), geom.V(uv.X0, uv.Y1)
	if t.Transpose {
		second, last = last, second
	}
	var g geom.Gradient
	g.Fit(&m.outline)
	d.Mapping.Shift = t.shift(uv)
	d.Mapping.U = g.Plane(uv.X0, second.X, last.X, d.Mapping.Shift)
	d.Mapping.V = g.Plane(uv.Y0, second.Y, last.Y, d.Mapping.Shift)
	simplify(q, d)
	return true
}

// point is a position in sub-pixels.
type point struct{ x, y int64 }

func snap(v geom.Vec) point { return point{int64(geom.Snapped(v.X)), int64(geom.Snapped(v.Y))} }

func (a point) minus(b point) point { return point{a.x - b.x, a.y - b.y} }
func (a point) cross(b point) int64 { return a.x*b.y - a.y*b.x }

// turned is trace and traced for a quad that is small, near the screen and plainly turned.
// It works in whole numbers and gives the same result. Any other quad is not settled.
func (m *Maker) turned(q *render.Quad, d *render.Detail, t Texture, uv geom.Area) (made, settled bool) {
	c := &m.corners
	if !geom.NearScreen(c[0]) || !geom.NearScreen(c[1]) || !geom.NearScreen(c[2]) || !geom.NearScreen(c[3]) {
		return false, false
	}
	p0, p1, p2, p3 := snap(c[0]), snap(c[1]), snap(c[2]), snap(c[3])
	x := geom.PixelFrom(int(min(p0.x, p1.x, p2.x, p3.x)))
	y := geom.PixelFrom(int(min(p0.y, p1.y, p2.y, p3.y)))
	width := geom.PixelFrom(int(max(p0.x, p1.x, p2.x, p3.x))) - x
	height := geom.PixelFrom(int(max(p0.y, p1.y, p2.y, p3.y))) - y
	if width == 0 || height == 0 || !geom.Reaches(x, y, width, height, &m.Wanted) {
		return false, true
	}

	across, down := p1.minus(p0), p3.minus(p0)
	det := across.cross(down)
	// A quad that is upright after all, or has a side of no length, has other edges or none.
	plainlyTurned := across.x != 0 && across.y != 0 && det != 0 && p2 != p1 && p2 != p3
	winding := p2.minus(p0).cross(p3.minus(p1))
	if !plainlyTurned || winding == 0 || max(width, height) > geom.LargeOutline {
		return false, false
	}

	features := m.features(t) | render.Edged
	m.place(q, x, y, width, height)
	m.dress(q, d, t, features)
	anchor := point{int64(geom.Centre(x)), int64(geom.Centre(y))}
	p0, p1, p2, p3 = p0.minus(anchor), p1.minus(anchor), p2.minus(anchor), p3.minus(anchor)
	if winding > 0 {
		d.Edges[0], d.Edges[1] = edge(p3, p0), edge(p0, p1)
		d.Edges[2], d.Edges[3] = edge(p1, p2), edge(p2, p3)
	} else {
		d.Edges[0], d.Edges[1] = edge(p0, p3), edge(p1, p0)
		d.Edges[2], d.Edges[3] = edge(p2, p1), edge(p3, p2)
	}
	if features&render.Mapped == 0 {
		return true, true
	}

	// U varies only from the first corner to the second, and V only from the first to the last.
	mapping := &d.Mapping
	mapping.Shift = t.shift(uv)
	unit := float64(uint32(1) << (mapping.Shift % 32))
	inverse := 1 / float64(det)
	perPixel := geom.Subpixels * inverse
	size := uv.Size()
	mapping.U.Origin = geom.FixedPoint(uv.X0+float64(size.X*(float64(down.cross(p0))*inverse)), unit)
	mapping.U.StepX = geom.FixedPoint(size.X*(float64(down.y)*perPixel), unit)
	mapping.U.StepY = geom.FixedPoint(size.X*(float64(-down.x)*perPixel), unit)
	mapping.V.Origin = geom.FixedPoint(uv.Y0+float64(size.Y*(float64(p0.cross(across))*inverse)), unit)
	mapping.V.StepX = geom.FixedPoint(size.Y*(float64(-across.y)*perPixel), unit)
	mapping.V.StepY = geom.FixedPoint(size.Y*(float64(across.x)*perPixel), unit)
	if mapping.V.StepX == 0 {
		simplify(q, d)
	}
	return true, true
}

// edge returns the half-plane to the right of a clockwise side.
func edge(from, to point) render.Edge {
	return render.NewEdge(int32(from.y-to.y), int32(to.x-from.x), from.x*to.y-from.y*to.x)
}
