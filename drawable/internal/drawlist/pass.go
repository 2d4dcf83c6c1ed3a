package drawlist

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// List is the quads of a pass from back to front, across all its batches.
type List struct {
	Quads []uint32
	Boxes []render.Box
	Runs  []Run // one for each batch
}

// Run is where a batch begins in a list, and what comparing lists needs to know of it.
type Run struct {
	Start  int
	Offset image.Point
	Turned bool // it has a turned clip, which need not move with the offset
}

// Pass is the list of the screen, of a render target or of a composed group.
// The zero value has never been built.
type Pass struct {
	pass        render.Pass
	now, before List
	movedRows   []render.Span

	started, finished uint64 // builds
	continued         bool
}

// Start begins the list of a build.
func (p *Pass) Start(build uint64) {
	p.started = build
	p.now, p.before = p.before, p.now
	p.now.Quads = p.now.Quads[:0]
	p.now.Boxes = p.now.Boxes[:0]
	p.now.Runs = p.now.Runs[:0]
	p.pass.Batches = p.pass.Batches[:0]
}

// Batch makes the quads that follow belong to a batch like b, which lists none itself.
func (p *Pass) Batch(b *render.Batch) {
	if last := len(p.pass.Batches) - 1; last >= 0 && alike(&p.pass.Batches[last], b) {
		return
	}
	p.dropEmptyBatch()
	if last := len(p.pass.Batches) - 1; last >= 0 && alike(&p.pass.Batches[last], b) {
		return
	}
	p.pass.Batches = append(p.pass.Batches, *b)
	offset := image.Pt(int(b.OffsetX), int(b.OffsetY))
	p.now.Runs = append(p.now.Runs, Run{Start: len(p.now.Quads), Offset: offset, Turned: b.Rows != nil})
}

func alike(a, b *render.Batch) bool {
	sameRows := len(a.Rows) == len(b.Rows) && (len(a.Rows) == 0 || &a.Rows[0] == &b.Rows[0])
	return sameRows && a.Flat == b.Flat && a.Clip == b.Clip && a.OffsetX == b.OffsetX && a.OffsetY == b.OffsetY
}

func (p *Pass) dropEmptyBatch() {
	if last := len(p.now.Runs) - 1; last >= 0 && p.now.Runs[last].Start == len(p.now.Quads) {
		p.pass.Batches = p.pass.Batches[:last]
		p.now.Runs = p.now.Runs[:last]
	}
}

// Add appends a quad and its box.
func (p *Pass) Add(quad uint32, box render.Box) {
	p.now.Quads = append(p.now.Quads, quad)
	p.now.Boxes = append(p.now.Boxes, box)
}

// AddAll appends quads and their boxes.
func (p *Pass) AddAll(quads []uint32, boxes []render.Box) {
	p.now.Quads = append(p.now.Quads, quads...)
	p.now.Boxes = append(p.now.Boxes, boxes...)
}

// AddFrom appends the quads that another pass has listed so far, as far as they lie in an area.
func (p *Pass) AddFrom(other *Pass, area image.Rectangle) {
	end := func(batch int) int {
		if batch+1 < len(other.now.Runs) {
			return other.now.Runs[batch+1].Start
		}
		return other.Len()
	}
	for i, batch := range other.pass.Batches {
		clip := batch.Clip.Intersect(area)
		if clip.Empty() {
			continue
		}
		if batch.Rows != nil {
			batch.Rows = batch.Rows[clip.Min.Y-batch.Clip.Min.Y:][:clip.Dy()]
		}
		batch.Clip = clip
		p.Batch(&batch)
		for j := other.now.Runs[i].Start; j < end(i); j++ {
			if box := geom.Unwrapped(other.now.Boxes[j]); box.Overlaps(clip) {
				p.Add(other.now.Quads[j], geom.Clipped(box.Min.X, box.Min.Y, box.Dx(), box.Dy(), &clip))
			}
		}
	}
}

// Room returns room for n more quads and their boxes, of which Commit then keeps the first few.
func (p *Pass) Room(n int) ([]uint32, []render.Box) {
	used := len(p.now.Quads)
	p.now.Quads = slices.Grow(p.now.Quads, n)
	p.now.Boxes = slices.Grow(p.now.Boxes, n)
	return p.now.Quads[used : used+n], p.now.Boxes[used : used+n]
}

// Commit appends the first n quads that were written to the room.
func (p *Pass) Commit(n int) {
	p.now.Quads = p.now.Quads[:len(p.now.Quads)+n]
	p.now.Boxes = p.now.Boxes[:len(p.now.Boxes)+n]
}

// Len returns the number of quads so far.
func (p *Pass) Len() int { return len(p.now.Quads) }

// Covered returns the box round the quads so far.
func (p *Pass) Covered() image.Rectangle {
	if len(p.now.Boxes) == 0 {
		return image.Rectangle{}
	}
	all := geom.Unwrapped(p.now.Boxes[0])
	for _, box := range p.now.Boxes {
		r := geom.Unwrapped(box)
		all.Min = image.Pt(min(all.Min.X, r.Min.X), min(all.Min.Y, r.Min.Y))
		all.Max = image.Pt(max(all.Max.X, r.Max.X), max(all.Max.Y, r.Max.Y))
	}
	return all
}

// Finish ends the list. The bounds may reach above or left of the screen.
func (p *Pass) Finish(target uint32, bounds image.Rectangle, background render.Pixel) {
	origin := image.Pt(max(-bounds.Min.X, 0), max(-bounds.Min.Y, 0))
	p.move(origin)
	p.finish(target, bounds.Add(origin), origin, background)
}

// FinishAtZero is Finish for a list with no shader. It moves the list so that the bounds begin
// at (0, 0), and so a picture that only moves as a whole has no damage.
func (p *Pass) FinishAtZero(target uint32, bounds image.Rectangle, background render.Pixel) {
	p.move(bounds.Min.Mul(-1))
	p.finish(target, bounds.Sub(bounds.Min), image.Point{}, background)
}

func (p *Pass) finish(target uint32, bounds image.Rectangle, origin image.Point, background render.Pixel) {
	out := &p.pass
	samePicture := out.Target == target && out.Bounds == bounds && out.Origin == origin && out.Background == background
	p.continued = samePicture && p.finished != 0 && p.finished == p.started-1
	p.finished = p.started
	out.Target, out.Bounds, out.Origin, out.Background = target, bounds, origin, background

	end := len(p.now.Quads)
	for i := len(out.Batches) - 1; i >= 0; i-- {
		start := p.now.Runs[i].Start
		out.Batches[i].Quads = p.now.Quads[start:end:end]
		out.Batches[i].Boxes = p.now.Boxes[start:end:end]
		end = start
	}
}

// move shifts the list, and cuts its clips, so that it has no negative coordinate.
func (p *Pass) move(by image.Point) {
	p.dropEmptyBatch()
	if by != (image.Point{}) {
		x, y := uint16(by.X), uint16(by.Y)
		for i, b := range p.now.Boxes {
			p.now.Boxes[i] = render.Box{X0: b.X0 + x, Y0: b.Y0 + y, X1: b.X1 + x, Y1: b.Y1 + y}
		}
	}
	p.movedRows = p.movedRows[:0]
	for i := range p.pass.Batches {
		b := &p.pass.Batches[i]
		if by == (image.Point{}) && b.Clip.Min.X >= 0 && b.Clip.Min.Y >= 0 {
			continue
		}
		b.OffsetX += int32(by.X)
		b.OffsetY += int32(by.Y)
		p.now.Runs[i].Offset = image.Pt(int(b.OffsetX), int(b.OffsetY))
		moved := b.Clip.Add(by)
		b.Clip = image.Rect(max(moved.Min.X, 0), max(moved.Min.Y, 0), moved.Max.X, moved.Max.Y)
		if b.Rows == nil {
			continue
		}
		// Other passes may share the rows, so they are copied.
		start := len(p.movedRows)
		for _, row := range b.Rows[b.Clip.Min.Y-moved.Min.Y:] {
			p.movedRows = append(p.movedRows, render.Span{X0: max(row.X0+int32(by.X), 0), X1: max(row.X1+int32(by.X), 0)})
		}
		b.Rows = p.movedRows[start:]
	}
}

// Interrupt makes the next list start afresh, as if there had been none before it.
func (p *Pass) Interrupt() { p.finished = 0 }

// FinishedIn reports whether the given build finished a list.
func (p *Pass) FinishedIn(build uint64) bool { return p.finished == build && build != 0 }

// Continued reports whether the target held the previous build's list, in the same bounds
// and over the same background.
func (p *Pass) Continued() bool { return p.continued }

// Lists returns that of this build, and that of the one before if the pass is continued.
func (p *Pass) Lists() (now, before *List) { return &p.now, &p.before }

// Output returns the pass as renderers take it. Its versions and its damage are the caller's to set.
func (p *Pass) Output() *render.Pass { return &p.pass }
