package plan

import (
	"image"
	"math"

	"github.com/multiplane2d/multiplane/render"
)

const (
	// mostCells bounds the grid's memory. It gives a dot to each pixel of 2560x1440.
	mostCells = 1 << 16
	// largestArea, in cells, bounds the work for one draw, which keeps planning linear.
	largestArea = 1 << 11
)

// grid holds a run number for each dot, never below that of the last run that
// draws there. A dot is a pixel, or on a large screen a square of them.
type grid struct {
	origin  image.Point
	shift   int // from pixels to dots
	columns int
	cells   []cell
	// base is the stamp of run 0. Lower stamps are from earlier plans, which saves
	// clearing the grid.
	base uint32
}

// cell is 8 by 8 dots, in up to four sets that share a run. Having the dots
// keeps neighbours that share a cell but no pixel from blocking each other.
type cell struct {
	dots   [4]uint64
	stamps [4]uint32
}

// cellSide is in dots. A set of a cell's dots has a byte for each row, and in it a bit for each column.
const cellSide = 8

// area is the dots from x0, y0 to x1, y1, inclusive.
type area struct{ x0, y0, x1, y1 int }

// cells returns the cells that a touches.
func (a area) cells() area {
	return area{a.x0 / cellSide, a.y0 / cellSide, a.x1 / cellSide, a.y1 / cellSide}
}

func (g *grid) reset(bounds image.Rectangle, earlierRuns int) {
	g.base += uint32(earlierRuns) + 1
	if g.base > math.MaxUint32/2 {
		clear(g.cells)
		g.base = 1
	}
	g.origin = bounds.Min
	for g.shift = 0; ; g.shift++ {
		g.columns = bounds.Dx()>>g.shift/cellSide + 1
		if n := g.columns * (bounds.Dy()>>g.shift/cellSide + 1); n <= mostCells {
			if n > len(g.cells) {
				g.cells = append(g.cells, make([]cell, n-len(g.cells))...)
			}
			return
		}
	}
}

// areaOf returns the dots under box, and whether they are few enough to track.
func (g *grid) areaOf(box render.Box) (a area, ok bool) {
	r := box.Rect().Sub(g.origin)
	a = area{r.Min.X >> g.shift, r.Min.Y >> g.shift, (r.Max.X - 1) >> g.shift, (r.Max.Y - 1) >> g.shift}
	cells := a.cells()
	return a, (cells.x1-cells.x0+1)*(cells.y1-cells.y0+1) <= largestArea
}

// inRow returns the dots of a cell in the given row of cells that are within a's height.
func (a *area) inRow(row int) uint64 {
	const all uint64 = math.MaxUint64
	above, below := margins(a.y0, a.y1, row)
	return (all << (above * cellSide)) & (all >> (below * cellSide))
}

// inColumn is inRow for a's width.
func (a *area) inColumn(column int) uint64 {
	const wholeRow, everyRow uint64 = math.MaxUint8, math.MaxUint64 / math.MaxUint8
	left, right := margins(a.x0, a.x1, column)
	return ((wholeRow << left) & (wholeRow >> right)) * everyRow
}

// margins returns how many dots of the nth cell along an axis lie before first, and how many after last.
func margins(first, last, n int) (before, after uint) {
	start := n * cellSide
	return uint(max(first-start, 0)), uint(max(start+cellSide-1-last, 0))
}

// top returns the highest run in a, or a negative number if there is none.
func (g *grid) top(a area) int {
	var stamp uint32
	cells := a.cells()
	for row := cells.y0; row <= cells.y1; row++ {
		inRow := a.inRow(row)
		for column := cells.x0; column <= cells.x1; column++ {
			c, dots := &g.cells[row*g.columns+column], inRow&a.inColumn(column)
			for i, held := range &c.dots {
				if held&dots != 0 {
					stamp = max(stamp, c.stamps[i])
				}
			}
		}
	}
	return int(stamp) - int(g.base)
}

// cover gives a to a run that is at least its top.
func (g *grid) cover(a area, run int) {
	stamp := g.base + uint32(run)
	cells := a.cells()
	for row := cells.y0; row <= cells.y1; row++ {
		inRow := a.inRow(row)
		for column := cells.x0; column <= cells.x1; column++ {
			c, dots := &g.cells[row*g.columns+column], inRow&a.inColumn(column)
			if dots == math.MaxUint64 {
				*c = cell{dots: [4]uint64{dots}, stamps: [4]uint32{stamp}}
			} else {
				c.cover(dots, stamp, g.base)
			}
		}
	}
}

func (c *cell) cover(dots uint64, stamp, base uint32) {
	free := -1
	for i := range c.dots {
		if c.stamps[i] == stamp {
			dots |= c.dots[i]
		}
		c.dots[i] &^= dots
		if c.dots[i] == 0 || c.stamps[i] < base {
			free = i
		}
	}
	if free < 0 {
		free = c.mergeLowest()
	}
	c.dots[free], c.stamps[free] = dots, stamp
}

// mergeLowest frees a set by counting its dots to a later run, which is always safe.
func (c *cell) mergeLowest() int {
	lowest, next := 0, 1
	for i := 1; i < len(c.stamps); i++ {
		switch {
		case c.stamps[i] < c.stamps[lowest]:
			lowest, next = i, lowest
		case c.stamps[i] < c.stamps[next]:
			next = i
		}
	}
	c.dots[next] |= c.dots[lowest]
	return lowest
}
