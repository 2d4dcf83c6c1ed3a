package aseprite

import (
	"fmt"
	"math"
)

// Aseprite blends colours with straight alpha, and rounds after each step. The renderers'
// premultiplied arithmetic would be off by a little, so its steps are followed here.

// pixel is red, green and blue, and then straight alpha.
type pixel [4]uint8

const (
	alpha  = 3 // the index of that channel in a pixel
	opaque = 255
)

// blendMode has the numbers that files use.
type blendMode uint16

const (
	normal blendMode = iota
	multiply
	screen
	overlay
	darken
	lighten
	colorDodge
	colorBurn
	hardLight
	softLight
	difference
	exclusion
	hue
	saturation
	colorize
	luminosity
	addition
	subtract
	divide
)

// mixesChannels reports whether one channel of the result depends on the others.
func (m blendMode) mixesChannels() bool { return m >= hue && m <= luminosity }

// blender lays the pixels of one cel over those below.
type blender struct {
	mode          blendMode
	opacity       int
	oldSaturation bool
}

func (f *File) blenderOf(c cel) (blender, error) {
	b := blender{c.layer.blend, times(int(c.opacity), int(c.layer.opacity)), f.oldSaturation}
	if b.mode > divide {
		return blender{}, fmt.Errorf("blend mode %d is not supported", b.mode)
	}
	if f.mode == grayscale && b.mode.mixesChannels() {
		b.mode = normal // Aseprite exports it so, as greys have no hue.
	}
	return b, nil
}

// blendRow lays the pixels of src over as many of dst.
func (b blender) blendRow(dst, src []byte) {
	for i := 0; i < len(src); i += len(pixel{}) {
		below, above := (*pixel)(dst[i:]), pixel(src[i:])
		switch {
		case above[alpha] == 0:
		case above[alpha] == opaque && b.opacity == opaque && b.mode == normal:
			*below = above // Most pixels are like this. See BenchmarkSheet.
		case b.mode == normal || below[alpha] == 0:
			*below = over(*below, above, b.opacity)
		default:
			*below = b.blend(*below, above)
		}
	}
}

// blend moves from the normal result toward that of the mode, as far as the two pixels are solid.
func (b blender) blend(below, above pixel) pixel {
	plain := over(below, above, b.opacity)
	blended := over(below, b.recolor(below, above), b.opacity)
	belowAlpha, aboveAlpha := int(below[alpha]), times(int(above[alpha]), b.opacity)
	partly := toward(plain, blended, belowAlpha)
	return toward(partly, blended, times(belowAlpha, aboveAlpha))
}

// recolor gives above the colour that the mode makes of the two.
func (b blender) recolor(below, above pixel) pixel {
	if b.mode.mixesChannels() {
		return b.mixChannels(below, above)
	}
	for i := range alpha {
		above[i] = uint8(b.mode.channel(int(below[i]), int(above[i])))
	}
	return above
}

// over is the normal mode.
func over(below, above pixel, opacity int) pixel {
	weight := times(int(above[alpha]), opacity)
	if below[alpha] == 0 || weight == opaque {
		above[alpha] = uint8(weight)
		return above
	}
	total := weight + int(below[alpha]) - times(int(below[alpha]), weight)
	for i := range alpha {
		below[i] += uint8((int(above[i]) - int(below[i])) * weight / total)
	}
	below[alpha] = uint8(total)
	return below
}

// toward moves the colour of from toward that of to, by a weight out of 255.
func toward(from, to pixel, weight int) pixel {
	for i := range alpha {
		from[i] += uint8(times(int(to[i])-int(from[i]), weight))
	}
	return from
}

// times multiplies two fractions of 255. The first may be negative, and Aseprite's way of dividing
// by 255 with two shifts then rounds otherwise than a division would.
func times(a, b int) int {
	rounded := a*b + 128
	return (rounded + rounded>>8) >> 8
}

// quotient divides two fractions of 255, and gives 255 at most.
func quotient(a, b int) int {
	switch {
	case a == 0:
		return 0
	case a >= b:
		return opaque
	}
	return (a*opaque + b/2) / b
}

// channel is the formula of a mode that treats each channel alone.
func (m blendMode) channel(below, above int) int {
	switch m {
	case multiply:
		return times(below, above)
	case screen:
		return below + above - times(below, above)
	case overlay:
		return hardLight.channel(above, below)
	case darken:
		return min(below, above)
	case lighten:
		return max(below, above)
	case colorDodge:
		return quotient(below, opaque-above)
	case colorBurn:
		return opaque - quotient(opaque-below, above)
	case hardLight:
		if 2*above < opaque {
			return multiply.channel(below, 2*above)
		}
		return screen.channel(below, 2*above-opaque)
	case softLight:
		return int(float64(softLightOf(fraction(below), fraction(above))*opaque) + 0.5)
	case difference:
		return max(below-above, above-below)
	case exclusion:
		return below + above - 2*times(below, above)
	case addition:
		return min(below+above, opaque)
	case subtract:
		return max(below-above, 0)
	case divide:
		return quotient(below, above)
	}
	return above
}

func fraction(channel int) float64 { return float64(channel) / opaque }

// softLightOf is the formula of W3C Compositing Level 1.
func softLightOf(below, above float64) float64 {
	strength := float64(2*above) - 1
	if strength <= 0 {
		return below + float64(strength*below*(1-below))
	}
	lifted := math.Sqrt(below)
	if below <= 0.25 {
		lifted = float64((float64((float64(16*below)-12)*below) + 4) * below)
	}
	return below + float64(strength*(lifted-below))
}
