package software

import (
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
	tuning  *tuning
	off     bool
	store   blockStore
	buckets []*prepared // a hash table; nil until a look is prepared

	frame     uint64
	allowance int // pixels that may still be prepared in this frame
}

// prepared is one look. Once it is made it is seldom written, so every core keeps it in its cache.
type prepared struct {
	// brush paints from source or, if the look is a copy of its texels, from the image.
	brush brush

	hash   uint64
	next   *prepared // in its bucket
	block  *block
	look   look
	usedIn lastUse // roughly
	source source
	detail render.Detail
}

func (e *prepared) noteUse(frame uint64, t *tuning) {
	if e.usedIn.age(frame) > t.restFrames/2 {
		e.usedIn.note(frame)
	}
	e.block.usedIn.note(frame)
}

const bucketCount = 1 << 13

// init takes a budget in bytes, which is negative to turn the cache off.
func (c *preparedCache) init(t *tuning, budget int) {
	*c = preparedCache{tuning: t, off: budget < 0, store: blockStore{tuning: t, budget: budget, forget: c.unlink}}
}

func (c *preparedCache) usage() (bytes, evictions int) { return c.store.bytes, c.store.evictions }

func (c *preparedCache) nextFrame() {
	c.frame++
	c.allowance = c.tuning.blockPixels
	c.store.relieve(c.frame)
}

// forgetOutdated lets go of the pixels of images that have been released or replaced.
func (c *preparedCache) forgetOutdated() {
	for _, b := range c.store.blocks {
		for i := range b.entries {
			e := &b.entries[i]
			if src := e.brush.src; src != nil && src != &e.source && src.version.Load() != e.look.version {
				e.brush, e.look = brush{}, look{}
			}
		}
	}
}

func (c *preparedCache) clear() { c.store.free(c.frame, 0) }

// tidy frees the memory that has not been drawn from for a long time, and reports whether it freed any.
// It waits until most blocks are idle, because a game whose need swings by a few blocks would
// otherwise free and make them for ever.
func (c *preparedCache) tidy() bool {
	c.forgetOutdated()
	if !c.store.mostlyIdle(c.frame, c.tuning.tidyFrames) {
		return false
	}
	return c.store.free(c.frame, c.tuning.tidyFrames)
}

// suits reports whether a quad's look may be prepared.
func (c *preparedCache) suits(q *render.Quad, detail *render.Detail, src *source) bool {
	if c.off || q.Features&(render.Solid|render.Shaded|render.Custom) != 0 || src.isTarget {
		return false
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
			e.noteUse(c.frame, c.tuning)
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
	stride, planeWords := copyLayout(width, height)
	pixels := stride*height + 2*planeWords
	work := pixels
	if isCopy(q) {
		pixels, work = 0, width*height
	}
	if work > c.allowance {
		return false
	}
	b := c.store.withRoom(pixels, c.frame)
	if b == nil {
		return false
	}
	c.allowance -= work
	e, memory := b.add(pixels)
	e.noteUse(c.frame, c.tuning)
	if c.buckets == nil {
		c.buckets = make([]*prepared, bucketCount)
	}
	e.hash, e.look, e.next = hash, l, c.buckets[hash%bucketCount]
	c.buckets[hash%bucketCount] = e
	if detail != nil {
		e.detail = *detail
	}
	if isCopy(q) {
		p.setBrush(&e.brush, *q, src, measure(src, q.Src, q.Blend))
	} else {
		e.paint(memory, q, detail, src, p)
	}
	return true
}

// copyLayout returns the stride of a prepared copy, and the length of each of its planes.
func copyLayout(width, height int) (stride, planeWords int) {
	return wholeRuns(width) * run, wholeRuns(kernel.PlaneWords(width, height)) * run
}

// paint makes the copy and its planes in the memory that it is given.
func (e *prepared) paint(memory []render.Pixel, q *render.Quad, detail *render.Detail, src *source, p *painter) {
	width, height := int(q.W), int(q.H)
	stride, planeWords := copyLayout(width, height)
	words := unsafe.Slice((*uint32)(&memory[stride*height]), 2*planeWords)
	e.source = source{
		pix: memory[:stride*height], stride: stride, width: width, height: height, staleRows: height,
		planes: kernel.Planes{Visible: words[:planeWords], Solid: words[planeWords:]},
	}
	p.render(&e.source, q, detail, src)
	p.updatePlanes(&e.source)
	copied := render.Quad{W: q.W, H: q.H, Src: render.Box{X1: q.W, Y1: q.H}, Color: render.White, Blend: q.Blend}
	p.setBrush(&e.brush, copied, &e.source, measure(&e.source, copied.Src, q.Blend))
}

func (c *preparedCache) unlink(e *prepared) {
	link := &c.buckets[e.hash%bucketCount]
	for *link != e {
		link = &(*link).next
	}
	*link = e.next
}
