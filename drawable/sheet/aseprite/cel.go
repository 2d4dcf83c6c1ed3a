package aseprite

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/loader/fields"
)

type celHeader struct {
	Layer   uint16
	X, Y    int16
	Opacity uint8
	Kind    uint16
	ZIndex  int16
	_       [5]byte
}

// These are the kinds of cel.
const (
	rawCel = iota
	linkedCel
	compressedCel
	tilemapCel
)

// cel is what one layer shows on one frame.
type cel struct {
	layer   *layer
	at      image.Point
	opacity uint8
	zIndex  int
	grid    *grid // Linked cels share it.
}

// grid is a rectangle of pixels or of tiles, still as the file has it. It is unpacked a row at
// a time as it is drawn, so that layers take no memory beyond that of the file.
type grid struct {
	size       image.Point
	data       []byte
	compressed bool
	tiles      *tileFormat // nil for pixels
	frame      int         // on which it is stored
}

func (p *parser) readCel(r *fields.Reader) error {
	h := fields.Read[celHeader](r)
	if int(h.Layer) >= len(p.layers) || p.layers[h.Layer].kind == groupLayer {
		return damaged("a cel is on layer %d, which cannot hold one", h.Layer)
	}
	c := cel{layer: p.layers[h.Layer], at: image.Pt(int(h.X), int(h.Y)), opacity: h.Opacity, zIndex: int(h.ZIndex)}
	var err error
	switch {
	case c.layer.kind > tilemapLayer:
		return nil // Such a layer is refused if it is to be shown.
	case h.Kind == linkedCel:
		c.grid, err = p.linkedGrid(c.layer, int(fields.Read[uint16](r)))
	case h.Kind <= tilemapCel:
		c.grid, err = p.readGrid(r, h.Kind)
	default:
		err = fmt.Errorf("a cel of type %d is not supported", h.Kind)
	}
	if err != nil {
		return fmt.Errorf("layer %.200q: %w", c.layer.name, err)
	}
	p.current().cels = append(p.current().cels, c)
	return nil
}

func (p *parser) linkedGrid(l *layer, frame int) (*grid, error) {
	if frame < len(p.frames)-1 {
		cels := p.frames[frame].cels
		i, found := slices.BinarySearchFunc(cels, l.index, func(c cel, index int) int { return cmp.Compare(c.layer.index, index) })
		if found {
			return cels[i].grid, nil
		}
	}
	return nil, damaged("a cel is linked to frame %d, which has none to share", frame)
}

func (p *parser) readGrid(r *fields.Reader, kind uint16) (*grid, error) {
	size := fields.Read[struct{ Width, Height uint16 }](r)
	g := &grid{size: image.Pt(int(size.Width), int(size.Height)), compressed: kind != rawCel, frame: len(p.frames) - 1}
	if kind == tilemapCel {
		g.tiles = new(fields.Read[tileFormat](r))
		if g.tiles.Bits != 8*tileBytes {
			return nil, fmt.Errorf("tiles of %d bits are not supported", g.tiles.Bits)
		}
	}
	g.data = r.Rest()
	return g, nil
}

// unpacker reads grids. It keeps its decompressor, which is dear to make, from one to the next.
type unpacker struct{ inflater io.ReadCloser }

// eachRow passes on the rows of a grid whose entries have the given length. A row is valid only during its call.
func (u *unpacker) eachRow(g *grid, entryBytes int, use func(y int, row []byte)) error {
	if area(g.size) == 0 {
		return nil
	}
	rows, err := u.open(g)
	if err != nil {
		return damaged("its pixels cannot be unpacked: %v", err)
	}
	row := make([]byte, g.size.X*entryBytes)
	for y := range g.size.Y {
		if _, err := io.ReadFull(rows, row); err != nil {
			return damaged("its pixels cannot be unpacked: %v", err)
		}
		use(y, row)
	}
	// Reading on makes the decompressor compare its checksum. Some programs write none.
	if _, err := rows.Read(row); err == zlib.ErrChecksum { //nolint:errorlint // A Reader's errors are not wrapped.
		return damaged("its pixels do not match their checksum")
	}
	return nil
}

func (u *unpacker) open(g *grid) (io.Reader, error) {
	stored := bytes.NewReader(g.data)
	if !g.compressed {
		return stored, nil
	}
	if used, ok := u.inflater.(zlib.Resetter); ok {
		return u.inflater, used.Reset(stored, nil)
	}
	var err error
	u.inflater, err = zlib.NewReader(stored)
	return u.inflater, err
}
