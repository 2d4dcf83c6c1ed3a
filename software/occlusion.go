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
	open    []uint32
	allOpen *allOpen
	shown   []shown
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
const minOverdraw = 2

// load is an estimate of the work in a window, in units of one pixel of a plain blend.
type load struct {
	painting float32 // to paint everything
	scanning float32
	hiding   float32 // the opaque pixels of all the items
}

// survey drops the items below the last one that replaces the whole window, reports
// whether there is one, and weighs the rest.
func (p *painter) survey(items []item) (rest []item, covered bool, l load) {
	w := p.window
	for i := len(items) - 1; i >= 0; i-- {
		it := &items[i]
		width, height := int(min(it.box.X1, w.X1))-int(max(it.box.X0, w.X0)), int(min(it.box.Y1, w.Y1))-int(max(it.box.Y0, w.Y0))
		if width <= 0 || height <= 0 {
			continue
		}
		area, cost, filled := float32(width*height), float32(1), float32(1)
		outlined := false
		if it.rich != 0 {
			x := &p.rich[it.rich-1]
			cost, outlined = x.cost(), x.rows != nil || x.features&render.Edged != 0
			if outlined {
				filled = 0.6
			}
		}
		if it.replaces && !outlined && width == w.Dx() && height == w.Dy() {
			return items[i:], true, l
		}
		l.painting += area * filled * cost
		l.scanning += area*scanCostPerPixel + scanCostPerItem
		if it.replaces {
			l.hiding += area * filled
		} else if it.hides {
			l.hiding += area * filled * it.src.solid
		}
	}
	return items, false, l
}

// These were fitted to the workloads of cmd/peerbench, over sprite sizes and counts.
const (
	scanCostPerPixel = 0.1
	scanCostPerItem  = 100
	// Under deep overdraw, about this many runs are painted for each run of the window.
	visibleLayers = 3
)

func (x *rich) cost() float32 {
	switch {
	case x.features&render.Linear != 0:
		return 10
	case x.features&render.Mapped != 0:
		return 4
	}
	return 2.5
}

func (p *painter) occlusionPays(l load) bool {
	depth := l.hiding / float32(p.window.Dx()*p.window.Dy())
	if depth < 1 {
		return false
	}
	// Sprites that are scattered at random leave about 1/depth of themselves in sight,
	// and whole runs make that more.
	seen := visibleLayers / (depth + 1)
	return l.painting*(1-seen) > l.scanning
}

// The most that is noted for one window. Items further back are painted whole.
const (
	mostRuns   = 1 << 18
	mostPixels = 1 << 19
)

func (p *painter) paintVisible(items []item) {
	j := &p.job
	stride := p.window.Dy() + run
	n := stride * wholeRuns(int(p.window.X1)-p.left)
	p.open = grown(p.open, n)
	p.open[0] = 1<<run - 1
	for filled := 1; filled < n; filled *= 2 {
		copy(p.open[filled:n], p.open[:filled])
	}
	j.Open, j.OpenStride = p.open, stride

	for len(items) > 0 && p.usedRuns < mostRuns && p.usedPixels < mostPixels {
		it := &items[len(items)-1]
		items = items[:len(items)-1]
		if !p.cut(it.box) {
			continue
		}
		j.RunAt, j.Closing = p.usedRuns, 0
		if it.hides || it.replaces {
			j.Closing = 1<<run - 1
		}
		closed := p.scan(it)
		if j.Count == 0 {
			continue
		}
		s := shown{item: it, first: int32(p.usedRuns), pixels: -1}
		if !closed && it.hides && it.rich != 0 && it.src.solid > 0 {
			s.pixels = int32(p.usedPixels)
			p.sampleAndClose(it)
		}
		if s.count = int32(j.Count); s.count > 0 {
			p.usedRuns += j.Count
			p.shown = append(p.shown, s)
		}
	}

	p.paintAll(items)
	for i := len(p.shown) - 1; i >= 0; i-- {
		if s := &p.shown[i]; s.pixels < 0 {
			p.paintRuns(s.item, int(s.first), int(s.count))
		} else {
			j.RunAt, j.Count, j.PackedAt = int(s.first), int(s.count), int(s.pixels)
			p.kernels.Blends[render.Normal](j)
		}
	}
	p.shown, p.usedRuns, p.usedPixels = p.shown[:0], 0, 0
}

// sampleAndClose finds which of a transformed item's open pixels are opaque by
// sampling them, and keeps the samples for when they are painted.
func (p *painter) sampleAndClose(it *item) {
	j, x := &p.job, &p.rich[it.rich-1]
	j.PackedAt = p.usedPixels
	p.reservePixels(j.Count * kernel.Width)
	p.sampler(it, x)(j)
	p.kernels.Close(j)
	if j.Count > 0 {
		p.applyEffects(it, x)
	}
	p.usedPixels += j.Count * kernel.Width
}
