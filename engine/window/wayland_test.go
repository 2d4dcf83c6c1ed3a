//go:build cgo && linux

package window_test

import (
	"image"
	"testing"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window/xvfb"
)

func TestSwitchingOnADenseWaylandDisplay(t *testing.T) {
	must(t, offscreenContext(t).Close())
	x := xvfb.Start(t)
	t.Setenv("WAYLAND_DISPLAY", x.Wayland(2))
	t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
	t.Setenv("SDL_VIDEODRIVER", "wayland")
	s := playOnAnyDriver(t, x, engine.Software)
	// A height of 110 points has room for 3 times the game, and its 220 pixels for 7 times.
	s.inStep(func(e *engine.Engine) { e.Window.Height = 110 })
	expect := func(what string, scale int) {
		t.Helper()
		s.inStep(func(*engine.Engine) { s.boxAt = s.boxAt.Add(image.Pt(2, 1)) })
		var want *image.RGBA
		var err error
		s.inStep(func(e *engine.Engine) { want, err = e.Screenshot() })
		must(t, err)
		s.Await(what, func() bool { return shows(s.Capture(image.Rect(0, 0, xvfb.Width, xvfb.Height)), want, scale) })
	}
	expect("the first picture", 7)
	for _, renderer := range []engine.Choice{engine.OpenGL, engine.Software, engine.OpenGL, engine.OpenGL, "software,opengl"} {
		s.switchTo(renderer)
		expect("the picture on "+string(renderer), 7)
	}
	// The compositor draws its pointer into the picture that is captured.
	s.inStep(func(e *engine.Engine) { e.Window.Fullscreen, e.Window.HideCursor = true, true })
	for _, renderer := range []engine.Choice{engine.OpenGL, engine.Software} {
		expect("fullscreen", 25)
		s.switchTo(renderer)
	}
	expect("fullscreen after two switches", 25)
}
