package software

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// When sprites move all over a backdrop that stays, the damage is the whole screen.
// But if they are few, most of the backdrop is still there from the last frame, and
// it is enough to copy it back where they were.

// backdrop identifies an opaque image that fills the screen under all else. It is
// zero if there is none, or if not all of the screen is repainted.
type backdrop struct {
	system, version uint64
	texel           image.Point
	size            image.Point
	pix             *render.Pixel // of the surface, which moves as it scrolls
}

func backdropOf(f *render.Frame, pass *render.Pass, p *plan) backdrop {
	if p.partial || pass.Target != 0 || len(pass.Batches) == 0 {
		return backdrop{}
	}
	batch := &pass.Batches[0]
	q := &f.Quads[batch.Quads[0]]
	img := &f.Images[q.Image]
	if q.Features != 0 || q.Color != render.White || q.Blend != render.Normal || !img.Opaque ||
		batch.Rows != nil || batch.Boxes[0].Rect() != pass.Bounds {
		return backdrop{}
	}
	return backdrop{f.System, img.Version, q.Src.Rect().Min.Sub(batch.Anchor(q)), p.dst.size, &p.dst.pix[0]}
}

// fewRuns reports whether the items touch so few of a band's runs that copying
// those one by one beats copying them all in order.
func fewRuns(items []item, all int, b *band) bool {
	for i := range items {
		box := items[i].box
		rows := min(int(box.Y1), b.bottom) - max(int(box.Y0), b.top)
		if all -= rows*(wholeRuns(int(box.X1))-int(box.X0)/run) + runsPerCall; all < 0 {
			return false
		}
	}
	return true
}

// A kernel call costs about as much as copying this many runs.
const runsPerCall = 16

// restore copies the backdrop to where the smudges are.
func (p *painter) restore(it *item) {
	b, j := &p.brushes[it.brush], &p.job
	p.read(it, b)
	first, copyRect := j.SrcAt, p.kernels.Rects[b.source][b.op]
	for i := range p.smudges[1:] {
		box := p.smudges[1+i].box
		box.X0, box.X1 = box.X0&^(run-1), (box.X1+run-1)&^(run-1)
		if p.cut(box) {
			j.SrcAt = first + j.Y*j.SrcStride + j.X
			copyRect(j)
		}
	}
}
