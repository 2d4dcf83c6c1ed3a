package drawable

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
)

// tilesForm is [Tiles] as the system keeps them.
type tilesForm struct {
	Tiles
	cellEdits
}

func (f *tilesForm) size() geom.Vec {
	return geom.V(float64(f.Columns), float64(f.rows())).Times(geom.V(f.CellWidth, f.CellHeight))
}

func (f *tilesForm) shape() Shape {
	return Tiles{f.Columns, f.CellWidth, f.CellHeight, slices.Clone(f.Cells)}
}

// assign reports whether it changed anything.
func (f *tilesForm) assign(from *Tiles, now stamp) bool {
	resized := f.Columns != from.Columns || f.CellWidth != from.CellWidth || f.CellHeight != from.CellHeight
	f.Columns, f.CellWidth, f.CellHeight = from.Columns, from.CellWidth, from.CellHeight
	if !assignSlice(&f.Cells, from.Cells) && !resized {
		return false
	}
	f.editAll(now)
	return true
}

// setCell reports whether it changed anything.
func (f *tilesForm) setCell(column, row int, tile Tile, now stamp) bool {
	if !assignValue(&f.Cells[row*f.Columns+column], tile) {
		return false
	}
	f.edit(image.Pt(column, row), now)
	return true
}

// cellEdits lists the cells that were set one by one, since the build that had editStamp.
type cellEdits struct {
	edits     []image.Point
	editStamp stamp
	allEdited bool // More changed than it lists.
}

// After this many edits between two frames, going over all the cells in view costs little more.
const mostTileEdits = 1024

func (e *cellEdits) edit(cell image.Point, now stamp) {
	if e.editStamp != now {
		e.edits, e.editStamp, e.allEdited = e.edits[:0], now, false
	}
	if len(e.edits) < mostTileEdits {
		e.edits = append(e.edits, cell)
	} else {
		e.allEdited = true
	}
}

func (e *cellEdits) editAll(now stamp) { e.editStamp, e.allEdited = now, true }

// editsAt returns the cells that the build with the given stamp is the first to see as they
// are. It returns false if that may be any of them.
func (e *cellEdits) editsAt(now stamp) ([]image.Point, bool) {
	if e.editStamp != now {
		return nil, true
	}
	return e.edits, !e.allEdited
}
