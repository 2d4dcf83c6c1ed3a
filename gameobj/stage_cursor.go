package gameobj

import (
	"image"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
)

// A Cursor is the picture that follows the pointer. No hit test finds it.
type Cursor struct {
	// Image shows while no loop is playing. With neither, there is no cursor.
	Image drawable.Image
	// Hotspot is the pixel of the picture that lies under the pointer.
	Hotspot image.Point
	Look

	animation
}

func (c *Cursor) update(sys *drawable.System, id drawable.ID, dt time.Duration, at Pointer) error {
	p := pose{frame: c.animate(dt, Frame{Image: c.Image}), zoom: 100}
	if !at.Inside {
		return hide(sys, id)
	}
	p.at, p.frame.Offset = vec{at.X, at.Y}.corner(), p.frame.Offset.Sub(c.Hotspot)
	return c.push(sys, id, &p)
}
