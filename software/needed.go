package software

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// neededAreas knows which texels of each target can show, when only part of the
// screen is drawn. Renderers that share a picture then share the work on its targets.
type neededAreas struct {
	texels []image.Rectangle // by image index; empty if all of every target is needed
}

func (n *neededAreas) find(f *render.Frame) {
	n.texels = n.texels[:0]
	if len(f.Passes) == 1 || f.Screen().Bounds.In(f.Region) {
		return
	}
	n.texels = grown(n.texels, len(f.Images))
	for i := len(f.Passes) - 1; i >= 0; i-- {
		pass := &f.Passes[i]
		shown := n.of(f, pass)
		for j := range pass.Batches {
			n.addBatch(f, &pass.Batches[j], shown)
		}
	}
}

func (n *neededAreas) addBatch(f *render.Frame, batch *render.Batch, shown image.Rectangle) {
	need := func(i uint32, texels image.Rectangle) {
		if f.Images[i].Pix == nil {
			n.texels[i] = n.texels[i].Union(texels)
		}
	}
	for i, index := range batch.Quads {
		q, part := &f.Quads[index], batch.Boxes[i].Rect().Intersect(shown)
		if part.Empty() {
			continue
		}
		if q.Features&(render.Mapped|render.Meshed|render.Custom) == 0 {
			need(q.Image, part.Sub(batch.Anchor(q)).Add(q.Src.Rect().Min))
			continue
		}
		need(q.Image, q.Src.Rect())
		if q.Features&render.Custom != 0 {
			for _, param := range f.Materials[f.Details[index].Material].Params {
				need(param.Image, param.Src.Rect())
			}
		}
	}
}

// of returns the part of a pass's plane that must be right.
func (n *neededAreas) of(f *render.Frame, pass *render.Pass) image.Rectangle {
	switch {
	case pass.Target == 0:
		return f.Region.Intersect(pass.Bounds)
	case len(n.texels) == 0:
		return pass.Bounds
	}
	return n.texels[pass.Target].Add(pass.Bounds.Min).Intersect(pass.Bounds)
}
