package drawable

import (
	"math"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
)

// TileMap is tiles as map editors have them: on any [Grid], of any size, and in chunks that
// may lie anywhere. It costs memory for the cells that hold a tile, and time for those in view.
// Cell (0, 0) has its top left corner at the drawable's position, whatever its origin.
//
// An orthogonal map whose tiles all just fill their cells costs no more than its pixels when it is
// zoomed right out. In any other, more than 2^22 cells in view are a fault.
type TileMap struct {
	Grid
	// Palette is the tiles that cells name. [System.SetPaletteTile] animates one.
	Palette []PaletteTile
	// Chunks may overlap, and the later tile then wins.
	Chunks []Chunk
}

// Chunk is a rectangle of the cells of a [TileMap].
type Chunk struct {
	// Column and Row are those of its top left cell, and may be negative.
	Column, Row int
	Columns     int
	// Cells lists whole rows from the top. Each is an index into the palette plus 1, or 0 if it is empty.
	Cells []uint32
}

// PaletteTile is a tile and how it lies in a cell. With nothing but an Image it fills the cell.
type PaletteTile struct {
	Tile
	// X and Y are its top left corner, measured from that of the box round the cell.
	X, Y float64
	// Width and Height are its size after any Transpose. If both are 0, they are the cell's.
	Width, Height float64
	// Rotation turns it about its middle, in degrees clockwise.
	Rotation float64
	Opacity  Factor
}

// MaxCell is the furthest that a column or a row of a [TileMap] may be from 0.
const MaxCell = 1 << 28

func (TileMap) isShape() {}

func withinMaxCell(column, row int) bool {
	return min(column, row) >= -MaxCell && max(column, row) <= MaxCell
}

func (s *TileMap) problem() string {
	if problem := s.Grid.problem(); problem != "" {
		return problem
	}
	for i := range s.Palette {
		if problem := s.Palette[i].problem(); problem != "" {
			return problem
		}
	}
	for _, c := range s.Chunks {
		rows := len(c.Cells) / max(c.Columns, 1)
		if c.Columns < 0 || rows*c.Columns != len(c.Cells) {
			return "the cells of a chunk do not make whole rows"
		}
		if !withinMaxCell(c.Column, c.Row) || !withinMaxCell(c.Column+c.Columns-1, c.Row+rows-1) {
			return "a chunk reaches further than MaxCell"
		}
		for _, number := range c.Cells {
			if uint(number) > uint(len(s.Palette)) {
				return "a cell names a tile that is not in the palette"
			}
		}
	}
	return ""
}

func (t *PaletteTile) problem() string {
	if !geom.AllFinite(t.X, t.Y, t.Rotation, t.Opacity.Value()) {
		return "the position, rotation or opacity of a tile is not finite"
	}
	return sizeProblem(t.Width, t.Height)
}

// area returns where the tile lies in a cell of the given size, before it is turned.
func (t *PaletteTile) area(cell geom.Vec) geom.Area {
	size := geom.V(t.Width, t.Height)
	if size == (geom.Vec{}) {
		size = cell
	}
	return geom.Sized(size).Moved(geom.V(t.X, t.Y))
}

// pose returns what turns the tile's area about its middle.
func (t *PaletteTile) pose(cell geom.Vec) geom.Pose {
	a, turn := t.area(cell), geom.Turn(t.Rotation)
	middle := a.Min().Plus(a.Max()).Times(geom.V(0.5, 0.5))
	return geom.Pose{M: turn, Shift: middle.Minus(turn.Apply(middle))}
}

// Grid says where the cells of a [TileMap] lie, and in what order they are drawn.
type Grid struct {
	// CellWidth and CellHeight are the size of the box round a cell, and more than 0.
	CellWidth, CellHeight float64
	Layout                Layout
	// Side is the length of a hexagon's two sides that run along a staggered layout's axis.
	// With 0 the cells are diamonds.
	Side float64
	// ShiftEven shifts the even rows or columns of a staggered layout, and not the odd ones.
	ShiftEven bool
	// Order mirrors the order of drawing, which is from left to right and then downward.
	Order Flip
}

// Layout is how the cells of a [Grid] are arranged.
type Layout uint8

const (
	// Orthogonal cells are rectangles in rows and columns.
	Orthogonal Layout = iota
	// Isometric cells are diamonds. Columns count down to the right, and rows down to the left.
	Isometric
	// StaggeredRows shifts every other row to the right by half a cell.
	StaggeredRows
	// StaggeredColumns shifts every other column down by half a cell.
	StaggeredColumns
)

func (g *Grid) problem() string {
	switch {
	case !geom.AllFinite(g.CellWidth, g.CellHeight, g.Side) || g.CellWidth <= 0 || g.CellHeight <= 0 || g.Side < 0:
		return "the size of its cells is not finite and above 0"
	case g.Layout > StaggeredColumns || g.Order > FlipXY:
		return "unknown layout or order"
	}
	return ""
}

// Corner returns the top left corner of the box round a cell.
func (g Grid) Corner(column, row int) (x, y float64) {
	corner := g.corner(g.placeOf(column, row))
	return corner.X, corner.Y
}

// CellAt returns the cell that holds a point. For one beyond [MaxCell] it returns a cell that is too.
func (g Grid) CellAt(x, y float64) (column, row int) {
	step := g.step()
	line := floorToCell(y / step.Y)
	place := g.placeAt(line, x)
	// Only the slanted top of a cell's box is shared, with the line above.
	if above := g.placeAt(line-1, x); g.Layout != Orthogonal && g.distance(above, x, y) < g.distance(place, x, y) {
		place = above
	}
	return g.cellOf(place)
}

// distance says how far a point is from the middle of a cell. It is 1 on the cell's outline.
func (g *Grid) distance(p cellPlace, x, y float64) float64 {
	corner := g.corner(p)
	across := math.Abs(2*(x-corner.X)/g.CellWidth - 1)
	down := math.Abs(2*(y-corner.Y)/g.CellHeight - 1)
	switch g.Layout {
	case StaggeredRows:
		return max(across, down+float64(across*(1-g.Side/g.CellHeight)))
	case StaggeredColumns:
		return max(down, across+float64(down*(1-g.Side/g.CellWidth)))
	}
	return across + down
}

// floorToCell rounds down to a number that an int holds on any processor, with room for sums.
func floorToCell(x float64) int {
	const limit = 2*MaxCell + 2
	if !(x > -limit) {
		return -limit
	}
	return int(math.Floor(min(x, limit)))
}

// cellPlace is a cell's place in the order of drawing. In every layout the cells lie on level
// lines that are evenly spaced, and are evenly spaced along each.
type cellPlace struct{ line, along int }

// step returns the distance from one cell to the next on a line, and from one line to the next.
func (g *Grid) step() geom.Vec {
	switch g.Layout {
	case Isometric:
		return geom.V(g.CellWidth, g.CellHeight/2)
	case StaggeredRows:
		return geom.V(g.CellWidth, (g.CellHeight+g.Side)/2)
	case StaggeredColumns:
		return geom.V(g.CellWidth+g.Side, g.CellHeight/2)
	}
	return g.cellSize()
}

func (g *Grid) cellSize() geom.Vec { return geom.V(g.CellWidth, g.CellHeight) }

// shifted returns 1 for a row or a column that a staggered layout shifts, and 0 for the others.
// Given a line of StaggeredColumns, it returns 1 if that holds the odd columns.
func (g *Grid) shifted(n int) int {
	if g.ShiftEven {
		n++
	}
	return remainder(n, 2)
}

// remainder is never negative, unlike n % divisor.
func remainder(n, divisor int) int { return (n%divisor + divisor) % divisor }

// start returns how many steps to the right a line's cell 0 lies.
func (g *Grid) start(line int) float64 {
	switch g.Layout {
	case Isometric:
		return float64(-line) / 2
	case StaggeredRows, StaggeredColumns:
		return float64(g.shifted(line)) / 2
	}
	return 0
}

func (g *Grid) corner(p cellPlace) geom.Vec {
	return geom.V(float64(p.along)+g.start(p.line), float64(p.line)).Times(g.step())
}

// placeAt returns the last cell of a line whose box starts at or before x.
func (g *Grid) placeAt(line int, x float64) cellPlace {
	return cellPlace{line, floorToCell(x/g.step().X - g.start(line))}
}

func (g *Grid) placeOf(column, row int) cellPlace {
	switch g.Layout {
	case Isometric:
		return cellPlace{column + row, column}
	case StaggeredColumns:
		return cellPlace{2*row + g.shifted(column), (column - remainder(column, 2)) / 2}
	}
	return cellPlace{row, column}
}

func (g *Grid) cellOf(p cellPlace) (column, row int) {
	switch g.Layout {
	case Isometric:
		return p.along, p.line - p.along
	case StaggeredColumns:
		return 2*p.along + g.shifted(p.line), (p.line - remainder(p.line, 2)) / 2
	}
	return p.along, p.line
}
