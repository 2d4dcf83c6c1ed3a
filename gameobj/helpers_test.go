package gameobj_test

import (
	"image"
	"image/color"
	"image/draw"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

const (
	side = 100
	tick = 20 * time.Millisecond
)

var (
	grey  = color.RGBA{100, 100, 100, 255}
	red   = color.RGBA{200, 0, 0, 255}
	green = color.RGBA{0, 200, 0, 255}
	blue  = color.RGBA{0, 0, 200, 255}
)

func solid(width, height int, c color.Color) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return img
}

// mask gives the shapes the ids 1, 2 and so on.
func mask(shapes ...image.Image) gameobj.Mask {
	m := gameobj.NewMask(side, side)
	for i, shape := range shapes {
		m.Paint(uint8(i+1), shape)
	}
	return m
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

// set is a room under test, grey unless its scenery says otherwise.
type set struct {
	*gameobj.Room
	t   testing.TB
	sys *drawable.System
}

func newSet(t testing.TB, scenery gameobj.Scenery) set {
	t.Helper()
	if scenery.Backgrounds == nil {
		scenery.Backgrounds = []image.Image{solid(side, side, grey)}
	}
	sys := drawable.NewSystem()
	room, err := gameobj.NewRoom(sys, scenery)
	check(t, err)
	return set{room, t, sys}
}

func (s set) image(width, height int, c color.Color) drawable.Image {
	img, err := s.AddImage(solid(width, height, c))
	check(s.t, err)
	return img
}

func (s set) object(img drawable.Image, x, y float64) *gameobj.Object {
	o := gameobj.NewObject(img, x, y)
	check(s.t, s.Add(o))
	return o
}

func (s set) character(img drawable.Image, x, y float64) *gameobj.Character {
	c := gameobj.NewCharacter(gameobj.View{{{Image: img}}}, x, y)
	check(s.t, s.Add(c))
	return c
}

func (s set) run(d time.Duration) {
	for ; d > 0; d -= tick {
		check(s.t, s.Update(tick))
	}
}

func (s set) props(t interface{ ID() drawable.ID }) drawable.Props {
	p, err := s.sys.Props(t.ID())
	check(s.t, err)
	return p
}

// draw pushes the room and draws it.
func (s set) draw(views ...drawable.View) *image.RGBA {
	s.t.Helper()
	check(s.t, s.Update(0))
	return shoot(s.t, software.New(), s.sys, drawable.Screen{Width: side, Height: side, Views: views})
}

// shoot draws a screen, which must have no faults.
func shoot(t testing.TB, r render.Renderer, sys *drawable.System, screen drawable.Screen) *image.RGBA {
	t.Helper()
	frame, err := sys.Frame(screen)
	check(t, err)
	if faults := sys.Faults(); len(faults) > 0 {
		t.Error(faults)
	}
	img, err := render.Screenshot(r, frame)
	check(t, err)
	return img
}

// boxOf returns the box round the pixels of a colour.
func boxOf(img *image.RGBA, c color.RGBA) (box image.Rectangle) {
	for y := range side {
		for x := range side {
			if img.RGBAAt(x, y) == c {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}
