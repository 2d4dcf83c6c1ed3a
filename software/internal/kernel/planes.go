package kernel

import (
	"math/bits"

	"github.com/multiplane2d/multiplane/render"
)

// Planes has one bit for each pixel of an image that is not clear, and one for
// each that is opaque.
//
// The word at c*Stride + y holds pixels 16*(c-1) to 16*(c+1) - 1 of row y. Words
// overlap so that one shift gives the 16 bits at any x, and a column's words are
// neighbours so that one vector holds as many rows.
type Planes struct {
	Visible, Solid []uint32
	Stride         int
}

// PlaneWords returns the length of each plane of an image of the given size.
func PlaneWords(width, height int) int { return ((width+Width-1)/Width+1)*height + Width }

// Fill works out rows top up to bottom, and returns how many of their pixels are opaque.
func (p *Planes) Fill(pix []render.Pixel, stride, width, top, bottom int) (solidCount int) {
	for y := top; y < bottom; y++ {
		row := pix[y*stride:][:width]
		var visible, solid uint32
		for x, at := 0, y; x < width+Width; x, at = x+Width, at+p.Stride {
			v, s := classify(row[min(x, width):min(x+Width, width)])
			visible, solid = visible>>Width|v<<Width, solid>>Width|s<<Width
			p.Visible[at], p.Solid[at] = visible, solid
			solidCount += bits.OnesCount32(s)
		}
	}
	return solidCount
}

// classify returns a bit for each pixel that is not clear, and for each that is opaque.
func classify(pix []render.Pixel) (visible, solid uint32) {
	for i := len(pix) - 1; i >= 0; i-- {
		alpha := pix[i].Alpha()
		visible, solid = visible<<1|(alpha+255)>>8, solid<<1|(alpha+1)>>8
	}
	return visible, solid
}
