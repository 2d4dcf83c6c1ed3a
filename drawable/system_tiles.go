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
	if tiles.setCell(column, row, tile, s.model.slots.now()) {
		s.model.slots.touch(id.slot())
	}
	return nil
}

// SetCell changes one cell of a drawable whose shape is a [TileMap]. The number is as in a
// [Chunk], and the cell need not lie in one.
func (s *System) SetCell(id ID, column, row int, number uint32) error {
	f, err := s.tileMap(id)
	if err != nil {
		return s.refuse(id, err)
	}
	if !withinMaxCell(column, row) || uint(number) > uint(len(f.palette)) {
		return s.refuse(id, fmt.Errorf("%w use of %v: it cannot have tile %d at column %d, row %d", ErrInvalid, id, number, column, row))
	}
	if f.setCell(column, row, number, s.model.slots.now()) {
		s.model.slots.touch(id.slot())
	}
	return nil
}

// SetPaletteTile changes a tile of a [TileMap] in all the cells that have it. While none of them
// is in view, that costs frames nothing. An index just past the end adds to the palette.
func (s *System) SetPaletteTile(id ID, index int, tile PaletteTile) error {
	f, err := s.tileMap(id)
	if err != nil {
		return s.refuse(id, err)
	}
	if index < 0 || index > len(f.palette) {
		return s.refuse(id, fmt.Errorf("%w use of %v: its palette has no index %d", ErrInvalid, id, index))
	}
	if problem := tile.problem(); problem != "" {
		return s.refuse(id, invalid(id, problem))
	}
	if f.setEntry(index, &tile, s.model.slots.now()) {
		s.model.slots.touch(id.slot())
	}
	return nil
}

func (s *System) tileMap(id ID) (*tileMapForm, error) {
	if !s.Alive(id) {
		return nil, stale(id)
	}
	f, ok := s.model.tree.form(id.slot()).(*tileMapForm)
	if !ok {
		return nil, fmt.Errorf("%w use of %v: its shape is not a TileMap", ErrInvalid, id)
	}
	return f, nil
}

func (s *System) setTileMap(id ID, shape *TileMap) (changed bool, err error) {
	if problem := shape.problem(); problem != "" {
		return false, invalid(id, problem)
	}
	f, _ := formOfKind[tileMapForm](s, id.slot())
	f.assign(shape, s.model.slots.now())
	return true, nil
}
