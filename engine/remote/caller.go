package remote

import (
	"errors"
	"image"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/multiplane2d/multiplane/render"
)

// caller is a client's end of a session: it trades frames for pixels.
type caller struct {
	out     writer
	in      reader
	mirror  mirror
	picture picture
	held    render.Retained // what picture holds
	stale   []image.Rectangle
}

func newCaller(c conduit) *caller { return &caller{out: newWriter(c), in: reader{from: c}} }

// refusal is a node's answer to a frame that it did not draw. The session goes on.
type refusal struct {
	text  string
	cause error
}

func (r *refusal) Error() string { return r.text }
func (r *refusal) Unwrap() error { return r.cause }

// draw brings region of the picture up to date. Any error but a refusal ends the session.
func (c *caller) draw(f *render.Frame, region image.Rectangle) (render.Stats, error) {
	before := c.out.bytes
	nodeHeldData := c.mirror.requests > 0 && c.mirror.system == f.System
	stats, err := c.exchange(f, region)
	if nodeHeldData && errors.Is(err, render.ErrLimit) {
		// The node may have been full of what this frame does not need, and is now empty.
		stats, err = c.exchange(f, region)
	}
	stats.UploadBytes = int(c.out.bytes - before)
	return stats, err
}

func (c *caller) exchange(f *render.Frame, region image.Rectangle) (render.Stats, error) {
	if f.System != c.mirror.system {
		c.forget()
		c.mirror.system = f.System
	}
	screen := f.Screen()
	if screen.Bounds.Size() != c.picture.size {
		c.held = render.Retained{}
	}
	var scroll image.Point
	if len(screen.ScrollDamage) <= mostDamage && c.held.Scroll(f, screen, region) {
		scroll = screen.Scroll
		c.stale = append(c.stale[:0], screen.ScrollDamage...)
	} else {
		c.stale = c.held.Refresh(c.stale[:0], f, screen, region)
	}
	released := c.mirror.findReleased(f)
	if len(c.stale) == 0 && !released {
		return render.Stats{}, nil
	}

	c.mirror.send(&c.out, f, region, scroll, c.stale)
	if err := c.out.end(); err != nil {
		return render.Stats{}, err
	}
	c.picture.prepare(screen.Bounds.Size(), scroll)
	stats, err := c.receive(region)
	if err != nil {
		c.forget()
	}
	return stats, err
}

func (c *caller) forget() { c.mirror, c.picture, c.held = mirror{}, picture{}, render.Retained{} }

func (c *caller) receive(region image.Rectangle) (render.Stats, error) {
	if err := c.in.begin(); err != nil {
		return render.Stats{}, err
	}
	if err := c.picture.receive(&c.in, region); err != nil {
		return render.Stats{}, err
	}
	result := get[outcome](&c.in)
	var text []byte
	if result.Cause != 0 {
		text = c.in.text(mostTextBytes)
	}
	if err := c.in.end(); err != nil {
		return render.Stats{}, err
	}
	known := causes()
	if result.Cause > uint32(len(known)) {
		return render.Stats{}, malformed("an unknown outcome")
	}
	if result.Cause != 0 {
		return render.Stats{}, &refusal{printable(string(text)), known[result.Cause-1]}
	}
	const most = math.MaxInt32 // what an int holds everywhere
	return render.Stats{DrawCalls: int(min(result.DrawCalls, most)), RepaintedPixels: int(min(result.RepaintedPixels, most))}, nil
}

// printable keeps a peer's words from steering the terminal that they may be printed on.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// few returns rects, or the one round them if they are too many to send.
func few(rects []image.Rectangle) []image.Rectangle {
	rects = slices.DeleteFunc(rects, image.Rectangle.Empty)
	if len(rects) <= mostDamage {
		return rects
	}
	for _, r := range rects[1:] {
		rects[0] = rects[0].Union(r)
	}
	return rects[:1]
}
