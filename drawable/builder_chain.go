package drawable

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/drawlist"
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/render"
)

// effectChain is the passes of an effectPlan. They are listed again in every build, and what
// comes out the same is not repainted. Each has a plane of its own, so moving changes none.
type effectChain struct {
	passes []*effectPass
	used   int
}

type effectPass struct {
	pass   drawlist.Pass
	image  uint32 // 0 while it is not in use
	layers layerQuads
}

// layerQuads is the quads of some layers, and the pass that they were last listed in.
type layerQuads struct {
	quads []layerQuad
	pass  *drawlist.Pass
}

type layerQuad struct {
	quad     uint32
	material Material // zero unless it has had a shader
	// table is the image of a palette swap, or 0.
	table uint32
	swaps []Swap
}

// listChain lists the passes of the plan, and appends them to published.
func (w *walker) listChain(chain *effectChain, published []*drawlist.Pass) []*drawlist.Pass {
	used := 0
	for i := range w.plan.pictures {
		picture := &w.plan.pictures[i]
		if picture.image != 0 || picture.bounds.Empty() {
			continue
		}
		if used == len(chain.passes) {
			chain.passes = append(chain.passes, &effectPass{})
		}
		p := chain.passes[used]
		used++
		if p.image == 0 {
			p.image = w.model.resources.imageTable().AddPicture()
		}
		picture.image = p.image

		batch := render.Batch{Clip: image.Rectangle{Max: picture.bounds.Size()}}
		p.pass.Start(w.number)
		w.listLayers(&p.layers, w.plan.drawn[picture.first:picture.end], picture.bounds.Min.Mul(-1), &p.pass, &batch, false)
		p.pass.Finish(p.image, batch.Clip, 0)
		published = append(published, &p.pass)
	}
	w.states.trimChain(chain, used)
	return published
}

// listLayers lists layers of the plan, moved by offset, in a batch whose clip holds them.
func (w *walker) listLayers(kept *layerQuads, layers []effectLayer, offset image.Point, pass *drawlist.Pass, batch *render.Batch, repaint bool) {
	used := 0
	for i := range layers {
		l := &layers[i]
		if !w.plan.shows(l) {
			continue
		}
		fresh := used == len(kept.quads)
		if fresh {
			kept.quads = grow.To(kept.quads, used+1)
			kept.quads[used].quad = w.quads.Take()
		}
		state := &kept.quads[used]
		used++

		q, d := w.plan.quad(l, offset)
		box := geom.Clipped(int(q.X), int(q.Y), int(q.W), int(q.H), &batch.Clip)
		q.X -= batch.OffsetX
		q.Y -= batch.OffsetY
		if l.shader != nil {
			q.Features |= render.Custom
			d.Material, d.Scale = w.materialOf(l, state), 1
		}
		w.quads.Put(state.quad, &q, &d, repaint || fresh)
		pass.Batch(batch)
		pass.Add(state.quad, box)
		w.uses = w.uses.with(uses{q.Features, q.Blend})
	}
	w.states.trimLayers(kept, used)
	kept.pass = pass
}

// materialOf gives the frame the material of a layer that has a shader, and returns its index.
func (w *walker) materialOf(l *effectLayer, state *layerQuad) uint32 {
	resources := &w.model.resources
	if state.material == (Material{}) {
		state.material = w.states.takeMaterial()
	}
	resources.fillMaterial(state.material, l.shader, l.params[:], w.tableOf(l.swaps, state))
	slot := state.material.handle.Slot()
	if resources.publishMaterial(&w.frame, slot, w.number) {
		w.damage.MaterialChanged(slot)
	}
	w.damage.MaterialReads(slot, l.taps)
	w.effectCaps |= l.shader.Requires()
	return slot
}

// tableOf returns an image with a row of two texels for each swap, or the zero Image if there is none.
func (w *walker) tableOf(swaps []Swap, state *layerQuad) Image {
	table := w.model.resources.imageTable()
	if len(swaps) == 0 {
		return Image{}
	}
	if state.table == 0 {
		state.table = table.AddInternal()
	}
	if !slices.Equal(state.swaps, swaps) {
		state.swaps = swaps
		size := image.Pt(2, len(swaps))
		table.Resize(state.table, size, false)
		pix := table.Repaint(state.table, image.Rectangle{Max: size})
		for i, swap := range swaps {
			pix[2*i], pix[2*i+1] = render.Premultiply(swap.From.NRGBA()), render.Premultiply(swap.To.NRGBA())
		}
	}
	return Image{table.Handle(state.table)}
}

// takeMaterial returns an internal material. Those are used again and never released.
func (s *stateStore) takeMaterial() Material {
	last := len(s.spareMaterials) - 1
	if last < 0 {
		return s.model.resources.addInternalMaterial()
	}
	h := s.spareMaterials[last]
	s.spareMaterials = s.spareMaterials[:last]
	return h
}

// trimChain frees all but the first passes of a chain.
func (s *stateStore) trimChain(chain *effectChain, used int) {
	for _, p := range chain.passes[min(used, chain.used):chain.used] {
		s.trimLayers(&p.layers, 0)
		s.model.resources.imageTable().Release(p.image)
		p.image = 0
		p.pass.Interrupt()
	}
	chain.used = used
}

// trimLayers frees all but the first quads.
func (s *stateStore) trimLayers(kept *layerQuads, used int) {
	for _, state := range kept.quads[used:] {
		s.quads.Free(state.quad)
		if state.material != (Material{}) {
			s.spareMaterials = append(s.spareMaterials, state.material)
		}
		if state.table != 0 {
			s.model.resources.imageTable().Release(state.table)
		}
	}
	kept.quads = kept.quads[:used]
}
