package software

import (
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// preparedCache keeps what is known about the looks that come up again and again: the
// shape of each, and the pixels of those that are transformed or recoloured, so that
// drawing one costs a plain blit.
//
// Planners only read it, side by side. It is added to once they have finished.
type preparedCache struct {
	tuning *tuning
	budget int // in bytes; negative if it is off
	bytes  int

	frame     uint64
	allowance int // pixels that may still be prepared in this frame
	buckets   []*prepared
	blocks    []*block
	filling   *block
	evictions int
}

// prepared is one look.
type prepared struct {
	hash  uint64
	next  *prepared // in its bucket
	block *block
	look  look
	shape shape
	// brush paints from source. Neither is set if the look is a copy of its texels.
	brush  brush
	source source
	detail render.Detail
}

// block is memory for prepared looks. It is taken back whole, so that looks can
// come and go for ever with no allocation.
type block struct {
	pix     []render.Pixel // nil until a look needs any
	used    int
	entries []prepared
	usedIn  atomic.Uint64 // the last frame in which it was drawn from
}

const bucketCount = 1 << 13

func (c *preparedCache) usage() (bytes, evictions int) { return c.bytes, c.evictions }

func (c *preparedCache) nextFrame() {
	c.frame++
	c.allowance = c.tuning.blockPixels
}

func (c *preparedCache) reset() {
	*c = preparedCache{tuning: c.tuning, budget: c.budget, frame: c.frame, evictions: c.evictions}
}

// suits reports whether a quad's look may be prepared.
func (c *preparedCache) suits(q *render.Quad, detail *render.Detail, src *source) bool {
	if c.budget < 0 || q.Features&(render.Solid|render.Shaded|render.Custom) != 0 || src.isTarget() {
		return false
	}
	if isCopy(q) && (src.opaque || !q.Blend.IgnoresClear()) {
		return false // there is nothing to find out
	}
	// Outside its edges a copy is clear, which some modes would not leave alone. A
	// triangle, whose fourth edge is zero, fills too little of its box.
	if q.Features&render.Edged != 0 && (!q.Blend.IgnoresClear() || detail.Edges[3] == render.Edge{}) {
		return false
	}
	area := int(q.W) * int(q.H)
	return area >= c.tuning.smallestPrepared && area <= c.tuning.blockPixels
}

// find returns nil if a look is not prepared.
func (c *preparedCache) find(l *look, detail *render.Detail, hash uint64) *prepared {
	if c.buckets == nil {
		return nil
	}
	for e := c.buckets[hash%bucketCount]; e != nil; e = e.next {
		if e.hash == hash && e.look == *l && (detail == nil || e.detail == *detail) {
			if e.block.usedIn.Load() != c.frame { // storing always would make the cores fight over it
				e.block.usedIn.Store(c.frame)
			}
			return e
		}
	}
	return nil
}

// add prepares a quad's look, and reports false if there is no time or memory to spare for it.
func (c *preparedCache) add(q *render.Quad, detail *render.Detail, src *source, p *painter) bool {
	l := lookOf(q, src)
	hash := l.hash(detail)
	if c.find(&l, detail, hash) != nil {
		return true // another planner asked first
	}
	width, height := int(q.W), int(q.H)
	stride, planeWords := wholeRuns(width)*run, wholeRuns(kernel.PlaneWords(width, height))*run
	pixels := stride*height + 2*planeWords
	if isCopy(q) {
		pixels = 0
	}
	if max(pixels, width*height) > c.allowance || !c.makeRoom(pixels) {
		return false
	}
	c.allowance -= max(pixels, width*height)
	e, memory := c.filling.add(pixels)
	e.block.usedIn.Store(c.frame)
	if c.buckets == nil {
		c.buckets = make([]*prepared, bucketCount)
	}
	e.hash, e.look, e.next = hash, l, c.buckets[hash%bucketCount]
	c.buckets[hash%bucketCount] = e
	if detail != nil {
		e.detail = *detail
	}
	if isCopy(q) {
		e.shape = measure(src, q.Src, q.Blend)
		return true
	}

	words := unsafe.Slice((*uint32)(&memory[stride*height]), 2*planeWords)
	e.source = source{
		pix: memory[:stride*height], stride: stride, width: width, height: height, staleBottom: height,
		planes: kernel.Planes{Visible: words[:planeWords], Solid: words[planeWords:]},
	}
	p.render(&e.source, q, detail, src)
	p.updatePlanes(&e.source)
	copied := render.Quad{W: q.W, H: q.H, Src: render.Box{X1: q.W, Y1: q.H}, Color: render.White, Blend: q.Blend}
	e.shape = measure(&e.source, copied.Src, q.Blend)
	p.setBrush(&e.brush, copied, &e.source, e.shape)
	return true
}

func (b *block) add(pixels int) (*prepared, []render.Pixel) {
	b.entries = append(b.entries, prepared{block: b})
	b.used += pixels
	return &b.entries[len(b.entries)-1], b.pix[b.used-pixels : b.used]
}

func (b *block) bytes() int { return 4*len(b.pix) + cap(b.entries)*int(unsafe.Sizeof(prepared{})) }

// makeRoom sees that the block being filled can take a look of so many pixels.
func (c *preparedCache) makeRoom(pixels int) bool {
	b := c.filling
	if b == nil || b.used+pixels > c.tuning.blockPixels || len(b.entries) == cap(b.entries) {
		b = c.emptyBlock()
	}
	if b == nil {
		return false
	}
	c.filling = b
	if pixels == 0 || b.pix != nil {
		return true
	}
	// The first block is always allowed, which rounds a small budget up.
	if len(c.blocks) > 1 && c.bytes+4*c.tuning.blockPixels > c.budget {
		c.filling = c.restedBlock(true)
		return c.filling != nil
	}
	b.pix = aligned(c.tuning.blockPixels)
	c.bytes += 4 * len(b.pix)
	return true
}

// emptyBlock takes back a block that has rested, or else makes one if the budget allows.
func (c *preparedCache) emptyBlock() *block {
	if b := c.restedBlock(false); b != nil {
		return b
	}
	if len(c.blocks) > 0 && c.bytes+4*c.tuning.blockPixels > c.budget {
		c.allowance = 0
		return nil
	}
	b := &block{entries: make([]prepared, 0, c.tuning.blockEntries)}
	c.blocks = append(c.blocks, b)
	c.bytes += b.bytes()
	return b
}

// restedBlock empties and returns a block that has not been drawn from lately, if there is one.
func (c *preparedCache) restedBlock(withPixels bool) *block {
	for _, b := range c.blocks {
		if c.frame-b.usedIn.Load() > c.tuning.restFrames && (b.pix != nil || !withPixels) {
			c.evictions += len(b.entries)
			c.empty(b)
			return b
		}
	}
	return nil
}

func (c *preparedCache) empty(b *block) {
	for i := range b.entries {
		e := &b.entries[i]
		link := &c.buckets[e.hash%bucketCount]
		for *link != e {
			link = &(*link).next
		}
		*link = e.next
	}
	clear(b.entries)
	b.entries, b.used = b.entries[:0], 0
}

// tidy frees the blocks that have not been drawn from for a long time, and reports whether there were any.
func (c *preparedCache) tidy() bool {
before := len(c.blocks)
	c.blocks = slices.DeleteFunc(c.blocks, func(b *block) bool {
		if c.frame-b.usedIn.Load() <= c.tuning.tidyFrames {
			return false
		}
		c.empty(b)
		c.bytes -= b.bytes()
		if c.filling == b {
			c.filling = nil
		}
		return true
	})
	return len(c.blocks) < before
}
