package software

import (
	"cmp"
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// painter is one thread's tools. It paints a window at a time: a rectangle of a
// surface that is small enough for runs to address. Its job says which.
type painter struct {
	job        kernel.Job
	tuning     *tuning
	kernels    *kernel.Set
	plan       *plan
	fullPlanes *kernel.Planes

	items     []item // of a band, from all the planners
	occlusion occlusion
	scanner   scanner
	shader    shader
	// single is room for one item, so that painting it alone allocates nothing.
	single struct {
		item  [1]item
		brush brush
		quad  render.Quad
	}

	counts counters
}

func newPainter(t *tuning, kernels *kernel.Set, plan *plan, fullPlanes *kernel.Planes) *painter {
	p := &painter{tuning: t, kernels: kernels, plan: plan, fullPlanes: fullPlanes}
	p.shader = newShader(plan, kernels)
	p.scanner.init(&p.job)
	return p
}

// levelScratch gives each painter as much room as any has needed. Otherwise which
// thread happens to take which band would decide whether a steady frame allocates.
func levelScratch(painters []*painter) {
	var runs, pixels, items, notes, open, shown int
	for _, p := range painters {
		runs, pixels, items = max(runs, len(p.job.Runs)), max(pixels, len(p.job.Packed)), max(items, cap(p.items))
		notes, open, shown = max(notes, cap(p.job.Notes)), max(open, cap(p.occlusion.open)), max(shown, cap(p.occlusion.shown))
	}
	for _, p := range painters {
		p.job.Runs, p.job.Owners = grown(p.job.Runs, runs), grown(p.job.Owners, runs)
		p.job.Notes, p.occlusion.open = withRoom(p.job.Notes, notes), withRoom(p.occlusion.open, open)
		p.items, p.occlusion.shown = withRoom(p.items, items), withRoom(p.occlusion.shown, shown)
		if len(p.job.Packed) < pixels {
			p.job.Packed = kernel.Aligned[render.Pixel](pixels)
		}
	}
}

// withRoom returns an empty slice with room for n. Unlike [slices.Grow], it never takes more.
func withRoom[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, 0, n)
	}
	return s[:0]
}

func reserveRuns(j *kernel.Job, n int) {
	if n > len(j.Runs) {
		j.Runs, j.Owners = grown(j.Runs, 2*n), grown(j.Owners, 2*n)
	}
}

// gather joins the planners' items for a band.
func (p *painter) gather(planners []*planner, band int) []item {
	count := 0
	for _, planner := range planners {
		count += len(planner.items[band])
	}
	p.items = slices.Grow(p.items[:0], count)
	for _, planner := range planners {
		p.items = append(p.items, planner.items[band]...)
	}
	return p.items
}

// paintBand paints the stale areas of a band. covered is nil unless the first item is a backdrop.
func (p *painter) paintBand(b band, items []item, overdrawn bool, covered *coveredBoxes) {
	rows := image.Rect(0, int(b.top), int(b.right), int(b.bottom))
	for _, area := range p.plan.stale {
		for range p.windows(p.plan.dst.pix, p.plan.dst.stride, area.Intersect(rows)) {
			rest := items
			switch {
			case covered != nil && covered.known:
				p.restore(&items[0], covered.boxes)
				rest = items[1:]
			case p.plan.part != laterPiece && !p.tiledOver(items):
				p.fill(p.plan.pass.Background)
			}
			if overdrawn && p.occlusionPays(rest) {
				p.paintVisible(rest)
			} else {
				p.paintAll(rest)
			}
		}
	}
	if covered != nil {
		covered.record(b, items[1:])
	}
	p.job.Dst, p.job.Src, p.job.Next, p.job.Sprites = nil, nil, nil, nil
}

// windows points the job at each window of an area of a surface in turn.
func (p *painter) windows(pix []render.Pixel, stride int, area image.Rectangle) func(yield func() bool) {
	const width, height = kernel.MaxColumns * run, kernel.MaxRows
	return func(yield func() bool) {
		j := &p.job
		for top := area.Min.Y; top < area.Max.Y; top += height {
			for origin := area.Min.X / run * run; origin < area.Max.X; origin += width {
				j.Origin, j.Left, j.Right = origin, max(origin, area.Min.X), min(origin+width, area.Max.X)
				j.Top, j.Bottom = top, min(top+height, area.Max.Y)
				j.Dst, j.DstStride = pix[top*stride+origin:], stride
				if !yield() {
					return
				}
			}
		}
	}
}

func (p *painter) window() render.Box {
	j := &p.job
	return render.Box{X0: uint16(j.Left), Y0: uint16(j.Top), X1: uint16(j.Right), Y1: uint16(j.Bottom)}
}

func (p *painter) fill(color render.Pixel) {
	p.job.Cut(p.window())
	p.job.Color = color
	p.kernels.Rects[kernel.Flat][kernel.Copy](&p.job)
}

// tiledOver reports whether the first items replace all of the window, row by
// row, as a backdrop or the ground of a tile map does.
func (p *painter) tiledOver(items []item) bool {
	w := p.window()
	x, top, bottom := w.X0, w.Y0, w.Y1 // all above top is covered, and down to bottom as far as x
	for i := range items {
		box := items[i].Box
		if box.X1 <= x || box.X0 >= w.X1 || box.Y1 <= top {
			continue
		}
		if b := brushOf(&items[i]); box.X0 > x || box.Y0 > top || !b.replaces || b.outlined {
			return false
		}
		x, bottom = box.X1, min(bottom, box.Y1)
		if x >= w.X1 && bottom == w.Y1 {
			return true
		}
		if x >= w.X1 {
			x, top, bottom = w.X0, bottom, w.Y1
		}
	}
	return false
}

// paintAll paints the items from back to front, whether or not they can be seen.
func (p *painter) paintAll(items []item) {
	j := &p.job
	j.Sprites, j.SpriteAt = items, 0
	for j.SpriteAt < len(items) {
		it := &items[j.SpriteAt]
		if it.Texels.Listed != 0 {
			p.kernels.DrawSprites(j)
			p.counts[drewSpriteList]++
			continue
		}
		j.SpriteAt++
		if !j.Cut(it.Box) {
			continue
		}
		if brushOf(it).rect {
			p.paintRect(it, &items[min(j.SpriteAt, len(items)-1)])
			continue
		}
		j.RunAt = p.occlusion.usedRuns
		p.scanAll(it)
		p.paintRuns(it, j.RunAt, j.Count)
	}
}

// paintRect paints an item on the job's rectangle. next is the one that is likely to follow.
func (p *painter) paintRect(it, next *item) {
	j, b := &p.job, brushOf(it)
	p.read(it)
	j.SrcAt += j.Y*j.SrcStride + j.X
	if b.source == kernel.Colored {
		// Each of many paths has texels of its own, and waiting for those would take most of the time.
		j.Next = cmp.Or(brushOf(next).firstColoredTexel(), &j.Src[j.SrcAt])
	}
	switch {
	case b.Op == kernel.Cutout:
		p.kernels.CutoutRect(j)
	case b.Op == kernel.Over && b.source == kernel.Image && j.W >= sparseWidth:
		p.kernels.OverSparse(j)
	default:
		p.kernels.Rects[b.source][b.Op](j)
	}
}

// read points the job at the item's texels, for run kernels that do not map.
func (p *painter) read(it *item) {
	j, b := &p.job, brushOf(it)
	j.Src, j.SrcStride, j.SrcAt, j.Color = b.Pix, int(b.Stride), j.TexelAt(it, 0, 0), b.color
}

// render paints the whole of a quad, unblended, on dst.
func (p *painter) render(dst *source, q *render.Quad, detail *render.Detail, src *source) {
	s := &p.single
	s.quad = *q
	s.quad.Blend = render.Copy
	s.brush.set(&s.quad, detail, src, unmeasured(src), p.fullPlanes)
	s.item[0] = newItem(render.Box{X1: q.W, Y1: q.H}, &s.brush)
	for range p.windows(dst.pix, dst.stride, s.item[0].Box.Rect()) {
		if s.brush.outlined {
			p.fill(0)
		}
		p.paintAll(s.item[:])
	}
	s.brush = brush{}
}

// setBrush makes a brush that outlives its quad, which must have no detail.
func (p *painter) setBrush(b *brush, q render.Quad, src *source, s shape) {
	p.single.quad = q
	b.set(&p.single.quad, nil, src, s, p.fullPlanes)
	b.quad = nil
}

func (p *painter) updatePlanes(src *source) { src.updatePlanes(p.kernels, &p.job) }
