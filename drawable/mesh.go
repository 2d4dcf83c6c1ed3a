package drawable

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

// Mesh is triangles textured with the drawable's Image, or solid if it has none.
// They draw in order, whichever way they wind, and those that share an edge meet
// with no gap and no overlap. On the screen a mesh may span [MaxMeshSpan] pixels.
//
// To show one mesh in many places, see [System.AddGeometry].
type Mesh struct {
	Vertices []Vertex
	// Indices lists three vertices for each triangle. With none, Vertices does.
	Indices []uint32
	// Attributes are for the drawable's shader.
	Attributes []Attribute
	// Streaming suits a mesh that is replaced in most frames, such as a trail. Renderers
	// then keep room for it to grow, and nothing looks for the parts that stayed the same.
	Streaming bool
}

// MaxMeshSpan is the most pixels across that a mesh may be, once scaled and zoomed.
const MaxMeshSpan = 1 << 19

var errMeshSpan = fmt.Errorf("its mesh's size on the screen is %w of %d pixels", render.ErrLimit, MaxMeshSpan)

// Vertex is a corner of a [Mesh].
type Vertex struct {
	X, Y float64 // in the drawable's own space
	// U and V are in pixels of the image, at most 2^20 from its corner. Outside the
	// image its edge is stretched.
	U, V  float64
	Color Color
}

// Attribute is a float, vec2, vec3 or vec4 for each vertex of a [Mesh]. A shader
// declares it by name, and gets it mixed across each triangle.
type Attribute struct {
	Name   string
	Values []float32 // the same number for each vertex, 1 to 4
}

func (Mesh) isShape() {}

func (m *Mesh) clone() Mesh {
	c := Mesh{slices.Clone(m.Vertices), slices.Clone(m.Indices), slices.Clone(m.Attributes), m.Streaming}
	for i, a := range c.Attributes {
		c.Attributes[i].Values = slices.Clone(a.Values)
	}
	return c
}

func (m *Mesh) cornerCount() int {
	if len(m.Indices) == 0 {
		return len(m.Vertices)
	}
	return len(m.Indices)
}

func (m *Mesh) check() error {
	if n := max(m.cornerCount(), len(m.Vertices)) / 3; n > MaxParts {
		return fmt.Errorf("%d triangles are %w of %d", n, render.ErrLimit, MaxParts)
	}
	if n := len(m.Attributes); n > render.MaxAttributes {
		return fmt.Errorf("%d attributes are %w of %d", n, render.ErrLimit, render.MaxAttributes)
	}
	if problem := m.problem(); problem != "" {
		return fmt.Errorf("%w mesh: %s", ErrInvalid, problem)
	}
	return nil
}

func (m *Mesh) problem() string {
	if m.cornerCount()%3 != 0 {
		return "it does not list three corners for each triangle"
	}
	if len(m.Indices) > 0 && uint64(slices.Max(m.Indices)) >= uint64(len(m.Vertices)) {
		return "an index is past the last vertex"
	}
	for i := range m.Vertices {
		if v := &m.Vertices[i]; !finite(v.X) || !finite(v.Y) || !(math.Abs(v.U) <= 1<<20 && math.Abs(v.V) <= 1<<20) {
			return "a vertex is not finite, or its U or V is beyond 2^20"
		}
	}
	for i, a := range m.Attributes {
		size := len(a.Values) / max(len(m.Vertices), 1)
		switch {
		case len(a.Values) != size*len(m.Vertices) || size > 4 || size == 0 && len(m.Vertices) > 0:
			return fmt.Sprintf("attribute %q has %d values for %d vertices, and needs 1 to 4 for each", a.Name, len(a.Values), len(m.Vertices))
		case slices.ContainsFunc(m.Attributes[:i], func(b Attribute) bool { return a.Name == b.Name }):
			return fmt.Sprintf("it has two attributes called %q", a.Name)
		case slices.ContainsFunc(a.Values, func(x float32) bool { return !finite(float64(x)) }):
			return fmt.Sprintf("a value of attribute %q is not finite", a.Name)
		}
	}
	return ""
}

// meshForm is a drawable's use of a geometry.
type meshForm struct {
	handle Geometry
	store  *geometryStore
}

func (f *meshForm) size() vec { return vec{} }

func (f *meshForm) shape() Shape {
	if f.store.own {
		return f.store.source.clone()
	}
	return f.handle
}

func (f *meshForm) bounds(*System, *Props) area {
	f.store.measured = true
	return f.store.bounds
}

func (f *meshForm) resolve(r *resolver, p *Props) {
	g := f.store
	if !r.s.geometries.has(f.handle.handle) {
		r.fail(staleGeometry(f.handle))
		return
	}
	var t texture
	if e := r.image(p.Image); e != nil {
		t = e.texture()
	} else if p.Image != (Image{}) {
		return
	}
	if g.bounds.empty() || !r.hasAttributes(&g.packed) {
		return
	}
	if r.pose.corners(&r.corners, g.bounds, &r.parent); !r.trace() {
		return
	}
	box := r.outline.box
	r.begin(box.Min.X, box.Min.Y, box.Dx(), box.Dy(), t)
	r.filled, r.detail.Geometry = r.filled|render.Meshed, f.handle.slot
	if !place(&r.detail.Mapping, r.parent.m.after(r.pose.m), g, r.corners[0].minus(vec{float64(box.Min.X), float64(box.Min.Y)})) {
		r.fail(errMeshSpan)
		return
	}
	r.quad.Features |= render.Meshed
	r.sendMesh(&g.packed)
}

// place sets the transform of a geometry whose bounds begin this many pixels from its anchor.
func place(to *render.Mapping, m matrix, g *geometryStore, corner vec) bool {
	size := vec{g.bounds.x1 - g.bounds.x0, g.bounds.y1 - g.bounds.y0}
	reach := matrix{math.Abs(m.xx), math.Abs(m.xy), math.Abs(m.yx), math.Abs(m.yy)}.apply(size)
	span := max(reach.x, reach.y)
	if !(span <= MaxMeshSpan) {
		return false
	}
	// A geometry's unit is under twice its size, which leaves each term below 2^30.
	to.Shift = uint32(19 - min(bits.Len(uint(span)), 19))
	fine := float64(uint32(subpixels) << to.Shift)
	term := func(x, unit float64) int32 { return int32(math.Round(float64(x*unit) * (4 * fine))) }
	start := func(x float64) int32 { return int32(math.Floor(float64(x*fine) + float64(fine/(2*subpixels)))) }
	to.U = render.Plane{Origin: start(corner.x), StepX: term(m.xx, g.unit.x), StepY: term(m.xy, g.unit.y)}
	to.V = render.Plane{Origin: start(corner.y), StepX: term(m.yx, g.unit.x), StepY: term(m.yy, g.unit.y)}
	return true
}

// sendMesh sends the quad whole or, to a sink that looks at pixels, triangle by triangle.
func (r *resolver) sendMesh(g *render.Geometry) {
	if r.seal(); r.wholeMeshes {
		r.sink.put(0, &r.quad, &r.detail)
		return
	}
	t := &r.triangle
	for i := range g.Triangles() {
		if t.Set(g, &r.quad, &r.detail, i) &&
			reaches(int(t.Quad.X+r.sc.offsetX), int(t.Quad.Y+r.sc.offsetY), int(t.Quad.W), int(t.Quad.H), &r.wanted) {
			r.sink.put(i, &t.Quad, &t.Detail)
		}
	}
}
