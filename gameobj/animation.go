package gameobj

import (
	"image"
	"slices"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
)

// DefaultFrameDuration is how long a frame shows if it does not say.
const DefaultFrameDuration = 100 * time.Millisecond

// A Frame is one picture of an animation.
type Frame struct {
	Image    drawable.Image
	Duration time.Duration
	// Flip and Offset combine with those of the thing's [Look].
	Flip   drawable.Flip
	Offset image.Point
}

// A Loop is one animation. Any number of things can share it.
type Loop []Frame

// NewLoop returns a loop that shows each image for the same time.
func NewLoop(each time.Duration, images ...drawable.Image) Loop {
	loop := make(Loop, len(images))
	for i, img := range images {
		loop[i] = Frame{Image: img, Duration: each}
	}
	return loop
}

// Mirrored returns a copy of l with left and right swapped.
func (l Loop) Mirrored() Loop {
	l = slices.Clone(l)
	for i := range l {
		l[i].Flip ^= drawable.FlipX
		l[i].Offset.X = -l[i].Offset.X
	}
	return l
}

// Duration returns how long one pass of the loop takes.
func (l Loop) Duration() time.Duration {
	var total time.Duration
	for i := range l {
		total += orDefault(l[i].Duration)
	}
	return total
}

// At returns the frame that shows at time t of a loop that repeats for ever. An
// empty loop gives the zero Frame.
func (l Loop) At(t time.Duration) Frame {
	if total := l.Duration(); total > 0 {
		t = (t%total + total) % total
	}
	for _, frame := range l {
		t -= orDefault(frame.Duration)
		if t < 0 {
			return frame
		}
	}
	return Frame{}
}

func orDefault(d time.Duration) time.Duration {
	if d <= 0 {
		return DefaultFrameDuration
	}
	return d
}

// animation is a loop that plays in place of a thing's own picture.
type animation struct {
	loop    Loop
	elapsed time.Duration
	repeats bool
}

// Play shows a loop once, and then the thing's own picture again.
func (a *animation) Play(loop Loop) { *a = animation{loop: loop} }

// Repeat shows a loop over and over.
func (a *animation) Repeat(loop Loop) { *a = animation{loop: loop, repeats: true} }

// StopPlaying goes back to the thing's own picture.
func (a *animation) StopPlaying() { *a = animation{} }

// Playing reports whether a loop given to Play or Repeat is showing.
func (a *animation) Playing() bool { return len(a.loop) > 0 }

// animate moves time on and returns the frame to show, which is still if no loop plays.
func (a *animation) animate(dt time.Duration, still Frame) Frame {
	a.elapsed += dt
	if !a.Playing() || !a.repeats && a.elapsed >= a.loop.Duration() {
		a.StopPlaying()
		return still
	}
	return a.loop.At(a.elapsed)
}
