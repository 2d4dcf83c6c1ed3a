package screenshot

import (
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/drawabletest"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/software"
)

func TestMeter(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	sys, screen := drawable.NewSystem(), drawable.Screen{Width: 120, Height: 40}
	drawabletest.CheckLeaks(t, sys) // fails the test if it ends with ids or images unreleased
	renderer := software.New()
	defer renderer.Close()

	meter := NewMeter(sys)
	check(meter.Show(70))
	frame, err := sys.Frame(screen)
	check(err)
	shot, err := render.Screenshot(renderer, frame)
	check(err)
	rendertest.AssertImage(t, shot, "testdata/meter.png") // the same bytes on every machine

	// Some questions need no picture.
	check(meter.Show(0))
	if why := sys.Explain(screen, meter.bar); why.Cause != drawable.ZeroScale {
		t.Errorf("with no health left, %v", why)
	}
	check(meter.Release())
}
