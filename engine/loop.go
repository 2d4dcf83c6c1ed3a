package engine

import (
	"cmp"
	"errors"
	"image"
	"time"

	"github.com/multiplane2d/multiplane/engine/channel"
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
			if err := e.update(); errors.Is(err, ErrQuit) {
				return nil
			} else if err != nil {
				return err
			}
		}
		if !state.Hidden {
			if err := e.outlast(e.show(display)); err != nil {
				return err
			}
		}
	}
}

// show draws a frame, with the overlay if that is on, and presents it unless display is nil.
func (e *Engine) show(display Display) error {
	return e.surviving(func() error {
		f, err := e.draw()
		if _, othersGoOn := errors.AsType[*channel.ViewError](err); err != nil && !othersGoOn {
			return err
		}
		return cmp.Or(e.present(display, f), err)
	})
}

func (e *Engine) present(display Display, f *render.Frame) error {
	if !e.Overlay.On {
		if err := e.closeOverlay(); err != nil || display == nil {
			return err
		}
	}
	r, f, err := e.finished(f)
	if err == nil && e.Overlay.On {
		if f, err = e.overlayFrame(r, f); err == nil {
			r = e.debug.renderer
			_, err = r.Draw(f)
		}
	}
	if err != nil || display == nil {
		return err
	}
	return display.Show(r, f, e.gameSize, e.Window)
}

// finished returns a renderer that a window can show and the frame that it drew,
// which together are the picture of f.
func (e *Engine) finished(f *render.Frame) (render.Renderer, *render.Frame, error) {
	if s, ok := e.renderer.Renderer.(*shared); ok {
		return s.composed()
	}
	return e.renderer.Renderer, f, nil
}

// outlast returns err, unless it is about views that no channel can draw. A channel may
// come back, so the game goes on, and that is reported once.
func (e *Engine) outlast(err error) error {
	unserved, ok := errors.AsType[*channel.ViewError](err)
	before := e.unserved
	if e.unserved = unserved; !ok {
		return err
	}
	if before == nil || before.View != unserved.View || before.Missing != unserved.Missing {
		e.Report(err)
	}
	return nil
}
