package images

import (
	"image"
	"image/draw"

	"github.com/multiplane2d/multiplane/render"
)

// convert writes the part r of img to pix, and reports whether it is all opaque.
func convert(pix []render.Pixel, stride int, img image.Image, r image.Rectangle) (opaque bool) {
	var palette [256]render.Pixel // an index past the image's own is clear
	if img, ok := img.(*image.Paletted); ok {
		for i, c := range img.Palette[:min(len(img.Palette), 256)] {
			palette[i] = narrow(c.RGBA())
		}
	}
	opaque = true
	for y := range r.Dy() {
		row := pix[y*stride:][:r.Dx()]
		readRow(row, img, r.Min.X, r.Min.Y+y, &palette)
		if render.Opaque(row) {
			continue
		}
		opaque = false
		switch img.(type) {
		case *image.RGBA:
			for x, p := range row {
				if p.Alpha() != 255 && p != 0 {
					row[x] = wellFormed(p.Channels())
				}
			}
		case *image.NRGBA:
			for x, p := range row {
				if p.Alpha() != 255 {
					row[x] = (p | render.Pack(0, 0, 0, 255)).Scale(p.Alpha())
				}
			}
		}
	}
	return opaque
}

// readRow leaves the pixels of an RGBA or NRGBA image as they come, which is right if they are opaque.
func readRow(row []render.Pixel, img image.Image, x0, y int, palette *[256]render.Pixel) {
	switch img := img.(type) {
	case *image.RGBA:
		copy(render.Bytes(row), img.Pix[img.PixOffset(x0, y):])
	case *image.NRGBA:
		copy(render.Bytes(row), img.Pix[img.PixOffset(x0, y):])
	case *image.Paletted:
		for x, index := range img.Pix[img.PixOffset(x0, y):][:len(row)] {
			row[x] = palette[index]
		}
	case *image.YCbCr, *image.Gray, *image.CMYK: // opaque, and image/draw has a fast loop for each
		dst := image.RGBA{Pix: render.Bytes(row), Stride: 4 * len(row), Rect: image.Rect(0, 0, len(row), 1)}
		draw.Draw(&dst, dst.Rect, img, image.Pt(x0, y), draw.Src)
	case image.RGBA64Image:
		for x := range row {
			row[x] = narrow(img.RGBA64At(x0+x, y).RGBA())
		}
	default:
		for x := range row {
			row[x] = narrow(img.At(x0+x, y).RGBA())
		}
	}
}

// narrow rounds premultiplied 16-bit channels to 8 bits.
func narrow(r, g, b, a uint32) render.Pixel {
	const step = 0xffff / 0xff
	rounded := func(channel uint32) uint32 { return (channel + step/2) / step }
	// A user's own colour type may give more than 16 bits.
	return wellFormed(rounded(r), rounded(g), rounded(b), uint32(uint8(rounded(a))))
}

// wellFormed holds the colour to the alpha, which the blend arithmetic relies on.
func wellFormed(r, g, b, a uint32) render.Pixel {
	return render.Pack(min(r, a), min(g, a), min(b, a), a)
}
