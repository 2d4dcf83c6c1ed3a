//go:build cgo || js

// Package gl is the part of OpenGL that the renderer uses, which OpenGL 3.3, OpenGL ES 3.0 and
// WebGL2 all have. [Context] has the same methods in each build: with cgo they call the current
// context through go-gl, and in a browser they call a WebGL2RenderingContext. Most are named
// as in OpenGL, whose reference describes them.
package gl

import "image"

// Enum is one of OpenGL's constants.
type Enum = uint32

// Kind is a kind of object.
type Kind uint8

// The kinds.
const (
	Texture Kind = iota
	Buffer
	Framebuffer
	Renderbuffer
	VertexArray
	Program
)

// Format describes a texture and its texels. Target is TEXTURE_2D or TEXTURE_2D_ARRAY.
type Format struct{ Target, Internal, Layout, Scalar Enum }

// Write replaces a rectangle in a layer of an array texture. Data has its rows with no gaps.
type Write struct {
	Texture Object
	Format  Format
	Layer   int
	Rect    image.Rectangle
	Data    []byte
}

// Info is what a context says of itself.
type Info struct {
	Vendor, Renderer, Version string
	ES                        bool // OpenGL ES or WebGL
}

// Link compiles the two stages of a program and links them. It does not wait for the result, so that
// a driver may work on several programs at once. [Context.Log] gives the result.
func (c *Context) Link(vertex, fragment string) Linking {
	l := Linking{Program: c.Create(Program)}
	l.stages = [2]Object{c.compile(VERTEX_SHADER, vertex), c.compile(FRAGMENT_SHADER, fragment)}
	c.link(l.Program, l.stages)
	return l
}

// Linking is a program whose result has not been asked for.
type Linking struct {
	Program Object
	stages  [2]Object
}

// Log waits for a program. If the driver refused it, Log deletes it and returns the driver's reasons.
func (c *Context) Log(l Linking) (log string, linked bool) {
	linked = c.linked(l.Program)
	if !linked {
		log = c.shaderLog(l.stages[0]) + c.shaderLog(l.stages[1]) + c.programLog(l.Program)
		c.Delete(Program, l.Program)
	}
	// They last as long as the program does.
	c.deleteShader(l.stages[0])
	c.deleteShader(l.stages[1])
	return log, linked
}

// Info describes the context.
func (c *Context) Info() Info { return c.info }

// VertexArray returns a vertex array that lasts as long as c.
func (c *Context) VertexArray() Object { return c.vertexArray }

// BoxOf returns the corner and the size of r.
func BoxOf(r image.Rectangle) [4]int32 {
	return [4]int32{int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy())}
}
