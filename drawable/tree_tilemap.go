package drawable

import (
	"cmp"
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
)

// tileMapForm is a [TileMap] as the system keeps it.
type tileMapForm struct {
	Grid
	cellEdits
	cells   sparseCells
	palette []paletteEntry

	// corners holds the top left corner of every cell that has held a tile.
	corners geom.Area
	// reach holds every tile of the palette, measured from its cell's corner.
	reach geom.Area
	// loose is set once the palette has held a tile that does not just fill its cell.
	loose bool
}

type paletteEntry struct {
	PaletteTile
	fills bool // It covers its cell and no more, at full opacity.
	// used is set if some camera may be showing the tile. Changing any other costs frames nothing.
	used bool
}

func (*tileMapForm) size() geom.Vec { return geom.Vec{} }

// bounds returns a box round all its tiles.
func (f *tileMapForm) bounds() geom.Area {
	if len(f.cells.runs) == 0 {
		return geom.Area{}
	}
	return geom.Between(f.corners.Min().Plus(f.reach.Min()), f.corners.Max().Plus(f.reach.Max()))
}

// regular reports whether it is drawn as [Tiles] are: no tile overlaps another, so order does not matter.
func (f *tileMapForm) regular() bool { return f.Layout == Orthogonal && !f.loose }

func (f *tileMapForm) assign(from *TileMap, now stamp) {
	f.Grid, f.loose, f.reach = from.Grid, false, geom.Sized(from.cellSize())
	f.palette = f.palette[:0]
	for i := range from.Palette {
		f.palette = append(f.palette, paletteEntry{})
		f.fill(&f.palette[i], &from.Palette[i])
	}
	f.cells.reset(from.Chunks)
	for i := range f.cells.runs {
		r := &f.cells.runs[i]
		first, last := r.filled()
		if i == 0 {
			f.startCorners(r.column()+first, r.row())
		}
		// Both ends may be on one side of a staggered row, so the cell beside the first counts too.
		for _, n := range [...]int{first, min(first+1, last), last} {
			f.addCorner(r.column()+n, r.row())
		}
	}
	f.editAll(now)
}

func (f *tileMapForm) startCorners(column, row int) {
	corner := geom.V(f.Corner(column, row))
	f.corners = geom.Between(corner, corner)
}

func (f *tileMapForm) addCorner(column, row int) {
	x, y := f.Corner(column, row)
	c := f.corners
	f.corners = geom.Area{X0: min(c.X0, x), Y0: min(c.Y0, y), X1: max(c.X1, x), Y1: max(c.Y1, y)}
}

// fill puts a tile in an entry of the palette, and makes room for it in the bounds.
func (f *tileMapForm) fill(entry *paletteEntry, t *PaletteTile) {
	area, pose := t.area(f.cellSize()), t.pose(f.cellSize())
	f.reach = f.reach.Union(pose.Bounds(area))
	entry.PaletteTile = *t
	entry.fills = f.Layout == Orthogonal && area == geom.Sized(f.cellSize()) && t.Rotation == 0 && t.Opacity == Factor{}
	f.loose = f.loose || !entry.fills
}

// setCell reports whether it changed anything.
func (f *tileMapForm) setCell(column, row int, number uint32, now stamp) bool {
	var cursor runCursor
	if f.cells.at(&cursor, column, row) == number {
		return false
	}
	if len(f.cells.runs) == 0 {
		f.startCorners(column, row)
	}
	key, place := runOf(column, row)
	f.cells.ensure(key).numbers[place] = number
	f.addCorner(column, row)
	f.edit(image.Pt(column, row), now)
	return true
}

// setEntry replaces a tile of the palette or adds one. It reports whether a frame may differ.
func (f *tileMapForm) setEntry(index int, t *PaletteTile, now stamp) bool {
	if index == len(f.palette) {
		f.palette = append(f.palette, paletteEntry{})
	}
	entry, reach, loose := &f.palette[index], f.reach, f.loose
	if entry.PaletteTile == *t {
		return false
	}
	f.fill(entry, t)
	if !entry.used && f.reach == reach && f.loose == loose {
		return false
	}
	// Every camera is about to go over its cells again, and to mark what it still uses.
	for i := range f.palette {
		f.palette[i].used = false
	}
	f.editAll(now)
	return true
}

// use returns the tile with a number above 0, and notes that a camera may be showing it.
func (f *tileMapForm) use(number uint32) *paletteEntry {
	entry := &f.palette[number-1]
	entry.used = true
	return entry
}

// shape returns a chunk for each stretch of a row, from the top.
func (f *tileMapForm) shape() Shape {
	s := TileMap{Grid: f.Grid}
	for i := range f.palette {
		s.Palette = append(s.Palette, f.palette[i].PaletteTile)
	}
	for i := range f.cells.runs {
		r := &f.cells.runs[i]
		if first, last := r.filled(); first <= last {
			cells := slices.Clone(r.numbers[first : last+1])
			s.Chunks = append(s.Chunks, Chunk{Column: r.column() + first, Row: r.row(), Columns: len(cells), Cells: cells})
		}
	}
	slices.SortFunc(s.Chunks, func(a, b Chunk) int { return cmp.Or(a.Row-b.Row, a.Column-b.Column) })
	return s
}
