package software

import (
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// planner turns some consecutive quads of a pass into items, and sorts those into bands.
// Several planners work side by side, so each writes only to memory of its own.
type planner struct {
	planning

	items          [][]item // by band
	area           int64    // of all the items
	brushes        arena[brush]
	earlierBrushes int // those of earlier passes
	parts          arena[meshPart]
	recipes        recipes
	pending        [128]item // not yet sorted into bands

	// What it asks to have done once all planners have finished.
	unclassified []*source // their planes are stale
	wishes       []wish
	sightings    sightings

	counts counters
}

// planning is what all planners share.
type planning struct {
	tuning     *tuning
	plan       *plan
	images     *images
	prepared   *preparedCache
	fullPlanes *kernel.Planes
	// coloringIsCheap is set if the kernels have vectors.
	coloringIsCheap bool
}

// wish is a quad whose look is worth preparing.
type wish struct {
	quad   *render.Quad
	detail *render.Detail
	urgent bool // it is common enough in this pass to plan again
}

// planQuads plans those of the pass from one position in its list up to another.
func (p *planner) planQuads(from, to int) {
	if p.brushes.len() > p.tuning.mostBrushes {
		p.forget()
	}
	clear(p.wishes)
	p.wishes, p.area, p.earlierBrushes = p.wishes[:0], 0, p.brushes.len()
	p.items = grown(p.items[:cap(p.items)], len(p.plan.bands))[:len(p.plan.bands)]
	for i := range p.items {
		p.items[i] = p.items[i][:0]
	}
	for i := 0; to > 0; i++ {
		batch := &p.plan.pass.Batches[i]
		if from < len(batch.Quads) {
			p.planBatch(batch, max(from, 0), min(to, len(batch.Quads)))
		}
		from -= len(batch.Quads)
		to -= len(batch.Quads)
	}
}

// forget lets go of the brushes, which the passes of a frame share, and of all else that points into it.
func (p *planner) forget() {
	p.recipes.forget()
	p.brushes.reset()
	p.parts.reset()
	clear(p.unclassified)
	clear(p.wishes)
	p.unclassified, p.wishes = p.unclassified[:0], p.wishes[:0]
}

// output returns how much there is to paint.
func (p *planner) output() (area int64, newBrushes, items int) {
	for _, list := range p.items {
		items += len(list)
	}
	return p.area, p.brushes.len() - p.earlierBrushes, items
}

// classify has a painter make the planes that the brushes lack.
func (p *planner) classify(painter *painter) {
	for _, src := range p.unclassified {
		painter.updatePlanes(src)
	}
	clear(p.unclassified)
	p.unclassified = p.unclassified[:0]
}

// grantWishes has a painter prepare looks, and reports whether any is worth planning again for.
func (p *planner) grantWishes(painter *painter) (again bool) {
	for _, w := range p.wishes {
		granted := p.prepared.add(w.quad, w.detail, p.images.source(p.plan.frame, w.quad.Image), painter)
		again = again || granted && w.urgent
	}
	return again
}

func (p *planner) planBatch(batch *render.Batch, from, to int) {
	plan := p.plan
	origin := packSides(plan.origin.X, plan.origin.Y, plan.origin.X, plan.origin.Y)
	for from < to {
		index, box := batch.Quads[from], pack(&batch.Boxes[from])-origin
		if plan.partial && !plan.touches(box.box()) {
			from++
			continue
		}
		known := 0
		if !plan.partial && batch.Rows == nil && plan.frame.Quads[index].Features&render.Detailed == 0 {
			end := min(from+len(p.pending), to)
			known = p.takeKnown(batch.Boxes[from:end], batch.Quads[from:end], origin)
		}
		if known > 0 {
			p.sortIntoBands(p.pending[:known])
			from += known
		} else {
			p.planQuad(batch, index, box)
			from++
		}
	}
}

// takeKnown makes pending items of quads until one is clipped or has no recipe, and returns
// how many. Most quads go this way, so it is a loop of its own that calls nothing.
func (p *planner) takeKnown(boxes []render.Box, indices []uint32, origin packedBox) int {
	quads, pending := p.plan.frame.Quads, p.pending[:len(indices)]
	boxes = boxes[:len(indices)]
	for n, index := range indices {
		q, box := &quads[index], pack(&boxes[n])
		b := p.recipes.find(recipeOf(q))
		if b == nil || box.size() != packSize(q.W, q.H) {
			return n
		}
		(box - origin + b.inset).storeIn(&pending[n].Box)
		pending[n].Texels = &b.Texels
	}
	return len(indices)
}

func (p *planner) sortIntoBands(items []item) {
	bands, bandOfRow, area := p.items, p.plan.bandOfRow, p.area
	for i := range items {
		it := &items[i]
		area += pack(&it.Box).size().area()
		first, last := int(bandOfRow[it.Box.Y0]), int(bandOfRow[it.Box.Y1-1])
		top, bottom := &bands[first], &bands[last]
		topCount, bottomCount := len(*top), len(*bottom)
		if last-first > 1 || topCount == cap(*top) || bottomCount == cap(*bottom) {
			for band := first; band <= last; band++ {
				bands[band] = append(bands[band], *it)
			}
			continue
		}
		// Whether a sprite lies in one band or two cannot be predicted, so it is always written
		// twice. Both counts were read first, so in one band both go to the same place.
		*top = (*top)[:topCount+1]
		*bottom = (*bottom)[:bottomCount+1]
		copyItem(&(*top)[topCount], it)
		copyItem(&(*bottom)[bottomCount], it)
	}
	p.area = area
}

// copyItem takes two stores, where an assignment would take five.
func copyItem(to, from *item) {
	pack(&from.Box).storeIn(&to.Box)
	to.Texels = from.Texels
}

func (p *planner) addItem(box packedBox, b *brush) {
	box.storeIn(&p.pending[0].Box)
	p.pending[0].Texels = &b.Texels
	p.sortIntoBands(p.pending[:1])
}

// planQuad adds any quad, of which box shows on the surface.
func (p *planner) planQuad(batch *render.Batch, index uint32, box packedBox) {
	q, detail := &p.plan.frame.Quads[index], detailOf(p.plan.frame, index)
	if q.Features&render.Meshed != 0 {
		p.planMesh(batch, q, detail, box.box().Rect())
		return
	}
	var b *brush
	if detail == nil {
		b = p.recipes.find(recipeOf(q))
	}
	if b == nil {
		b = p.findBrush(batch, q, detail)
	}
	if box.size() == packSize(q.W, q.H) && batch.Rows == nil {
		p.addItem(box+b.inset, b)
	} else {
		p.addClipped(batch, q, b, box.box())
	}
}

// addClipped adds the part of a quad that is inside both clip and its brush's margin.
func (p *planner) addClipped(batch *render.Batch, q *render.Quad, b *brush, clip render.Box) {
	anchor, inner := batch.Anchor(q).Sub(p.plan.origin), (packSides(0, 0, int(q.W), int(q.H)) + b.inset).box()
	x, y := anchor.X+int(inner.X0), anchor.Y+int(inner.Y0)
	left, top := max(x, int(clip.X0)), max(y, int(clip.Y0))
	right, bottom := min(x+inner.Dx(), int(clip.X1)), min(y+inner.Dy(), int(clip.Y1))
	if left >= right || top >= bottom {
		return
	}
	skips := (left > x || top > y) && b.features&(render.Mapped|render.Solid) == 0
	if skips || batch.Rows != nil {
		own := p.brushes.add() // the brush may be shared
		*own = *b
		b = own
		b.skip(left-x, top-y)
	}
	if batch.Rows != nil {
		b.clipTo(batch)
	}
	p.addItem(packSides(left, top, right, bottom), b)
}

// findBrush returns a brush for a quad that has no recipe yet.
func (p *planner) findBrush(batch *render.Batch, q *render.Quad, detail *render.Detail) *brush {
	src := p.images.source(p.plan.frame, q.Image)
	entry, undecided := p.findPrepared(q, detail, src)
	var b *brush
	switch {
	case entry == nil:
		b = p.newBrush(batch, q, detail, src)
	case isCopy(q):
		b = &entry.brush
		p.askForPlanes(src)
		p.counts[usedMeasuredShape]++
	default:
		b = &entry.brush
		p.counts[usedPreparedCopy]++
	}
	if detail == nil && !undecided {
		p.recipes.add(recipeOf(q), b)
	}
	return b
}

// findPrepared returns nil unless a quad's look is prepared, and wishes for those that keep
// coming up. It also reports whether more quads with the look could change its mind in this pass.
func (p *planner) findPrepared(q *render.Quad, detail *render.Detail, src *source) (entry *prepared, undecided bool) {
	if !p.prepared.suits(q, detail, src) {
		return nil, false
	}
	l := lookOf(q, src)
	hash := l.hash(detail)
	if entry := p.prepared.find(&l, detail, hash); entry != nil {
		return entry, false
	}
	longestGap, enoughFrames := uint16(sightingLife), p.tuning.framesToPrepare
	if p.coloringIsCheap && q.Features == 0 && !isCopy(q) {
		longestGap, enoughFrames = 1, p.tuning.framesToPrepareColored
	}
	seen := p.sightings.see(hash, p.prepared.frame, longestGap)
	urgent := seen.uses == p.tuning.usesToPrepare && !isCopy(q)
	if urgent || seen.uses == 1 && seen.frames >= enoughFrames {
		p.wishes = append(p.wishes, wish{q, detail, urgent})
	}
	return nil, !isCopy(q) && seen.uses > 0 && seen.uses < p.tuning.usesToPrepare
}

func (p *planner) newBrush(batch *render.Batch, q *render.Quad, detail *render.Detail, src *source) *brush {
	if q.Features&render.Custom != 0 {
		p.images.fetchParams(p.plan.frame, detail)
	}
	p.askForPlanes(src)
	b := p.brushes.add()
	b.set(q, detail, src, unmeasured(src), p.fullPlanes)
	b.anchor = batch.Anchor(q).Sub(p.plan.origin)
	return b
}

func (p *planner) askForPlanes(src *source) {
	if last := len(p.unclassified) - 1; src.planesAreStale() && (last < 0 || p.unclassified[last] != src) {
		p.unclassified = append(p.unclassified, src)
	}
}
