package gameobj

import (
	"image"
	"image/color"
	"iter"
)

// A Polygon is an image that is opaque inside its corners, by the even-odd rule,
// and clear outside. It is a handy shape for [Mask.Paint].
type Polygon []image.Point

// ColorModel implements [image.Image].
func (Polygon) ColorModel() color.Model { return color.Alpha16Model }

// Bounds returns the box round the corners.
func (p Polygon) Bounds() image.Rectangle {
	if len(p) == 0 {
		return image.Rectangle{}
	}
	r := image.Rectangle{Min: p[0], Max: p[0]}
	for _, c := range p {
		r = image.Rect(min(r.Min.X, c.X), min(r.Min.Y, c.Y), max(r.Max.X, c.X), max(r.Max.Y, c.Y))
	}
	return r
}

// At is opaque if the centre of the pixel is inside.
func (p Polygon) At(x, y int) color.Color {
	inside := false
	for crossing := range p.crossings(y) {
		if x < crossing {
			inside = !inside
		}
	}
	if inside {
		return color.Opaque
	}
	return color.Transparent
}

// crossings yields, for each edge that crosses a row, the first pixel whose centre is not left of it.
func (p Polygon) crossings(y int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, a := range p {
			b := p[(i+1)%len(p)]
			if a.Y > b.Y {
				a, b = b, a
			}
			if y < a.Y || y >= b.Y {
				continue
			}
			// This counts in half pixels, so that centres are whole.
			edge := b.Sub(a)
			if !yield(a.X + divideUp((2*(y-a.Y)+1)*edge.X-edge.Y, 2*edge.Y)) {
				return
			}
		}
	}
}

// divideUp rounds up. The divisor must be above 0.
func divideUp(n, divisor int) int {
	if n > 0 {
		n += divisor - 1
	}
	return n / divisor
}
