package channel

import "time"

// A renderer remembers only one region, so a channel serves as few views as it can.
const (
	// A channel joins another view when a channel there takes joinAbove times as long.
	joinAbove = 1.5
	// It leaves one of several when its part falls below 1/leaveBelow of an even one.
	leaveBelow = 12
	// longestShun is the most windows for which it then stays away.
	longestShun = 256
)

// assign sees to it that only qualifying channels draw, that each view has one, and
// that each has a view. It reports whether that changed anything.
func (c *Compositor) assign() (changed bool) {
	for _, s := range c.seats {
		member := s.qualifies && (s.view.static || s.member && !s.view.area.Empty())
		changed, s.member = changed || member != s.member, member
	}
	// A view with fewer channels to choose from chooses first.
	for choices := 1; choices <= len(c.channels); choices++ {
		for _, v := range c.views {
			if count, _ := v.members(); count == 0 && v.choices() == choices {
				best(v.seats, func(s *seat) float64 { return -float64(s.channel.serving()) }).member, changed = true, true
			}
		}
	}
	for _, ch := range c.channels {
		if ch.serving() > 0 {
			continue
		}
		if s := best(ch.seats, func(s *seat) float64 {
			count, _ := s.view.members()
			return float64(pixels(s.view.area)) / float64(count)
		}); s != nil {
			s.member, changed = true, true
		}
	}
	return changed
}

// open reports whether the channel could join the view.
func (s *seat) open() bool { return s.qualifies && !s.member && !s.view.area.Empty() }

func (v *View) choices() (open int) {
	for _, s := range v.seats {
		if s.open() {
			open++
		}
	}
	return open
}

// best returns the first open seat with the highest score, or nil if none is open.
func best(seats []*seat, score func(*seat) float64) (found *seat) {
	for _, s := range seats {
		if s.open() && (found == nil || score(s) > score(found)) {
			found = s
		}
	}
	return found
}

// equalize acts on a full window of times. Channels join views only once moving
// the cuts has done what it can.
func (c *Compositor) equalize() {
	moving := false
	for _, v := range c.views {
		moving = v.rebalance() || moving
	}
	for _, s := range c.seats {
		s.shunned = max(s.shunned-1, 0)
		count, total := s.view.members()
		dwindled := s.step < 0 && s.weight*float64(count)*leaveBelow < total
		if s.member && !s.view.static && dwindled && s.view.busy() && s.channel.serving() > 1 {
			s.shunFor = min(2*s.shunFor+1, longestShun)
			s.member, s.weight, s.step, s.shunned = false, total/float64(count), 0, s.shunFor
			moving = true
		}
	}
	if moving {
		return
	}
	if s := best(c.seats, (*seat).relief); s != nil && s.relief() > joinAbove {
		count, total := s.view.members()
		s.member, s.weight, s.step, s.view.cuts.gain = true, total/float64(2*count), 0, 0
	}
}

// relief returns how many times longer than this seat's channel the busiest one takes
// that has much to do in its view.
func (s *seat) relief() float64 {
	if s.shunned > 0 || !s.view.cuts.busy || !s.view.busy() {
		return 0
	}
	var busiest time.Duration
	for _, other := range s.view.seats {
		if load := other.channel.load(); other.member && other.typical() >= load/4 {
			busiest = max(busiest, load)
		}
	}
	return float64(busiest) / float64(s.channel.load())
}
