package window

import (
	"errors"
	"image"
	"syscall/js"

	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
)

// glContext is the WebGL2 context of a canvas of its own.
type glContext struct {
	canvas js.Value
	webgl  js.Value // undefined once closed
}

// newOffscreenContext makes a context whose canvas is not in the page.
func newOffscreenContext() (*glContext, error) {
	if !document().Truthy() {
		return nil, errors.New("WebGL2 needs a web page")
	}
	canvas := newElement("canvas", canvasStyle)
	webgl := canvas.Call("getContext", "webgl2", map[string]any{"alpha": false, "antialias": false, "depth": false})
	if !webgl.Truthy() {
		return nil, errors.New("the browser gives no WebGL2 context")
	}
	return &glContext{canvas: canvas, webgl: webgl}, nil
}

func (c *glContext) newRenderer() (*opengl.Renderer, error) {
	return opengl.Options{Exclusive: true}.NewWebGL(c.webgl)
}

func (c *glContext) closed() bool { return c.webgl.IsUndefined() }
func (c *glContext) lost() bool   { return !c.closed() && c.webgl.Call("isContextLost").Bool() }

// MakeCurrent has little to do, because every call of WebGL names its context.
func (c *glContext) MakeCurrent() error {
	if c.closed() {
		return render.ErrClosed
	}
	return nil
}

// Close gives the context back at once, because a browser allows only a few at a time.
func (c *glContext) Close() error {
	if !c.closed() {
		try(c.webgl.Call("getExtension", "WEBGL_lose_context"), "loseContext")
		c.webgl = js.Undefined()
	}
	return nil
}

// glPresenter shows an OpenGL renderer's picture on the canvas of its context.
type glPresenter struct{ *glRenderer }

func (p *glPresenter) Twin() (render.Renderer, error) {
	twin, err := p.startTwin()
	if err != nil {
		return nil, err
	}
	return &glPresenter{twin}, nil
}

func (p *glPresenter) canvas() js.Value { return p.context.canvas }

// present shows the whole picture, because a browser clears the canvas's buffer once it has shown it.
func (p *glPresenter) present(l layout, size image.Point, _ []image.Rectangle) error {
	return p.use(func() error {
		return p.renderer.Present(opengl.Output{Size: l.pixels, Rect: l.rect, Clear: true, Crisp: l.mixes(size)})
	})
}
