package drawable

import (
	"fmt"
	"image/color"
	"math"

	"github.com/multiplane2d/multiplane/render"
)

// Props is how a drawable looks. Zero Props plus an Image draws that image as it
// is, with its top left corner at (0, 0).
//
// The image is flipped within its own rectangle, scaled about its origin, turned
// about its pivot, and placed with its origin at X, Y.
type Props struct {
	// X and Y are in the parent's space, with y growing downward.
	X, Y float64
	// Siblings draw in ascending order of Z, then Tie, then acquisition.
	Z     float64
	Image Image
	// OriginX and OriginY are fractions of the size: (0.5, 1) is a character's feet.
	OriginX, OriginY float64
	// A negative scale mirrors.
	ScaleX, ScaleY Factor
	// Rotation is in degrees, clockwise. Quarter turns are exact.
	Rotation float64
	// PivotX and PivotY are measured from the origin, in pixels before scaling.
	PivotX, PivotY float64
	// Opacity is held to the range 0 to 1.
	Opacity Factor
	Tie     int32

	// Color multiplies the pixels.
	Color Color
	// Flash moves the pixels toward its colour, as far as its alpha says.
	Flash color.NRGBA
	Tint  Tint
	// Light darkens or brightens, from -100 to 100. A Tint takes its place.
	Light int8

	Flip   Flip
	Filter Filter
	Blend  render.Blend
	// Hidden hides the drawable and, for a group, all that it holds.
	Hidden bool
	// Passthrough makes hit tests ignore the drawable and all that it holds.
	Passthrough bool
	_           uint8 // Set compares Props as words, so no byte may be padding
}

// Factor is a multiplier whose zero value is 1, which leaves a real 0 free to
// mean nothing at all. Make one with [Times].
type Factor struct{ bits uint64 }

const bitsOfOne = 0x3ff << 52

// Times returns the Factor that multiplies by x.
func Times(x float64) Factor { return Factor{math.Float64bits(x) ^ bitsOfOne} }

// Value returns the number that f multiplies by.
func (f Factor) Value() float64 { return math.Float64frombits(f.bits ^ bitsOfOne) }

func (f Factor) String() string { return fmt.Sprint(f.Value()) }

// Color is a colour to multiply by, with straight alpha. Its zero value is
// opaque white, which changes nothing.
type Color struct{ r, g, b, a uint8 } // inverted

// RGB returns an opaque Color.
func RGB(r, g, b uint8) Color { return RGBA(r, g, b, 255) }

// RGBA returns a Color with straight alpha.
func RGBA(r, g, b, a uint8) Color { return Color{^r, ^g, ^b, ^a} }

// NRGBA returns the colour's channels.
func (c Color) NRGBA() color.NRGBA { return color.NRGBA{R: ^c.r, G: ^c.g, B: ^c.b, A: ^c.a} }

// factor folds a colour and an opacity into the one factor that renderers apply.
func (c Color) factor(opacity Factor) render.Pixel {
	straight := c.NRGBA()
	if o := opacity.Value(); o <= 0 {
		return 0
	} else if o < 1 {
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

// Flip mirrors an image inside its own rectangle.
type Flip uint8

// FlipX swaps left and right, and FlipY top and bottom.
const (
	FlipX Flip = 1 << iota
	FlipY
	FlipXY = FlipX | FlipY
)

// Filter is how an image is sampled when it does not lie on the pixel grid.
type Filter uint8

// Nearest keeps pixel art crisp. Linear mixes the four closest texels.
const (
	Nearest Filter = iota
	Linear
)

func finite(x float64) bool { return x-x == 0 }

func allFinite(xs ...float64) bool {
	var zero float64
	for _, x := range xs {
		zero += x - x
	}
	return zero == 0
}

// problem names what makes p impossible to draw, if anything does.
func (p *Props) problem() string {
	switch {
	case !allFinite(p.X, p.Y, p.Z):
		return "X, Y or Z is not finite"
	case !allFinite(p.OriginX, p.OriginY, p.PivotX, p.PivotY):
		return "the origin or pivot is not finite"
	case !allFinite(p.ScaleX.Value(), p.ScaleY.Value(), p.Rotation):
		return "the scale or rotation is not finite"
	case !finite(p.Opacity.Value()):
		return "the opacity is not finite"
	case p.Tint.Amount > 100 || p.Tint.Dim > 100:
		return "the tint's amount or dim is above 100"
	case p.Light < -100 || p.Light > 100:
		return "the light is outside -100 to 100"
	case p.Flip > FlipXY || p.Filter > Linear || p.Blend >= render.BlendCount:
		return "unknown flip, filter or blend mode"
	}
	return ""
}

func (p *Props) recolored() bool { return p.Tint.Amount != 0 || p.Light != 0 || p.Flash.A != 0 }

// untransformed reports whether p only moves its image.
func (p *Props) untransformed() bool {
	return p.ScaleX.bits|p.ScaleY.bits == 0 && p.Rotation == 0 && p.Flip == 0
}

// recolors gives tint or light, and flash, in the form that renderers apply.
// The weights and the light's two end points are those of AGS's software renderer.
func (p *Props) recolors() (steps [2]render.Recolor) {
	switch t := p.Tint; {
	case t.Amount != 0:
		toward := render.White
		if top := uint32(max(t.R, t.G, t.B)); top != 0 {
			full := func(c uint8) uint32 { return (uint32(c)*255 + top/2) / top }
			toward = render.Pack(full(t.R), full(t.G), full(t.B), 255)
		}
		weight := uint16(t.Amount)*25/10 + 1
		if t.Amount == 100 {
			weight = 256
		}
		lum := (100 - uint32(t.Dim)) * 25 / 10
		steps[0] = render.Recolor{Toward: toward, Weight: weight, Dim: uint8(((250-lum)*255 + 125) / 250), ByValue: true}
	case p.Light > 0:
		steps[0] = render.Recolor{Toward: render.Pack(248, 248, 248, 255), Weight: 2*uint16(p.Light) + 1}
	case p.Light < 0:
		steps[0] = render.Recolor{Toward: render.Pack(8, 8, 8, 255), Weight: 2*uint16(-p.Light) + 1}
	}
	if f := p.Flash; f.A != 0 {
		toward := render.Pack(uint32(f.R), uint32(f.G), uint32(f.B), 255)
		steps[1] = render.Recolor{Toward: toward, Weight: uint16(f.A) + uint16(f.A>>7)}
	}
	return steps
}
