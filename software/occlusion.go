package software

import (
	"slices"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// occlusion is a painter's means of leaving out what cannot be seen.
//
// It goes through the items from front to back with one bit for each pixel, open
// until an opaque pixel closes it, and notes each item's open runs. It then paints
// just those, from back to front as ever, so no pixel changes. Opaque pixels that had to be
// sampled to be found are painted at once, since nothing behind them will be.
type occlusion struct {
	open  []uint32
	shown []shown
	// The job's Runs and Packed are in use up to here.
	usedRuns, usedSamples int
}

// shown is some runs that can be seen.
type shown struct {
	item         *item // nil if the runs are those of any number of listed items
	first, count int32
	samples      int32 // where in Packed the runs' pixels are, or notSampled
}

const notSampled = -1

// surveyed is about how many of a window's items the choice of occlusion is made on.
const surveyed = 48

// occlusionPays estimates whether finding what shows costs less than it saves.
func (p *painter) occlusionPays(items []item) bool {
	j, t, lanes := &p.job, p.tuning, p.kernels.Lanes
	var painting, inRuns, scanning, hiding float32
	// An odd step does not fall in with items that alternate.
	step := len(items)/surveyed/2*2 + 1
	for i := len(items) - 1; i > 0; i -= step { // the first has nothing to hide
		if !j.Cut(items[i].Box) {
			continue
		}
		b, area := brushOf(&items[i]), float32(j.W*j.H)
		scanning += area * t.scanCostPerPixel
		if b.Listed != 0 {
			scanning += t.scanCostPerListItem
		} else {
			scanning += t.scanCostPerItem
		}
		vectors := float32((j.W + lanes - 1) / lanes * lanes * j.H)
		if b.outlined {
			area, vectors = area*outlinedShare, area*outlinedShare
		}
		painting += vectors * b.cost()
		if b.rect && b.hides && items[i].Box.Dx() >= sparseWidth {
			inRuns += vectors * wideRunShare
		} else {
			inRuns += vectors * max(b.cost(), 1)
		}
		hiding += area * b.hidingShare()
	}
	// Sprites that are scattered at random leave about 1/depth of themselves in sight,
	// and whole runs make that more.
	depth := hiding * float32(step) / float32((j.Right-j.Left)*(j.Bottom-j.Top))
	return scanning+inRuns*t.visibleLayers/(depth+1) < painting
}

// paintVisible paints as little of the items as can be seen.
func (p *painter) paintVisible(items []item) {
	j, o := &p.job, &p.occlusion
	p.counts[occluded]++
	unscanned := p.findVisible(items)
	for i := range items[:unscanned] {
		if it := &items[i]; j.Cut(it.Box) {
			j.RunAt, j.Closing = o.usedRuns, 0
			p.scan(it)
			p.paintRuns(it, j.RunAt, j.Count)
		}
	}

	j.Sprites = items
	for i := len(o.shown) - 1; i >= 0; i-- {
		s := &o.shown[i]
		j.RunAt, j.Count = int(s.first), int(s.count)
		switch {
		case s.item == nil:
			p.kernels.PaintSprites(j)
		case s.samples == notSampled:
			p.paintRuns(s.item, j.RunAt, j.Count)
		default:
			j.PackedAt = int(s.samples)
			p.kernels.Blends[render.Normal](j)
		}
	}
	o.shown, o.usedRuns, o.usedSamples = o.shown[:0], 0, 0
}

// findVisible notes what shows of the items. It returns how many at the back it had no room for.
func (p *painter) findVisible(items []item) int {
	j, o := &p.job, &p.occlusion
	stride := j.Bottom - j.Top + run
	words := stride * wholeRuns(j.Right-j.Origin)
	o.open = slices.Grow(o.open[:0], words)[:words]
	fill(o.open, wholeRun)
	j.Open, j.OpenStride = o.open, stride

	j.Sprites, j.SpriteAt, j.Notes = items, len(items), slices.Grow(j.Notes[:0], len(items))[:len(items)]
	for j.SpriteAt > 0 && o.usedRuns < p.tuning.mostRuns && o.usedSamples < p.tuning.mostSamples {
		s := shown{first: int32(o.usedRuns), samples: notSampled}
		j.RunAt, j.Count = o.usedRuns, 0
		if it := &items[j.SpriteAt-1]; it.Texels.Listed != 0 {
			reserveRuns(j, o.usedRuns+kernel.SpriteRuns)
			p.kernels.ScanSprites(j)
			p.counts[occludedSpriteList]++
		} else {
			j.SpriteAt--
			s.item, s.samples = it, p.scanVisible(it)
		}
		if j.Count > 0 {
			s.count = int32(j.Count)
			o.shown = append(o.shown, s)
			o.usedRuns += j.Count
		}
	}
	return j.SpriteAt
}

// scanVisible lists an item's open runs and closes the pixels that it hides. If it had
// to sample the item to find those, it returns where the samples are kept.
func (p *painter) scanVisible(it *item) (samples int32) {
	j, b := &p.job, brushOf(it)
	if !j.Cut(it.Box) {
		return notSampled
	}
	if b.outlined { // working out its edges is dear, and most are hidden altogether
		p.kernels.AnyOpen(j)
		if j.Count == 0 {
			return notSampled
		}
	}
	j.Closing = 0
	if b.hides || b.replaces {
		j.Closing = wholeRun
	}
	closed := p.scan(it)
	if closed || j.Count == 0 || b.rect || b.hidingShare() == 0 {
		return notSampled
	}
	p.reserveSamples(j.Count)
	p.sampler(it)(j)
	p.applyEffects(b)
	p.kernels.Close(j)
	p.counts[occludedBySampling]++
	p.occlusion.usedSamples += j.Count * run
	return int32(j.PackedAt)
}
