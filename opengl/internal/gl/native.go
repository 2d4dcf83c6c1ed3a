//go:build cgo

package gl

import (
	"image"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/render"
)

// Object is the name of a GL object.
type Object = uint32

// None is no object.
const None Object = 0

// Uniform is the location of a uniform.
type Uniform = int32

// Create returns a new object.
func (c *Context) Create(k Kind) Object {
	switch k {
	case Texture:
		gl.GenTextures(1, &c.name)
	case Buffer:
		gl.GenBuffers(1, &c.name)
	case Framebuffer:
		gl.GenFramebuffers(1, &c.name)
	case Renderbuffer:
		gl.GenRenderbuffers(1, &c.name)
	case VertexArray:
		gl.GenVertexArrays(1, &c.name)
	case Program:
		return gl.CreateProgram()
	}
	return c.name
}

// Delete deletes an object, if there is one.
func (c *Context) Delete(k Kind, o Object) {
	c.name = o
	switch k {
	case Texture:
		gl.DeleteTextures(1, &c.name)
	case Buffer:
		gl.DeleteBuffers(1, &c.name)
	case Framebuffer:
		gl.DeleteFramebuffers(1, &c.name)
	case Renderbuffer:
		gl.DeleteRenderbuffers(1, &c.name)
	case VertexArray:
		gl.DeleteVertexArrays(1, &c.name)
	case Program:
		gl.DeleteProgram(o)
	}
}

// Integer returns a number of the context's state, or one of its limits.
func (c *Context) Integer(name Enum) int { return int(c.box(name)[0]) }

// Enable turns a capability on or off.
func (c *Context) Enable(name Enum, on bool) {
	if on {
		gl.Enable(name)
	} else {
		gl.Disable(name)
	}
}

// EnableBlend leaves a caller's other draw buffers alone, where it can.
func (c *Context) EnableBlend(on bool) {
	switch {
	case c.info.ES:
		c.Enable(BLEND, on)
	case on:
		gl.Enablei(BLEND, 0)
	default:
		gl.Disablei(BLEND, 0)
	}
}

// These are OpenGL's functions of the same names.

func (c *Context) Error() Enum                           { return gl.GetError() }
func (c *Context) ActiveTexture(unit Enum)               { gl.ActiveTexture(unit) }
func (c *Context) BindTexture(target Enum, o Object)     { gl.BindTexture(target, o) }
func (c *Context) BindFramebuffer(target Enum, o Object) { gl.BindFramebuffer(target, o) }
func (c *Context) BindVertexArray(o Object)              { gl.BindVertexArray(o) }
func (c *Context) UseProgram(o Object)                   { gl.UseProgram(o) }
func (c *Context) Viewport(b [4]int32)                   { gl.Viewport(b[0], b[1], b[2], b[3]) }
func (c *Context) Scissor(b [4]int32)                    { gl.Scissor(b[0], b[1], b[2], b[3]) }
func (c *Context) DepthMask(on bool)                     { gl.DepthMask(on) }
func (c *Context) DepthFunc(test Enum)                   { gl.DepthFunc(test) }
func (c *Context) Uniform1(u Uniform, x int32)           { gl.Uniform1i(u, x) }
func (c *Context) Uniform4(u Uniform, v [4]int32)        { gl.Uniform4i(u, v[0], v[1], v[2], v[3]) }

func (c *Context) BlendFunc(b Blend) {
	gl.BlendFuncSeparate(b.Source, b.Destination, b.SourceAlpha, b.DestinationAlpha)
}

func (c *Context) UniformLocation(program Object, name string) Uniform {
	return gl.GetUniformLocation(program, gl.Str(name+"\x00"))
}

// AllocateTexture gives the bound texture its storage. Without mipmaps it is complete only if
// it is not filtered.
func (c *Context) AllocateTexture(f Format, size image.Point, layers int) {
	gl.TexParameteri(f.Target, TEXTURE_MIN_FILTER, NEAREST)
	gl.TexParameteri(f.Target, TEXTURE_MAG_FILTER, NEAREST)
	if f.Target == TEXTURE_2D {
		gl.TexImage2D(TEXTURE_2D, 0, int32(f.Internal), int32(size.X), int32(size.Y), 0, f.Layout, f.Scalar, nil)
		return
	}
	gl.TexImage3D(TEXTURE_2D_ARRAY, 0, int32(f.Internal), int32(size.X), int32(size.Y), int32(layers), 0, f.Layout, f.Scalar, nil)
}

// AttachLayer makes a layer of a texture the colour buffer of the bound framebuffer.
func (c *Context) AttachLayer(target Enum, texture Object, layer int) {
	if target == TEXTURE_2D {
		gl.FramebufferTexture2D(FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, texture, 0)
		return
	}
	gl.FramebufferTextureLayer(FRAMEBUFFER, COLOR_ATTACHMENT0, texture, 0, int32(layer))
}

// AttachDepth gives a new renderbuffer its storage, and makes it the bound framebuffer's depth buffer.
func (c *Context) AttachDepth(renderbuffer Object, size image.Point) {
	c.bindRenderbuffer(renderbuffer)
	gl.RenderbufferStorage(RENDERBUFFER, DEPTH_COMPONENT16, int32(size.X), int32(size.Y))
	gl.FramebufferRenderbuffer(FRAMEBUFFER, DEPTH_ATTACHMENT, RENDERBUFFER, renderbuffer)
}

// CopyToTexture copies part of the bound framebuffer to a place in a layer of the bound texture.
func (c *Context) CopyToTexture(target Enum, layer int, to image.Point, part image.Rectangle) {
	b := BoxOf(part)
	if target == TEXTURE_2D {
		gl.CopyTexSubImage2D(TEXTURE_2D, 0, int32(to.X), int32(to.Y), b[0], b[1], b[2], b[3])
		return
	}
	gl.CopyTexSubImage3D(TEXTURE_2D_ARRAY, 0, int32(to.X), int32(to.Y), int32(layer), b[0], b[1], b[2], b[3])
}

// SetIndices fills a buffer, and makes it the bound vertex array's.
func (c *Context) SetIndices(buffer Object, data []byte) {
	gl.BindBuffer(ELEMENT_ARRAY_BUFFER, buffer)
	gl.BufferData(ELEMENT_ARRAY_BUFFER, len(data), unsafe.Pointer(unsafe.SliceData(data)), STATIC_DRAW)
}

// DrawTriangles draws instances of the first of those indices, which are uint16s.
func (c *Context) DrawTriangles(indices, instances int) {
	gl.DrawElementsInstanced(TRIANGLES, int32(indices), UNSIGNED_SHORT, nil, int32(instances))
}

// Clear fills the COLOR or the DEPTH buffer. A depth is taken from the red channel.
func (c *Context) Clear(buffer Enum, color render.Pixel) {
	r, g, b, a := color.Channels()
	c.floats = [4]float32{float32(r) / 255, float32(g) / 255, float32(b) / 255, float32(a) / 255}
	gl.ClearBufferfv(buffer, 0, &c.floats[0])
}

// ReadPixels copies part of the bound framebuffer to rows that begin stride bytes apart.
func (c *Context) ReadPixels(part image.Rectangle, pix []byte, stride int) {
	// GL counts a row in pixels, so any other stride is read a row at a time.
	rows := 1
	if stride%4 == 0 {
		rows = part.Dy()
		gl.PixelStorei(PACK_ROW_LENGTH, int32(stride/4))
	}
	for y := 0; y < part.Dy(); y += rows {
		gl.ReadPixels(int32(part.Min.X), int32(part.Min.Y+y), int32(part.Dx()), int32(rows), RGBA, UNSIGNED_BYTE, unsafe.Pointer(&pix[y*stride]))
	}
	gl.PixelStorei(PACK_ROW_LENGTH, 0)
}

// BindOutput binds the framebuffer of the given name to draw in, and returns its status. That is 0
// if there is none of that name.
func (c *Context) BindOutput(name uint32) Enum {
	if name != 0 && !gl.IsFramebuffer(name) {
		return 0
	}
	gl.BindFramebuffer(DRAW_FRAMEBUFFER, name)
	return gl.CheckFramebufferStatus(DRAW_FRAMEBUFFER)
}

func (c *Context) compile(stage Enum, source string) Object {
	shader := gl.CreateShader(stage)
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	return shader
}

func (c *Context) link(program Object, stages [2]Object) {
	gl.AttachShader(program, stages[0])
	gl.AttachShader(program, stages[1])
	gl.LinkProgram(program)
}

func (c *Context) linked(program Object) bool {
	gl.GetProgramiv(program, LINK_STATUS, &c.ints[0])
	return c.ints[0] != 0
}

func (c *Context) shaderLog(o Object) string  { return readLog(o, gl.GetShaderInfoLog) }
func (c *Context) programLog(o Object) string { return readLog(o, gl.GetProgramInfoLog) }
func (c *Context) deleteShader(o Object)      { gl.DeleteShader(o) }

func readLog(o Object, read func(o uint32, size int32, length *int32, text *uint8)) string {
	text := make([]byte, 4096)
	read(o, int32(len(text)), nil, &text[0])
	log, _, _ := strings.Cut(string(text), "\x00")
	return log
}
