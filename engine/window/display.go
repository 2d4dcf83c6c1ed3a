//go:build cgo

package window

import (
	"fmt"
	"image"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// display is the engine.Display of a desktop.
//
// SDL lets a window have a surface or a GL context, never both. So each presenter
// has a window of its own, which takes the place of the last when it is first shown.
type display struct {
	window    *sdl.Window // the one that the player sees
	plain     *surfacePresenter
	settings  engine.Window   // those that window has been given
	place     image.Rectangle // of the window, in points, when it last was of its ordinary size
	maximized bool            // the last window was
	layout    layout
	disturbed bool // the window may have lost its pixels or changed its size

	shown render.Retained
	stale []image.Rectangle

	mouse   image.Point
	hovered bool
	closed  bool
	pads    gamepads
}

// presenter puts a renderer's picture in a window.
type presenter interface {
	sdlWindow() *sdl.Window
	// prepare readies the window for the whole picture, and returns its size in pixels.
	prepare(w engine.Window) (image.Point, error)
	// present shows at least the stale parts of the picture.
	present(l layout, stale []image.Rectangle) error
}

// Show presents what has changed in f, or all of it if the window needs that.
func (d *display) Show(r render.Renderer, f *render.Frame, picture image.Point, w engine.Window) error {
	p, err := d.presenterFor(r)
	if err != nil {
		return err
	}
	if p.sdlWindow() != d.window {
		d.enter(p.sdlWindow(), picture, w)
	} else if w != d.settings {
		d.apply(w)
	}
	if d.disturbed || picture != d.layout.picture {
		pixels, err := p.prepare(w)
		if err != nil {
			return err
		}
		d.layout = layout{points: d.measure(), pixels: pixels, picture: picture, rect: w.Scaling.Fit(picture, pixels)}
		d.shown, d.disturbed = render.Retained{}, false
	}
	d.stale = d.shown.Refresh(d.stale[:0], f, f.Screen(), f.Region)
	if len(d.stale) == 0 || d.layout.rect.Empty() {
		return nil
	}
	return p.present(d.layout, d.stale)
}

func (d *display) presenterFor(r render.Renderer) (p presenter, err error) {
	switch r := r.(type) {
	case *glPresenter:
		d.closePlain()
		return r, nil
	case *software.Renderer:
		if d.plain == nil {
			if d.plain, err = newSurfacePresenter(); err != nil {
				return nil, err
			}
		}
		d.plain.renderer = r
		return d.plain, nil
	}
	return nil, fmt.Errorf("a window cannot show a %T", r)
}

// enter shows a window where the last one was, or else in the middle of the desktop.
func (d *display) enter(window *sdl.Window, picture image.Point, w engine.Window) {
	x, y := int32(d.place.Min.X), int32(d.place.Min.Y)
	size := d.place.Size()
	if d.place.Empty() || w.Width != d.settings.Width || w.Height != d.settings.Height {
		x, y, size = sdl.WINDOWPOS_CENTERED, sdl.WINDOWPOS_CENTERED, firstSize(picture, w)
	}
	window.SetSize(int32(size.X), int32(size.Y))
	window.SetPosition(x, y)
	window.SetTitle(w.Title)
	d.window, d.settings = window, engine.Window{Title: w.Title, Width: w.Width, Height: w.Height}
	d.measure()
	window.Show()
	// On X11 that placed the window's frame and not its inside. SDL learns the
	// frame's size from an event, and then allows for it.
	sdl.PumpEvents()
	window.SetPosition(x, y)
	if d.maximized {
		window.Maximize()
	}
	d.apply(w)
}

// leave is called before a window is destroyed.
func (d *display) leave(window *sdl.Window) {
	if window == d.window {
		d.measure()
		d.window, d.maximized = nil, window.GetFlags()&sdl.WINDOW_MAXIMIZED != 0
	}
}

// measure returns the window's size in points, and notes its place.
func (d *display) measure() image.Point {
	width, height := d.window.GetSize()
	size := image.Pt(int(width), int(height))
	if d.window.GetFlags()&(sdl.WINDOW_FULLSCREEN|sdl.WINDOW_MAXIMIZED) == 0 {
		x, y := d.window.GetPosition()
		d.place = image.Rectangle{Max: size}.Add(image.Pt(int(x), int(y)))
	}
	return size
}

func firstSize(picture image.Point, w engine.Window) image.Point {
	if w.Width > 0 && w.Height > 0 {
		return image.Pt(w.Width, w.Height)
	}
	desktop, err := sdl.GetDisplayUsableBounds(0)
	if err != nil {
		return picture
	}
	room := image.Pt(int(desktop.W), int(desktop.H)).Mul(9).Div(10) // the rest is for the window's frame
	return engine.WholeNumber.Fit(picture, room).Size()
}

// apply brings the window's settings up to date. A desktop is free to refuse the
// pointer and fullscreen, and the game then goes on without.
func (d *display) apply(w engine.Window) {
	old := d.settings
	d.settings, d.disturbed = w, true
	if w.Title != old.Title {
		d.window.SetTitle(w.Title)
	}
	if w.Fullscreen != old.Fullscreen {
		var mode uint32
		if w.Fullscreen {
			mode = sdl.WINDOW_FULLSCREEN_DESKTOP
		}
		_ = d.window.SetFullscreen(mode)
	}
	if w.Width != old.Width || w.Height != old.Height {
		size := firstSize(d.layout.picture, w)
		d.window.SetSize(int32(size.X), int32(size.Y))
	}
	_, _ = sdl.ShowCursor(sdl.Btoi(!w.HideCursor))
}

func (d *display) closePlain() {
	if d.plain != nil {
		d.leave(d.plain.window)
		d.plain.close()
		d.plain = nil
	}
}

func (d *display) close() {
	d.closePlain()
	d.pads.close()
}
