package render

import (
	"errors"
	"fmt"
	"math"
)

// Vec4 is GLSL's vec4. As a colour it is premultiplied red, green, blue and alpha, each 0 to 1.
type Vec4 [4]float32

// Fragment is the pixel that a shader is asked for. In GLSL its fields are color, uv,
// position and source.
type Fragment struct {
	// Color is what the drawable's filter samples here.
	Color Vec4
	// U and V are the place in Source, in texels. On a shape with no image they are in its own space.
	U, V float32
	// X and Y are the pixel's centre on the screen or render target.
	X, Y float32
	// Source is the image. A shape without one has a single white texel.
	Source Texels

	shading *Shading
	dx, dy  int
}

// Texels is an image as a shader reads it. The zero Texels is clear everywhere.
type Texels struct {
	Pix                   []Pixel
	Stride, Width, Height int
}

// At returns a texel, or the nearest one if (x, y) is outside. It is texel in GLSL.
func (t Texels) At(x, y int) Vec4 {
	if t.Width == 0 || t.Height == 0 {
		return Vec4{}
	}
	return t.Pix[min(max(y, 0), t.Height-1)*t.Stride+min(max(x, 0), t.Width-1)].fractions()
}

// Smooth mixes the four texels round (u, v), whose centres are at +0.5. It is smoothTexel in GLSL.
func (t Texels) Smooth(u, v float32) Vec4 {
	split := func(at float32, size int) (int, float32) {
		if !(at > 0.5) { // or NaN
			return 0, 0
		}
		whole, fraction := math.Modf(float64(min(at, float32(size)) - 0.5))
		return int(whole), float32(fraction)
	}
	x, right := split(u, t.Width)
	y, lower := split(v, t.Height)
	return t.At(x, y).Mix(t.At(x+1, y), right).Mix(t.At(x, y+1).Mix(t.At(x+1, y+1), right), lower)
}

// Plus returns a + b.
func (a Vec4) Plus(b Vec4) Vec4 { return Vec4{a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]} }

// Times returns a * b, component by component. No processor fuses it with a later sum.
func (a Vec4) Times(b Vec4) Vec4 {
	return Vec4{float32(a[0] * b[0]), float32(a[1] * b[1]), float32(a[2] * b[2]), float32(a[3] * b[3])}
}

// Scale returns a * x.
func (a Vec4) Scale(x float32) Vec4 { return a.Times(Vec4{x, x, x, x}) }

// Mix goes from a to b as weight goes from 0 to 1.
func (a Vec4) Mix(b Vec4, weight float32) Vec4 {
	return Vec4{
		a[0] + float32((b[0]-a[0])*weight), a[1] + float32((b[1]-a[1])*weight),
		a[2] + float32((b[2]-a[2])*weight), a[3] + float32((b[3]-a[3])*weight),
	}
}

func (p Pixel) fractions() Vec4 {
	const unit = 1.0 / 255
	r, g, b, a := p.Channels()
	return Vec4{float32(float32(r) * unit), float32(float32(g) * unit), float32(float32(b) * unit), float32(float32(a) * unit)}
}

// pixel rounds a colour, and holds it to what a Pixel can be.
func (a Vec4) pixel() Pixel {
	channel := func(x float32, limit uint32) uint32 {
		if !(x > 0) { // or NaN
			return 0
		}
		if x >= 1 {
			return limit
		}
		return min(uint32(float32(x*255)+0.5), limit)
	}
	alpha := channel(a[3], 255)
	return Pack(channel(a[0], alpha), channel(a[1], alpha), channel(a[2], alpha), alpha)
}

// Inputs finds a shader's parameters and attributes by name, for its Go function. Each
// method returns the function that reads one. A name that the GLSL does not declare
// with that type makes [NewShader] fail.
type Inputs struct {
	shader *Shader
	err    error
}

// Float finds a float.
func (in *Inputs) Float(name string) func(*Fragment) float32 {
	read := in.numbers(name, 1, 1, "a float")
	return func(f *Fragment) float32 { return read(f)[0] }
}

// Vector finds a vec2, vec3 or vec4. The components that it lacks are 0.
func (in *Inputs) Vector(name string) func(*Fragment) Vec4 { return in.numbers(name, 2, 4, "a vector") }

// Image finds an Image.
func (in *Inputs) Image(name string) func(*Fragment) Texels {
	i := in.find(in.shader.params, name, 0, 0, "an Image")
	return func(f *Fragment) Texels { return f.shading.images[i] }
}

func (in *Inputs) numbers(name string, least, most int, kind string) func(*Fragment) Vec4 {
	if Named(in.shader.attributes, name) < 0 {
		i := in.find(in.shader.params, name, least, most, kind)
		return func(f *Fragment) Vec4 { return f.shading.material.Params[i].Value }
	}
	i := in.find(in.shader.attributes, name, least, most, kind)
	return func(f *Fragment) Vec4 { return f.shading.triangle.attribute(f.shading.attributes[i], f.dx, f.dy) }
}

func (in *Inputs) find(among []Input, name string, least, most int, kind string) int {
	i := Named(among, name)
	if i < 0 {
		in.err = errors.Join(in.err, fmt.Errorf("%w: its Go function reads %q, which its GLSL does not declare as %s", ErrShader, name, kind))
	} else if size := among[i].Size; size < least || size > most {
		in.err = errors.Join(in.err, fmt.Errorf("%w: its Go function reads %s %s as %s", ErrShader, among[i].Type(), name, kind))
	}
	return i
}
