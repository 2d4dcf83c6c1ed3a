//go:build cgo || js

package opengl

import (
	"image"

	"github.com/multiplane2d/multiplane/opengl/internal/batch"
	"github.com/multiplane2d/multiplane/opengl/internal/gl"
	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
	"github.com/multiplane2d/multiplane/render"
)

// pipeline looks after a context's state. It takes the context over when it is first needed in a
// call of the renderer, gives it back at the end, and in between skips each setting that would
// change nothing. In a browser every call that is spared is a trip to JavaScript.
type pipeline struct {
	gl        *gl.Context
	exclusive bool
	entered   bool

	neutral *gl.State // what our work starts from
	callers *gl.State // to go back to
	now     settings
	known   bool // now is what we last left in the context
}

// settings is how the context differs from the neutral state, of which this is the zero value.
type settings struct {
	framebuffer, program gl.Object
	textures             [shaders.SlotCount]gl.Object
	unit                 int
	viewport, scissor    image.Rectangle
	scissors, blends     bool
	blend                gl.Blend
	mask                 batch.Mask
}

// editingUnit is the texture unit after those of the slots. Textures are bound to it to be changed.
const editingUnit = gl.Units - 1

func newPipeline(c *gl.Context, exclusive bool) pipeline {
	return pipeline{gl: c, exclusive: exclusive, neutral: gl.Neutral(c.VertexArray()), callers: &gl.State{}}
}

func (p *pipeline) usable() bool { return p.gl.Usable() }

// context returns the context, in our own state.
func (p *pipeline) context() *gl.Context {
	if p.entered {
		return p.gl
	}
	p.entered = true
	untouched := p.gl.Claim() && p.known
	if !p.exclusive {
		p.gl.Save(p.callers)
	}
	if !untouched {
		p.reset()
	}
	return p.gl
}

func (p *pipeline) reset() {
	p.gl.Apply(p.neutral)
	p.now = settings{}
}

// leave ends a call of the renderer.
func (p *pipeline) leave() {
	if !p.entered {
		return
	}
	switch {
	case !p.exclusive:
		p.gl.Apply(p.callers)
	case gl.KeepsState:
		p.known = true
	default:
		p.stepAside()
	}
	p.entered = false
}

// stepAside undoes what would get in the way of a swap, or of other code's drawing.
func (p *pipeline) stepAside() {
	c := p.gl
	c.BindFramebuffer(gl.FRAMEBUFFER, gl.None)
	c.UseProgram(gl.None)
	c.ActiveTexture(gl.TEXTURE0)
	c.Enable(gl.SCISSOR_TEST, false)
	p.setMask(batch.NoMask)
	c.EnableBlend(false)
}

func (p *pipeline) close() {
	if p.entered && p.exclusive {
		p.reset()
	}
	p.leave()
	p.gl.Close()
}

// lend runs code that may change any state. It starts from the neutral one, with no vertex array.
func (p *pipeline) lend(code func()) {
	c, textures := p.context(), p.now.textures
	p.reset()
	c.BindVertexArray(gl.None)
	code()
	p.reset()
	for slot, t := range textures {
		p.bindTexture(shaders.Slot(slot), t)
	}
}

func (p *pipeline) activate(unit int) {
	if c := p.context(); p.now.unit != unit {
		c.ActiveTexture(gl.TEXTURE0 + gl.Enum(unit))
		p.now.unit = unit
	}
}

// forEditing returns the context, ready for any texture to be bound.
func (p *pipeline) forEditing() *gl.Context {
	p.activate(editingUnit)
	return p.gl
}

func (p *pipeline) bindTexture(slot shaders.Slot, t gl.Object) {
	if c := p.context(); p.now.textures[slot] != t {
		p.activate(int(slot))
		if slot == shaders.Picture {
			c.BindTexture(gl.TEXTURE_2D, t)
		} else {
			c.BindTexture(gl.TEXTURE_2D_ARRAY, t)
		}
		p.now.textures[slot] = t
	}
}

func (p *pipeline) deleteTexture(target gl.Enum, t gl.Object) {
	// Deleting a texture should unbind it, but Chromium may go on reporting it as bound.
	for slot := range shaders.Slot(shaders.SlotCount) {
		if p.now.textures[slot] == t {
			p.bindTexture(slot, gl.None)
		}
	}
	c := p.forEditing()
	c.BindTexture(target, gl.None)
	c.Delete(gl.Texture, t)
}

func (p *pipeline) deleteFramebuffer(framebuffer gl.Object) {
	p.context().Delete(gl.Framebuffer, framebuffer)
	if p.now.framebuffer == framebuffer {
		p.now.framebuffer = gl.None
	}
}

func (p *pipeline) bindFramebuffer(f gl.Object) {
	if c := p.context(); p.now.framebuffer != f {
		c.BindFramebuffer(gl.FRAMEBUFFER, f)
		p.now.framebuffer = f
	}
}

// bindOutput is [gl.Context.BindOutput].
func (p *pipeline) bindOutput(name uint32) gl.Enum {
	c := p.context()
	p.now.framebuffer = gl.None
	return c.BindOutput(name)
}

func (p *pipeline) useProgram(program gl.Object) {
	if c := p.context(); p.now.program != program {
		c.UseProgram(program)
		p.now.program = program
	}
}

func (p *pipeline) deleteProgram(program gl.Object) {
	if c := p.context(); program != gl.None {
		p.useProgram(gl.None)
		c.Delete(gl.Program, program)
	}
}

// setArea sets the viewport and the scissor box.
func (p *pipeline) setArea(viewport, scissor image.Rectangle) {
	c := p.context()
	if p.now.viewport != viewport {
		c.Viewport(gl.BoxOf(viewport))
	}
	if p.now.scissor != scissor {
		c.Scissor(gl.BoxOf(scissor))
	}
	if !p.now.scissors {
		c.Enable(gl.SCISSOR_TEST, true)
	}
	p.now.viewport, p.now.scissor, p.now.scissors = viewport, scissor, true
}

func (p *pipeline) setBlending(b batch.Blending) {
	c := p.context()
	blend, blends := factorsOf(b)
	if p.now.blends != blends {
		c.EnableBlend(blends)
		p.now.blends = blends
	}
	if blends && p.now.blend != blend {
		c.BlendFunc(blend)
		p.now.blend = blend
	}
}

// factorsOf returns false for a way of blending that needs no blender.
func factorsOf(b batch.Blending) (gl.Blend, bool) {
	both := func(source, destination gl.Enum) (gl.Blend, bool) {
		return gl.Blend{Source: source, Destination: destination, SourceAlpha: source, DestinationAlpha: destination}, true
	}
	switch b {
	case batch.Over:
		return both(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	case batch.Added:
		return both(gl.ONE, gl.ONE)
	case batch.Screened:
		return both(gl.ONE, gl.ONE_MINUS_SRC_COLOR)
	case batch.Multiplied:
		return both(gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA)
	case batch.Erased:
		return both(gl.ZERO, gl.ONE_MINUS_SRC_ALPHA)
	case batch.Kept:
		return both(gl.ZERO, gl.SRC_ALPHA)
	default:
		return gl.Blend{}, false
	}
}

// setMask sets the depth test. A mask that is set has depths of 0 but for the rectangles that were filled,
// which lie deeper than quads do. One that is cut has the greatest depth but for the cores.
func (p *pipeline) setMask(m batch.Mask) {
	c, old := p.context(), p.now.mask
	if m == old {
		return
	}
	p.now.mask = m
	if m == batch.NoMask || old == batch.NoMask {
		c.Enable(gl.DEPTH_TEST, m != batch.NoMask)
	}
	if m == batch.CutMask || old == batch.CutMask {
		paints := m != batch.CutMask
		c.ColorMask([4]bool{paints, paints, paints, paints})
	}
	if m == batch.UnderMask || old == batch.UnderMask {
		c.DepthMask(m != batch.UnderMask)
	}
	if old == batch.SetMask {
		c.DepthFunc(gl.LESS)
	}
	if m == batch.SetMask {
		c.Clear(gl.DEPTH, 0)
		c.DepthFunc(gl.ALWAYS)
	}
	if m == batch.CutMask {
		c.Clear(gl.DEPTH, render.White)
	}
}
