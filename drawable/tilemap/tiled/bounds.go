package tiled

import (
	"fmt"
	"image"
	"math"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/tilemap"
	"github.com/multiplane2d/multiplane/render"
)

// measure finds the part of the map that Tiled exports: its cells, widened by the layers' offsets.
func (r *reader) measure() error {
	var cells image.Rectangle
	var before, after tilemap.Point
	for _, l := range r.Map.Layers {
		for _, plane := range l.Planes {
			cells = cells.Union(plane.Bounds())
		}
		if l.Kind != tilemap.GroupLayer {
			before = tilemap.Point{X: min(before.X, l.X), Y: min(before.Y, l.Y)}
			after = tilemap.Point{X: max(after.X, l.X), Y: max(after.Y, l.Y)}
		}
	}
	if !r.infinite {
		cells = image.Rectangle{Max: r.size}
	} else if cells.Empty() {
		cells = image.Rect(0, 0, 1, 1)
	}
	corner, size := r.pixelsOf(cells)
	left, top := corner.X+math.Floor(before.X), corner.Y+math.Floor(before.Y)
	right, bottom := corner.X+size.X+math.Ceil(after.X), corner.Y+size.Y+math.Ceil(after.Y)
	const farthest = 1 << 30
	if max(-left, -top, right, bottom) >= farthest {
		return fmt.Errorf("its reach is %w of %d pixels", render.ErrLimit, farthest)
	}
	r.Map.Bounds = image.Rect(int(left), int(top), int(right), int(bottom))
	return nil
}

// pixelsOf returns the box round a rectangle of cells.
func (r *reader) pixelsOf(cells image.Rectangle) (corner, size tilemap.Point) {
	g := r.grid
	column, row := float64(cells.Min.X), float64(cells.Min.Y)
	columns, rows := float64(cells.Dx()), float64(cells.Dy())
	stepX, stepY := g.CellWidth, g.CellHeight
	var extra tilemap.Point
	switch g.Layout {
	case drawable.Isometric:
		half := func(cells, side float64) float64 { return math.Trunc(cells * side / 2) }
		return tilemap.Point{X: half(column-row-rows, stepX) + r.topCorner, Y: half(column+row, stepY)},
			tilemap.Point{X: half(columns+rows, stepX), Y: half(columns+rows, stepY)}
	case drawable.StaggeredRows:
		stepY = (g.CellHeight + g.Side) / 2
		extra.Y = r.slant
		if rows > 1 {
			extra.X = g.CellWidth / 2
		}
	case drawable.StaggeredColumns:
		stepX = (g.CellWidth + g.Side) / 2
		extra.X = r.slant
		if columns > 1 {
			extra.Y = g.CellHeight / 2
		}
	}
	return tilemap.Point{X: column * stepX, Y: row * stepY}, tilemap.Point{X: float64(columns*stepX) + extra.X, Y: float64(rows*stepY) + extra.Y}
}
