package batch

import (
	"image"

	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
	"github.com/multiplane2d/multiplane/render"
)

// pair is one texel of a table.
type pair struct{ x, y int32 }

// halves packs a point whose coordinates are 0 to 65535.
func halves(x, y uint16) int32 { return int32(x) | int32(y)<<16 }

func pairOf(b render.Box) pair { return pair{halves(b.X0, b.Y0), halves(b.X1, b.Y1)} }

func (p pair) point() image.Point { return image.Pt(int(p.x), int(p.y)) }

func (p pair) box() render.Box {
	return render.Box{X0: uint16(p.x), Y0: uint16(p.x >> 16), X1: uint16(p.y), Y1: uint16(p.y >> 16)}
}

// scopes is the table of scopes. The spans of turned clips lie between them.
type scopes struct {
	table table[pair]
	flats []render.Flat // at the place of each scope, its batch's promise
}

func (s *scopes) length() int { return len(s.table.list) }

func (s *scopes) truncate(length int) { s.table.list = s.table.list[:length] }

// addSpans returns what a scope says of the spans of b.
func (s *scopes) addSpans(b *render.Batch, shift image.Point) pair {
	if b.Rows == nil {
		return pair{}
	}
	first := len(s.table.list)
	for _, span := range b.Rows {
		s.table.list = append(s.table.list, pair{span.X0 + int32(shift.X), span.X1 + int32(shift.X)})
	}
	return pair{1, int32(first - b.Clip.Min.Y - shift.Y)}
}

// add returns the place of a new scope for the part of b that lies in a rectangle of p.
func (s *scopes) add(p *render.Pass, b *render.Batch, part image.Rectangle, spans pair, shift image.Point) int32 {
	var clip render.Box
	if seen := b.Clip.Intersect(part); !seen.Empty() {
		clip = render.BoxOf(seen.Add(shift))
	}
	origin := p.Origin.Add(shift)
	return s.append(b.Flat, [shaders.ScopePairs]pair{
		shaders.ScopeOffset: {b.OffsetX + int32(shift.X), b.OffsetY + int32(shift.Y)},
		shaders.ScopeClip:   pairOf(clip),
		shaders.ScopeSpans:  spans,
		shaders.ScopeOrigin: {int32(origin.X), int32(origin.Y)},
	})
}

func (s *scopes) append(flat render.Flat, pairs [shaders.ScopePairs]pair) int32 {
	scope := len(s.table.list)
	s.table.list = append(s.table.list, pairs[:]...)
	s.flats = grown(s.flats, scope+1)
	s.flats[scope] = flat
	return int32(scope)
}

// addMesh copies the scope of a mesh's entry, and puts after it what triangle.glsl needs: the
// quad and UVShift, where the four arrays begin, and then where each of the shader's attributes does.
func (s *scopes) addMesh(f *render.Frame, e pair, held *meshes) int32 {
	d := &f.Details[e.x]
	g := &f.Geometries[d.Geometry]
	place := func(array int) int32 { return held.placeOf(d.Geometry, array) }
	scope := s.append(s.flats[e.y], [shaders.ScopePairs]pair(s.table.list[e.y:]))
	s.table.list = append(s.table.list, pair{e.x, int32(g.UVShift)},
		pair{place(indicesArray), place(positionsArray)}, pair{place(uvsArray), place(colorsArray)})
	if f.Quads[e.x].Features&render.Custom != 0 {
		for _, in := range f.Materials[d.Material].Shader.Attributes() {
			s.table.list = append(s.table.list, pair{x: place(firstAttribute + g.Find(in))})
		}
	}
	return scope
}

// An entry of the order is a pair of a quad and its scope. A triangle's entry has its number
// in place of the quad, inverted, and a scope that addMesh made.

func triangleEntry(number int, scope int32) pair { return pair{^int32(number), scope} }

func (s *scopes) quadOf(e pair) int32 {
	if e.x < 0 {
		return s.table.list[e.y+shaders.ScopePairs].x
	}
	return e.x
}

func isWholeMesh(f *render.Frame, e pair) bool {
	return e.x >= 0 && f.Quads[e.x].Features&render.Meshed != 0
}

// anchorOf returns where q's anchor lies in a scope. The sums wrap, as [render.Batch.Anchor]'s do.
func (s *scopes) anchorOf(q *render.Quad, scope int32) image.Point {
	offset := s.table.list[scope+shaders.ScopeOffset]
	return pair{q.X + offset.x, q.Y + offset.y}.point()
}

func (s *scopes) clip(scope int32) image.Rectangle {
	return s.table.list[scope+shaders.ScopeClip].box().Rect()
}
func (s *scopes) spanned(scope int32) bool { return s.table.list[scope+shaders.ScopeSpans].x != 0 }
func (s *scopes) origin(scope int32) image.Point {
	return s.table.list[scope+shaders.ScopeOrigin].point()
}
func (s *scopes) flat(scope int32) render.Flat { return s.flats[scope] }
