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

// Find returns the index of the word that has the 16 pixels from (x, y) on, and how far to
// shift it right. x may be as low as -16.
func (p *Planes) Find(x, y int) (at int, shift uint32) {
	from := uint(x + Width)
	return int(from/Width)*p.Stride + y, uint32(from % Width)
}

// Fill works out rows top up to bottom of the job's source, which is W pixels wide,
// and returns how many of their pixels are opaque. It needs W/16 + 2 of Runs.
func (p *Planes) Fill(set *Set, j *Job, top, bottom int) (solidCount int) {
	whole := j.W / Width
	runs, packed := j.Runs, j.Packed
	defer func() { j.Packed = packed }()
	j.RunAt, j.PackedAt, j.Count = 0, 0, whole
	for y := top; y < bottom; y++ {
		j.Packed = j.Src[y*j.SrcStride:][:j.W]
		if whole > 0 {
			set.Classify(j)
		}
		visible, solid := classify(j.Packed[whole*Width:])
		runs[whole], runs[whole+1] = Run(visible|solid<<Width), 0
		var before uint32
		for column, r := range runs[:(j.W+Width-1)/Width+1] {
			at := column*p.Stride + y
			p.Visible[at], p.Solid[at] = before&0xffff|uint32(r)<<Width, before>>Width|uint32(r)&0xffff0000
			before, solidCount = uint32(r), solidCount+bits.OnesCount32(uint32(r)>>Width)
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
