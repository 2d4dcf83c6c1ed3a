//go:build js

package opengl_test

import (
	"errors"
	"image"
	"syscall/js"
	"testing"

	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/render/testenv"
)

// newWebGL returns the context of a new canvas of 100 by 70 pixels.
func newWebGL(t testing.TB) js.Value {
	t.Helper()
	document := js.Global().Get("document")
	if !document.Truthy() {
		testenv.Missing(t, "the test needs a browser")
	}
	canvas := document.Call("createElement", "canvas")
	canvas.Set("width", 100)
	canvas.Set("height", 70)
	webgl := canvas.Call("getContext", "webgl2", map[string]any{"antialias": false})
	if !webgl.Truthy() {
		testenv.Missing(t, "the browser has no WebGL2")
	}
	// A browser allows only a few contexts at a time.
	loser := webgl.Call("getExtension", "WEBGL_lose_context")
	t.Cleanup(func() { loser.Call("loseContext") })
	return webgl
}

// rendererIn makes a renderer, in which any GL error fails the test.
func rendererIn(t testing.TB, webgl js.Value, o opengl.Options) *opengl.Renderer {
	t.Helper()
	r, err := o.NewWebGL(webgl)
	check(t, err)
	t.Cleanup(func() {
		check(t, r.Close())
		if code := webgl.Call("getError").Int(); code != 0 {
			t.Errorf("the GL error %#x is left", code)
		}
	})
	return r
}

func newRenderer(t testing.TB, o opengl.Options) *opengl.Renderer {
	t.Helper()
	return rendererIn(t, newWebGL(t), o)
}

func TestSuiteOnWebGL(t *testing.T) {
	webgl := newWebGL(t)
	rendertest.Run(t, func(t *testing.T) render.Renderer { return rendererIn(t, webgl, opengl.Options{Exclusive: true}) },
		rendertest.Options{Accuracy: rendertest.Hardware, Seeds: 1})
}

func TestPresentingOnACanvas(t *testing.T) {
	for _, o := range []opengl.Options{{Exclusive: true}, tiny} {
		s, webgl := newStage(t, o, 100, 70), newWebGL(t)
		s.r = rendererIn(t, webgl, o)
		s.fadedGroups(30, 30)
		s.drawLike(8)
		want, got := image.NewRGBA(s.frame.Region), image.NewRGBA(s.frame.Region)
		check(t, s.r.Read(want))
		check(t, s.r.Present(opengl.Output{Size: image.Pt(100, 70), Clear: true}))

		copied := js.Global().Get("OffscreenCanvas").New(100, 70).Call("getContext", "2d")
		copied.Call("drawImage", webgl.Get("canvas"), 0, 0)
		js.CopyBytesToGo(got.Pix, copied.Call("getImageData", 0, 0, 100, 70).Get("data"))
		compare(t, got, want, 0)
	}
}

func TestRenderersShareACanvas(t *testing.T) {
	webgl := newWebGL(t)
	var stages []*stage
	for _, exclusive := range []bool{true, true, false} {
		s := newStage(t, opengl.Options{}, 100, 70)
		s.r = rendererIn(t, webgl, opengl.Options{Exclusive: exclusive})
		s.scatter(10+len(stages), render.Normal)
		stages = append(stages, s)
	}
	for range 3 {
		for _, s := range stages {
			s.screen.Background.R += 40
			s.drawLike(0)
		}
	}
}

// await calls a method, and waits until the canvas has had an event and every listener has run.
func await(webgl js.Value, event string, on js.Value, method string) {
	done := make(chan struct{})
	signal := js.FuncOf(func(js.Value, []js.Value) any {
		close(done)
		return nil
	})
	defer signal.Release()
	later := js.Global().Get("setTimeout").Call("bind", js.Global(), signal, 0)
	webgl.Get("canvas").Call("addEventListener", event, later, map[string]any{"once": true})
	on.Call(method)
	<-done
}

func TestALostCanvasComesBack(t *testing.T) {
	s, webgl := newStage(t, opengl.Options{}, 100, 70), newWebGL(t)
	s.r = rendererIn(t, webgl, opengl.Options{Exclusive: true})
	s.scatter(50, render.Normal)
	s.drawLike(0)

	loser := webgl.Call("getExtension", "WEBGL_lose_context")
	expectLost := func(when string, err error) {
		if !errors.Is(err, opengl.ErrContextLost) {
			t.Errorf("%s: got %v, want ErrContextLost", when, err)
		}
	}
	await(webgl, "webglcontextlost", loser, "loseContext")
	expectLost("Reset while lost", s.r.Reset())
	await(webgl, "webglcontextrestored", loser, "restoreContext")
	_, err := s.r.Draw(s.frame)
	expectLost("Draw before Reset", err)
	check(t, s.r.Reset())
	s.drawLike(0)
}

func TestASteadyFrameMakesFewCalls(t *testing.T) {
	s, webgl := newStage(t, opengl.Options{}, 640, 400), newWebGL(t)
	calls := 0
	names := js.Global().Get("Object").Call("keys", js.Global().Get("WebGL2RenderingContext").Get("prototype"))
	for i := range names.Length() {
		name := names.Index(i).String()
		method := webgl.Get(name)
		if method.Type() != js.TypeFunction {
			continue
		}
		webgl.Set(name, js.FuncOf(func(_ js.Value, args []js.Value) any {
			calls++
			list := []any{webgl}
			for _, arg := range args {
				list = append(list, arg)
			}
			return method.Call("call", list...)
		}))
	}
	s.r = rendererIn(t, webgl, opengl.Options{Exclusive: true})
	ids := s.scatter(5000, render.Normal, render.Add)
	for range 3 {
		calls = 0
		for _, id := range ids {
			s.edit(id, nudge)
		}
		s.draw()
		check(t, s.r.Present(opengl.Output{Size: image.Pt(100, 70), Clear: true}))
	}
	t.Logf("%d calls", calls)
	if calls == 0 || calls > 24 {
		t.Errorf("moving 5,000 sprites and presenting took %d calls of WebGL, want at most 24", calls)
	}
}
