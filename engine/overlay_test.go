package engine_test

import (
	"image"
	"image/color"
	"slices"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/render"
)

// yard is a 320x200 game with a box that stands and a box that moves.
type yard struct {
	sys           *drawable.System
	still, moving drawable.ID
	x             float64
}

func newYard(t *testing.T) *yard {
	g := &yard{sys: drawable.NewSystem(), x: 200}
	g.still, g.moving = g.sys.Acquire(), g.sys.Acquire()
	for _, id := range g.sys.IDs() {
		must(t, g.sys.SetShape(id, drawable.Rect{Width: 40, Height: 40}))
	}
	must(t, g.sys.Set(g.still, drawable.Props{X: 20, Y: 140, Color: drawable.RGB(0, 128, 0)}))
	return g
}

func (g *yard) Update(*engine.Engine) error {
	g.x++
	return g.sys.Set(g.moving, drawable.Props{X: g.x, Y: 100, Color: drawable.RGB(0, 0, 128)})
}

func (g *yard) Scene() (*drawable.System, drawable.Screen) {
	return g.sys, drawable.Screen{Width: 320, Height: 200, Background: color.NRGBA{R: 50, G: 50, B: 50, A: 255}}
}

func TestOverlayDisturbsNothing(t *testing.T) {
	plainGame, game := newYard(t), newYard(t)
	plain, e := start(t, plainGame, engine.Options{Clock: &desk{}}), start(t, game, engine.Options{Clock: &desk{}})
	for step := range 12 {
		e.Overlay.On = step%4 != 0
		must(t, plain.Step(1))
		must(t, e.Step(1))
		if e.Stats() != plain.Stats() {
			t.Fatalf("step %d: stats %+v, want %+v", step, e.Stats(), plain.Stats())
		}
	}
	want, err := plain.Screenshot()
	must(t, err)
	got, err := e.Screenshot()
	must(t, err)
	if !slices.Equal(got.Pix, want.Pix) || game.sys.Usage() != plainGame.sys.Usage() || len(game.sys.Images()) != 0 {
		t.Errorf("the overlay changed the game's picture or system: %+v", game.sys.Usage())
	}
	e.Overlay.On = false
	if n := testing.AllocsPerRun(20, func() { must(t, e.Step(1)) }); n != 0 {
		t.Errorf("%v allocations a step once it is off", n)
	}
}

// follower is a game whose screen is as large as its window, which at first is nothing.
type follower struct {
	*yard
	size image.Point
}

func (g *follower) Scene() (*drawable.System, drawable.Screen) {
	return g.sys, drawable.Screen{Width: g.size.X, Height: g.size.Y}
}

func TestOverlayOnAnEmptyScreen(t *testing.T) {
	game := &follower{yard: newYard(t)}
	e := start(t, game, engine.Options{})
	e.Overlay = engine.Overlay{On: true, Notes: engine.Notes{Marks: []engine.Mark{{Rect: image.Rect(0, 0, 9, 9), Label: "mark"}}}}
	for _, game.size = range []image.Point{{}, {320, 200}, {0, 200}, {320, 0}, {}} {
		must(t, e.Step(1))
		shot, err := e.OverlayScreenshot()
		must(t, err)
		if shot.Rect.Empty() != (game.size.X*game.size.Y == 0) {
			t.Errorf("a screen of %v has an overlay of %v", game.size, shot.Rect)
		}
	}
}

// annotatedGL marks a region, and takes 20 ms over each frame.
type annotatedGL struct {
	engine.GL
	desk *desk
}

func (annotatedGL) Annotate(n *engine.Notes) {
	n.Marks = append(n.Marks, engine.Mark{Rect: image.Rect(280, 0, 320, 50), Label: "channel 2"})
}

func (g annotatedGL) Draw(f *render.Frame) (render.Stats, error) {
	g.desk.now += 20 * time.Millisecond
	return g.GL.Draw(f)
}

type hostFunc func() (engine.GL, error)

func (f hostFunc) OpenGL() (engine.GL, error) { return f() }

func TestOverlayPicture(t *testing.T) {
	d, game := &desk{}, newYard(t)
	e := start(t, game, engine.Options{Renderer: engine.OpenGL, Clock: d, Host: hostFunc(func() (engine.GL, error) {
		gl, err := d.OpenGL()
		return annotatedGL{gl, d}, err
	})})
	e.Overlay = engine.Overlay{On: true, Notes: engine.Notes{Marks: []engine.Mark{{Rect: image.Rect(100, 150, 150, 190)}}}}
	e.Input.MoveMouse(30, 150, true)
	must(t, e.Step(3))
	expect := func(what string, x, y int, want color.RGBA) {
		t.Helper()
		must(t, game.Update(e))
		shot, err := e.OverlayScreenshot()
		must(t, err)
		if got := shot.RGBAAt(x, y); got != want || shot.Rect.Max != image.Pt(640, 400) {
			t.Errorf("%s is %v in %v, want %v", what, got, shot.Rect, want)
		}
	}
	yellow := color.RGBA{255, 220, 60, 255}
	expect("the still box", 60, 300, color.RGBA{0, 128, 0, 255})
	expect("its outline, under the pointer", 40, 300, color.RGBA{255, 255, 255, 255})
	expect("the moving box's outline", 450, 200, color.RGBA{90, 200, 255, 255})
	expect("the moving box, under damage", 450, 220, color.RGBA{40, 0, 108, 255})
	expect("the game's mark", 200, 320, yellow)
	expect("the renderer's mark", 560, 20, yellow)
	expect("the bar of a late frame", 254, 5, color.RGBA{255, 70, 70, 255})
	e.Overlay.NoDamage, e.Overlay.NoBounds = true, true
	expect("the moving box alone", 450, 200, color.RGBA{0, 0, 128, 255})

	e.Overlay.On = false
	must(t, e.Step(1))
	if d.open != 1 {
		t.Errorf("%d renderers are open with the overlay off", d.open)
	}
}
