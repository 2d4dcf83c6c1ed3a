package coverage

import (
	"image"
	"math/bits"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// Most of a large path is all inside it or all outside, and needs no pixels. To find those parts,
// a window of up to SurveySide pixels a side is cut into upright strips, and each strip into blocks.
const (
	SurveySide  = 256
	StripWidth  = 32
	blockHeight = 16

	strips, blocksInStrip = SurveySide / StripWidth, SurveySide / blockHeight
)

// Blocks is a set of a window's blocks. Each strip has a bit for each of its blocks, from the top.
type Blocks [strips]uint16

// With returns the blocks that are in either set.
func (b Blocks) With(other Blocks) Blocks {
	for i := range b {
		b[i] |= other[i]
	}
	return b
}

// Without returns the blocks that are not in the other set.
func (b Blocks) Without(other Blocks) Blocks {
	for i := range b {
		b[i] &^= other[i]
	}
	return b
}

// Others returns the blocks that are not in the set.
func (b Blocks) Others() Blocks {
	for i := range b {
		b[i] = ^b[i]
	}
	return b
}

// EachRun visits the stretches of blocks in each strip, from left to right and from top to bottom,
// cut to a window of the given size. With joined, it takes neighbouring strips together if they are alike.
func (b *Blocks) EachRun(size image.Point, joined bool, visit func(image.Rectangle)) {
	for first, end := 0, 1; first*StripWidth < size.X; first, end = end, end+1 {
		for joined && end < strips && b[end] == b[first] {
			end++
		}
		for top := nextBlock(b[first], 0); top*blockHeight < size.Y; {
			bottom := nextBlock(^b[first], top)
			visit(image.Rectangle{
				Min: image.Pt(first*StripWidth, top*blockHeight),
				Max: image.Pt(min(end*StripWidth, size.X), min(bottom*blockHeight, size.Y)),
			})
			top = nextBlock(b[first], bottom)
		}
	}
}

// nextBlock returns the first of a strip's blocks from the given one on, or blocksInStrip if there is none.
func nextBlock(strip uint16, from int) int { return bits.TrailingZeros16(strip >> from << from) }

// survey notes which blocks some lines pass through, and how they wind round the others.
type survey struct {
	edges Blocks
	// turns has, for each strip, how the winding number changes at the top of each block.
	turns [strips][blocksInStrip + 1]int32
}

func (s *survey) add(lines []Line) {
	const width, height = StripWidth * geom.Subpixels, blockHeight * geom.Subpixels
	for _, l := range lines {
		left, right, turn := uint32(l.From.X), uint32(l.To.X), int32(1)
		if left > right {
			left, right, turn = right, left, -1
		}
		top, bottom := uint32(min(l.From.Y, l.To.Y))/height, (uint32(max(l.From.Y, l.To.Y))+height-1)/height
		for strip := left / width; strip*width < right; strip++ {
			s.edges[strip] |= 1<<bottom - 1<<top
			if left <= strip*width {
				s.turns[strip][bottom] += turn
			}
		}
	}
}

// ResetForSurvey is Reset for a window that is emptied by Survey, and is not painted.
func (z *Rasterizer) ResetForSurvey(w *Window, hard bool) {
	z.Reset(w, hard)
	z.surveying = true
}

// Survey empties the window. It returns the blocks that a line passes through, and a set
// that has, of the others, just those that are inside the contours.
func (z *Rasterizer) Survey(evenOdd bool) (edges, inside Blocks) {
	z.addLines()
	for strip := range (z.window.Size.X + StripWidth - 1) / StripWidth {
		var winding int32
		for block, turn := range z.survey.turns[strip][:blocksInStrip] {
			winding += turn
			if winding%2 != 0 || winding != 0 && !evenOdd {
				inside[strip] |= 1 << block
			}
		}
	}
	edges, z.survey = z.survey.edges, survey{}
	return edges, inside
}

// PaintBlocks is Paint for some blocks, among which are all the edges that Survey would find.
// Their runs go one below the other in pix, whose stride is StripWidth.
func (z *Rasterizer) PaintBlocks(pix []render.Pixel, blocks *Blocks, b Brush) {
	z.beginPainting(b)
	size := z.window.Size
	for strip, wanted := range blocks[:(size.X+StripWidth-1)/StripWidth] {
		left := strip * StripWidth
		width := min(StripWidth, size.X-left)
		clear(z.job.Sums[:Padded(width)])
		for block := 0; block*blockHeight < size.Y; {
			top := block * blockHeight
			if end := nextBlock(wanted, block); end > block {
				// A block with no edge has something to add to the sums only in its first row.
				rows := (min(end*blockHeight, size.Y) - top + blockHeight - 1) / blockHeight
				z.paintRows(z.discarded[:], 0, image.Pt(left, top), image.Pt(width, rows), blockHeight)
				block = end
				continue
			}
			block = nextBlock(^wanted, block)
			rows := min(block*blockHeight, size.Y) - top
			z.paintRows(pix, StripWidth, image.Pt(left, top), image.Pt(width, rows), 1)
			pix = pix[rows*StripWidth:]
		}
	}
	z.endPainting()
}
