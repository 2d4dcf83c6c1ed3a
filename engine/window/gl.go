//go:build cgo || js

package window

import (
	"errors"
	"fmt"
	"image"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
)

// glRenderer is an OpenGL renderer with a context of its own. Two exist during a
// switch, so every call makes its own current.
type glRenderer struct {
	renderer *opengl.Renderer
	context  *glContext
	twin     bool // the context is another renderer's
	idle     bool // the last frame needed no draw call
}

// OpenGL starts a renderer on a new offscreen context. It must be used and closed
// by the calling goroutine.
func (Offscreen) OpenGL() (engine.GL, error) {
	r, err := newGLRenderer(newOffscreenContext)
	if err != nil {
		return nil, err
	}
	return r, nil
}

func newGLRenderer(newContext func() (*glContext, error)) (*glRenderer, error) {
	context, err := newContext()
	if err != nil {
		return nil, err
	}
	r := &glRenderer{context: context}
	err = r.start()
	// Auto takes any GPU that starts, so one that cannot draw must not start.
	if err == nil && r.Hardware() {
		err = selfTest(r)
	}
	if err != nil {
		return nil, errors.Join(err, context.Close())
	}
	return r, nil
}

func (r *glRenderer) start() (err error) {
	if err := r.context.MakeCurrent(); err != nil {
		return err
	}
	r.renderer, err = r.context.newRenderer()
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
	twin, err := r.startTwin()
	if err != nil {
		return nil, err
	}
	return twin, nil
}

func (r *glRenderer) startTwin() (*glRenderer, error) {
	twin := &glRenderer{context: r.context, twin: true}
	return twin, r.use(twin.start)
}

// use makes the context current for f, and names a loss of it as the engine knows it.
func (r *glRenderer) use(f func() error) error {
	if r.context.closed() {
		return render.ErrClosed
	}
	if err := r.context.MakeCurrent(); err != nil {
		return fmt.Errorf("%w: %w", engine.ErrRendererLost, err)
	}
	err := f()
	if errors.Is(err, opengl.ErrContextLost) {
		return fmt.Errorf("%w: %w", engine.ErrRendererLost, err)
	}
	return err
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
