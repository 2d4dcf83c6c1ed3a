// Package zorder keeps the children of a group in drawing order. Only the keys that
// changed are sorted again, and they are then merged with the rest.
package zorder

import "cmp"

// Key is a child's place in the order. No two children have the same Born, and Z is finite.
type Key struct {
	Z    float64
	Tie  int32
	Born uint32
}

// Compare orders keys from back to front.
func Compare(a, b Key) int {
	return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.Tie, b.Tie), cmp.Compare(a.Born, b.Born))
}

func (a *Key) before(b *Key) bool {
	if a.Z != b.Z {
		return a.Z < b.Z
	}
	if a.Tie != b.Tie {
		return a.Tie < b.Tie
	}
	return a.Born < b.Born
}

// Order is a list of keys, numbered from 0, and the sequence in which they draw.
// The zero value is empty.
type Order struct {
	keys     []Key
	changed  []bool // for each key, whether the sequence may have it in the wrong place
	sequence []uint32
}

// Reset empties the order and keeps its memory.
func (o *Order) Reset() {
	o.keys = o.keys[:0]
	o.changed = o.changed[:0]
	o.sequence = o.sequence[:0]
}

// Append adds a key, which gets the next number.
func (o *Order) Append(k Key) {
	o.keys = append(o.keys, k)
	o.changed = append(o.changed, true)
}

// Born returns that part of key i.
func (o *Order) Born(i int) uint32 { return o.keys[i].Born }

// Update gives key i a depth and a tie, and reports whether they are new.
// Goroutines may update distinct keys at once.
func (o *Order) Update(i int, z float64, tie int32) bool {
	k := &o.keys[i]
	if k.Z == z && k.Tie == tie {
		return false
	}
	k.Z, k.Tie = z, tie
	o.changed[i] = true
	return true
}

// Arrays returns the keys and the flags that Update sets, for a kernel that does the same.
func (o *Order) Arrays() (keys []Key, changed []bool) { return o.keys, o.changed }

// Removed stands in [Order.Renumber] for a key that goes.
const Removed = ^uint32(0)

// Renumber gives each key i the number numbers[i]. Those that stay must keep their
// order and leave no gap.
func (o *Order) Renumber(numbers []uint32) {
	count := 0
	for from, to := range numbers {
		if to != Removed {
			o.keys[to] = o.keys[from]
			o.changed[to] = o.changed[from]
			count++
		}
	}
	o.keys = o.keys[:count]
	o.changed = o.changed[:count]

	kept := o.sequence[:0]
	for _, from := range o.sequence {
		if to := numbers[from]; to != Removed {
			kept = append(kept, to)
		}
	}
	o.sequence = kept
}

// Sequence returns the keys' numbers from back to front, as of the last sort.
func (o *Order) Sequence() []uint32 { return o.sequence }
