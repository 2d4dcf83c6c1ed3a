package tiled

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/tilemap"
)

// readPlane reads the <data> of a layer of the given size.
func (r *reader) readPlane(data *node, size image.Point) (*tilemap.Plane, error) {
	chunks := data.all("chunk")
	if len(chunks) == 0 && (data == nil || len(bytes.TrimSpace(data.text)) == 0) {
		return &tilemap.Plane{}, nil
	}
	if len(chunks) == 0 && !r.infinite {
		cells, err := r.readCells(data, data.text, size)
		return tilemap.NewPlane(size.X, cells), err
	}
	plane := &tilemap.Plane{}
	if len(chunks) == 0 {
		return plane, r.readChunk(plane, data, data.text, image.Rectangle{Max: size})
	}
	for _, chunk := range chunks {
		const farthest = drawable.MaxCell / 2
		at := image.Pt(chunk.whole("x", -farthest, farthest), chunk.whole("y", -farthest, farthest))
		if err := r.readChunk(plane, data, chunk.text, image.Rectangle{Max: sizeOf(chunk)}.Add(at)); err != nil {
			return nil, fmt.Errorf("chunk at %v: %w", at, err)
		}
	}
	return plane, nil
}

func sizeOf(n *node) image.Point {
	return image.Pt(n.whole("width", 0, tilemap.MaxCells), n.whole("height", 0, tilemap.MaxCells))
}

func (r *reader) readChunk(plane *tilemap.Plane, data *node, text []byte, area image.Rectangle) error {
	cells, err := r.readCells(data, text, area.Size())
	if err != nil {
		return err
	}
	// A small or thin chunk takes more memory in the plane than it has cells.
	paidUpTo := plane.Size() + len(cells)
	for i, c := range cells {
		if c == 0 {
			continue
		}
		plane.Set(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx(), c)
		if unpaid := plane.Size() - paidUpTo; unpaid > 0 {
			paidUpTo += unpaid
			if err := r.Cells.Spend(int64(unpaid)); err != nil {
				return err
			}
		}
	}
	return nil
}

// readCells decodes a rectangle of cells in the way that data says.
func (r *reader) readCells(data *node, text []byte, size image.Point) (cells []tilemap.Cell, err error) {
	if err := r.Cells.Spend(int64(size.X) * int64(size.Y)); err != nil {
		return nil, err
	}
	count := size.X * size.Y
	switch encoding := data.string("encoding"); encoding {
	case "", "csv":
		cells, err = parseNumbers(text, count)
	case "base64":
		cells, err = r.decodeBase64(text, data.string("compression"), count)
	default:
		err = fmt.Errorf("the encoding %.40q is not supported", encoding)
	}
	switch {
	case err != nil:
		return nil, err
	case len(cells) > count:
		return nil, fmt.Errorf("it has more cells than its size of %d by %d", size.X, size.Y)
	case len(cells) < count:
		return nil, fmt.Errorf("it has %d cells, and its size is %d by %d", len(cells), size.X, size.Y)
	}
	return cells, r.checkTiles(cells)
}

// parseNumbers reads numbers with commas or spaces between them. It stops soon after the expected count.
func parseNumbers(text []byte, count int) ([]tilemap.Cell, error) {
	cells := make([]tilemap.Cell, 0, min(count, len(text)/2+1))
	for i := 0; i < len(text) && len(cells) <= count; i++ {
		start := i
		var number uint64
		for i < len(text) && text[i]-'0' <= 9 && number <= math.MaxUint32 {
			number = 10*number + uint64(text[i]-'0')
			i++
		}
		if i > start && i < len(text) && text[i] == '.' { // Some scripts write 7 as 7.0.
			i = len(text) - len(bytes.TrimLeft(text[i+1:], "0"))
		}
		if number > math.MaxUint32 || i < len(text) && text[i] != ',' && text[i] > ' ' {
			word, _, _ := bytes.Cut(text[start:], []byte(","))
			return nil, fmt.Errorf("cell %d is %.20q, not a tile number", len(cells), bytes.TrimSpace(word))
		}
		if i > start {
			cells = append(cells, tilemap.Cell(number))
		}
	}
	return cells, nil
}

const bytesPerCell = 4

func (r *reader) decodeBase64(text []byte, compression string, count int) ([]tilemap.Cell, error) {
	text = bytes.TrimSpace(text)
	if bytes.IndexByte(text, ' ') >= 0 || bytes.IndexByte(text, '\t') >= 0 {
		text = bytes.Join(bytes.Fields(text), nil)
	}
	packed, err := base64.StdEncoding.AppendDecode(r.packed[:0], text)
	if err != nil {
		return nil, fmt.Errorf("its cells: %w", err)
	}
	r.packed = packed
	source, err := r.unpack(bytes.NewReader(packed), compression)
	if err != nil {
		return nil, fmt.Errorf("its cells: %w", err)
	}
	// Memory is taken as the cells come, unless the file is long enough to be likely to hold them.
	const likelyRatio = 1 << 10
	cells := make([]tilemap.Cell, 0, min(count, len(packed)*likelyRatio))
	for len(cells) <= count {
		n, err := fill(source, r.block[:])
		for i := 0; i+bytesPerCell <= n; i += bytesPerCell {
			cells = append(cells, tilemap.Cell(binary.LittleEndian.Uint32(r.block[i:])))
		}
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("its cells are damaged: %w", err)
		}
	}
	return cells, nil
}

// fill is io.ReadFull, but tells the end of a stream from a stream that is cut off.
func fill(source io.Reader, block []byte) (n int, err error) {
	for n < len(block) && err == nil {
		var more int
		more, err = source.Read(block[n:])
		n += more
	}
	return n, err
}

// unpackers are kept from one chunk to the next, since making one costs more than a chunk does.
type unpackers struct {
	packed []byte
	block  [1 << 14]byte
	gzip   gzip.Reader
	zlib   io.Reader
	zstd   *zstd.Decoder
}

func (u *unpackers) unpack(packed io.Reader, compression string) (io.Reader, error) {
	var err error
	switch compression {
	case "":
		return packed, nil
	case "gzip":
		return &u.gzip, u.gzip.Reset(packed)
	case "zlib":
		if used, ok := u.zlib.(zlib.Resetter); ok {
			return u.zlib, used.Reset(packed, nil)
		}
		u.zlib, err = zlib.NewReader(packed)
		return u.zlib, err
	case "zstd":
		if u.zstd != nil {
			return u.zstd, u.zstd.Reset(packed)
		}
		// With a concurrency of 1 it starts no goroutine, and needs no closing.
		u.zstd, err = zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(tilemap.MaxCells*bytesPerCell))
		return u.zstd, err
	}
	return nil, fmt.Errorf("the compression %.40q is not supported", compression)
}
