package scene

import (
	"math"

	"github.com/multiplane2d/multiplane/drawable"
)

// geometrySpec makes a shared geometry, or replaces the one of that name.
type geometrySpec struct {
	name reference
	mesh drawable.Mesh
}

func (r *reader) geometry(named reference) geometrySpec {
	spec, at, hasVertices := geometrySpec{name: named}, r.beginObject(), false
	for key := range r.keys {
		hasVertices = hasVertices || string(key) == "vertices"
		r.meshField(&spec.mesh, key, "a geometry")
	}
	r.require(at, hasVertices, "a geometry", "vertices")
	return spec
}

func (r *reader) meshField(m *drawable.Mesh, key []byte, owner string) {
	switch string(key) {
	case "vertices":
		for range r.elements {
			m.Vertices = append(m.Vertices, r.vertex())
		}
	case "indices":
		for range r.elements {
			m.Indices = append(m.Indices, uint32(r.numberIn(whole(0, math.MaxUint32))))
		}
	case "attributes":
		r.beginObject()
		for key := range r.keys {
			a := drawable.Attribute{Name: string(key)}
			for range r.elements {
				a.Values = append(a.Values, r.float())
			}
			m.Attributes = append(m.Attributes, a)
		}
	case "streaming":
		m.Streaming = r.boolean()
	default:
		r.unknown(key, owner)
	}
}

func (r *reader) vertex() (v drawable.Vertex) {
	r.beginObject()
	for key := range r.keys {
		switch string(key) {
		case "position":
			v.X, v.Y = r.xy()
		case "uv":
			v.U, v.V = r.pair("[u, v]", anyNumber())
		case "color":
			v.Color = multiplier(r.color())
		default:
			r.unknown(key, "a vertex")
		}
	}
	return v
}
