package software

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// item is a quad, reduced to what painting it needs.
type item struct {
	box    render.Box // on the surface
	src    *source
	dx, dy int16 // from a pixel of the surface to its texel, unless the quad is mapped
	color  render.Pixel
	// rich is 0 if a direct kernel does it all, and else 1 + its index in plan.rich.
	rich   uint32
	source kernel.Source
	op     kernel.Op
	// hides is whether its opaque pixels hide what is below, and replaces whether
	// all of its pixels do.
	hides, replaces bool
}

// rich is the rest of an item that needs more than a direct kernel.
type rich struct {
	quad   *render.Quad
	detail *render.Detail
	// features is the quad's, less what a prepared bitmap has already done.
	features render.Features
	blend    render.Blend
	anchor   image.Point   // on the surface
	rows     []render.Span // of a turned clip, in the pass's plane
	rowsTop  int           // the row of the surface that rows begins at
	rowsLeft int           // subtracted from rows to give the surface's x
}

// band is some whole rows of a surface. No two threads share one.
type band struct {
	top, bottom int
	left, right uint16 // round what is stale in it
	items       []item
}

// plan is one pass, sorted into bands.
type plan struct {
	dst        *surface
	background render.Pixel
	stale      []image.Rectangle // on the surface
	bands      []band
	bandOfRow  []uint16
	busy       []int // the bands with something stale
	rich       []rich

	serial  uint64
	sources []*source
	area    int // of all items
}

// Bands are as tall as fits a core's cache, because a sprite that crosses two is
// set up twice. But there are several for each thread, so that all finish together.
const (
	bandBytes      = 400 << 10
	bandsPerThread = 4
	shortestBand   = 16
)

// A thread is worth waking for this many pixels of work.
const pixelsPerThread = 40_000

func (r *Renderer) paint(f *render.Frame, pass *render.Pass, dst *surface, stalePixels int) {
	p := &r.plan
	r.crew.call(stalePixels/pixelsPerThread - 1) // they wake while the plan is made
	p.begin(pass, dst, r.stale, len(r.painters))
	for i := range pass.Batches {
		r.planBatch(f, &pass.Batches[i], pass.Bounds.Min)
	}
	if p.area > minOverdraw*stalePixels {
		for _, s := range p.sources {
			s.updatePlanes()
		}
	}
	r.crew.share(p, len(p.busy), (p.area+len(p.rich)*400+stalePixels)/pixelsPerThread-1)
	clear(p.rich)
}

func (p *plan) begin(pass *render.Pass, dst *surface, stale []image.Rectangle, threads int) {
	p.dst, p.background, p.stale = dst, pass.Background, stale
	p.rich, p.sources, p.busy, p.area = p.rich[:0], p.sources[:0], p.busy[:0], 0
	p.serial++

	var all image.Rectangle
	for i := range stale {
		stale[i] = stale[i].Sub(pass.Bounds.Min)
		all = all.Union(stale[i])
	}
	tallest := min(max(bandBytes/(4*all.Dx()), shortestBand), kernel.MaxRows)
	count := (all.Dy() + tallest - 1) / tallest
	if threads > 1 {
		count = max((count+threads-1)/threads*threads, min(threads*bandsPerThread, all.Dy()/(2*shortestBand)))
	}
	count = min(count, all.Dy())

	p.bands = grown(p.bands[:cap(p.bands)], count)[:count]
	p.bandOfRow = grown(p.bandOfRow, dst.size.Y)
	clear(p.bandOfRow[:all.Min.Y])
	for i := range p.bands {
		b := &p.bands[i]
		*b = band{top: all.Min.Y + i*all.Dy()/count, bottom: all.Min.Y + (i+1)*all.Dy()/count, left: 0xffff, items: b.items[:0]}
		for y := b.top; y < b.bottom; y++ {
			p.bandOfRow[y] = uint16(i)
		}
	}
	for y := all.Max.Y; y < dst.size.Y; y++ {
		p.bandOfRow[y] = uint16(count - 1)
	}
	for _, area := range stale {
		for i := p.bandOfRow[area.Min.Y]; i <= p.bandOfRow[area.Max.Y-1]; i++ {
			b := &p.bands[i]
			b.left, b.right = min(b.left, uint16(area.Min.X)), max(b.right, uint16(area.Max.X))
		}
	}
	for i := range p.bands {
		if p.bands[i].right != 0 {
			p.busy = append(p.busy, i)
		}
	}
}

func (r *Renderer) planBatch(f *render.Frame, batch *render.Batch, origin image.Point) {
	p := &r.plan
	ox, oy := uint16(origin.X), uint16(origin.Y)
	var src *source
	lastImage := ^uint32(0)
	for n, box := range batch.Boxes {
		box = render.Box{X0: box.X0 - ox, Y0: box.Y0 - oy, X1: box.X1 - ox, Y1: box.Y1 - oy}
		bands := p.bands[p.bandOfRow[box.Y0] : p.bandOfRow[box.Y1-1]+1]
		for len(bands) > 0 && !bands[0].touches(box) {
			bands = bands[1:]
		}
		if len(bands) == 0 {
			continue
		}
		index := batch.Quads[n]
		q := &f.Quads[index]
		if q.Image != lastImage {
			src, lastImage = r.source(f, q.Image), q.Image
			p.use(src)
		}
		anchor := batch.Anchor(q).Sub(origin)
		it := item{box: box, src: src, dx: int16(int(q.Src.X0) - anchor.X), dy: int16(int(q.Src.Y0) - anchor.Y), color: q.Color}
		if q.Features == 0 && q.Color == render.White && q.Blend == render.Normal && batch.Rows == nil && !src.opaque {
			it.hides = true
		} else {
			x := rich{quad: q, features: q.Features, blend: q.Blend, anchor: anchor, rows: batch.Rows, rowsTop: batch.Clip.Min.Y - origin.Y, rowsLeft: origin.X}
			if q.Features&render.Detailed != 0 {
				x.detail = &f.Details[index]
			}
			if ready := r.prepare(&it, &x); ready != nil {
				it.src, it.dx, it.dy, it.color, x.features = ready, int16(-anchor.X), int16(-anchor.Y), render.White, 0
				p.use(ready)
			}
			if !it.classify(&x) {
				p.rich = append(p.rich, x)
				it.rich = uint32(len(p.rich))
			}
		}
		p.area += box.Dx() * box.Dy()
		for i := range bands {
			if b := &bands[i]; i == 0 || b.touches(box) {
				b.items = append(b.items, it)
			}
		}
	}
}

func (b *band) touches(box render.Box) bool {
	return box.X0 < b.right && box.X1 > b.left && int(box.Y0) < b.bottom && int(box.Y1) > b.top
}

func (p *plan) use(s *source) {
	if s.usedIn != p.serial {
		s.usedIn = p.serial
		p.sources = append(p.sources, s)
	}
}

// classify chooses the item's kernels, and reports whether a direct one does it all.
func (it *item) classify(x *rich) (direct bool) {
	solid := x.features&render.Solid != 0
	it.hides = x.blend == render.Normal && it.color.Alpha() == 255 && x.features&render.Shaded == 0
	if it.hides && (solid || it.src.opaque) {
		x.blend = render.Copy
	}
	it.replaces = x.blend == render.Copy
	if solid {
		it.source = kernel.Flat
	} else if it.color != render.White {
		it.source = kernel.Colored
	}
	var common bool
	it.op, common = opOf(x.blend)
	return common && x.features&render.Detailed == 0 && x.rows == nil
}

func opOf(mode render.Blend) (op kernel.Op, ok bool) {
	switch mode {
	case render.Normal:
		return kernel.Over, true
	case render.Add:
		return kernel.Add, true
	}
	return kernel.Copy, mode == render.Copy
}

// do paints one band.
func (p *plan) do(piece int, painter *painter) {
	b := &p.bands[p.busy[piece]]
	for _, area := range p.stale {
		area.Min.Y, area.Max.Y = max(area.Min.Y, b.top), min(area.Max.Y, b.bottom)
		painter.paintArea(p.dst.pix, p.dst.stride, area, b.items, p.rich, p.background)
	}
}
