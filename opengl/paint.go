//go:build cgo

package opengl

import (
	"image"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/render"
)

// paintAll runs the queue: each target before those that show it, and the screen last.
func (c *cache) paintAll(f *render.Frame) {
	c.atlas.sheet.bind()
	c.atlas.table.sheet.bind()
	c.queue.order.sheet.bind()
	c.queue.table.sheet.bind()
	c.meshes.sheet.bind()
	c.customs.table.sheet.bind()
	gl.Enable(gl.SCISSOR_TEST)
	if c.atlas.sheet.rows > c.sheetSide() {
		for i := range c.queue.commands {
			c.queue.commands[i].variant |= withLayers
		}
	}
	for i := len(c.queue.jobs) - 1; i >= 0; i-- {
		j := &c.queue.jobs[i]
		for _, r := range within(c.queue.stale, j.stale) {
			c.stats.RepaintedPixels += area(r)
		}
		if i > 0 {
			c.paintTarget(f, j)
		} else {
			c.paintScreen(f, j)
		}
	}
}

func (c *cache) paintTarget(f *render.Frame, j *job) {
	c.eachTile(j.bounds, func(part image.Rectangle) {
		c.scratch.fitLoosely(c.device, part.Size())
		if !c.paint(f, j, canvas{&c.scratch, part.Min, part}) {
			return
		}
		for _, r := range within(c.queue.stale, j.stale) {
			c.atlas.store(c.device, f.Passes[j.pass].Target, r.Intersect(part), part.Min)
		}
	})
}

func (c *cache) paintScreen(f *render.Frame, j *job) {
	for i := range c.screen.tiles {
		t := &c.screen.tiles[i]
		if part := t.bounds.Intersect(j.bounds); !part.Empty() {
			t.surface.fit(c.device, t.bounds.Size())
			c.paint(f, j, canvas{&t.surface, t.bounds.Min, part})
		}
	}
}

// canvas is a surface whose first pixel lies at origin in a pass's plane, and the
// part of that plane to draw on it.
type canvas struct {
	*surface
	origin image.Point
	part   image.Rectangle
}

// paint runs a job on a canvas, which it leaves bound. It reports whether it drew.
func (c *cache) paint(f *render.Frame, j *job, on canvas) bool {
	if !slices.ContainsFunc(within(c.queue.stale, j.stale), on.part.Overlaps) {
		return false
	}
	// Whatever can fail, or would disturb the bindings, comes first.
	commands := within(c.queue.commands, j.commands)
	for i := range commands {
		if by := c.customs.drawers[commands[i].material.drawer]; by.command != nil {
			on.addDepth(c.device)
		} else {
			c.program(commands[i].variant, by.shader)
		}
		if commands[i].material.blending == computed {
			c.backdrop.fitLoosely(c.device, on.part.Max.Sub(on.origin))
		}
	}
	if j.fill.length() > 0 {
		c.program(fillVariant, nil)
	}
	if j.masked {
		on.addDepth(c.device)
	}
	if c.fault != nil {
		return false
	}

	pictureUnit.bind(c.backdrop.texture)
	gl.BindFramebuffer(gl.FRAMEBUFFER, on.framebuffer)
	gl.Viewport(0, 0, int32(on.size.X), int32(on.size.Y))
	gl.Scissor(glRect(on.part.Sub(on.origin)))
	c.cause = &c.stats.Breaks.Target
	c.paintBackground(&f.Passes[j.pass], j, on)
	var last *command
	for i := range commands {
		if next := &commands[i]; c.customs.drawers[next.material.drawer].command != nil {
			c.runCommands(f, next, on)
			c.cause, last = &c.stats.Breaks.Command, nil
		} else if c.copyBackdrop(next, on) {
			if last != nil {
				c.cause = c.stats.Breaks.between(last.material, next.material)
			}
			c.run(next, on)
			last = next
		}
	}
	return true
}

func (c *cache) paintBackground(p *render.Pass, j *job, on canvas) {
	enable(gl.DEPTH_TEST, j.masked)
	gl.DepthMask(true)
	switch {
	case j.fill.length() > 0:
		if j.masked {
			c.clearTo[0] = 0
			gl.ClearBufferfv(gl.DEPTH, 0, &c.clearTo[0])
			gl.DepthFunc(gl.ALWAYS)
		}
		enableBlend(false)
		gl.Uniform2i(c.use(fillVariant, nil, on).run, int32(j.fill.start), int32(p.Background))
		c.drawCall(extent{0, j.fill.length()})
		c.cause = &c.stats.Breaks.Background
		gl.DepthFunc(gl.LESS)
		gl.DepthMask(false)
	case !j.covered:
		c.clear(p.Background)
	}
}

func (c *cache) clear(color render.Pixel) {
	r, g, b, a := color.Channels()
	c.clearTo = [4]float32{float32(r) / 255, float32(g) / 255, float32(b) / 255, float32(a) / 255}
	gl.ClearBufferfv(gl.COLOR, 0, &c.clearTo[0])
}

// copyBackdrop copies what cmd reads of the destination. It returns false if that
// shows cmd to lie wholly off the canvas.
func (c *cache) copyBackdrop(cmd *command, on canvas) bool {
	before := c.stats.BackdropPixels
	for _, box := range within(c.queue.copies, cmd.copies) {
		if part := box.Rect().Intersect(on.part); !part.Empty() {
			x, y, width, height := glRect(part.Sub(on.origin))
			pictureUnit.bind(c.backdrop.texture)
			gl.CopyTexSubImage2D(gl.TEXTURE_2D, 0, x, y, x, y, width, height)
			c.stats.BackdropPixels += area(part)
		}
	}
	return cmd.material.blending != computed || c.stats.BackdropPixels > before
}

func (c *cache) run(cmd *command, on canvas) {
	m := cmd.material
	source, destination, translucent := uint32(gl.ONE), uint32(gl.ONE_MINUS_SRC_ALPHA), int32(0)
	if cmd.variant&withDual != 0 {
		destination = gl.ONE_MINUS_SRC1_COLOR
	}
	if m.blending == multiplied {
		source, translucent = gl.ONE_MINUS_DST_ALPHA, 1
	}
	enableBlend(m.blending != computed)
	gl.BlendFunc(source, destination)
	gl.Uniform2i(c.use(cmd.variant, c.customs.drawers[m.drawer].shader, on).run, int32(m.page*c.queue.pageSize), translucent)
	c.records.bind(m.page)
	c.drawCall(cmd.entries)
}

func (c *cache) use(v variant, s *render.Shader, on canvas) *program {
	p := c.program(v, s)
	gl.UseProgram(p.name)
	gl.Uniform4i(p.view, int32(on.origin.X), int32(on.origin.Y), int32(on.size.X), int32(on.size.Y))
	return p
}

func (c *cache) drawCall(boxes extent) {
	drawBoxes(boxes)
	if c.stats.DrawCalls++; c.stats.DrawCalls > 1 {
		*c.cause++
	}
}

func glRect(r image.Rectangle) (x, y, width, height int32) {
	return int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy())
}
