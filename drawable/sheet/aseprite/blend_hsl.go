package aseprite

import "slices"

// rgb is a colour with channels from 0 to 1. Its methods are the functions that W3C
// Compositing Level 1 gives for the modes that do not treat each channel alone.
type rgb [3]float64

const (
	red = iota
	green
	blue
)

func rgbOf(p pixel) rgb {
	return rgb{fraction(int(p[red])), fraction(int(p[green])), fraction(int(p[blue]))}
}

func (b blender) mixChannels(below, above pixel) pixel {
	under, own := rgbOf(below), rgbOf(above)
	var mixed rgb
	switch b.mode {
	case hue:
		mixed = b.saturate(own, under.saturation()).withLuminosity(under.luminosity())
	case saturation:
		mixed = b.saturate(under, own.saturation()).withLuminosity(under.luminosity())
	case colorize:
		mixed = own.withLuminosity(under.luminosity())
	case luminosity:
		mixed = under.withLuminosity(own.luminosity())
	}
	for i, value := range mixed {
		above[i] = uint8(int(opaque * value))
	}
	return above
}

func (b blender) saturate(c rgb, saturation float64) rgb {
	if b.oldSaturation {
		return c.withOldSaturation(saturation)
	}
	return c.withSaturation(saturation)
}

func (c rgb) lowest() float64     { return min(c[red], c[green], c[blue]) }
func (c rgb) highest() float64    { return max(c[red], c[green], c[blue]) }
func (c rgb) saturation() float64 { return c.highest() - c.lowest() }

func (c rgb) luminosity() float64 {
	return float64(0.3*c[red]) + float64(0.59*c[green]) + float64(0.11*c[blue])
}

func (c rgb) withSaturation(saturation float64) (out rgb) {
	if c.saturation() == 0 {
		return rgb{}
	}
	for i, value := range c {
		out[i] = (value - c.lowest()) * saturation / c.saturation()
	}
	return out
}

// withOldSaturation is withSaturation as Aseprite had it until August 2025, so that an old
// file gets the picture that its artist saw.
func (c rgb) withOldSaturation(saturation float64) rgb {
	out := c.withSaturation(saturation)
	// It set one highest channel with no division, and so with no rounding.
	for i, value := range slices.Backward(c[:]) {
		if value == c.highest() && value > c.lowest() {
			out[i] = saturation
			break
		}
	}
	// It left a channel as it was where that tied with the next for the lowest.
	for _, i := range [...]int{red, green} {
		if c[i] == c.lowest() && c[i+1] == c[i] {
			out[i] = c[i]
			break
		}
	}
	return out
}

func (c rgb) withLuminosity(luminosity float64) rgb {
	change := luminosity - c.luminosity()
	for i := range c {
		c[i] += change
	}
	// Channels that have left the range are brought back by moving all three toward grey.
	grey, lowest, highest := c.luminosity(), c.lowest(), c.highest()
	for i := range c {
		if lowest < 0 {
			c[i] = grey + (c[i]-grey)*grey/(grey-lowest)
		}
		if highest > 1 {
			c[i] = grey + (c[i]-grey)*(1-grey)/(highest-grey)
		}
	}
	return c
}
