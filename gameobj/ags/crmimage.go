package ags

import (
	"fmt"
	"image/color"

	"github.com/multiplane2d/multiplane/render"
)

// readBackground adds a frame to the room. One that shares its palette uses
// that of the first frame in place of its own.
func (r *crmReader) readBackground(sharesPalette bool) {
	var own palette
	for i := range own {
		rgb := r.u32()
		own[i] = color.NRGBA{R: widen6(uint8(rgb)), G: widen6(uint8(rgb >> 8)), B: widen6(uint8(rgb >> 16))}
	}
	size, packed := r.u32(), r.prefixed()
	if r.err != nil {
		return
	}
	frame, err := unpackBackground(packed, size, r.depth)
	if err != nil {
		r.fail(fmt.Errorf("background %d: %w", len(r.room.Backgrounds), err))
		return
	}
	colors := r.project.palette.inRoom(own)
	if r.room.palette == nil {
		r.room.palette = colors
	} else if sharesPalette {
		colors = r.room.palette
	}
	r.room.addBackground(frame.toOpaque(colors))
}

func unpackBackground(packed []byte, size uint32, depth int) (bitmap, error) {
	const headerSize = 8
	if size > uint32(headerSize+render.MaxImagePixels*depth) {
		return bitmap{}, fmt.Errorf("claims %d bytes of pixels, %w of %d pixels", size, render.ErrLimit, render.MaxImagePixels)
	}
	unpacked, err := unpackLZW(packed, int(size))
	if err != nil {
		return bitmap{}, err
	}
	c := cursor{rest: unpacked}
	rowBytes, height := c.i32(), c.i32()
	width := rowBytes / depth
	if err := checkImageSize(width, height); err != nil {
		return bitmap{}, err
	}
	if rowBytes%depth != 0 || rowBytes*height != len(c.rest) {
		return bitmap{}, fmt.Errorf("%d bytes do not make %d rows of %d at %d bytes a pixel", len(c.rest), height, rowBytes, depth)
	}
	return bitmap{width, height, depth, c.rest}, nil
}

func (r *crmReader) readMask() bitmap {
	mask := bitmap{width: r.i16(), height: r.i16(), depth: 1}
	err := checkImageSize(mask.width, mask.height)
	if err == nil {
		mask.pix, r.rest, err = unpackRLE(r.rest, mask.width*mask.height, 1)
	}
	if err != nil {
		r.fail(fmt.Errorf("mask: %w", err))
	}
	r.take(256 * 3) // the colours that the editor shows the areas in
	return mask
}
