package engine

import "image"

// Scaling is how the game's Screen is fitted to its window. What the picture
// leaves of the window is black.
type Scaling uint8

const (
	// WholeNumber enlarges by the largest whole factor that fits, which keeps
	// pixel art even. In a window smaller than the game it acts as Proportional.
	WholeNumber Scaling = iota
	// Proportional fills the window's width or its height.
	Proportional
	// Stretch fills the window.
	Stretch
)

// Fit returns where a picture goes in a window. Both sizes are in pixels.
func (s Scaling) Fit(picture, window image.Point) image.Rectangle {
	if min(picture.X, picture.Y, window.X, window.Y) <= 0 {
		return image.Rectangle{}
	}
	size := window
	switch factor := min(window.X/picture.X, window.Y/picture.Y); {
	case s == Stretch:
	case s == WholeNumber && factor > 0:
		size = picture.Mul(factor)
	case window.X*picture.Y > window.Y*picture.X:
		size.X = max((picture.X*window.Y+picture.Y/2)/picture.Y, 1)
	default:
		size.Y = max((picture.Y*window.X+picture.X/2)/picture.X, 1)
	}
	return image.Rectangle{Max: size}.Add(window.Sub(size).Div(2))
}
