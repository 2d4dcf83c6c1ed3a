// Package workload holds the scenes that Multiplane is timed on.
//
// A [Scene] is seeded data that belongs to no library, and [Scene.Seek] moves it
// to any frame. A [Player] draws it through Multiplane's public API. A [Plan]
// turns it into the list of operations that an immediate-mode library is given,
// and a [Judge] says whether the pictures agree.
package workload

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable"
)

// Scene is one workload at one frame.
type Scene struct {
	Workload
	Size image.Point
	// Window, unless it is zero, is the size that each frame is scaled to.
	Window image.Point

	images   []*image.RGBA
	backdrop *image.RGBA // opaque, fixed to each view, and nil if sprites cover it all
	styles   []style
	sprites  []sprite // back to front, unless ySorted
	still    int      // how many sprites at the start of the list never move
	groups   []group  // if there are any, they hold all the sprites
	views    []view   // with none, the screen shows the world as it is

	ySorted   bool
	particles bool // the sprites are handed over as one list
	warped    bool // edges or texels lie off the pixel grid

	// patches take turns to overwrite the corner of every image.
	patches []*image.RGBA
	frame   int
	motions []motion
}

// style is what sprites of one kind share.
type style struct {
	image  int
	look   drawable.Props // without its image and whatever a pose sets
	shape  drawable.Shape
	tiles  *tileMap
	extent image.Point
}

type tileMap struct {
	columns int
	cell    image.Point
	cells   []tile
}

type tile struct {
	image int // -1 for an empty cell
	flip  drawable.Flip
}

// pose is the part of a sprite, group or camera that changes.
type pose struct {
	x, y, rotation float64
	scale          drawable.Factor
}

type sprite struct {
	pose
	style int
}

// group turns about its middle.
type group struct {
	pose
	from, to int // its members in Scene.sprites
	size     image.Point
	opacity  drawable.Factor
	parallax drawable.Factor
	clipped  bool
	mask     *image.RGBA
	target   bool // its members are drawn into an image, which is shown in its place
}

// view's pose is the point of the world at the top left corner of its viewport.
type view struct {
	pose
	viewport image.Rectangle
}

// wave runs to and fro between low and low+span.
type wave struct{ low, span, phase, speed int }

func (w wave) at(frame int) float64 {
	if w.span <= 0 {
		return float64(w.low)
	}
	along := (w.phase + w.speed*frame) % (2 * w.span)
	return float64(w.low + min(along, 2*w.span-along))
}

// motion drives one pose as a pure function of the frame, so that contenders can
// share a scene and each go through it at its own pace.
type motion struct {
	pose        *pose
	x, y        wave
	percent     wave    // the scale; the zero wave leaves it alone
	angle, spin float64 // degrees, and degrees a frame
}

// Seek moves the scene to a frame, counted from 0. It is never part of a timing.
func (s *Scene) Seek(frame int) {
	s.frame = frame
	for i := range s.motions {
		m := &s.motions[i]
		m.pose.x, m.pose.y = m.x.at(frame), m.y.at(frame)
		m.pose.rotation = m.angle + m.spin*float64(frame)
		if m.percent != (wave{}) {
			m.pose.scale = drawable.Times(m.percent.at(frame) / 100)
		}
	}
}

// Moving returns how many sprites change in each frame.
func (s *Scene) Moving() int { return len(s.sprites) - s.still }

// NewPicture returns a blank image of the size of the scene's final picture.
func (s *Scene) NewPicture() *image.RGBA {
	if s.Window != (image.Point{}) {
		return blank(s.Window)
	}
	return blank(s.Size)
}

func (s *Scene) patch() int { return s.frame % len(s.patches) }

func (v *view) center() (x, y float64) {
	return v.x + float64(v.viewport.Dx())/2, v.y + float64(v.viewport.Dy())/2
}
