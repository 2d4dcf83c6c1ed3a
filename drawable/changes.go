package drawable

import (
	"image"
	"math/bits"

	"github.com/multiplane2d/multiplane/render"
)

// changes turns the boxes that changed in a pass into a short list of rectangles
// that do not overlap.
type changes struct {
	bounds image.Rectangle
	boxes  []render.Box
	around render.Box
	// weight is the boxes' area as the grid would round it, overlaps and all.
	weight, fullWeight int64
	grid               damageGrid
}

func (c *changes) reset(bounds image.Rectangle) {
	c.bounds, c.boxes, c.around = bounds, c.boxes[:0], render.Box{X0: 0xffff, Y0: 0xffff}
	c.weight, c.fullWeight = 0, denseWeight(bounds.Dx(), bounds.Dy())
}

// denseWeight is the weight from which boxes scattered over a rectangle leave so
// little of it, in such small pieces, that it is cheaper to repaint whole.
func denseWeight(width, height int) int64 { return int64(width+damageCell) * int64(height+damageCell) }

func (c *changes) mark(b render.Box) {
	if b.X0 == b.X1 {
		return
	}
	a := &c.around
	a.X0, a.Y0, a.X1, a.Y1 = min(a.X0, b.X0), min(a.Y0, b.Y0), max(a.X1, b.X1), max(a.Y1, b.Y1)
	c.boxes, c.weight = append(c.boxes, b), c.weight+denseWeight(b.Dx(), b.Dy())
}

func (c *changes) markRect(r image.Rectangle) {
	if !r.Empty() {
		c.mark(render.BoxOf(r))
	}
}

// everywhere reports whether the boxes are dense, and reach nearly all the bounds.
func (c *changes) everywhere() bool {
	return c.weight >= c.fullWeight && 16*denseWeight(c.around.Dx(), c.around.Dy()) >= 15*c.fullWeight
}

func (c *changes) appendRects(rects []image.Rectangle) []image.Rectangle {
	if len(c.boxes) == 0 {
		return rects
	}
	if c.weight >= denseWeight(c.around.Dx(), c.around.Dy()) {
		return append(rects, c.around.Rect())
	}
	c.grid.reset(c.bounds)
	for _, b := range c.boxes {
		c.grid.mark(b.Rect())
	}
	return c.grid.appendRects(rects)
}

// damageGrid gathers rectangles on a grid of one bit a cell, which merges those
// that overlap in time that does not depend on their number.
type damageGrid struct {
	bounds image.Rectangle
	words  int // in a row
	cells  []uint64
	open   [2][]int // rectangles that reach the row above, and this one
}

const (
	damageCell  = 16 // pixels a side; the software renderer paints in runs of 16
	damageGap   = 2  // cells; a gap this narrow costs less to repaint than to leave out
	damageRects = 256
)

func (g *damageGrid) reset(bounds image.Rectangle) {
	columns, rows := (bounds.Dx()+damageCell-1)/damageCell, (bounds.Dy()+damageCell-1)/damageCell
	g.bounds, g.words = bounds, columns/64+1
	g.cells = grown(g.cells[:0], g.words*rows)
}

func (g *damageGrid) mark(r image.Rectangle) {
	r = r.Sub(g.bounds.Min)
	first, last := uint(r.Min.X)/damageCell, uint(r.Max.X-1)/damageCell
	top, bottom := r.Min.Y/damageCell, (r.Max.Y-1)/damageCell
	for word := first / 64; word <= last/64; word++ {
		set := ^uint64(0) << (max(first, word*64) % 64) & (^uint64(0) >> (63 - min(last, word*64+63)%64))
		for row := top; row <= bottom; row++ {
			g.cells[row*g.words+int(word)] |= set
		}
	}
}

// next returns the first cell of a row, from the given one on, that is or is not marked.
func next(row []uint64, from int, marked bool) int {
	for ; from < 64*len(row); from = from | 63 + 1 {
		word := row[from/64]
		if !marked {
			word = ^word
		}
		if word >>= from % 64; word != 0 {
			return from + bits.TrailingZeros64(word)
		}
	}
	return from
}

func (g *damageGrid) appendRects(rects []image.Rectangle) []image.Rectangle {
	// Scattered damage is joined across ever wider gaps until the list is short.
	for gap := damageGap; ; gap *= 4 {
		if joined := g.appendRuns(rects, gap); len(joined) <= damageRects || gap > 64*g.words {
			return joined
		} else {
			rects = joined[:len(rects)]
		}
	}
}

// appendRuns finds each row's runs of cells, and joins those equal to one just above.
func (g *damageGrid) appendRuns(rects []image.Rectangle, gap int) []image.Rectangle {
	above, here := g.open[0][:0], g.open[1][:0]
	for y := 0; y*damageCell < g.bounds.Dy(); y++ {
		row, end, seen := g.cells[y*g.words:][:g.words], 64*g.words, 0
		for from := next(row, 0, true); from < end; {
			to, following := from, from
			for following < end && following-to <= gap {
				to = next(row, following, false)
				following = next(row, to, true)
			}
			run := image.Rect(from, y, to, y+1)
			run = image.Rectangle{Min: run.Min.Mul(damageCell), Max: run.Max.Mul(damageCell)}.Add(g.bounds.Min).Intersect(g.bounds)
			for seen < len(above) && rects[above[seen]].Min.X < run.Min.X {
				seen++
			}
			if seen < len(above) && rects[above[seen]].Min.X == run.Min.X && rects[above[seen]].Max.X == run.Max.X {
				rects[above[seen]].Max.Y = run.Max.Y
				here = append(here, above[seen])
			} else {
				here = append(here, len(rects))
				rects = append(rects, run)
			}
			from = following
		}
		above, here = here, above[:0]
	}
	g.open = [2][]int{above, here}
	return rects
}
