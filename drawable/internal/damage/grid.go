package damage

import (
	"image"
	"math/bits"

	"github.com/multiplane2d/multiplane/drawable/internal/grow"
)

const (
	cellSize  = 16 // pixels a side; the software renderer paints in runs of 16
	narrowGap = 2  // cells; a gap this narrow costs less to repaint than to leave out
	mostRects = 256
	wordCells = 64
)

// grid gathers rectangles at one bit a cell, which merges those that overlap in time that
// does not depend on their number.
type grid struct {
	bounds image.Rectangle
	words  int // in a row
	cells  []uint64
	// These index the rectangles that reach the row above, and the row in hand.
	above, here []int
}

func (g *grid) reset(bounds image.Rectangle) {
	columns, rows := (bounds.Dx()+cellSize-1)/cellSize, (bounds.Dy()+cellSize-1)/cellSize
	g.bounds = bounds
	g.words = columns/wordCells + 1
	g.cells = grow.To(g.cells[:0], g.words*rows)
}

// bitsBetween returns a word with the bits from first to last set.
func bitsBetween(first, last uint) uint64 {
	const all = ^uint64(0)
	return all << first & (all >> (wordCells - 1 - last))
}

func (g *grid) mark(r image.Rectangle) {
	r = r.Sub(g.bounds.Min)
	first, last := uint(r.Min.X)/cellSize, uint(r.Max.X-1)/cellSize
	top, bottom := r.Min.Y/cellSize, (r.Max.Y-1)/cellSize
	for word := first / wordCells; word <= last/wordCells; word++ {
		start := word * wordCells
		cells := bitsBetween(max(first, start)%wordCells, min(last, start+wordCells-1)%wordCells)
		for row := top; row <= bottom; row++ {
			g.cells[row*g.words+int(word)] |= cells
		}
	}
}

// nextCell returns the first cell of a row, from the given one on, that is or is not marked.
func nextCell(row []uint64, from int, marked bool) int {
	for from < wordCells*len(row) {
		word := row[from/wordCells]
		if !marked {
			word = ^word
		}
		if rest := word >> (from % wordCells); rest != 0 {
			return from + bits.TrailingZeros64(rest)
		}
		from = (from/wordCells + 1) * wordCells
	}
	return from
}

// appendRects joins scattered damage across ever wider gaps, until the list is short.
func (g *grid) appendRects(rects []image.Rectangle) []image.Rectangle {
	given := len(rects)
	for gap := narrowGap; ; gap *= 4 {
		rects = g.appendRuns(rects[:given], gap)
		if len(rects) <= mostRects || gap > wordCells*g.words {
			return rects
		}
	}
}

// appendRuns finds each row's runs of cells, and joins those equal to one just above.
func (g *grid) appendRuns(rects []image.Rectangle, gap int) []image.Rectangle {
	above, here := g.above[:0], g.here[:0]
	end := wordCells * g.words
	for y := 0; y*cellSize < g.bounds.Dy(); y++ {
		row := g.cells[y*g.words:][:g.words]
		candidates := above
		for from := nextCell(row, 0, true); from < end; {
			to, following := from, from
			for following < end && following-to <= gap {
				to = nextCell(row, following, false)
				following = nextCell(row, to, true)
			}
			run := image.Rect(from*cellSize, y*cellSize, to*cellSize, (y+1)*cellSize).Add(g.bounds.Min).Intersect(g.bounds)
			for len(candidates) > 0 && rects[candidates[0]].Min.X < run.Min.X {
				candidates = candidates[1:]
			}
			if len(candidates) > 0 && rects[candidates[0]].Min.X == run.Min.X && rects[candidates[0]].Max.X == run.Max.X {
				rects[candidates[0]].Max.Y = run.Max.Y
				here = append(here, candidates[0])
			} else {
				here = append(here, len(rects))
				rects = append(rects, run)
			}
			from = following
		}
		above, here = here, above[:0]
	}
	g.above, g.here = above, here
	return rects
}
