package engine

import (
	"errors"
	"image"
	"time"

	"github.com/multiplane2d/multiplane/render"
)

// Clock is the time that [Engine.Run] keeps pace with.
type Clock interface {
	Now() time.Time
	Sleep(time.Duration)
}

type realClock struct{}

func (realClock) Now() time.Time        { return time.Now() }
func (realClock) Sleep(d time.Duration) { time.Sleep(d) }

// Display is a [Host] that a player sits at. Package window has one.
type Display interface {
	Host
	// Poll feeds in with what the player has done since the last call. It does not wait.
	Poll(in *Input) DisplayState
	// Show presents f, which r has just drawn, in a window as w describes it. r is
	// a software renderer or came from OpenGL. game is the size of the game's Screen,
	// which scaling and the mouse go by; f may show it with more or fewer pixels.
	Show(r render.Renderer, f *render.Frame, game image.Point, w Window) error
}

// Pacer is a [Display] that says when each frame begins, as a browser does.
type Pacer interface {
	Display
	// AwaitRefresh waits until the display wants a frame, and returns how long ago it began to.
	AwaitRefresh() time.Duration
}

// DisplayState is the state of a display's window.
type DisplayState struct {
	Size   image.Point // in pixels; it may be zero until the first Show
	Hidden bool        // minimised, so that drawing would be wasted
	Closed bool        // the player has asked to quit
	// Resumed says that the display has paused the game since the last Poll, so that time is not made up for.
	Resumed bool
	// LeftFullscreen says that the player has ended fullscreen since the last Poll, without asking the game.
	LeftFullscreen bool
	// FrameInterval is the time to leave between frames for Window.Interpolate. With 0, frames
	// come only after steps. A [Pacer] needs none.
	FrameInterval time.Duration
}

// Run plays the game in time with the clock until it quits or its window is closed, and
// sleeps between frames. If Options.Host is a [Display], it takes input from there and shows
// one frame after each batch of steps or, with Window.Interpolate, at each refresh of the display.
// A view that no channel can draw keeps its last picture, and Options.Report hears of it.
//
// After a stall it makes up at most 100 ms and drops the rest. It sends nothing to the window while the
// picture is still, and steps without drawing while the window is minimised.
//
// With Window.Interpolate, OpenGL with vsync and both renderers in a browser are in time with the
// refresh. The software renderer on a desktop is paced by a timer at the display's rate, which the
// display may drift against.
func (e *Engine) Run() error {
	display, _ := e.options.Host.(Display)
	pace := newPace(e.options.Clock, e.options.Host, e.StepTime())
	defer e.interpolation.stop()
	var state DisplayState
	for {
		if e.interpolation.active() && !state.Hidden {
			pace.awaitFrame(state.FrameInterval)
		} else {
			pace.awaitFrame(0)
		}
		if display != nil {
			state = e.poll(display)
		}
		if state.Closed {
			return nil
		}
		if state.Resumed || e.steps == 0 {
			pace.resume()
		}
		steps := pace.takeSteps(e.interpolation.active())
		err := e.runSteps(steps, pace.hasFramesBetweenSteps(state))
		if errors.Is(err, ErrQuit) {
			return nil
		}
		if err != nil {
			return err
		}
		if state.Hidden || steps == 0 && !e.interpolation.active() {
			continue
		}
		if err := e.backend.excuse(e.show(display, pace.fraction())); err != nil {
			return err
		}
	}
}

func (e *Engine) runSteps(n int, mayInterpolate bool) error {
	for range n {
		if err := e.update(); err != nil {
			return err
		}
		if mayInterpolate && e.Window.Interpolate {
			system, screen := e.game.Scene()
			e.interpolation.endStep(system, e.enlarged(screen))
		} else {
			e.interpolation.stop()
		}
	}
	return nil
}

func (e *Engine) poll(display Display) DisplayState {
	state := display.Poll(&e.Input)
	e.windowSize = state.Size
	if state.LeftFullscreen {
		e.Window.Fullscreen = false
	}
	return state
}

// show draws a frame, with the overlay if that is on, and presents it unless display is nil.
func (e *Engine) show(display Display, fraction float64) error {
	return e.draw(fraction, func(f *render.Frame) error { return e.present(display, f) })
}

func (e *Engine) present(display Display, f *render.Frame) error {
	if !e.Overlay.On {
		if err := e.closeOverlay(); err != nil || display == nil {
			return err
		}
	}
	r, f, err := e.backend.picture(f)
	if err != nil {
		return err
	}
	if e.Overlay.On {
		r, f, err = e.drawOverlay(r, f)
	}
	if err != nil || display == nil {
		return err
	}
	return display.Show(r, f, e.gameSize, e.Window)
}
