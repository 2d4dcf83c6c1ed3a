package aseprite

import (
	"fmt"
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/loader/fields"
)

type tilesetHeader struct {
	ID, Flags, Count uint32
	Width, Height    uint16
	_                [16]byte
}

// These are the flags of a tileset.
const (
	tilesetIsLinked = 1 << iota
	tilesetIsEmbedded
	firstTileIsEmpty
)

type tileset struct {
	name     string
	flags    uint32
	tileSize image.Point
	count    int
	pixels   []byte // in the file's colour mode, with one tile after another
}

func (p *parser) readTileset(r *fields.Reader) error {
	h := fields.Read[tilesetHeader](r)
	set := &tileset{name: readString(r), flags: h.Flags, tileSize: image.Pt(int(h.Width), int(h.Height))}
	p.tilesets[h.ID] = set
	if h.Flags&tilesetIsLinked != 0 {
		fields.Read[struct{ File, Tileset uint32 }](r)
	}
	tilePixels := area(set.tileSize)
	switch {
	case tilePixels == 0:
		return damaged("the tiles of tileset %.200q have no size", set.name)
	case h.Flags&tilesetIsEmbedded == 0 || h.Count == 0:
		return nil
	case int64(h.Count) > (MaxPixels-p.tilesetPixels)/tilePixels:
		return overLimit("the number of pixels in the tilesets", MaxPixels)
	}
	set.count = int(h.Count)
	p.tilesetPixels += tilePixels * int64(set.count)
	length := fields.Read[uint32](r)
	column := grid{size: image.Pt(set.tileSize.X, set.tileSize.Y*set.count), data: r.Bytes(int64(length)), compressed: true}
	// The pixels grow as they arrive, so a size that the data does not bear out takes no memory.
	err := new(unpacker).eachRow(&column, p.mode.bytes(), func(_ int, row []byte) { set.pixels = append(set.pixels, row...) })
	if err != nil {
		return fmt.Errorf("tileset %.200q: %w", set.name, err)
	}
	return nil
}

func (f *File) tileset(id uint32) (*tileset, error) {
	set := f.tilesets[id]
	switch {
	case set == nil:
		return nil, fmt.Errorf("there is no tileset %d", id)
	case set.flags&tilesetIsEmbedded == 0:
		return nil, fmt.Errorf("tileset %.200q is kept in another file, which is not supported", set.name)
	}
	return set, nil
}

// tileBytes is the length of an entry of a tilemap.
const tileBytes = 4

// tileFormat has the masks that take an entry of a tilemap apart.
type tileFormat struct {
	Bits                           uint16
	Index, FlipX, FlipY, Transpose uint32
	_                              [10]byte
}

// tile is an entry of a tilemap.
type tile struct {
	index                   int
	flipX, flipY, transpose bool
}

// tile returns false for an entry that shows nothing.
func (s *tileset) tile(entry uint32, format *tileFormat) (tile, bool) {
	index := entry & format.Index
	if index >= uint32(s.count) || index == 0 && s.flags&firstTileIsEmpty != 0 {
		return tile{}, false
	}
	return tile{int(index), entry&format.FlipX != 0, entry&format.FlipY != 0, entry&format.Transpose != 0}, true
}

// source returns which of the tileset's pixels shows at a point of a tile. A tile that
// is transposed and not square has points where none does.
func (s *tileset) source(t tile, at image.Point) (pixel int, ok bool) {
	if t.flipX {
		at.X = s.tileSize.X - 1 - at.X
	}
	if t.flipY {
		at.Y = s.tileSize.Y - 1 - at.Y
	}
	if t.transpose {
		at.X, at.Y = at.Y, at.X
	}
	return (t.index*s.tileSize.Y+at.Y)*s.tileSize.X + at.X, at.In(image.Rectangle{Max: s.tileSize})
}
