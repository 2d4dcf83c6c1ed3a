package gameobj

import (
	"cmp"
	"image"
	"time"
)

// A Thing is something that can be in a room: an [*Object], a [*Character], an
// [*Overlay], or a game's own type that embeds one.
type Thing interface {
	Element
	position() vec
	// footprint returns the ground that the thing blocks, which may be empty.
	footprint() image.Rectangle
}

// Body is what objects and characters have in common. Changes to its fields
// show after the next [Room.Update]. Do not copy one that is in a room.
type Body struct {
	// Name is for the game's own use, and for error messages.
	Name string
	// X and Y are in pixels of the room. The thing is drawn at the nearest whole ones, unless the room is Smooth.
	X, Y float64
	// Baseline is the depth to sort by, in place of Y, unless it is 0.
	Baseline float64
	// FixedBaseline sorts the thing by its Baseline even when that is 0.
	FixedBaseline bool
	Look

	// Solid makes solid characters walk round the thing, unless it is Hidden.
	Solid bool
	// Footprint is the ground that a solid thing blocks, measured from X and Y. The
	// default is AGS's: six rows, nearly as wide as the picture.
	Footprint image.Rectangle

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
	node
	room *Room
	zoom int // of the last area that set one, or 0
}

func (b *Body) name() string { return b.Name }

func (b *Body) enter() error {
	b.room = b.home.room
	return b.adopt(b.home.sys.Acquire())
}

func (b *Body) leave() { b.room, b.zoom = nil, 0 }

// Room returns the room that the thing is in, or nil.
func (b *Body) Room() *Room { return b.room }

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

func (b *Body) footprint() image.Rectangle {
	const inset, above, below = 2, 2, 4
	if !b.Solid || !b.shows() || !b.position().finite() {
		return image.Rectangle{}
	}
	at := b.position().pixel()
	if b.Footprint != (image.Rectangle{}) {
		return b.Footprint.Add(at)
	}
	// The room's update reports a stale id or image, which here has no width.
	pushed, _ := b.room.sys.Props(b.id)
	size, _ := sizeOf(b.room.sys, pushed.Image)
	left, width := vec{pushed.X, pushed.Y}.pixel().X, int(float64(size.X)*pushed.ScaleX.Value())
	return image.Rectangle{Min: image.Pt(left+inset, at.Y-above), Max: image.Pt(left+width-inset, at.Y+below)}
}

// An actor moves time on, and gives its own part of its pose.
type actor interface{ advance(dt time.Duration) pose }

// act advances t, whose body is b, and pushes it as its room shows it.
func (b *Body) act(t actor, dt time.Duration) error {
	r := b.room
	if err := b.position().check(); err != nil {
		return cmp.Or(hide(r.sys, b.id), err)
	}
	p := t.advance(dt)
	b.zoom = b.Zoom()
	p.at, p.zoom = b.position().pixel(), b.zoom
	p.fraction = r.fractionOf(b.position())
	p.anchoring, p.unscaledOffsets = r.Anchoring, b.UnscaledOffsets
	p.z = b.Baseline
	if p.z == 0 && !b.FixedBaseline {
		p.z = float64(p.at.Y)
	}
	if b.IgnoresWalkBehinds {
		p.z += float64(r.size.Y)
	}
	if !b.IgnoresLighting {
		p.lighting = r.Ambient.or(r.Regions[r.regionAt(p.at)])
	}
	err := b.push(r.sys, b.id, &p)
	if r.obstacles.current {
		r.listObstacle(&b.node, b.footprint())
	}
	return err
}
