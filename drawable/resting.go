package drawable

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/google/btree"
)

// restingIndex finds, among a large family's children that have stopped
// changing, those near a camera. The others are taken out of the family's order,
// so frames never look at them.
//
// It is a set of grids, one for each power of two in size. A child is filed in
// the cell that holds its top left corner, on a grid whose cells are larger than
// it. Cell numbers wrap, which can only make a search find too much.
type restingIndex struct {
	tree   *btree.BTreeG[uint64] // cell<<32 | slot
	counts [gridLevels]int32
	levels uint32 // a bit for each grid that is not empty
}

const (
	gridLevels  = 32
	finestCell  = -6 // log2 of the cell size on level 0
	cellBits    = 13
	cellsAcross = 1 << cellBits
	nowhere     = math.MaxUint32 // the cell of a child that draws nothing

	// Looking at every child of a small family costs less than indexing it.
	largeFamily = 128
	// A child that has had to leave the index waits this many builds to return,
	// so that one that changes every few frames does not churn the tree.
	restlessWait = 64
	strayWait    = 8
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
	column, row := cellNumber(bounds.x0, level), cellNumber(bounds.y0, level)
	if !finite(extent) || level >= gridLevels || max(math.Abs(column), math.Abs(row)) > 1<<50 {
		return 0, false
	}
	return cellKey(level, wrapCell(row), wrapCell(column)), true
}

func cellNumber(x float64, level int) float64 { return math.Floor(math.Ldexp(x, -level-finestCell)) }

func wrapCell(n float64) int { return int(int64(n) & (cellsAcross - 1)) }

// cellRange returns the first wrapped cell number, and how many follow from it,
// in which a child that reaches into from..to may be filed.
func cellRange(from, to float64, level int) (first, count int) {
	low, high := cellNumber(from, level)-1, cellNumber(to, level)
	if !(high-low < cellsAcross-1 && math.Abs(low) < 1<<52) {
		return 0, cellsAcross
	}
	return wrapCell(low), int(high-low) + 1
}

func (r *restingIndex) add(cell, slot uint32) {
	if r.tree == nil {
		r.tree = btree.NewOrderedG[uint64](32)
	}
	r.tree.ReplaceOrInsert(uint64(cell)<<32 | uint64(slot))
	level := cell >> (2 * cellBits)
	r.counts[level]++
	r.levels |= 1 << level
}

func (r *restingIndex) remove(cell, slot uint32) {
	r.tree.Delete(uint64(cell)<<32 | uint64(slot))
	level := cell >> (2 * cellBits)
	if r.counts[level]--; r.counts[level] == 0 {
		r.levels &^= 1 << level
	}
}

// search calls found with every item that may touch a, and perhaps some more.
func (r *restingIndex) search(a area, found func(item uint64) bool) {
	cells := func(first uint32, count int) {
		r.tree.AscendRange(uint64(first)<<32, (uint64(first)+uint64(count))<<32, found)
	}
	for set := r.levels; set != 0; set &= set - 1 {
		level := bits.TrailingZeros32(set)
		column, columns := cellRange(a.x0, a.x1, level)
		top, rows := cellRange(a.y0, a.y1, level)
		if rows > int(r.counts[level]) {
			cells(cellKey(level, 0, 0), cellsAcross*cellsAcross)
			continue
		}
		wrapped := max(column+columns-cellsAcross, 0)
		for row := top; row < top+rows; row++ {
			cells(cellKey(level, row, column), columns-wrapped)
			if wrapped > 0 {
				cells(cellKey(level, row, 0), wrapped)
			}
		}
	}
}

// gather lists the children of group i that are out of its order and may touch the pixels.
func (s *System) gather(i uint32, sp *space, pixels image.Rectangle) {
	f := s.familyOf(i)
	if f.resting.levels == 0 && len(f.roamers) == 0 {
		return
	}
	a := sp.reach(pixels)
	f.resting.search(a, func(item uint64) bool {
		child := uint32(item)
		s.slots[child].wanted = s.build
		if s.slots[child].flags&listed == 0 {
			s.list(child, f)
		}
		return true
	})
	a = a.padded(0.5) // for snapping
	kept := f.roamers[:0]
	for _, child := range f.roamers {
		d := &s.slots[child]
		if d.flags&roaming == 0 || d.parent != i {
			continue
		}
		if e := s.images.find(d.props.Image); e != nil && !s.idle(d) && d.clearOf(a, e.extent()) {
			kept = append(kept, child)
			continue
		}
		if !s.idle(d) {
			d.wanted = s.build
		}
		s.list(child, f)
	}
	if f.roamers = kept; len(f.arrivals) > 0 {
		s.admit(f)
	}
}

// clearOf reports whether a plain sprite of the given size is certain to miss a.
func (d *slot) clearOf(a area, size vec) bool {
	p := &d.props
	corner := vec{p.X - float64(p.OriginX*size.x), p.Y - float64(p.OriginY*size.y)}
	const exact = 1 << 40 // further out, rounding could make a difference of a pixel
	// The sign bits, because which side a sprite is on cannot be predicted.
	apart := math.Float64bits(a.x1-corner.x) | math.Float64bits(a.y1-corner.y) |
		math.Float64bits(corner.x+size.x-a.x0) | math.Float64bits(corner.y+size.y-a.y0)
	return apart>>63 != 0 && math.Abs(p.X)+math.Abs(p.Y)+math.Abs(corner.x)+math.Abs(corner.y) < exact
}

// strayed reports whether d is a plain sprite that no camera has been near for a while.
func (s *System) strayed(d *slot) bool { return d.flags&blittable != 0 && s.build-d.wanted > strayWait }

// idle reports whether d has stayed away from every camera, and unchanged, for
// long enough to leave the order.
func (s *System) idle(d *slot) bool {
	still := min(s.build-d.pushed, s.build-d.wanted)
	return still > restlessWait || still > 0 && d.flags&(restless|indexed) != restless
}

// rest takes children out of f's order: idle ones into its index, and strayed ones
// into its roamers.
func (s *System) rest(f *family) {
	f.order = slices.DeleteFunc(f.order, func(e entry) bool {
		d := &s.slots[e.slot]
		if !s.idle(d) {
			if !s.strayed(d) {
				return false
			}
			d.flags, f.roamers = d.flags&^listed|roaming, append(f.roamers, e.slot)
			return true
		}
		if d.flags&indexed == 0 {
			cell, ok := cellFor(s.bounds(e.slot, forIndex))
			if !ok {
				d.flags, d.wanted = d.flags|restless, s.build
				return false
			}
			if cell != nowhere {
				f.resting.add(cell, e.slot)
			}
			d.cell = cell
		}
		d.flags = d.flags&^listed | indexed
		return true
	})
	// A huge world passes through the order once, as it is loaded.
	if cap(f.order) > 4096 && cap(f.order) > 16*len(f.order) {
		f.order, f.arrivals, s.sorter = slices.Clone(f.order), nil, sorter{}
	}
}

func (s *System) unindex(i uint32) {
	d := &s.slots[i]
	if d.flags&indexed == 0 {
		return
	}
	if d.cell != nowhere {
		s.familyOf(d.parent).resting.remove(d.cell, i)
	}
	d.flags = d.flags&^indexed | restless
}

// wake takes slot i, which has changed, out of the index, and with it the
// groups whose bounds were measured with it.
func (s *System) wake(i uint32) {
	s.unindex(i)
	s.slots[i].flags &^= watched
	for i = s.slots[i].parent; i != 0; i = s.slots[i].parent {
		d := &s.slots[i]
		s.unindex(i)
		d.wanted = s.build // or it would be measured and filed again at once
		if d.flags&listed == 0 && !s.dirty.has(i) {
			f := s.familyOf(d.parent)
			s.markUnsorted(f)
			s.list(i, f)
		}
	}
}

// wakeUsers wakes whatever may have been indexed with the old size of an image.
func (s *System) wakeUsers(base uint32) {
	for i := uint32(1); int(i) < len(s.slots); i++ {
		d := &s.slots[i]
		if d.flags&watched == 0 || !s.ids.inUse(i) {
			continue
		}
		if e := s.images.find(d.props.Image); d.node != 0 || e != nil && e.base == base {
			s.dirty.add(i)
		}
	}
}
