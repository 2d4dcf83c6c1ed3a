package drawable

import (
	"cmp"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// looseGrid is the cells of a [TileMap] whose tiles may overlap, which are drawn in the map's order.
type looseGrid struct {
	// corners holds the corner of each cell whose tile may reach the wanted pixels.
	corners             geom.Area
	firstLine, lastLine int
	paint               render.Pixel // the drawable's own colour and opacity
	found               []foundTile
}

type foundTile struct {
	place  cellPlace
	number uint32
}

// span returns the first and the last of a line's cells that may be wanted.
func (l *looseGrid) span(f *tileMapForm, line int) (first, last int) {
	return f.placeAt(line, l.corners.X0).along, f.placeAt(line, l.corners.X1).along + 1
}

// sendLooseTiles sends the tiles of a map that is not regular.
func (r *resolver) sendLooseTiles() {
	g := &r.grid
	f, l := g.tileMap, &g.loose
	wanted := g.own.Reach(r.maker.Wanted)
	l.corners = geom.Between(wanted.Min().Minus(f.reach.Max()), wanted.Max().Minus(f.reach.Min())).Intersect(f.corners)
	if !(l.corners.X0 <= l.corners.X1 && l.corners.Y0 <= l.corners.Y1) {
		return
	}
	step := f.step()
	l.firstLine, l.lastLine = floorToCell(l.corners.Y0/step.Y), floorToCell(l.corners.Y1/step.Y)+1
	l.paint = r.maker.Color

	// The rings are sized for the most cells that the screen could show, as those of a regular grid are.
	seen := g.own.Reach(r.screen.Union(r.maker.Wanted)).Size().Plus(f.reach.Size())
	const spare = 4 // for the cells at both ends, and for rounding
	across := floorToCell(min(seen.X, f.corners.Size().X)/step.X) + spare
	down := floorToCell(min(seen.Y, f.corners.Size().Y)/step.Y) + spare
	// Looking a cell up costs several times as much as passing over it in a run.
	const costOfLookup = 4
	inView := float64(across) * float64(down)
	if r.plain || inView > MaxParts || inView > float64(len(f.cells.runs)*runLength*costOfLookup) {
		r.sendFoundTiles()
	} else {
		r.sendLines(across, down)
	}
	r.maker.Color = l.paint
}

// sendLines goes over the cells in view. It numbers them round rings of the given lengths,
// so that each keeps its number as the map scrolls.
func (r *resolver) sendLines(across, down int) {
	g := &r.grid
	f, l := g.tileMap, &g.loose
	for i := range l.lastLine - l.firstLine + 1 {
		line := l.firstLine + i
		if f.Order&FlipY != 0 {
			line = l.lastLine - i
		}
		first, last := l.span(f, line)
		for j := range last - first + 1 {
			place := cellPlace{line, first + j}
			if f.Order&FlipX != 0 {
				place.along = last - j
			}
			column, row := f.cellOf(place)
			if number := f.cells.at(&g.cursor, column, row); number != 0 {
				r.sendLooseTile(remainder(line, down)*across+remainder(place.along, across), place, number)
			}
		}
	}
}

// sendFoundTiles goes over all that the map holds, which is quicker where the view is mostly empty.
func (r *resolver) sendFoundTiles() {
	f, l := r.grid.tileMap, &r.grid.loose
	l.found = l.found[:0]
	for i := range f.cells.runs {
		run := &f.cells.runs[i]
		for n, number := range &run.numbers {
			if number == 0 {
				continue
			}
			place := f.placeOf(run.column()+n, run.row())
			if place.line < l.firstLine || place.line > l.lastLine {
				continue
			}
			if first, last := l.span(f, place.line); place.along >= first && place.along <= last {
				l.found = append(l.found, foundTile{place, number})
			}
		}
		if len(l.found) > MaxParts {
			r.fail(errTooManyParts)
			return
		}
	}
	across, down := 1, 1
	if f.Order&FlipX != 0 {
		across = -1
	}
	if f.Order&FlipY != 0 {
		down = -1
	}
	slices.SortFunc(l.found, func(a, b foundTile) int {
		return cmp.Or(down*(a.place.line-b.place.line), across*(a.place.along-b.place.along))
	})
	for part, found := range l.found {
		r.sendLooseTile(part, found.place, found.number)
	}
}

func (r *resolver) sendLooseTile(part int, place cellPlace, number uint32) {
	g, m := &r.grid, &r.maker
	f := g.tileMap
	tile := f.use(number)
	area, corner := tile.area(f.cellSize()), f.corner(place)
	t, ok := r.tileTexture(&tile.Tile, area.Size())
	if !ok {
		return
	}
	m.Color = g.loose.paint
	if tile.Opacity != (Factor{}) {
		m.Color = Color{}.factor(tile.Opacity).Times(m.Color)
	}
	if m.Color == 0 {
		return
	}
	switch {
	case tile.fills:
		r.sendCell(part, float64(place.along), float64(place.line))
	case tile.Rotation == 0:
		r.sendTile(part, area.Moved(corner), area.Size(), t)
	default:
		pose, parent := m.Pose, m.Parent
		m.Parent, m.Pose = g.own, tile.pose(f.cellSize())
		m.Pose.Position = corner
		r.sendRect(part, area, t, t.All())
		m.Pose, m.Parent = pose, parent
	}
}
