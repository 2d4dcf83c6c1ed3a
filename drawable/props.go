package drawable

import (
	"fmt"
	"image/color"
	"math"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// Props is how a drawable looks. Zero Props plus an Image draws that image as it
// is, with its top left corner at (0, 0).
//
// The image is flipped within its own rectangle, scaled about its origin, turned
// about its pivot, and placed with its origin at X, Y.
//
// Antialias works with any filter, and on lines thinner than a pixel. It makes a rectangle nine quads,
// which are resolved on one thread. It does nothing for groups, nine-slices, repeats, tiles and meshes,
// nor in the four blend modes that act on clear pixels. Hit tests go by the hard edges.
type Props struct {
	// X and Y are in the parent's space, with y growing downward.
	X, Y float64
	// Siblings draw in ascending order of Z, then Tie, then acquisition.
	Z     float64
	Image Image
	// OriginX and OriginY are fractions of the size: (0.5, 1) is a character's feet.
	OriginX, OriginY float64
	// Opacity is held to the range 0 to 1.
	Opacity Factor
	Tie     int32
	Flip    Flip
	Filter  Filter
	Blend   render.Blend
	// Hidden hides the drawable and, for a group, all that it holds.
	Hidden bool

	// Scale multiplies both ScaleX and ScaleY. A negative scale mirrors.
	Scale, ScaleX, ScaleY Factor
	// Rotation is in degrees, clockwise. Quarter turns are exact.
	Rotation float64
	// PivotX and PivotY are measured from the origin, in pixels before scaling.
	PivotX, PivotY float64
	// Color multiplies the pixels.
	Color Color
	// Flash moves the pixels toward its colour, as far as its alpha says.
	Flash color.NRGBA
	Tint  Tint
	// Light darkens or brightens, from -100 to 100. A Tint takes its place.
	Light int8
	// Passthrough makes hit tests ignore the drawable and all that it holds.
	Passthrough bool
	// Antialias fades the edges of a sprite, a [Rect], a [Line] or a particle by how much of each
	// pixel they cover. Neighbours that have it show a faint seam where they meet.
	Antialias bool
}

// The system keeps the two halves of Props apart, each in one cache line. The fields of
// placement and then of style are those of Props, in the same order. Set compares them as
// words, so no byte may be padding.
type (
	// placement is all that most sprites have.
	placement struct {
		X, Y, Z          float64
		Image            Image
		OriginX, OriginY float64
		Opacity          Factor
		Tie              int32
		Flip             Flip
		Filter           Filter
		Blend            render.Blend
		Hidden           bool
	}
	// style is zero for most sprites, and then neither a push nor a frame looks at it.
	style struct {
		Scale, ScaleX, ScaleY Factor
		Rotation              float64
		PivotX, PivotY        float64
		Color                 Color
		Flash                 color.NRGBA
		Tint                  Tint
		Light                 int8
		Passthrough           bool
		Antialias             bool
	}
)

// problem names what makes p impossible to draw, if anything does.
func (p *Props) problem() string {
	// A sum is finite only if all its terms are, which settles nearly every push with one test.
	sum := (p.X + p.Y + p.Z) + (p.OriginX + p.OriginY + p.Opacity.Value()) +
		(p.Scale.Value() + p.ScaleX.Value() + p.ScaleY.Value()) + (p.Rotation + p.PivotX + p.PivotY)
	suspect := !geom.Finite(sum)
	switch {
	case suspect && !geom.AllFinite(p.X, p.Y, p.Z):
		return "X, Y or Z is not finite"
	case suspect && !geom.AllFinite(p.OriginX, p.OriginY, p.PivotX, p.PivotY):
		return "the origin or pivot is not finite"
	case suspect && !geom.AllFinite(p.Scale.Value(), p.ScaleX.Value(), p.ScaleY.Value(), p.Rotation):
		return "the scale or rotation is not finite"
	case suspect && !geom.Finite(p.Opacity.Value()):
		return "the opacity is not finite"
	case p.Tint.Amount > 100 || p.Tint.Dim > 100:
		return "the tint's amount or dim is above 100"
	case p.Light < -100 || p.Light > 100:
		return "the light is outside -100 to 100"
	case p.Flip > FlipXY || p.Filter > Crisp || p.Blend >= render.BlendCount:
		return "unknown flip, filter or blend mode"
	}
	return ""
}

// depth returns the Z to sort by. One that is not finite must not upset the order of the others.
func (p *placement) depth() float64 {
	if !geom.Finite(p.Z) {
		return 0
	}
	return p.Z
}

func (p *placement) position() geom.Vec { return geom.V(p.X, p.Y) }
func (p *placement) origin() geom.Vec   { return geom.V(p.OriginX, p.OriginY) }

func (s *style) scale() geom.Vec { return scaleOf(s.Scale, s.ScaleX, s.ScaleY) }

func scaleOf(both, x, y Factor) geom.Vec {
	return geom.V(float64(x.Value()*both.Value()), float64(y.Value()*both.Value()))
}

// transformed reports whether s scales or turns.
func (s *style) transformed() bool {
	return s.Scale.bits|s.ScaleX.bits|s.ScaleY.bits != 0 || s.Rotation != 0
}

// finiteTransform reports whether its scales and its rotation are. It may also be false for huge ones.
func (s *style) finiteTransform() bool {
	return geom.Finite(s.Scale.Value() + s.ScaleX.Value() + (s.ScaleY.Value() + s.Rotation))
}

func (s *style) recolored() bool { return s.Tint.Amount != 0 || s.Light != 0 || s.Flash.A != 0 }

// recolors gives tint or light, and flash, in the form that renderers apply.
// The weights and the light's two end points are those of AGS's software renderer.
func (s *style) recolors() (steps [2]render.Recolor) {
	switch {
	case s.Tint.Amount != 0:
		steps[0] = s.Tint.recolor()
	case s.Light > 0:
		steps[0] = render.Recolor{Toward: render.Pack(248, 248, 248, 255), Weight: 2*uint16(s.Light) + 1}
	case s.Light < 0:
		steps[0] = render.Recolor{Toward: render.Pack(8, 8, 8, 255), Weight: 2*uint16(-s.Light) + 1}
	}
	if f := s.Flash; f.A != 0 {
		// The weight is out of 256, so the upper half of the alphas gain one.
		weight := uint16(f.A) + uint16(f.A/128)
		steps[1] = render.Recolor{Toward: render.Pack(uint32(f.R), uint32(f.G), uint32(f.B), 255), Weight: weight}
	}
	return steps
}

// Factor is a multiplier whose zero value is 1, which leaves a real 0 free to
// mean nothing at all. Make one with [Times].
type Factor struct{ bits uint64 }

// bitsOfOne is 1.0 as a float64.
const bitsOfOne = 0x3ff << 52

// Times returns the Factor that multiplies by x.
func Times(x float64) Factor { return Factor{math.Float64bits(x) ^ bitsOfOne} }

// Value returns the number that f multiplies by.
func (f Factor) Value() float64 { return math.Float64frombits(f.bits ^ bitsOfOne) }

func (f Factor) String() string { return fmt.Sprint(f.Value()) }

// Color is a colour to multiply by, with straight alpha. Its zero value is
// opaque white, which changes nothing.
type Color struct {
	inverted uint32 // It has red in the lowest byte and alpha in the highest.
}

// RGB returns an opaque Color.
func RGB(r, g, b uint8) Color { return RGBA(r, g, b, 255) }

// RGBA returns a Color with straight alpha.
func RGBA(r, g, b, a uint8) Color {
	return Color{^(uint32(r) | uint32(g)<<8 | uint32(b)<<16 | uint32(a)<<24)}
}

// ColorOf returns any colour of the standard library's as a Color.
func ColorOf(c color.Color) Color {
	straight := color.NRGBAModel.Convert(c).(color.NRGBA)
	return RGBA(straight.R, straight.G, straight.B, straight.A)
}

// NRGBA returns the colour's channels.
func (c Color) NRGBA() color.NRGBA {
	all := ^c.inverted
	return color.NRGBA{R: uint8(all), G: uint8(all >> 8), B: uint8(all >> 16), A: uint8(all >> 24)}
}

// factor folds a colour and an opacity into the one factor that renderers apply.
func (c Color) factor(opacity Factor) render.Pixel {
	o := opacity.Value()
	if o <= 0 {
		return 0
	}
	straight := c.NRGBA()
	if o < 1 {
		straight.A = uint8(render.Mul(uint32(straight.A), uint32(float64(255*o)+0.5)))
	}
	return render.Premultiply(straight)
}

// Tint recolours as Adventure Game Studio's tint does: pixels take the hue and
// saturation of the colour and keep their own brightness. The zero Tint is none.
type Tint struct {
	R, G, B uint8
	// Amount is how much of the tinted colour is mixed in, 0 to 100.
	Amount uint8
	// Dim darkens the tinted colour, 0 to 100. It is 100 minus AGS's luminance.
	Dim uint8
}

func (t Tint) recolor() render.Recolor {
	toward := render.White
	if top := uint32(max(t.R, t.G, t.B)); top != 0 {
		full := func(c uint8) uint32 { return (uint32(c)*255 + top/2) / top }
		toward = render.Pack(full(t.R), full(t.G), full(t.B), 255)
	}
	// AGS counts both the amount and the luminance out of 250.
	const whole = 250
	weight := uint16(t.Amount)*whole/100 + 1
	if t.Amount == 100 {
		weight = 256
	}
	luminance := (100 - uint32(t.Dim)) * whole / 100
	dim := ((whole-luminance)*255 + whole/2) / whole
	return render.Recolor{Toward: toward, Weight: weight, Dim: uint8(dim), ByValue: true}
}

// Flip mirrors an image inside its own rectangle.
type Flip uint8

// FlipX swaps left and right, and FlipY top and bottom.
const (
	FlipX Flip = 1 << iota
	FlipY
	FlipXY = FlipX | FlipY
)

// Filter is how an image is sampled when it does not lie on the pixel grid.
//
// A mipmap is made when an image is first shrunk, adds about a third to its memory, and follows edits.
// Crisp keeps an enlarged copy for each whole zoom in use, and frees old ones once they pile up.
//
// Meshes, drawables with a material, and render targets that are used as tiles, repeats or masks have
// neither. For those, Linear takes four texels of the image itself and Crisp acts as Nearest. Crisp
// also does so for an image whose copy would pass 16 million pixels, or 8,192 a side.
type Filter uint8

const (
	// Nearest takes the closest texel, which suits pixel art at whole zooms.
	Nearest Filter = iota
	// Linear mixes the four closest texels. Below half size it takes them from a mipmap.
	Linear
	// Crisp keeps texels square and mixes only their borders, so that pixel art does not shimmer
	// at fractional zooms and angles. It shrinks as Linear does.
	Crisp
)
