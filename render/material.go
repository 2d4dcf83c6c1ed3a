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

// Shading runs shaders' Go functions, for a renderer that draws on the CPU. Each
// goroutine needs its own, which must not be copied.
type Shading struct {
	fragment   Fragment
	material   *Material
	quad       *Quad
	detail     *Detail
	triangle   *Triangle
	anchor     image.Point
	images     []Texels // indexed as the parameters are
	attributes [MaxAttributes]*Attribute
	white      [1]Pixel
}

// ImageSource gives the pixels of Frame.Images[i], which for a target only its renderer has.
type ImageSource interface {
	Pixels(i uint32) (pix []Pixel, stride int)
}

// Start readies s for a Custom quad of f whose anchor is at the given pixel. If the
// quad is a triangle of g, it must be t's; otherwise both are nil.
func (s *Shading) Start(f *Frame, from ImageSource, q *Quad, d *Detail, anchor image.Point, g *Geometry, t *Triangle) {
	part := func(i uint32, src Box) Texels {
		if i == 0 || src.Dx() == 0 || src.Dy() == 0 {
			return Texels{}
		}
		pix, stride := from.Pixels(i)
		return Texels{pix[int(src.Y0)*stride+int(src.X0):], stride, src.Dx(), src.Dy()}
	}
	s.material, s.quad, s.detail, s.triangle, s.anchor = &f.Materials[d.Material], q, d, t, anchor
	s.white[0], s.fragment = White, Fragment{Source: Texels{s.white[:], 1, 1, 1}, shading: s}
	if q.Features&Solid == 0 {
		s.fragment.Source = part(q.Image, q.Src)
	}
	s.images = s.images[:0]
	for _, p := range s.material.Params {
		s.images = append(s.images, part(p.Image, p.Src))
	}
	for i, in := range s.material.Shader.attributes {
		s.attributes[i] = &g.Attributes[g.Find(in)]
	}
}

// Shade returns what the shader makes of the texel that is sampled at (dx, dy) from the anchor.
func (s *Shading) Shade(texel Pixel, dx, dy int) Pixel {
	f := &s.fragment
	f.Color, f.dx, f.dy = texel.fractions(), dx, dy
	f.X, f.Y, f.U, f.V = float32(s.anchor.X+dx)+0.5, float32(s.anchor.Y+dy)+0.5, float32(dx)+0.5, float32(dy)+0.5
	if s.quad.Features&Mapped != 0 {
		m := &s.detail.Mapping
		unit := 1 / float32(int32(1)<<m.Shift)
		f.U, f.V = float32(m.U.At(dx, dy))*unit, float32(m.V.At(dx, dy))*unit
	}
	return s.material.Shader.shade(f).pixel()
}
