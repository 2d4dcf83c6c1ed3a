package drawable

import (
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/drawable/internal/slotset"
	"github.com/multiplane2d/multiplane/drawable/internal/spatial"
)

// culler finds the children of a group that may be near a camera, so that a frame costs
// what is visible and what changed. It only ever errs by finding too many.
//
// In a large group, the children that stay still are filed in a spatial index, and the rest
// are movers, which each search looks over. A group itself is found by bounds that are kept
// for its contents: see culler_bounds.go.
//
// A drawable is watched while it is filed or counted in its parent's bounds. A change to a
// watched drawable reaches settle, which makes it a mover and widens those bounds.
type culler struct {
	model  *model
	tuning *tuning
	counts *shortcuts

	groups []groupCulling // by the group's number
	places []place        // by slot, for the children of groups that have an index
	round  int            // counts the builds

	// These list the watched drawables whose bounds depend on each image and each geometry.
	imageUsers, geometryUsers []userList
	changed                   []uint32
	scratch                   slotset.Set
}

type groupCulling struct {
	contents contentBounds
	index    *childIndex // nil until the group is first searched
}

// childIndex divides a group's children into those that are filed and those that move.
type childIndex struct {
	filed  spatial.Index
	movers []uint32

	round      int // of the last search
	scanned    int // the movers that searches have looked at in that round
	nextFiling int // the round in which to look for movers that have come to rest
	arrivals   int // the children that have joined since the last look
}

// place is where a child is: its cell, with filedBit set, or its position among the movers.
type place uint32

const filedBit place = 1 << 31

func (p place) filed() bool        { return p&filedBit != 0 }
func (p place) cell() spatial.Cell { return spatial.Cell(p &^ filedBit) }

func (c *culler) init(m *model, t *tuning, counts *shortcuts) {
	c.model, c.tuning, c.counts = m, t, counts
	c.groups = make([]groupCulling, 1)
}

func (c *culler) group(slot uint32) *groupCulling { return &c.groups[c.model.tree.groupNumber(slot)] }

func (c *culler) nextBuild() { c.round++ }

// added tells the culler of a new group.
func (c *culler) added(group uint32) {
	c.groups = grow.To(c.groups, int(c.model.tree.groupNumber(group))+1)
}

// removed tells it that a group is about to be released.
func (c *culler) removed(group uint32) { *c.group(group) = groupCulling{} }

// joined tells it that a drawable has become its parent's child.
func (c *culler) joined(slot uint32) {
	parent := c.group(c.model.tree.parent(slot))
	if parent.index != nil {
		c.addMover(parent.index, slot)
		parent.index.arrivals++
	}
	c.model.slots.setFlags(slot, measured, parent.contents.state == tracked)
	c.model.slots.remind(slot)
}

// leaving tells it that a drawable is about to leave its parent.
func (c *culler) leaving(slot uint32) {
	parent := c.group(c.model.tree.parent(slot))
	parent.contents.loose = true
	if parent.index == nil {
		return
	}
	if p := c.places[slot]; p.filed() {
		parent.index.filed.Remove(slot, p.cell())
		return
	}
	movers := parent.index.movers
	last := movers[len(movers)-1]
	movers[c.places[slot]] = last
	c.places[last] = c.places[slot]
	parent.index.movers = grow.Shrunk(movers[:len(movers)-1])
}

func (c *culler) addMover(index *childIndex, slot uint32) {
	c.places = grow.To(c.places, int(slot)+1)
	c.places[slot] = place(len(index.movers))
	index.movers = append(index.movers, slot)
}

// settle takes in the changes so far. It must come before any search.
func (c *culler) settle() {
	c.changed = c.model.slots.drainChanged(c.changed)
	for _, slot := range c.changed {
		if c.model.slots.inUse(slot) {
			c.follow(slot)
		}
	}
	c.changed = grow.Shrunk(c.changed)
}

// follow takes a change up through the groups, for as long as it widens their bounds.
func (c *culler) follow(slot uint32) {
	for slot != root {
		parent := c.model.tree.parent(slot)
		g := c.group(parent)
		if g.index != nil && c.places[slot].filed() {
			g.index.filed.Remove(slot, c.places[slot].cell())
			c.addMover(g.index, slot)
			c.counts.unfiled++
		}
		c.model.slots.setFlags(slot, measured, false)
		if !c.widen(parent, slot) {
			return
		}
		slot = parent
	}
}

// search is the children of one group that may be near one camera. It is kept from build
// to build, so that asking again is cheap. The zero value has found nothing.
type search struct {
	filed            spatial.Result
	movers, previous []uint32
}

func (s *search) reset() {
	s.filed.Reset()
	s.movers = s.movers[:0]
}

func (s *search) appendFound(list []uint32) []uint32 {
	return append(append(list, s.filed.Slots()...), s.movers...)
}

// worthSearching reports whether a group has too many children to look at each.
func (c *culler) worthSearching(group uint32) bool {
	return !c.tuning.plain && len(c.model.tree.children(group)) > c.tuning.smallGroup
}

// search finds the children of a group that may touch a region of its space, and reports
// whether they may be others than s had.
func (c *culler) search(s *search, group uint32, region *spatial.Region) (changed bool) {
	index := c.indexOf(group)
	c.fileResting(index)
	c.counts.searches++
	changed = index.filed.Search(&s.filed, region)
	s.movers, s.previous = s.previous, s.movers
	s.movers = c.appendTouching(s.movers[:0], index.movers, region)
	return changed || !slices.Equal(s.movers, s.previous)
}

func (c *culler) indexOf(group uint32) *childIndex {
	g := c.group(group)
	if g.index == nil {
		children := c.model.tree.children(group)
		g.index = &childIndex{round: c.round, nextFiling: c.round + c.tuning.restingAge, arrivals: len(children)}
		for _, child := range children {
			c.addMover(g.index, child)
		}
	}
	return g.index
}

// fileResting files the movers that have come to rest, when it is time to look for them.
func (c *culler) fileResting(index *childIndex) {
	firstInRound := index.round != c.round
	if firstInRound {
		index.round, index.scanned = c.round, 0
	}
	switch {
	case index.scanned > c.tuning.scansPerFiling*len(index.movers):
		// Hit tests or cameras have looked the movers over so often that filing them is cheaper.
		c.counts.filedForQueries += len(index.movers)
		index.scanned = 0
		c.file(index, 0)
	case firstInRound && 2*index.arrivals > len(index.movers):
		// A level has been loaded, and most of it will never move.
		c.file(index, 1)
	case c.round >= index.nextFiling:
		c.file(index, c.tuning.restingAge)
	}
	index.scanned += len(index.movers)
}

// file puts into the index the movers that so many builds have seen as they are.
func (c *culler) file(index *childIndex, age int) {
	kept := index.movers[:0]
	for _, slot := range index.movers {
		if c.model.slots.age(slot) >= age {
			if cell, ok := index.filed.Add(slot, c.bounds(slot)); ok {
				c.places[slot] = place(cell) | filedBit
				c.watch(slot)
				c.counts.filed++
				continue
			}
		}
		c.places[slot] = place(len(kept))
		kept = append(kept, slot)
	}
	index.movers = grow.Shrunk(kept)
	index.arrivals = 0
	index.nextFiling = c.round + c.tuning.restingAge
}

// appendTouching appends to list those of slots that may touch a region.
func (c *culler) appendTouching(list, slots []uint32, region *spatial.Region) []uint32 {
	store, resources := &c.model.slots, &c.model.resources
	// Most drawables are sprites that are only moved, and are judged here without a call.
	near := region.Area.Padded(snapPadding)
	quick := region.Spread == 0 && precise(near)
	count := len(list)
	list = slices.Grow(list, len(slots))[:count+len(slots)]
	for _, slot := range slots {
		// Each is written, and kept only if it touches, since that cannot be predicted.
		list[count] = slot
		p := store.placement(slot)
		var touches bool
		if e := resources.image(p.Image); quick && e != nil && !store.summary(slot).has(faulty|transformed|isGroup|hasShape) {
			corner := p.position().Minus(p.origin().Times(e.Extent()))
			touches = !near.Apart(geom.Between(corner, corner.Plus(e.Extent())))
		} else {
			touches = region.Touches(c.bounds(slot))
		}
		if touches {
			count++
		}
	}
	return list[:count]
}

// keepTouching takes out of list the drawables that cannot touch a region.
func (c *culler) keepTouching(list []uint32, region *spatial.Region) []uint32 {
	if c.tuning.plain {
		return list
	}
	return c.appendTouching(list[:0], list, region)
}
