package gameobj

import (
	"image"
	"math"

	"github.com/multiplane2d/multiplane/drawable"
)

// A Camera looks at a room through a rectangle of the screen. It never looks
// past the room's edges, and shows a room that is too small in the middle.
type Camera struct {
	// Viewport is the rectangle of the screen to fill. The default is all of a
	// [Stage], or without one has the room's size.
	Viewport image.Rectangle
	// X and Y are the point of the room to keep in the middle.
	X, Y float64
	// Follow, while it is in the room, gives the point in place of X and Y.
	Follow Thing
	Zoom   drawable.Factor
}

// View returns what the camera now shows of r, for a [drawable.Screen]. Unless the room is
// Smooth, its corner is on a whole pixel, as things are, so that nothing wobbles as it moves.
func (c Camera) View(r *Room) drawable.View {
	focus := vec{c.X, c.Y}
	if r.things.holds(c.Follow) {
		focus = c.Follow.position()
	}
	if !focus.finite() {
		focus = vec{}
	}
	if c.Viewport == (image.Rectangle{}) {
		c.Viewport = r.Bounds()
	}
	centre := func(focus float64, viewport, room int) float64 {
		span := float64(viewport) / math.Abs(c.Zoom.Value())
		half, slack := float64(span*0.5), float64(room)-span
		if slack < 0 {
			return half - math.Floor(-slack/2)
		}
		return half + min(max(focus-math.Floor(half), 0), slack)
	}
	at := vecOf(focus.pixel()).plus(r.fractionOf(focus))
	return drawable.View{
		Viewport: c.Viewport,
		Center:   drawable.At(centre(at.x, c.Viewport.Dx(), r.size.X), centre(at.y, c.Viewport.Dy(), r.size.Y)),
		Zoom:     c.Zoom,
	}
}
