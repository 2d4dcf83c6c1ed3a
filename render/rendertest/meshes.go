package rendertest

import (
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

func meshChecks() []check {
	return []check{
		{"Edges", meshEdges},
		{"Colors", meshColors},
		{"Large", largeMesh},
		{"AsASprite", meshAsSprite},
		{"Shared", sharedGeometry},
		{"Watertight", watertightMesh},
		{"AnySize", meshesOfAnySize},
	}
}

// Where snapping moves no corner, a mesh picks the very texels that a sprite does, ties included.
func meshAsSprite(s *subject) {
	for _, scale := range []float64{1, 0.5, 0.25, 1.5, 3, -2, 1000} {
		for _, turn := range []float64{0, 90, 180} {
			st := s.stage(60, 60, black)
			p := scaledBy(drawable.Props{Image: st.image(numbered(16, 16)), X: 30, Y: 29.5, Rotation: turn}, scale)
			id := st.sprite(top, p)
			st.draw()
			want := sketch{st.shot}
			st.must(st.sys.SetShape(id, gridMesh(2, 2, 8)))
			st.expect(want)
		}
	}
}

func sharedGeometry(s *subject) {
	st := s.stage(40, 12, black)
	g, err := st.sys.AddGeometry(gridMesh(1, 1, 4))
	st.must(err)
	left := st.shape(top, drawable.Props{Color: drawable.RGB(255, 0, 0)}, g)
	right := st.shape(top, drawable.Props{X: 20, Image: st.image(numbered(12, 12))}, g)
	st.expect(st.blank().fill(rect(0, 0, 4, 4), red).paint(rect(20, 0, 4, 4), numberedAt))

	mesh := gridMesh(3, 2, 4)
	st.must(st.sys.ReplaceGeometry(g, mesh))
	st.expect(st.blank().fill(rect(0, 0, 12, 8), red).paint(rect(20, 0, 12, 8), numberedAt))
	for i := range mesh.Vertices {
		mesh.Vertices[i].V += 2
	}
	st.must(st.sys.ReplaceGeometry(g, mesh))
	st.expect(st.blank().fill(rect(0, 0, 12, 8), red).paint(rect(20, 0, 12, 8), func(x, y int) color.RGBA { return numberedAt(x, y+2) }))

	st.must(st.sys.ReleaseGeometry(g))
	st.faulty = []drawable.ID{left, right}
	st.expect(st.blank())
}

// Added once, each pixel is 1. A gap would leave 0 and an overlap 2.
func watertightMesh(s *subject) {
	st, d := s.stage(48, 48, transparent), dice{rand.New(rand.NewPCG(1, 1))}
	mesh, id := gridMesh(12, 12, 16), st.sys.Acquire()
	for i := range mesh.Vertices {
		v := &mesh.Vertices[i]
		v.X, v.Y = v.X-96+d.hundredths(-300, 300), v.Y-96+d.hundredths(-300, 300)
	}
	st.must(st.sys.SetShape(id, mesh))
	for range scaled(30) {
		p := drawable.Props{X: 24, Y: 24, Rotation: d.hundredths(0, 36000), Blend: render.Add, Color: drawable.RGB(16, 16, 16)}
		st.set(id, scaledBy(p, d.hundredths(50, 400)))
		st.expect(filled(48, 48, color.RGBA{16, 16, 16, 255}))
	}
}

// Triangles from slivers to the largest allowed must cover and sample as the reference does, to the texel.
func meshesOfAnySize(s *subject) {
	st, d := s.stage(64, 48, black), dice{rand.New(rand.NewPCG(2, 2))}
	img, id := st.image(numbered(17, 17)), st.sys.Acquire()
	for i := range scaled(200) {
		var mesh drawable.Mesh
		reach, texels := math.Ldexp(1, i%15+4), math.Ldexp(17, max(i%23-8, 0))
		for range 24 {
			v := drawable.Vertex{X: d.hundredths(-50, 50) * reach, Y: d.hundredths(-50, 50) * reach, U: d.hundredths(-9, 99) * texels, V: d.hundredths(-9, 99) * texels}
			if n := len(mesh.Vertices); n%3 != 0 && d.oneIn(3) {
				v.X, v.Y = mesh.Vertices[n-1].X+d.hundredths(-99, 99), mesh.Vertices[n-1].Y+d.hundredths(-9, 9)
			}
			mesh.Vertices = append(mesh.Vertices, v)
		}
		st.set(id, drawable.Props{Image: img, X: 32, Y: 24, Rotation: float64(d.IntN(360))})
		st.must(st.sys.SetShape(id, mesh))
		st.draw()
	}
}

// Every edge of these triangles runs through pixel centres.
func meshEdges(s *subject) {
	st := s.stage(12, 12, black)
	triangle := func(c drawable.Color, xy ...float64) (corners []drawable.Vertex) {
		for i := 0; i < len(xy); i += 2 {
			corners = append(corners, drawable.Vertex{X: xy[i], Y: xy[i+1], Color: c})
		}
		return corners
	}
	upper, lower := triangle(drawable.RGB(255, 0, 0), 0, 0, 8, 0, 8, 8), triangle(drawable.RGB(0, 0, 255), 0, 0, 0, 8, 8, 8)
	st.shape(top, drawable.Props{X: 1.5, Y: 1.5}, drawable.Mesh{Vertices: append(upper, lower...)})
	st.expect(st.blank().paint(rect(1, 1, 8, 8), func(x, y int) color.RGBA {
		if x >= y { // the diagonal is the upper triangle's left edge
			return red
		}
		return blue
	}))
}

func meshColors(s *subject) {
	st := s.stage(64, 64, transparent)
	mesh := drawable.Mesh{Vertices: []drawable.Vertex{
		{Color: drawable.RGB(255, 0, 0)}, {X: 128, Color: drawable.RGB(0, 255, 0)}, {Y: 128, Color: drawable.RGBA(0, 0, 255, 0)},
	}}
	// Colours are mixed premultiplied, so the clear corner lends no blue.
	shaded := func(level float64) sketch {
		return st.blank().paint(rect(0, 0, 64, 64), func(x, y int) color.RGBA {
			right, down := (float64(x)+0.5)/128, (float64(y)+0.5)/128
			return color.RGBA{uint8(math.Round(level * (1 - right - down))), uint8(math.Round(level * right)), 0, uint8(math.Round(255 * (1 - down)))}
		})
	}
	id := st.shape(top, drawable.Props{}, mesh)
	st.expectNear(shaded(255), 1)
	st.set(id, drawable.Props{Image: st.image(filled(2, 2, grey))})
	st.expectNear(shaded(128), 1)
}

// largeMesh has 70,002 vertices, more than 16-bit indices can name.
func largeMesh(s *subject) {
	st := s.stage(280, 170, black)
	grid, mesh := gridMesh(140, 84, 2), drawable.Mesh{}
	for _, i := range grid.Indices[:70_002] {
		mesh.Vertices = append(mesh.Vertices, grid.Vertices[i])
	}
	st.shape(top, drawable.Props{Image: st.image(numbered(280, 168))}, mesh)
	const squares = 70_002 / 6
	st.expect(st.blank().paint(rect(0, 0, 280, squares/140*2), numberedAt).paint(rect(0, 0, squares%140*2, squares/140*2+2), numberedAt))
}
