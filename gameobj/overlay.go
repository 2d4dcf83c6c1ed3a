package gameobj

import (
	"cmp"
	"math"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
)

// An Overlay is a picture or a text that floats in a room or on the screen. Areas
// and regions never scale or light it.
type Overlay struct {
	Name string
	// X and Y are in pixels of the room or of the screen.
	X, Y float64
	// Z sorts it among a room's baselines, or among the GUIs. At 0 it is in front of
	// all else in a room, and behind the GUIs on the screen.
	Z float64
	Look
	// Image shows while no loop is playing.
	Image drawable.Image
	// Text shows over the picture, if there are both.
	Text  string
	Style text.Style

	animation
	node
	picture drawable.ID
	caption caption
}

func (o *Overlay) name() string   { return o.Name }
func (o *Overlay) position() vec  { return vec{o.X, o.Y} }
func (o *Overlay) asGUI() Element { return nil }
func (o *Overlay) leave()         { o.caption.release() }

func (o *Overlay) enter() error {
	o.home.prepareForText()
	return cmp.Or(o.adopt(o.home.sys.AcquireGroup()), acquireIn(o.home.sys, o.id, &o.picture))
}

func (o *Overlay) update(dt time.Duration) error {
	sys := o.home.sys
	if err := o.position().check(); err != nil {
		return cmp.Or(hide(sys, o.id), err)
	}
	z := float64(math.MinInt32)
	p := pose{at: o.position().pixel(), zoom: 100}
	if room := o.home.room; room != nil {
		z, p.fraction = math.MaxInt32, room.fractionOf(o.position())
	}
	size, err := o.caption.set(o.home, o.id, o.Text, o.Style)
	err = cmp.Or(err, o.caption.place(o.props(size, &p)))
	p.frame = o.animate(dt, Frame{Image: o.Image})
	return cmp.Or(err, o.push(sys, o.picture, &p), sys.Set(o.id, drawable.Props{Z: cmp.Or(o.Z, z), Tie: tieOverlay}))
}
