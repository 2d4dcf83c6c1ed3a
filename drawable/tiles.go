package drawable

import (
	"fmt"
	"slices"
)

// Tiles is a grid of images. Its cost follows the cells that are visible, and
// neighbours meet with no gap and no overlap at any zoom or angle.
type Tiles struct {
	Columns               int
	CellWidth, CellHeight float64
	// Cells lists the rows from the top, and its length is a multiple of Columns.
	Cells []Tile
}

// Tile is one cell of [Tiles]. Its image is stretched to the cell; with the zero
// Image the cell is empty. Transpose and Flip give the eight orientations, and
// mean what the diagonal, horizontal and vertical flags mean in Tiled.
type Tile struct {
	Image     Image
	Transpose bool // swaps x and y, before Flip
	Flip      Flip
}

func (Tiles) isShape()                       {}
func (s *Tiles) bounds(*System, *Props) area { return sized(s.size()) }
func (s *Tiles) rows() int                   { return len(s.Cells) / max(s.Columns, 1) }

func (s *Tiles) size() vec {
	return vec{float64(float64(s.Columns) * s.CellWidth), float64(float64(s.rows()) * s.CellHeight)}
}

func (s Tiles) problem() string {
	if s.Columns < 0 || s.rows()*s.Columns != len(s.Cells) {
		return "its cells do not make whole rows"
	}
	return sizeProblem(s.CellWidth, s.CellHeight)
}

func (s *Tiles) assign(from Tiles) bool {
	changed := s.Columns != from.Columns || s.CellWidth != from.CellWidth || s.CellHeight != from.CellHeight
	s.Columns, s.CellWidth, s.CellHeight = from.Columns, from.CellWidth, from.CellHeight
	return assignSlice(&s.Cells, from.Cells) || changed
}

func (s *Tiles) shape() Shape {
	return Tiles{s.Columns, s.CellWidth, s.CellHeight, slices.Clone(s.Cells)}
}

func (s *Tiles) resolve(r *resolver, _ *Props) {
	size, copying, base := vec{s.CellWidth, s.CellHeight}, r.copying(), r.pose.base(&r.parent)
	var c cells
	c.find(r, sized(s.size()), size, vec{})
	left, top := min(int(c.left), s.Columns), int(c.top)
	for y := range min(c.down, s.rows()-top) { // rounding can reach one cell too far
		rowPart, y0, y1 := c.row(y)
		row := s.Cells[(top+y)*s.Columns:][left:min(left+c.across, s.Columns)]
		for x := range row {
			tile := &row[x]
			if tile.Image == (Image{}) {
				continue
			}
			part, x0, x1 := c.column(x)
			switch e := r.image(tile.Image); {
			case e == nil:
			case copying && tile.Flip == 0 && !tile.Transpose && e.extent() == size:
				r.copy(rowPart+part, vec{x0, y0}.plus(base), e)
			default:
				t := texture{e.base, e.src, tile.Flip & FlipXY, tile.Transpose}
				r.rect(rowPart+part, area{x0, y0, x1, y1}, t, t.all())
			}
		}
	}
}

// SetTile changes one cell of a drawable whose shape is [Tiles].
func (s *System) SetTile(id ID, column, row int, tile Tile) error {
	if !s.Alive(id) {
		return stale(id)
	}
	tiles, ok := s.formOf(id).(*Tiles)
	if !ok || column < 0 || column >= tiles.Columns || row < 0 || row >= tiles.rows() {
		return fmt.Errorf("%w use of %v: it has no tile at column %d, row %d", ErrInvalid, id, column, row)
	}
	if assignValue(&tiles.Cells[row*tiles.Columns+column], tile) {
		s.formEdited(id.slot)
	}
	return nil
}
