package quad

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// Block makes the quad that fills some pixels of the screen with the style's colour times the
// given one. The style must have no material and no recolouring.
func (m *Maker) Block(q *render.Quad, d *render.Detail, pixels image.Rectangle, c render.Pixel) {
	m.place(q, pixels.Min.X, pixels.Min.Y, pixels.Dx(), pixels.Dy())
	m.dress(q, d, Texture{}, render.Solid)
	q.Color = c.Times(q.Color)
}
