package channel

import (
	"fmt"
	"image"
	"math/bits"
	"sync/atomic"
	"time"

	"github.com/multiplane2d/multiplane/render"
)

// View is a rectangle of the screen and the channels that may draw it. The zero
// View is the whole screen, balanced among all channels.
//
// Rect and the elements of Regions may be changed between frames. The methods may
// be called from any goroutine at any time, and a change counts from the next frame.
type View struct {
	// Name is for reports. The default is "view 1", "view 2" and so on.
	Name string
	// Rect may not overlap another view's. The zero Rectangle is the whole screen.
	Rect image.Rectangle
	// Channels may draw the view. The default is all of the compositor's.
	Channels []*Channel
	// Regions makes the view static: each channel draws the part of the screen that
	// has its index here, as far as that lies in Rect, and nothing else. They may
	// not overlap. With none, the view is cut into strips that take equal time.
	Regions []image.Rectangle

	required, desired, consensus atomic.Uint64

	owned  bool
	static bool
	seats  []*seat
	zones  []zone          // one for each seat of a static view, or else one for all
	area   image.Rectangle // what this frame draws of Rect

	asked struct{ required, desired render.Caps } // for this frame
	needs render.Caps                             // of a channel, in this frame
	frame *render.Frame                           // as its channels draw it; nil if none can
	cuts  balance
}

// seat is one channel's place in one view.
type seat struct {
	view    *View
	channel *Channel
	zone    *zone

	qualifies bool // the channel works and has what the view needs
	member    bool // and has been given a part of the view
	region    image.Rectangle
	stale     []image.Rectangle // the parts of region to read back
	took      time.Duration

	weight, step float64 // its part of a balanced view, and the last change to that
	samples      [window]time.Duration
	shunned      int // windows until it may join the view again
	shunFor      int // what shunned last started from
}

// zone is a part of the picture that is brought up to date as a whole or not at all.
type zone struct {
	area       image.Rectangle
	held, next render.Retained // what the picture holds, and will if this frame succeeds
	stale      []image.Rectangle
}

// Required returns what [View.SetRequired] set.
func (v *View) Required() render.Caps { return render.Caps(v.required.Load()) }

// SetRequired sets what a channel must have to draw the view, beside what the
// scene uses there.
func (v *View) SetRequired(caps render.Caps) { v.required.Store(uint64(caps)) }

// Desired returns what [View.SetDesired] set.
func (v *View) Desired() render.Caps { return render.Caps(v.desired.Load()) }

// SetDesired marks capabilities as merely desired. Unless it is also required, one
// that a qualifying channel lacks is left out of the whole view. It refuses any
// that is not in [CapsOptional], and then changes nothing.
func (v *View) SetDesired(caps render.Caps) error {
	if essential := caps &^ CapsOptional; essential != 0 {
		return fmt.Errorf("channel: a picture cannot do without %v, so that cannot be merely desired", essential)
	}
	v.desired.Store(uint64(caps))
	return nil
}

// Consensus returns those of the required and desired capabilities that all of the
// view's qualifying channels had in the last frame. It is 0 if none qualified.
func (v *View) Consensus() render.Caps { return render.Caps(v.consensus.Load()) }

// place fits the view to the part of the screen that is drawn, and reports whether
// that moved any of its zones.
func (v *View) place(drawn image.Rectangle) (moved bool, err error) {
	v.area = drawn
	if v.Rect != (image.Rectangle{}) {
		v.area = v.Rect.Intersect(drawn)
	}
	if (v.static || len(v.Regions) > 0) && (!v.static || len(v.Regions) != len(v.seats)) {
		return false, fmt.Errorf("channel: the number of regions of %s has changed", v.Name)
	}
	for i := range v.zones {
		area := v.area
		if v.static {
			area = area.Intersect(v.Regions[i])
		}
		for j := range i {
			if area.Overlaps(v.zones[j].area) {
				return true, fmt.Errorf("channel: regions %v and %v of %s overlap", v.Regions[j], v.Regions[i], v.Name)
			}
		}
		moved = moved || area != v.zones[i].area
		v.zones[i].area = area
	}
	return moved, nil
}

// qualify decides which channels may draw the view in frame f, and returns the
// capabilities that they all have.
func (v *View) qualify(f *render.Frame, survey *survey) (common render.Caps, served bool) {
	required, desired := v.asked.required, v.asked.desired
	v.needs = required | f.Requires&^desired
	for _, s := range v.seats {
		// Looking through the scene matters only if it might let another channel in.
		if c := s.channel; c.err == nil && required&^c.caps == 0 && v.needs&^c.caps != 0 {
			v.needs = required | survey.uses(f, v.area)&^desired
			break
		}
	}
	common = ^render.Caps(0)
	for _, s := range v.seats {
		s.qualifies = s.channel.err == nil && v.needs&^s.channel.caps == 0
		if s.qualifies {
			common, served = common&s.channel.caps, true
		}
	}
	if !served {
		common = 0
	}
	v.consensus.Store(uint64((required | desired) & common))
	return common, served
}

// failure explains why no channel qualifies.
func (v *View) failure() *ViewError {
	e := &ViewError{View: v}
	for _, s := range v.seats {
		c := s.channel
		if c.err != nil {
			e.Failures = append(e.Failures, fmt.Errorf("%s: %w", c.Name, c.err))
		} else if missing := v.needs &^ c.caps; e.Missing == 0 || bits.OnesCount64(uint64(missing)) < bits.OnesCount64(uint64(e.Missing)) {
			e.Missing = missing
		}
	}
	return e
}

// members returns the number of channels that draw the view, and their total weight.
func (v *View) members() (count int, weight float64) {
	for _, s := range v.seats {
		if s.member {
			count, weight = count+1, weight+s.weight
		}
	}
	return count, weight
}

// busy reports whether enough of the view changes in this frame to be worth timing,
// or to hide the repaint that follows a move of its cuts.
func (v *View) busy() bool {
	changed := 0
	for i := range v.zones {
		changed += pixels(v.zones[i].stale...)
	}
	return changed > 0 && changed >= pixels(v.area)/smallPart
}

func pixels(rects ...image.Rectangle) (n int) {
	for _, r := range rects {
		n += r.Dx() * r.Dy()
	}
	return n
}
