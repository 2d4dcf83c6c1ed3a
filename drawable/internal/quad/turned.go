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
	m.boxTurned(jobs)
	finishTurned(jobs)
}

// boxTurned snaps the corners, and writes the quads of those that are ordinary and show.
func (m *Maker) boxTurned(jobs []Job) {
	const near = geom.NearLimit / 2 * geom.Subpixels
	for i := range jobs {
		j := &jobs[i]
		if j.Outcome != isTurned {
			continue
		}
		j.Outcome = Unsettled
		c, p := &j.corners, &j.points
		x0, x1, x2, x3 := snap(c[0].X), snap(c[1].X), snap(c[2].X), snap(c[3].X)
		left, right := min(x0, x1, x2, x3), max(x0, x1, x2, x3)
		x := geom.PixelFrom(int(left))
		width, anchorX := geom.PixelFrom(int(right))-x, int64(geom.Centre(x))
		p[0].x, p[1].x, p[2].x, p[3].x = x0-anchorX, x1-anchorX, x2-anchorX, x3-anchorX
		if left < -near || right > near || width > geom.LargeOutline {
			continue
		}

		y0, y1, y2, y3 := snap(c[0].Y), snap(c[1].Y), snap(c[2].Y), snap(c[3].Y)
		top, bottom := min(y0, y1, y2, y3), max(y0, y1, y2, y3)
		y := geom.PixelFrom(int(top))
		height, anchorY := geom.PixelFrom(int(bottom))-y, int64(geom.Centre(y))
		p[0].y, p[1].y, p[2].y, p[3].y = y0-anchorY, y1-anchorY, y2-anchorY, y3-anchorY
		if top < -near || bottom > near || height > geom.LargeOutline {
			continue
		}

		if width == 0 || height == 0 || !geom.Reaches(x, y, width, height, &m.Wanted) {
			j.Outcome = Missed
			continue
		}
		across, down := p[1].minus(p[0]), p[3].minus(p[0])
		j.area = across.cross(down)
		// A quad that is upright after all has no edges.
		if across.x == 0 || across.y == 0 || !isSound(j.area, p[2].minus(p[1]).minus(down), width, height) {
			continue
		}
		j.write(j.Features | render.Edged)
		m.setBox(j.Quad, x, y, width, height)
		j.Outcome = isBoxed
	}
}

// isSound reports whether a quad is so nearly a parallelogram, and so far from flat for the size of its box,
// that it is convex and the terms of its mapping are small. The skew is how far the third corner lies
// from where the other three put it, which snapping alone keeps within two sub-pixels.
func isSound(area int64, skew point, width, height int) bool {
	const mostSkew = 2
	least := int64(width*height + 8*mostSkew*geom.Subpixels*(width+height))
	return max(area, -area) >= least && max(skew.x, -skew.x, skew.y, -skew.y) <= mostSkew
}

// finishTurned writes their details.
func finishTurned(jobs []Job) {
	for i := range jobs {
		j := &jobs[i]
		if j.Outcome != isBoxed {
			continue
		}
		j.Outcome = Made
		p, d := &j.points, j.Detail
		if j.area > 0 {
			d.Edges[0] = edge(p[3], p[0])
			d.Edges[1] = edge(p[0], p[1])
			d.Edges[2] = edge(p[1], p[2])
			d.Edges[3] = edge(p[2], p[3])
		} else {
			d.Edges[0] = edge(p[0], p[3])
			d.Edges[1] = edge(p[1], p[0])
			d.Edges[2] = edge(p[2], p[1])
			d.Edges[3] = edge(p[3], p[2])
		}
		if j.Features&render.Mapped == 0 {
			continue
		}

		// U varies only from the first corner to the second, and V only from the first to the last.
		across, down := p[1].minus(p[0]), p[3].minus(p[0])
		mapping, unit, size := &d.Mapping, unitOf(j.shift), j.uv.Size()
		inverse := 1 / float64(j.area)
		perPixel := geom.Subpixels * inverse
		mapping.Shift = j.shift
		mapping.U.Origin = geom.SmallFixedPoint(j.uv.X0+float64(size.X*(float64(down.cross(p[0]))*inverse)), unit)
		mapping.U.StepX = geom.SmallFixedPoint(size.X*(float64(down.y)*perPixel), unit)
		mapping.U.StepY = geom.SmallFixedPoint(size.X*(float64(-down.x)*perPixel), unit)
		mapping.V.Origin = geom.SmallFixedPoint(j.uv.Y0+float64(size.Y*(float64(p[0].cross(across))*inverse)), unit)
		mapping.V.StepX = geom.SmallFixedPoint(size.Y*(float64(-across.y)*perPixel), unit)
		mapping.V.StepY = geom.SmallFixedPoint(size.Y*(float64(across.x)*perPixel), unit)
		if mapping.V.StepX == 0 {
			simplify(j.Quad, d)
		}
	}
}

// edge returns the half-plane to the right of a clockwise side. It is [render.NewEdge] for small numbers.
func edge(from, to point) render.Edge {
	a, b, c := from.y-to.y, to.x-from.x, from.cross(to)
	// The sum has the sign of a or, where that is 0, of b. Testing it needs no branch.
	if leftOrTop := a<<32+b > 0; !leftOrTop {
		c--
	}
	return render.Edge{A: int32(a), B: int32(b), C: c >> geom.SubpixelBits}
}
