package drawable

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// pass is the drawing list of the screen, a render target or a composed group,
// kept from one build to the next so that the two can be compared.
type pass struct {
	render.Pass
	now, before drawList
	built       uint32
	flat        render.Flat // of the batches to come
	// continued is whether the target held the previous build's list, in the same
	// bounds and over the same background.
	continued bool
}

type drawList struct {
	quads []uint32
	boxes []render.Box
	runs  []offsetRun // one for each batch
}

// offsetRun is where a batch begins in a list, and its offset.
type offsetRun struct {
	start  int
	x, y   int32
	turned bool // its clip, which need not move with the offset
}

func (p *pass) start(build uint32) {
	p.continued, p.built = p.built == build-1, build
	p.now, p.before = drawList{p.before.quads[:0], p.before.boxes[:0], p.before.runs[:0]}, p.now
	p.Batches = p.Batches[:0]
}

// batch makes the quads that follow belong to a batch of the given scope and rows.
func (p *pass) batch(sc *scope, rows []render.Span) {
	p.dropEmptyBatch()
	if last := len(p.Batches) - 1; last >= 0 {
		b := &p.Batches[last]
		sameRows := len(b.Rows) == len(rows) && (len(rows) == 0 || &b.Rows[0] == &rows[0])
		if sameRows && b.Flat == p.flat && b.Clip == sc.clip && b.OffsetX == sc.offsetX && b.OffsetY == sc.offsetY {
			return
		}
	}
	p.Batches = append(p.Batches, render.Batch{OffsetX: sc.offsetX, OffsetY: sc.offsetY, Clip: sc.clip, Rows: rows, Flat: p.flat})
	p.now.runs = append(p.now.runs, offsetRun{len(p.now.quads), sc.offsetX, sc.offsetY, rows != nil})
}

func (p *pass) dropEmptyBatch() {
	if last := len(p.Batches) - 1; last >= 0 && p.now.runs[last].start == len(p.now.quads) {
		p.Batches, p.now.runs = p.Batches[:last], p.now.runs[:last]
	}
}

// add appends a quad whose first pixel is (x, y), and which reaches into clip.
func (p *pass) add(index uint32, x, y, w, h int, clip *image.Rectangle) {
	p.now.quads, p.now.boxes = append(p.now.quads, index), append(p.now.boxes, clipped(x, y, w, h, clip))
}

func clipped(x, y, w, h int, clip *image.Rectangle) render.Box {
	return render.Box{
		X0: uint16(max(x, clip.Min.X)), Y0: uint16(max(y, clip.Min.Y)),
		X1: uint16(min(x+w, clip.Max.X)), Y1: uint16(min(y+h, clip.Max.Y)),
	}
}

// covered returns the box round the quads so far.
func (p *pass) covered() image.Rectangle {
	if len(p.now.boxes) == 0 {
		return image.Rectangle{}
	}
	all := p.now.boxes[0]
	for _, b := range p.now.boxes {
		all = render.Box{X0: min(all.X0, b.X0), Y0: min(all.Y0, b.Y0), X1: max(all.X1, b.X1), Y1: max(all.Y1, b.Y1)}
	}
	return all.Rect()
}

func (p *pass) finish(target uint32, bounds image.Rectangle, background render.Pixel) {
	p.continued = p.continued && p.Target == target && p.Bounds == bounds && p.Background == background
	p.Target, p.Bounds, p.Background = target, bounds, background
	p.dropEmptyBatch()
	end := len(p.now.quads)
	for i := len(p.Batches) - 1; i >= 0; i-- {
		start := p.now.runs[i].start
		p.Batches[i].Quads, p.Batches[i].Boxes = p.now.quads[start:end:end], p.now.boxes[start:end:end]
		end = start
	}
}
