// Package handles gives out names for the slots of a vector, such that a name that was
// released, or that another system gave out, never matches a slot's present owner.
package handles

import "fmt"

// Handle is a slot and a version of it. The zero Handle matches nothing.
//
// It is one word because of what a push costs. The compiler builds a Props with up to
// four words set straight in its place, and copies any other, which takes twice as long.
type Handle uint64

const (
	slotBits    = 25
	versionBits = 64 - slotBits
	// countBits is the low bits of a version, which start at zero in every system. The
	// rest start at the system's random tag, which is what tells foreign handles apart.
	countBits = 15

	// MaxLive is the most handles that a table's user should keep at once. It leaves as
	// many slots again for those that retire, and for the system's own use.
	MaxLive = 1 << (slotBits - 1)
	// MaxGenerations is the most handles that one slot gives out.
	MaxGenerations = 1 << 31

	// Invalid is a handle, other than zero, that no table gives out.
	Invalid Handle = 1<<slotBits - 1
)

func newHandle(slot uint32, version uint64) Handle { return Handle(version<<slotBits) | Handle(slot) }

// Slot returns the handle's position in the vector.
func (h Handle) Slot() uint32 { return uint32(h) % (1 << slotBits) }

func (h Handle) version() uint64 { return uint64(h) >> slotBits }

// Describe gives the slot and the count of its owners, as in "drawable 7.1".
func (h Handle) Describe(kind string) string {
	return fmt.Sprintf("%s %d.%d", kind, h.Slot(), h.version()%(1<<countBits))
}

// Table knows which slots are in use, and by which handle. It never gives out slot 0.
type Table struct {
	// owners has the handle of each slot that is in use. For a free slot it has the last
	// version with slot number 0, which no handle of that slot can equal.
	owners       []Handle
	free         []uint32
	firstVersion uint64
	lastVersion  uint64 // a slot that is released at this version is never used again
	retired      int
}

// NewTable returns an empty table. Its tag should be random. Each slot retires after
// so many generations, or after MaxGenerations if that is 0.
func NewTable(tag uint64, generations uint32) Table {
	if generations == 0 || generations > MaxGenerations {
		generations = MaxGenerations
	}
	first := newHandle(0, tag<<countBits).version()
	return Table{
		owners:       []Handle{Invalid},
		firstVersion: first,
		lastVersion:  (first + uint64(generations)) % (1 << versionBits),
	}
}

// Alive reports whether h came from this table and has not been released.
func (t *Table) Alive(h Handle) bool {
	slot := h.Slot()
	return uint(slot) < uint(len(t.owners)) && t.owners[slot] == h
}

// InUse reports whether a slot has an owner.
func (t *Table) InUse(slot uint32) bool { return t.owners[slot].Slot() == slot }

// Owner returns the handle of a slot that is in use.
func (t *Table) Owner(slot uint32) Handle { return t.owners[slot] }

// Len returns the length of the vector, slot 0 included.
func (t *Table) Len() int { return len(t.owners) }

// Live returns the number of slots in use.
func (t *Table) Live() int { return len(t.owners) - 1 - len(t.free) - t.retired }

// Retired returns the number of slots that have run out of generations.
func (t *Table) Retired() int { return t.retired }

// Full reports whether the table's user should take no more.
func (t *Table) Full() bool {
	return t.Live() >= MaxLive || len(t.free) == 0 && len(t.owners) >= int(Invalid)
}

// Take returns a handle of the slot that was freed last, whose memory is the likeliest
// to be in the cache, or else of a new slot at the end.
func (t *Table) Take() Handle {
	if len(t.free) == 0 {
		t.free = append(t.free, uint32(len(t.owners)))
		t.owners = append(t.owners, newHandle(0, t.firstVersion))
	}
	slot := t.free[len(t.free)-1]
	t.free = t.free[:len(t.free)-1]
	t.owners[slot] = newHandle(slot, t.owners[slot].version()+1)
	return t.owners[slot]
}

// Release frees a slot that is in use.
func (t *Table) Release(slot uint32) {
	version := t.owners[slot].version()
	t.owners[slot] = newHandle(0, version)
	if version == t.lastVersion {
		t.retired++
	} else {
		t.free = append(t.free, slot)
	}
}

// All yields the live handles in the order of their slots.
func (t *Table) All(yield func(Handle) bool) {
	for slot, h := range t.owners {
		if t.InUse(uint32(slot)) && !yield(h) {
			return
		}
	}
}

// PretendLive counts n more live handles than there are. It lets a test reach the limit
// without the gigabytes that real drawables would take.
func (t *Table) PretendLive(n int) { t.retired -= n }
