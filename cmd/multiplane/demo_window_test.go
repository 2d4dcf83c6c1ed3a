//go:build cgo

package main

import (
	"image"
	"image/draw"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/demo"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window/xvfb"
)

// A playthrough does the same things to the demo in a window and to a twin with no
// display, and waits after each for the window to show what the twin does. The two
// are at different moments, so it compares the parts of the screen that lie still.
type playthrough struct {
	*xvfb.Display
	t    *testing.T
	twin *engine.Engine
}

func stillParts() []image.Rectangle {
	return []image.Rectangle{
		image.Rect(88, 216, demo.Width, demo.Height), // the goal, the inventory, the slider and the buttons
		image.Rect(0, 42, 110, 78),                   // the inn's roof, or the net on its wall
	}
}

// settled returns the twin's picture once it has done all that it was told.
func (p playthrough) settled() *image.RGBA {
	must(p.t, p.twin.Step(80))
	picture, err := p.twin.Screenshot()
	must(p.t, err)
	return picture
}

// picture returns where the game is on the display, and how much it is enlarged.
func (p playthrough) picture() (corner image.Point, scale int) {
	_, window := p.Window()
	fit := engine.WholeNumber.Fit(image.Pt(demo.Width, demo.Height), window.Size())
	return window.Min.Add(fit.Min), max(fit.Dx()/demo.Width, 1)
}

func (p playthrough) matches(want *image.RGBA, parts ...image.Rectangle) bool {
	corner, scale := p.picture()
	for _, part := range parts {
		piece := image.NewRGBA(image.Rectangle{Max: part.Size()})
		draw.Draw(piece, piece.Rect, want, part.Min, draw.Src)
		if !shows(p.Capture(image.Rectangle{Min: part.Min.Mul(scale), Max: part.Max.Mul(scale)}.Add(corner)), piece) {
			return false
		}
	}
	return true
}

// expect waits for a change that the twin must show too, so that no wait passes by default.
func (p playthrough) expect(what string, before *image.RGBA, more ...image.Rectangle) *image.RGBA {
	p.t.Helper()
	want, parts, changed := p.settled(), append(stillParts(), more...), false
	for _, part := range parts {
		for i := 0; !changed && i < part.Dx()*part.Dy(); i++ {
			x, y := part.Min.X+i%part.Dx(), part.Min.Y+i/part.Dx()
			changed = want.RGBAAt(x, y) != before.RGBAAt(x, y)
		}
	}
	if !changed {
		p.t.Fatalf("%s changes nothing that is compared", what)
	}
	p.Await(what, func() bool { return p.matches(want, parts...) })
	return want
}

func (p playthrough) move(x, y int) {
	corner, scale := p.picture()
	p.Do("mousemove", strconv.Itoa(corner.X+x*scale), strconv.Itoa(corner.Y+y*scale))
	p.twin.Input.MoveMouse(float64(x), float64(y), true)
}

func (p playthrough) press() {
	p.Do("mousedown", "1")
	p.twin.Input.Press(engine.MouseLeft)
}

func (p playthrough) release() {
	p.Do("mouseup", "1")
	p.twin.Input.Release(engine.MouseLeft)
}

func (p playthrough) click(x, y int) {
	p.move(x, y)
	p.press()
	p.release()
}

// clickUntil clicks again and again until the window shows what one click does for the twin.
func (p playthrough) clickUntil(what string, x, y int) *image.RGBA {
	p.t.Helper()
	p.click(x, y)
	want := p.settled()
	p.Await(what, func() bool {
		p.Do("click", "1")
		return p.matches(want, stillParts()...)
	})
	return want
}

// awaitRenderer waits for the window's title to name a renderer.
func (p playthrough) awaitRenderer(name string) {
	p.t.Helper()
	p.Await("a window of "+name, func() bool {
		search := exec.CommandContext(p.t.Context(), "xdotool", "search", "--onlyvisible", "--name", name)
		search.Env = append(os.Environ(), "DISPLAY="+p.Name)
		return search.Run() == nil
	})
}

func TestDemoPlaysInAWindow(t *testing.T) {
	needGL(t)
	for first, second := range map[string]string{"software": "opengl", "opengl": "software"} {
		t.Run(first, func(t *testing.T) {
			game, err := demo.New()
			must(t, err)
			twin, err := engine.New(game, engine.Options{StepsPerSecond: 10})
			must(t, err)
			defer twin.Close()
			p := playthrough{xvfb.Start(t), t, twin}
			var complaints strings.Builder
			cmd := process(t, []string{"DISPLAY=" + p.Name, "SDL_VIDEODRIVER=x11"}, "demo", "--renderer", first)
			cmd.Stderr = &complaints
			must(t, cmd.Start())
			t.Cleanup(func() {
				if cmd.ProcessState == nil { // the test gave up
					t.Logf("%v: %s", cmd.Wait(), &complaints)
				}
			})
			p.awaitRenderer(first)

			// On a slow machine she has strolled off by now, and the camera with her.
			// Clicks on the left bring both back.
			harbour := p.clickUntil("the harbour", 60, 190)
			p.clickUntil("the door to open", 89, 152)
			shown := p.expect("the inside of the inn", harbour)
			p.click(236, 206)
			shown = p.expect("her boots at the click", shown, image.Rect(226, 188, 246, 208))

			p.move(334, 256)
			shown = p.expect("the cursor on the slider", shown)
			p.press()
			shown = p.expect("the handle under the cursor", shown)
			p.move(440, 254)
			shown = p.expect("midnight", shown)
			p.release()
			shown = p.expect("the button under the cursor to light, now that the drag is over", shown)
			p.move(300, 226)
			shown = p.expect("the handle left behind", shown)

			id, window := p.Window()
			size := image.Pt(1000, 600)
			if window.Dx() >= 2*demo.Width {
				size = image.Pt(700, 400)
			}
			p.Do("windowmove", id, "0", "0", "windowsize", id, strconv.Itoa(size.X), strconv.Itoa(size.Y))
			p.Await("the new size", func() bool { _, window := p.Window(); return window == image.Rectangle{Max: size} })
			p.move(250, 226)
			shown = p.expect("the picture at its new size", shown)
			p.click(165, 250)
			shown = p.expect("the penny in hand", shown)

			p.Do("key", "F2")
			p.awaitRenderer(second)
			p.move(200, 250)
			shown = p.expect("the same game on the other renderer", shown)

			p.Do("key", "F3")
			p.Await("the debug overlay", func() bool { return !p.matches(shown, stillParts()...) })
			p.Do("key", "F3")
			p.Await("the overlay to go", func() bool { return p.matches(shown, stillParts()...) })
			p.Do("key", "Escape")
			if err := cmd.Wait(); err != nil || complaints.Len() > 0 {
				t.Errorf("%v: %s", err, &complaints)
			}
		})
	}
}

func TestDemoAtALargerScale(t *testing.T) {
	small, large := readPNG(t, saved(t, "demo", "--frames", "1")), readPNG(t, saved(t, "demo", "--frames", "1", "--scale", "3"))
	if large.Bounds().Size() != small.Bounds().Size().Mul(3) {
		t.Fatalf("%v became %v", small.Bounds(), large.Bounds())
	}
	for _, part := range stillParts() {
		for i := range part.Dx() * part.Dy() {
			if x, y := part.Min.X+i%part.Dx(), part.Min.Y+i/part.Dx(); small.At(x, y) != large.At(3*x+i%3, 3*y+i%3) {
				t.Fatalf("the pictures differ at (%d, %d)", x, y)
			}
		}
	}
}
