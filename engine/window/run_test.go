//go:build cgo

package window_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/engine/window/xvfb"
)

// session is a small game in a real window. Its test reaches in between steps.
type session struct {
	*xvfb.Display
	t      *testing.T
	sys    *drawable.System
	box    drawable.ID
	boxAt  image.Point
	orders chan func(*engine.Engine) error
	ended  chan struct{}

	losses, repeats atomic.Int32
	mu              sync.Mutex
	events          []string
}

const gameWidth, gameHeight, boxSide = 40, 30, 4

var orange = color.RGBA{R: 250, G: 120, A: 255}

func (s *session) Scene() (*drawable.System, drawable.Screen) {
	return s.sys, drawable.Screen{Width: gameWidth, Height: gameHeight, Background: color.NRGBA{R: 10, G: 60, B: 200, A: 255}}
}

func (s *session) Update(e *engine.Engine) error {
	s.record(&e.Input)
	if e.Input.Pressed(engine.KeyF2) {
		other := map[engine.Choice]engine.Choice{engine.Software: engine.OpenGL, engine.OpenGL: engine.Software}
		if err := e.SwitchRenderer(other[e.Renderer().Name]); err != nil {
			return err
		}
	}
	select {
	case order := <-s.orders:
		if err := order(e); err != nil {
			return err
		}
	default:
	}
	return s.sys.Set(s.box, drawable.Props{X: float64(s.boxAt.X), Y: float64(s.boxAt.Y), Color: drawable.RGB(250, 120, 0)})
}

func (s *session) record(in *engine.Input) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if in.Pressed(engine.MouseRight) {
		s.events = append(s.events, fmt.Sprint(in.Mouse()))
	}
	if in.Pressed(engine.KeyF2) {
		s.events = append(s.events, "F2")
	}
	if in.Repeated(engine.KeyBackspace) && !in.Pressed(engine.KeyBackspace) {
		s.repeats.Add(1)
	}
	if _, y := in.Wheel(); y != 0 {
		s.events = append(s.events, fmt.Sprint("wheel ", y))
	}
	for _, r := range in.Text() {
		s.events = append(s.events, string(r))
	}
}

func (s *session) report(err error) {
	if errors.Is(err, engine.ErrRendererLost) {
		s.losses.Add(1)
	} else {
		s.t.Log(err)
	}
}

func play(t *testing.T, x *xvfb.Display, renderer engine.Choice) *session {
	must(t, offscreenContext(t).Close()) // or its video driver would be shared
	t.Setenv("SDL_VIDEODRIVER", "x11")
	return playOnAnyDriver(t, x, renderer)
}

func playOnAnyDriver(t *testing.T, x *xvfb.Display, renderer engine.Choice) *session {
	s := &session{Display: x, t: t, sys: drawable.NewSystem(), orders: make(chan func(*engine.Engine) error), ended: make(chan struct{})}
	t.Setenv("DISPLAY", s.Name)
	s.box = s.sys.Acquire()
	if err := s.sys.SetShape(s.box, drawable.Rect{Width: boxSide, Height: boxSide}); err != nil {
		t.Fatal(err)
	}
	go func() {
		defer close(s.ended)
		if err := window.Run(s, engine.Options{Renderer: renderer, StepsPerSecond: 200, Report: s.report, Window: engine.Window{Title: "Test", Width: 200, Height: 100}}); err != nil {
			t.Error(err)
		}
	}()
	t.Cleanup(func() {
		select {
		case s.orders <- func(*engine.Engine) error { return engine.ErrQuit }:
		case <-s.ended:
		}
		<-s.ended
	})
	s.inStep(func(*engine.Engine) {})
	return s
}

// inStep runs f in the game's next step and waits for it.
func (s *session) inStep(f func(*engine.Engine)) {
	done := make(chan struct{})
	select {
	case s.orders <- func(e *engine.Engine) error { f(e); close(done); return nil }:
		<-done
	case <-s.ended:
		s.t.Fatal("the game has ended")
	}
}

// expect moves the box, and waits for a window of the given size to show the
// game in rect, exactly.
func (s *session) expect(what string, box, size image.Point, rect image.Rectangle) {
	s.t.Helper()
	s.inStep(func(*engine.Engine) { s.boxAt = box })
	want := image.NewRGBA(image.Rectangle{Max: size})
	fill := func(r image.Rectangle, c color.Color) {
		draw.Draw(want, r, image.NewUniform(c), image.Point{}, draw.Src)
	}
	scaled := func(p image.Point) image.Point {
		return rect.Min.Add(image.Pt(p.X*rect.Dx()/gameWidth, p.Y*rect.Dy()/gameHeight))
	}
	fill(want.Rect, color.Black)
	fill(rect, color.RGBA{R: 10, G: 60, B: 200, A: 255})
	fill(image.Rectangle{Min: scaled(box), Max: scaled(box.Add(image.Pt(boxSide, boxSide)))}, orange)
	s.Await(what, func() bool {
		_, place := s.Window()
		return place.Size() == size && slices.Equal(s.Capture(place).Pix, want.Pix)
	})
}

func (s *session) expectEvent(want string, xdotool ...string) {
	s.t.Helper()
	s.Do(xdotool...)
	var got []string
	s.Await(want, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		got, s.events = s.events, nil
		return got != nil
	})
	if !slices.Equal(got, []string{want}) {
		s.t.Errorf("after %q the game saw %q, want %q", xdotool, got, want)
	}
}

func onEachRenderer(t *testing.T, test func(*testing.T, *session)) {
	for _, renderer := range []engine.Choice{engine.Software, engine.OpenGL, "software,opengl"} {
		t.Run(string(renderer), func(t *testing.T) { test(t, play(t, xvfb.Start(t), renderer)) })
	}
}

func TestPicture(t *testing.T) {
	onEachRenderer(t, func(_ *testing.T, s *session) {
		s.expect("the first picture", image.Pt(0, 0), image.Pt(200, 100), image.Rect(40, 5, 160, 95))
		s.expect("a move", image.Pt(36, 20), image.Pt(200, 100), image.Rect(40, 5, 160, 95))

		id, _ := s.Window()
		size := image.Pt(220, 240)
		s.Do("windowsize", id, "220", "240")
		s.expect("whole-number scaling", image.Pt(2, 4), size, image.Rect(10, 45, 210, 195))
		s.inStep(func(e *engine.Engine) { e.Window.Scaling = engine.Stretch })
		s.expect("stretching", image.Pt(2, 4), size, image.Rect(0, 0, 220, 240))
		s.inStep(func(e *engine.Engine) { e.Window.Scaling = engine.Proportional })
		s.expect("proportional scaling", image.Pt(8, 2), size, image.Rect(0, 37, 220, 202))

		s.Do("windowunmap", "--sync", id)
		s.Do("windowmap", "--sync", id)
		s.expect("an unchanged picture to come back", image.Pt(8, 2), size, image.Rect(0, 37, 220, 202))

		s.inStep(func(e *engine.Engine) { e.Window.Width, e.Window.Height, e.Window.Title = 20, 15, "Small" })
		s.expect("a window smaller than the game", image.Pt(10, 10), image.Pt(20, 15), image.Rect(0, 0, 20, 15))
		s.Await("the title", func() bool { return s.Do("getwindowname", id) == "Small" })
	})
}

func TestInput(t *testing.T) {
	onEachRenderer(t, func(_ *testing.T, s *session) {
		s.expect("the first picture", image.Pt(0, 0), image.Pt(200, 100), image.Rect(40, 5, 160, 95))
		id, _ := s.Window()
		s.expectEvent("20 15 true", "mousemove", "--window", id, "100", "50", "click", "3")
		s.expectEvent("-10 15 false", "mousemove", "--window", id, "10", "50", "click", "3")
		s.expectEvent("wheel 1", "click", "5")
		s.expectEvent("Q", "key", "shift+q")
	})
}

func TestClicksDuringASlowStepKeepTheirPlaces(t *testing.T) {
	s := play(t, xvfb.Start(t), engine.Software)
	s.expect("the first picture", image.Pt(0, 0), image.Pt(200, 100), image.Rect(40, 5, 160, 95))
	id, _ := s.Window()
	s.inStep(func(*engine.Engine) {
		for _, x := range []string{"70", "100", "130"} {
			s.Do("mousemove", "--window", id, x, "50", "click", "3")
		}
		s.Do("mousemove", "--window", id, "10", "10")
	})
	var got []string
	s.Await("three clicks", func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		got = s.events
		return len(got) >= 3
	})
	if want := []string{"10 15 true", "20 15 true", "30 15 true"}; !slices.Equal(got, want) {
		t.Errorf("the game saw %q, want %q", got, want)
	}
}

func TestAClickThatComesWithTheFocusIsKept(t *testing.T) {
	s := play(t, xvfb.Start(t), engine.Software)
	s.expect("the first picture", image.Pt(0, 0), image.Pt(200, 100), image.Rect(40, 5, 160, 95))
	id, _ := s.Window()
	root := s.Do("search", "--maxdepth", "0", "--name", "")
	s.inStep(func(*engine.Engine) { // so that one poll finds both the focus and the click
		s.Do("windowfocus", root, "windowfocus", id, "mousemove", "--window", id, "100", "50", "click", "3")
	})
	s.expectEvent("20 15 true", "mousemove", "--window", id, "10", "10")
}

func TestKeysRepeatAndTypingTurnsOff(t *testing.T) {
	s := play(t, xvfb.Start(t), engine.Software)
	id, _ := s.Window()
	s.Do("mousemove", "--window", id, "100", "50", "keydown", "BackSpace")
	s.Await("the key to repeat", func() bool { return s.repeats.Load() >= 2 })
	s.Do("keyup", "BackSpace")
	for _, mode := range []engine.TextInput{engine.TextOff, engine.TextWhenRead} {
		s.inStep(func(e *engine.Engine) { e.Window.TextInput = mode })
		s.Await("the system to follow", func() (followed bool) {
			s.inStep(func(*engine.Engine) { followed = sdl.IsTextInputActive() == (mode != engine.TextOff) })
			return followed
		})
	}
	s.expectEvent("w", "key", "w")
}

func (s *session) switchTo(renderer engine.Choice) {
	s.inStep(func(e *engine.Engine) {
		if err := e.SwitchRenderer(renderer); err != nil {
			s.t.Error(err)
		}
	})
}

func TestSwitchKeepsTheWindowsPlace(t *testing.T) {
	s := play(t, xvfb.Start(t), engine.Software)
	id, _ := s.Window()
	s.Do("windowmove", id, "300", "200", "windowsize", id, "160", "140", "mousemove", "350", "250")
	for i := range 4 {
		s.expect("the picture", image.Pt(i, i), image.Pt(160, 140), image.Rect(0, 10, 160, 130))
		if _, place := s.Window(); place.Min != image.Pt(300, 200) {
			t.Errorf("after %d switches the window is at %v", i, place)
		}
		s.expectEvent("F2", "key", "F2")
	}
}

func TestFullscreenAndSwitchUnderAWindowManager(t *testing.T) {
	x := xvfb.Start(t)
	x.Manage()
	s := play(t, x, engine.Software)
	s.inStep(func(*engine.Engine) {}) // by now the first frame is shown
	_, start := s.Window()
	isBack := func() bool { _, place := s.Window(); return place == start }
	desktop, picture := image.Pt(xvfb.Width, xvfb.Height), image.Rect(12, 9, 1012, 759)
	for i, renderer := range []engine.Choice{engine.OpenGL, "software,opengl", engine.OpenGL, engine.Software, "opengl,opengl", engine.Software} {
		s.inStep(func(e *engine.Engine) { e.Window.Fullscreen = true })
		s.expect("fullscreen", image.Pt(i, 1), desktop, picture)
		s.switchTo(renderer)
		s.expect("fullscreen after a switch", image.Pt(i, 2), desktop, picture)
		s.inStep(func(e *engine.Engine) { e.Window.Fullscreen = false })
		s.Await("the window to come back to its place", isBack)
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	onEachRenderer(t, func(t *testing.T, s *session) {
		const frames = 40
		var stats runtime.MemStats
		move := func(*engine.Engine) error {
			s.boxAt.X = (s.boxAt.X + 1) % gameWidth
			return nil
		}
		run := func() uint64 {
			for range frames {
				s.orders <- move
			}
			runtime.ReadMemStats(&stats)
			return stats.Mallocs
		}
		run()
		if before, after := run(), run(); after-before >= frames/4 { // the runtime makes a few of its own
			t.Errorf("%d allocations in %d frames", after-before, frames)
		}
	})
}

func TestNoDisplay(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("this system always has a display")
	}
	for _, name := range []string{"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"} {
		t.Setenv(name, "")
	}
	if err := window.Run(&session{}, engine.Options{}); !errors.Is(err, window.ErrNoDisplay) {
		t.Errorf("got %v", err)
	}
}

// counted is a game that notes how often it is asked for its scene.
type counted struct {
	*session
	steps, scenes int
}

func (c *counted) Scene() (*drawable.System, drawable.Screen) {
	c.scenes++
	return c.session.Scene()
}

func (c *counted) Update(*engine.Engine) error {
	c.steps++
	if c.steps == 5 {
		return engine.ErrQuit
	}
	return nil
}

// simulatedClock passes only by sleeping.
type simulatedClock struct{ now time.Time }

func (c *simulatedClock) Now() time.Time        { return c.now }
func (c *simulatedClock) Sleep(d time.Duration) { c.now = c.now.Add(d) }

func TestAWindowDrawsBetweenSteps(t *testing.T) {
	must(t, offscreenContext(t).Close())
	t.Setenv("SDL_VIDEODRIVER", "x11")
	t.Setenv("DISPLAY", xvfb.Start(t).Name)
	for _, renderer := range []engine.Choice{engine.Software, engine.OpenGL} {
		game := &counted{session: &session{sys: drawable.NewSystem()}}
		o := engine.Options{Renderer: renderer, StepsPerSecond: 3, Clock: &simulatedClock{}, Window: engine.Window{Interpolate: true}}
		must(t, window.Run(game, o))
		// The rate is known from the second step on, which leaves a second at Xvfb's 60 Hz.
		if game.scenes < 60 || game.scenes > 75 {
			t.Errorf("%s: the scene was asked for %d times", renderer, game.scenes)
		}
	}
}
