package drawabletest

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// Registry is the part of a [drawable.System] that the harness drives. A type that
// embeds one and overrides some of its methods is a Registry too.
type Registry interface {
	Acquire() drawable.ID
	Release(drawable.ID) error
	Alive(drawable.ID) bool
	Set(drawable.ID, drawable.Props) error
	Props(drawable.ID) (drawable.Props, error)
	Usage() drawable.Usage
	AddImage(image.Image) (drawable.Image, error)
	ReleaseImage(drawable.Image) error
	Frame(drawable.Screen) (*render.Frame, error)
	Faults() []drawable.Fault
}

// Run tests registries, which open makes empty from the options it is given,
// against a plain map. Over histories of acquiring, pushing, releasing and
// building frames, it requires that:
//
//   - a live id has the props last pushed, and a new one has zero props;
//   - no id or image is given out twice, even when generations run out;
//   - a stale id or image gets [drawable.ErrStale], and never touches its slot's new owner;
//   - the slot vector grows only when no slot is free, so that it never outgrows the
//     peak of live drawables plus the retired slots;
//   - frames list drawables by z, tie and order of acquisition, whatever their slots.
//
// The histories are the same in every run. One that fails is shortened and printed.
func Run[R Registry](t *testing.T, open func(drawable.Options) R) {
	for _, generations := range []uint32{0, 1, 3} {
		name := fmt.Sprintf("%d generations", generations)
		if generations == 0 {
			name = "default generations"
		}
		t.Run(name, func(t *testing.T) {
			check := func(history []step) error {
				return newModel(open(drawable.Options{Generations: generations}), generations).play(history)
			}
			if err := checkSeeded(check); err != nil {
				t.Error(err)
			}
		})
	}
}

func checkSeeded(check func([]step) error) error {
	const seeds = 100
	all := histories()
	for seed := range seeds {
		if history := all.Example(seed); check(history) != nil {
			history = shortened(history, check)
			return fmt.Errorf("%w\nin the history %+v", check(history), history)
		}
	}
	return nil
}

// shortened drops steps from a failing history for as long as it still fails.
// rapid.Check would do this, but takes its seed only from a process-wide flag.
func shortened(history []step, check func([]step) error) []step {
	for i := len(history) - 1; i >= 0; i-- {
		if fewer := slices.Concat(history[:i], history[i+1:]); check(fewer) != nil {
			history = fewer
		}
	}
	return history
}

// step is one call in a history.
type step struct {
	Do action
	// Which and Image count back through all that were ever given out, stale ones too.
	Which, Image int
	Z, Tie       int
}

type action string

const (
	acquire      action = "acquire"
	release      action = "release"
	set          action = "set"
	addImage     action = "add image"
	releaseImage action = "release image"
	frame        action = "frame"
)

func histories() *rapid.Generator[[]step] {
	actions := rapid.SampledFrom([]action{acquire, set, release, acquire, set, frame, release, set, addImage, releaseImage})
	steps := rapid.Custom(func(t *rapid.T) step {
		return step{
			Do:    actions.Draw(t, "do"),
			Which: rapid.IntRange(0, 12).Draw(t, "which"),
			Image: rapid.IntRange(0, 2).Draw(t, "image"),
			Z:     rapid.IntRange(0, 1).Draw(t, "z"),
			Tie:   rapid.IntRange(0, 1).Draw(t, "tie"),
		}
	})
	// Left to itself rapid makes lists of about five, too few for a slot to wear out.
	return rapid.Custom(func(t *rapid.T) []step {
		return rapid.SliceOfN(steps, rapid.IntRange(1, 200).Draw(t, "least"), -1).Draw(t, "steps")
	})
}
