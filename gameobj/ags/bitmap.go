package ags

import (
	"encoding/binary"
	"image"
	"image/color"
)

// A bitmap is an unpacked picture in the depth it was stored in.
type bitmap struct {
	width, height int
	depth         int // bytes a pixel: palette index, RGB565, BGR or BGRA
	pix           []byte
}

// An alphaRule says which of a bitmap's pixels are see-through.
type alphaRule int

const (
	allOpaque    alphaRule = iota
	colorKey               // palette index 0, or magenta
	alphaChannel           // the fourth byte; depths without one use colorKey
)

// toNRGBA converts the bitmap, which it may overwrite. Clear pixels become
// zero, so that no magenta bleeds into a filtered edge.
func (b bitmap) toNRGBA(rule alphaRule, colors *palette) *image.NRGBA {
	dst := b.pix
	if b.depth != 4 {
		dst = make([]byte, 4*b.width*b.height)
	}
	keyed := rule != allOpaque
	switch b.depth {
	case 1:
		for i, index := range b.pix {
			if c := colors[index]; !keyed || index != 0 {
				putOpaque(dst[4*i:], c.R, c.G, c.B)
			}
		}
	case 2:
		for i := range len(b.pix) / 2 {
			if v := binary.LittleEndian.Uint16(b.pix[2*i:]); !keyed || v != 0xF81F {
				putOpaque(dst[4*i:], widen5(uint8(v>>11)), widen6(uint8(v>>5)), widen5(uint8(v)))
			}
		}
	case 3:
		for i := range len(b.pix) / 3 {
			if bgr := [3]byte(b.pix[3*i:]); !keyed || bgr != [3]byte{255, 0, 255} {
				putOpaque(dst[4*i:], bgr[2], bgr[1], bgr[0])
			}
		}
	case 4:
		convertBGRA(dst, rule)
	}
	return &image.NRGBA{Pix: dst, Stride: 4 * b.width, Rect: image.Rect(0, 0, b.width, b.height)}
}

func convertBGRA(pix []byte, rule alphaRule) {
	for ; len(pix) >= 4; pix = pix[4:] {
		v := binary.LittleEndian.Uint32(pix)
		switch {
		case rule == colorKey && v == 0x00FF00FF, rule == alphaChannel && v>>24 == 0:
			v = 0
		case rule != alphaChannel:
			v |= 0xFF000000
		}
		binary.LittleEndian.PutUint32(pix, v&0xFF00FF00|v>>16&0xFF|v&0xFF<<16)
	}
}

// toOpaque converts a background, which it may overwrite.
func (b bitmap) toOpaque(colors *palette) *image.RGBA {
	// Straight and premultiplied colour are the same at full alpha.
	return (*image.RGBA)(b.toNRGBA(allOpaque, colors))
}

func (b bitmap) toMask() *image.Gray {
	return &image.Gray{Pix: b.pix, Stride: b.width, Rect: image.Rect(0, 0, b.width, b.height)}
}

// hasAlpha reports whether any pixel has a fourth byte other than 0.
func (b bitmap) hasAlpha() bool {
	for i := 3; b.depth == 4 && i < len(b.pix); i += 4 {
		if b.pix[i] != 0 {
			return true
		}
	}
	return false
}

// stretched resizes with nearest sampling, which keeps ids and colour keys.
func (b bitmap) stretched(width, height int) bitmap {
	if width == b.width && height == b.height {
		return b
	}
	pix := make([]byte, 0, width*height*b.depth)
	for y := range height {
		row := b.pix[y*b.height/height*b.width*b.depth:]
		for x := range width {
			pix = append(pix, row[x*b.width/width*b.depth:][:b.depth]...)
		}
	}
	return bitmap{width, height, b.depth, pix}
}

func putOpaque(dst []byte, r, g, b uint8) {
	binary.LittleEndian.PutUint32(dst, 0xFF000000|uint32(b)<<16|uint32(g)<<8|uint32(r))
}

// widen5 and widen6 spread the low 5 or 6 bits of v over 0..255.
func widen5(v uint8) uint8 { return v<<3 | v&0x1F>>2 }
func widen6(v uint8) uint8 { return v<<2 | v&0x3F>>4 }

// A palette gives the colours of 8-bit pixels. Its alphas are unused.
type palette [256]color.NRGBA

// A gamePalette has entries for the whole game and entries that each room fills.
type gamePalette struct {
	colors   palette
	gamewide [256]bool
}

func (g *gamePalette) inRoom(room palette) *palette {
	for i, gamewide := range g.gamewide {
		if gamewide {
			room[i] = g.colors[i]
		}
	}
	return &room
}
