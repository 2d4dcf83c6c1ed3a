package zorder

import (
	"math"
	"math/bits"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/grow"
)

// Sorter holds the memory that sorting needs, for any number of orders in turn.
//
// It scales depths to whole ranks and sorts those by radix, in two passes. Depths in a
// game are usually spread evenly, and then few keys share a rank and need comparing.
type Sorter struct {
	// Plain makes it sort every key afresh, by comparison.
	Plain bool

	keys         []Key
	items, spare []item
	low, high    []uint32 // the counts of each value of the two digits
}

// item has a key's rank in its upper half, and its number in the lower.
type item uint64

func newItem(rank, number uint32) item { return item(rank)<<32 | item(number) }
func (i item) rank() uint32            { return uint32(i >> 32) }
func (i item) number() uint32          { return uint32(i) }

const (
	fewItems      = 24 // insertion sort wins up to here
	mostRounds    = 4  // keys that still share a rank after so many are sorted by comparison
	mostDigitBits = 11 // the counts of wider digits would not stay in the first cache
)

// Sort brings o's sequence up to date.
func (s *Sorter) Sort(o *Order) {
	s.keys = o.keys
	if s.Plain {
		for number := range o.changed {
			o.changed[number] = true
		}
	}
	s.items = grow.To(s.items, len(o.keys))
	items, count := s.items, 0
	for number, changed := range o.changed {
		// Each is written, and kept only if it changed, since that cannot be predicted.
		items[count] = newItem(0, uint32(number))
		if changed {
			count++
		}
	}
	items = items[:count]
	if s.Plain {
		s.sortByComparison(items)
	} else {
		s.sort(items, 0)
	}

	kept := o.sequence[:0]
	if len(items) < len(o.keys) {
		for _, number := range o.sequence {
			if !o.changed[number] {
				kept = append(kept, number)
			}
		}
	}
	clear(o.changed)
	o.sequence = s.merge(kept, items)
	s.keys = nil
}

// merge puts sorted items into a sorted sequence. It works from the end, so that it needs no other memory.
func (s *Sorter) merge(sequence []uint32, items []item) []uint32 {
	old := len(sequence)
	sequence = slices.Grow(sequence, len(items))[:old+len(items)]
	next := len(items) - 1
	for ; next >= 0 && old > 0; next-- {
		number := items[next].number()
		for old > 0 && s.keys[number].before(&s.keys[sequence[old-1]]) {
			sequence[old+next] = sequence[old-1]
			old--
		}
		sequence[old+next] = number
	}
	for i, it := range items[:next+1] {
		sequence[i] = it.number()
	}
	return sequence
}

func (s *Sorter) sort(items []item, round int) {
	if len(items) <= fewItems {
		s.sortByInsertion(items)
		return
	}
	if s.sorted(items) {
		return
	}
	// Two digits of this width give some tens of ranks for each item.
	digitBits := min(bits.Len(uint(len(items)))/2+3, mostDigitBits)
	if round == mostRounds || !s.rank(items, digitBits) {
		s.sortByComparison(items)
		return
	}
	s.sortByRank(items, digitBits)
	for start := firstTie(items); start < len(items); start = firstTie(items) {
		end := start + 2
		for end < len(items) && items[end].rank() == items[start].rank() {
			end++
		}
		s.sort(items[start:end], round+1)
		items = items[end:]
	}
}

// firstTie returns the index of the first item that shares its rank with the next, or else their number.
func firstTie(items []item) int {
	for i := 1; i < len(items); i++ {
		if items[i].rank() == items[i-1].rank() {
			return i - 1
		}
	}
	return len(items)
}

func (s *Sorter) sorted(items []item) bool {
	for i := 1; i < len(items); i++ {
		if s.keys[items[i].number()].before(&s.keys[items[i-1].number()]) {
			return false
		}
	}
	return true
}

// value returns a number that never falls from back to front: the depth or, among keys
// of one depth, the rest of the key.
func (k *Key) value(oneDepth bool) float64 {
	if oneDepth {
		return float64(int64(k.Tie)<<32 + int64(k.Born))
	}
	return k.Z
}

func (s *Sorter) valueRange(items []item, oneDepth bool) (lowest, highest float64) {
	lowest, highest = math.Inf(1), math.Inf(-1)
	keys := s.keys
	for _, it := range items {
		// A new extreme is rare, so one predictable branch is quicker than min and max.
		if value := keys[it.number()].value(oneDepth); value < lowest || value > highest {
			lowest, highest = min(lowest, value), max(highest, value)
		}
	}
	return lowest, highest
}

// rank spreads the items over the ranks that two digits can hold, and counts the digits.
// It returns false if their values are too close together, or too far apart, to scale.
func (s *Sorter) rank(items []item, digitBits int) bool {
	lowest, highest := s.valueRange(items, false)
	oneDepth := lowest == highest
	if oneDepth {
		lowest, highest = s.valueRange(items, true)
	}
	digits := 1 << digitBits
	scale := float64(digits*digits-1) / (highest - lowest)
	if scale == 0 || math.IsInf(scale, 0) {
		return false
	}
	s.low = grow.To(s.low[:0], digits)
	s.high = grow.To(s.high[:0], digits)
	keys, low, high := s.keys, s.low, s.high
	for i, it := range items {
		rank := int((keys[it.number()].value(oneDepth) - lowest) * scale)
		items[i] = newItem(uint32(rank), it.number())
		low[rank&(digits-1)]++
		high[rank>>(digitBits&31)]++
	}
	return true
}

func (s *Sorter) sortByRank(items []item, digitBits int) {
	s.spare = grow.To(s.spare, len(items))
	spare := s.spare[:len(items)]
	distribute(spare, items, s.low, 0)
	distribute(items, spare, s.high, digitBits)
}

// distribute copies items in the order of one digit of their ranks, which starts at the
// given bit. Those with the same digit keep their order.
func distribute(to, from []item, counts []uint32, firstBit int) {
	var start uint32
	for digit, count := range counts {
		counts[digit] = start
		start += count
	}
	mask := uint32(len(counts) - 1)
	for _, it := range from {
		next := &counts[it.rank()>>(firstBit&31)&mask]
		to[*next] = it
		*next++
	}
}

func (s *Sorter) sortByInsertion(items []item) {
	for i := 1; i < len(items); i++ {
		it, place := items[i], i
		for place > 0 && s.keys[it.number()].before(&s.keys[items[place-1].number()]) {
			items[place] = items[place-1]
			place--
		}
		items[place] = it
	}
}

func (s *Sorter) sortByComparison(items []item) {
	slices.SortFunc(items, func(a, b item) int { return Compare(s.keys[a.number()], s.keys[b.number()]) })
}
