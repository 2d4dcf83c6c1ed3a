package drawable

import (
	"fmt"
	"math/rand/v2"
)

// System is a registry of drawables and images.
//
// Between frames, goroutines may call Set, Move and SetHidden at the same time on distinct ids.
// Every other call needs the system to itself.
//
// A game may ignore the errors of the calls that push to a drawable or a material, since
// each also reaches [System.Faults] in the next frame.
type System struct {
	model   model
	culler  culler
	builder builder
	hits    hitTester
	tuning  tuning
	counts  shortcuts
	shapes  *shapeCode // nil until the first shape is set

	faults      []Fault
	onRelease   map[uint32][]func()
	slotsAtLast int // the length of the slot vector at the last frame
}

// NewSystem returns an empty system.
func NewSystem() *System { return Options{}.NewSystem() }

// NewSystem returns an empty system with these options.
func (o Options) NewSystem() *System {
	s := &System{tuning: newTuning(o), onRelease: map[uint32][]func(){}}
	m, identity := &s.model, rand.Uint64()
	m.slots.init(identity, o.Generations)
	m.tree.init(&m.slots)
	m.resources.init(identity, o.Generations, s.culler.imageReshaped)
	s.culler.init(m, &s.tuning, &s.counts)
	s.builder.init(m, &s.culler, &s.tuning, &s.counts, identity, o.Threads)
	s.hits.init(m, &s.culler, o.Plain)
	return s
}

// Acquire returns a new drawable with zero Props at the top level. If there are
// already [MaxDrawables], it returns a stale id whose every use names the limit.
func (s *System) Acquire() ID { return s.acquire(root, false) }

// AcquireGroup is [System.Acquire] for a drawable that holds others.
func (s *System) AcquireGroup() ID { return s.acquire(root, true) }

// Add returns a new drawable with these props in a group, or at the top level if parent is
// the zero ID. If parent cannot take it, the id is stale and the next frame's faults say why.
func (s *System) Add(parent ID, p Props) ID { return s.add(parent, &p, false) }

// AddGroup is [System.Add] for a drawable that holds others.
func (s *System) AddGroup(parent ID, p Props) ID { return s.add(parent, &p, true) }

func (s *System) add(parent ID, p *Props, asGroup bool) ID {
	levels := 0
	if asGroup {
		levels = 1
	}
	if err := s.checkParent(root, parent, levels); err != nil {
		_ = s.refuse(parent, fmt.Errorf("nothing was added to %v: %w", parent, err))
		return ID{}
	}
	id := s.acquire(parent.slot(), asGroup)
	_ = s.model.slots.set(id, p) // It reaches Faults.
	return id
}

func (s *System) acquire(parent uint32, asGroup bool) ID {
	if s.model.tree.renumberIfNeeded() {
		s.builder.forget()
	}
	id := s.model.slots.acquire()
	if id == overLimit {
		return id
	}
	s.model.tree.add(id.slot(), parent, asGroup)
	if asGroup {
		s.culler.added(id.slot())
	}
	s.culler.joined(id.slot())
	return id
}

// Release frees a drawable and, for a group, all that it holds.
func (s *System) Release(id ID) error {
	if !s.Alive(id) {
		return stale(id)
	}
	// These run last, so that they find the system whole and may call it.
	for _, released := range s.release(id.slot(), nil) {
		released()
	}
	return nil
}

// release frees a drawable, and appends to pending what OnRelease gave for it.
func (s *System) release(slot uint32, pending []func()) []func() {
	tree := &s.model.tree
	if s.model.slots.summary(slot).has(isGroup) {
		for len(tree.children(slot)) > 0 {
			children := tree.children(slot)
			pending = s.release(children[len(children)-1], pending)
		}
		s.culler.removed(slot)
	}
	s.replaceForm(slot, nil)
	s.culler.leaving(slot)
	tree.remove(slot)
	s.model.slots.release(slot)

	if waiting, ok := s.onRelease[slot]; ok {
		pending = append(pending, waiting...)
		delete(s.onRelease, slot)
	}
	return pending
}

// OnRelease has f called once id is released, by itself or with a group that holds it.
// It is for whatever owns images or other things that should go with a drawable.
func (s *System) OnRelease(id ID, f func()) error {
	if !s.Alive(id) {
		return stale(id)
	}
	if f == nil {
		return invalid(id, "what should run on its release is nil")
	}
	s.onRelease[id.slot()] = append(s.onRelease[id.slot()], f)
	return nil
}

// Alive reports whether id has been acquired from this system and not released.
func (s *System) Alive(id ID) bool { return s.model.slots.alive(id) }

// IDs returns the live drawables in order of acquisition.
func (s *System) IDs() []ID { return s.model.tree.inOrderOfBirth() }

// Set pushes a drawable's properties, which stay until the next push. Pushing
// the same ones again costs a comparison.
//
// Props that cannot be drawn are stored all the same, and the error matches
// [ErrInvalid]: frames skip the drawable and list it in [System.Faults].
func (s *System) Set(id ID, p Props) error { return s.model.slots.set(id, &p) }

// Move is [System.Set] for a drawable of which only X, Y and Z change.
func (s *System) Move(id ID, x, y, z float64) error { return s.model.slots.move(id, x, y, z) }

// SetHidden is [System.Set] for a drawable of which only Hidden changes.
func (s *System) SetHidden(id ID, hidden bool) error {
	p, err := s.Props(id)
	if err != nil {
		return s.refuse(id, err)
	}
	p.Hidden = hidden
	return s.Set(id, p)
}

// Props returns what was last pushed to id.
func (s *System) Props(id ID) (Props, error) {
	if !s.Alive(id) {
		return Props{}, stale(id)
	}
	return s.model.slots.props(id.slot()), nil
}

// refuse keeps the error of a push, if there is one, for the next frame's faults. It returns the error.
func (s *System) refuse(id ID, err error) error { return s.model.slots.refuse(id, err) }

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
	slots, resources := &s.model.slots, &s.model.resources
	return Usage{
		Live: slots.live(), Slots: slots.len() - 1, Retired: slots.retired(),
		Geometries: resources.geometryCount(), Materials: resources.materialCount(),
	}
}
