package drawable

// Tiles is a grid of images. Its cost follows the cells that are visible, and
// neighbours meet with no gap and no overlap at any zoom or angle.
//
// Zoomed right out, it costs no more than its pixels, and [System.SetTile] still costs one cell. That
// does not hold if it has a material, shows a render target or has a mode such as Copy, and more than
// 2^22 cells in one view are then a fault. While it is turned, each pixel costs some tens of times as
// much. The same goes for a [Repeat].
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

func (s *Tiles) rows() int { return len(s.Cells) / max(s.Columns, 1) }

func (s *Tiles) problem() string {
	if s.Columns < 0 || s.rows()*s.Columns != len(s.Cells) {
		return "its cells do not make whole rows"
	}
	return sizeProblem(s.CellWidth, s.CellHeight)
}
