package batch

import (
	"github.com/multiplane2d/multiplane/opengl/internal/ranges"
	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
	"github.com/multiplane2d/multiplane/render"
)

// meshes keeps the arrays of a frame's geometries on the GPU, each in a range of one list of words.
type meshes struct {
	// words is a copy of that list, so that the changes to many small meshes can go in one write.
	words  []uint32
	mirror mirror[uint32]
	space  *ranges.Space
	held   [][]allocation // by geometry, then as arrayOf numbers them
}

// allocation is where an array lies. Its length is 0 if it has no place.
type allocation struct {
	first, length int
	version       uint64
}

// The arrays of a geometry are these, and then its attributes.
const (
	indicesArray = iota
	positionsArray
	uvsArray
	colorsArray
	firstAttribute
)

const smallestMeshSpace = 1 << 12 // words

func newMeshes() meshes {
	return meshes{mirror: newMirror[uint32](shaders.Geometry), space: ranges.New()}
}

func arrayOf(g *render.Geometry, n int) *render.Array {
	if n >= firstAttribute {
		return &g.Attributes[n-firstAttribute].Values
	}
	return [...]*render.Array{&g.Indices, &g.Positions, &g.UVs, &g.Colors}[n]
}

// want finds room for geometry i and notes what must be sent.
func (m *meshes) want(f *render.Frame, i uint32) {
	m.held = grown(m.held, int(i)+1)
	g := &f.Geometries[i]
	count := firstAttribute + len(g.Attributes)
	m.keepOnly(i, count)
	m.held[i] = grown(m.held[i], count)
	for n := range m.held[i] {
		held, array := &m.held[i][n], arrayOf(g, n)
		if held.version == array.Version {
			continue
		}
		from, to := 0, len(array.Words)
		if array.Since != 0 && array.Since == held.version {
			from, to = array.From, array.To
		} else {
			m.allocate(held, len(array.Words), g.Streaming)
		}
		held.version = array.Version
		if from < to {
			copy(m.words[held.first+from:], array.Words[from:to])
			m.mirror.mark(held.first+from, held.first+to)
		}
	}
}

// placeOf returns where an array of a wanted geometry begins, or -1 if it is empty.
func (m *meshes) placeOf(geometry uint32, array int) int32 {
	if held := m.held[geometry][array]; held.length > 0 {
		return int32(held.first)
	}
	return -1
}

func (m *meshes) allocate(a *allocation, words int, streaming bool) {
	if streaming && words > 0 {
		if words <= a.length {
			return
		}
		words = ceilPowerOfTwo(words + 1)
	}
	if words == a.length {
		return
	}
	m.free(a)
	if words == 0 {
		return
	}
	first, ok := m.space.Take(words)
	if !ok {
		size := m.space.SizeFor(words)
		m.space.Grow(max(size+size/2, smallestMeshSpace))
		m.words = grown(m.words, m.space.Size())
		first, _ = m.space.Take(words)
	}
	a.first, a.length = first, words
}

func (m *meshes) free(a *allocation) {
	if a.length > 0 {
		m.space.Give(a.first, a.length)
	}
	*a = allocation{}
}

func (m *meshes) keepOnly(i uint32, count int) {
	for len(m.held[i]) > count {
		last := len(m.held[i]) - 1
		m.free(&m.held[i][last])
		m.held[i] = m.held[i][:last]
	}
}

// sweep drops the geometries that were released.
func (m *meshes) sweep(f *render.Frame) {
	for i := range m.held {
		if i >= len(f.Geometries) || f.Geometries[i].Version == 0 {
			m.keepOnly(uint32(i), 0)
		}
	}
}

func (m *meshes) mostlyEmpty() bool {
	return m.space.Size() > smallestMeshSpace && m.space.Used() < m.space.Size()/8
}

func (m *meshes) usedBytes() int { return m.space.Used() * Words.Bytes() }

func (m *meshes) send(g *gpu) int { return m.mirror.send(g, m.words) }
