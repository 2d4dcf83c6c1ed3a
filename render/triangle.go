package render

import "math/bits"

// Triangle is one triangle of a mesh, as the quad that draws it.
//
// It is worked out in whole numbers alone, so that a GPU that holds the geometry
// can do the same from a mesh's transform, and agree to the last bit.
type Triangle struct {
	Quad   Quad
	Detail Detail

	vertices [3]uint32
	// In 1/256 pixel: the first corner from the anchor's centre, and the others from it.
	first, second, last point
	area                int64 // doubled, and negative if it winds anticlockwise
	// 1/area is about reciprocal / 2^(30+areaBits).
	reciprocal uint64
	areaBits   int
}

type point struct{ x, y int64 }

func (a point) minus(b point) point { return point{a.x - b.x, a.y - b.y} }
func (a point) cross(b point) int64 { return a.x*b.y - a.y*b.x }

// Set makes t triangle i of g, as the [Meshed] quad with detail d places it. It
// returns false if the triangle can cover no pixel of that quad.
func (t *Triangle) Set(g *Geometry, mesh *Quad, d *Detail, i int) bool {
	var c [3]point
	for k := range c {
		v := uint32(3*i + k)
		if len(g.Indices.Words) != 0 {
			v = g.Indices.Words[v]
		}
		x, y := int32(g.Positions.Words[2*v]), int32(g.Positions.Words[2*v+1])
		t.vertices[k], c[k] = v, point{d.Mapping.U.place(x, y, d.Mapping.Shift), d.Mapping.V.place(x, y, d.Mapping.Shift)}
	}
	low := point{min(c[0].x, c[1].x, c[2].x), min(c[0].y, c[1].y, c[2].y)}
	high := point{max(c[0].x, c[1].x, c[2].x), max(c[0].y, c[1].y, c[2].y)}
	x, y := max((low.x+127)>>8, 0), max((low.y+127)>>8, 0)
	w, h := min((high.x+127)>>8, int64(mesh.W))-x, min((high.y+127)>>8, int64(mesh.H))-y
	t.second, t.last = c[1].minus(c[0]), c[2].minus(c[0])
	t.area = t.second.cross(t.last)
	if w <= 0 || h <= 0 || t.area == 0 || max(high.x-low.x, high.y-low.y) > 1<<29 {
		return false
	}
	for k := range c {
		c[k] = c[k].minus(point{x<<8 + 128, y<<8 + 128})
	}
	t.first = c[0]

	q := &t.Quad
	*q = *mesh
	q.X, q.Y, q.W, q.H, q.Features = mesh.X+int32(x), mesh.Y+int32(y), uint16(w), uint16(h), mesh.Features&^Meshed|Edged
	t.Detail = Detail{Recolors: d.Recolors, Material: d.Material, Scale: d.Scale}
	from := c[2]
	for k, to := range c {
		if t.area > 0 {
			t.Detail.Edges[k] = NewEdge(int32(from.y-to.y), int32(to.x-from.x), from.cross(to))
		} else {
			t.Detail.Edges[k] = NewEdge(int32(to.y-from.y), int32(from.x-to.x), to.cross(from))
		}
		from = to
	}

	size := uint64(max(t.area, -t.area))
	t.areaBits = bits.Len64(size)
	t.reciprocal = 1 << 61 / (size << (64 - t.areaBits) >> 33)
	if q.Features&(Solid|Custom) != Solid {
		t.setMapping(g)
	}
	if len(g.Colors.Words) != 0 {
		t.setShade(g)
	}
	return true
}

// place is one coordinate of a mesh's transform.
func (p Plane) place(x, y int32, shift uint32) int64 {
	return int64((int32((int64(p.StepX)*int64(x)+int64(p.StepY)*int64(y))>>32) + p.Origin) >> shift)
}

func (t *Triangle) setMapping(g *Geometry) {
	uv, v, m := g.UVs.Words, &t.vertices, &t.Detail.Mapping
	m.U = t.plane(int32(uv[2*v[0]]), int32(uv[2*v[1]]), int32(uv[2*v[2]]))
	m.V = t.plane(int32(uv[2*v[0]+1]), int32(uv[2*v[1]+1]), int32(uv[2*v[2]+1]))
	m.Shift, t.Quad.Features = g.UVShift, t.Quad.Features|Mapped
}

func (t *Triangle) setShade(g *Geometry) {
	q := &t.Quad
	var c [3]Pixel
	for k, v := range t.vertices {
		c[k] = Pixel(g.Colors.Words[v]).Times(q.Color)
	}
	q.Color = c[0]
	if c[0] == c[1] && c[0] == c[2] {
		return
	}
	for i := range t.Detail.Shade {
		middle := func(p Pixel) int32 { return int32(p>>(8*i)&255)<<16 + 1<<15 }
		t.Detail.Shade[i] = t.plane(middle(c[0]), middle(c[1]), middle(c[2]))
	}
	q.Color, q.Features = White, q.Features|Shaded
}

// plane fits a plane to values at the corners. Each term errs upward, and offsets from
// the anchor are never negative, so a pixel centre between two texels takes the later.
func (t *Triangle) plane(first, second, last int32) Plane {
	toSecond, toLast := int64(second-first), int64(last-first)
	stepX, stepY := t.perPixel(toSecond*t.last.y-toLast*t.second.y), t.perPixel(toLast*t.second.x-toSecond*t.last.x)
	const slack = 2 // for the error of the reciprocal
	return Plane{
		Origin: first - int32((stepX*t.first.x+stepY*t.first.y)>>24) + slack,
		StepX:  int32((stepX + 0xffff) >> 16), StepY: int32((stepY + 0xffff) >> 16),
	}
}

// perPixel returns n*256/area with 16 fraction bits. For a sliver it wraps, as planes do.
func (t *Triangle) perPixel(n int64) int64 {
	high, low := bits.Mul64(uint64(max(n, -n)), t.reciprocal)
	shift := 6 + t.areaBits
	if shift >= 64 {
		low, high, shift = high, 0, shift-64
	}
	quotient := int64(low>>shift | high<<(64-shift))
	if n^t.area < 0 {
		return -quotient
	}
	return quotient
}
