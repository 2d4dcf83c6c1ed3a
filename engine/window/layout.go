package window

import "image"

// layout is where the game's picture lies in the window.
type layout struct {
	points  image.Point     // the window, in the units of mouse events
	pixels  image.Point     // the window, in those of the display
	picture image.Point     // the game's screen
	rect    image.Rectangle // the pixels that show it
}

// toGame returns the position on the game's screen of a point of the window.
func (l layout) toGame(p image.Point) (x, y float64, inside bool) {
	if l.rect.Empty() {
		return 0, 0, false
	}
	pixelX := float64(p.X*l.pixels.X) / float64(l.points.X)
	pixelY := float64(p.Y*l.pixels.Y) / float64(l.points.Y)
	x = (pixelX - float64(l.rect.Min.X)) * float64(l.picture.X) / float64(l.rect.Dx())
	y = (pixelY - float64(l.rect.Min.Y)) * float64(l.picture.Y) / float64(l.rect.Dy())
	return x, y, x >= 0 && y >= 0 && x < float64(l.picture.X) && y < float64(l.picture.Y)
}
