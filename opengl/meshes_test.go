//go:build cgo || js

package opengl_test

import (
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
)

// strip returns n triangles, with no indices.
func strip(n int) (m drawable.Mesh) {
	for i := range 3 * n {
		x, y := float64(i/3%60+i%3%2*5), float64(i/180*3%40+i%3/2*5)
		m.Vertices = append(m.Vertices, drawable.Vertex{X: x, Y: y, U: x, V: y})
	}
	return m
}

func TestMeshesSendOnlyWhatChanged(t *testing.T) {
	const triangles, oneRecord = 1000, 32 + 176
	s := newStage(t, opengl.Options{}, 200, 160)
	s.scatter(50, render.Normal)
	mesh, img := strip(triangles), s.image(70, 50)
	g, err := s.AddGeometry(mesh)
	check(t, err)
	var ids []drawable.ID
	for i := range 4 {
		ids = append(ids, s.add(drawable.Props{Image: img, X: float64(30 * i), Y: float64(25 * i)}))
		check(t, s.SetShape(ids[i], g))
	}
	s.scatter(50, render.Add)
	if got := s.drawLike(2); got.Uploads.Geometry != 3*triangles*16 || got.DrawCalls != 1 {
		t.Errorf("four users of a geometry, among sprites, took %+v; want it sent once, and one call", got)
	}

	s.edit(ids[1], func(p *drawable.Props) { p.X, p.Rotation, p.ScaleY = 40.3, 17, drawable.Times(1.3) })
	if up := s.drawLike(2).Uploads; up.Records != oneRecord || up.Geometry+up.Order != 0 {
		t.Errorf("moving a mesh sent %+v, want its one record", up)
	}

	for i := range mesh.Vertices {
		mesh.Vertices[i].Color = drawable.RGB(uint8(i), 200, 99)
	}
	check(t, s.ReplaceGeometry(g, mesh))
	if up := s.drawLike(2).Uploads; up.Geometry != 3*triangles*4 || up.Records+up.Order != 0 {
		t.Errorf("new colours sent %+v, want them alone", up)
	}

	mesh.Vertices[500].U++
	check(t, s.ReplaceGeometry(g, mesh))
	if up := s.drawLike(2).Uploads; up.Geometry != 4 {
		t.Errorf("one new U sent %+v, want 4 bytes", up)
	}
}

func TestGeometrySpaceIsReused(t *testing.T) {
	s := newStage(t, tiny, 100, 60)
	img := s.image(70, 50)
	var ids [8]drawable.ID
	for i := range ids {
		ids[i] = s.add(drawable.Props{Image: img, X: float64(5 * i)})
	}
	most := 0
	for frame := range 120 {
		mesh := strip(1 + s.rng.IntN(min(10*frame+1, 300))) // so that the sheet grows under live meshes
		mesh.Streaming = frame%3 == 0
		check(t, s.SetShape(ids[s.rng.IntN(len(ids))], mesh))
		most = max(most, s.drawLike(0).Memory.Geometry)
	}
	if limit := len(ids) * 2 * 300 * 3 * 16; most > limit {
		t.Errorf("geometry took %d bytes, where the live meshes can need %d", most, limit)
	}
	for _, id := range ids {
		check(t, s.Release(id))
	}
	if left := s.drawLike(0).Memory.Geometry; left != 0 || s.Usage().Geometries != 0 {
		t.Errorf("%d bytes and %d geometries are left", left, s.Usage().Geometries)
	}
}

func TestOverlappingTrianglesReadEachOther(t *testing.T) {
	s := newStage(t, opengl.Options{}, 80, 20)
	id := s.add(drawable.Props{Image: s.image(70, 50), Blend: render.Difference})
	check(t, s.SetShape(id, strip(30)))
	if got := s.drawLike(0); got.DrawCalls < 5 {
		t.Errorf("%+v, want a call for each layer of triangles", got)
	}
}
