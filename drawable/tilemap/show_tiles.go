package tilemap

import (
	"fmt"
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
)

// piece is one drawable of a tile layer: a plane or, in a sorted layer, one line of a plane.
type piece struct {
	id      drawable.ID
	layer   *Layer
	palette []Cell
	numbers map[Cell]uint32 // of the palette's cells, made when the piece is first changed
}

type pieceKey struct {
	plane int
	z     float64
}

func (l *Layer) pieceOf(plane, column, row int) pieceKey {
	if !l.shown.sorted {
		return pieceKey{plane: plane}
	}
	_, top := l.Grid.Corner(column, row)
	if l.Grid.Layout == drawable.Orthogonal {
		return pieceKey{plane, top + l.Grid.CellHeight}
	}
	return pieceKey{plane, top + float64(l.Grid.CellHeight/2)}
}

// numbering gives each distinct cell of a piece its number in the palette. It is a pair of
// tables and no map, since it is asked once for each of millions of cells.
type numbering struct {
	places  []int32 // by a tile's index: its place in numbers plus 1, or 0
	numbers [][orientations]uint32
	palette []Cell
}

// number returns 0 for a cell that has no tile.
func (n *numbering) number(m *Map, c Cell) uint32 {
	if i := c.Index(); i < len(n.places) && n.places[i] != 0 {
		if number := n.numbers[n.places[i]-1][c.orientation()]; number != 0 {
			return number
		}
	}
	return n.add(m, c)
}

func (n *numbering) add(m *Map, c Cell) uint32 {
	if m.Tile(c) == nil {
		return 0
	}
	if len(n.places) < len(m.Tiles) {
		n.places = append(n.places, make([]int32, len(m.Tiles)-len(n.places))...)
	}
	if n.places[c.Index()] == 0 {
		n.numbers = append(n.numbers, [orientations]uint32{})
		n.places[c.Index()] = int32(len(n.numbers))
	}
	n.palette = append(n.palette, c)
	n.numbers[n.places[c.Index()]-1][c.orientation()] = uint32(len(n.palette))
	return uint32(len(n.palette))
}

// finish returns the palette, and readies n for the next piece.
func (n *numbering) finish() []Cell {
	palette := n.palette
	for _, c := range palette {
		n.places[c.Index()] = 0
	}
	n.numbers, n.palette = n.numbers[:0], nil
	return palette
}

func (s *showing) addTiles(l *Layer) error {
	for i, plane := range l.Planes {
		if _, err := s.addPiece(l, pieceKey{plane: i}, plane.chunks()); err != nil {
			return err
		}
	}
	return nil
}

func (s *showing) addPiece(l *Layer, key pieceKey, chunks []chunk) (*piece, error) {
	shape := drawable.TileMap{Grid: l.Grid}
	total := 0
	for _, c := range chunks {
		total += len(c.cells)
	}
	s.numbers = slices.Grow(s.numbers[:0], total)
	free := s.numbers[:total]
	for _, c := range chunks {
		numbers := free[:len(c.cells)]
		free = free[len(c.cells):]
		for i, cell := range c.cells {
			numbers[i] = 0
			if cell != 0 {
				numbers[i] = s.numbering.number(s.m, cell)
			}
		}
		shape.Chunks = append(shape.Chunks, drawable.Chunk{Column: c.area.Min.X, Row: c.area.Min.Y, Columns: c.area.Dx(), Cells: numbers})
	}
	p := &piece{layer: l, palette: s.numbering.finish()}
	for i := range p.palette {
		s.follow(p, i)
		tile, err := s.paletteTile(p, i)
		if err != nil {
			return nil, err
		}
		shape.Palette = append(shape.Palette, tile)
	}
	// Planes come before any drawable of the game's that has the same Z.
	id, err := s.add(l, drawable.Props{X: l.GridX, Z: key.z, Tie: int32(key.plane - MaxCells)})
	if err != nil {
		return nil, err
	}
	p.id, l.shown.pieces[key] = id, p
	return p, s.sys.SetShape(id, shape)
}

// paletteTile returns how one of a piece's cells looks at present.
func (s *showing) paletteTile(p *piece, index int) (drawable.PaletteTile, error) {
	c, grid := p.palette[index], p.layer.Grid
	tile := s.m.Tile(c)
	frame := tile.frameAt(s.now)
	img, err := s.image(frame)
	if err != nil || tile.Rect.Empty() || frame.Rect.Empty() {
		return drawable.PaletteTile{}, err
	}
	width, height := float64(tile.Rect.Dx()), float64(tile.Rect.Dy())
	if tile.FillCell {
		width, height = grid.CellWidth, grid.CellHeight
	}
	b := frame.within(width, height)
	b.y += grid.CellHeight - height
	look := drawable.PaletteTile{Tile: drawable.Tile{Image: img, Flip: c.flip()}, Opacity: tile.Opacity}
	switch {
	case p.layer.Hexagonal:
		if c&Transpose != 0 {
			look.Rotation += 60
		}
		if c&Turn120 != 0 {
			look.Rotation += 120
		}
	case c&Transpose != 0:
		look.Transpose, b = true, b.transposed(width, height)
	}
	look.X, look.Y, look.Width, look.Height = b.x, b.y, b.width, b.height
	return look, nil
}

// Set makes c the only tile in a cell of a tile layer, or with 0 empties it. The cell may lie
// outside the layer's columns and rows.
func (l *Layer) Set(column, row int, c Cell) error {
	switch {
	case l.Kind != TileLayer:
		return fmt.Errorf("%w use of layer %.200q: it is not a tile layer", drawable.ErrInvalid, l.Name)
	case min(column, row) < -drawable.MaxCell || max(column, row) >= drawable.MaxCell:
		return fmt.Errorf("%w cell: column %d, row %d is too far out", drawable.ErrInvalid, column, row)
	case c != 0 && l.shown != nil && l.shown.m.Tile(c) == nil:
		return fmt.Errorf("%w cell: the map has no tile %d", drawable.ErrInvalid, c.Index())
	}
	if len(l.Planes) == 0 {
		l.Planes = []*Plane{{}}
	}
	for i, plane := range l.Planes {
		if l.shown != nil && plane.At(column, row) != c {
			if err := l.shown.setCell(l, l.pieceOf(i, column, row), image.Pt(column, row), c); err != nil {
				return err
			}
		}
		plane.Set(column, row, c)
		c = 0
	}
	return nil
}

func (s *showing) setCell(l *Layer, key pieceKey, at image.Point, c Cell) error {
	p := l.shown.pieces[key]
	if p == nil {
		_, err := s.addPiece(l, key, []chunk{singleCell(at, c)})
		return err
	}
	if p.numbers == nil {
		p.numbers = map[Cell]uint32{0: 0}
		for i, known := range p.palette {
			p.numbers[known] = uint32(i + 1)
		}
	}
	if _, known := p.numbers[c]; !known {
		p.palette = append(p.palette, c)
		p.numbers[c] = uint32(len(p.palette))
		s.follow(p, len(p.palette)-1)
		if err := s.pushTile(p, len(p.palette)-1); err != nil {
			return err
		}
	}
	return s.sys.SetCell(p.id, at.X, at.Y, p.numbers[c])
}

func singleCell(at image.Point, c Cell) chunk {
	return chunk{image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))}, []Cell{c}}
}

func (s *showing) pushTile(p *piece, index int) error {
	tile, err := s.paletteTile(p, index)
	if err != nil {
		return err
	}
	return s.sys.SetPaletteTile(p.id, index, tile)
}

// SortByY gives the tiles or the objects of a shown layer the Z of their feet. A character in
// the layer's group, with its own Y as its Z, then walks before and behind them. A tile's
// feet are the bottom of an orthogonal cell, and the middle of any other.
func (l *Layer) SortByY() error {
	s := l.shown
	if s == nil {
		return errNotShown
	}
	if s.sorted {
		return nil
	}
	s.sorted = true
	if err := s.sortObjects(l); err != nil {
		return err
	}
	for key, p := range s.pieces {
		_ = s.sys.Release(p.id) // The game may have released it already.
		delete(s.pieces, key)
	}
	for i, plane := range l.Planes {
		var keys []pieceKey // in an order that is the same in every run
		lines := map[pieceKey][]chunk{}
		for at, c := range plane.All() {
			key := l.pieceOf(i, at.X, at.Y)
			if lines[key] == nil {
				keys = append(keys, key)
			}
			lines[key] = withCell(lines[key], at, c)
		}
		for _, key := range keys {
			if _, err := s.addPiece(l, key, lines[key]); err != nil {
				return err
			}
		}
	}
	return nil
}

// withCell adds a cell to chunks that are one row high.
func withCell(chunks []chunk, at image.Point, c Cell) []chunk {
	if len(chunks) > 0 {
		if last := &chunks[len(chunks)-1]; at == image.Pt(last.area.Max.X, last.area.Min.Y) {
			last.area.Max.X++
			last.cells = append(last.cells, c)
			return chunks
		}
	}
	return append(chunks, singleCell(at, c))
}
