package vector

import "github.com/multiplane2d/multiplane/render"

// lanes is the number of pixels that are read from a rasterizer at once.
const lanes = 8

// Padded returns the width of the pixels that painting a canvas of the given width may overwrite.
func Padded(width int) int { return (width + lanes - 1) / lanes * lanes }

// readWhite empties the rasterizer into white pixels, by the non-zero rule. Most paths are
// painted so, and reading them would otherwise take a third of the time.
func (z *Rasterizer) readWhite(pix []render.Pixel, stride int) {
	width, height := Padded(z.size.X), z.size.Y
	pix, cells := pix[:(height-1)*stride+width], z.cells[:height*z.stride]
	if !whiteRowsWide(pix, stride, cells, width, height) {
		whiteRows(pix, stride, cells, width, height)
	}
}

// whiteRows is the definition. A row of cells is one set of lanes longer than the width.
func whiteRows(pix []render.Pixel, stride int, cells []int32, width, height int) {
	for y := range height {
		row, out := cells[y*(width+lanes):][:width+lanes], pix[y*stride:][:width]
		var sum int32
		for x, difference := range row[:len(out)] {
			sum += difference
			out[x] = render.Pixel(level(clampedArea(sum))) * (render.White / 255)
		}
		clear(row)
	}
}
