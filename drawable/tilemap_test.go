package drawable_test

import (
	"bytes"
	"cmp"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// randomMap is a TileMap, and its cells in the plainest form.
type randomMap struct {
	rig
	random *rand.Rand
	art    []drawable.Image
	shape  drawable.TileMap
	cells  map[image.Point]uint32
	loose  bool
}

func newRandomMap(t *testing.T, o drawable.Options, seed uint64) *randomMap {
	random := rand.New(rand.NewPCG(seed, 1))
	m := &randomMap{rig: rig{o.NewSystem(), t}, random: random, cells: map[image.Point]uint32{}, loose: seed%2 == 0}
	for i := range 3 {
		m.art = append(m.art, m.image(punched(chart(8, 8>>(i/2), uint8(100*i)))))
	}
	m.shape.Grid = drawable.Grid{CellWidth: 8, CellHeight: pick(random, 4.0, 8), Order: drawable.Flip(random.IntN(4))}
	if m.loose {
		m.shape.Layout, m.shape.Side, m.shape.ShiftEven = drawable.Layout(random.IntN(4)), pick(random, 0.0, 2), random.IntN(2) == 0
	}
	for range 5 {
		m.shape.Palette = append(m.shape.Palette, m.tile())
	}
	for range 1 + random.IntN(4) {
		c := drawable.Chunk{Column: random.IntN(40) - 30, Row: random.IntN(20) - 15, Columns: 1 + random.IntN(40)}
		for i := range c.Columns * (1 + random.IntN(16)) {
			number := uint32(random.IntN(6))
			c.Cells = append(c.Cells, number)
			if number != 0 {
				m.cells[image.Pt(c.Column+i%c.Columns, c.Row+i/c.Columns)] = number
			}
		}
		m.shape.Chunks = append(m.shape.Chunks, c)
	}
	return m
}

func (m *randomMap) tile() drawable.PaletteTile {
	r := m.random
	t := drawable.PaletteTile{Tile: drawable.Tile{Image: pick(r, m.art...), Flip: drawable.Flip(r.IntN(4))}}
	if m.loose && r.IntN(2) == 0 {
		t.X, t.Y, t.Width, t.Height = float64(r.IntN(9)-4), float64(r.IntN(24)-20), pick(r, 8.0, 16), pick(r, 8.0, 32)
		t.Rotation, t.Opacity = pick(r, 0.0, 0, 180), times(pick(r, 1, 0.5))
	}
	return t
}

func (m *randomMap) someView(zooms ...float64) screen {
	r := m.random
	return looking(64, 48, view{Center: drawable.At(float64(r.IntN(200)-120), float64(r.IntN(100)-60)), Zoom: times(pick(r, zooms...))})
}

// addSprites adds a sprite for each tile, in the order of the cells' corners.
func (m *randomMap) addSprites() {
	g := m.shape.Grid
	var sprites []props
	for cell, number := range m.cells {
		t := m.shape.Palette[number-1]
		x, y := g.Corner(cell.X, cell.Y)
		info, err := m.ImageInfo(t.Image)
		m.ok(err)
		width, height := cmp.Or(t.Width, g.CellWidth), cmp.Or(t.Height, g.CellHeight)
		p := props{
			X: x + t.X + width/2, Y: y + t.Y + height/2, OriginX: 0.5, OriginY: 0.5, Z: y, Tie: int32(x),
			Image: t.Image, Flip: t.Flip, Rotation: t.Rotation, Opacity: t.Opacity,
			ScaleX: times(width / float64(info.Width)), ScaleY: times(height / float64(info.Height)),
		}
		if g.Order&drawable.FlipX != 0 {
			p.Tie = -p.Tie
		}
		if g.Order&drawable.FlipY != 0 {
			p.Z = -p.Z
		}
		sprites = append(sprites, p)
	}
	for _, p := range sprites {
		m.sprite(id{}, p)
	}
}

func TestTileMapIsItsTilesAsSprites(t *testing.T) {
	drew := 0
	for seed := range uint64(60) {
		whole, apart := newRandomMap(t, drawable.Options{}, seed), newRandomMap(t, drawable.Options{}, seed)
		group := whole.group(id{}, props{}, drawable.Group{})
		whole.rig.shape(group, props{}, whole.shape)
		apart.addSprites()
		for range 4 {
			s := whole.someView(0.25, 1, 2)
			got := whole.shot(s)
			if !bytes.Equal(got.Pix, apart.shot(s).Pix) {
				t.Fatalf("seed %d: %+v differs from its sprites", seed, whole.shape.Grid)
			}
			if !inked(got).Empty() {
				drew++
			}
		}
	}
	if drew < 100 {
		t.Errorf("only %d views showed a tile", drew)
	}
}

// edit makes one random change, which is the same for maps of the same seed.
func (m *randomMap) edit(d id) {
	switch r := m.random; r.IntN(8) {
	case 0, 1, 2:
		m.ok(m.SetCell(d, r.IntN(40)-25, r.IntN(30)-15, uint32(r.IntN(6))))
	case 3, 4:
		m.ok(m.SetPaletteTile(d, r.IntN(5), m.tile()))
	case 5:
		m.ok(m.UpdateImage(pick(r, m.art...), image.Pt(r.IntN(8), r.IntN(4)), filled(3, 3, pick(r, red, blue))))
	case 6:
		m.ok(m.Set(d, props{X: r.Float64() * 8, Rotation: pick(r, 0.0, 0, 25), Filter: pick(r, drawable.Nearest, drawable.Linear, drawable.Crisp)}))
	}
}

func TestTileMapAgreesWithThePlainSystem(t *testing.T) {
	for seed := range uint64(24) {
		o := drawable.Options{Strained: seed%4 < 2}
		quick, plain := newRandomMap(t, o, seed), newRandomMap(t, drawable.Options{Plain: true}, seed)
		var ids [2]id
		for i, m := range [...]*randomMap{quick, plain} {
			ids[i] = m.rig.shape(m.group(id{}, props{}, drawable.Group{}), props{}, m.shape)
		}
		renderer := software.Options{Threads: 1}.New()
		var s screen
		for step := range 40 {
			for i, m := range [...]*randomMap{quick, plain} {
				m.edit(ids[i])
				if step%5 == 0 {
					s = m.someView(0.1, 0.4, 1, 1, 2.7)
				}
			}
			got, err := render.Screenshot(renderer, quick.frame(s))
			quick.ok(err)
			if !bytes.Equal(got.Pix, plain.shot(s).Pix) {
				t.Fatalf("seed %d, step %d: the pictures differ", seed, step)
			}
			x, y := step*7%64, step*5%48
			if _, hit := quick.Hit(s, float64(x), float64(y), drawable.ByPixel); !hit && got.RGBAAt(x, y).A != 0 {
				t.Fatalf("seed %d, step %d: ink at (%d, %d) is not hit", seed, step, x, y)
			}
		}
		quick.ok(renderer.Close())
	}
}

func TestCellAtFindsTheCellRoundAPoint(t *testing.T) {
	for layout := range drawable.StaggeredColumns + 1 {
		for _, side := range []float64{0, 10} {
			g := drawable.Grid{CellWidth: 32, CellHeight: 24, Layout: layout, Side: side, ShiftEven: side == 0}
			for cell := range points(image.Rect(-3, -3, 3, 3)) {
				left, top := g.Corner(cell.X, cell.Y)
				// Every layout's cell holds the diamond in its box. These points lie just inside that.
				for _, p := range [...][2]float64{{16, 1}, {16, 23}, {1, 12}, {31, 12}, {9, 7}, {23, 17}} {
					if got := image.Pt(g.CellAt(left+p[0], top+p[1])); got != cell {
						t.Fatalf("%+v: point %v of cell %v is in %v", g, p, cell, got)
					}
				}
			}
		}
	}
}

func TestAnAnimatedTileCostsOnlyWhereItShows(t *testing.T) {
	r := newRig(t)
	frames := [...]drawable.PaletteTile{{Tile: drawable.Tile{Image: r.image(filled(8, 8, red))}}, {Tile: drawable.Tile{Image: r.image(filled(8, 8, blue))}}}
	d := r.shape(id{}, props{}, drawable.TileMap{
		Grid: drawable.Grid{CellWidth: 8, CellHeight: 8}, Palette: []drawable.PaletteTile{frames[0], frames[0], frames[0]},
		Chunks: []drawable.Chunk{{Columns: 3, Cells: []uint32{1, 2, 1}}, {Column: drawable.MaxCell, Row: -drawable.MaxCell, Columns: 1, Cells: []uint32{3}}},
	})
	s := looking(64, 64)
	r.rebuild(s, 2)
	kept := r.Shortcuts()["shapesKept"]
	r.ok(r.SetPaletteTile(d, 2, frames[1]))
	r.rebuild(s, 1)
	if r.Shortcuts()["shapesKept"] != kept+1 {
		t.Error("a tile that is out of view had the map resolved again")
	}
	r.ok(r.SetPaletteTile(d, 1, frames[1]))
	f := r.frame(s)
	if got := damaged(&f.Passes[len(f.Passes)-1]); got == 0 || got > 16*16 {
		t.Errorf("one cell changed, and %d pixels are damaged", got)
	}
	step := 0
	if n := testing.AllocsPerRun(20, func() {
		step++
		r.ok(r.SetPaletteTile(d, 1, frames[step%2]))
		r.frame(s)
	}); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func TestTileMapComesBackAsItWasSet(t *testing.T) {
	r := newRig(t)
	shape := drawable.TileMap{
		Grid: drawable.Grid{CellWidth: 8, CellHeight: 8}, Palette: make([]drawable.PaletteTile, 2),
		Chunks: []drawable.Chunk{{Column: -1, Row: 4, Columns: 3, Cells: []uint32{1, 2, 0}}},
	}
	d := r.shape(id{}, props{}, shape)
	got := r.Shape(d).(drawable.TileMap).Chunks
	if len(got) != 2 || got[0].Column != -1 || got[1].Row != 4 || !slices.Equal(got[1].Cells, []uint32{2}) {
		t.Errorf("the chunks are %v", got)
	}

	r.refuses(r.SetCell(d, 0, 0, 3), drawable.ErrInvalid, "tile 3")
	r.refuses(r.SetCell(d, drawable.MaxCell+1, 0, 1), drawable.ErrInvalid, "column")
	r.refuses(r.SetPaletteTile(d, 3, drawable.PaletteTile{}), drawable.ErrInvalid, "index 3")
	r.refuses(r.SetPaletteTile(d, 2, drawable.PaletteTile{X: math.NaN()}), drawable.ErrInvalid, "not finite")
	r.refuses(r.SetCell(r.Acquire(), 0, 0, 0), drawable.ErrInvalid, "not a TileMap")
	shape.Palette = nil
	r.refuses(r.SetShape(d, shape), drawable.ErrInvalid, "not in the palette")
	r.refuses(r.SetShape(d, drawable.TileMap{}), drawable.ErrInvalid, "above 0")
}
