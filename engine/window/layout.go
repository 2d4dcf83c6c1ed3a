//go:build cgo || js

package window

import "image"

// point is a place or a size in the units of a window's pointer, which a dense display has fewer of than pixels.
type point struct{ x, y float64 }

func pointOf(p image.Point) point { return point{float64(p.X), float64(p.Y)} }

// layout is where the game's picture lies in the window.
type layout struct {
	points  point           // the window, in the units of mouse events
	pixels  image.Point     // the window, in those of the display
	picture image.Point     // the game's screen
	rect    image.Rectangle // the pixels that show it
	crisp   bool
}

// mixes reports whether a frame of the given size is scaled with the crisp filter. At a whole
// factor that would mix nothing.
func (l layout) mixes(size image.Point) bool {
	return l.crisp && (l.rect.Dx()%size.X != 0 || l.rect.Dy()%size.Y != 0)
}

// crispRepeats returns how many times the crisp filter repeats each pixel along one axis.
func crispRepeats(from, to int) int { return max((to+from/2)/from, 1) }

// toGame returns the position on the game's screen of a point of the window.
func (l layout) toGame(p point) (x, y float64, inside bool) {
	if l.rect.Empty() {
		return 0, 0, false
	}
	pixelX := p.x * float64(l.pixels.X) / l.points.x
	pixelY := p.y * float64(l.pixels.Y) / l.points.y
	x = (pixelX - float64(l.rect.Min.X)) * float64(l.picture.X) / float64(l.rect.Dx())
	y = (pixelY - float64(l.rect.Min.Y)) * float64(l.picture.Y) / float64(l.rect.Dy())
	return x, y, x >= 0 && y >= 0 && x < float64(l.picture.X) && y < float64(l.picture.Y)
}
