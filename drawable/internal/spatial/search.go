package spatial

import (
	"math"
	"math/bits"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
)

// Region is what a camera or a hit test wants of some group's space.
type Region struct {
	Area geom.Area
	// Spread pads each thing by this many times its longer side. A frame lists a turned quad
	// whose upright box on the screen is in view, and that box reaches further than it does.
	Spread float64
}

// Touches reports whether a thing with these bounds may be wanted.
func (r *Region) Touches(bounds geom.Area) bool {
	if bounds.Empty() {
		return false
	}
	if r.Spread != 0 {
		bounds = bounds.Padded(float64(r.Spread * bounds.Extent()))
	}
	return !r.Area.Apart(bounds)
}

// Result is the answer to a search. A camera stays over the same cells for many frames,
// so the result is kept, and a search that would give the same again costs almost nothing.
type Result struct {
	slots   []uint32
	blocks  []block // one for each grid
	version uint64  // of the index
}

// Slots returns every slot that may touch the region, and perhaps some more.
func (r *Result) Slots() []uint32 { return r.slots }

// Reset forgets the answer, so that r can serve another index.
func (r *Result) Reset() {
	*r = Result{slots: r.slots[:0], blocks: r.blocks[:0]}
}

// block is a rectangle of cells on one grid.
type block struct {
	level         int
	columns, rows run
}

func (b block) holds(c Cell) bool {
	return c.level() == b.level && b.columns.holds(c.column()) && b.rows.holds(c.row())
}

// run is a wrapped cell number and how many cells there are from it on.
type run struct{ first, count int }

func everyCell() run { return run{0, cellsAcross} }

func (r run) holds(cell int) bool { return (cell-r.first+cellsAcross)%cellsAcross < r.count }

// Search brings result up to date for a region, and reports whether it may have changed.
func (x *Index) Search(result *Result, region *Region) (changed bool) {
	changed = len(result.blocks) != len(x.grids) || x.changedWithin(result)
	result.version = x.version
	result.blocks = grow.Exactly(result.blocks, len(x.grids))
	a := region.Area
	for i := range x.grids {
		g := &x.grids[i]
		b := block{g.level, g.run(a.X0, a.X1, region.Spread), g.run(a.Y0, a.Y1, region.Spread)}
		if b.rows.count > g.count {
			// Taking the whole grid is quicker than asking for each row.
			b.columns, b.rows = everyCell(), everyCell()
		}
		changed = changed || b != result.blocks[i]
		result.blocks[i] = b
	}
	if !changed {
		return false
	}
	result.slots = result.slots[:0]
	for _, b := range result.blocks {
		x.collect(result, b)
	}
	return true
}

// changedWithin reports whether anything may have entered or left a result's cells since it was found.
func (x *Index) changedWithin(result *Result) bool {
	if x.version-result.version > remembered {
		return true
	}
	for version := result.version; version < x.version; version++ {
		for _, b := range result.blocks {
			if b.holds(x.recent[version%remembered]) {
				return true
			}
		}
	}
	return false
}

// run returns the cells in which a thing that reaches into from..to may be filed.
func (g *grid) run(from, to, spread float64) run {
	padding := float64(spread * g.widest)
	low := math.Floor((from - padding - g.widest) * g.scale)
	high := math.Floor((to + padding) * g.scale)
	if !(high-low < cellsAcross/2 && math.Abs(low) < 2*farthestCell) {
		return everyCell()
	}
	first, count := wrap(low), int(high-low)+1
	// A long run is widened to whole steps, so that a panning camera seldom needs a new search.
	const stepsInRun = 32
	step := 1 << bits.Len(uint(count/stepsInRun))
	end := (first + count + step - 1) / step * step
	first = first / step * step
	return run{first, end - first}
}

func (x *Index) collect(result *Result, b block) {
	cells := func(first Cell, count int) {
		x.tree.AscendRange(first.key(0), (first + Cell(count)).key(0), func(key uint64) bool {
			result.slots = append(result.slots, uint32(key))
			return true
		})
	}
	if b.rows == everyCell() && b.columns == everyCell() {
		cells(newCell(b.level, 0, 0), cellsAcross*cellsAcross)
		return
	}
	wrapped := max(b.columns.first+b.columns.count-cellsAcross, 0)
	for row := b.rows.first; row < b.rows.first+b.rows.count; row++ {
		cells(newCell(b.level, row, b.columns.first), b.columns.count-wrapped)
		if wrapped > 0 {
			cells(newCell(b.level, row, 0), wrapped)
		}
	}
}
