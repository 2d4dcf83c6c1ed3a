package aseprite

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"testing/fstest"

	"github.com/multiplane2d/multiplane/drawable/sheet"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// pack lays values end to end as a file has them. A string gets its length before it.
func pack(values ...any) (data []byte) {
	for _, v := range values {
		if s, ok := v.(string); ok {
			v = append(pack(uint16(len(s))), s...)
		}
		data = must(binary.Append(data, binary.LittleEndian, v))
	}
	return data
}

func deflate(data []byte) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	must(w.Write(data))
	must(0, w.Close())
	return out.Bytes()
}

func chunk(kind uint16, values ...any) []byte {
	body := pack(values...)
	return pack(chunkHeader{uint32(6 + len(body)), kind}, body)
}

// frameOf returns a frame of 50 ms.
func frameOf(chunks ...[]byte) []byte {
	body := bytes.Join(chunks, nil)
	return pack(frameHeader{Length: uint32(16 + len(body)), Magic: frameMagic, Milliseconds: 50, Chunks: uint32(len(chunks))}, body)
}

// fileOf returns a file that is in RGBA unless the header says otherwise.
func fileOf(h fileHeader, frames ...[]byte) []byte {
	h.Magic, h.Frames = fileMagic, uint16(len(frames))
	h.Flags |= layersHaveOpacity
	if h.Depth == 0 {
		h.Depth = uint16(rgba)
	}
	return pack(h, bytes.Join(frames, nil))
}

func folder(data []byte) fstest.MapFS { return fstest.MapFS{"a.ase": {Data: data}} }

func plainLayer(name string, depth uint16) []byte {
	return chunk(layerChunk, layerHeader{Flags: visibleLayer, Depth: depth, Opacity: opaque}, name)
}

// rowCel returns an opaque cel of one row of pixels.
func rowCel(h celHeader, row ...pixel) []byte {
	h.Kind, h.Opacity = compressedCel, opaque
	return chunk(celChunk, h, uint16(len(row)), uint16(1), deflate(pack(row)))
}

var (
	none    = pixel{}
	ruby    = pixel{200, 0, 0, 255}
	emerald = pixel{0, 200, 0, 255}
	azure   = pixel{0, 0, 200, 255}
	snow    = pixel{255, 255, 255, 255}
)

const flipX, flipY, transpose = 1 << 31, 1 << 30, 1 << 29

// tilemapChunks returns a tilemap layer with one row of entries. Tile 1 is ruby and emerald above azure and snow.
func tilemapChunks(layer uint16, entries ...uint32) [][]byte {
	tiles := deflate(pack([]pixel{none, none, none, none, ruby, emerald, azure, snow}))
	format := tileFormat{Bits: 32, Index: transpose - 1, FlipX: flipX, FlipY: flipY, Transpose: transpose}
	return [][]byte{
		chunk(tilesetChunk, tilesetHeader{Flags: tilesetIsEmbedded | firstTileIsEmpty, Count: 2, Width: 2, Height: 2}, "set", uint32(len(tiles)), tiles),
		chunk(layerChunk, layerHeader{Flags: visibleLayer, Kind: tilemapLayer, Opacity: opaque}, "map", uint32(0)),
		chunk(celChunk, celHeader{Layer: layer, Kind: tilemapCel, Opacity: opaque}, uint16(len(entries)), uint16(1), format, deflate(pack(entries))),
	}
}

// knight returns three frames of 3x2 pixels with every kind of chunk. The last is linked to the first.
func knight() []byte {
	first := append([][]byte{
		chunk(paletteChunk, paletteHeader{Size: 1}, paletteEntry{Flags: 1}, "ink"),
		chunk(oldPaletteChunk, uint16(1), []byte{0, 1, 9, 9, 9}),
		plainLayer("body", 0),
		chunk(layerChunk, layerHeader{Flags: visibleLayer, Kind: groupLayer, Opacity: opaque}, "gear"),
		plainLayer("sword", 1),
		chunk(layerChunk, layerHeader{Depth: 1, Opacity: opaque}, "shield"),
		rowCel(celHeader{}, ruby),
		rowCel(celHeader{Layer: 2, X: 1}, emerald),
		rowCel(celHeader{Layer: 3, X: 2}, azure),
		chunk(tagsChunk, tagsHeader{Count: 1}, tagHeader{From: 1, To: 7, Direction: sheet.PingPong, Repeat: 3}, "walk"),
		chunk(sliceChunk, sliceHeader{Keys: 1, Flags: sliceHasCenter | sliceHasPivot}, "hand", []int32{1, 0, 0, 3, 2, 1, 0, 1, 1, 3, 1}),
		chunk(userDataChunk, uint32(1), "left"),
	}, tilemapChunks(4, 0, 0)...)
	link := func(layer uint16, x int16) []byte {
		return chunk(celChunk, celHeader{Layer: layer, X: x, Kind: linkedCel, Opacity: opaque}, uint16(0))
	}
	return fileOf(fileHeader{Width: 3, Height: 2, Flags: groupsAreComposed},
		frameOf(first...),
		frameOf(chunk(celChunk, celHeader{Kind: rawCel, X: -1, Opacity: opaque}, uint16(2), uint16(1), ruby, snow)),
		frameOf(link(4, 0), link(2, 1), link(0, 0)))
}
