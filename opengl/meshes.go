//go:build cgo

package opengl

import (
	"math/bits"

	"github.com/multiplane2d/multiplane/opengl/internal/ranges"
	"github.com/multiplane2d/multiplane/render"
)

// meshes keeps the arrays of a frame's geometries on the GPU, each in a range of one sheet of words.
type meshes struct {
	sheet sheet
	space *ranges.Space
	held  [][]lodging // by geometry, then as arrayOf numbers them
	due   []delivery
}

// lodging is where an array lies. room is 0 if it has no place.
type lodging struct {
	first, room int
	version     uint64
}

type delivery struct {
	at    int
	words []uint32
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
	return meshes{sheet: sheet{unit: geometryUnit, format: wordFormat}, space: ranges.New()}
}

func arrayOf(g *render.Geometry, n int) *render.Array {
	if n >= firstAttribute {
		return &g.Attributes[n-firstAttribute].Values
	}
	return [...]*render.Array{&g.Indices, &g.Positions, &g.UVs, &g.Colors}[n]
}

// want finds room for geometry i and notes what must be sent. It makes no GL call.
func (m *meshes) want(f *render.Frame, i uint32) {
	m.held = grown(m.held, int(i)+1)
	g := &f.Geometries[i]
	count := firstAttribute + len(g.Attributes)
	m.keepOnly(i, count)
	m.held[i] = grown(m.held[i], count)
	for n := range m.held[i] {
		l, a := &m.held[i][n], arrayOf(g, n)
		if l.version == a.Version {
			continue
		}
		from, to := 0, len(a.Words)
		if a.Since != 0 && a.Since == l.version {
			from, to = a.From, a.To
		} else {
			m.lodge(l, len(a.Words), g.Streaming)
		}
		if l.version = a.Version; from < to {
			m.due = append(m.due, delivery{l.first + from, a.Words[from:to]})
		}
	}
}

func (m *meshes) lodge(l *lodging, words int, streaming bool) {
	if streaming && words > 0 {
		if words <= l.room {
			return
		}
		words = 1 << bits.Len(uint(words))
	}
	if words == l.room {
		return
	}
	if m.vacate(l); words == 0 {
		return
	}
	first, ok := m.space.Take(words)
	if !ok {
		size := m.space.SizeFor(words)
		m.space.Grow(max(size+size/2, smallestMeshSpace))
		first, _ = m.space.Take(words)
	}
	l.first, l.room = first, words
}

func (m *meshes) vacate(l *lodging) {
	if l.room > 0 {
		m.space.Give(l.first, l.room)
	}
	*l = lodging{}
}

func (m *meshes) keepOnly(i uint32, count int) {
	for len(m.held[i]) > count {
		last := len(m.held[i]) - 1
		m.vacate(&m.held[i][last])
		m.held[i] = m.held[i][:last]
	}
}

// sweep drops the geometries that were released, and the texture too if that leaves it mostly empty.
func (m *meshes) sweep(f *render.Frame) {
	for i := range m.held {
		if i >= len(f.Geometries) || f.Geometries[i].Version == 0 {
			m.keepOnly(uint32(i), 0)
		}
	}
	if m.space.Size() > smallestMeshSpace && m.space.Used() < m.space.Size()/8 {
		m.sheet.release()
		*m = newMeshes()
	}
}

// send returns the number of bytes sent.
func (m *meshes) send(d *device) (sent int) {
	if rows := ceilDiv(m.space.Size(), d.sheetSide()); d.fault == nil && (rows <= m.sheet.rows || m.sheet.grow(d, rows)) {
		for _, due := range m.due {
			sent += m.sheet.write(d, due.at, bytesOf(due.words))
		}
	}
	clear(m.due)
	m.due = m.due[:0]
	return sent
}

// addMeshScope copies the scope of a mesh's entry, and puts after it what shaders/triangle.glsl needs:
// the quad and UVShift, where the four arrays begin (or -1), and then where each of the shader's attributes does.
func (q *queue) addMeshScope(f *render.Frame, e pair) int32 {
	d, scope := &f.Details[e[0]], int32(len(q.table.list))
	g := &f.Geometries[d.Geometry]
	place := func(array int) int32 {
		if l := q.meshes.held[d.Geometry][array]; l.room > 0 {
			return int32(l.first)
		}
		return -1
	}
	q.table.list = append(q.table.list, q.table.list[e[1]:][:scopePairs]...)
	q.table.list = append(q.table.list, pair{e[0], int32(g.UVShift)},
		pair{place(indicesArray), place(positionsArray)}, pair{place(uvsArray), place(colorsArray)})
	if f.Quads[e[0]].Features&render.Custom != 0 {
		for _, in := range f.Materials[d.Material].Shader.Attributes() {
			q.table.list = append(q.table.list, pair{place(firstAttribute + g.Find(in))})
		}
	}
	q.noteFlat(scope, q.flats[e[1]])
	return scope
}

// quadOf returns the index of an entry's quad. A triangle's entry has its number there, inverted.
func (q *queue) quadOf(e pair) int32 {
	if e[0] < 0 {
		return q.table.list[e[1]+scopePairs][0]
	}
	return e[0]
}

func isMesh(f *render.Frame, e pair) bool {
	return e[0] >= 0 && f.Quads[e[0]].Features&render.Meshed != 0
}

// splitReaders replaces each mesh that reads the destination by its triangles, among the entries
// from first on. They may overlap each other, so the planner must see their boxes.
func (q *queue) splitReaders(f *render.Frame, first int, shared modes) {
	q.spare, q.spareBoxes = append(q.spare[:0], q.order.list[first:]...), append(q.spareBoxes[:0], q.boxes...)
	q.order.list, q.boxes = q.order.list[:first], q.boxes[:0]
	for k, e := range q.spare {
		if !isMesh(f, e) || blendingOf(f.Quads[e[0]].Blend, shared) != computed {
			q.order.list, q.boxes = append(q.order.list, e), append(q.boxes, q.spareBoxes[k])
			continue
		}
		d, t, scope := &f.Details[e[0]], &q.triangle, q.addMeshScope(f, e)
		offset := q.table.list[scope]
		batch := render.Batch{OffsetX: offset[0], OffsetY: offset[1]}
		for n := range f.Geometries[d.Geometry].Triangles() {
			if !t.Set(&f.Geometries[d.Geometry], &f.Quads[e[0]], d, n) {
				continue
			}
			box := render.Box{X1: t.Quad.W, Y1: t.Quad.H}.Rect().Add(batch.Anchor(&t.Quad)).Intersect(q.spareBoxes[k].Rect())
			if !box.Empty() {
				q.order.list, q.boxes = append(q.order.list, pair{^int32(n), scope}), append(q.boxes, render.BoxOf(box))
			}
		}
	}
}

// spreadMeshes gives each triangle an entry, in commands whose entries end the order from first on.
func (q *queue) spreadMeshes(f *render.Frame, first int, commands []command) {
	q.spare, q.order.list = append(q.spare[:0], q.order.list[first:]...), q.order.list[:first]
	for i := range commands {
		c, list := &commands[i], q.order.list
		for _, e := range q.spare[c.entries.start-first : c.entries.end-first] {
			if !isMesh(f, e) {
				list = append(list, e)
				continue
			}
			scope := q.addMeshScope(f, e)
			for n := range int32(f.Geometries[f.Details[e[0]].Geometry].Triangles()) {
				list = append(list, pair{^n, scope})
			}
		}
		c.entries, q.order.list = extent{len(q.order.list), len(list)}, list
	}
}
