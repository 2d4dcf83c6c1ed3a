package rendertest

import (
	"image"
	"image/color"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

func shapeChecks() []check {
	return []check{
		{"Rect", solidRect},
		{"Line", lines},
		{"NineSlice", nineSlice},
		{"Repeat", repeat},
		{"TileOrientations", tileOrientations},
		{"TilesScroll", tilesScroll},
		{"Particles", particles},
		{"ParticleColors", particleColors},
	}
}

func solidRect(s *subject) {
	st := s.stage(16, 16, black)
	id := st.shape(top, drawable.Props{X: 2, Y: 3, Color: drawable.RGB(255, 0, 0)}, drawable.Rect{Width: 5, Height: 4})
	st.expect(st.blank().fill(rect(2, 3, 5, 4), red))
	st.move(id, 2.5, 3.51)
	st.expect(st.blank().fill(rect(2, 4, 5, 4), red))
	st.set(id, drawable.Props{X: 8, Y: 8, OriginX: 0.5, OriginY: 0.5, Rotation: 90})
	st.must(st.sys.SetShape(id, drawable.Rect{Width: 2, Height: 1e9}))
	st.expect(st.blank().fill(rect(0, 7, 16, 2), white))
	st.must(st.sys.SetShape(id, nil))
	st.expect(st.blank())
}

func lines(s *subject) {
	st := s.stage(16, 16, black)
	id, diagonal := st.sys.Acquire(), st.blank()
	for i := 2; i < 12; i++ {
		diagonal.SetRGBA(i, i, white)
	}
	for _, known := range []struct {
		drawable.Line
		want sketch
	}{
		{drawable.Line{X0: 2, Y0: 4.5, X1: 12, Y1: 4.5}, st.blank().fill(rect(2, 4, 10, 1), white)},
		{drawable.Line{X0: 6, Y0: 13, X1: 6, Y1: 3, Thickness: drawable.Times(4)}, st.blank().fill(rect(4, 3, 4, 10), white)},
		{drawable.Line{X0: 2, Y0: 2, X1: 12, Y1: 12}, diagonal},
		{drawable.Line{X0: 5, Y0: 5, X1: 5, Y1: 5}, st.blank()},
	} {
		st.must(st.sys.SetShape(id, known.Line))
		st.expect(known.want)
	}
}

func nineSlice(s *subject) {
	st := s.stage(32, 24, black)
	panel := drawable.NineSlice{Width: 20, Height: 13, Left: 2, Top: 1, Right: 3, Bottom: 4}
	id := st.shape(top, drawable.Props{Image: st.image(numbered(8, 7)), X: 3, Y: 2}, panel)
	// texel maps an axis whose middle is enlarged a whole number of times.
	texel := func(at, before, middle, times int) int {
		return min(at, before) + min(max(at-before, 0), middle*times)/times + max(at-before-middle*times, 0)
	}
	st.expect(st.blank().paint(rect(3, 2, 20, 13), func(x, y int) color.RGBA { return numberedAt(texel(x, 2, 3, 5), texel(y, 1, 2, 4)) }))

	panel = drawable.NineSlice{Width: 3, Height: 7, Left: 2, Right: 4}
	st.must(st.sys.SetShape(id, panel))
	st.expect(st.blank().paint(rect(3, 2, 3, 7), func(x, y int) color.RGBA { return numberedAt([]int{1, 5, 7}[x], y) }))
}

func repeat(s *subject) {
	st := s.stage(150, 80, black)
	img := st.image(numbered(64, 64))
	id := st.sprite(top, drawable.Props{Image: img, X: 5, Y: 3})
	for _, size := range []int{64, 3} {
		st.must(st.sys.ReplaceImage(img, numbered(size, size)))
		for _, offset := range []int{0, 63, 999_999, -1} {
			st.must(st.sys.SetShape(id, drawable.Repeat{Width: 140, Height: 1e9, OffsetX: float64(offset), OffsetY: 2}))
			st.expect(st.blank().paint(rect(5, 3, 140, 77), func(x, y int) color.RGBA {
				return numberedAt((x+offset+size)%size, (y+2)%size)
			}))
		}
		st.must(st.sys.UpdateImage(img, image.Point{}, filled(size, size, red)))
		st.expect(st.blank().fill(rect(5, 3, 140, 77), red))
	}
}

func tileOrientations(s *subject) {
	st := s.stage(72, 8, black)
	img, want := st.image(numbered(4, 4)), st.blank()
	id := st.shape(top, drawable.Props{}, drawable.Tiles{Columns: 9, CellWidth: 8, CellHeight: 8, Cells: make([]drawable.Tile, 9)})
	for i := range 8 {
		tile := drawable.Tile{Image: img, Flip: drawable.Flip(i % 4), Transpose: i >= 4}
		st.must(st.sys.SetTile(id, i, 0, tile))
		st.expect(want.paint(rect(8*i, 0, 8, 8), func(x, y int) color.RGBA {
			if tile.Flip&drawable.FlipX != 0 {
				x = 7 - x
			}
			if tile.Flip&drawable.FlipY != 0 {
				y = 7 - y
			}
			if tile.Transpose {
				x, y = y, x
			}
			return numberedAt(x/2, y/2)
		}))
	}
}

func tilesScroll(s *subject) {
	st := s.stage(50, 30, black)
	world := numbered(320, 240)
	sheet, tiles := st.image(world), drawable.Tiles{Columns: 40, CellWidth: 8, CellHeight: 8}
	for i := range 40 * 30 {
		tiles.Cells = append(tiles.Cells, drawable.Tile{Image: st.added(st.sys.SubImage(sheet, rect(i%40*8, i/40*8, 8, 8)))})
	}
	st.shape(top, drawable.Props{}, tiles)
	for x := -20; x < 320; x += 7 {
		st.look(drawable.View{Center: st.from(float64(x), float64(x*2/3))})
		st.expect(st.blank().paste(-x, -x*2/3, world))
	}
}

func particles(s *subject) {
	st := s.stage(32, 32, black)
	list := []drawable.Particle{
		{},
		{X: 1, Y: 1, Image: st.image(filled(2, 2, red))},
		{X: 10, Scale: drawable.Times(2)},
		{Y: 10, Rotation: 180},
	}
	id := st.shape(top, drawable.Props{Image: st.image(numbered(4, 4)), X: 8, Y: 8, OriginX: 0.5, OriginY: 0.5}, drawable.Particles{List: list})
	st.expect(st.blank().paste(6, 6, numbered(4, 4)).fill(rect(8, 8, 2, 2), red).paint(rect(14, 4, 8, 8), enlarged(2)).
		paint(rect(6, 16, 4, 4), func(x, y int) color.RGBA { return numberedAt(3-x, 3-y) }))
	st.must(st.sys.SetShape(id, drawable.Particles{List: []drawable.Particle{list[1], list[0]}}))
	st.expect(st.blank().paste(6, 6, numbered(4, 4)))
}

func particleColors(s *subject) {
	st := s.stage(3, 1, color.RGBA{0, 0, 100, 255})
	st.shape(top, drawable.Props{Image: st.image(filled(1, 1, white)), Color: drawable.RGB(200, 100, 0)}, drawable.Particles{List: []drawable.Particle{
		{Color: drawable.RGB(255, 0, 255)}, {X: 1, Opacity: drawable.Times(0.5)}, {X: 2, Blend: render.Add},
	}})
	want := []color.RGBA{{200, 0, 0, 255}, {100, 50, 50, 255}, {200, 100, 100, 255}}
	st.expect(st.blank().paint(rect(0, 0, 3, 1), func(x, _ int) color.RGBA { return want[x] }))
}
