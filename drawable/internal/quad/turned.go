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

// snap returns a coordinate in sub-pixels. One that is not finite comes out far from the screen.
func snap(x float64) int64 { return geom.Whole(geom.Snapped(x)) }

func (a point) minus(b point) point { return point{a.x - b.x, a.y - b.y} }
func (a point) cross(b point) int64 { return a.x*b.y - a.y*b.x }

// makeTurned is trace and traced for the jobs that are small, near the screen and plainly turned.
// It works in whole numbers and gives the same result.
func (m *Maker) makeTurned(jobs []Job) {
	for i := range jobs {
		j := &jobs[i]
		if j.Outcome != isTurned {
			continue
		}
		j.Outcome = Unsettled
		c := &j.corners
		p0, p1 := point{snap(c[0].X), snap(c[0].Y)}, point{snap(c[1].X), snap(c[1].Y)}
		p2, p3 := point{snap(c[2].X), snap(c[2].Y)}, point{snap(c[3].X), snap(c[3].Y)}
		left, right := min(p0.x, p1.x, p2.x, p3.x), max(p0.x, p1.x, p2.x, p3.x)
		top, bottom := min(p0.y, p1.y, p2.y, p3.y), max(p0.y, p1.y, p2.y, p3.y)
		const near = geom.NearLimit / 2 * geom.Subpixels
		if left < -near || top < -near || right > near || bottom > near {
			continue
		}
		x, y := geom.PixelFrom(int(left)), geom.PixelFrom(int(top))
		width, height := geom.PixelFrom(int(right))-x, geom.PixelFrom(int(bottom))-y
		if width == 0 || height == 0 || !geom.Reaches(x, y, width, height, &m.Wanted) {
			j.Outcome = Missed
			continue
		}

		across, down := p1.minus(p0), p3.minus(p0)
		det, winding := across.cross(down), p2.minus(p0).cross(p3.minus(p1))
		// A quad that is upright after all, or has a side of no length, has other edges or none.
		if across.x == 0 || across.y == 0 || p2 == p1 || p2 == p3 || winding == 0 {
			continue
		}
		// In a quad that is thinner than this for its size, the terms of the mapping may not be small.
		const leastArea = 1 << 12
		if thin := leastArea + int64(width*height); det < thin && det > -thin || max(width, height) > geom.LargeOutline {
			continue
		}

		j.write(j.Features | render.Edged)
		m.setBox(j.Quad, x, y, width, height)
		anchor, edges := point{int64(geom.Centre(x)), int64(geom.Centre(y))}, &j.Detail.Edges
		p0, p1, p2, p3 = p0.minus(anchor), p1.minus(anchor), p2.minus(anchor), p3.minus(anchor)
		if winding > 0 {
			edges[0], edges[1] = edge(p3, p0), edge(p0, p1)
			edges[2], edges[3] = edge(p1, p2), edge(p2, p3)
		} else {
			edges[0], edges[1] = edge(p0, p3), edge(p1, p0)
			edges[2], edges[3] = edge(p2, p1), edge(p3, p2)
		}
		if j.Features&render.Mapped == 0 {
			continue
		}

		// U varies only from the first corner to the second, and V only from the first to the last.
		mapping, unit, size := &j.Detail.Mapping, unitOf(j.shift), j.uv.Size()
		inverse := 1 / float64(det)
		perPixel := geom.Subpixels * inverse
		mapping.Shift = j.shift
		mapping.U.Origin = geom.SmallFixedPoint(j.uv.X0+float64(size.X*(float64(down.cross(p0))*inverse)), unit)
		mapping.U.StepX = geom.SmallFixedPoint(size.X*(float64(down.y)*perPixel), unit)
		mapping.U.StepY = geom.SmallFixedPoint(size.X*(float64(-down.x)*perPixel), unit)
		mapping.V.Origin = geom.SmallFixedPoint(j.uv.Y0+float64(size.Y*(float64(p0.cross(across))*inverse)), unit)
		mapping.V.StepX = geom.SmallFixedPoint(size.Y*(float64(-across.y)*perPixel), unit)
		mapping.V.StepY = geom.SmallFixedPoint(size.Y*(float64(across.x)*perPixel), unit)
		if mapping.V.StepX == 0 {
			simplify(j.Quad, j.Detail)
		}
	}
}

// edge returns the half-plane to the right of a clockwise side.
func edge(from, to point) render.Edge {
	return render.NewEdge(int32(from.y-to.y), int32(to.x-from.x), from.x*to.y-from.y*to.x)
}
