package software

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// backdrop saves copying most of an opaque image that lies under everything.
//
// When sprites move all over it, the damage is the whole screen. But if they are few, most
// of the image is still there from the last frame, and it is enough to copy it back where
// they were. See the workloads sparse and world.
type backdrop struct {
	shown backdropID
	bands []coveredBoxes
}

// backdropID is zero if there is no backdrop, or if not all of the screen was repainted.
type backdropID struct {
	system, version uint64
	texel, size     image.Point
	pix             *render.Pixel // of the surface, which moves as it scrolls
}

// coveredBoxes is where the items of a band were last painted over the backdrop.
type coveredBoxes struct {
	boxes []render.Box
	known bool // false if they were too many to be worth it
}

// hasBackdrop reports whether a pass is the screen's, and begins with an opaque image that fills it.
func hasBackdrop(f *render.Frame, pass *render.Pass) bool {
	if pass.Target != 0 || len(pass.Batches) == 0 {
		return false
	}
	batch := &pass.Batches[0]
	q := &f.Quads[batch.Quads[0]]
	return isCopy(q) && q.Blend == render.Normal && f.Images[q.Image].Opaque && batch.Rows == nil && batch.Boxes[0].Rect() == pass.Bounds
}

// restoringPays reports whether it is quicker to repaint all of a pass, which lets the
// backdrop be restored only where it was covered, than so many of its pixels.
func restoringPays(f *render.Frame, pass *render.Pass, stalePixels int) bool {
	whole := pixelsIn(pass.Bounds)
	if stalePixels == whole || 2*stalePixels < whole || !hasBackdrop(f, pass) {
		return false
	}
	// The quads outside the stale pixels must be painted too, which at worst adds a half.
	pixelsLeft := stalePixels/3*2 + whole + (run-1)*pass.Bounds.Dy() // the backdrop's own box does not count
	for i := range pass.Batches {
		for _, box := range pass.Batches[i].Boxes {
			pixelsLeft -= (box.Dx() + run - 1) * box.Dy()
			if pixelsLeft < 0 {
				return false
			}
		}
	}
	return true
}

func identifyBackdrop(p *plan) backdropID {
	if p.partial || p.part != wholePass || !hasBackdrop(p.frame, p.pass) {
		return backdropID{}
	}
	batch := &p.pass.Batches[0]
	q := &p.frame.Quads[batch.Quads[0]]
	return backdropID{p.frame.System, p.frame.Images[q.Image].Version, q.Src.Rect().Min.Sub(batch.Anchor(q)), p.dst.size, &p.dst.pix[0]}
}

// begin returns, for each band of a pass, what was covered in it. It returns nil if the pass has no backdrop.
func (b *backdrop) begin(p *plan) []coveredBoxes {
	if p.pass.Target != 0 {
		return nil
	}
	id := identifyBackdrop(p)
	b.bands = grown(b.bands, len(p.bands))
	if id != b.shown {
		for i := range b.bands {
			b.bands[i].known = false
		}
	}
	b.shown = id
	if id == (backdropID{}) {
		return nil
	}
	return b.bands
}

// record notes the items over the backdrop, if they touch so few of a band's runs
// that copying those one by one beats copying them all in order.
func (c *coveredBoxes) record(b band, items []item) {
	c.boxes, c.known = c.boxes[:0], false
	runsLeft := wholeRuns(int(b.right)) * int(b.bottom-b.top)
	if len(items)*runsPerCall > runsLeft {
		return
	}
	for i := range items {
		box := items[i].Box
		box.X0, box.X1 = box.X0/run*run, uint16(wholeRuns(int(box.X1))*run)
		box.Y0, box.Y1 = max(box.Y0, b.top), min(box.Y1, b.bottom)
		c.boxes = append(c.boxes, box)
		runsLeft -= box.Dx()/run*box.Dy() + runsPerCall
	}
	c.known = runsLeft >= 0
}

// restore copies the backdrop, which is an item, to some boxes.
func (p *painter) restore(it *item, boxes []render.Box) {
	b, j := brushOf(it), &p.job
	p.read(it)
	first, copyRect := j.SrcAt, p.kernels.Rects[b.source][b.Op]
	for _, box := range boxes {
		if j.Cut(box) {
			j.SrcAt = first + j.Y*j.SrcStride + j.X
			copyRect(j)
		}
	}
	p.counts[restoredBackdrop]++
}
