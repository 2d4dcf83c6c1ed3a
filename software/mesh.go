package software

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// meshPart is a triangle that is painted in this pass.
type meshPart struct {
	render.Triangle
	geometry *render.Geometry
}

// planMesh adds an item for each triangle of a mesh that has stale pixels inside clip.
func (p *planner) planMesh(batch *render.Batch, mesh *render.Quad, detail *render.Detail, clip image.Rectangle) {
	f := p.plan.frame
	g, src := &f.Geometries[detail.Geometry], p.images.source(f, mesh.Image)
	part := p.parts.add()
	for n := range g.Triangles() {
		if !part.Set(g, mesh, detail, n) {
			continue
		}
		q := &part.Quad
		shown := q.Bounds(batch.Anchor(q).Sub(p.plan.origin)).Intersect(clip)
		if shown.Empty() || p.plan.partial && !p.plan.touches(render.BoxOf(shown)) {
			continue
		}
		// A triangle is always mapped or solid, so its brush does not depend on where it is cut.
		b := p.newBrush(batch, q, &part.Detail, src)
		part.geometry, b.mesh = g, part
		if batch.Rows != nil {
			b.clipTo(batch)
		}
		p.addItem(packSides(shown.Min.X, shown.Min.Y, shown.Max.X, shown.Max.Y), b)
		part = p.parts.add()
	}
}
