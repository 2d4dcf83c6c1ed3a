package drawable

import (
	"math/bits"
	"sync/atomic"
)

// dirtySet is a set of slots that goroutines may add to at the same time. Each
// bit of summary stands for a word of words, so visiting a few members among
// millions of slots is quick.
type dirtySet struct{ words, summary []uint64 }

func (d *dirtySet) grow(slots int) {
	d.words = grown(d.words, slots/64+1)
	d.summary = grown(d.summary, slots/(64*64)+1)
}

func (d *dirtySet) add(slot uint32) {
	word := slot / 64
	atomic.OrUint64(&d.words[word], 1<<(slot%64))
	if bit := uint64(1) << (word % 64); atomic.LoadUint64(&d.summary[word/64])&bit == 0 {
		atomic.OrUint64(&d.summary[word/64], bit)
	}
}

func (d *dirtySet) has(slot uint32) bool { return d.words[slot/64]>>(slot%64)&1 != 0 }

func (d *dirtySet) usedWords(yield func(int) bool) {
	for i, set := range d.summary {
		for ; set != 0; set &= set - 1 {
			if !yield(i*64 + bits.TrailingZeros64(set)) {
				return
			}
		}
	}
}

// all yields the members in ascending order.
func (d *dirtySet) all(yield func(uint32) bool) {
	for word := range d.usedWords {
		for set := d.words[word]; set != 0; set &= set - 1 {
			if !yield(uint32(word*64 + bits.TrailingZeros64(set))) {
				return
			}
		}
	}
}

func (d *dirtySet) reset() {
	for word := range d.usedWords {
		d.words[word] = 0
	}
	clear(d.summary)
}
