package software

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// meshPart is a triangle that is painted in this frame.
type meshPart struct {
	render.Triangle
	geometry *render.Geometry
}

// planMesh adds an item for each triangle of quad i that has stale pixels inside box.
func (r *Renderer) planMesh(f *render.Frame, batch *render.Batch, i uint32, box image.Rectangle) {
	p, mesh, detail := &r.plan, &f.Quads[i], &f.Details[i]
	g := &f.Geometries[detail.Geometry]
	for n := range g.Triangles() {
		if len(p.parts) == cap(p.parts) {
			// Brushes point into the full slice, so it is left to them.
			p.parts = make([]meshPart, 0, 2*len(p.parts)+64)
		}
		part := &p.parts[:len(p.parts)+1][len(p.parts)]
		if !part.Set(g, mesh, detail, n) {
			continue
		}
		q, anchor := &part.Quad, batch.Anchor(&part.Quad)
		shown := q.Bounds(anchor).Intersect(box)
		if shown.Empty() {
			continue
		}
		anchor = anchor.Sub(p.origin)
		it, added := item{box: render.BoxOf(shown.Sub(p.origin)), x: int16(anchor.X), y: int16(anchor.Y)}, false
		for k := p.bandOfRow[it.box.Y0]; k <= p.bandOfRow[it.box.Y1-1]; k++ {
			b := &p.bands[k]
			if !b.touches(it.box) {
				continue
			}
			if !added {
				part.geometry, p.parts, p.area, added = g, p.parts[:len(p.parts)+1], p.area+shown.Dx()*shown.Dy(), true
				it.brush = r.findBrush(f, batch, q, &part.Detail, nil)
				p.brushes[it.brush].mesh = part
			}
			b.items = append(b.items, it)
		}
	}
}
