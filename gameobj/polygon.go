package gameobj

import (
	"image"
	"image/color"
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
	for i, a := range p {
		b := p[(i+1)%len(p)]
		if a.Y > b.Y {
			a, b = b, a
		}
		// In half pixels, so that the centre is whole.
		if a.Y <= y && y < b.Y && (2*(x-a.X)+1)*(b.Y-a.Y) < (2*(y-a.Y)+1)*(b.X-a.X) {
			inside = !inside
		}
	}
	if inside {
		return color.Opaque
	}
	return color.Transparent
}
