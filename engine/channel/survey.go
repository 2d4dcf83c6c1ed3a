package channel

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

// capsLocal is the capabilities whose uses can be found in a frame. Any other that
// a frame requires is taken to be used everywhere.
const capsLocal = render.CapTransforms | render.CapLinearFilter | render.CapColorEffects | render.CapVertexColors |
	render.CapBlendModes | render.CapTargets | render.CapTurnedClips | render.CapMeshes | capsCustom

const capsCustom = render.CapShaders | render.CapGLSL | render.CapCommands

// quadUses returns what it takes to draw quad i of f, apart from the passes that it shows.
func quadUses(f *render.Frame, i uint32) (caps render.Caps) {
	q := &f.Quads[i]
	use := func(used bool, c render.Caps) {
		if used {
			caps |= c
		}
	}
	use(q.Features&(render.Mapped|render.Edged) != 0, render.CapTransforms)
	use(q.Features&render.Linear != 0, render.CapLinearFilter)
	use(q.Features&render.Recolored != 0, render.CapColorEffects)
	use(q.Features&render.Shaded != 0, render.CapVertexColors)
	use(q.Blend != render.Normal, render.CapBlendModes)
	if q.Features&render.Meshed != 0 {
		caps |= render.CapMeshes | render.CapTransforms
		use(len(f.Geometries[f.Details[i].Geometry].Colors.Words) > 0, render.CapVertexColors)
	}
	if q.Features&render.Custom != 0 {
		if shader := f.Materials[f.Details[i].Material].Shader; shader != nil {
			caps |= shader.Requires()
		} else {
			caps |= render.CapCommands
		}
	}
	eachTarget(f, i, func(uint32) { caps |= render.CapTargets })
	return caps
}

// eachTarget visits the render targets that quad i of f, or its shader, samples.
func eachTarget(f *render.Frame, i uint32, visit func(image uint32)) {
	q := &f.Quads[i]
	if q.Features&render.Solid == 0 && q.Image != 0 && f.Images[q.Image].Pix == nil {
		visit(q.Image)
	}
	if q.Features&render.Custom == 0 {
		return
	}
	for _, p := range f.Materials[f.Details[i].Material].Params {
		if p.Image != 0 && f.Images[p.Image].Pix == nil {
			visit(p.Image)
		}
	}
}

func batchUses(b *render.Batch) render.Caps {
	if b.Rows != nil {
		return render.CapTurnedClips
	}
	return 0
}

// survey finds what a part of the screen uses.
type survey struct {
	shown []bool // by image index
}

// uses returns the part of f.Requires that area needs. A target that shows there
// counts as a whole.
func (s *survey) uses(f *render.Frame, area image.Rectangle) render.Caps {
	if f.Screen().Bounds.In(area) {
		return f.Requires
	}
	s.shown = sized(s.shown, len(f.Images))
	clear(s.shown)
	used := ^capsLocal | s.pass(f, f.Screen(), area)
	for i := len(f.Passes) - 2; i >= 0; i-- {
		if p := &f.Passes[i]; s.shown[p.Target] {
			used |= s.pass(f, p, p.Bounds)
		}
	}
	return used & f.Requires
}

func (s *survey) pass(f *render.Frame, p *render.Pass, area image.Rectangle) (used render.Caps) {
	for i := range p.Batches {
		b := &p.Batches[i]
		for j, box := range b.Boxes {
			if !box.Rect().Overlaps(area) {
				continue
			}
			used |= quadUses(f, b.Quads[j]) | batchUses(b)
			eachTarget(f, b.Quads[j], func(target uint32) { s.shown[target] = true })
		}
	}
	return used
}

// sized returns a slice of length n, in s's memory if that is enough.
func sized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
