package gameobj

import (
	"time"

	"github.com/multiplane2d/multiplane/drawable"
)

// An Object is a picture that stands in a room, such as a door or a key.
type Object struct {
	Body
	// Image shows while no loop is playing.
	Image drawable.Image
}

// NewObject returns an object whose bottom left corner is at (x, y).
func NewObject(img drawable.Image, x, y float64) *Object {
	return &Object{Body: Body{X: x, Y: y}, Image: img}
}

func (o *Object) update(dt time.Duration) error { return o.act(o, dt) }

func (o *Object) advance(dt time.Duration) pose {
	return pose{frame: o.animate(dt, Frame{Image: o.Image}), tie: tieObject, anchor: AnchorAt(0, 1)}
}
