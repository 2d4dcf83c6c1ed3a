package drawable

import (
	"github.com/multiplane2d/multiplane/drawable/internal/drawlist"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/drawable/internal/images"
	"github.com/multiplane2d/multiplane/drawable/internal/slotset"
	"github.com/multiplane2d/multiplane/drawable/internal/zorder"
	"github.com/multiplane2d/multiplane/render"
)

// Each camera keeps a tree of states from one build to the next. A group's state has a member
// for each child that is near that camera, and none for the rest. A state that a build does
// not reach is cleared, so whatever is in one was true of the previous build.

// member is one child of a group, as one camera sees it.
type member struct {
	slot uint32
	// A sprite, or a shape of one part, is this quad. It is in the list if shown is 1.
	quad  uint32
	box   render.Box
	uses  uses
	shown uint8
	// special is set if the walker must visit it. Otherwise the fields above are all there is to it.
	special   bool
	reordered bool // Its place in the order changed since the walker last visited it.

	group, shape uint32 // the numbers of its states, or 0
}

// uses is the features and the blend modes of some quads, each joined by a bitwise or.
type uses struct {
	features render.Features
	blends   render.Blend // Normal only if all are
}

func (u uses) with(v uses) uses { return uses{u.features | v.features, u.blends | v.blends} }

func (u uses) caps() (caps render.Caps) {
	if u.features&(render.Mapped|render.Edged|render.Meshed) != 0 {
		caps |= render.CapTransforms
	}
	if u.features&render.Linear != 0 {
		caps |= render.CapLinearFilter
	}
	if u.features&render.Recolored != 0 {
		caps |= render.CapColorEffects
	}
	if u.features&render.Shaded != 0 {
		caps |= render.CapVertexColors
	}
	if u.features&render.Meshed != 0 {
		caps |= render.CapMeshes
	}
	if u.blends != render.Normal {
		caps |= render.CapBlendModes
	}
	return caps
}

// groupState is what one camera remembers of a group.
type groupState struct {
	seen    uint64 // the build, or 0 once it is cleared
	members []member
	order   zorder.Order // It numbers its keys as members does.

	// These say how the members were chosen.
	source  memberSource
	version uint64 // of the group's children
	search  search

	drew, work int // how many members drew anything, and how many turned sprites placing them was worth

	scope           scope
	pass            *drawlist.Pass
	rows, shownRows []render.Span
	composition     *composition

	effects, viewBackdrop *effectState
	// surrounds is set if this is not the state of a group, but that of a drawable's effects.
	// The drawable is then its one member.
	surrounds bool
}

type memberSource uint8

const (
	noMembers memberSource = iota
	allChildren
	searchedChildren
	namedLayers
)

// shapeState is what one camera remembers of a shape of many parts.
type shapeState struct {
	seen  uint64
	parts []shapePart // by number
	// These list the parts that show, in order.
	numbers []uint32
	quads   []uint32
	boxes   []render.Box
	uses    uses
	// keepable is set if the same quads will do for as long as the drawable, its scope and the sizes of images stay the same.
	keepable bool
	baked    bakedGrid
	borders  borderedCells
}

func (st *shapeState) dropGridImages(table *images.Table) {
	st.baked.clear(table)
	st.borders.clear()
}

type shapePart struct {
	quad uint32
	seen uint32 // the low bits of the last build that listed it, or 0 if it has no quad
}

// composition is a group, a view or a screen that is drawn into an image of its own.
type composition struct {
	pass  drawlist.Pass
	image uint32 // 0 while it is not in use
	// While it is in use it has a quad that shows it, and one for a mask.
	self, mask uint32
	masked     bool
}

// takeSpare takes the last of some values that are no longer in use, or makes one.
func takeSpare[T any](spare *[]*T) *T {
	last := len(*spare) - 1
	if last < 0 {
		return new(T)
	}
	taken := (*spare)[last]
	*spare = (*spare)[:last]
	return taken
}

// statePool numbers states from 1, and reuses those that are given back.
type statePool[T any] struct {
	states []*T
	free   []uint32
}

// get returns the state with the given number, and first takes a new one if that is 0.
func (p *statePool[T]) get(number *uint32) *T {
	if *number == 0 && len(p.free) == 0 {
		p.states = append(p.states, new(T))
		*number = uint32(len(p.states))
	} else if *number == 0 {
		*number = p.free[len(p.free)-1]
		p.free = p.free[:len(p.free)-1]
	}
	return p.states[*number-1]
}

// A state that is given back keeps its memory only if it had room for no more members or
// parts than this. Otherwise every state might in time grow as large as the largest.
const pooledStateSize = 1024

func (p *statePool[T]) give(number uint32, size int) {
	if size > pooledStateSize {
		p.states[number-1] = new(T)
	}
	p.free = append(p.free, number)
}

// stateStore holds the states of all cameras, and the quads and images that those own.
type stateStore struct {
	model  *model
	quads  *drawlist.Store
	groups statePool[groupState]
	shapes statePool[shapeState]

	spareMaterials []Material

	wanted  slotset.Set
	numbers []uint32
}

func (s *stateStore) group(number *uint32) *groupState { return s.groups.get(number) }
func (s *stateStore) shape(number *uint32) *shapeState { return s.shapes.get(number) }

// surrounding returns the state that holds a drawable with effects.
func (s *stateStore) surrounding(number *uint32, slot uint32) *groupState {
	st := s.group(number)
	if st.surrounds {
		return st
	}
	s.clearGroup(st)
	st.surrounds = true
	st.members = append(st.members, member{slot: slot, quad: s.quads.Take(), special: true})
	if st.effects == nil {
		st.effects = &effectState{}
	}
	return st
}

// setMembers gives st a member for each of the slots, and no other. It reports whether any is new.
func (s *stateStore) setMembers(st *groupState, slots []uint32) (added bool) {
	tree := &s.model.tree
	s.wanted.Grow(s.model.slots.len())
	for _, slot := range slots {
		s.wanted.Add(slot)
	}

	s.numbers = grow.Exactly(s.numbers, len(st.members))
	kept := 0
	for i := range st.members {
		// The slot may have been released and acquired again, and then it is born anew.
		if m := &st.members[i]; tree.born(m.slot) != st.order.Born(i) || !s.wanted.Take(m.slot) {
			s.release(m)
			s.numbers[i] = zorder.Removed
			continue
		}
		if tree.anyEffects() && s.model.slots.summary(st.members[i].slot).has(hasEffects) {
			st.members[i].special = true
		}
		if kept != i {
			st.members[kept] = st.members[i]
		}
		s.numbers[i] = uint32(kept)
		kept++
	}
	if kept < len(st.members) {
		st.members = st.members[:kept]
		st.order.Renumber(s.numbers)
	}
	if kept == len(slots) {
		return false
	}

	for _, slot := range slots {
		if s.wanted.Take(slot) {
			st.members = append(st.members, member{slot: slot, quad: s.quads.Take(), special: true})
			st.order.Append(tree.key(slot))
		}
	}
	return true
}

func (s *stateStore) release(m *member) {
	s.quads.Free(m.quad)
	s.releaseGroup(&m.group)
	if m.shape != 0 {
		st := s.shape(&m.shape)
		s.clearShape(st)
		s.shapes.give(m.shape, cap(st.parts))
	}
}

func (s *stateStore) releaseGroup(number *uint32) {
	if *number == 0 {
		return
	}
	st := s.group(number)
	s.clearGroup(st)
	s.groups.give(*number, cap(st.members))
	*number = 0
}

// clearUnseen clears those of a member's states that a build did not reach.
func (s *stateStore) clearUnseen(m *member, build uint64) {
	if m.group != 0 && s.group(&m.group).seen != build {
		s.clearGroup(s.group(&m.group))
	}
	if m.shape != 0 && s.shape(&m.shape).seen != build {
		s.clearShape(s.shape(&m.shape))
	}
}

func (s *stateStore) clearGroup(st *groupState) {
	// Going backward frees the quads so that the next to take them gets them in order.
	for i := len(st.members) - 1; i >= 0; i-- {
		s.release(&st.members[i])
	}
	st.members = st.members[:0]
	st.order.Reset()
	st.seen, st.source, st.drew, st.work = 0, noMembers, 0, 0
	st.surrounds = false
	s.clearComposition(st.composition)
	s.clearEffects(st.effects)
	s.clearEffects(st.viewBackdrop)
}

func (s *stateStore) clearShape(st *shapeState) {
	s.freeParts(st, st.numbers, 0)
	st.numbers, st.quads, st.boxes = st.numbers[:0], st.quads[:0], st.boxes[:0]
	st.seen, st.keepable = 0, false
	st.dropGridImages(s.model.resources.imageTable())
}

// freeParts frees the quads of those of the numbered parts that a build did not list.
func (s *stateStore) freeParts(st *shapeState, numbers []uint32, build uint32) {
	for _, number := range numbers {
		if p := &st.parts[number]; p.seen != build && p.seen != 0 {
			s.quads.Free(p.quad)
			p.seen = 0
		}
	}
}

// useComposition gives c an image and quads, and reports whether it had none.
func (s *stateStore) useComposition(c *composition) (fresh bool) {
	if c.image != 0 {
		return false
	}
	c.image = s.model.resources.imageTable().AddPicture()
	c.self, c.mask, c.masked = s.quads.Take(), s.quads.Take(), false
	return true
}

func (s *stateStore) clearComposition(c *composition) {
	if c == nil || c.image == 0 {
		return
	}
	s.model.resources.imageTable().Release(c.image)
	s.quads.Free(c.mask)
	s.quads.Free(c.self)
	c.image = 0
	c.pass.Interrupt()
}
