package drawable

import "fmt"

// SetTile changes one cell of a drawable whose shape is [Tiles].
func (s *System) SetTile(id ID, column, row int, tile Tile) error {
	if !s.Alive(id) {
		return s.refuse(id, stale(id))
	}
	tiles, ok := s.model.tree.form(id.slot()).(*tilesForm)
	if !ok || column < 0 || column >= tiles.Columns || row < 0 || row >= tiles.rows() {
		return s.refuse(id, fmt.Errorf("%w use of %v: it has no tile at column %d, row %d", ErrInvalid, id, column, row))
	}
	if tiles.setCell(row*tiles.Columns+column, tile, s.model.slots.now()) {
		s.model.slots.touch(id.slot())
	}
	return nil
}
