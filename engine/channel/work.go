package channel

import (
	"image"
	"slices"
	"time"

	"github.com/multiplane2d/multiplane/render"
)

// run has every channel draw its regions, and reports whether all succeeded.
func (c *Compositor) run() bool {
	// The caller's goroutine takes the pinned channels, or else any one.
	var own *Channel
	pinned := slices.ContainsFunc(c.channels, func(ch *Channel) bool { return ch.Pinned && ch.hasWork() })
	before := c.failed()
	for _, ch := range c.channels {
		switch {
		case ch.Pinned || !ch.hasWork():
		case own == nil && !pinned:
			own = ch
		default:
			c.start(ch)
		}
	}
	for _, ch := range c.channels {
		if ch == own || ch.Pinned && ch.hasWork() {
			ch.work(&c.picture.scratch)
		}
	}
	c.working.Wait()
	return c.failed() == before
}

func (c *Compositor) failed() (channels int) {
	for _, ch := range c.channels {
		if ch.err != nil {
			channels++
		}
	}
	return channels
}

// start sets a channel to work on its own goroutine, which is kept because making
// one allocates.
func (c *Compositor) start(ch *Channel) {
	if ch.wake == nil {
		ch.wake = make(chan *image.RGBA, 1)
		c.workers.Go(func() {
			for dst := range ch.wake {
				ch.work(dst)
				c.working.Done()
			}
		})
	}
	c.working.Add(1)
	ch.wake <- &c.picture.scratch
}

func (s *seat) hasWork() bool { return s.member && !s.region.Empty() }

func (c *Channel) hasWork() bool { return slices.ContainsFunc(c.seats, (*seat).hasWork) }

// work draws the channel's regions, and reads what changed in them into dst.
func (c *Channel) work(dst *image.RGBA) {
	changing := 0
	for _, s := range c.seats {
		s.findStale()
		if len(s.stale) > 0 {
			changing++
		}
	}
	// A renderer remembers one region. With only that, it is given every frame, so
	// that it misses no damage. With more, it has to paint all that it is asked for.
	shared := c.serving() > 1
	for _, s := range c.seats {
		if !s.hasWork() || shared && len(s.stale) == 0 {
			continue
		}
		region := s.region
		if changing > 1 {
			region = around(s.stale)
		}
		start := c.Now()
		if err := c.draw(s.view.frame, region, dst, s.stale); err != nil {
			c.fail(err)
			return
		}
		s.took = c.Now().Sub(start)
	}
	c.strikes = 0
}

func (s *seat) findStale() {
	s.stale = s.stale[:0]
	if !s.hasWork() {
		return
	}
	for _, r := range s.zone.stale {
		r = r.Intersect(s.region)
		if !r.Empty() {
			s.stale = append(s.stale, r)
		}
	}
}

func (c *Channel) draw(f *render.Frame, region image.Rectangle, dst *image.RGBA, parts []image.Rectangle) error {
	c.frame = *f
	c.frame.Region = region
	stats, err := c.Renderer.Draw(&c.frame)
	c.frame = render.Frame{}
	if err != nil {
		return err
	}
	add(&c.stats, stats)
	return readBack(c.Renderer, dst, &c.window, parts)
}

const (
	// longestRest is the most frames between two tries of a failed channel.
	longestRest = 1<<8 - 1
	// tryBudget is what tries that fail may cost a frame, on average.
	tryBudget = time.Millisecond
)

// fail freezes a channel that could not do its share. Taking that over is dear, so
// one that passes its tries and keeps failing at real work waits ever longer.
func (c *Channel) fail(err error) {
	c.err, c.rest = err, min(1<<min(c.strikes, 30)-1, longestRest)
	c.strikes++
}

// revive freezes a channel that is not available, and thaws a failed one if it can
// draw one pixel of f. Trying it with a real share would shrink the others' regions,
// which they would then have to repaint.
func (c *Channel) revive(f *render.Frame, reductions *reductions) {
	if c.available != nil {
		if err := c.available.Available(); err != nil {
			c.err, c.rest = err, max(c.rest-1, 0)
			return
		}
	}
	if c.err == nil {
		return
	}
	if c.rest > 0 {
		c.rest--
		return
	}
	f = reductions.fit(f, c.caps)
	corner := f.Screen().Bounds.Min
	c.sink = image.RGBA{Pix: c.pixel[:], Stride: len(c.pixel), Rect: image.Rectangle{Min: corner, Max: corner.Add(image.Pt(1, 1))}}
	region, start := c.sink.Rect.Intersect(f.Screen().Bounds), c.Now()
	c.err = c.draw(f, region, &c.sink, []image.Rectangle{region})
	if c.err != nil {
		c.rest = int(min(c.Now().Sub(start)/tryBudget, longestRest))
	} else {
		c.sample() // it may have come back as something else
	}
}
