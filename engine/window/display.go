//go:build cgo

package window

import (
	"cmp"
	"fmt"
	"image"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/render"
)

// display is the engine.Display of a desktop.
//
// SDL lets a window have a surface or a GL context, never both. So each presenter
// has a window of its own, which takes the place of the last when it is first shown.
//
// A window that is done with is hidden, and used again. None is destroyed before the
// end, because on Wayland SDL 2.24 to 2.28.0 then crashes at its next event.
type display struct {
	window    *sdl.Window // the one that the player sees
	plain     *surfacePresenter
	glWindows spareWindows
	glChosen  bool            // between EGL and GLX
	settings  engine.Window   // those that window has been given
	place     image.Rectangle // of the window, in points, when it last was of its ordinary size
	maximized bool            // the last window was
	layout    layout
	disturbed bool // the window may have lost its pixels or changed its size

	frameInterval time.Duration // zero until the first Show

	shown render.Retained
	stale []image.Rectangle

	pointer pointer
	closed  bool
	pads    gamepads
}

// presenter puts a renderer's picture in a window.
type presenter interface {
	sdlWindow() *sdl.Window
	// prepare readies the window for the whole picture, and returns its size in pixels.
	prepare(w engine.Window) (image.Point, error)
	// waitsForRefresh reports whether present has been asked to keep in time with the display.
	waitsForRefresh() bool
	// present shows at least the stale parts of a picture of the given size.
	present(l layout, size image.Point, stale []image.Rectangle) error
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
		d.layout = layout{points: pointOf(d.measure()), pixels: pixels, picture: picture, rect: w.Scaling.Fit(picture, pixels), crisp: w.Crisp}
		d.shown = render.Retained{}
		d.frameInterval = frameInterval(d.refreshRate(), p.waitsForRefresh())
		d.disturbed = false
	}
	d.stale = d.shown.Refresh(d.stale[:0], f, f.Screen(), f.Region)
	if len(d.stale) == 0 || d.layout.rect.Empty() {
		return nil
	}
	return p.present(d.layout, f.Screen().Bounds.Size(), d.stale)
}

// refreshRate returns that of the display which has the window, in hertz.
func (d *display) refreshRate() int {
	const usual = 60
	index, err := d.window.GetDisplayIndex()
	if err != nil {
		return usual
	}
	mode, err := sdl.GetCurrentDisplayMode(index)
	if err != nil || mode.RefreshRate <= 0 {
		return usual
	}
	return int(mode.RefreshRate)
}

// frameInterval returns the time to leave between frames. Where the swap waits for the display,
// it is short, so that the swap sets the pace although SDL rounds the rate. It is not nothing,
// because a still picture is not swapped and a driver may ignore vsync.
func frameInterval(hertz int, swapWaits bool) time.Duration {
	refresh := time.Second / time.Duration(hertz)
	if swapWaits {
		return refresh * 9 / 10
	}
	return refresh
}

// presenterFor returns r itself if it has a window, and otherwise the display's own.
func (d *display) presenterFor(r render.Renderer) (presenter, error) {
	if p, ok := r.(presenter); ok {
		return p, nil
	}
	source, ok := r.(pixelSource)
	if !ok {
		return nil, fmt.Errorf("a window cannot show a %T", r)
	}
	if d.plain == nil {
		plain, err := newSurfacePresenter()
		if err != nil {
			return nil, fmt.Errorf("the window cannot open: %w", err)
		}
		d.plain = plain
	}
	d.plain.source = source
	return d.plain, nil
}

// enter shows a window where the last one was, or else in the middle of the desktop.
func (d *display) enter(window *sdl.Window, picture image.Point, w engine.Window) {
	d.leave(d.window)
	x, y := int32(d.place.Min.X), int32(d.place.Min.Y)
	size := d.place.Size()
	if d.place.Empty() || w.Width != d.settings.Width || w.Height != d.settings.Height {
		x, y = sdl.WINDOWPOS_CENTERED, sdl.WINDOWPOS_CENTERED
		size = firstSize(picture, w)
	}
	window.SetSize(int32(size.X), int32(size.Y))
	window.SetPosition(x, y)
	window.SetTitle(w.Title)
	d.window, d.disturbed = window, true
	d.settings = engine.Window{Title: w.Title, Width: w.Width, Height: w.Height}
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

// leave hides a window if it is the one that the player sees. It leaves it of an ordinary
// size, as enter expects to find it.
func (d *display) leave(window *sdl.Window) {
	if window == nil || window != d.window {
		return
	}
	d.measure()
	d.maximized = window.GetFlags()&sdl.WINDOW_MAXIMIZED != 0
	if d.settings.Fullscreen {
		_ = window.SetFullscreen(0) // it is about to be hidden in any case
	}
	if d.maximized {
		window.Restore()
	}
	window.Hide()
	d.window = nil
	if d.plain != nil && window == d.plain.sdlWindow() {
		d.plain.source = nil // so that a closed renderer's memory is freed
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
	// A game that takes its size from the window has none yet.
	return cmp.Or(engine.WholeNumber.Fit(picture, room).Size(), room)
}

// apply brings the window's settings up to date. A desktop is free to refuse the
// pointer and fullscreen, and the game then goes on without.
func (d *display) apply(w engine.Window) {
	old := d.settings
	d.settings = w
	if w.Title != old.Title {
		d.window.SetTitle(w.Title)
	}
	// A title may show the frame rate, so a new one alone must not cost a whole picture.
	old.Title = w.Title
	if w != old {
		d.disturbed = true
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

// close destroys the windows. Every renderer has been closed by now.
func (d *display) close() {
	d.leave(d.window)
	video.Lock()
	defer video.Unlock()
	if d.plain != nil {
		d.plain.close()
	}
	d.glWindows.destroy()
}
