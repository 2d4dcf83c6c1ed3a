// Package slotset has sets of slot numbers, at one bit a slot.
package slotset

import (
	"math/bits"
	"sync/atomic"

	"github.com/multiplane2d/multiplane/drawable/internal/grow"
)

const wordBits = 64

func bitOf(n uint32) uint64 { return 1 << (n % wordBits) }

// Set is a set for one goroutine. The zero value has room for no slot.
type Set struct{ words []uint64 }

// Grow makes room for the slots below n.
func (s *Set) Grow(n int) { s.words = grow.To(s.words, n/wordBits+1) }

// Add puts a slot in the set.
func (s *Set) Add(slot uint32) { s.words[slot/wordBits] |= bitOf(slot) }

// Take removes a slot, and reports whether it was there.
func (s *Set) Take(slot uint32) bool {
	word := &s.words[slot/wordBits]
	found := *word&bitOf(slot) != 0
	*word &^= bitOf(slot)
	return found
}

// Concurrent is a set that goroutines may add to at the same time. The zero value has
// room for no slot.
type Concurrent struct {
	words []uint64
	// summary has a bit for each of words that is not zero, so that finding a few
	// members among millions of slots is quick.
	summary []uint64
}

// Grow makes room for the slots below n.
func (c *Concurrent) Grow(n int) {
	c.words = grow.To(c.words, n/wordBits+1)
	c.summary = grow.To(c.summary, len(c.words)/wordBits+1)
}

// Add puts a slot in the set.
func (c *Concurrent) Add(slot uint32) {
	word := slot / wordBits
	atomic.OrUint64(&c.words[word], bitOf(slot))
	summary := &c.summary[word/wordBits]
	if atomic.LoadUint64(summary)&bitOf(word) == 0 {
		atomic.OrUint64(summary, bitOf(word))
	}
}

// Drain empties the set, and appends its members to list in ascending order.
// No goroutine may add meanwhile.
func (c *Concurrent) Drain(list []uint32) []uint32 {
	for i := range c.summary {
		for c.summary[i] != 0 {
			word := i*wordBits + takeLowest(&c.summary[i])
			for c.words[word] != 0 {
				list = append(list, uint32(word*wordBits+takeLowest(&c.words[word])))
			}
		}
	}
	return list
}

// takeLowest clears the lowest bit that is set in a word, and returns its position.
func takeLowest(word *uint64) int {
	position := bits.TrailingZeros64(*word)
	*word &= *word - 1
	return position
}
