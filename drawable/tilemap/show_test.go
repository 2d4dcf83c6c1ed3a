package tilemap_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/tilemap"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

var (
	red   = color.RGBA{R: 255, A: 255}
	green = color.RGBA{G: 255, A: 255}
	blue  = color.RGBA{B: 255, A: 255}
)

// The tiles of world.
const (
	grass tilemap.Cell = 1 + iota // green
	tree                          // red, and two cells tall
	water                         // blue for 100 ms, and then grass
)

// world is a map of one tile layer, with cells of 4 pixels, and a system to show it in.
type world struct {
	*tilemap.Map
	t     *testing.T
	sys   *drawable.System
	layer *tilemap.Layer
}

func newWorld(t *testing.T, layout drawable.Layout) world {
	m := &tilemap.Map{Tiles: []*tilemap.Tile{nil}}
	for _, c := range []color.RGBA{green, red, blue} {
		pixels := image.NewRGBA(image.Rect(0, 0, 4, 4))
		if c == red {
			pixels = image.NewRGBA(image.Rect(0, 0, 4, 8))
		}
		draw.Draw(pixels, pixels.Rect, image.NewUniform(c), image.Point{}, draw.Src)
		m.Tiles = append(m.Tiles, &tilemap.Tile{Picture: &tilemap.Picture{Pixels: pixels}, Rect: pixels.Rect})
	}
	m.Tiles[water].Animation = []tilemap.Frame{{m.Tiles[water], 100 * time.Millisecond}, {m.Tiles[grass], 100 * time.Millisecond}}
	m.Layers = []*tilemap.Layer{{Grid: drawable.Grid{CellWidth: 4, CellHeight: 4, Layout: layout}}}
	return world{m, t, drawable.NewSystem(), m.Layers[0]}
}

func (w world) ok(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// shoot shows 32 by 32 pixels, with the given point in the middle.
func (w world) shoot(x, y float64) *image.RGBA {
	frame, err := w.sys.Frame(drawable.Screen{Width: 32, Height: 32, Views: []drawable.View{{Center: drawable.At(x, y)}}})
	w.ok(err)
	if faults := w.sys.Faults(); len(faults) > 0 {
		w.t.Fatal(faults)
	}
	shot, err := render.Screenshot(software.Options{Plain: true}.New(), frame)
	w.ok(err)
	return shot
}

func (w world) expect(what string, x, y int, want color.RGBA) {
	w.t.Helper()
	if got := w.shoot(16, 16).RGBAAt(x, y); got != want {
		w.t.Errorf("%s: (%d, %d) is %v, want %v", what, x, y, got, want)
	}
}

func TestEditsGiveWhatLoadingWould(t *testing.T) {
	for seed := range uint64(16) {
		random, layout := rand.New(rand.NewPCG(seed, 0)), drawable.Layout(seed%4)
		edited, fresh := newWorld(t, layout), newWorld(t, layout)
		edited.ok(edited.Show(edited.sys, tilemap.Options{}))
		for step := range 120 {
			if step == 60 && seed >= 8 {
				edited.ok(edited.layer.SortByY())
			}
			column, row, c := random.IntN(10)-5, random.IntN(10)-5, tilemap.Cell(random.IntN(4))
			if c != 0 && random.IntN(3) == 0 {
				c |= tilemap.Transpose
			}
			edited.ok(errors.Join(edited.layer.Set(column, row, c), fresh.layer.Set(column, row, c), edited.Animate(time.Duration(step)*time.Millisecond)))
			if step%20 == 0 {
				edited.shoot(0, 0)
			}
		}
		fresh.ok(errors.Join(fresh.Show(fresh.sys, tilemap.Options{}), fresh.Animate(119*time.Millisecond)))
		if !bytes.Equal(edited.shoot(0, 0).Pix, fresh.shoot(0, 0).Pix) {
			t.Errorf("seed %d: the pictures differ", seed)
		}
	}
}

func TestACharacterWalksAmongTallTilesAndObjects(t *testing.T) {
	for _, kind := range []tilemap.LayerKind{tilemap.TileLayer, tilemap.ObjectLayer} {
		w := newWorld(t, drawable.Orthogonal)
		w.ok(w.layer.Set(0, 2, tree))
		w.layer.Kind = kind
		w.layer.Objects = []*tilemap.Object{{Shape: tilemap.TileShape, Cell: tree, Y: 12, Width: 4, Height: 8, OriginY: 1}}
		w.ok(errors.Join(w.Show(w.sys, tilemap.Options{}), w.layer.SortByY()))
		img, err := w.Image(w.Tile(water))
		w.ok(err)
		hero := w.sys.Add(w.layer.ID, drawable.Props{Image: img, OriginY: 1, Y: 11, Z: 11})
		w.expect("behind", 0, 10, red)
		w.ok(w.sys.Move(hero, 0, 12, 12))
		w.expect("in front", 0, 10, blue)
	}
}

func TestAnimationAllocatesNothing(t *testing.T) {
	w := newWorld(t, drawable.Orthogonal)
	w.ok(w.layer.Set(0, 0, water))
	coin := &tilemap.Object{Shape: tilemap.TileShape, Cell: water, X: 8, Width: 8, Height: 8}
	w.Layers = append(w.Layers, &tilemap.Layer{Kind: tilemap.ObjectLayer, Objects: []*tilemap.Object{coin}})
	w.ok(w.Show(w.sys, tilemap.Options{}))
	for now, want := range map[int]color.RGBA{99: blue, 100: green, 200: blue, -1: green} {
		w.ok(w.Animate(time.Duration(now) * time.Millisecond))
		w.expect("the cell", 3, 3, want)
		w.expect("the object", 15, 7, want)
	}
	var now time.Duration
	if n := testing.AllocsPerRun(10, func() {
		now += 100 * time.Millisecond
		w.ok(w.Animate(now))
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
	w.ok(w.sys.Release(coin.ID))
	w.ok(errors.Join(w.Animate(0), w.Animate(100*time.Millisecond)))
}

func TestParallaxAndGroups(t *testing.T) {
	w := newWorld(t, drawable.Orthogonal)
	w.ok(w.layer.Set(2, 0, grass))
	w.layer.Parallax = tilemap.Parallax{X: drawable.Times(0.5), OriginX: 8}
	w.layer.Group = &tilemap.Layer{Kind: tilemap.GroupLayer}
	w.Layers = []*tilemap.Layer{w.layer.Group, w.layer}
	w.ok(w.Show(w.sys, tilemap.Options{X: 100}))
	// A camera on the origin sees the cell in its place, and one 8 pixels on sees it 4 further left.
	for camera, left := range map[float64]int{108: 16, 116: 12} {
		if shot := w.shoot(camera, 16); shot.RGBAAt(left, 0) != green || shot.RGBAAt(left-1, 0) == green {
			t.Errorf("from %v the cell does not start at %d", camera, left)
		}
	}
	w.layer.Group.SetHidden(true)
	if w.shoot(108, 16).RGBAAt(16, 0) == green {
		t.Error("a hidden group shows")
	}
}

func TestAFailureLeavesNothing(t *testing.T) {
	w := newWorld(t, drawable.Orthogonal)
	w.ok(w.layer.Set(0, 0, grass))
	w.Layers = append(w.Layers, &tilemap.Layer{Name: "no grid", Planes: []*tilemap.Plane{{}}})
	if err := w.Show(w.sys, tilemap.Options{}); !errors.Is(err, drawable.ErrInvalid) || len(w.sys.IDs())+len(w.sys.Images()) > 0 {
		t.Errorf("got %v, with %v and %v left", err, w.sys.IDs(), w.sys.Images())
	}
	w.Layers, w.sys = w.Layers[:1], drawable.NewSystem()
	w.ok(w.Show(w.sys, tilemap.Options{}))
	w.expect("shown again", 0, 0, green)
	if err := w.layer.Set(0, 0, 9); !errors.Is(err, drawable.ErrInvalid) {
		t.Errorf("an unknown tile gave %v", err)
	}
}
