package channel

import (
	"image"
	"math"
	"slices"
	"time"
)

const (
	// window is the number of timed frames behind each decision. Their median is
	// used, so one slow frame moves nothing.
	window = 3
	// A frame is small if less than 1/smallPart of each view changes, or no channel
	// takes shortFrame over a region. Its times say more of overheads than of load.
	smallPart  = 32
	shortFrame = 250 * time.Microsecond

	// The cuts start to move when the slowest channel takes moveAbove times as long
	// as a perfect split would, and rest below restBelow.
	moveAbove, restBelow = 1.12, 1.04
	// A move goes at most fullGain of the way to the estimate, and half as far after
	// each overshoot. Below leastGain there is no better cut to be found.
	fullGain, leastGain = 0.6, 0.03
)

// balance is the state of one view's load equalizer.
type balance struct {
	gain     float64 // 0 while the cuts rest
	accepted float64 // the imbalance at which they gave up, if they did
	busy     bool    // the view was, in the frames that were timed
}

func (s *seat) typical() time.Duration {
	sorted := s.samples
	slices.Sort(sorted[:])
	return sorted[window/2]
}

func (c *Compositor) busy() bool { return slices.ContainsFunc(c.views, (*View).busy) }

// record keeps the times of the frame just drawn. Those of a frame in which regions
// moved include repaints that will not recur.
func (c *Compositor) record(moved bool) {
	if moved {
		c.timed = 0
		return
	}
	if c.timed == window || !c.busy() || !slices.ContainsFunc(c.seats, func(s *seat) bool { return s.took >= shortFrame }) {
		return
	}
	for _, s := range c.seats {
		s.samples[c.timed] = s.took
	}
	for _, v := range c.views {
		v.cuts.busy = v.busy() || v.cuts.busy && c.timed > 0
	}
	c.timed++
}

// rebalance shifts weight toward the channels that finish first, counting their
// work in all views. It reports whether that moves a cut.
func (v *View) rebalance() (moving bool) {
	count, total := v.members()
	b := &v.cuts
	if v.static || count < 2 || !b.busy || !v.busy() {
		return false
	}
	var rate, slowest float64 // views drawn in a second by all together; seconds
	for _, s := range v.seats {
		if s.member {
			load := s.channel.load().Seconds()
			rate, slowest = rate+s.weight/total/load, max(slowest, load)
		}
	}
	switch imbalance := slowest * rate; {
	case imbalance < restBelow:
		b.gain, b.accepted = 0, 0
		return false
	case b.gain > 0 && b.gain < leastGain:
		b.gain, b.accepted = 0, imbalance
		return false
	case b.gain == 0 && (imbalance < moveAbove || max(imbalance/b.accepted, b.accepted/imbalance) < moveAbove):
		return false
	}

	row, agreement := total/float64(v.area.Dy()), 0.0
	for _, s := range v.seats {
		if s.member {
			step := max(s.weight/s.channel.load().Seconds()/rate, row) - s.weight
			agreement, s.step = agreement+step*s.step, step
		}
	}
	if b.gain == 0 {
		b.gain = fullGain
	} else if agreement < 0 {
		b.gain /= 2
	} else {
		b.gain = min(b.gain*1.2, fullGain)
	}
	var sum float64
	for _, s := range v.seats {
		if s.member {
			s.weight += b.gain * s.step
			sum, moving = sum+s.weight, moving || math.Abs(b.gain*s.step) > row/2
		}
	}
	// The total is kept, so that a channel that thaws gets the part that it had.
	for _, s := range v.seats {
		if s.member {
			s.weight *= total / sum
		}
	}
	return moving
}

// cut gives each seat its region, and reports whether any differs from before. A
// balanced view is cut into rows, at least one for each member while they last.
func (v *View) cut() (moved bool) {
	left, total := v.members()
	top, sum := v.area.Min.Y, 0.0
	for _, s := range v.seats {
		var region image.Rectangle
		if v.static {
			region = s.zone.area
		} else if s.member && top < v.area.Max.Y {
			left, sum = left-1, sum+s.weight
			bottom := v.area.Min.Y + int(math.Round(sum/total*float64(v.area.Dy())))
			bottom = max(min(bottom, v.area.Max.Y-left), top+1)
			region, top = image.Rect(v.area.Min.X, top, v.area.Max.X, bottom), bottom
		}
		moved = moved || region != s.region
		s.region, s.took = region, 0
	}
	return moved
}
