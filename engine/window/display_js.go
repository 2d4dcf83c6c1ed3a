package window

import (
	"image"
	"syscall/js"
	"time"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/render"
)

// display is the engine.Pacer of a web page.
type display struct {
	stage      *stage
	callbacks  callbacks
	refreshes  *refreshes
	events     eventQueue
	keyboard   *keyboard
	pointers   *pointers
	pads       *gamepads
	fullscreen *fullscreen

	plain     *pixelPresenter // nil until a picture in memory is shown
	gl        *glPresenter    // the last that started
	settings  engine.Window
	layout    layout
	disturbed bool // the canvas may have lost its pixels
	started   bool

	shown render.Retained
	stale []image.Rectangle
}

// presenter puts a renderer's picture on a canvas of its own.
type presenter interface {
	canvas() js.Value
	// present shows at least the stale parts of a picture of the given size.
	present(l layout, size image.Point, stale []image.Rectangle) error
}

func newDisplay(s *stage) *display {
	d := &display{stage: s}
	d.refreshes = newRefreshes(&d.callbacks)
	d.keyboard = newKeyboard(&d.callbacks, s, &d.events)
	d.pointers = newPointers(&d.callbacks, s.element, &d.events, d.keyboard.focus)
	d.pads = newGamepads(&d.callbacks)
	d.fullscreen = newFullscreen(&d.callbacks, s.element)
	return d
}

// AwaitRefresh does not return while the page is hidden, which pauses the game.
func (d *display) AwaitRefresh() time.Duration { return d.refreshes.await() }

// Poll feeds in with the events that have arrived.
func (d *display) Poll(in *engine.Input) engine.DisplayState {
	d.keyboard.setTyping(in.WantsText())
	d.events.feed(in, d.layout)
	d.pointers.follow(in, d.layout)
	d.pads.poll(in)
	_, pixels := d.stage.size()
	return engine.DisplayState{Size: pixels, Resumed: d.refreshes.takeResumed(), LeftFullscreen: d.fullscreen.takeLeft()}
}

// Show presents what has changed in f, or all of it if the canvas needs that.
func (d *display) Show(r render.Renderer, f *render.Frame, picture image.Point, w engine.Window) error {
	p := d.presenterFor(r)
	if w != d.settings {
		d.apply(w)
	}
	if picture != d.layout.picture {
		d.stage.shapeLike(picture)
	}
	points, pixels := d.stage.size()
	l := layout{points: points, pixels: pixels, picture: picture, rect: w.Scaling.Fit(picture, pixels), crisp: w.Crisp}
	if d.disturbed || l != d.layout || !d.stage.shows(p.canvas()) {
		d.layout, d.shown, d.disturbed = l, render.Retained{}, false
		resize(p.canvas(), pixels)
		d.stage.show(p.canvas())
	}
	d.stale = d.shown.Refresh(d.stale[:0], f, f.Screen(), f.Region)
	if len(d.stale) == 0 || l.rect.Empty() {
		return nil
	}
	if err := p.present(l, f.Screen().Bounds.Size(), d.stale); err != nil {
		return err
	}
	if !d.started {
		d.started = true
		d.stage.announce("multiplanestart", "")
	}
	return nil
}

// resize also clears the canvas.
func resize(canvas js.Value, size image.Point) {
	canvas.Set("width", size.X)
	canvas.Set("height", size.Y)
}

// presenterFor returns r itself if it has a canvas, and otherwise the display's own.
func (d *display) presenterFor(r render.Renderer) presenter {
	if p, ok := r.(presenter); ok {
		if d.plain != nil {
			d.plain.source = nil // so that a closed renderer's memory is freed
		}
		return p
	}
	if d.plain == nil {
		d.plain = newPixelPresenter(&d.callbacks, func() { d.disturbed = true })
	}
	d.plain.source = r
	return d.plain
}

func (d *display) apply(w engine.Window) {
	d.settings = w
	d.stage.setTitle(w.Title)
	d.stage.hideCursor(w.HideCursor)
	d.fullscreen.want(w.Fullscreen)
}

// recoveryTime is how long a browser gets to start its GPU again after a reset.
const recoveryTime = 2 * time.Second

// OpenGL starts a renderer whose canvas stays out of the page until it is first shown.
func (d *display) OpenGL() (engine.GL, error) {
	r, err := newGLRenderer(newOffscreenContext)
	if d.gl != nil && d.gl.context.lost() {
		for began := time.Now(); err != nil && time.Since(began) < recoveryTime; {
			time.Sleep(recoveryTime / 10)
			r, err = newGLRenderer(newOffscreenContext)
		}
	}
	if err != nil {
		return nil, err
	}
	d.gl = &glPresenter{r}
	return d.gl, nil
}

func (d *display) close() { d.callbacks.release() }

// eventQueue holds what the player has done until the next Poll. An event may come in the
// middle of a step, if the game waits for something, and must not change that step's input.
type eventQueue struct{ waiting []func(*engine.Input, layout) }

func (q *eventQueue) add(event func(*engine.Input, layout)) { q.waiting = append(q.waiting, event) }

func (q *eventQueue) hold(b engine.Button, held bool) {
	q.add(func(in *engine.Input, _ layout) { hold(in, b, held) })
}

func (q *eventQueue) feed(in *engine.Input, l layout) {
	for _, event := range q.waiting {
		event(in, l)
	}
	clear(q.waiting)
	q.waiting = q.waiting[:0]
}
