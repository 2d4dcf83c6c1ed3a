//go:build js

package gl

import (
	"image"
	"syscall/js"

	"github.com/multiplane2d/multiplane/render"
)

// Object is a WebGL object.
type Object = *js.Value

// None is no object. It is never set.
var None Object

// Uniform is the location of a uniform.
type Uniform = js.Value

func objectOf(v js.Value) Object {
	if !v.Truthy() {
		return nil
	}
	return new(v)
}

func valueOf(o Object) js.Value {
	if o == nil {
		return js.Null()
	}
	return *o
}

func (k Kind) name() string {
	return [...]string{
		Texture: "Texture", Buffer: "Buffer", Framebuffer: "Framebuffer", Renderbuffer: "Renderbuffer", VertexArray: "VertexArray", Program: "Program",
	}[k]
}

// Create returns a new object.
func (c *Context) Create(k Kind) Object { return objectOf(c.call("create" + k.name())) }

// Delete deletes an object, if there is one.
func (c *Context) Delete(k Kind, o Object) {
	if o != nil {
		c.call("delete"+k.name(), *o)
	}
}

func (c *Context) parameter(name Enum) js.Value { return c.call("getParameter", name) }

// Integer returns a number of the context's state, or one of its limits. A lost context gives 0.
func (c *Context) Integer(name Enum) int {
	v := c.parameter(name)
	switch {
	case v.Type() == js.TypeNumber:
		return v.Int()
	case v.Truthy():
		return 1
	}
	return 0
}

// Enable turns a capability on or off.
func (c *Context) Enable(name Enum, on bool) {
	if on {
		c.call("enable", name)
	} else {
		c.call("disable", name)
	}
}

// These are OpenGL's functions of the same names.

func (c *Context) Error() Enum                       { return Enum(c.call("getError").Int()) }
func (c *Context) EnableBlend(on bool)               { c.Enable(BLEND, on) }
func (c *Context) ActiveTexture(unit Enum)           { c.call("activeTexture", unit) }
func (c *Context) BindTexture(target Enum, o Object) { c.call("bindTexture", target, valueOf(o)) }
func (c *Context) BindFramebuffer(target Enum, o Object) {
	c.call("bindFramebuffer", target, valueOf(o))
}
func (c *Context) BindVertexArray(o Object)       { c.call("bindVertexArray", valueOf(o)) }
func (c *Context) UseProgram(o Object)            { c.call("useProgram", valueOf(o)) }
func (c *Context) Viewport(b [4]int32)            { c.call("viewport", b[0], b[1], b[2], b[3]) }
func (c *Context) Scissor(b [4]int32)             { c.call("scissor", b[0], b[1], b[2], b[3]) }
func (c *Context) DepthMask(on bool)              { c.call("depthMask", on) }
func (c *Context) DepthFunc(test Enum)            { c.call("depthFunc", test) }
func (c *Context) Uniform1(u Uniform, x int32)    { c.call("uniform1i", u, x) }
func (c *Context) Uniform4(u Uniform, v [4]int32) { c.call("uniform4i", u, v[0], v[1], v[2], v[3]) }

func (c *Context) BlendFunc(b Blend) {
	c.call("blendFuncSeparate", b.Source, b.Destination, b.SourceAlpha, b.DestinationAlpha)
}

func (c *Context) UniformLocation(program Object, name string) Uniform {
	return c.call("getUniformLocation", valueOf(program), name)
}

// AllocateTexture gives the bound texture its storage. One of whole numbers is complete only if
// it is not filtered.
func (c *Context) AllocateTexture(f Format, size image.Point, layers int) {
	c.call("texParameteri", f.Target, TEXTURE_MIN_FILTER, NEAREST)
	c.call("texParameteri", f.Target, TEXTURE_MAG_FILTER, NEAREST)
	if f.Target == TEXTURE_2D {
		c.call("texStorage2D", TEXTURE_2D, 1, f.Internal, size.X, size.Y)
		return
	}
	c.call("texStorage3D", TEXTURE_2D_ARRAY, 1, f.Internal, size.X, size.Y, layers)
}

// AttachLayer makes a layer of a texture the colour buffer of the bound framebuffer.
func (c *Context) AttachLayer(target Enum, texture Object, layer int) {
	if target == TEXTURE_2D {
		c.call("framebufferTexture2D", FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, valueOf(texture), 0)
		return
	}
	c.call("framebufferTextureLayer", FRAMEBUFFER, COLOR_ATTACHMENT0, valueOf(texture), 0, layer)
}

// AttachDepth gives a new renderbuffer its storage, and makes it the bound framebuffer's depth buffer.
func (c *Context) AttachDepth(renderbuffer Object, size image.Point) {
	c.bindRenderbuffer(renderbuffer)
	c.call("renderbufferStorage", RENDERBUFFER, DEPTH_COMPONENT16, size.X, size.Y)
	c.call("framebufferRenderbuffer", FRAMEBUFFER, DEPTH_ATTACHMENT, RENDERBUFFER, valueOf(renderbuffer))
}

// CopyToTexture copies part of the bound framebuffer to a place in a layer of the bound texture.
func (c *Context) CopyToTexture(target Enum, layer int, to image.Point, part image.Rectangle) {
	if target == TEXTURE_2D {
		c.call("copyTexSubImage2D", TEXTURE_2D, 0, to.X, to.Y, part.Min.X, part.Min.Y, part.Dx(), part.Dy())
		return
	}
	c.call("copyTexSubImage3D", TEXTURE_2D_ARRAY, 0, to.X, to.Y, layer, part.Min.X, part.Min.Y, part.Dx(), part.Dy())
}

// SetIndices fills a buffer, and makes it the bound vertex array's.
func (c *Context) SetIndices(buffer Object, data []byte) {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	c.bindBuffer(ELEMENT_ARRAY_BUFFER, buffer)
	c.call("bufferData", ELEMENT_ARRAY_BUFFER, array, STATIC_DRAW)
}

// DrawTriangles draws instances of the first of those indices, which are uint16s.
func (c *Context) DrawTriangles(indices, instances int) {
	c.call("drawElementsInstanced", TRIANGLES, indices, UNSIGNED_SHORT, 0, instances)
}

// Clear fills the COLOR or the DEPTH buffer. A depth is taken from the red channel.
func (c *Context) Clear(buffer Enum, color render.Pixel) {
	r, g, b, a := color.Channels()
	for i, channel := range [...]uint32{r, g, b, a} {
		c.color.SetIndex(i, float64(channel)/255)
	}
	c.call("clearBufferfv", buffer, 0, c.color)
}

// BindOutput binds the canvas to draw in, and returns its status. Framebuffers have no names here,
// so for any name but 0 it returns 0.
func (c *Context) BindOutput(name uint32) Enum {
	if name != 0 {
		return 0
	}
	c.BindFramebuffer(DRAW_FRAMEBUFFER, nil)
	return FRAMEBUFFER_COMPLETE
}

func (c *Context) compile(stage Enum, source string) Object {
	shader := c.call("createShader", stage)
	if shader.Truthy() { // A lost context may give none.
		c.call("shaderSource", shader, source)
		c.call("compileShader", shader)
	}
	return objectOf(shader)
}

func (c *Context) link(program Object, stages [2]Object) {
	if program != nil && stages[0] != nil && stages[1] != nil {
		c.call("attachShader", *program, *stages[0])
		c.call("attachShader", *program, *stages[1])
		c.call("linkProgram", *program)
	}
}

func (c *Context) linked(program Object) bool {
	return program != nil && c.call("getProgramParameter", *program, LINK_STATUS).Truthy()
}

func (c *Context) shaderLog(o Object) string  { return c.log("getShaderInfoLog", o) }
func (c *Context) programLog(o Object) string { return c.log("getProgramInfoLog", o) }
func (c *Context) deleteShader(o Object)      { c.call("deleteShader", valueOf(o)) }

func (c *Context) log(method string, o Object) string {
	if o == nil {
		return ""
	}
	if log := c.call(method, *o); log.Truthy() {
		return log.String()
	}
	return ""
}
