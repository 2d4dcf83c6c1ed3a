package drawable

import (
	"math"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

// Mesh is triangles textured with the drawable's Image, or solid if it has none.
// They draw in order, whichever way they wind, and those that share an edge meet
// with no gap and no overlap.
type Mesh struct {
	Vertices []Vertex
	// Indices lists three vertices for each triangle. With none, Vertices does.
	Indices []uint32
}

// Vertex is a corner of a [Mesh].
type Vertex struct {
	X, Y float64 // in the drawable's own space
	// U and V are in pixels of the image, at most 2^20 from its corner. Outside the
	// image its edge is stretched.
	U, V  float64
	Color Color
}

func (Mesh) isShape()        {}
func (s *Mesh) size() vec    { return vec{} }
func (s *Mesh) shape() Shape { return Mesh{slices.Clone(s.Vertices), slices.Clone(s.Indices)} }

func (s *Mesh) assign(from Mesh) bool {
	changed := assignSlice(&s.Vertices, from.Vertices)
	return assignSlice(&s.Indices, from.Indices) || changed
}

func (s *Mesh) cornerCount() int {
	if len(s.Indices) == 0 {
		return len(s.Vertices)
	}
	return len(s.Indices)
}

func (s *Mesh) corner(i int) *Vertex {
	if len(s.Indices) == 0 {
		return &s.Vertices[i]
	}
	return &s.Vertices[s.Indices[i]]
}

func (s Mesh) problem() string {
	if s.cornerCount()%3 != 0 {
		return "its mesh does not list three corners for each triangle"
	}
	if len(s.Indices) > 0 && uint64(slices.Max(s.Indices)) >= uint64(len(s.Vertices)) {
		return "an index of its mesh is past the last vertex"
	}
	for i := range s.Vertices {
		if v := &s.Vertices[i]; !finite(v.X) || !finite(v.Y) || !(math.Abs(v.U) <= 1<<20 && math.Abs(v.V) <= 1<<20) {
			return "a vertex of its mesh is not finite, or its U or V is beyond 2^20"
		}
	}
	return ""
}

func (s *Mesh) bounds(*System, *Props) area {
	if s.cornerCount() == 0 {
		return area{}
	}
	a := area{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
	for i := range s.cornerCount() {
		v := s.corner(i)
		a = area{min(a.x0, v.X), min(a.y0, v.Y), max(a.x1, v.X), max(a.y1, v.Y)}
	}
	return a
}

func (s *Mesh) resolve(r *resolver, p *Props) {
	var t texture
	if e := r.image(p.Image); e != nil {
		t = e.texture()
	} else if p.Image != (Image{}) {
		return
	}
	own, factor := r.pose.within(&r.parent), r.color
	for part := range s.cornerCount() / 3 {
		var corners, uv [3]vec
		var colors [3]render.Pixel
		for i := range corners {
			v := s.corner(3*part + i)
			corners[i], uv[i], colors[i] = own.toScreen(vec{v.X, v.Y}), vec{v.U, v.V}, factor
			if v.Color != (Color{}) {
				colors[i] = render.Premultiply(v.Color.NRGBA()).Times(factor)
			}
		}
		if !r.trace(corners[:]) {
			continue
		}
		shade := &colors
		if r.color = colors[0]; colors[0] == colors[1] && colors[0] == colors[2] {
			shade = nil
		}
		r.finish(part, t, &uv, shade, true)
	}
}
