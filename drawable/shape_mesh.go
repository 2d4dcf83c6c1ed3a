package drawable

import (
	"fmt"
	"math"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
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

// MaxMeshSpan is the most pixels across that a mesh may be, once scaled and zoomed. It is 2^19.
const MaxMeshSpan = quad.MaxMeshSpan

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
		const farthestTexel = 1 << 20
		v := &m.Vertices[i]
		if !geom.Finite(v.X) || !geom.Finite(v.Y) || !(math.Abs(v.U) <= farthestTexel && math.Abs(v.V) <= farthestTexel) {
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
		case slices.ContainsFunc(a.Values, func(x float32) bool { return !geom.Finite(float64(x)) }):
			return fmt.Sprintf("a value of attribute %q is not finite", a.Name)
		}
	}
	return ""
}
