package render

import (
	"cmp"
	"image"
	"math"
	"unsafe"

	"github.com/multiplane2d/multiplane/render/shadercode"
)

// Shading gathers what a shader reads of a quad, for a renderer that draws on the CPU. The
// renderer then runs [Shader.Program] on that, or calls Shade. Each goroutine needs its own.
type Shading struct {
	shader *Shader
	layout shadercode.Layout
	inputs [shadercode.MaxInputs]uint32
	images [1 + MaxParams][]uint32
	// These are the only texels of the images that are white and clear.
	white, clear [1]uint32

	evaluator evaluator
	evaluates *Shader
}

// evaluator is the plain way to run a shader.
type evaluator interface {
	Shade(inputs []uint32, images [][]uint32, sampled uint32, column, row int) (pixel uint32, overrun int)
}

// ImageSource gives the pixels of Frame.Images[i], which for a target only its renderer has.
type ImageSource interface {
	Pixels(i uint32) (pix []Pixel, stride int)
}

// Start readies s for a Custom quad of f whose anchor is at the given pixel. If the
// quad is a triangle of g, it must be t's; otherwise both are nil.
func (s *Shading) Start(f *Frame, from ImageSource, q *Quad, d *Detail, anchor image.Point, g *Geometry, t *Triangle) {
	material := &f.Materials[d.Material]
	s.shader = material.Shader
	s.layout = shadercode.Layout{Params: len(s.shader.params), Attributes: len(s.shader.attributes)}
	s.inputs[shadercode.AnchorX], s.inputs[shadercode.AnchorY] = uint32(anchor.X), uint32(anchor.Y)
	s.setMapping(q, d)
	if q.Features&Solid == 0 {
		s.setImage(0, from, q.Image, q.Src)
	} else {
		s.white[0] = uint32(White)
		s.setTexels(0, s.white[:], 1, 1, 1)
	}
	for i, p := range material.Params {
		s.setImage(i+1, from, p.Image, p.Src)
		if s.shader.params[i].Size > 0 {
			s.setFloats(s.layout.Param(i), p.Value[:]...)
		}
	}
	if len(s.shader.attributes) > 0 {
		s.setAttributes(g, t)
	}
}

func (s *Shading) setFloats(slot int, values ...float32) {
	for i, x := range values {
		s.inputs[slot+i] = math.Float32bits(x)
	}
}

func (s *Shading) setMapping(q *Quad, d *Detail) {
	m := d.Mapping
	if q.Features&Mapped == 0 { // The pixels' centres, in halves.
		m = Mapping{U: Plane{Origin: 1, StepX: 2}, V: Plane{Origin: 1, StepY: 2}, Shift: 1}
	}
	setPlane := func(slot int, p Plane) {
		s.inputs[slot], s.inputs[slot+1], s.inputs[slot+2] = uint32(p.Origin), uint32(p.StepX), uint32(p.StepY)
	}
	setPlane(shadercode.PlaneU, m.U)
	setPlane(shadercode.PlaneV, m.V)
	s.setFloats(shadercode.TexelUnit, 1/float32(int32(1)<<m.Shift))
	s.setFloats(shadercode.Scale, cmp.Or(d.Scale, scaleOf(&m)))
}

// scaleOf returns the pixels to a texel: the square root of the area that one covers.
func scaleOf(m *Mapping) float32 {
	area := math.Abs(float64(int64(m.U.StepX)*int64(m.V.StepY) - int64(m.U.StepY)*int64(m.V.StepX)))
	if area == 0 {
		return 1
	}
	// The steps are rounded. Rounding again, more coarsely, makes a scale such as 3 exact.
	const grain = 4096
	return float32(math.Round(float64(int32(1)<<m.Shift)/math.Sqrt(area)*grain) / grain)
}

func (s *Shading) setImage(number int, from ImageSource, index uint32, part Box) {
	if index == 0 || part.Dx() == 0 || part.Dy() == 0 {
		s.setTexels(number, s.clear[:], 0, 0, 0)
		return
	}
	pix, stride := from.Pixels(index)
	pix = pix[int(part.Y0)*stride+int(part.X0):][:(part.Dy()-1)*stride+part.Dx()]
	s.setTexels(number, unsafe.Slice((*uint32)(&pix[0]), len(pix)), part.Dx(), part.Dy(), stride)
}

func (s *Shading) setTexels(number int, texels []uint32, width, height, stride int) {
	s.images[number] = texels
	words := s.inputs[s.layout.Image(number):]
	words[shadercode.ImageWidth], words[shadercode.ImageHeight], words[shadercode.ImageStride] = uint32(width), uint32(height), uint32(stride)
}

func (s *Shading) setAttributes(g *Geometry, t *Triangle) {
	// A corner's share of a point is the area of the triangle that the point makes with the other two.
	const pixel = 256 // in the units of the corners
	share := func(doubledArea int64) float32 { return float32(float64(doubledArea) / float64(t.area)) }
	s.setFloats(shadercode.SecondShare, share(t.last.cross(t.first)), share(pixel*t.last.y), share(-pixel*t.last.x))
	s.setFloats(shadercode.LastShare, share(t.first.cross(t.second)), share(-pixel*t.second.y), share(pixel*t.second.x))
	for i, in := range s.shader.attributes {
		values := g.Attributes[g.Find(in)].Values.Words
		for k := range in.Size {
			at := func(corner int) float32 { return math.Float32frombits(values[int(t.vertices[corner])*in.Size+k]) }
			s.setFloats(s.layout.Attribute(i, k), at(0), at(1)-at(0), at(2)-at(0))
		}
	}
}

// Inputs returns the words and the images that the shader's [shadercode.Layout] lists. They hold until the next Start.
func (s *Shading) Inputs() (words []uint32, images [][]uint32) {
	return s.inputs[:s.layout.Words()], s.images[:s.layout.Images()]
}

// Shade returns what the shader makes of the texel that is sampled at (dx, dy) from the anchor. If that takes
// more than [MaxShaderSteps], overrun is the line of the loop that it was then in, and otherwise 0.
// It defines what a program must give, and is very slow.
func (s *Shading) Shade(texel Pixel, dx, dy int) (shaded Pixel, overrun int) {
	if s.evaluates != s.shader {
		s.evaluator, s.evaluates = s.shader.newEvaluator(), s.shader
	}
	pixel, overrun := s.evaluator.Shade(s.inputs[:], s.images[:], uint32(texel), dx, dy)
	return Pixel(pixel), overrun
}
