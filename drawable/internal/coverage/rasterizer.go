// Package coverage finds how much of each pixel some closed contours cover, and paints by that.
//
// Each line adds, to the cells that it crosses, the signed area between itself and the bottom
// of the window, as differences from one row to the next. A running sum down a column is then
// the coverage. So the lines may come in any order, and no column depends on another, which
// lets a vector kernel take several at once.
package coverage

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// Padded returns the width of the pixels that painting a window of the given width overwrites.
func Padded(width int) int { return (width + paddingStep - 1) / paddingStep * paddingStep }

// Window is the pixels to paint, from (0, 0), and where some contours lie among them.
type Window struct {
	Size image.Point
	// A point of the contours is at Matrix*point + Origin.
	Matrix geom.Matrix
	Origin geom.Vec
}

// Place returns where a point of the contours lies among the pixels.
func (w *Window) Place(p geom.Vec) geom.Vec { return w.Matrix.Apply(p).Plus(w.Origin) }

// Rasterizer takes the lines of some contours, and then paints them. The zero Rasterizer is ready for Reset.
type Rasterizer struct {
	// Plain makes it do without the processor's vector instructions.
	Plain bool

	window  Window
	limit   geom.Vec // the window's size, for arithmetic
	hard    bool
	kernels *Set
	job     Job

	lines [256]Line // which wait to be added
	count int
	// cells has a row for each of the window's, the spare ones, and one for the sums. Painting leaves them all zero.
	cells  []int32
	stride int

	surveying bool
	survey    survey
	paint     func(*Job)               // the kernel for the brush in use
	discarded [StripWidth]render.Pixel // takes the pixels that are not wanted
}

// Reset readies an empty window. The last one must have been painted.
// With hard, a pixel is covered wholly if its centre is, and otherwise not at all.
func (z *Rasterizer) Reset(w *Window, hard bool) {
	if z.kernels == nil {
		z.kernels = portable()
		if sets := vectorSets(); len(sets) > 0 && !z.Plain {
			z.kernels = sets[0]
		}
	}
	z.window, z.hard, z.surveying = *w, hard, false
	z.limit = geom.V(float64(w.Size.X), float64(w.Size.Y))
	// An odd number of cache lines spreads a column of cells over all sets of the cache.
	z.stride = ((w.Size.X+mostLanes-1)/mostLanes/2*2 + 1) * mostLanes
	sumsAt := z.stride * (w.Size.Y + spareRows)
	if needed := sumsAt + z.stride; needed > len(z.cells) {
		// Go starts an allocation of this many cells or more on a page, and so on a cache line.
		const fewestCells = 1 << 14
		z.cells = make([]int32, max(needed+needed/4, fewestCells))
	}
	z.job.Sums = z.cells[sumsAt:][:z.stride]
}

// Lines adds those that lead through some points, which may lie far outside the window.
func (z *Rasterizer) Lines(points []geom.Vec) {
	for len(points) > 1 {
		points = points[z.takeShortLines(points):]
		if len(points) > 1 {
			z.clipLine(z.window.Place(points[0]), z.window.Place(points[1]))
			points = points[1:]
		}
	}
}

// takeShortLines adds lines until one leaves the window, is wide or finds no room, and returns how many.
// Most lines go this way, so it is a loop of its own that calls nothing.
func (z *Rasterizer) takeShortLines(points []geom.Vec) (taken int) {
	first := z.window.Place(points[0])
	if !z.holds(first) {
		return 0
	}
	from, room := subpixelOf(first), z.lines[z.count:]
	points = points[1:]
	for ; taken < len(points) && taken < len(room); taken++ {
		p := z.window.Place(points[taken])
		if !z.holds(p) {
			break
		}
		to := subpixelOf(p)
		if width := to.X - from.X; width > widestLine || width < -widestLine {
			break
		}
		room[taken] = Line{from, to}
		from = to
	}
	z.count += taken
	return taken
}

func (z *Rasterizer) holds(p geom.Vec) bool {
	return p.X >= 0 && p.Y >= 0 && p.X <= z.limit.X && p.Y <= z.limit.Y
}

// subpixelOf rounds a point that is inside the window.
func subpixelOf(p geom.Vec) Point {
	return Point{int32(float64(p.X*one) + 0.5), int32(float64(p.Y*one) + 0.5)}
}

// clipLine cuts a line to the window's columns. What then lies above or below the window is
// pressed against its border, where it still counts for the pixels below it.
func (z *Rasterizer) clipLine(from, to geom.Vec) {
	if z.holds(from) && z.holds(to) {
		z.line(subpixelOf(from), subpixelOf(to))
		return
	}
	along := to.Minus(from)
	outside := from.X <= 0 && to.X <= 0 || from.X >= z.limit.X && to.X >= z.limit.X || from.Y >= z.limit.Y && to.Y >= z.limit.Y
	if outside || !geom.Finite(along.X+along.Y) {
		return
	}
	intoColumns := func(p geom.Vec) geom.Vec {
		x := min(max(p.X, 0), z.limit.X)
		if x == p.X {
			return p
		}
		return geom.V(x, p.Y+float64(along.Y*((x-p.X)/along.X)))
	}
	from, to = intoColumns(from), intoColumns(to)
	// This returns an end that is pressed against the border, and the point at which the line crosses that.
	intoRows := func(p geom.Vec) (pressed, crossing Point) {
		border, x := min(max(p.Y, 0), z.limit.Y), p.X
		if border != p.Y && from.Y != to.Y {
			x = from.Toward(to, min(max((border-from.Y)/(to.Y-from.Y), 0), 1)).X
		}
		return subpixelOf(geom.V(p.X, border)), subpixelOf(geom.V(min(x, z.limit.X), border))
	}
	start, entry := intoRows(from)
	end, exit := intoRows(to)
	z.line(start, entry)
	z.line(entry, exit)
	z.line(exit, end)
}

// line adds one between any two points of the window.
func (z *Rasterizer) line(from, to Point) {
	width := max(to.X-from.X, from.X-to.X)
	parts := int64(width+widestLine-1) / widestLine
	// Rounding the ends of its parts could move a hard line past a pixel's centre.
	// An upright line adds no area, but a survey must hear of it.
	if z.hard || width == 0 && from != to {
		parts = 1
	}
	start := from
	for part := range parts {
		between := func(a, b int32) int32 { return int32((int64(a)*(parts-part-1) + int64(b)*(part+1) + parts/2) / parts) }
		end := Point{between(from.X, to.X), between(from.Y, to.Y)}
		if z.count == len(z.lines) {
			z.addLines()
		}
		z.lines[z.count] = Line{start, end}
		z.count++
		start = end
	}
}

func (z *Rasterizer) addLines() {
	j := &z.job
	j.Cells, j.Stride, j.Lines, z.count = z.cells, z.stride, z.lines[:z.count], 0
	switch {
	case len(j.Lines) == 0:
	case z.surveying:
		z.survey.add(j.Lines)
	case z.hard:
		addHard(j)
	default:
		z.kernels.Add(j)
	}
}

// Brush is how coverage becomes pixels.
type Brush struct {
	Color render.Pixel
	// A point is inside if the contours wind round it at all or, with EvenOdd, an odd number of times.
	EvenOdd bool
	// Over lets the old pixels show through. Otherwise they are replaced.
	Over bool
}

// Paint empties the window into pixels whose stride is at least its Padded width.
func (z *Rasterizer) Paint(pix []render.Pixel, stride int, b Brush) {
	z.beginPainting(b)
	z.paintRows(pix, stride, image.Point{}, z.window.Size, 1)
	z.endPainting()
}

func (z *Rasterizer) beginPainting(b Brush) {
	z.addLines()
	z.job.Color, z.job.Period = b.Color, endlessPeriod
	if b.EvenOdd {
		z.job.Period = 2 * wholeArea
	}
	switch {
	case b.Over:
		z.paint = z.kernels.PaintOver
	case b.Color == render.White:
		z.paint = z.kernels.PaintWhite
	default:
		z.paint = z.kernels.Paint
	}
}

// paintRows goes on from the sums so far. It paints size.Y rows of cells, which lie step apart from a corner on.
func (z *Rasterizer) paintRows(pix []render.Pixel, stride int, corner, size image.Point, step int) {
	j := &z.job
	j.Cells, j.Stride, j.Width, j.Height = z.cells[corner.Y*z.stride+corner.X:], step*z.stride, Padded(size.X), size.Y
	j.Pix, j.PixStride = pix[:(j.Height-1)*stride+j.Width], stride
	z.paint(j)
}

func (z *Rasterizer) endPainting() {
	z.job.Pix = nil
	clear(z.job.Sums)
	clear(z.cells[z.window.Size.Y*z.stride:][:spareRows*z.stride])
}
