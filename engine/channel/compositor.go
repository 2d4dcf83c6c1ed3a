package channel

import (
	"errors"
	"fmt"
	"image"
	"sync"

	"github.com/multiplane2d/multiplane/render"
)

// Compositor is a [render.Renderer] that has its channels draw each frame between
// them. Use it from one goroutine at a time, and close it to end its goroutines.
type Compositor struct {
	channels []*Channel
	views    []*View
	seats    []*seat
	closed   bool

	picture    picture
	composed   composed
	survey     survey
	reductions reductions
	timed      int // frames in the window so far

	working sync.WaitGroup // channels that have yet to finish this round
	workers sync.WaitGroup
}

// Channels returns the compositor's channels. Do not change the slice.
func (c *Compositor) Channels() []*Channel { return c.channels }

// Views returns the compositor's views. Do not change the slice.
func (c *Compositor) Views() []*View { return c.views }

// Caps returns what some channel has, or some view can do without. A frame that
// needs no more can still be refused, if no one channel has all that a view needs.
func (c *Compositor) Caps() (caps render.Caps) {
	for _, ch := range c.channels {
		if !c.closed {
			ch.real.Store(uint64(ch.Renderer.Caps()))
		}
		caps |= ch.Caps()
	}
	for _, v := range c.views {
		caps |= v.Desired() &^ v.Required()
	}
	return caps
}

// Draw draws the Region of f, and returns the work of all channels. If some views
// have no channel left, the others are drawn all the same, and the error holds a
// [*ViewError] for each that was not.
func (c *Compositor) Draw(f *render.Frame) (render.Stats, error) {
	if c.closed {
		return render.Stats{}, render.ErrClosed
	}
	if err := f.Check(^render.Caps(0)); err != nil {
		return render.Stats{}, err
	}
	if err := c.begin(f); err != nil {
		return render.Stats{}, err
	}
	direct := c.direct(f)
	if direct {
		if stats, ok := c.drawDirect(f); ok {
			return stats, nil
		}
	}
	if c.picture.catchUp() != nil {
		c.forget()
	}
	c.reductions.begin()
	defer c.reductions.end()
	if !direct {
		for _, ch := range c.channels {
			ch.revive(f, &c.reductions)
		}
	}
	c.picture.begin(f)
	// Each round but the last freezes a channel, so this ends.
	for again := false; ; again = true {
		moved := c.plan(f)
		if c.run() {
			c.record(moved || again)
			return c.finish()
		}
	}
}

// begin takes in all that may have changed since the last frame.
func (c *Compositor) begin(f *render.Frame) error {
	drawn := f.Region.Intersect(f.Screen().Bounds)
	for i, v := range c.views {
		moved, err := v.place(drawn)
		if moved {
			c.forget() // one zone may draw over what another holds
		}
		if err != nil {
			return err
		}
		for _, other := range c.views[:i] {
			if v.area.Overlaps(other.area) {
				return fmt.Errorf("channel: %s and %s overlap", other.Name, v.Name)
			}
		}
		v.asked.required, v.asked.desired = v.Required(), v.Desired()
	}
	for _, ch := range c.channels {
		ch.stats = render.Stats{}
		ch.sample()
	}
	return nil
}

// forget has the whole picture read back again.
func (c *Compositor) forget() {
	for _, v := range c.views {
		for i := range v.zones {
			v.zones[i].held = render.Retained{}
		}
	}
}

// direct reports whether f can go straight to the only renderer. One that may
// become unavailable would take the last picture with it, and so never does.
func (c *Compositor) direct(f *render.Frame) bool {
	if len(c.seats) != 1 {
		return false
	}
	s := c.seats[0]
	return s.channel.available == nil && s.channel.err == nil &&
		(f.Requires|s.view.asked.required)&^s.channel.caps == 0 &&
		s.zone.area == f.Region.Intersect(f.Screen().Bounds)
}

func (c *Compositor) drawDirect(f *render.Frame) (stats render.Stats, ok bool) {
	s := c.seats[0]
	stats, err := s.channel.Renderer.Draw(f)
	if err != nil {
		s.channel.fail(err)
		return stats, false
	}
	s.view.qualify(f, &c.survey)
	s.member, s.region, s.took, s.channel.strikes = true, s.zone.area, 0, 0
	c.picture.leaveWith(s.channel.Renderer, f, &s.zone.held)
	return stats, true
}

// plan gives each channel its regions, and reports whether any differs from before.
func (c *Compositor) plan(f *render.Frame) (moved bool) {
	for _, v := range c.views {
		v.frame = nil
		if common, served := v.qualify(f, &c.survey); served {
			v.frame = c.reductions.fit(f, common)
		}
		for i := range v.zones {
			z := &v.zones[i]
			z.next, z.stale = z.held, z.stale[:0]
			if v.frame != nil && (!v.static || v.seats[i].qualifies) {
				z.stale = z.next.Refresh(z.stale, v.frame, v.frame.Screen(), z.area)
			}
		}
	}
	if c.assign() {
		c.timed = 0
	}
	if c.timed == window && c.busy() {
		c.timed = 0
		c.equalize()
	}
	for _, v := range c.views {
		moved = v.cut() || moved
	}
	return moved
}

// finish puts what the channels drew into the picture.
func (c *Compositor) finish() (stats render.Stats, err error) {
	var failures []error
	for _, v := range c.views {
		if v.frame == nil {
			failures = append(failures, v.failure())
			for _, s := range v.seats {
				s.channel.rest = 0 // there is nothing to lose by trying
			}
		}
		for i := range v.zones {
			z := &v.zones[i]
			z.held = z.next
			c.picture.changed = append(c.picture.changed, z.stale...)
		}
		v.frame = nil
	}
	c.picture.commit()
	for _, ch := range c.channels {
		add(&stats, ch.stats)
	}
	return stats, errors.Join(failures...)
}

func add(total *render.Stats, part render.Stats) {
	total.DrawCalls += part.DrawCalls
	total.UploadBytes += part.UploadBytes
	total.RepaintedPixels += part.RepaintedPixels
}

// Read copies the pixels at dst.Rect, which must lie in the region last drawn.
func (c *Compositor) Read(dst *image.RGBA) error {
	if c.closed {
		return render.ErrClosed
	}
	return c.picture.read(dst)
}

// Picture returns the whole screen, and the parts of it that the last frame
// changed, which do not overlap. Both belong to the compositor and hold until the
// next Draw. It copies nothing, unless that frame went straight through to the only
// channel: then it reads back what it has not yet seen.
func (c *Compositor) Picture() (picture *image.RGBA, changed []image.Rectangle, err error) {
	if c.closed {
		return nil, nil, render.ErrClosed
	}
	if err := c.picture.catchUp(); err != nil {
		c.forget()
		return nil, nil, err
	}
	return &c.picture.front, c.picture.changed, nil
}

// Close ends the compositor's goroutines and closes every renderer.
func (c *Compositor) Close() error {
	if c.closed {
		return nil
	}
	c.closed, c.picture, c.reductions, c.survey = true, picture{}, reductions{}, survey{}
	c.composed = composed{}
	var errs []error
	for _, ch := range c.channels {
		if ch.wake != nil {
			close(ch.wake)
		}
		if err := ch.Renderer.Close(); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", ch.Name, err))
		}
	}
	c.workers.Wait()
	return errors.Join(errs...)
}
