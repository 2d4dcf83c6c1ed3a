package sheet

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"
)

// DefaultDuration is how long a frame shows when its file does not say.
const DefaultDuration = 100 * time.Millisecond

// Direction is the order in which an animation's frames play.
type Direction uint8

// The ping-pong directions go to and fro, and show a frame once as they turn on it.
const (
	Forward Direction = iota
	Reverse
	PingPong
	PingPongReverse
)

// Animation says which frame shows at each time since it began. It is a value:
// change a copy's Direction or Repeat to play it another way. The zero Animation
// shows nothing.
type Animation struct {
	Name      string
	Direction Direction
	// Repeat is how many passes play before the last frame is held, and 0 is for
	// ever. As in Aseprite, each way of a ping-pong is a pass.
	Repeat int

	frames []Frame
	// edges[i] and edges[i+1] are when frame i begins and ends. Tags share both
	// lists with their sheet, so edges[0] need not be 0.
	edges []time.Duration
}

// NewAnimation returns a loop of frames that show for each, or if that is 0, for
// their own durations.
func NewAnimation(frames []Frame, each time.Duration) Animation {
	a := Animation{frames: slices.Clone(frames), edges: make([]time.Duration, len(frames)+1)}
	longest := math.MaxInt64 / 2 / time.Duration(len(a.edges)) // so that a round trip cannot overflow
	for i := range a.frames {
		f := &a.frames[i]
		f.Duration = min(cmp.Or(max(each, 0), max(f.Duration, 0), DefaultDuration), longest)
		a.edges[i+1] = a.edges[i] + f.Duration
	}
	return a
}

// Sequence returns the frames whose names are prefix and then a number, in the
// order of the numbers: "walk" finds "walk2.png" and then "walk10.png".
func (s *Sheet) Sequence(prefix string) []Frame {
	digits := func(f Frame) string {
		rest, ok := strings.CutPrefix(f.Name, prefix)
		if !ok {
			return ""
		}
		return strings.TrimSuffix(rest, strings.TrimLeft(rest, "0123456789"))
	}
	found := slices.DeleteFunc(slices.Clone(s.Frames), func(f Frame) bool { return digits(f) == "" })
	slices.SortStableFunc(found, func(f, g Frame) int {
		a, b := strings.TrimLeft(digits(f), "0"), strings.TrimLeft(digits(g), "0")
		return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	})
	return found
}

// part returns an animation of some of the frames.
func (a Animation) part(frames span) Animation {
	if frames.start >= frames.end {
		return Animation{}
	}
	return Animation{frames: a.frames[frames.start:frames.end], edges: a.edges[frames.start : frames.end+1]}
}

// Frames returns a copy of the frames, in forward order.
func (a Animation) Frames() []Frame { return slices.Clone(a.frames) }

// At returns the frame that shows at time t. Before 0 that is the first to play.
func (a Animation) At(t time.Duration) Frame {
	if len(a.frames) == 0 {
		return Frame{}
	}
	if a.Repeat > 0 {
		t = min(t, a.Duration()-1)
	}
	t = max(t, 0) % a.period()
	backward := a.startsBackward()
	if t >= a.pass() {
		_, far := a.ends()
		t, backward = t-a.pass()+far, !backward
	}
	if backward {
		t = a.pass() - 1 - t
	}
	i, _ := slices.BinarySearch(a.edges, a.edges[0]+t+1)
	return a.frames[i-1]
}

// Duration returns how long all the passes take, or one loop if Repeat is 0.
func (a Animation) Duration() time.Duration {
	switch {
	case len(a.frames) == 0:
		return 0
	case a.Repeat <= 0:
		return a.period()
	}
	passes := int64(a.Repeat)
	if passes > math.MaxInt64/int64(a.pass()) {
		return math.MaxInt64
	}
	total := time.Duration(passes) * a.pass()
	if a.turns() {
		near, far := a.ends()
		total -= time.Duration(passes/2)*far + time.Duration((passes-1)/2)*near
	}
	return total
}

// Done reports whether the last pass is over at time t. A loop never is.
func (a Animation) Done(t time.Duration) bool { return a.Repeat > 0 && t >= a.Duration() }

func (a Animation) pass() time.Duration { return a.edges[len(a.frames)] - a.edges[0] }

func (a Animation) period() time.Duration {
	if !a.turns() {
		return a.pass()
	}
	near, far := a.ends()
	return 2*a.pass() - near - far
}

func (a Animation) turns() bool {
	return len(a.frames) > 1 && (a.Direction == PingPong || a.Direction == PingPongReverse)
}

func (a Animation) startsBackward() bool {
	return a.Direction == Reverse || a.Direction == PingPongReverse
}

// ends returns the durations of the frames on which the first pass begins and ends.
func (a Animation) ends() (near, far time.Duration) {
	near, far = a.frames[0].Duration, a.frames[len(a.frames)-1].Duration
	if a.startsBackward() {
		return far, near
	}
	return near, far
}
