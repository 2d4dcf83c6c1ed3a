//go:build cgo

package window

import (
	"image"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
)

// glPresenter shows an OpenGL renderer's picture in the window of its context.
type glPresenter struct {
	*glRenderer
	// leave is told before the window loses its context.
	leave func(*sdl.Window)
	vsync bool
}

// OpenGL starts a renderer whose window stays hidden until it is first shown.
func (d *display) OpenGL() (engine.GL, error) {
	if !d.glChosen {
		if err := chooseGLX(); err != nil {
			return nil, err
		}
		d.glChosen = true
	}
	r, err := newGLRenderer(func() (*glContext, error) { return newContext(&d.glWindows) })
	if err != nil {
		return nil, err
	}
	return &glPresenter{glRenderer: r, leave: d.leave}, nil
}

// chooseGLX moves X11 from EGL to GLX once EGL has shown that a GPU works. Only through GLX
// does SDL ask a driver to report a reset, but GLX is not safe to try on a broken driver.
// SDL can change between the two only while no context exists.
func chooseGLX() error {
	if driver, unshared := videoDriver(); driver != "x11" || !unshared {
		return nil
	}
	r, err := newGLRenderer(newOffscreenContext)
	if err != nil {
		return err
	}
	hardware := r.Hardware()
	if err := r.Close(); err != nil {
		return err
	}
	if hardware {
		sdl.SetHint(forceEGL, "0")
	}
	return nil
}

func (p *glPresenter) Twin() (render.Renderer, error) {
	twin, err := p.startTwin()
	if err != nil {
		return nil, err
	}
	return &glPresenter{glRenderer: twin, leave: p.leave}, nil
}

func (p *glPresenter) sdlWindow() *sdl.Window { return p.context.window }

func (p *glPresenter) waitsForRefresh() bool { return p.vsync }

func (p *glPresenter) prepare(w engine.Window) (image.Point, error) {
	err := p.use(func() error {
		refusal := sdl.GLSetSwapInterval(sdl.Btoi(!w.NoVSync))
		p.vsync = !w.NoVSync && refusal == nil // where the driver refuses, the loop's clock still paces the game
		return nil
	})
	width, height := p.context.window.GLGetDrawableSize()
	return image.Pt(int(width), int(height)), err
}

// present shows the whole picture, because a swap leaves the back buffer undefined.
func (p *glPresenter) present(l layout, size image.Point, _ []image.Rectangle) error {
	return p.use(func() error {
		err := p.renderer.Present(opengl.Output{Size: l.pixels, Rect: l.rect, Clear: true, Crisp: l.mixes(size)})
		if err == nil {
			p.context.window.GLSwap()
		}
		return err
	})
}

func (p *glPresenter) Close() error {
	if !p.twin && !p.context.closed() {
		p.leave(p.context.window)
	}
	return p.glRenderer.Close()
}

// spareWindows keeps the windows of closed contexts for the next ones.
type spareWindows struct{ hidden []*sdl.Window }

func (s *spareWindows) take() (*sdl.Window, error) {
	last := len(s.hidden) - 1
	if last < 0 {
		return createWindow(sdl.WINDOW_OPENGL)
	}
	w := s.hidden[last]
	s.hidden = s.hidden[:last]
	return w, nil
}

func (s *spareWindows) giveBack(w *sdl.Window) { s.hidden = append(s.hidden, w) }

func (s *spareWindows) destroy() {
	for _, w := range s.hidden {
		destroyWindow(w)
	}
	s.hidden = nil
}
