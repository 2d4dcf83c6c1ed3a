package drawable

import (
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
)

// tilesForm is [Tiles] as the system keeps them.
type tilesForm struct {
	Tiles
	// edits lists the cells that were set one by one, since the build that had editStamp.
	// If allEdited, more changed than it lists.
	edits     []int
	editStamp stamp
	allEdited bool
}

// After this many edits between two frames, going over all the cells in view costs little more.
const mostTileEdits = 1024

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
	f.startEdits(now)
	f.allEdited = true
	return true
}

// setCell reports whether it changed anything.
func (f *tilesForm) setCell(cell int, tile Tile, now stamp) bool {
	if !assignValue(&f.Cells[cell], tile) {
		return false
	}
	f.startEdits(now)
	if len(f.edits) < mostTileEdits {
		f.edits = append(f.edits, cell)
	} else {
		f.allEdited = true
	}
	return true
}

func (f *tilesForm) startEdits(now stamp) {
	if f.editStamp != now {
		f.edits, f.editStamp, f.allEdited = f.edits[:0], now, false
	}
}

// editsAt returns the cells that the build with the given stamp is the first to see as they
// are. It returns false if that may be any of them.
func (f *tilesForm) editsAt(now stamp) ([]int, bool) {
	if f.editStamp != now {
		return nil, true
	}
	return f.edits, !f.allEdited
}
