package drawable

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/multiplane2d/multiplane/render"
)

// convert writes the part r of img to pix, and reports whether it is all opaque.
func convert(pix []render.Pixel, stride int, img image.Image, r image.Rectangle) (opaque bool) {
	fill := rowReader(img, r.Min.X)
	all := render.White
	for y := range r.Dy() {
		row := pix[y*stride:][:r.Dx()]
		fill(row, r.Min.Y+y)
		for _, p := range row {
			all &= p
		}
	}
	return all.Alpha() == 255
}

func rowReader(img image.Image, x0 int) func(row []render.Pixel, y int) {
	switch img := img.(type) {
	case *image.RGBA:
		return func(row []render.Pixel, y int) {
			copy(render.Bytes(row), img.Pix[img.PixOffset(x0, y):])
			for x, p := range row {
				if p.Alpha() != 255 {
					row[x] = wellFormed(p.Channels())
				}
			}
		}
	case *image.NRGBA:
		return func(row []render.Pixel, y int) {
			copy(render.Bytes(row), img.Pix[img.PixOffset(x0, y):])
			for x, p := range row {
				if p.Alpha() != 255 {
					row[x] = (p | 0xff000000).Scale(p.Alpha())
				}
			}
		}
	case *image.Paletted:
		var palette [256]render.Pixel // an index past the palette is clear
		for i, c := range img.Palette[:min(len(img.Palette), 256)] {
			palette[i] = narrow(c.RGBA())
		}
		return func(row []render.Pixel, y int) {
			for x, index := range img.Pix[img.PixOffset(x0, y):][:len(row)] {
				row[x] = palette[index]
			}
		}
	case *image.YCbCr, *image.Gray, *image.CMYK: // opaque, and image/draw has a fast loop for each
		return func(row []render.Pixel, y int) {
			dst := image.RGBA{Pix: render.Bytes(row), Stride: 4 * len(row), Rect: image.Rect(0, 0, len(row), 1)}
			draw.Draw(&dst, dst.Rect, img, image.Pt(x0, y), draw.Src)
		}
	}
	at := func(x, y int) color.RGBA64 { return color.RGBA64Model.Convert(img.At(x, y)).(color.RGBA64) }
	if img, ok := img.(image.RGBA64Image); ok {
		at = img.RGBA64At
	}
	return func(row []render.Pixel, y int) {
		for x := range row {
			row[x] = narrow(at(x0+x, y).RGBA())
		}
	}
}

// narrow rounds premultiplied 16-bit channels to 8 bits.
func narrow(r, g, b, a uint32) render.Pixel {
	return wellFormed((r+128)/257, (g+128)/257, (b+128)/257, (a+128)/257&255)
}

// wellFormed holds the colour to the alpha, which the blend arithmetic relies on.
func wellFormed(r, g, b, a uint32) render.Pixel {
	return render.Pack(min(r, a), min(g, a), min(b, a), a)
}
