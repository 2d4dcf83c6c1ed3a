package text

import (
	"image"
	"slices"
)

func newMask(box image.Rectangle) (*image.Alpha, error) {
	if side := max(box.Dx(), box.Dy()); side > MaxGlyphSide {
		return nil, overLimit("the side of a glyph", float64(side), MaxGlyphSide)
	}
	return image.NewAlpha(box), nil
}

// harden returns m with each pixel solid or clear. A thin stroke that lies across
// two pixels, and covers half of neither, keeps the one that it covers more.
func harden(m *image.Alpha) *image.Alpha {
	const half = 128
	out := image.NewAlpha(m.Rect)
	at := func(x, y int) int { return int(m.AlphaAt(x, y).A) }
	ridge := func(before, a, after int) bool { return a > before && a >= after && a+max(before, after) >= half }
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
		for x := m.Rect.Min.X; x < m.Rect.Max.X; x++ {
			if a := at(x, y); a >= half || ridge(at(x-1, y), a, at(x+1, y)) || ridge(at(x, y-1), a, at(x, y+1)) {
				out.Pix[out.PixOffset(x, y)] = 255
			}
		}
	}
	return out
}

// dilate returns m spread by a disc. Radius 1 takes in all eight neighbours.
//
// The disc is a stack of rows. Going from its rim to its middle they only widen, so
// one copy of m, widened as it goes, serves them all.
func dilate(m *image.Alpha, radius int) *image.Alpha {
	out := image.NewAlpha(m.Rect.Inset(-radius))
	wide := make([]uint8, out.Stride*m.Rect.Dy())
	for y := range m.Rect.Dy() {
		copy(wide[y*out.Stride+radius:], m.Pix[y*m.Stride:][:m.Rect.Dx()])
	}
	reach := 0
	for dy := radius; dy >= 0; dy-- {
		for ; (reach+1)*(reach+1)+dy*dy <= radius*radius+radius; reach++ {
			for row := range slices.Chunk(wide, out.Stride) {
				var left uint8
				for x, a := range row {
					row[x], left = max(left, a, row[min(x+1, len(row)-1)]), a
				}
			}
		}
		above, below := out.Pix[(radius-dy)*out.Stride:], out.Pix[(radius+dy)*out.Stride:]
		for i, a := range wide {
			above[i] = max(above[i], a)
			below[i] = max(below[i], a)
		}
	}
	return out
}
