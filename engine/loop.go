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

// DisplayState is the state of a display's window.
type DisplayState struct {
	Size   image.Point // in pixels; zero until the first Show
	Hidden bool        // minimised, so that drawing would be wasted
	Closed bool        // the player has asked to quit
}

// maxLag is the most game time that is made up for after a stall. The rest is
// dropped: a game too slow for its rate then slows down and is still drawn.
const maxLag = 100 * time.Millisecond

// Run plays the game in time with the clock until it quits or its window is
// closed, and sleeps between steps. If Options.Host is a [Display], it takes input
// from there and shows one frame after each batch of steps. A view that no channel can
// draw keeps its last picture, and Options.Report hears of it.
func (e *Engine) Run() error {
	clock := e.options.Clock
	display, _ := e.options.Host.(Display)
	for due := clock.Now(); ; {
		if wait := due.Sub(clock.Now()); wait > 0 {
			clock.Sleep(wait)
		}
		var state DisplayState
		if display != nil {
			state = display.Poll(&e.Input)
		}
		if state.Closed {
			return nil
		}
		e.windowSize = state.Size

		now := clock.Now()
		if now.Sub(due) > maxLag {
			due = now.Add(-maxLag)
		}
		for ; !due.After(now); due = due.Add(e.StepTime()) {
			err := e.update()
			if errors.Is(err, ErrQuit) {
				return nil
			}
			if err != nil {
				return err
			}
		}
		if !state.Hidden {
			if err := e.backend.excuse(e.show(display)); err != nil {
				return err
			}
		}
	}
}

// show draws a frame, with the overlay if that is on, and presents it unless display is nil.
func (e *Engine) show(display Display) error {
	return e.draw(func(f *render.Frame) error { return e.present(display, f) })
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
