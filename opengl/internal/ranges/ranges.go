// Package ranges keeps track of the free parts of a linear space, such as the
// blocks of an atlas. It hands out the smallest part that fits, and joins
// neighbours as they come back.
package ranges

import "github.com/google/btree"

type span struct{ start, length int }

func (s span) end() int { return s.start + s.length }

// Space is the positions from 0 up to its size.
type Space struct {
	byStart, byLength *btree.BTreeG[span]
	size, used        int
}

// New returns a space of size 0.
func New() *Space {
	const degree = 16
	return &Space{
		byStart: btree.NewG(degree, func(a, b span) bool { return a.start < b.start }),
		byLength: btree.NewG(degree, func(a, b span) bool {
			return a.length < b.length || a.length == b.length && a.start < b.start
		}),
	}
}

// Size returns the number of positions.
func (s *Space) Size() int { return s.size }

// Used returns the number of positions taken.
func (s *Space) Used() int { return s.used }

// Grow adds free positions at the end, up to the given size.
func (s *Space) Grow(size int) {
	if size > s.size {
		s.join(span{s.size, size - s.size})
		s.size = size
	}
}

// SizeFor returns the size at which a range of the given length fits at the end.
func (s *Space) SizeFor(length int) int {
	if last, ok := s.byStart.Max(); ok && last.end() == s.size {
		return last.start + length
	}
	return s.size + length
}

// Take returns the start of a range of the given length, which must be
// positive, or false if none is free.
func (s *Space) Take(length int) (start int, ok bool) {
	var best span
	s.byLength.AscendGreaterOrEqual(span{length: length}, func(free span) bool {
		best, ok = free, true
		return false
	})
	if !ok {
		return 0, false
	}
	s.remove(best)
	if best.length > length {
		s.insert(span{best.start + length, best.length - length})
	}
	s.used += length
	return best.start, true
}

// Give frees a range that Take returned.
func (s *Space) Give(start, length int) {
	s.used -= length
	s.join(span{start, length})
}

func (s *Space) join(freed span) {
	if after, ok := s.byStart.Get(span{start: freed.end()}); ok {
		s.remove(after)
		freed.length += after.length
	}
	var before span
	s.byStart.DescendLessOrEqual(freed, func(free span) bool {
		before = free
		return false
	})
	if before.length > 0 && before.end() == freed.start {
		s.remove(before)
		freed = span{before.start, before.length + freed.length}
	}
	s.insert(freed)
}

func (s *Space) insert(free span) {
	s.byStart.ReplaceOrInsert(free)
	s.byLength.ReplaceOrInsert(free)
}

func (s *Space) remove(free span) {
	s.byStart.Delete(free)
	s.byLength.Delete(free)
}
