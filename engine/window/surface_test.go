//go:build cgo

package window

import (
	"errors"
	"image"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/software"
)

func TestOnlyDamageReachesTheSurface(t *testing.T) {
	check := func(errs ...error) {
		t.Helper()
		if err := errors.Join(errs...); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("SDL_VIDEODRIVER", "dummy")
	check(acquireDesktop())
	defer releaseVideo()
	var d display
	defer d.close()
	sys, r := drawable.NewSystem(), software.New()
	box := sys.Acquire()
	check(sys.SetShape(box, drawable.Rect{Width: 4, Height: 4}))

	settings := engine.Window{Width: 800, Height: 600}

	// show returns the box round all that was sent to the window.
	show := func(x float64) (sent image.Rectangle) {
		check(sys.Set(box, drawable.Props{X: x, Y: 100}))
		f, err := sys.Frame(drawable.Screen{Width: 400, Height: 300})
		check(err)
		_, err = r.Draw(f)
		check(err, d.Show(r, f, f.Region.Size(), settings))
		for _, w := range d.plain.written {
			sent = sent.Union(image.Rect(int(w.X), int(w.Y), int(w.X+w.W), int(w.Y+w.H)))
		}
		d.plain.written = nil
		return sent
	}
	if sent := show(100); sent != image.Rect(0, 0, 800, 600) {
		t.Errorf("the first frame sent %v", sent)
	}
	if sent := show(100); !sent.Empty() {
		t.Errorf("a still frame sent %v", sent)
	}
	settings.Title = "60 frames a second"
	if sent := show(100); !sent.Empty() || d.window.GetTitle() != settings.Title {
		t.Errorf("a new title sent %v, and is %q", sent, d.window.GetTitle())
	}
	if size := firstSize(image.Point{}, engine.Window{}); min(size.X, size.Y) < 400 {
		t.Errorf("a game of no size gets a window of %v", size)
	}
	if sent, moved := show(101), image.Rect(200, 200, 210, 208); !moved.In(sent) || !sent.In(moved.Inset(-64)) {
		t.Errorf("a move within %v sent %v", moved, sent)
	}
}
