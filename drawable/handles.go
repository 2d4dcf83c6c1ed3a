package drawable

import (
	"fmt"
	"slices"
)

// handles issues slot numbers with generations, for drawables and for images.
//
// A slot's generation is odd while it is in use and even while it is free, and
// only odd ones are handed out. Slot 0 belongs to the system, so the zero
// handle matches nothing.
type handles struct {
	gens    []uint32
	free    []uint32
	lastGen uint32 // a slot released at this generation is never used again
	retired int
}

func newHandles(generations uint32) handles {
	const most = 1 << 31
	if generations == 0 || generations > most {
		generations = most
	}
	return handles{gens: []uint32{1}, lastGen: 2*generations - 1}
}

func (h *handles) alive(slot, gen uint32) bool {
	return uint(slot) < uint(len(h.gens)) && h.gens[slot] == gen
}

func (h *handles) inUse(slot uint32) bool { return h.gens[slot]&1 != 0 }

func (h *handles) live() int { return len(h.gens) - 1 - len(h.free) - h.retired }

// take returns the most recently freed slot, whose memory is the likeliest to
// be in cache, or else a new one at the end.
func (h *handles) take() (slot, gen uint32) {
	if n := len(h.free); n > 0 {
		slot, h.free = h.free[n-1], h.free[:n-1]
	} else {
		slot = uint32(len(h.gens))
		h.gens = append(h.gens, 0)
	}
	h.gens[slot]++
	return slot, h.gens[slot]
}

func (h *handles) give(slot uint32) {
	if h.gens[slot] == h.lastGen {
		h.retired++
	} else {
		h.free = append(h.free, slot)
	}
	h.gens[slot]++
}

// grown returns s with at least n elements; new ones are zero.
func grown[T any](s []T, n int) []T {
	if old := len(s); n > old {
		s = slices.Grow(s, n-old)[:n] // under the race detector, appending a make always allocates
		clear(s[old:])
	}
	return s
}

// handle names an entry of a [pool].
type handle struct{ slot, gen uint32 }

func (h handle) describe(kind string) string {
	return fmt.Sprintf("%s %d.%d", kind, h.slot, (uint64(h.gen)+1)/2)
}

// pool holds a system's geometries or its materials. A slot number is also the entry's index in frames.
type pool[T any] struct {
	handles
	entries  []*T
	released []uint32 // since the last frame
}

func (p *pool[T]) has(h handle) bool { return p.alive(h.slot, h.gen) }

func (p *pool[T]) find(h handle) *T {
	if !p.has(h) {
		return nil
	}
	return p.entries[h.slot]
}

func (p *pool[T]) all(yield func(handle, *T) bool) {
	for i, entry := range p.entries {
		if entry != nil && !yield(handle{uint32(i), p.gens[i]}, entry) {
			return
		}
	}
}

func (p *pool[T]) add(entry *T) handle {
	slot, gen := p.take()
	p.entries = grown(p.entries, int(slot)+1)
	p.entries[slot] = entry
	return handle{slot, gen}
}

func (p *pool[T]) release(h handle) {
	p.entries[h.slot], p.released = nil, append(p.released, h.slot)
	p.give(h.slot)
}

// dropReleased zeroes a frame's copies of what was released, and returns how many there were.
func dropReleased[T, Copy any](p *pool[T], copies []Copy) uint64 {
	n := len(p.released)
	for _, i := range p.released {
		if int(i) < len(copies) {
			clear(copies[i : i+1])
		}
	}
	p.released = p.released[:0]
	return uint64(n)
}
