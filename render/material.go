package render

import "image"

// Material is what draws a [Custom] quad: a shader and its parameters, or a command.
type Material struct {
	// Version changes with anything here. It is 0 at an index that is not in use.
	Version uint64
	Shader  *Shader
	Params  []Param // one for each of Shader.Params
	Command Command // if there is no Shader
}

// Vec4 is the value of a parameter. The components that its type lacks are 0.
type Vec4 [4]float32

// Param is a number, a vector or an image.
type Param struct {
	Value Vec4
	Image uint32 // index into Frame.Images, or 0
	Src   Box    // the part of it
}

// Command is the application's own OpenGL code, which draws in a quad's place. The
// viewport is the quad's rectangle, whose top is at y = -1, and the scissor box is
// what can be seen of it. Blending is off, and there is a depth buffer to clear and
// use. It may change any state, but no pixel outside the scissor box.
type Command func(bounds image.Rectangle)
