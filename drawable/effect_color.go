package drawable

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// ColorMatrix works out each pixel's red, green, blue and alpha by one row. A row has the
// weights of those four, as straight colour from 0 to 1, and a number to add. Clear pixels stay clear.
type ColorMatrix [4][5]float64

// MaxMatrixWeight is the furthest from 0 that a number of a [ColorMatrix] may be.
const MaxMatrixWeight = 1e6

// luminance returns the shares of red, green and blue in the brightness of sRGB.
func luminance() [3]float64 { return [3]float64{0.2126, 0.7152, 0.0722} }

// Grey returns the matrix that leaves only brightness.
func Grey() ColorMatrix { return Saturation(0) }

// Saturation returns the matrix that multiplies saturation: 0 gives grey, and 1 changes nothing.
func Saturation(factor float64) ColorMatrix {
	m := ColorMatrix{3: {3: 1}}
	for row := range 3 {
		for column, share := range luminance() {
			m[row][column] = float64(share * (1 - factor))
		}
		m[row][row] += factor
	}
	return m
}

// HueRotation returns the matrix that turns hues from red toward green, and keeps their brightness.
// It is that of CSS's hue-rotate().
func HueRotation(degrees float64) ColorMatrix {
	turn, share := geom.Turn(degrees), luminance()
	cos, sin := turn.XX, turn.YX
	red := [3]float64{-share[0], -share[1], 1 - share[2]}
	blue := [3]float64{share[0] - 1, share[1], share[2]}
	m := Saturation(cos)
	for column := range 3 {
		// Green makes up for the brightness that red and blue gain.
		green := -(float64(share[0]*red[column]) + float64(share[2]*blue[column])) / share[1]
		m[0][column] += float64(sin * red[column])
		m[1][column] += float64(sin * green)
		m[2][column] += float64(sin * blue[column])
	}
	return m
}

func (m ColorMatrix) copied() Effect { return m }
func (ColorMatrix) reach() reach     { return reach{} }

func (m ColorMatrix) appendSignature(to []byte) []byte {
	for row := range m {
		to = appendNumbers(to, "row", m[row][:]...)
	}
	return to
}

func (m ColorMatrix) problem() string {
	for _, row := range m {
		for _, x := range row {
			if !(math.Abs(x) <= MaxMatrixWeight) {
				return "a number of its matrix is not finite, or is further than a million from 0"
			}
		}
	}
	return ""
}

func (m ColorMatrix) apply(p *effectPlan) {
	l := p.shade(p.shader(colorMatrixShader), image.Point{})
	for row := range m {
		for column, x := range m[row] {
			l.params[column][row] = float32(x)
		}
	}
}

const colorMatrixShader = `uniform vec4 ofRed, ofGreen, ofBlue, ofAlpha, added;

vec4 shade(Fragment f) {
	vec3 straight = f.color.rgb * (1.0 / max(f.color.a, 1.0 / 256.0));
	vec4 c = clamp(ofRed * straight.r + ofGreen * straight.g + ofBlue * straight.b + ofAlpha * f.color.a + added, 0.0, 1.0);
	return vec4(c.rgb, 1) * (f.color.a > 0.0 ? c.a : 0.0);
}`

// PaletteSwap replaces colours. A pixel takes the first [Swap] that matches it, or stays as it is.
//
// Colours that the [Linear] filter has mixed do not match.
type PaletteSwap []Swap

// Swap replaces the pixels that have the colour From, whatever their alpha. From is opaque.
// The alpha of To multiplies theirs.
type Swap struct{ From, To Color }

func (s PaletteSwap) copied() Effect { return slices.Clone(s) }
func (PaletteSwap) reach() reach     { return reach{} }

func (s PaletteSwap) appendSignature(to []byte) []byte {
	to = appendNumbers(to, "palette")
	for _, swap := range s {
		to = appendNumbers(to, "to", float64(swap.From.inverted), float64(swap.To.inverted))
	}
	return to
}

func (s PaletteSwap) problem() string {
	if slices.ContainsFunc(s, func(swap Swap) bool { return swap.From.NRGBA().A != 255 }) {
		return "a colour that it replaces is not opaque"
	}
	return ""
}

func (s PaletteSwap) checkLimit() error {
	if len(s) > MaxSwaps {
		return fmt.Errorf("a palette swap of %d colours is %w of %d", len(s), render.ErrLimit, MaxSwaps)
	}
	return nil
}

func (s PaletteSwap) apply(p *effectPlan) {
	if len(s) > 0 {
		p.shade(p.shader(paletteShader), image.Point{}).swaps = s
	}
}

// paletteShader reads a row of two texels for each swap. Premultiplying leaves a channel up to half a step off.
const paletteShader = `uniform Image swaps;

vec4 shade(Fragment f) {
	vec4 result = f.color;
	for (int i = swaps.size.y - 1; i >= 0; i--) {
		vec3 off = abs(texel(swaps, ivec2(0, i)).rgb * f.color.a - f.color.rgb);
		result = max(off.r, max(off.g, off.b)) < 0.5 / 255.0 ? texel(swaps, ivec2(1, i)) * f.color.a : result;
	}
	return result;
}`
