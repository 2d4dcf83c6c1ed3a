package software

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// plainPainter draws straight from the definitions, one pixel at a time. Everything
// else in the package must give the same bytes.
type plainPainter struct {
	images   *images
	shading  shader
	triangle render.Triangle
}

// paint draws the part area of a pass.
func (p *plainPainter) paint(f *render.Frame, pass *render.Pass, dst *surface, area image.Rectangle, part passPart) {
	at := func(x, y int) *render.Pixel { return &dst.row(y - pass.Bounds.Min.Y)[x-pass.Bounds.Min.X] }
	if part != laterPiece {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				*at(x, y) = pass.Background
			}
		}
	}
	paintQuad := func(b *render.Batch, q *render.Quad, d *render.Detail, g *render.Geometry) {
		src, anchor, custom := p.images.source(f, q.Image), b.Anchor(q), q.Features&render.Custom != 0
		if custom {
			p.images.fetchParams(f, d)
			p.shading.Start(f, p.images, q, d, anchor.Sub(pass.Origin), g, &p.triangle)
		}
		box := q.Bounds(anchor).Intersect(b.Clip).Intersect(area)
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				dx, dy := x-anchor.X, y-anchor.Y
				if !insideRows(b, x, y) || q.Features&render.Edged != 0 && !d.Covers(dx, dy) {
					continue
				}
				texel := q.Sample(d, src.pix, src.stride, dx, dy)
				if custom {
					texel = p.shading.shadePlain(texel, dx, dy)
				}
				*at(x, y) = kernel.Blend(q.Blend, q.Paint(d, texel, dx, dy), *at(x, y))
			}
		}
	}
	for i := range pass.Batches {
		b := &pass.Batches[i]
		for _, index := range b.Quads {
			q, d := &f.Quads[index], detailOf(f, index)
			if q.Features&render.Meshed == 0 {
				paintQuad(b, q, d, nil)
				continue
			}
			g := &f.Geometries[d.Geometry]
			for n := range g.Triangles() {
				if p.triangle.Set(g, q, d, n) {
					paintQuad(b, &p.triangle.Quad, &p.triangle.Detail, g)
				}
			}
		}
	}
}

// insideRows reports whether a pixel of a batch's Clip is inside its turned clip, if it has one.
func insideRows(b *render.Batch, x, y int) bool {
	if b.Rows == nil {
		return true
	}
	span := b.Rows[y-b.Clip.Min.Y]
	return int(span.X0) <= x && x < int(span.X1)
}

// detailOf returns nil for a quad that has no detail.
func detailOf(f *render.Frame, i uint32) *render.Detail {
	if f.Quads[i].Features&render.Detailed == 0 {
		return nil
	}
	return &f.Details[i]
}
