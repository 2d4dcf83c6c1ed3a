package engine

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// Game is what an engine runs. Its methods are called from one goroutine.
type Game interface {
	// Update advances the game by [Engine.StepTime] and pushes what changed. It is
	// called before the first frame. An error ends the run; [ErrQuit] ends it well.
	Update(e *Engine) error
	// Scene returns the drawables and the screen that shows them. The screen's
	// size is the game's resolution. Either may differ from frame to frame.
	Scene() (*drawable.System, drawable.Screen)
}

// ErrQuit is what Update returns when the game is over.
var ErrQuit = errors.New("the game has quit")

// Engine runs one game. It belongs to the goroutine that made it.
type Engine struct {
	// Input is read in Update. A test feeds it between steps.
	Input Input
	// Window may be changed in Update, and the window follows.
	Window Window
	// Overlay may be changed in Update. Set Overlay.On to show it.
	Overlay Overlay

	game          Game
	options       Options
	backend       *backend
	steps         int
	stats         Stats
	faults        faultLog
	windowSize    image.Point
	gameSize      image.Point     // of the Screen last drawn
	views         []drawable.View // for enlarged
	interpolation interpolation
	debug         *debugger // nil while the overlay is off
}

// Stats describes the frame last drawn.
type Stats struct {
	render.Stats
	Drawn, Culled int
	// Time is what building and drawing the frame took, by Options.Clock.
	Time time.Duration
}

// New starts the chosen renderer for game. The caller must close the engine.
func New(game Game, o Options) (*Engine, error) {
	o.StepsPerSecond = cmp.Or(o.StepsPerSecond, 60)
	if o.StepsPerSecond < 0 || o.StepsPerSecond > maxStepsPerSecond {
		return nil, fmt.Errorf("StepsPerSecond is %d: it must be 1 to %d", o.StepsPerSecond, maxStepsPerSecond)
	}
	if o.Clock == nil {
		o.Clock = realClock{}
	}
	e := &Engine{Window: o.Window, game: game, options: o}
	var err error
	e.backend, err = newBackend(o, e.closeOverlay)
	if err != nil {
		return nil, err
	}
	return e, nil
}

const maxStepsPerSecond = 10_000

// Close frees the renderer. The game's system stays as it is.
func (e *Engine) Close() error { return e.backend.close() }

// StepTime returns the game time that one Update stands for.
func (e *Engine) StepTime() time.Duration {
	return time.Second / time.Duration(e.options.StepsPerSecond)
}

// Time returns the game time, which is 0 in the first Update. It counts steps,
// so a run gives the same values on any machine.
func (e *Engine) Time() time.Duration {
	return time.Duration(e.steps) * time.Second / time.Duration(e.options.StepsPerSecond)
}

// WindowSize returns the window's size in pixels, or zero if none is open. See also
// Window.FullResolution.
func (e *Engine) WindowSize() image.Point { return e.windowSize }

// Stats returns the work of the frame last drawn.
func (e *Engine) Stats() Stats { return e.stats }

// Report passes a problem that does not end the game to Options.Report.
func (e *Engine) Report(err error) { e.options.report(err) }

// Renderer returns the one in use, which lasts until the next switch.
func (e *Engine) Renderer() Renderer { return e.backend.current() }

// SwitchRenderer replaces the renderer. Every id and image stays valid. If the new
// one cannot start, the old one goes on.
//
// A window is replaced too, and a key that is still held may then count as pressed
// again. So switch when a key is released.
func (e *Engine) SwitchRenderer(to Choice) error { return e.backend.choose(to) }

// Step updates and draws the game n times, as fast as it can. It returns the
// first error, which may be [ErrQuit]. After a *channel.ViewError the game can go on.
func (e *Engine) Step(n int) error {
	for range n {
		if err := e.update(); err != nil {
			return err
		}
		if err := e.show(nil, lastStep); err != nil {
			return err
		}
	}
	return nil
}

// Screenshot returns the game as it is now, at its own resolution.
func (e *Engine) Screenshot() (*image.RGBA, error) {
	var shot *image.RGBA
	build := func() (*render.Frame, error) {
		system, screen := e.game.Scene()
		return e.frame(system, screen, lastStep)
	}
	err := e.backend.attempt(build, func(r render.Renderer, f *render.Frame) (err error) {
		shot, err = render.Screenshot(r, f)
		return err
	})
	return shot, err
}

func (e *Engine) update() error {
	e.Input.beginStep(e.Window.TextInput)
	err := e.game.Update(e)
	e.steps++
	e.Input.endStep(e.Window.TextInput)
	return err
}

func (e *Engine) frame(system *drawable.System, screen drawable.Screen, fraction float64) (*render.Frame, error) {
	f, err := e.interpolation.frame(system, screen, fraction)
	if err != nil {
		return nil, err
	}
	e.faults.reportNew(system, e.Report)
	return f, nil
}

// draw builds and draws a frame for the window, and then calls finish with it. All
// three happen again if another renderer has to take over.
func (e *Engine) draw(fraction float64, finish func(*render.Frame) error) error {
	var start time.Time
	build := func() (*render.Frame, error) {
		start = e.options.Clock.Now()
		system, screen := e.game.Scene()
		e.gameSize = image.Pt(screen.Width, screen.Height)
		return e.frame(system, e.enlarged(screen), fraction)
	}
	return e.backend.attempt(build, func(r render.Renderer, f *render.Frame) error {
		work, err := r.Draw(f)
		e.stats = Stats{Stats: work, Drawn: f.Drawn, Culled: f.Culled, Time: e.options.Clock.Now().Sub(start)}
		if err != nil && !partlyDrawn(err) {
			return err
		}
		return cmp.Or(finish(f), err)
	})
}
