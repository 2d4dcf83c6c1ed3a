package imagefile

import (
	"bufio"
	"encoding/binary"
	"image"
	"io"
	"math/bits"
)

// BMP is read here because no library reads it all: x/image has no run lengths or bit
// masks, and the others lose the alpha of ordinary files or accept ones that are cut off.

// bmpDecoder fills an image from the pixels of a BMP. It counts rows in the file's order.
type bmpDecoder struct {
	*bmpHeader
	indexed *image.Paletted // for depths up to 8
	direct  *image.NRGBA    // for the others
}

// decode reads the pixels from r, which stands at the first.
func (h *bmpHeader) decode(r *bufio.Reader) (image.Image, error) {
	d, bounds := bmpDecoder{bmpHeader: h}, image.Rect(0, 0, h.width, h.height)
	read := d.readRows
	if h.runLength {
		read = d.readRuns
	}
	if h.palette != nil {
		d.indexed = image.NewPaletted(bounds, h.palette)
		return d.indexed, read(r)
	}
	d.direct = image.NewNRGBA(bounds)
	err := read(r)
	if h.masks[3] == 0 || h.unsureAlpha && isClear(d.direct) {
		for i := 3; i < len(d.direct.Pix); i += 4 {
			d.direct.Pix[i] = 255
		}
	}
	return d.direct, err
}

func isClear(img *image.NRGBA) bool {
	for i := 3; i < len(img.Pix); i += 4 {
		if img.Pix[i] != 0 {
			return false
		}
	}
	return true
}

func (d *bmpDecoder) readRows(r *bufio.Reader) error {
	row := make([]byte, d.paddedRowBytes())
	for y := range d.height {
		if y == d.height-1 {
			row = row[:d.rowBytes()]
		}
		if _, err := io.ReadFull(r, row); err != nil {
			return err
		}
		d.put(0, y, d.width, row)
	}
	return nil
}

// readRuns reads pairs of a count and a pixel. A count of 0 starts an order instead.
// Pixels that the orders pass over keep the first colour of the palette.
func (d *bmpDecoder) readRuns(r *bufio.Reader) error {
	const endOfRow, endOfImage, jump = 0, 1, 2
	var buffer [256 * 3]byte
	x, y := 0, 0
	// Some programs write no order to end the image.
	for y < d.height-1 || y == d.height-1 && x < d.width {
		pair := buffer[:2]
		if _, err := io.ReadFull(r, pair); err != nil {
			return err
		}
		count, order := int(pair[0]), int(pair[1])
		var err error
		switch {
		case count > 0:
			// At a depth of 4, the byte holds two pixels, which alternate.
			size := max(d.depth/8, 1)
			buffer[0] = pair[1]
			_, err = io.ReadFull(r, buffer[1:size])
			for i := size; i < count*size; i++ {
				buffer[i] = buffer[i-size]
			}
		case order == endOfRow:
			x, y = 0, y+1
		case order == endOfImage:
			return nil
		case order == jump:
			_, err = io.ReadFull(r, pair)
			x, y = x+int(pair[0]), y+int(pair[1])
		default:
			// That many pixels follow as they are, padded to 16 bits.
			count = order
			_, err = io.ReadFull(r, buffer[:(count*d.depth+15)/16*2])
		}
		if err != nil {
			return err
		}
		if count > 0 && x < d.width {
			d.put(x, y, min(count, d.width-x), buffer[:])
		}
		x = min(x+count, d.width)
	}
	return nil
}

// put unpacks count pixels from packed, and stores them from (x, y) on.
func (d *bmpDecoder) put(x, y, count int, packed []byte) {
	if !d.topDown {
		y = d.height - 1 - y
	}
	if d.indexed != nil {
		unpackIndices(d.indexed.Pix[d.indexed.PixOffset(x, y):][:count], packed, d.depth)
	} else {
		unpackColors(d.direct.Pix[d.direct.PixOffset(x, y):][:4*count], packed, d.depth/8, d.masks)
	}
}

// unpackIndices takes the leftmost pixel from the highest bits of each byte.
func unpackIndices(dst, packed []byte, depth int) {
	for i := range dst {
		bit := i * depth
		dst[i] = packed[bit/8] << (bit % 8) >> (8 - depth)
	}
}

// unpackColors spreads the bits under each mask over 0 to 255.
func unpackColors(dst, packed []byte, pixelBytes int, masks [4]uint32) {
	for channel, mask := range masks {
		if mask == 0 {
			continue
		}
		shift := bits.TrailingZeros32(mask)
		most := uint64(mask >> shift)
		if most == 255 && shift%8 == 0 && shift/8 < pixelBytes {
			for i := range len(dst) / 4 {
				dst[4*i+channel] = packed[i*pixelBytes+shift/8]
			}
			continue
		}
		for i := range len(dst) / 4 {
			var pixel [4]byte
			copy(pixel[:], packed[i*pixelBytes:][:pixelBytes])
			value := uint64(binary.LittleEndian.Uint32(pixel[:]) & mask >> shift)
			dst[4*i+channel] = uint8((value*255 + most/2) / most)
		}
	}
}
