//go:build cgo

package window

import (
	"errors"
	"image"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
)

// glRenderer is an OpenGL renderer with a context of its own. Two exist during a
// switch, so every call makes its own current.
type glRenderer struct {
	renderer *opengl.Renderer
	context  *Context
}

// OpenGL starts a renderer on a new offscreen context. It must be used and closed
// by the calling goroutine.
func (Offscreen) OpenGL() (engine.GL, error) {
	r, err := newGLRenderer()
	if err != nil {
		return nil, err
	}
	return r, nil
}

func newGLRenderer() (*glRenderer, error) {
	context, err := NewOffscreenContext()
	if err != nil {
		return nil, err
	}
	renderer, err := opengl.Options{ProcAddress: sdl.GLGetProcAddress, Exclusive: true}.New()
	if err != nil {
		return nil, errors.Join(err, context.Close())
	}
	return &glRenderer{renderer, context}, nil
}

func (r *glRenderer) Device() string    { return r.renderer.Driver().String() }
func (r *glRenderer) Hardware() bool    { return r.renderer.Driver().Hardware() }
func (r *glRenderer) Caps() render.Caps { return r.renderer.Caps() }

func (r *glRenderer) Draw(f *render.Frame) (render.Stats, error) {
	if err := r.context.MakeCurrent(); err != nil {
		return render.Stats{}, err
	}
	return r.renderer.Draw(f)
}

func (r *glRenderer) Read(dst *image.RGBA) error {
	if err := r.context.MakeCurrent(); err != nil {
		return err
	}
	return r.renderer.Read(dst)
}

func (r *glRenderer) Close() error {
	if r.context.closed() {
		return nil
	}
	err := r.context.MakeCurrent()
	if err == nil {
		err = r.renderer.Close()
	}
	return errors.Join(err, r.context.Close())
}

// glPresenter shows an OpenGL renderer's picture in the window of its context.
type glPresenter struct {
	*glRenderer
	display *display
}

// OpenGL starts a renderer whose window stays hidden until it is first shown.
func (d *display) OpenGL() (engine.GL, error) {
	r, err := newGLRenderer()
	if err != nil {
		return nil, err
	}
	return &glPresenter{r, d}, nil
}

func (p *glPresenter) sdlWindow() *sdl.Window { return p.context.window }

func (p *glPresenter) prepare(w engine.Window) (image.Point, error) {
	_ = sdl.GLSetSwapInterval(sdl.Btoi(!w.NoVSync)) // where the driver refuses, the loop's clock still paces the game
	width, height := p.context.window.GLGetDrawableSize()
	return image.Pt(int(width), int(height)), nil
}

// present shows the whole picture, because a swap leaves the back buffer undefined.
func (p *glPresenter) present(l layout, _ []image.Rectangle) error {
	if err := p.renderer.Present(opengl.Output{Size: l.pixels, Rect: l.rect, Clear: true}); err != nil {
		return err
	}
	p.context.window.GLSwap()
	return nil
}

func (p *glPresenter) Close() error {
	if !p.context.closed() {
		p.display.leave(p.context.window)
	}
	return p.glRenderer.Close()
}
