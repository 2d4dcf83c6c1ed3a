package gameobj

import (
	"cmp"
	"fmt"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
)

// A Thing is something that can be in a room: an [*Object], a [*Character], or a
// game's own type that embeds one.
type Thing interface {
	body() *Body
	// advance moves time on and gives the thing's own part of its pose.
	advance(dt time.Duration) pose
	// leave forgets whatever belonged to the room that the thing was in.
	leave()
}

// Body is what objects and characters have in common. Changes to its fields
// show after the next [Room.Update]. Do not copy one that is in a room.
type Body struct {
	// Name is for the game's own use, and for error messages.
	Name string
	// X and Y are in pixels of the room. The thing is drawn at the nearest whole ones.
	X, Y float64
	// Baseline is the depth to sort by, in place of Y, unless it is 0.
	Baseline float64
	Look

	// IgnoresScaling keeps the thing's size whatever [Area] it stands on.
	IgnoresScaling bool
	// IgnoresLighting keeps the room's ambient and region lighting off it.
	IgnoresLighting bool
	// IgnoresWalkBehinds sorts the thing a room's height further forward: in front
	// of the walk-behinds, and so of ordinary things too.
	IgnoresWalkBehinds bool
	// UnscaledOffsets keeps the Look's and the frames' offsets at full size.
	UnscaledOffsets bool

	animation
	room *Room
	id   drawable.ID
	zoom int // of the last area that set one, or 0
}

// bodyOf returns nil for a nil thing, even one inside a Thing that is not nil.
func bodyOf(t Thing) *Body {
	switch t {
	case nil, (*Object)(nil), (*Character)(nil):
		return nil
	}
	return t.body()
}

func (b *Body) body() *Body { return b }

func (b *Body) leave() { b.room, b.id, b.zoom = nil, drawable.ID{}, 0 }

// Room returns the room that the thing is in, or nil.
func (b *Body) Room() *Room { return b.room }

// ID returns the thing's drawable, to compare with a [drawable.Hit]. It is new
// for each room, and zero outside one.
func (b *Body) ID() drawable.ID { return b.id }

// Zoom returns the percentage that the walkable area gives the thing where it
// now stands. Off every area, it keeps the size that it had.
func (b *Body) Zoom() int {
	if b.room == nil || b.IgnoresScaling {
		return 100
	}
	return cmp.Or(b.room.zoomAt(b.position().pixel()), b.zoom, 100)
}

func (b *Body) position() vec { return vec{b.X, b.Y} }

func (b *Body) moveTo(p vec) { b.X, b.Y = p.x, p.y }

// update advances t, whose body is b, and pushes it as its room shows it.
func (b *Body) update(t Thing, dt time.Duration) error {
	r := b.room
	if !b.position().finite() {
		return cmp.Or(r.sys.Set(b.id, drawable.Props{Hidden: true}), fmt.Errorf("%w position (%v, %v)", drawable.ErrInvalid, b.X, b.Y))
	}
	p := t.advance(dt)
	b.zoom = b.Zoom()
	p.at, p.zoom = b.position().pixel(), b.zoom
	p.anchoring, p.unscaledOffsets = r.Anchoring, b.UnscaledOffsets
	p.z = cmp.Or(b.Baseline, float64(p.at.Y))
	if b.IgnoresWalkBehinds {
		p.z += float64(r.size.Y)
	}
	if !b.IgnoresLighting {
		p.lighting = r.Ambient.or(r.Regions[r.regionAt(p.at)])
	}
	return b.push(r.sys, b.id, &p)
}
