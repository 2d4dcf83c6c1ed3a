package drawable

import (
	"math"

	"github.com/google/btree"
)

// restingIndex finds, among a large family's children that have stopped
// changing, those near a camera. The others are taken out of the family's order,
// so frames never look at them.
//
// It is a set of grids, one for each power of two in size. A child is filed in
// the cell that holds its top left corner, on a grid whose cells are over twice its
// size. Cell numbers wrap, which can only make a search find too much.
type restingIndex struct {
	tree   *btree.BTreeG[uint64] // cell<<32 | slot
	counts [gridLevels]int32
	levels uint32 // a bit for each grid that is not empty

	// A camera stays over the same cells for many frames, so each grid keeps its last answer.
	answers map[int]*answer
}

const (
	gridLevels  = 32
	finestCell  = -6 // log2 of the cell size on level 0
	cellBits    = 13
	cellsAcross = 1 << cellBits
	nowhere     = math.MaxUint32 // the cell of a child that draws nothing
)

func cellKey(level, row, column int) uint32 {
	return uint32(level<<(2*cellBits) | row&(cellsAcross-1)<<cellBits | column&(cellsAcross-1))
}

// cellFor returns false for bounds too large or too far away for any grid.
func cellFor(bounds area) (cell uint32, ok bool) {
	if bounds.empty() {
		return nowhere, true
	}
	extent := max(bounds.x1-bounds.x0, bounds.y1-bounds.y0)
	_, exp := math.Frexp(extent)
	level := max(exp+1-finestCell, 0)
	column, row := math.Floor(inCells(bounds.x0, level)), math.Floor(inCells(bounds.y0, level))
	if !finite(extent) || level >= gridLevels || max(math.Abs(column), math.Abs(row)) > 1<<50 {
		return 0, false
	}
	return cellKey(level, wrapCell(row), wrapCell(column)), true
}

func inCells(x float64, level int) float64 { return math.Ldexp(x, -level-finestCell) }

func wrapCell(n float64) int { return int(int64(n) & (cellsAcross - 1)) }

// cellRange returns the first wrapped cell number, and how many follow from it,
// in which a child that reaches into from..to may be filed.
func cellRange(from, to float64, level int) (first, count int) {
	low, high := math.Floor(inCells(from, level)-0.5), math.Floor(inCells(to, level))
	if !(high-low < cellsAcross-1 && math.Abs(low) < 1<<52) {
		return 0, cellsAcross
	}
	return wrapCell(low), int(high-low) + 1
}

func (r *restingIndex) add(cell, slot uint32) {
	if r.tree == nil {
		r.tree, r.answers = btree.NewOrderedG[uint64](32), map[int]*answer{}
	}
	r.tree.ReplaceOrInsert(uint64(cell)<<32 | uint64(slot))
	level := cell >> (2 * cellBits)
	r.counts[level]++
	r.forget(level)
	r.levels |= 1 << level
}

func (r *restingIndex) remove(cell, slot uint32) {
	r.tree.Delete(uint64(cell)<<32 | uint64(slot))
	level := cell >> (2 * cellBits)
	r.forget(level)
	if r.counts[level]--; r.counts[level] == 0 {
		r.levels &^= 1 << level
	}
}

// answer is the slots filed in a block of cells.
type answer struct {
	block cellBlock
	slots []uint32
}

type cellBlock struct{ left, columns, top, rows int }

func (r *restingIndex) forget(level uint32) {
	if known := r.answers[int(level)]; known != nil {
		known.block = cellBlock{}
	}
}

// search returns every slot on one grid that may touch a, and perhaps some more.
func (r *restingIndex) search(a area, level int) []uint32 {
	var b cellBlock
	b.left, b.columns = cellRange(a.x0, a.x1, level)
	b.top, b.rows = cellRange(a.y0, a.y1, level)
	known := r.answers[level]
	if known == nil {
		known = &answer{}
		r.answers[level] = known
	}
	if known.block == b {
		return known.slots
	}
	known.block, known.slots = b, known.slots[:0]
	cells := func(first uint32, count int) {
		r.tree.AscendRange(uint64(first)<<32, (uint64(first)+uint64(count))<<32, func(item uint64) bool {
			known.slots = append(known.slots, uint32(item))
			return true
		})
	}
	if b.rows > int(r.counts[level]) {
		cells(cellKey(level, 0, 0), cellsAcross*cellsAcross)
		return known.slots
	}
	wrapped := max(b.left+b.columns-cellsAcross, 0)
	for row := b.top; row < b.top+b.rows; row++ {
		cells(cellKey(level, row, b.left), b.columns-wrapped)
		if wrapped > 0 {
			cells(cellKey(level, row, 0), wrapped)
		}
	}
	return known.slots
}
