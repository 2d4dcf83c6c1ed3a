package software

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// paintPlain draws the part area of a pass straight from the definitions, one
// pixel at a time. Everything else in the package must give the same bytes.
func (r *Renderer) paintPlain(f *render.Frame, p *render.Pass, dst *surface, area image.Rectangle) {
	at := func(x, y int) *render.Pixel { return &dst.pix[(y-p.Bounds.Min.Y)*dst.stride+x-p.Bounds.Min.X] }
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			*at(x, y) = p.Background
		}
	}
	for _, b := range p.Batches {
		for _, index := range b.Quads {
			q := &f.Quads[index]
			var d *render.Detail
			if q.Features&render.Detailed != 0 {
				d = &f.Details[index]
			}
			src := r.source(f, q.Image)
			anchor := b.Anchor(q)
			box := image.Rect(0, 0, int(q.W), int(q.H)).Add(anchor).Intersect(b.Clip).Intersect(area)
			for y := box.Min.Y; y < box.Max.Y; y++ {
				for x := box.Min.X; x < box.Max.X; x++ {
					if b.Rows != nil && (x < int(b.Rows[y-b.Clip.Min.Y].X0) || x >= int(b.Rows[y-b.Clip.Min.Y].X1)) {
						continue
					}
					if dx, dy := x-anchor.X, y-anchor.Y; q.Features&render.Edged == 0 || d.Covers(dx, dy) {
						*at(x, y) = kernel.Blend(q.Blend, q.Source(d, src.pix, src.stride, dx, dy), *at(x, y))
					}
				}
			}
		}
	}
}
