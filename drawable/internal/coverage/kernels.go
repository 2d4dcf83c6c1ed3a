package coverage

import (
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// This file defines the kernels. Their twins for AVX2, AVX-512 and NEON give the same bytes,
// and are generated with the software renderer's, by software/internal/kernel/gen.

const (
	one = geom.Subpixels
	// An area counts in halves of a square sub-pixel, which makes that of a trapezoid whole.
	areaBits  = 2*geom.SubpixelBits + 1
	wholeArea = 1 << areaBits
	// endlessPeriod is the area of 8,192 windings, which stands for one that never ends.
	endlessPeriod = 1 << 30

	// mostLanes is the columns in the widest vector, and paddingStep is half of that.
	mostLanes, paddingStep = 16, 8
	// spareRows lie below the window, for the lines on its lower border.
	spareRows = 2
)

// Point is a place in the window, in sub-pixels.
type Point struct{ X, Y int32 }

// Line is part of a contour.
type Line struct{ From, To Point }

// widestLine bounds the lines that the kernels get, since they visit all of the box round each.
const widestLine = 24 * one

// Job is the arguments of every kernel. The vector kernels check no bounds.
type Job struct {
	// Stride is a multiple of mostLanes, and Width of paddingStep.
	Cells                 []int32
	Stride, Width, Height int
	// Sums has, for each column, that of the cells above.
	Sums []int32

	Pix       []render.Pixel
	PixStride int
	Color     render.Pixel
	// Coverage rises from nothing and falls back as a sum of areas goes from 0 to Period, which is a power of two.
	Period uint32

	Lines []Line // at least one
}

// Set is the kernels of one instruction set.
type Set struct {
	Name  string
	Lanes int // columns to a vector; 1 for portable Go
	// Add adds the lines to the cells.
	Add func(*Job)
	// Paint sets each pixel to Color times its coverage, and PaintOver lays that over the pixel.
	// Both move the cells into the sums as they go.
	Paint, PaintOver func(*Job)
	// PaintWhite is Paint for white, in which most paths are painted.
	PaintWhite func(*Job)
}

func portable() *Set {
	return &Set{
		Name: "go", Lanes: 1, Add: add,
		Paint:      func(j *Job) { paint(j, false) },
		PaintWhite: func(j *Job) { paint(j, false) },
		PaintOver:  func(j *Job) { paint(j, true) },
	}
}

func add(j *Job) {
	cells, stride := j.Cells, j.Stride
	for _, l := range j.Lines {
		// Adding a half makes truncation round. In a window of up to 4,096 rows, y is then exact at both ends.
		start, slope := float32(l.From.Y)+0.5, float32(l.To.Y-l.From.Y)/float32(l.To.X-l.From.X)
		left, right, direction := l.From, l.To, int32(1)
		if left.X > right.X {
			left, right, direction = right, left, -1
		}
		for column := left.X >> geom.SubpixelBits; left.X < right.X; column++ {
			next := right
			if border := (column + 1) * one; border < right.X {
				next = Point{border, int32(float32(float32(border-l.From.X)*slope) + start)}
			}
			top := min(left.Y, next.Y)
			width, height := (next.X-left.X)*direction, max(left.Y, next.Y)-top

			// area is what lies under the line down to the foot of a row, and covered is that row's part of it.
			var area, covered int32
			at, depth := int(top>>geom.SubpixelBits)*stride+int(column), one-top&(one-1)
			if depth < height {
				widening := float32(width) / float32(height)
				for ; depth < height; depth += one {
					triangle := int32(float32(float32(depth)*widening) * float32(depth))
					cells[at] += triangle - area - covered
					area, covered = triangle, triangle-area
					at += stride
				}
			}
			last := width*(2*depth-height) - area
			cells[at] += last - covered
			cells[at+stride] += 2*one*width - last
			left = next
		}
	}
}

// addHard counts each line for the pixels whose centres are on it or below it.
func addHard(j *Job) {
	for _, l := range j.Lines {
		left, right, area := l.From, l.To, int32(wholeArea)
		if left.X > right.X {
			left, right, area = right, left, -area
		}
		for x := geom.PixelFrom(int(left.X)); x < geom.PixelFrom(int(right.X)); x++ {
			drop := int64(right.Y-left.Y) * int64(geom.Centre(x)-int(left.X)) / int64(right.X-left.X)
			j.Cells[geom.PixelFrom(int(left.Y)+int(drop))*j.Stride+x] += area
		}
	}
}

// Over returns a pixel laid over another.
func Over(above, below render.Pixel) render.Pixel { return above + below.Scale(255-above.Alpha()) }

func paint(j *Job, over bool) {
	sums := j.Sums[:j.Width]
	for y := range j.Height {
		cells, out := j.Cells[y*j.Stride:][:len(sums)], j.Pix[y*j.PixStride:][:len(sums)]
		if !over {
			clear(out)
		}
		for x, cell := range cells {
			sum := sums[x] + cell
			sums[x], cells[x] = sum, 0
			if sum == 0 {
				continue
			}
			rising := uint32(max(sum, -sum)) & (j.Period - 1)
			source := j.Color
			if area := min(rising, j.Period-rising); area < wholeArea {
				source = source.Scale((area*255 + wholeArea/2) >> areaBits)
			}
			if over {
				source = Over(source, out[x])
			}
			out[x] = source
		}
	}
}
