//go:build cgo

package main

import (
	"image"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/agsview"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window/xvfb"
	"github.com/multiplane2d/multiplane/gameobj/ags"
	"github.com/multiplane2d/multiplane/render/testenv"
)

// shows reports whether got is want enlarged by a whole number, within the
// rounding of a translucent draw.
func shows(got, want *image.RGBA) bool {
	scale := got.Rect.Dx() / want.Rect.Dx()
	if got.Rect.Size() != want.Rect.Size().Mul(scale) {
		return false
	}
	for i, c := range got.Pix {
		x, y := i%got.Stride/4, i/got.Stride
		if d := int(c) - int(want.Pix[want.PixOffset(x/scale, y/scale)+i%4]); d < -2 || d > 2 {
			return false
		}
	}
	return true
}

// The player hurries left until a wall stops them. However long the keys are held,
// the window must end up showing what the same walk gives with no display.
func TestPlayerWalksInAWindow(t *testing.T) {
	needGL(t)
	dir := testenv.Data(t, "data", "ags", "tumbleweed")
	project, err := ags.Open(os.DirFS(dir))
	must(t, err)
	walk, err := agsview.NewWalk(project, 1)
	must(t, err)
	e, err := engine.New(walk, engine.Options{})
	must(t, err)
	defer e.Close()
	after := func(steps int) *image.RGBA {
		must(t, e.Step(steps))
		picture, err := e.Screenshot()
		must(t, err)
		return picture
	}
	start := after(1)
	e.Input.Press(engine.KeyLeftShift)
	e.Input.Press(engine.KeyLeft)
	end := after(600)
	if shows(start, end) {
		t.Fatal("the player did not move")
	}

	for _, renderer := range []string{"software", "opengl"} {
		t.Run(renderer, func(t *testing.T) {
			x := xvfb.Start(t)
			x.Do("mousemove", "0", "0") // out of the window, which would show the game's cursor
			var complaints strings.Builder
			cmd := process(t, []string{"DISPLAY=" + x.Name, "SDL_VIDEODRIVER=x11"}, "ags", dir, "--room", "1", "--renderer", renderer)
			cmd.Stderr = &complaints
			must(t, cmd.Start())

			expect := func(what string, want *image.RGBA) {
				x.Await(what, func() bool {
					_, place := x.Window()
					return shows(x.Capture(place), want)
				})
			}
			expect("the room", start)
			x.Do("keydown", "shift", "keydown", "Left")
			expect("the player at the wall", end)
			x.Do("keyup", "Left", "keyup", "shift", "key", "Escape")
			if err := cmd.Wait(); err != nil || complaints.Len() > 0 {
				t.Errorf("%v: %s", err, &complaints)
			}
		})
	}
}

func TestDemoStopsAfterItsFrames(t *testing.T) {
	cmd := process(t, []string{"DISPLAY=" + xvfb.Start(t).Name, "SDL_VIDEODRIVER=x11"}, "demo", "--frames", "3")
	cmd.Dir = t.TempDir()
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "F11") || strings.Contains(string(out), "demo.png") {
		t.Errorf("%v: %s", err, out)
	}
}

func TestViewInAWindow(t *testing.T) {
	needGL(t)
	x := xvfb.Start(t)
	workOnAMap(t)
	var complaints strings.Builder
	cmd := process(t, []string{"DISPLAY=" + x.Name, "SDL_VIDEODRIVER=x11"}, "view", "maps/a.json", "--renderer=software")
	cmd.Stderr = &complaints
	must(t, cmd.Start())
	await := func(what string, want []uint8) {
		x.Await(what, func() bool {
			_, place := x.Window()
			shot := x.Capture(place)
			return !shot.Rect.Empty() && slices.Equal(shot.Pix[shot.PixOffset(shot.Rect.Dx()/4, shot.Rect.Dy()/2):][:3], want)
		})
	}
	await("the red tile", []uint8{255, 0, 0})
	must(t, os.WriteFile("maps/a.json", []byte(oneTileMap("2")), 0o644))
	await("the blue tile", []uint8{0, 0, 255})
	x.Do("key", "Escape")
	if err := cmd.Wait(); err != nil || complaints.Len() > 0 {
		t.Errorf("%v: %s", err, &complaints)
	}
}
