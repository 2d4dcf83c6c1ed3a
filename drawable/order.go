package drawable

import (
	"cmp"
	"slices"
)

// entry is a child's place in the drawing order.
type entry struct {
	z    float64
	born uint64
	tie  int32
	slot uint32
}

func (a *entry) before(b *entry) bool {
	if a.z != b.z {
		return a.z < b.z
	}
	if a.tie != b.tie {
		return a.tie < b.tie
	}
	return a.born < b.born
}

func compareEntries(a, b entry) int {
	return cmp.Or(cmp.Compare(a.z, b.z), cmp.Compare(a.tie, b.tie), cmp.Compare(a.born, b.born))
}

func (s *System) entryOf(i uint32) entry {
	d := &s.slots[i]
	z := d.props.Z
	if !finite(z) { // it is skipped, but must not upset the order of the others
		z = 0
	}
	return entry{z, d.born, d.props.Tie, i}
}

func (s *System) markUnsorted(f *family) {
	if !f.unsorted {
		f.unsorted = true
		s.unsorted = append(s.unsorted, f)
	}
}

// list queues slot i for its parent's order.
func (s *System) list(i uint32, parent *family) {
	s.slots[i].flags = s.slots[i].flags&^roaming | listed
	parent.arrivals = append(parent.arrivals, s.entryOf(i))
}

// settle brings every order and index up to date with the pushes so far. Only
// the changed keys are sorted; they are then merged with the rest.
func (s *System) settle() {
	for i := range s.dirty.all {
		if !s.ids.inUse(i) {
			continue
		}
		d := &s.slots[i]
		if d.flags&watched != 0 {
			s.wake(i)
		}
		f := s.familyOf(d.parent)
		s.markUnsorted(f)
		s.list(i, f)
	}
	for _, f := range s.unsorted {
		kept := f.order[:0]
		for i := range f.order {
			if !s.dirty.has(f.order[i].slot) {
				kept = append(kept, f.order[i])
			}
		}
		f.order, f.unsorted = kept, false
		s.admit(f)
	}
	clear(s.unsorted)
	s.unsorted = s.unsorted[:0]
	s.dirty.reset()
}

// admit merges a family's arrivals into its order.
func (s *System) admit(f *family) {
	arrivals := f.arrivals
	f.arrivals = arrivals[:0]
	if s.plain {
		f.order = append(f.order, arrivals...)
		slices.SortFunc(f.order, compareEntries)
		return
	}
	s.sorter.sort(arrivals, 0)
	if len(f.order) == 0 {
		f.order, f.arrivals = arrivals, f.order
		return
	}
	old := len(f.order) - 1
	f.order = append(f.order, arrivals...)
	for to, next := len(f.order)-1, len(arrivals)-1; next >= 0; to-- {
		if old >= 0 && arrivals[next].before(&f.order[old]) {
			f.order[to] = f.order[old]
			old--
		} else {
			f.order[to] = arrivals[next]
			next--
		}
	}
}

// sorter sorts entries by spreading them over buckets of equal width in z. Depths
// in a game are usually spread evenly, and then one round leaves next to nothing
// to compare, where a radix sort of 64-bit keys would take up to eight.
type sorter struct {
	spare []entry
	ends  [sortRounds][]uint32
}

const (
	sortRounds  = 4  // after these, what is still crowded is sorted by comparison
	smallBucket = 24 // insertion sort wins up to here
)

func (s *sorter) sort(list []entry, round int) {
	if len(list) <= smallBucket {
		insertionSort(list)
		return
	}
	low, high, sorted := list[0].z, list[0].z, true
	for i := 1; i < len(list); i++ {
		if z := list[i].z; z < low {
			low = z
		} else if z > high {
			high = z
		}
		sorted = sorted && list[i-1].before(&list[i])
	}
	if sorted {
		return
	}
	scale := float64(len(list)-1) / (high - low)
	if round == sortRounds || !finite(scale) || scale == 0 {
		slices.SortFunc(list, compareEntries)
		return
	}

	s.ends[round] = grown(s.ends[round][:0], len(list)+1)
	s.spare = grown(s.spare, len(list))
	ends, spare := s.ends[round], s.spare[:len(list)]
	for i := range list {
		ends[int((list[i].z-low)*scale)+1]++
	}
	var sum, largest uint32
	for i, n := range ends {
		sum, largest = sum+n, max(largest, n)
		ends[i] = sum
	}
	copy(spare, list)
	for i := range spare {
		end := &ends[int((spare[i].z-low)*scale)]
		list[*end] = spare[i]
		*end++
	}
	if largest > smallBucket {
		var start uint32
		for _, end := range ends {
			if end-start > smallBucket {
				s.sort(list[start:end], round+1)
			}
			start = end
		}
	}
	insertionSort(list) // no entry has further to go than the width of a small bucket
}

func insertionSort(list []entry) {
	for i := 1; i < len(list); i++ {
		if !list[i].before(&list[i-1]) {
			continue
		}
		e, j := list[i], i
		for ; j > 0 && e.before(&list[j-1]); j-- {
			list[j] = list[j-1]
		}
		list[j] = e
	}
}
