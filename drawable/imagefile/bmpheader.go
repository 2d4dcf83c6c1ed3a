package imagefile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"io"
)

// The header's length is all that tells the versions of BMP apart.
const (
	bmpFileHeaderBytes = 14
	bmpCoreBytes       = 12  // OS/2 1.x and Windows 2
	bmpInfoBytes       = 40  // Windows 3
	bmpV2Bytes         = 52  // adds colour masks
	bmpV3Bytes         = 56  // adds an alpha mask
	bmpV4Bytes         = 108 // Windows 95
	bmpV5Bytes         = 124 // Windows 98
	// OS/2 2.x may stop after any field between these two lengths.
	bmpOS2ShortestBytes, bmpOS2LongestBytes = 16, 64
)

// These are the values of a header's compression field.
const (
	bmpPlain      = 0
	bmpRuns8      = 1
	bmpRuns4      = 2
	bmpMasks      = 3 // To OS/2 this is a fax encoding.
	bmpRuns24     = 4 // To Windows this is a JPEG file inside the BMP.
	bmpAlphaMasks = 6
)

// bmpInfo is the start of every header but the oldest, as it lies in the file.
type bmpInfo struct {
	Width, Height           int32
	Planes, Depth           uint16
	Compression, DataLength uint32
	_                       [2]int32 // pixels to the metre
	Colors, _               uint32
	Masks                   [4]uint32 // red, green, blue and alpha
}

// bmpHeader is all that comes before a BMP's pixels.
type bmpHeader struct {
	width, height int
	topDown       bool
	depth         int // bits a pixel
	runLength     bool
	palette       color.Palette // has an entry for every index, at depths up to 8
	masks         [4]uint32     // red, green, blue and alpha, at depths over 8
	// unsureAlpha is set if the fourth byte is either alpha or padding.
	unsureAlpha bool
	// fileLength is the least length of a file that holds all the pixels.
	fileLength int64
}

// isBMP looks at a file's first bytes. OS/2 also has "BA", a list of bitmaps.
func isBMP(r *bufio.Reader) bool {
	start, _ := r.Peek(bmpFileHeaderBytes + 2)
	return bytes.HasPrefix(start, []byte("BM")) || bytes.HasPrefix(start, []byte("BA")) && bytes.HasSuffix(start, []byte("BM"))
}

// readBMPHeader leaves r at the first pixel.
func readBMPHeader(r io.Reader) (*bmpHeader, error) {
	in := &bmpHeaderReader{r: r}
	file := in.take(bmpFileHeaderBytes)
	if bytes.HasPrefix(file, []byte("BA")) {
		file = in.take(bmpFileHeaderBytes)
	}
	pixelsAt := int64(binary.LittleEndian.Uint32(file[10:]))
	length := binary.LittleEndian.Uint32(in.take(4))
	info := in.info(length)
	if in.err != nil {
		return nil, in.err
	}
	h, err := newBMPHeader(info, length)
	if err != nil {
		return nil, err
	}
	if h.depth <= 8 {
		h.palette = in.palette(info, length, pixelsAt)
	}
	in.skipTo(pixelsAt)
	h.fileLength = in.at + int64(info.DataLength)
	if !h.runLength {
		// Some programs leave out the padding of the last row.
		h.fileLength = in.at + int64(max(h.height-1, 0))*h.paddedRowBytes() + h.rowBytes()
	}
	return h, in.err
}

func newBMPHeader(info bmpInfo, length uint32) (*bmpHeader, error) {
	h := &bmpHeader{width: int(info.Width), height: int(info.Height), depth: int(info.Depth)}
	if h.height < 0 {
		h.height, h.topDown = -h.height, true
	}
	type kind struct{ compression, depth int }
	switch (kind{int(info.Compression), h.depth}) {
	case kind{bmpPlain, 1}, kind{bmpPlain, 2}, kind{bmpPlain, 4}, kind{bmpPlain, 8}:
	case kind{bmpRuns4, 4}, kind{bmpRuns8, 8}:
		h.runLength = true
	case kind{bmpPlain, 16}:
		h.masks = [4]uint32{0x7c00, 0x03e0, 0x001f}
	case kind{bmpPlain, 24}, kind{bmpRuns24, 24}:
		h.masks = [4]uint32{0xff0000, 0x00ff00, 0x0000ff}
		h.runLength = info.Compression == bmpRuns24
	case kind{bmpPlain, 32}:
		h.masks = [4]uint32{0xff0000, 0x00ff00, 0x0000ff}
		if length >= bmpV3Bytes && !isOS2Length(length) {
			h.masks[3] = 0xff000000
			h.unsureAlpha = info.Masks[3] == 0
		}
	case kind{bmpMasks, 16}, kind{bmpMasks, 24}, kind{bmpMasks, 32}, kind{bmpAlphaMasks, 16}, kind{bmpAlphaMasks, 32}:
		h.masks = info.Masks
		if h.masks == [4]uint32{} {
			return nil, errors.New("the BMP is damaged: its bit masks are all zero")
		}
	default:
		return nil, fmt.Errorf("a BMP with compression %d and %d bits a pixel is not supported: save it without compression, or as a PNG", info.Compression, h.depth)
	}
	return h, nil
}

func (h *bmpHeader) rowBytes() int64       { return (int64(h.width)*int64(h.depth) + 7) / 8 }
func (h *bmpHeader) paddedRowBytes() int64 { return (h.rowBytes() + 3) / 4 * 4 }

func isOS2Length(length uint32) bool {
	windows := length == bmpInfoBytes || length == bmpV2Bytes || length == bmpV3Bytes
	return length >= bmpOS2ShortestBytes && length <= bmpOS2LongestBytes && !windows
}

// bmpHeaderReader keeps its first error, and reads zeros after it.
type bmpHeaderReader struct {
	r   io.Reader
	at  int64
	err error
}

func (in *bmpHeaderReader) take(n int) []byte {
	data := make([]byte, n)
	if in.err == nil {
		_, in.err = io.ReadFull(in.r, data)
		in.at += int64(n)
	}
	return data
}

// skipTo stays where it is for an offset that lies behind, such as the 0 that some programs write.
func (in *bmpHeaderReader) skipTo(offset int64) {
	if in.err == nil && offset > in.at {
		_, in.err = io.CopyN(io.Discard, in.r, offset-in.at)
		in.at = offset
	}
}

// info reads a header of any version, whose length has been read, and any masks after it.
func (in *bmpHeaderReader) info(length uint32) (info bmpInfo) {
	const lengthBytes, maskBytes = 4, 4
	switch {
	case in.err != nil:
		return info
	case length == bmpCoreBytes:
		var core struct{ Width, Height, Planes, Depth uint16 }
		_, _ = binary.Decode(in.take(binary.Size(core)), binary.LittleEndian, &core) // The length is right.
		return bmpInfo{Width: int32(core.Width), Height: int32(core.Height), Depth: core.Depth}
	case length != bmpV4Bytes && length != bmpV5Bytes && (length < bmpOS2ShortestBytes || length > bmpOS2LongestBytes):
		in.err = fmt.Errorf("the BMP is damaged: no version has a header of %d bytes", length)
		return info
	}
	// The fields that a short header lacks are zero.
	fields := append(in.take(int(length-lengthBytes)), make([]byte, binary.Size(info))...)
	_, _ = binary.Decode(fields, binary.LittleEndian, &info)
	if length == bmpInfoBytes && (info.Compression == bmpMasks || info.Compression == bmpAlphaMasks) {
		masks := info.Masks[:]
		if info.Compression == bmpMasks {
			masks = masks[:3]
		}
		_, _ = binary.Decode(in.take(maskBytes*len(masks)), binary.LittleEndian, masks)
	}
	return info
}

// palette reads the colours that lie before the pixels. Any other index is black.
func (in *bmpHeaderReader) palette(info bmpInfo, length uint32, pixelsAt int64) color.Palette {
	palette := make(color.Palette, 1<<info.Depth)
	count := int64(len(palette))
	if info.Colors != 0 {
		count = min(count, int64(info.Colors))
	}
	entryBytes, room := int64(4), pixelsAt-in.at
	if length == bmpCoreBytes || isOS2Length(length) && room == 3*count {
		entryBytes = 3
	}
	if room > 0 {
		count = min(count, room/entryBytes)
	}
	for i := range palette {
		c := color.RGBA{A: 255}
		if int64(i) < count {
			entry := in.take(int(entryBytes))
			c.B, c.G, c.R = entry[0], entry[1], entry[2]
		}
		palette[i] = c
	}
	return palette
}
