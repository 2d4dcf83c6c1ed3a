package channel

import (
	"image"
	"sync/atomic"
	"time"

	"github.com/multiplane2d/multiplane/render"
)

// capsApplication is the bits whose meanings are the application's own.
const capsApplication render.Caps = 0xffffffff << 32

// Channel is a renderer with a mask of capabilities. Set its fields before it is
// given to a compositor, and give it to only one. Its methods may be called from
// any goroutine at any time, and a change counts from the next frame.
type Channel struct {
	// Renderer draws the channel's share. If it has a method Available() error,
	// that is asked before each frame whether drawing is worth trying, and must
	// not block.
	Renderer render.Renderer
	// Name is for reports. The default is "channel 1", "channel 2" and so on.
	Name string
	// Pinned has the renderer called only on the goroutine that calls the
	// compositor. An OpenGL renderer needs this.
	Pinned bool
	// Now is the clock that times the channel. The default is time.Now.
	Now func() time.Time

	flipped atomic.Uint64 // the bits in which the mask differs from its default
	real    atomic.Uint64 // what the renderer last said that it has

	owned     bool
	available interface{ Available() error }
	caps      render.Caps // for this frame
	seats     []*seat

	err     error // why the channel is frozen, if it failed
	strikes int   // failures since it last finished a share
	rest    int   // frames until it is tried again

	frame  render.Frame // here and not on the stack, from which it would escape
	window image.RGBA   // likewise
	sink   image.RGBA   // of pixel, for trying a failed channel
	pixel  [4]byte
	stats  render.Stats
	wake   chan *image.RGBA
}

// Mask returns what [Channel.SetMask] set. The default is bits 0 to 31.
func (c *Channel) Mask() render.Caps { return render.Caps(c.flipped.Load()) ^ ^capsApplication }

// SetMask narrows the renderer's built-in capabilities to those among bits 0 to 31
// of mask, and gives the channel the application's own, which are bits 32 to 63.
func (c *Channel) SetMask(mask render.Caps) { c.flipped.Store(uint64(mask ^ ^capsApplication)) }

// Caps returns what the channel has: what its renderer said at the start of the
// last frame, with the mask applied.
func (c *Channel) Caps() render.Caps {
	has, mask := render.Caps(c.real.Load()), c.Mask()
	return has&mask | (has|mask)&capsApplication
}

// sample fixes the channel's capabilities for one frame.
func (c *Channel) sample() {
	c.real.Store(uint64(c.Renderer.Caps()))
	c.caps = c.Caps()
}

// load returns the time that the channel typically spends on a frame, in all views.
func (c *Channel) load() (total time.Duration) {
	for _, s := range c.seats {
		total += s.typical()
	}
	// It is divided by, and a coarse clock can measure nothing.
	return max(total, time.Microsecond)
}

// serving returns the number of views that the channel draws for.
func (c *Channel) serving() (views int) {
	for _, s := range c.seats {
		if s.member {
			views++
		}
	}
	return views
}
