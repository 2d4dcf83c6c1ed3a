package render

import "github.com/multiplane2d/multiplane/render/shadercode"

// MaxAttributes is the most vertex attributes that a shader may declare.
const MaxAttributes = shadercode.MaxAttributes

// Geometry is the triangles of a mesh. Any number of quads may place it: see [Meshed].
type Geometry struct {
	// Version changes with any of the arrays. It is 0 at an index that is not in use.
	Version uint64
	// Indices has three vertex numbers for each triangle. If it is empty, the
	// vertices come in that order.
	Indices Array
	// Positions has x and y for each vertex, from 0 to 2^30 across the mesh's bounds.
	Positions Array
	// UVs has u and v for each vertex: signed, in texels, with UVShift fraction bits.
	UVs     Array
	UVShift uint32
	// Colors has a Pixel for each vertex. It is empty if all are White.
	Colors     Array
	Attributes []Attribute
	// Streaming says that most frames will replace the arrays, with others of any length.
	Streaming bool
}

// Array is one list of a [Geometry], which changes apart from the others.
type Array struct {
	Words []uint32
	// Version names the words. No two arrays of a system share one.
	Version uint64
	// Words[From:To] has all that differs from version Since, which had the same
	// length. Since is 0 if there is no such version.
	Since    uint64
	From, To int
}

// Attribute is a value for each vertex that a shader reads by name.
type Attribute struct {
	Input
	// Values has the bits of Size float32s for each vertex.
	Values Array
}

// Triangles returns their number.
func (g *Geometry) Triangles() int {
	if len(g.Indices.Words) == 0 {
		return len(g.Positions.Words) / 6
	}
	return len(g.Indices.Words) / 3
}

// Find returns the index in Attributes of the one with in's name and size, or -1.
func (g *Geometry) Find(in Input) int {
	for i := range g.Attributes {
		if g.Attributes[i].Input == in {
			return i
		}
	}
	return -1
}
