//go:build js

package gl

import (
	"errors"
	"math/rand/v2"
	"syscall/js"
)

// ErrLost is returned by [Open] for a context that the browser has taken away.
var ErrLost = errors.New("the WebGL context is lost")

// Context calls a WebGL2RenderingContext.
type Context struct {
	info        Info
	webgl       js.Value
	methods     map[string]js.Value // bound to webgl
	vertexArray Object
	marker      int
	claimant    js.Value

	onLoss js.Func
	lost   bool

	// staging is memory of JavaScript's, through which data goes both ways.
	staging staging
	color   js.Value // a Float32Array of four
}

// lossEvent is sent to a canvas whose context was taken away.
const lossEvent = "webglcontextlost"

// Open returns a Context for what a canvas's getContext("webgl2") gave.
func Open(webgl js.Value) (*Context, error) {
	class := js.Global().Get("WebGL2RenderingContext")
	if !class.Truthy() || !webgl.InstanceOf(class) {
		return nil, errors.New("the context is not one of WebGL2")
	}
	c := &Context{webgl: webgl, methods: map[string]js.Value{}, marker: int(rand.Int32()), claimant: claimantOf(webgl)}
	if c.call("isContextLost").Bool() {
		return nil, ErrLost
	}
	c.info = c.describe()
	c.vertexArray = c.Create(VertexArray)
	c.color = js.Global().Get("Float32Array").New(4)
	c.onLoss = js.FuncOf(func(_ js.Value, args []js.Value) any {
		c.lost = true
		args[0].Call("preventDefault") // Otherwise the browser never gives the context back.
		return nil
	})
	webgl.Get("canvas").Call("addEventListener", lossEvent, c.onLoss)
	return c, nil
}

func (c *Context) describe() Info {
	vendor, renderer := Enum(VENDOR), Enum(RENDERER)
	if names := c.call("getExtension", "WEBGL_debug_renderer_info"); names.Truthy() {
		vendor, renderer = Enum(names.Get("UNMASKED_VENDOR_WEBGL").Int()), Enum(names.Get("UNMASKED_RENDERER_WEBGL").Int())
	}
	text := func(name Enum) string { return c.parameter(name).String() }
	return Info{Vendor: text(vendor), Renderer: text(renderer), Version: text(VERSION), ES: true}
}

// call calls a method of the context. Each is looked up once, since passing its name takes
// longer than most calls do.
func (c *Context) call(name string, args ...any) js.Value {
	method, ok := c.methods[name]
	if !ok {
		method = c.webgl.Get(name).Call("bind", c.webgl)
		c.methods[name] = method
	}
	return method.Invoke(args...)
}

// Usable reports whether the context has not been lost since it was opened.
func (c *Context) Usable() bool {
	c.lost = c.lost || c.call("isContextLost").Bool()
	return !c.lost
}

// Claim notes that the caller is about to use the context. It returns true if no other Context
// has claimed it since the last time.
func (c *Context) Claim() bool {
	if c.claimant.Index(0).Int() == c.marker {
		return true
	}
	c.claimant.SetIndex(0, c.marker)
	return false
}

// claimantOf returns an array whose one element is the marker of the last Context to claim webgl.
// An element is read faster than a property, whose name would be decoded each time.
func claimantOf(webgl js.Value) js.Value {
	const property = "multiplaneClaimant"
	if !webgl.Get(property).Truthy() {
		webgl.Set(property, []any{-1})
	}
	return webgl.Get(property)
}

// KeepsState reports whether Claim ever returns true.
const KeepsState = true

// MostWrites is the most stretches of one table to send. Each takes two calls of JavaScript.
const MostWrites = 8

// Close deletes the context's own objects, unless they went with it, and stops listening to its canvas.
func (c *Context) Close() {
	if c.Usable() {
		c.Delete(VertexArray, c.vertexArray)
	}
	c.webgl.Get("canvas").Call("removeEventListener", lossEvent, c.onLoss)
	c.onLoss.Release()
}
