package rendertest

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/multiplane2d/multiplane/drawable"
)

func geometryChecks() []check {
	return []check{
		{"QuarterTurnsAreExact", quarterTurns},
		{"OriginPivotAndFlip", originPivotAndFlip},
		{"ModelOnTheGrid", func(s *subject) { againstModel(s, gridPlacement) }},
		{"ModelAtAnyAngle", func(s *subject) { againstModel(s, freePlacement) }},
		{"ModelAtHugeScales", func(s *subject) { againstModel(s, hugePlacement) }},
		{"LinearWeights", linearWeights},
		{"NeighboursLeaveNoGap", func(s *subject) { neighboursMeet(s, 1) }},
		{"NeighboursDoNotOverlap", func(s *subject) { neighboursMeet(s, 0.5) }},
		{"FarFromTheOrigin", farFromTheOrigin},
	}
}

func quarterTurns(s *subject) {
	st := s.stage(170, 170, black)
	tile, id := st.image(numbered(64, 64)), st.sys.Acquire()
	sources := []func(x, y int) color.RGBA{
		numberedAt,
		func(x, y int) color.RGBA { return numberedAt(y, 63-x) },
		func(x, y int) color.RGBA { return numberedAt(63-x, 63-y) },
		func(x, y int) color.RGBA { return numberedAt(63-y, x) },
	}
	for _, quarters := range []int{1, 2, 3, 4, -1, 4_000_001} {
		st.set(id, drawable.Props{Image: tile, X: 100, Y: 100, PivotX: 32, PivotY: 32, Rotation: float64(90 * quarters)})
		st.expect(st.blank().paint(rect(100, 100, 64, 64), sources[quarters&3]))
	}
	st.set(id, drawable.Props{Image: st.image(numbered(3, 5)), X: 100, Y: 100, PivotX: 1.5, PivotY: 2.5, Rotation: 180})
	st.expect(st.blank().paint(rect(100, 100, 3, 5), func(x, y int) color.RGBA { return numberedAt(2-x, 4-y) }))
}

func originPivotAndFlip(s *subject) {
	st := s.stage(32, 32, black)
	img, id := st.image(numbered(4, 6)), st.sys.Acquire()
	for _, known := range []struct {
		drawable.Props
		covers image.Rectangle
		shows  func(x, y int) color.RGBA
	}{
		{drawable.Props{OriginX: 0.5, OriginY: 1}, rect(14, 10, 4, 6), numberedAt},
		{scaledBy(drawable.Props{OriginX: 0.5, OriginY: 1, PivotX: 9}, 2), rect(12, 4, 8, 12), enlarged(2)},
		{drawable.Props{Flip: drawable.FlipX}, rect(16, 16, 4, 6), func(x, y int) color.RGBA { return numberedAt(3-x, y) }},
		{drawable.Props{Flip: drawable.FlipY}, rect(16, 16, 4, 6), func(x, y int) color.RGBA { return numberedAt(x, 5-y) }},
		{drawable.Props{ScaleX: drawable.Times(-1)}, rect(12, 16, 4, 6), func(x, y int) color.RGBA { return numberedAt(3-x, y) }},
		{drawable.Props{Rotation: 90}, rect(10, 16, 6, 4), func(x, y int) color.RGBA { return numberedAt(y, 5-x) }},
		{drawable.Props{Rotation: 90, PivotX: 4}, rect(14, 12, 6, 4), func(x, y int) color.RGBA { return numberedAt(y, 5-x) }},
	} {
		known.Image, known.X, known.Y = img, 16, 16
		st.set(id, known.Props)
		st.expect(st.blank().paint(known.covers, known.shows))
	}
}

// gridPlacement keeps corners on the sub-pixel grid, and often puts edges and
// texel borders exactly on pixel centres.
func gridPlacement(d dice) placement {
	scale := func() drawable.Factor { return drawable.Times(pick(d, 1, -1, 2, 3, 0.5, 0.25, 1.5, -2.5, 1.125, 7)) }
	return placement{onGrid: true, size: image.Pt(d.between(1, 16), d.between(1, 16)), props: drawable.Props{
		X: float64(d.between(20, 80)) / 2, Y: d.coordinate(8, 32), ScaleX: scale(), ScaleY: scale(),
		OriginX: pick(d, 0, 0.5, 1), OriginY: pick(d, 0, 0.5, 1), PivotX: float64(d.between(-3, 3)),
		Rotation: float64(90 * d.between(-4, 4)), Flip: drawable.Flip(d.IntN(4)),
	}}
}

func freePlacement(d dice) placement {
	p := gridPlacement(d)
	p.onGrid = false
	p.props.X, p.props.Y = 10+30*d.Float64(), 8+24*d.Float64()
	p.props.ScaleX, p.props.ScaleY = drawable.Times(0.3+4*d.Float64()), drawable.Times(pick(d, -1.0, 1)*(0.3+4*d.Float64()))
	p.props.Rotation, p.props.PivotY = pick(d, 0, 45, 720*d.Float64()-360, d.Float64()), 4*d.Float64()
	if d.oneIn(2) {
		p.zoom, p.turn = drawable.Times(0.5+d.Float64()), pick(d, 0, 360*d.Float64())
	}
	return p
}

// hugePlacement puts a corner, an edge or a texel border of a vast sprite on the screen.
func hugePlacement(d dice) placement {
	p := freePlacement(d)
	scale := pick(d, 200, 700, 5e3, 1e5, 3e6, 1e9) * (1 + d.Float64())
	p.props.ScaleX, p.props.ScaleY = drawable.Times(scale), pick(d, drawable.Times(scale), p.props.ScaleY)
	p.props.PivotX, p.props.PivotY = 0, 0
	return p
}

func againstModel(s *subject, place func(dice) placement) {
	st, d := s.stage(52, 40, black), dice{rand.New(rand.NewPCG(3, 3))}
	img, id := st.image(&image.RGBA{}), st.sys.Acquire()
	for range scaled(150) {
		p := place(d)
		p.props.Image = img
		st.must(st.sys.ReplaceImage(img, numbered(p.size.X, p.size.Y)))
		st.set(id, p.props)
		st.look(drawable.View{Zoom: p.zoom, Rotation: p.turn})
		st.draw()
		m := p.model(st.shot.Rect.Size())
		st.same(st.shot, st.blank().paint(st.shot.Rect, func(x, y int) color.RGBA {
			return m.closestRight(x, y, st.shot.RGBAAt(x, y))
		}).RGBA, within(0), "%+v", p)
	}
}

func linearWeights(s *subject) {
	st, d := s.stage(40, 40, transparent), dice{rand.New(rand.NewPCG(4, 4))}
	texels := sketch{d.pixels(7, 5, translucent)}
	img, id := st.image(texels), st.sys.Acquire()
	for _, scale := range []float64{1, 2, 4, 0.5, 3, 1.25} {
		for _, at := range []float64{2, 2.5, 2.25, 2 + 77.0/256} {
			st.set(id, scaledBy(drawable.Props{Image: img, X: at, Y: at, Filter: drawable.Linear}, scale))
			first := firstCenter(at)
			st.expectNear(st.blank().paint(image.Rect(first, first, firstCenter(at+7*scale), firstCenter(at+5*scale)), func(x, y int) color.RGBA {
				return bilinear(texels, (float64(first+x)+0.5-at)/scale, (float64(first+y)+0.5-at)/scale)
			}), 1)
		}
	}
}

// neighboursMeet looks at the middle of a map made of sprites, of tiles, and of triangles.
func neighboursMeet(s *subject, opacity float64) {
	st := s.stage(120, 90, magenta)
	p := drawable.Props{Image: st.image(filled(16, 16, green)), Opacity: drawable.Times(opacity)}
	sprites := st.group(top, drawable.Props{}, drawable.Group{})
	tiles := drawable.Tiles{Columns: 20, CellWidth: 16, CellHeight: 16}
	for i := range 400 {
		at := p
		at.X, at.Y = float64(i%20*16), float64(i/20*16)
		st.sprite(sprites, at)
		tiles.Cells = append(tiles.Cells, drawable.Tile{Image: p.Image, Transpose: i%3 == 0, Flip: drawable.Flip(i % 4)})
	}
	maps := []drawable.ID{sprites, st.group(top, drawable.Props{}, drawable.Group{}), st.group(top, drawable.Props{}, drawable.Group{})}
	st.shape(maps[1], p, tiles)
	st.shape(maps[2], p, gridMesh(20, 20, 16))
	want := filled(120, 90, blended(0, styled(realOf(green), p), realOf(magenta)).rounded())
	for i := range maps {
		for _, zoom := range []float64{1.1, 1.37, 2.5} {
			for _, offset := range []float64{0.25, 0.5} {
				for _, turn := range []float64{0, 7} {
					st.look(drawable.View{Center: drawable.At(160+offset, 160+offset), Zoom: drawable.Times(zoom), Rotation: turn, Layers: maps[i : i+1]})
					st.expect(want)
				}
			}
		}
	}
}

// gridMesh returns squares of two triangles each, which wind opposite ways. It is
// textured as if an image lay under it.
func gridMesh(columns, rows int, side float64) drawable.Mesh {
	var m drawable.Mesh
	for i := range (columns + 1) * (rows + 1) {
		x, y := float64(i%(columns+1))*side, float64(i/(columns+1))*side
		m.Vertices = append(m.Vertices, drawable.Vertex{X: x, Y: y, U: x, V: y})
	}
	for i := range columns * rows {
		first, down := uint32(i+i/columns), uint32(columns+1)
		m.Indices = append(m.Indices, first, first+1, first+down+1, first, first+down, first+down+1)
	}
	return m
}

func farFromTheOrigin(s *subject) {
	st := s.stage(40, 20, black)
	img, id := st.image(numbered(4, 4)), st.sys.Acquire()
	for _, far := range []float64{10_000_000, -math.MaxInt32, 1e12} {
		st.set(id, drawable.Props{Image: img, X: far + 0.25, Y: far})
		st.look(drawable.View{Center: drawable.At(far+5, far+2.5), Zoom: drawable.Times(4)})
		st.expect(st.blank().paint(rect(1, 0, 16, 16), enlarged(4)))
	}
}
