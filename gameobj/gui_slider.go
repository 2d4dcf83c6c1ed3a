package gameobj

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
)

// A Slider is a handle that the player drags along a rail, which is its Panel.
// One that is taller than it is wide stands upright, with Min at the bottom.
type Slider struct {
	Widget
	// Value is held between Min and Max when the player moves it.
	Value, Min, Max float64
	// Step, if it is above 0, keeps a drag to whole steps from Min.
	Step   float64
	Handle Panel
	// HandleSize defaults to that of the Handle's image, or else to a square as
	// thick as the rail.
	HandleSize image.Point

	handle drawable.ID
	knob   image.Rectangle // the handle's box, as last pushed
	grip   float64         // from the handle's start to the pointer that holds it
}

// NewSlider returns a grey slider that stands at its lowest value.
func NewSlider(bounds image.Rectangle, lowest, highest float64) *Slider {
	return &Slider{Widget: Widget{Bounds: bounds, Panel: plain(48)}, Value: lowest, Min: lowest, Max: highest, Handle: plain(192)}
}

func (s *Slider) enter() error {
	return cmp.Or(s.Widget.enter(), acquireIn(s.home.sys, s.id, &s.handle))
}

// along swaps x and y for an upright slider, so that x runs along the rail.
func (s *Slider) along(v vec) vec {
	if s.upright() {
		return vec{v.y, v.x}
	}
	return v
}

func (s *Slider) upright() bool { return s.Bounds.Dy() > s.Bounds.Dx() }

// turn converts between a fraction of the range and one of the rail.
func (s *Slider) turn(fraction float64) float64 {
	fraction = min(max(fraction, 0), 1)
	if s.upright() {
		return 1 - fraction
	}
	return fraction
}

// moveTo sets the Value, within a range that may run either way.
func (s *Slider) moveTo(value float64) {
	s.Value = min(max(value, min(s.Min, s.Max)), max(s.Min, s.Max))
}

func (s *Slider) touch(t touch, aim Aim) Aim {
	if !t.held && !t.released {
		return aim
	}
	at, start, length := s.along(t.at).x, s.along(vecOf(s.knob.Min)).x, s.along(vecOf(s.knob.Size())).x
	if t.pressed {
		s.grip = at - start
		if s.grip >= 0 && s.grip < length {
			return aim // taking hold of the handle does not nudge it
		}
		s.grip = length / 2
	} else if !t.moved {
		return aim
	}
	if travel := s.along(vecOf(s.Bounds.Size())).x - length; travel > 0 {
		fraction := s.turn((at - s.grip) / travel)
		offset := float64(fraction * (s.Max - s.Min))
		if s.Step > 0 {
			offset = float64(math.Round(offset/s.Step) * s.Step)
		}
		s.moveTo(s.Min + offset)
	}
	return aim
}

func (s *Slider) update(time.Duration) error {
	sys, err := s.home.sys, s.show(s.Panel)
	if !(vec{s.Value, s.Max - s.Min}).finite() {
		return cmp.Or(err, hide(sys, s.handle), fmt.Errorf("%w value %v from %v to %v", drawable.ErrInvalid, s.Value, s.Min, s.Max))
	}
	natural, _ := sizeOf(sys, s.Handle.Image) // push reports a stale image
	thickness := min(s.Bounds.Dx(), s.Bounds.Dy())
	size := cmp.Or(s.HandleSize, natural, image.Pt(thickness, thickness))
	slack, fraction := s.along(vecOf(s.Bounds.Size().Sub(size))), 0.0
	if s.Max != s.Min {
		fraction = (s.Value - s.Min) / (s.Max - s.Min)
	}
	at := s.along(vec{float64(slack.x * s.turn(fraction)), math.Floor(slack.y / 2)}).pixel()
	s.knob = image.Rectangle{Min: at, Max: at.Add(size)}
	if s.Skin != nil {
		return cmp.Or(err, hide(sys, s.handle))
	}
	return cmp.Or(err, s.Handle.push(sys, s.handle, s.knob))
}
