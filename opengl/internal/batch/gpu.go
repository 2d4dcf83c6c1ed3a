package batch

import (
	"cmp"
	"image"

	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
)

// gpu is the way to the driver. It gathers uploads, counts the work of a frame and holds
// on to its first error, after which it sends and draws nothing.
type gpu struct {
	driver Driver
	limits Limits
	layout shaders.Layout

	stats Stats
	err   error
	// cause is the counter of why the next draw call could not join the last.
	cause  *int
	writes []Write
}

func (g *gpu) fail(err error) { g.err = cmp.Or(g.err, err) }

// newTexture returns no texture after an error.
func (g *gpu) newTexture(format Format, size image.Point, layers int) Texture {
	if g.err != nil {
		return 0
	}
	t, err := g.driver.NewTexture(format, size, layers)
	g.fail(err)
	return t
}

func (g *gpu) deleteTexture(t Texture) {
	if t != 0 {
		g.driver.DeleteTexture(t)
	}
}

// write queues w, whose data must stay as it is until upload.
func (g *gpu) write(w Write) { g.writes = append(g.writes, w) }

func (g *gpu) upload() {
	if g.err == nil && len(g.writes) > 0 {
		g.driver.Upload(g.writes)
		g.stats.Writes += len(g.writes)
	}
	clear(g.writes)
	g.writes = g.writes[:0]
}

func (g *gpu) copy(to, from Texture, layer int, part image.Rectangle, shift image.Point) {
	if g.err == nil {
		g.driver.Copy(to, from, layer, part, shift)
		g.stats.Copies++
	}
}

// setCanvas reports whether c can be drawn on.
func (g *gpu) setCanvas(c Canvas) bool {
	if g.err == nil {
		g.fail(g.driver.SetCanvas(c))
	}
	g.cause = &g.stats.Breaks.Target
	return g.err == nil
}

// draw makes c, as several calls if it is too long for one.
func (g *gpu) draw(c Call) {
	for end := c.First + c.Boxes; c.First < end && g.err == nil; c.First += c.Boxes {
		c.Boxes = min(end-c.First, g.limits.Boxes)
		g.fail(g.driver.Draw(c))
		if g.stats.DrawCalls > 0 {
			*g.cause++
		}
		g.stats.DrawCalls++
		g.cause = &g.stats.Breaks.Buffer
	}
}
