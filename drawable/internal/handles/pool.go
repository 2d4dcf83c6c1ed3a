package handles

import "github.com/multiplane2d/multiplane/drawable/internal/grow"

// Pool holds one value for each live handle.
type Pool[T any] struct {
	table    Table
	values   []*T
	released []uint32
}

// NewPool returns an empty pool. The arguments are those of [NewTable].
func NewPool[T any](tag uint64, generations uint32) Pool[T] {
	return Pool[T]{table: NewTable(tag, generations)}
}

// Live returns the number of values.
func (p *Pool[T]) Live() int { return p.table.Live() }

// Full reports whether the pool's user should add no more.
func (p *Pool[T]) Full() bool { return p.table.Full() }

// Find returns h's value, or nil if h is stale.
func (p *Pool[T]) Find(h Handle) *T {
	if !p.table.Alive(h) {
		return nil
	}
	return p.values[h.Slot()]
}

// At returns the value in a slot that is in use.
func (p *Pool[T]) At(slot uint32) *T { return p.values[slot] }

// All yields the live handles and their values in the order of their slots.
func (p *Pool[T]) All(yield func(Handle, *T) bool) {
	for h := range p.table.All {
		if !yield(h, p.values[h.Slot()]) {
			return
		}
	}
}

// Add returns a new handle for value.
func (p *Pool[T]) Add(value *T) Handle {
	h := p.table.Take()
	p.values = grow.To(p.values, p.table.Len())
	p.values[h.Slot()] = value
	return h
}

// Release frees a live handle.
func (p *Pool[T]) Release(h Handle) {
	p.values[h.Slot()] = nil
	p.released = append(p.released, h.Slot())
	p.table.Release(h.Slot())
}

// ClearReleased zeroes the elements of copies, which is indexed by slot, whose values
// were released since the last call. It returns how many were.
func ClearReleased[T, Copy any](p *Pool[T], copies []Copy) int {
	count := len(p.released)
	for _, slot := range p.released {
		if int(slot) < len(copies) {
			clear(copies[slot : slot+1])
		}
	}
	p.released = grow.Emptied(p.released)
	return count
}
