package software

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// paintPlain draws the part area of a pass straight from the definitions, one
// pixel at a time. Everything else in the package must give the same bytes.
func (r *Renderer) paintPlain(f *render.Frame, p *render.Pass, dst *surface, area image.Rectangle, fill bool) {
	at := func(x, y int) *render.Pixel { return &dst.pix[(y-p.Bounds.Min.Y)*dst.stride+x-p.Bounds.Min.X] }
	for y := area.Min.Y; fill && y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			*at(x, y) = p.Background
		}
	}
	shading, triangle := &r.painters[0].shader.Shading, &r.plainTriangle
	paint := func(b *render.Batch, q *render.Quad, d *render.Detail, g *render.Geometry) {
		src, anchor, custom := r.source(f, q.Image), b.Anchor(q), q.Features&render.Custom != 0
		if custom {
			r.fetchParams(f, d)
			shading.Start(f, (*sources)(&r.sources), q, d, anchor, g, triangle)
		}
		box := q.Bounds(anchor).Intersect(b.Clip).Intersect(area)
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				if b.Rows != nil && (x < int(b.Rows[y-b.Clip.Min.Y].X0) || x >= int(b.Rows[y-b.Clip.Min.Y].X1)) {
					continue
				}
				if dx, dy := x-anchor.X, y-anchor.Y; q.Features&render.Edged == 0 || d.Covers(dx, dy) {
					texel := q.Sample(d, src.pix, src.stride, dx, dy)
					if custom {
						texel = shading.Shade(texel, dx, dy)
					}
					*at(x, y) = kernel.Blend(q.Blend, q.Paint(d, texel, dx, dy), *at(x, y))
				}
			}
		}
	}
	for i := range p.Batches {
		b := &p.Batches[i]
		for _, index := range b.Quads {
			q, d := &f.Quads[index], detailOf(f, index)
			if q.Features&render.Meshed == 0 {
				paint(b, q, d, nil)
				continue
			}
			g := &f.Geometries[d.Geometry]
			for n := range g.Triangles() {
				if triangle.Set(g, q, d, n) {
					paint(b, &triangle.Quad, &triangle.Detail, g)
				}
			}
		}
	}
}
