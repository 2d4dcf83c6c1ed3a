package drawable_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
)

func noise(width, height int, seed uint64) *image.NRGBA {
	random, img := rand.New(rand.NewPCG(seed, 0)), image.NewNRGBA(image.Rect(0, 0, width, height))
	for p := range points(img.Rect) {
		img.SetNRGBA(p.X, p.Y, color.NRGBA{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), 255})
	}
	return img
}

// furthest returns the largest difference in any channel.
func furthest(a, b *image.RGBA) (most int) {
	for i := range a.Pix {
		d := int(a.Pix[i]) - int(b.Pix[i])
		most = max(most, d, -d)
	}
	return most
}

// Each cell has a mapping of its own, whose rounding may move a weight by 2 in 256 each way.
const mappingSlack = 4

func TestAFilteredGridLooksLikeOneImage(t *testing.T) {
	const side, columns, rows = 16, 5, 4
	for name, shape := range map[string]func(r rig, sheet drawable.Image) drawable.Shape{
		"tiles": func(r rig, sheet drawable.Image) drawable.Shape {
			all := drawable.Tiles{Columns: columns, CellWidth: side, CellHeight: side}
			for i := range columns * rows {
				part := r.part(sheet, image.Rect(0, 0, side, side).Add(image.Pt(i%2*side, 0)))
				all.Cells = append(all.Cells, drawable.Tile{Image: part, Flip: drawable.Flip(i / 2 % 4), Transpose: i%3 == 0})
			}
			return all
		},
		"a map with a tall tile far off": func(r rig, sheet drawable.Image) drawable.Shape {
			tile := drawable.Tile{Image: r.part(sheet, image.Rect(0, 0, side, side))}
			chunk := drawable.Chunk{Columns: columns}
			for i := range columns * rows {
				chunk.Cells = append(chunk.Cells, uint32(1+i%2))
			}
			return drawable.TileMap{
				Grid:    drawable.Grid{CellWidth: side, CellHeight: side},
				Palette: []drawable.PaletteTile{{Tile: tile}, {Tile: drawable.Tile{Image: tile.Image, Flip: drawable.FlipY}}, {Tile: tile, Width: 1, Height: 99}},
				Chunks:  []drawable.Chunk{chunk, {Column: 900, Columns: 1, Cells: []uint32{3}}},
			}
		},
		"a repeat": func(rig, drawable.Image) drawable.Shape {
			return drawable.Repeat{Width: columns * side, Height: rows * side}
		},
	} {
		for _, o := range []drawable.Options{{}, {Strained: true}} {
			cut, whole := rig{o.NewSystem(), t}, newRig(t)
			sheet := cut.image(noise(2*side, side, 1))
			grid := cut.shape(id{}, props{Image: sheet}, shape(cut, sheet))
			picture := whole.image(cut.shot(looking(columns*side, rows*side)))
			sprite := whole.Acquire()
			for _, filter := range []drawable.Filter{drawable.Linear, drawable.Crisp} {
				for _, zoom := range []float64{0.25, 0.5, 1, 3.25} {
					p := props{X: 2.25, Y: 1.25, Scale: times(zoom), Filter: filter, Image: sheet}
					cut.ok(cut.Set(grid, p))
					p.Image = picture
					whole.ok(whole.Set(sprite, p))
					if most := furthest(cut.shot(looking(96, 80)), whole.shot(looking(96, 80))); most > mappingSlack {
						t.Errorf("%s, %+v, filter %d at %v: a channel differs by %d", name, o, filter, zoom, most)
					}
				}
			}
		}
	}
}

func TestBordersAreKeptAndFollowEdits(t *testing.T) {
	r := newRig(t)
	left, right := r.image(filled(4, 4, red)), r.image(filled(8, 8, red))
	grid := tiles(40, 1, 4, left)
	grid.Cells[1].Image, grid.Cells[2].Image = right, drawable.Image{}
	d := r.shape(id{}, props{Scale: times(8), Filter: drawable.Linear}, grid)
	s := looking(200, 32, view{})
	if shot := r.shot(s); shot.RGBAAt(63, 9).A != 255 || shot.RGBAAt(64, 9).A != 0 {
		t.Error("the edge beside an empty cell is not hard")
	}

	patch := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	draw.Draw(patch, patch.Rect, image.NewUniform(blue), image.Point{}, draw.Src)
	r.ok(r.UpdateImage(right, image.Point{}, patch))
	if got := r.shot(s).RGBAAt(31, 9); got.B < 100 || got.R < 100 {
		t.Errorf("beside the edited tile the pixel is %v", got)
	}

	kept, step := r.Shortcuts()["bordersKept"], 0
	if n := testing.AllocsPerRun(10, func() {
		step++
		r.ok(r.Move(d, float64(step%2)/4, 0, 0))
		r.frame(s)
	}); n != 0 || r.Shortcuts()["bordersKept"]-kept < 6*step {
		t.Errorf("%d small pans over 6 cells took %v allocations each, and kept %d borders", step, n, r.Shortcuts()["bordersKept"]-kept)
	}
}

// Baking by rows must give the very pixels that a quad for each cell does.
func TestGridsBakedByRowsEqualThePlainSystem(t *testing.T) {
	byRows := 0
	for seed := range uint64(300) {
		var shots [2][]byte
		var faults [2]int
		for which, o := range []drawable.Options{{Strained: true}, {Plain: true}} {
			r, random := rig{o.NewSystem(), t}, rand.New(rand.NewPCG(seed, 3))
			size := image.Pt(pick(random, 1, 2, 7, 16), pick(random, 1, 2, 7, 7, 16))
			sheet, released := r.image(punched(noise(4*size.X, size.Y, seed))), r.image(noise(3, 3, 0))
			r.ok(r.ReleaseImage(released))
			odd := []drawable.Image{r.image(noise(5, 3, 1)), pick(random, drawable.Image{}, released)}
			var usual [4]drawable.Image
			for i := range usual {
				usual[i] = r.part(sheet, image.Rectangle{Max: size}.Add(image.Pt(i*size.X, 0)))
			}
			grid := drawable.Tiles{Columns: 70, CellWidth: pick(random, float64(size.X), 9.5), CellHeight: float64(size.Y), Cells: make([]drawable.Tile, 70*50)}
			empty, turned, unusual := pick(random, 0, 0.1, 0.7), pick(random, 0, 0.1, 0.9), pick(random, 0, 0.02)
			for i := range grid.Cells {
				cell := &grid.Cells[i]
				if random.Float64() >= empty {
					cell.Image = pick(random, usual[:]...)
				}
				if random.Float64() < turned {
					cell.Flip, cell.Transpose = drawable.Flip(random.IntN(4)), random.IntN(4) == 0
				}
				if random.Float64() < unusual {
					cell.Image = pick(random, odd...)
				}
			}
			p := props{X: 24, Y: 18, OriginX: 0.5, OriginY: 0.5, Filter: pick(random, drawable.Nearest, drawable.Linear, drawable.Linear, drawable.Crisp)}
			p.Flip = drawable.Flip(random.IntN(4))
			d := r.shape(id{}, p, grid)
			for range 3 {
				pixels := pick(random, 0.3, 1, 2, 4, 1+random.Float64(), 2+6*random.Float64(), 2+6*random.Float64())
				p.ScaleX, p.ScaleY = times(pixels/grid.CellWidth), times(pixels/grid.CellHeight)
				p.X += pick(random, 0, 0.5, random.Float64(), 35*pixels)
				r.ok(r.Set(d, p))
				shots[which] = append(shots[which], r.shot(looking(48, 36)).Pix...)
				if pixels >= 1 { // Otherwise only the plain system looks at every cell.
					faults[which] += len(r.Faults())
				}
			}
			byRows += r.Shortcuts()["bakedByRows"]
		}
		if !bytes.Equal(shots[0], shots[1]) || faults[0] != faults[1] {
			t.Errorf("seed %d gives another picture than the plain system, or %d faults for its %d", seed, faults[0], faults[1])
		}
	}
	if byRows < 500 {
		t.Errorf("only %d pictures were baked by rows", byRows)
	}
}

// Cells that are passed over must be just those that have no quad.
func TestTinyTurnedCellsEqualThePlainSystem(t *testing.T) {
	passedOver := 0
	for seed := range uint64(60) {
		var shots [2][]byte
		var lists [2]string
		for which, o := range []drawable.Options{{Strained: seed%2 == 0}, {Plain: true}} {
			r, random := rig{o.NewSystem(), t}, rand.New(rand.NewPCG(seed, 4))
			p := props{X: 12 + random.Float64(), Y: 9, OriginX: 0.5, OriginY: 0.5, Image: r.image(noise(4, 4, seed)), Filter: drawable.Filter(random.IntN(2))}
			p.Rotation, p.Scale = pick(random, 45, 90, 0.01, 360*random.Float64()), times(pick(random, 1.0/8, 1.0/16, 0.02+0.15*random.Float64()))
			r.shape(id{}, p, pick[drawable.Shape](random, tiles(90, 60, 4, p.Image), drawable.Repeat{Width: 301, Height: 1e9, OffsetX: 1.5}))
			shots[which], lists[which] = r.shot(looking(24, 18)).Pix, r.AppendDrawList(nil, looking(24, 18)).String()
			passedOver += r.Shortcuts()["cellsPassedOver"]
		}
		if !bytes.Equal(shots[0], shots[1]) || lists[0] != lists[1] || lists[0] == "" {
			t.Errorf("seed %d gives another picture than the plain system, or the draw list %q for %q", seed, lists[0], lists[1])
		}
	}
	if passedOver < 100_000 {
		t.Errorf("only %d cells were passed over", passedOver)
	}
}

// BenchmarkTurningMinimap shows a million tiles in 200x200 pixels.
func BenchmarkTurningMinimap(b *testing.B) {
	r, s := newRig(b), looking(200, 200, view{Center: drawable.At(8000, 8000), Zoom: times(200.0 / 16000)})
	r.shape(id{}, props{}, tiles(1000, 1000, 16, r.image(noise(16, 16, 1))))
	for step := 0; b.Loop(); step++ {
		s.Views[0].Rotation = 0.5 + float64(step*7%90)
		r.frame(s)
	}
}

// This pans over a million tiles of 16 pixels, and times building a frame of 1280x720.
func BenchmarkFilteredTiles(b *testing.B) {
	for _, filter := range []drawable.Filter{drawable.Nearest, drawable.Linear} {
		for _, zoom := range []float64{2.5, 0.75, 0.3, 0.15, 0.08, 0.02} {
			b.Run(fmt.Sprintf("filter=%d/zoom=%v", filter, zoom), func(b *testing.B) {
				r := newRig(b)
				sheet, grid := r.image(noise(256, 16, 1)), tiles(1000, 1000, 16, drawable.Image{})
				var parts [16]drawable.Image
				for i := range parts {
					parts[i] = r.part(sheet, image.Rect(16*i, 0, 16*i+16, 16))
				}
				for i := range grid.Cells {
					grid.Cells[i].Image, grid.Cells[i].Transpose = parts[i*7%13], i%100 == 0
				}
				r.shape(id{}, props{Filter: filter}, grid)
				s := looking(1280, 720, view{Zoom: times(zoom)})
				for step := 0; b.Loop(); step++ {
					s.Views[0].Center = drawable.At(8000+float64(step%500)*1.3, 8000)
					r.frame(s)
				}
			})
		}
	}
}
