package drawable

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
	if n > len(s) {
		s = append(s, make([]T, n-len(s))...)
	}
	return s
}
