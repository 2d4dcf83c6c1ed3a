package channel

import (
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/multiplane2d/multiplane/render"
)

// State is what a channel does for a view.
type State uint8

// The states. Lacking and Failed are the two ways of being frozen.
const (
	Idle    State = iota // it qualifies, and has no part of the view
	Running              // it draws a part of the view
	Lacking              // it lacks a capability that the view needs
	Failed               // its renderer returned an error, or is not available
)

// Frozen reports whether the channel is kept from work.
func (s State) Frozen() bool { return s == Lacking || s == Failed }

func (s State) String() string {
	if s > Failed {
		return fmt.Sprintf("State(%d)", uint8(s))
	}
	return [...]string{"idle", "running", "lacking", "failed"}[s]
}

// Status is what one channel did for one view in the last frame.
type Status struct {
	View    *View
	Channel *Channel
	State   State
	// Region is what the channel drew. For a frozen channel of a static view, it is
	// the part of the picture that keeps its last pixels.
	Region image.Rectangle
	// Time is how long it took to draw and read back. It is 0 for a frame that went
	// straight through.
	Time    time.Duration
	Missing render.Caps // what a Lacking channel lacks
	Err     error       // why a Failed one failed
}

// AppendStatus appends a Status for each channel of each view, in their order. It
// allocates nothing if list has room.
func (c *Compositor) AppendStatus(list []Status) []Status {
	for _, v := range c.views {
		for _, s := range v.seats {
			status := Status{View: v, Channel: s.channel, Region: s.region, Time: s.took}
			switch missing := v.needs &^ s.channel.caps; {
			case s.channel.err != nil:
				status.State, status.Err = Failed, s.channel.err
			case !s.qualifies && missing != 0:
				status.State, status.Missing = Lacking, missing
			case s.member && !s.region.Empty():
				status.State = Running
			}
			list = append(list, status)
		}
	}
	return list
}

// ViewError says that no channel could draw a view, which keeps its last picture.
// It matches each of its Failures, and [render.ErrUnsupported] if anything is Missing.
type ViewError struct {
	View *View
	// Missing is what the working channel that comes nearest to qualifying lacks.
	Missing render.Caps
	// Failures has an error for each channel that does not work.
	Failures []error
}

func (e *ViewError) Error() string {
	var causes []string
	for _, err := range e.Unwrap() {
		causes = append(causes, err.Error())
	}
	return fmt.Sprintf("no channel can draw %s: %s", e.View.Name, strings.Join(causes, "; "))
}

// Unwrap returns the causes.
func (e *ViewError) Unwrap() []error {
	if e.Missing == 0 {
		return e.Failures
	}
	return append([]error{fmt.Errorf("%w: %v", render.ErrUnsupported, e.Missing)}, e.Failures...)
}
