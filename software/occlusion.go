package software

import (
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// occlusion is a painter's means of leaving out what cannot be seen.
//
// It goes through the items from front to back with one bit for each pixel, open
// until an opaque pixel closes it, and notes each item's open runs. It then paints
// just those, from back to front as ever, so no pixel changes.
type occlusion struct {
	overdrawn bool // the pass is, as a whole
	open      []uint32
	shown     []shown
	// The job's Runs and Packed are in use up to here.
	usedRuns, usedPixels int
}

// shown is the part of an item that can be seen.
type shown struct {
	item         *item
	first, count int32
	pixels       int32 // where in Packed its runs' pixels are, if already sampled; else -1
}

// minOverdraw is how many times over a pass must cover its pixels for occlusion
// to be worth a thought.
const minOverdraw = 3

// These were fitted to the workloads of cmd/peerbench, over sprite sizes and
// counts. Costs are in pixels of a plain blend.
const (
	scanCostPerPixel = 0.15
	scanCostPerItem  = 270
	// Under deep overdraw, about this many runs are painted for each run of the window.
	visibleLayers = 2.8
	// The decision is made on about this many of a window's items.
	surveyed = 64
)

func (b *brush) cost() float32 {
	switch {
	case b.features&render.Custom != 0:
		return 100
	case b.features&render.Linear != 0:
		return 16
	case b.features&render.Mapped != 0:
		return 8
	case !b.rect:
		return 2.5
	}
	return 1
}

func (p *painter) occlusionPays(items []item) bool {
	if !p.overdrawn {
		return false
	}
	var painting, scanning, hiding float32
	step := len(items)/surveyed | 1
	for i := len(items) - 1; i > 0; i -= step { // the first has nothing to hide
		if !p.cut(items[i].box) {
			continue
		}
		b, area := &p.brushes[items[i].brush], float32(p.job.W*p.job.H)
		scanning += area*scanCostPerPixel + scanCostPerItem
		if b.outlined {
			area *= 0.6
		}
		painting += area * b.cost()
		if b.replaces {
			hiding += area
		} else if b.hides {
			hiding += area * b.src.solid
		}
	}
	// Sprites that are scattered at random leave about 1/depth of themselves in sight,
	// and whole runs make that more.
	depth := hiding * float32(step) / float32(p.window.Dx()*p.window.Dy())
	return painting*(1-visibleLayers/(depth+1)) > scanning
}

// The most that is noted for one window. Items further back are painted whole.
const (
	mostRuns   = 1 << 18
	mostPixels = 1 << 20
)

func (p *painter) paintVisible(items []item) {
	j := &p.job
	stride := p.window.Dy() + run
	n := stride * wholeRuns(int(p.window.X1)-p.left)
	p.open = grown(p.open, n)
	fill(p.open[:n], wholeRun)
	j.Open, j.OpenStride = p.open, stride

	// A backdrop is painted whole. That brings the window into the cache in order, where the
	// runs above it would each wait for their own line.
	whole := 0
	if p.tiledOver(items[:1]) && p.brushes[items[0].brush].rect {
		whole = 1
	}
	for len(items) > whole && p.usedRuns < mostRuns && p.usedPixels < mostPixels {
		it := &items[len(items)-1]
		items = items[:len(items)-1]
		if !p.cut(it.box) {
			continue
		}
		b := &p.brushes[it.brush]
		j.RunAt, j.Closing = p.usedRuns, 0
		if b.hides || b.replaces {
			j.Closing = wholeRun
		}
		closed := p.scan(it, b)
		if j.Count == 0 {
			continue
		}
		s := shown{item: it, first: int32(p.usedRuns), pixels: -1}
		if !closed && b.hides && !b.rect && b.src.solid > 0 {
			s.pixels = int32(p.usedPixels)
			p.sampleAndClose(it, b)
		}
		if s.count = int32(j.Count); s.count > 0 {
			p.usedRuns += j.Count
			p.shown = append(p.shown, s)
		}
	}

	p.paintAll(items)
	for i := len(p.shown) - 1; i >= 0; i-- {
		if s := &p.shown[i]; s.pixels < 0 {
			p.paintRuns(s.item, &p.brushes[s.item.brush], int(s.first), int(s.count))
		} else {
			j.RunAt, j.Count, j.PackedAt = int(s.first), int(s.count), int(s.pixels)
			p.kernels.Blends[render.Normal](j)
		}
	}
	p.shown, p.usedRuns, p.usedPixels = p.shown[:0], 0, 0
}

// sampleAndClose finds which of a transformed item's open pixels are opaque by
// sampling them, and keeps the samples for when they are painted.
func (p *painter) sampleAndClose(it *item, b *brush) {
	j := &p.job
	j.PackedAt = p.usedPixels
	p.reservePixels(j.Count * kernel.Width)
	p.sampler(it, b)(j)
	p.kernels.Close(j)
	if j.Count > 0 {
		p.applyEffects(b)
	}
	p.usedPixels += j.Count * kernel.Width
}
