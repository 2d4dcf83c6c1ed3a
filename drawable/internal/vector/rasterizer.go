package vector

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
)

const (
	one = geom.Subpixels
	// An area counts in halves of a square sub-pixel, which makes that of a trapezoid whole.
	areaBits  = 2*geom.SubpixelBits + 1
	wholeArea = 1 << areaBits
	// slopeBits is the fraction bits of a slope.
	slopeBits = 24
)

// Rasterizer finds how much of each pixel of a window some closed contours cover.
//
// Each line adds, to the cells that it crosses, the signed area between itself and the right
// of the window, as differences from one cell to the next. A running sum along a row is then
// the coverage. So the lines may come in any order.
type Rasterizer struct {
	size   image.Point
	limit  geom.Vec // size, for arithmetic
	hard   bool
	cells  []int32 // They are all zero again once every row has been read.
	stride int
}

// Reset readies an empty window with its corner at (0, 0). Every row of the last one must have
// been read. With hard, a pixel is covered wholly if its centre is, and otherwise not at all.
func (z *Rasterizer) Reset(size image.Point, hard bool) {
	z.size, z.hard = size, hard
	z.limit = geom.V(float64(size.X), float64(size.Y))
	z.stride = Padded(size.X) + lanes // A line on the right border writes to two cells beyond it.
	z.cells = grow.To(z.cells, z.stride*size.Y)
}

func (z *Rasterizer) holds(p geom.Vec) bool {
	return p.X >= 0 && p.Y >= 0 && p.X <= z.limit.X && p.Y <= z.limit.Y
}

// subpixel rounds a coordinate that is inside the window.
func subpixel(x float64) int { return int(float64(x*one) + 0.5) }

// Line adds a line, which may reach far outside the window.
func (z *Rasterizer) Line(from, to geom.Vec) {
	if z.holds(from) && z.holds(to) {
		z.line(subpixel(from.X), subpixel(from.Y), subpixel(to.X), subpixel(to.Y))
	} else {
		z.clipLine(from, to)
	}
}

// clipLine cuts a line to the window's rows. What then lies beside the window is pressed
// against its border, where it still counts for the pixels to its right.
func (z *Rasterizer) clipLine(from, to geom.Vec) {
	along := to.Minus(from)
	outside := from.Y <= 0 && to.Y <= 0 || from.Y >= z.limit.Y && to.Y >= z.limit.Y || from.X >= z.limit.X && to.X >= z.limit.X
	if outside || along.Y == 0 || !geom.Finite(along.X+along.Y) {
		return
	}
	intoRows := func(p geom.Vec) geom.Vec {
		y := min(max(p.Y, 0), z.limit.Y)
		return geom.V(p.X+float64(along.X*((y-p.Y)/along.Y)), y)
	}
	from, to = intoRows(from), intoRows(to)
	intoColumns := func(p geom.Vec) (x, y int) {
		border := min(max(p.X, 0), z.limit.X)
		if border != p.X && from.X != to.X {
			p.Y = from.Toward(to, min(max((border-from.X)/(to.X-from.X), 0), 1)).Y
		}
		return subpixel(border), min(subpixel(p.Y), z.size.Y*one)
	}
	x0, y0 := intoColumns(from)
	x1, y1 := intoColumns(to)
	z.line(x0, subpixel(from.Y), x0, y0)
	z.line(x0, y0, x1, y1)
	z.line(x1, y1, x1, subpixel(to.Y))
}

// line adds a line between two sub-pixels of the window.
func (z *Rasterizer) line(x0, y0, x1, y1 int) {
	if y0 == y1 {
		return
	}
	sign := 1
	if y0 > y1 {
		x0, y0, x1, y1, sign = x1, y1, x0, y0, -1
	}
	if z.hard {
		z.hardLine(x0, y0, x1, y1, sign)
		return
	}
	width, height := int64(x1-x0), int64(y1-y0)
	across := width << slopeBits / height
	down := int64(sign) * height << slopeBits / max(width, -width, 1)
	row := z.cells[y0>>geom.SubpixelBits*z.stride:]
	x, y := x0, y0
	for bottom := y0&^(one-1) + one; ; bottom += one {
		next := x0 + rounded(across*int64(bottom-y0))
		if bottom >= y1 {
			next, bottom = x1, y1
		}

		// This is the part of the line in one row, measured from the first cell that it is in.
		start := min(x, next) &^ (one - 1)
		left, right, rest := min(x, next)-start, max(x, next)-start, sign*(bottom-y)
		cell, reached, done := start>>geom.SubpixelBits, down*int64(one-left), 0
		for ; right > one; right -= one {
			total := rounded(reached)
			addTrapezoid(row, cell, left, one, total-done)
			cell, left, done = cell+1, 0, total
			reached += down * one
		}
		addTrapezoid(row, cell, left, right, rest-done)

		if bottom == y1 {
			return
		}
		x, y, row = next, bottom, row[z.stride:]
	}
}

// rounded drops the fraction bits of a slope's multiple.
func rounded(x int64) int { return int((x + 1<<(slopeBits-1)) >> slopeBits) }

// addTrapezoid adds the part of a line that lies in one cell.
func addTrapezoid(row []int32, cell, left, right, height int) {
	before := height * (left + right)
	row[cell+1] += int32(before)
	row[cell] += int32(height*2*one - before)
}

// hardLine counts a line for the pixels whose centres are on it or to its right.
func (z *Rasterizer) hardLine(x0, y0, x1, y1, sign int) {
	for y := geom.PixelFrom(y0); y < geom.PixelFrom(y1); y++ {
		x := x0 + int(int64(x1-x0)*int64(geom.Centre(y)-y0)/int64(y1-y0))
		z.cells[y*z.stride+geom.PixelFrom(x)] += int32(sign * wholeArea)
	}
}

// ReadRow writes the coverage of row y, from 0 to 255, to out, and empties the row. A point is
// inside if the contours wind round it at all or, with evenOdd, an odd number of times.
func (z *Rasterizer) ReadRow(out []uint8, y int, evenOdd bool) {
	row := z.cells[y*z.stride:][:z.stride]
	out = out[:z.size.X]
	var sum int32
	if evenOdd {
		for x, difference := range row[:len(out)] {
			sum += difference
			out[x] = level(foldedArea(sum))
		}
	} else {
		for x, difference := range row[:len(out)] {
			sum += difference
			out[x] = level(clampedArea(sum))
		}
	}
	clear(row)
}

// clampedArea is at most a whole pixel, whichever way and however often the contours wind.
func clampedArea(sum int32) int32 { return int32(min(uint32(max(sum, -sum)), wholeArea)) }

// foldedArea rises and falls between nothing and a whole pixel as the winding grows.
func foldedArea(sum int32) int32 {
	sum &= 2*wholeArea - 1
	return min(sum, 2*wholeArea-sum)
}

func level(area int32) uint8 { return uint8((area*255 + wholeArea/2) >> areaBits) }
