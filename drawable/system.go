package drawable

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/multiplane2d/multiplane/render"
)

// Limits of one system. Errors about them match [render.ErrLimit].
const (
	MaxDrawables  = 1 << 24
	MaxGroupDepth = 256
	// MaxParts is the most particles or triangles that one drawable may have, and
	// the most cells that it may show in one view.
	MaxParts = 1 << 22
)

var (
	// ErrStale is matched when an ID or Image is zero or was released.
	ErrStale = errors.New("released or never acquired")
	// ErrInvalid is matched when a value cannot be drawn: NaN, a parent cycle.
	ErrInvalid = errors.New("invalid")
)

// ID names a drawable. Once released it stays stale for ever, even when its
// slot has a new owner. The zero ID is stale.
type ID struct{ slot, gen uint32 }

// overLimit is what Acquire returns when there is no room.
var overLimit = ID{slot: math.MaxUint32}

// Slot returns the id's position in the slot vector. Live ids have distinct,
// small slots, so a game can keep its own data in a slice indexed by them.
func (id ID) Slot() int { return int(id.slot) }

func (id ID) String() string { return handle(id).describe("drawable") }

// slot is one drawable. It holds no pointer, so the collector skips the vector.
type slot struct {
	pushed uint32       // the first build that sees its latest change
	wanted uint32       // the last build in which it was near a camera
	seat   uint32       // its place in its parent's seats
	factor render.Pixel // colour times opacity
	flags  slotFlags
	blend  render.Blend // a copy, in the cache line that a plain sprite needs
	parent uint32       // slot of its group; 0 at the top level
	props  Props
	born   uint64 // order of acquisition
	node   uint32 // index into System.nodes; 0 for a sprite
	cell   uint32 // its key in the resting index, while indexed
}

type slotFlags uint16

const (
	blittable slotFlags = 1 << iota // a visible sprite with no transform or effect
	faulty                          // its props cannot be drawn
	listed                          // in its parent's order
	indexed                         // in its parent's resting index
	watched                         // the index holds bounds that depend on it
	roaming                         // in its parent's roamers, and so not in its order
	restless                        // has left the index before, so it waits longer to return
	custom                          // has a material
	restyled                        // the changes that build pushed sees are to more than its position
	offOrigin                       // its origin is not its top left corner
)

// System is a registry of drawables and images.
//
// Between frames, goroutines may call Set and Move at the same time on distinct ids.
// Every other call needs the system to itself.
type System struct {
	ids     handles
	slots   []slot
	births  uint64
	groups  int     // live ones
	nodes   []*node // nodes[0] is unused; the root's is nodes[1]
	unused  []uint32
	changed atomic.Bool // something differs from the last frame
	// dirty holds the slots whose place in the order or the index may be wrong.
	// A push that only moves or repaints a listed drawable stays out of it.
	dirty    dirtySet
	unsorted []*family
	sorter   sorter

	images     imageTable
	geometries pool[geometryStore]
	materials  pool[material]
	// materialOf is by slot. Few drawables have one, so slots keep only a flag.
	materialOf map[uint32]Material

	build  uint32 // counts the frames that were built rather than repeated
	plain  bool
	frames frameBuilder
	probe  probe
}

// Options are settings for tests. The zero value is what [NewSystem] uses.
type Options struct {
	// Plain makes the reference system, which sorts and resolves every drawable
	// afresh for each frame and keeps no index. Its pictures are the same.
	Plain bool
	// Generations is how many ids a slot gives out before it retires. The default
	// and the most is 2^31.
	Generations uint32
}

// NewSystem returns an empty system.
func NewSystem() *System { return Options{}.NewSystem() }

// NewSystem returns an empty system with these options.
func (o Options) NewSystem() *System {
	s := &System{
		ids:   newHandles(o.Generations),
		slots: []slot{{node: 1}},
		nodes: []*node{nil, {family: &family{}}},
		plain: o.Plain,
		build: 1,
	}
	s.images.handles = newHandles(o.Generations)
	s.geometries.handles, s.materials.handles = newHandles(o.Generations), newHandles(o.Generations)
	s.materialOf = map[uint32]Material{}
	s.images.entries = make([]imageEntry, 1)
	s.frames.init(s, rand.Uint64())
	s.dirty.grow(1)
	return s
}

// Acquire returns a new drawable with zero Props at the top level. If there are
// already [MaxDrawables], it returns a stale id whose every use names the limit.
func (s *System) Acquire() ID {
	if s.ids.live() >= MaxDrawables {
		return overLimit
	}
	i, gen := s.ids.take()
	s.slots = grown(s.slots, int(i)+1)
	s.dirty.grow(int(i) + 1)
	s.births++
	s.slots[i] = slot{born: s.births, factor: render.White}
	s.join(i, 0)
	return ID{i, gen}
}

// Release frees a drawable and, for a group, all that it holds.
func (s *System) Release(id ID) error {
	if !s.Alive(id) {
		return stale(id)
	}
	s.release(id.slot)
	return nil
}

func (s *System) release(i uint32) {
	if f := s.familyOf(i); f != nil {
		for child := range f.children {
			s.release(child)
		}
		s.groups--
	}
	s.leave(i)
	s.dropNode(i)
	if s.slots[i].flags&custom != 0 {
		delete(s.materialOf, i)
	}
	s.ids.give(i)
}

// Alive reports whether id has been acquired and not released.
func (s *System) Alive(id ID) bool { return s.ids.alive(id.slot, id.gen) }

func stale(id ID) error {
	if id == overLimit {
		return fmt.Errorf("Acquire gave no id: live drawables would be %w of %d", render.ErrLimit, MaxDrawables)
	}
	return fmt.Errorf("%v: %w", id, ErrStale)
}

func invalid(id ID, problem string) error { return fmt.Errorf("%v is %w: %s", id, ErrInvalid, problem) }

// Props returns what was last pushed to id.
func (s *System) Props(id ID) (Props, error) {
	if !s.Alive(id) {
		return Props{}, stale(id)
	}
	return s.slots[id.slot].props, nil
}

func (s *System) idAt(i uint32) ID { return ID{i, s.ids.gens[i]} }

// IDs returns the live drawables in order of acquisition.
func (s *System) IDs() []ID {
	ids := make([]ID, 0, s.ids.live())
	for i := uint32(1); int(i) < len(s.slots); i++ {
		if s.ids.inUse(i) {
			ids = append(ids, s.idAt(i))
		}
	}
	slices.SortFunc(ids, func(a, b ID) int { return cmp.Compare(s.slots[a.slot].born, s.slots[b.slot].born) })
	return ids
}

// Usage describes the slot vector. Slots never exceeds the peak of Live plus Retired.
type Usage struct {
	Live    int // drawables acquired and not released
	Slots   int // length of the vector
	Retired int // slots that have run out of generations
	// Geometries counts those that are shared and those that drawables have as a Mesh.
	Geometries, Materials int
}

// Usage returns the state of the slot vector.
func (s *System) Usage() Usage {
	return Usage{Live: s.ids.live(), Slots: len(s.slots) - 1, Retired: s.ids.retired, Geometries: s.geometries.live(), Materials: s.materials.live()}
}
