package drawable

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/drawable/internal/zorder"
	"github.com/multiplane2d/multiplane/render"
)

// tree is which group holds each drawable, and what some drawables have beyond their props:
// a group's settings and children, a shape, a material, effects.
type tree struct {
	slots  *slotStore
	links  []link
	births uint32
	groups freeList[group]
	forms  freeList[form]
	// These go by slot, and reach only as far as the last drawable that has had one.
	materials      []Material
	effectSets     []*effectSet
	withEffects    int // how many drawables have some
	farthestEffect float64
	signature      []byte // the memory in which one is put together

	// These only grow. Together they bound how far past the screen margins can reach.
	largestMargin, deepest int
}

type link struct {
	parent     uint32
	childIndex uint32 // in the parent's children
	born       uint32 // the order of acquisition
	node       uint32 // the number of its group or of its form, if it has one
}

type group struct {
	settings Group
	children []uint32 // in no particular order
	version  uint64   // counts the children that have joined and left
}

// freeList numbers values, and gives the numbers of those that were removed to new ones.
type freeList[T any] struct {
	values []T
	free   []uint32
}

func (l *freeList[T]) add(value T) uint32 {
	if len(l.free) == 0 {
		l.values = append(l.values, value)
		return uint32(len(l.values) - 1)
	}
	number := l.free[len(l.free)-1]
	l.free = l.free[:len(l.free)-1]
	l.values[number] = value
	return number
}

func (l *freeList[T]) remove(number uint32) {
	clear(l.values[number : number+1])
	l.free = append(l.free, number)
}

func (t *tree) init(slots *slotStore) {
	t.slots = slots
	t.links = []link{root: {node: t.groups.add(group{})}}
	t.deepest = 1
}

// add enters a drawable that was just acquired, as a child of parent.
func (t *tree) add(slot, parent uint32, asGroup bool) {
	t.links = grow.To(t.links, int(slot)+1)
	t.births++
	t.links[slot] = link{born: t.births}
	if asGroup {
		t.links[slot].node = t.groups.add(group{})
		t.slots.setFlags(slot, isGroup, true)
	}
	t.join(slot, parent)
}

// remove takes out a drawable that has no children and no shape.
func (t *tree) remove(slot uint32) {
	t.leave(slot)
	if t.slots.summary(slot).has(isGroup) {
		t.groups.remove(t.links[slot].node)
	}
	t.setMaterial(slot, Material{})
	t.dropEffects(slot)
}

func (t *tree) fit() { t.links = grow.Fitted(t.links) }

func (t *tree) join(slot, parent uint32) {
	g := t.group(parent)
	t.links[slot].parent = parent
	t.links[slot].childIndex = uint32(len(g.children))
	g.children = append(g.children, slot)
	g.version++
}

func (t *tree) leave(slot uint32) {
	l := t.links[slot]
	g := t.group(l.parent)
	last := g.children[len(g.children)-1]
	g.children[l.childIndex] = last
	t.links[last].childIndex = l.childIndex
	g.children = grow.Shrunk(g.children[:len(g.children)-1])
	g.version++
}

func (t *tree) reparent(slot, parent uint32) {
	t.leave(slot)
	t.join(slot, parent)
}

func (t *tree) group(slot uint32) *group { return &t.groups.values[t.links[slot].node] }

// Other parts read the tree through these, and change nothing that they return.

func (t *tree) parent(slot uint32) uint32      { return t.links[slot].parent }
func (t *tree) born(slot uint32) uint32        { return t.links[slot].born }
func (t *tree) groupNumber(slot uint32) uint32 { return t.links[slot].node }
func (t *tree) settings(slot uint32) *Group    { return &t.group(slot).settings }
func (t *tree) children(slot uint32) []uint32  { return t.group(slot).children }
func (t *tree) version(slot uint32) uint64     { return t.group(slot).version }

// groupCount leaves out the root.
func (t *tree) groupCount() int { return len(t.groups.values) - len(t.groups.free) - 1 }

// marginReach returns the most pixels by which margins can widen what a camera sees.
func (t *tree) marginReach() int { return min(t.largestMargin*t.deepest, MaxMarginReach) }

func (t *tree) key(slot uint32) zorder.Key {
	p := t.slots.placement(slot)
	return zorder.Key{Z: p.depth(), Tie: p.Tie, Born: t.links[slot].born}
}

// front returns the index of the one of some siblings that draws last.
func (t *tree) front(siblings []uint32) int {
	frontZ := math.Inf(-1)
	for _, slot := range siblings {
		frontZ = max(frontZ, t.slots.placement(slot).depth())
	}
	front := -1
	for i, slot := range siblings {
		if t.slots.placement(slot).depth() == frontZ && (front < 0 || zorder.Compare(t.key(slot), t.key(siblings[front])) > 0) {
			front = i
		}
	}
	return front
}

// liveGroup returns an error unless id is a group.
func (t *tree) liveGroup(id ID) error {
	switch {
	case !t.slots.alive(id):
		return stale(id)
	case !t.slots.summary(id.slot()).has(isGroup):
		return fmt.Errorf("%w use of %v: it is not a group", ErrInvalid, id)
	}
	return nil
}

func (t *tree) isLayer(id ID) bool {
	return t.slots.alive(id) && t.slots.summary(id.slot()).has(isGroup) && t.parent(id.slot()) == root
}

// layerProblem says why id is no layer.
func (t *tree) layerProblem(id ID) error {
	return cmp.Or(t.liveGroup(id), fmt.Errorf("%w use of %v: it is not at the top level", ErrInvalid, id))
}

func (t *tree) setSettings(slot uint32, g *Group) {
	*t.settings(slot) = *g
	t.largestMargin = max(t.largestMargin, int(g.Margin))
	t.slots.setFlags(slot, limited, g.Clip.set || g.Mask != Image{} || g.Margin != 0 || g.layerOnly())
}

// nest checks that groups so many levels deep may go into parent. If they exist already, the
// outermost is in slot, and otherwise slot is the root.
func (t *tree) nest(slot, parent uint32, levels int) error {
	for above := parent; above != root; above = t.parent(above) {
		if above == slot {
			return fmt.Errorf("%w parent: a group cannot be inside itself", ErrInvalid)
		}
		levels++
	}
	if levels > MaxGroupDepth {
		return fmt.Errorf("group depth %d is %w of %d", levels, render.ErrLimit, MaxGroupDepth)
	}
	t.deepest = max(t.deepest, levels)
	return nil
}

// height counts the levels of groups from a slot downward.
func (t *tree) height(slot uint32) int {
	if !t.slots.summary(slot).has(isGroup) {
		return 0
	}
	below := 0
	for _, child := range t.children(slot) {
		below = max(below, t.height(child))
	}
	return below + 1
}

func (t *tree) material(slot uint32) Material {
	if !t.slots.summary(slot).has(hasMaterial) {
		return Material{}
	}
	return t.materials[slot]
}

func (t *tree) setMaterial(slot uint32, h Material) {
	if h != (Material{}) {
		t.materials = grow.To(t.materials, int(slot)+1)
		t.materials[slot] = h
	}
	t.slots.setFlags(slot, hasMaterial, h != Material{})
}

// inOrderOfBirth returns the live drawables.
func (t *tree) inOrderOfBirth() []ID {
	ids := make([]ID, 0, t.slots.live())
	for slot := range uint32(t.slots.len()) {
		if t.slots.inUse(slot) {
			ids = append(ids, t.slots.id(slot))
		}
	}
	slices.SortFunc(ids, func(a, b ID) int { return cmp.Compare(t.born(a.slot()), t.born(b.slot())) })
	return ids
}

// renumberIfNeeded counts births from 1 again if the numbers have run out, and reports whether they had.
func (t *tree) renumberIfNeeded() bool {
	if t.births < math.MaxUint32 {
		return false
	}
	t.births = 0
	for _, id := range t.inOrderOfBirth() {
		t.births++
		t.links[id.slot()].born = t.births
	}
	return true
}
