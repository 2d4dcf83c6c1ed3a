package drawable

import (
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
)

// putCopies is put for many parts of a shape that are plain copies.
func (w *walker) putCopies(copies []copyPart) {
	out, st := &w.out, w.out.shape
	w.counts.copiesInBulk += len(copies)
	w.claimParts(st, copies)
	first := len(st.numbers)
	st.numbers = grow.To(st.numbers, first+len(copies))
	st.quads = grow.To(st.quads, first+len(copies))
	st.boxes = grow.To(st.boxes, first+len(copies))
	numbers, quads, boxes := st.numbers[first:][:len(copies)], st.quads[first:][:len(copies)], st.boxes[first:][:len(copies)]

	for i := range copies {
		c := &copies[i]
		index := st.parts[c.number].quad
		numbers[i], quads[i] = uint32(c.number), index
		boxes[i] = geom.Clipped(int(c.x), int(c.y), c.src.Dx(), c.src.Dy(), &out.clip)
		out.uses.blends |= c.blend

		q, x, y := w.quads.Quad(index), c.x-out.offsetX, c.y-out.offsetY
		samePlace := q.X == x && q.Y == y && !out.repaint
		if samePlace && q.Src == c.src && q.Image == c.image && q.Color == c.color && q.Blend == c.blend && q.Features == 0 {
			continue
		}
		q.X, q.Y, q.W, q.H = x, y, c.src.X1-c.src.X0, c.src.Y1-c.src.Y0
		q.Src, q.Image = c.src, c.image
		q.Color, q.Blend, q.Features = c.color, c.blend, 0
		w.quads.Touch(index)
	}
}

// putJobs is put for parts that show no render target and have no material.
func (w *walker) putJobs(first int, jobs []quad.Job) {
	for i := range jobs {
		if j := &jobs[i]; j.Outcome == quad.Made {
			w.counts.particlesInBatches++
			w.keepQuad(first+i, j.Quad, j.Detail)
		}
	}
}

func (w *walker) claimParts(st *shapeState, copies []copyPart) {
	build := uint32(w.number)
	for i := range copies {
		number := int(copies[i].number)
		if number < len(st.parts) && st.parts[number].seen != 0 {
			st.parts[number].seen = build
		} else {
			w.claimPart(st, number)
		}
	}
}

// claimPart returns the quad of a part that this build lists. One that is new counts as changed.
func (w *walker) claimPart(st *shapeState, number int) uint32 {
	st.parts = grow.To(st.parts, number+1)
	p := &st.parts[number]
	if p.seen == 0 {
		p.quad = w.quads.Take()
		w.quads.Touch(p.quad)
	}
	p.seen = uint32(w.number)
	return p.quad
}
