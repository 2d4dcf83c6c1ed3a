package software

import (
	"fmt"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
	"github.com/multiplane2d/multiplane/software/internal/shading"
)

// shader is a painter's means of running users' shaders.
type shader struct {
	render.Shading
	plan    *plan
	machine *shading.Machine
	// overrun, unless it is 0, is the line of a loop in which a pixel took too many steps.
	// The frame has then failed, and no more time is spent on shading it.
	overrun int
}

func newShader(p *plan, kernels *kernel.Set) shader {
	return shader{plan: p, machine: shading.New(kernels.Name)}
}

func (s *shader) start(b *brush) {
	var g *render.Geometry
	var t *render.Triangle
	if b.mesh != nil {
		g, t = b.mesh.geometry, &b.mesh.Triangle
	}
	f := s.plan.frame
	s.Start(f, s.plan.images, b.quad, b.detail, b.anchor.Add(s.plan.origin).Sub(s.plan.pass.Origin), g, t)
	inputs, images := s.Inputs()
	s.machine.Start(f.Materials[b.detail.Material].Shader.Program(), inputs, images)
}

// run shades the job's sampled runs. Its window begins at (left, top) from the quad's anchor.
func (s *shader) run(j *kernel.Job, left, top int) {
	if s.overrun == 0 {
		s.overrun = s.machine.Shade(j.Runs[j.RunAt:][:j.Count], j.Packed[j.PackedAt:], left, top)
	}
}

// shadePlain is run for one pixel, straight from the definition.
func (s *shader) shadePlain(texel render.Pixel, dx, dy int) render.Pixel {
	if s.overrun == 0 {
		texel, s.overrun = s.Shade(texel, dx, dy)
	}
	return texel
}

// endFrame lets go of the frame's shaders and images, and returns any overrun.
func (s *shader) endFrame() (overrun int) {
	s.Shading = render.Shading{}
	overrun = s.overrun
	s.overrun = 0
	return overrun
}

// endShading returns an error if a pixel of f took too many steps. The surfaces
// then hold wrong pixels, so the next frame is painted in full.
func (r *Renderer) endShading(f *render.Frame) error {
	if f.Requires&render.CapShaders == 0 {
		return nil
	}
	overrun := 0
	if r.passes.plain != nil {
		overrun = r.passes.plain.shading.endFrame()
	}
	var room shading.Room
	for _, p := range r.repainter.painters {
		overrun = max(overrun, p.shader.endFrame())
		room = room.Union(p.shader.machine.Room())
	}
	// Otherwise which thread takes which band would decide whether a steady frame allocates.
	for _, p := range r.repainter.painters {
		p.shader.machine.Reset(room)
	}
	if overrun == 0 {
		return nil
	}
	r.images.forgetPictures()
	r.repainter.backdrop = backdrop{}
	return fmt.Errorf("software: %w: line %d: the steps of one pixel are %w of %d, so this loop or one round it may be endless",
		render.ErrShader, overrun, render.ErrLimit, render.MaxShaderSteps)
}
