package software

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// findNeeded works out which texels of each target can show, when only part of the
// screen is drawn. Renderers that share a picture then share the work on its targets.
func (r *Renderer) findNeeded(f *render.Frame) {
	if r.needed = r.needed[:0]; len(f.Passes) == 1 || r.plain || f.Screen().Bounds.In(f.Region) {
		return
	}
	r.needed = grown(r.needed, len(f.Images))
	need := func(i uint32, texels image.Rectangle) {
		if f.Images[i].Pix == nil {
			r.needed[i] = r.needed[i].Union(texels)
		}
	}
	for i := len(f.Passes) - 1; i >= 0; i-- {
		p, shown := &f.Passes[i], f.Region
		if p.Target != 0 {
			shown = r.neededOf(p)
		}
		for j := range p.Batches {
			b := &p.Batches[j]
			for k, index := range b.Quads {
				q, part := &f.Quads[index], b.Boxes[k].Rect().Intersect(shown)
				switch {
				case part.Empty():
				case q.Features&(render.Mapped|render.Meshed|render.Custom) == 0:
					need(q.Image, part.Sub(b.Anchor(q)).Add(q.Src.Rect().Min))
				case q.Features&render.Custom != 0:
					for _, param := range f.Materials[f.Details[index].Material].Params {
						need(param.Image, param.Src.Rect())
					}
					fallthrough
				default:
					need(q.Image, q.Src.Rect())
				}
			}
		}
	}
}

// neededOf returns the part of a target's plane that must be right.
func (r *Renderer) neededOf(p *render.Pass) image.Rectangle {
	if len(r.needed) == 0 {
		return p.Bounds
	}
	return r.needed[p.Target].Add(p.Bounds.Min).Intersect(p.Bounds)
}
