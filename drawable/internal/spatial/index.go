// Package spatial finds, among many things that stay still, those that are near an area.
//
// An index is a set of grids, one for each power of two in size. A thing is filed in the
// cell that holds its top left corner, on the finest grid whose cells are over half as
// large as it is. The cells that are in use are kept in a B-tree, so empty space costs nothing. Cell
// numbers wrap round, which can only make a search find too much.
package spatial

import (
	"math"
	"slices"

	"github.com/google/btree"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
)

const (
	levels      = 31
	finestCell  = -6 // the power of two that is the size of a cell on level 0
	axisBits    = 13
	cellsAcross = 1 << axisBits
	treeDegree  = 32
	remembered  = 64
	// Beyond this many cells from zero, a float64 cannot tell neighbours apart for certain.
	farthestCell = 1 << 50
)

// Cell is a level, a row and a column. It is below 2^31.
type Cell uint32

// Nowhere is the cell of a thing that draws nothing. No search finds it.
const Nowhere Cell = levels << (2 * axisBits)

func newCell(level, row, column int) Cell {
	return Cell(level<<(2*axisBits) | row%cellsAcross<<axisBits | column)
}

func (c Cell) level() int { return int(c >> (2 * axisBits)) }

func (c Cell) row() int    { return int(c>>axisBits) % cellsAcross }
func (c Cell) column() int { return int(c) % cellsAcross }

// key orders the tree by cell, so that a run of cells in a row is one range of it.
func (c Cell) key(slot uint32) uint64 { return uint64(c)<<32 | uint64(slot) }

func wrap(cell float64) int { return int(uint64(int64(cell)) % cellsAcross) }

// Index holds slots by their bounds. The zero value is empty.
type Index struct {
	tree    *btree.BTreeG[uint64]
	grids   []grid // those that are not empty
	version uint64 // counts the changes
	// recent has the cell of each of the latest changes, at its version. A search that none
	// of them concerns need not be made again.
	recent [remembered]Cell
}

type grid struct {
	level  int
	count  int
	scale  float64 // cells to one unit
	widest float64 // no thing on the grid has a longer side
}

func (x *Index) findGrid(level int) int {
	return slices.IndexFunc(x.grids, func(g grid) bool { return g.level == level })
}

// Add files a slot, and returns the cell that removing it needs. It returns false if the
// bounds are too large or too far away for any grid.
func (x *Index) Add(slot uint32, bounds geom.Area) (Cell, bool) {
	if bounds.Empty() {
		return Nowhere, true
	}
	extent := bounds.Extent()
	_, power := math.Frexp(extent)
	level := max(power-1-finestCell, 0)
	scale := math.Ldexp(1, -level-finestCell)
	column, row := math.Floor(bounds.X0*scale), math.Floor(bounds.Y0*scale)
	if !geom.Finite(extent) || level >= levels || max(math.Abs(column), math.Abs(row)) > farthestCell {
		return 0, false
	}

	if x.tree == nil {
		x.tree = btree.NewOrderedG[uint64](treeDegree)
	}
	i := x.findGrid(level)
	if i < 0 {
		i = len(x.grids)
		x.grids = append(x.grids, grid{level: level, scale: scale})
	}
	x.grids[i].count++
	x.grids[i].widest = max(x.grids[i].widest, extent)
	cell := newCell(level, wrap(row), wrap(column))
	x.tree.ReplaceOrInsert(cell.key(slot))
	x.noteChange(cell)
	return cell, true
}

func (x *Index) noteChange(cell Cell) {
	x.recent[x.version%remembered] = cell
	x.version++
}

// Remove takes a slot out of the cell that Add gave it.
func (x *Index) Remove(slot uint32, cell Cell) {
	if cell == Nowhere {
		return
	}
	x.tree.Delete(cell.key(slot))
	x.noteChange(cell)
	i := x.findGrid(cell.level())
	x.grids[i].count--
	if x.grids[i].count == 0 {
		x.grids = slices.Delete(x.grids, i, i+1)
	}
}
