package ags

import (
	"image/color"
	"strconv"
	"strings"
)

// The colour numbers that AGS draws controls and text windows with.
const (
	colorGrey     = 7
	colorDarkGrey = 8
	colorYellow   = 14
	colorWhite    = 15
	colorBlack    = 16
)

// A colorTable turns a game's colour numbers into colours.
type colorTable struct {
	palette  *palette // of an 8-bit game, or nil
	sixteens bool     // the screen has 16 bits a pixel
}

// of returns the colour that has a number. Numbers from 32 are RGB565. Below that come
// the sixteen colours of EGA, and sixteen greys.
func (t colorTable) of(number int) color.NRGBA {
	const bright, middle, dim = 0xFF, 0xA0, 0x50
	var c color.NRGBA
	switch {
	case t.palette != nil:
		c = t.palette[uint8(number)]
	case number >= 32 || number < 0:
		c = color.NRGBA{R: widen5(uint8(number >> 11)), G: widen6(uint8(number >> 5)), B: widen5(uint8(number))}
	case number >= 16:
		grey := uint8(number-16) * 0x10
		c = color.NRGBA{R: grey, G: grey, B: grey}
	case number == 6: // brown, where the pattern would give dark yellow
		c = color.NRGBA{R: middle, G: dim}
	default:
		levels := [2]uint8{0, middle}
		if number >= 8 {
			levels = [2]uint8{dim, bright}
		}
		c = color.NRGBA{R: levels[number/4%2], G: levels[number/2%2], B: levels[number%2]}
	}
	if t.sixteens {
		c.R, c.G, c.B = widen5(c.R>>3), widen6(c.G>>2), widen5(c.B>>3)
	}
	c.A = 255
	return c
}

// ink reads a colour: a number, or in AGS 4 its alpha, red, green and blue in hexadecimal.
func (r *uiReader) ink(e *element, name string, fallback color.NRGBA) color.NRGBA {
	return parseValue(r.values, e, name, fallback, func(text string) (color.NRGBA, bool) {
		const highestNumber = 0xFFFF
		n, err := strconv.ParseInt(text, 0, 64)
		if strings.HasPrefix(text, "0x") || r.ags4 && (n < 0 || n > highestNumber) {
			return color.NRGBA{A: uint8(n >> 24), R: uint8(n >> 16), G: uint8(n >> 8), B: uint8(n)}, err == nil
		}
		return r.colors.of(int(n)), err == nil
	}, func() string { return "a colour's number" })
}

// paper is ink for the settings in which 0 means no colour.
func (r *uiReader) paper(e *element, name string, fallback color.NRGBA) color.NRGBA {
	if e.string(name) == "0" {
		return color.NRGBA{}
	}
	return r.ink(e, name, fallback)
}
