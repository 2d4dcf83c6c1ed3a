package software

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// item is a quad, reduced to what painting it needs.
type item struct {
	box   render.Box // on the surface
	x, y  int16      // the anchor, on the surface
	brush uint32
}

// band is some whole rows of a surface. No two threads share one.
type band struct {
	top, bottom int
	left, right uint16 // round what is stale in it
	items       []item
	before      []item // in the previous plan
}

// plan is one pass, sorted into bands.
type plan struct {
	painters   []*painter
	dst        *surface
	background render.Pixel
	fill       bool
	stale      []image.Rectangle // on the surface
	bands      []band
	bandOfRow  []uint16
	busy       []int       // the bands with something stale
	partial    bool        // some of the surface is not stale
	origin     image.Point // of the surface, in the pass's plane
	brushes    []brush
	parts      []meshPart
	frame      *render.Frame
	images     render.ImageSource
	// backdrop is what the last plan had at the bottom, and smudged whether this one
	// has the same, so that it needs repainting only where the last plan's items were.
	backdrop backdrop
	smudged  bool
	recipes  [1 << recipeBits]recipe

	serial    uint64    // of the frame, from 1
	sources   []*source // drawn from in this frame, and not yet given planes
	reach     int       // the pixels between the bands' left and right ends
	area      int       // of all items
	overdrawn bool
}

// Bands are as tall as fits a core's cache, because a sprite that crosses two is
// set up twice. But there are several for each thread, so that all finish together.
const (
	bandBytes      = 560 << 10
	bandsPerThread = 3
	shortestBand   = 16
)

// A thread is worth waking for this many pixels of work.
const pixelsPerThread = 100_000

func (r *Renderer) paint(f *render.Frame, pass *render.Pass, dst *surface, stalePixels int) {
	p, brushes := &r.plan, len(r.plan.brushes)
	if !r.pacer.alone {
		r.crew.Wake(stalePixels / pixelsPerThread) // they wake while the plan is made
	}
	threads := len(r.painters)
	if pass.Target != 0 && quadCount(pass) < 2*pixelsPerThread/stalePixels { // too little to share, however they lie
		threads = 1
	}
	p.begin(pass, dst, r.stale, threads)
	p.frame, p.images = f, (*sources)(&r.sources)
	if p.partial = stalePixels < dst.size.X*dst.size.Y; !p.partial {
		dst.align()
	}
	for i := range pass.Batches {
		r.planBatch(f, &pass.Batches[i])
	}
	last := p.backdrop
	p.backdrop = backdropOf(f, pass, p)
	p.smudged = p.backdrop == last && last != backdrop{}
	if p.overdrawn = p.area > minOverdraw*stalePixels; p.overdrawn {
		for _, s := range p.sources {
			s.updatePlanes(r.painters[0])
		}
		p.sources = p.sources[:0]
	}
	// Much of a band may not be stale.
	work := int(int64(p.area)*int64(stalePixels)/int64(p.reach)) + (len(p.brushes)-brushes)*400 + stalePixels
	if f.Requires&render.CapShaders != 0 { // Go functions are slow enough to be worth any threads
		work = max(work, min(work, 1<<20)*16)
	}
	p.painters = r.painters
	r.crew.Run(p, len(p.busy), r.pacer.helpers(work)+1)
	levelScratch(r.painters[:min(work/pixelsPerThread, len(p.busy), len(r.painters))])
}

func quadCount(pass *render.Pass) (n int) {
	for i := range pass.Batches {
		n += len(pass.Batches[i].Quads)
	}
	return n
}

// endFrame forgets the brushes, which all the passes of a frame share, and which point into it.
func (p *plan) endFrame() {
	clear(p.brushes)
	p.brushes, p.sources, p.parts, p.frame = p.brushes[:0], p.sources[:0], p.parts[:0], nil
	p.serial++
}

func (p *plan) begin(pass *render.Pass, dst *surface, stale []image.Rectangle, threads int) {
	p.dst, p.background, p.stale, p.origin = dst, pass.Background, stale, pass.Bounds.Min
	p.busy, p.area, p.reach = p.busy[:0], 0, 0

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
		*b = band{top: all.Min.Y + i*all.Dy()/count, bottom: all.Min.Y + (i+1)*all.Dy()/count, left: 0xffff, items: b.before[:0], before: b.items}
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
		if b := &p.bands[i]; b.right != 0 {
			p.busy = append(p.busy, i)
			p.reach += (b.bottom - b.top) * int(b.right-b.left)
		}
	}
}

func (r *Renderer) planBatch(f *render.Frame, batch *render.Batch) {
	p := &r.plan
	ox, oy := uint16(p.origin.X), uint16(p.origin.Y)
	offsetX, offsetY := int16(batch.OffsetX)-int16(ox), int16(batch.OffsetY)-int16(oy)
	bands, bandOfRow, quads, indices, area := p.bands, p.bandOfRow, f.Quads, batch.Quads[:len(batch.Boxes)], 0
	shared := p.serial
	if batch.Rows != nil {
		shared = ^uint64(0)
	}
	for n := range batch.Boxes {
		from := &batch.Boxes[n]
		box := render.Box{X0: from.X0 - ox, Y0: from.Y0 - oy, X1: from.X1 - ox, Y1: from.Y1 - oy}
		first, last := int(bandOfRow[box.Y0]), int(bandOfRow[box.Y1-1])
		if p.partial {
			for first <= last && !bands[first].touches(box) {
				first++
			}
			if first > last {
				continue
			}
		}
		q := &quads[indices[n]]
		key := recipeKeyOf(q)
		known := &p.recipes[key.slot()]
		it := item{box, int16(q.X) + offsetX, int16(q.Y) + offsetY, known.brush}
		if known.frame != shared || known.key.texels != key.texels || known.key.paint != key.paint || known.key.mode != key.mode {
			if q.Features&render.Meshed != 0 {
				r.planMesh(f, batch, indices[n], from.Rect())
				continue
			}
			it.brush = r.findBrush(f, batch, q, detailOf(f, indices[n]), known)
		}
		area += box.Dx() * box.Dy()

		// Whether a sprite lies in one band or two cannot be predicted, so it is always
		// added to its last, and taken back if that is also its first.
		b := &bands[first]
		b.items = append(b.items, it)
		for i := first + 1; i < last; i++ {
			bands[i].items = append(bands[i].items, it)
		}
		b = &bands[last]
		b.items = append(b.items, it)
		b.items = b.items[:len(b.items)-1+min(last-first, 1)]
	}
	p.area += area
}

func (b *band) touches(box render.Box) bool {
	return box.X0 < b.right && box.X1 > b.left && int(box.Y0) < b.bottom && int(box.Y1) > b.top
}

// Do paints one band.
func (p *plan) Do(piece, thread int) {
	painter := p.painters[thread]
	b := &p.bands[p.busy[piece]]
	painter.overdrawn, painter.fill = p.overdrawn, p.fill
	painter.smudges, painter.shader.plan = nil, p
	if p.smudged && fewRuns(b.before[1:], p.dst.size.X*(b.bottom-b.top)/run, b) {
		painter.smudges = b.before
	}
	for _, area := range p.stale {
		area.Min.Y, area.Max.Y = max(area.Min.Y, b.top), min(area.Max.Y, b.bottom)
		painter.paintArea(p.dst.pix, p.dst.stride, area, b.items, p.brushes, p.background)
	}
}
