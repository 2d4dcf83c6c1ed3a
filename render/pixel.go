package render

import (
	"image"
	"image/color"
	"slices"
	"unsafe"
)

// Pixel is a premultiplied sRGB colour with red in the low byte and alpha in
// the high one. No colour channel exceeds alpha.
type Pixel uint32

// White is the opaque white Pixel. As a factor it changes nothing.
const White Pixel = 0xffffffff

// Pack makes a Pixel of four premultiplied channels, each 0 to 255.
func Pack(r, g, b, a uint32) Pixel { return Pixel(r | g<<8 | b<<16 | a<<24) }

// Premultiply makes a Pixel of a colour with straight alpha.
func Premultiply(c color.NRGBA) Pixel {
	return Pack(uint32(c.R), uint32(c.G), uint32(c.B), 255).Scale(uint32(c.A))
}

// Straighten divides the colours of img by their alpha, in place, and returns the same
// memory as what it now is. [Premultiply] gives each pixel back exactly, which it does
// not after the standard library's conversion, since that rounds down.
func Straighten(img *image.RGBA) *image.NRGBA {
	for y := range img.Rect.Dy() {
		for p := img.Pix[y*img.Stride:][:4*img.Rect.Dx()]; len(p) >= 4; p = p[4:] {
			if a := uint32(p[3]); a != 0 && a != 255 {
				for i, c := range p[:3] {
					p[i] = uint8(min((uint32(c)*255+a/2)/a, 255))
				}
			}
		}
	}
	return (*image.NRGBA)(img)
}

// Channels returns the four premultiplied channels, each 0 to 255.
func (p Pixel) Channels() (r, g, b, a uint32) {
	return uint32(p & 255), uint32(p >> 8 & 255), uint32(p >> 16 & 255), uint32(p >> 24)
}

// Alpha returns the alpha channel, 0 to 255.
func (p Pixel) Alpha() uint32 { return uint32(p >> 24) }

// Scale multiplies every channel by f/255, rounding as [Mul] does.
func (p Pixel) Scale(f uint32) Pixel {
	const lanes = 0x00ff00ff00ff00ff
	x := (uint64(p)|uint64(p)<<24)&lanes*uint64(f) + 0x0080008000800080
	x = (x + x>>8&lanes) >> 8 & lanes
	return Pixel(x | x>>24)
}

// Times multiplies two pixels channel by channel.
func (p Pixel) Times(f Pixel) Pixel {
	r, g, b, a := p.Channels()
	fr, fg, fb, fa := f.Channels()
	return Pack(Mul(r, fr), Mul(g, fg), Mul(b, fb), Mul(a, fa))
}

// Mul is the product of two channel values: x*y/255, rounded to nearest.
func Mul(x, y uint32) uint32 { return (x*y + 128) * 257 >> 16 }

// Opaque reports whether all of pix is.
func Opaque(pix []Pixel) bool {
	const alphas = 0xff000000ff000000
	for ; len(pix) >= 8; pix = pix[8:] {
		pair := func(i int) uint64 { return uint64(pix[i]) | uint64(pix[i+1])<<32 }
		if pair(0)&pair(2)&pair(4)&pair(6)&alphas != alphas {
			return false
		}
	}
	return !slices.ContainsFunc(pix, func(p Pixel) bool { return p.Alpha() != 255 })
}

// Bytes returns the memory of pix in the layout of [image.RGBA]. It relies on
// a little-endian processor.
func Bytes(pix []Pixel) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(pix))), 4*len(pix))
}
