//go:build cgo

package window

import (
	"errors"
	"fmt"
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
	twin     bool // the context is another renderer's
	idle     bool // the last frame needed no draw call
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
	r := &glRenderer{context: context}
	if err := r.start(); err != nil {
		return nil, errors.Join(err, context.Close())
	}
	return r, nil
}

func (r *glRenderer) start() (err error) {
	if err := r.context.MakeCurrent(); err != nil {
		return err
	}
	r.renderer, err = opengl.Options{ProcAddress: sdl.GLGetProcAddress, Exclusive: true}.New()
	return err
}

// Compile is [opengl.Renderer.Compile].
func (r *glRenderer) Compile(s *render.Shader) error {
	if err := r.context.MakeCurrent(); err != nil {
		return err
	}
	return r.renderer.Compile(s)
}

func (r *glRenderer) Twin() (render.Renderer, error) {
	twin := &glRenderer{context: r.context, twin: true}
	return twin, twin.start()
}

// use makes the context current for f, and names a loss of it as the engine knows it.
func (r *glRenderer) use(f func() error) error {
	err := r.context.MakeCurrent()
	if err == nil {
		if err = f(); !errors.Is(err, opengl.ErrContextLost) {
			return err
		}
	} else if errors.Is(err, render.ErrClosed) {
		return err
	}
	return fmt.Errorf("%w: %w", engine.ErrRendererLost, err)
}

// Annotate gives the reasons why the last frame took more than one draw call.
func (r *glRenderer) Annotate(n *engine.Notes) {
	stats := r.renderer.Stats()
	if r.idle {
		stats.Breaks = opengl.Breaks{}
	}
	b := stats.Breaks
	n.Lines = append(n.Lines,
		fmt.Sprintf("breaks: target %d blend %d buffer %d", b.Target, b.Blend, b.Buffer),
		fmt.Sprintf("        backdrop %d background %d", b.Backdrop, b.Background),
		fmt.Sprintf("        shader %d command %d", b.Shader, b.Command))
}

func (r *glRenderer) Device() string    { return r.renderer.Driver().String() }
func (r *glRenderer) Hardware() bool    { return r.renderer.Driver().Hardware() }
func (r *glRenderer) Caps() render.Caps { return r.renderer.Caps() }

func (r *glRenderer) Draw(f *render.Frame) (stats render.Stats, err error) {
	err = r.use(func() (err error) {
		stats, err = r.renderer.Draw(f)
		return err
	})
	r.idle = stats.DrawCalls == 0
	return stats, err
}

func (r *glRenderer) Read(dst *image.RGBA) error {
	return r.use(func() error { return r.renderer.Read(dst) })
}

func (r *glRenderer) Close() error {
	if r.context.closed() {
		return nil
	}
	err := r.use(r.renderer.Close)
	if errors.Is(err, engine.ErrRendererLost) { // its objects go with the context
		err = nil
	}
	if r.twin {
		return err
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

func (p *glPresenter) Twin() (render.Renderer, error) {
	twin := &glRenderer{context: p.context, twin: true}
	return &glPresenter{twin, p.display}, twin.start()
}

func (p *glPresenter) sdlWindow() *sdl.Window { return p.context.window }

func (p *glPresenter) prepare(w engine.Window) (image.Point, error) {
	_ = sdl.GLSetSwapInterval(sdl.Btoi(!w.NoVSync)) // where the driver refuses, the loop's clock still paces the game
	width, height := p.context.window.GLGetDrawableSize()
	return image.Pt(int(width), int(height)), nil
}

// present shows the whole picture, because a swap leaves the back buffer undefined.
func (p *glPresenter) present(l layout, _ []image.Rectangle) error {
	return p.use(func() error {
		err := p.renderer.Present(opengl.Output{Size: l.pixels, Rect: l.rect, Clear: true})
		if err == nil {
			p.context.window.GLSwap()
		}
		return err
	})
}

func (p *glPresenter) Close() error {
	if !p.twin && !p.context.closed() {
		p.display.leave(p.context.window)
	}
	return p.glRenderer.Close()
}
