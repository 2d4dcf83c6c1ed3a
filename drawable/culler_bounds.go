package drawable

import (
	"math"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/drawable/internal/spatial"
)

// contentBounds holds all that a group's children can draw, in the group's space.
//
// A change to a child only widens it, which takes constant time. It is measured afresh
// when the group has been entered in vain often enough to have paid for that.
type contentBounds struct {
	area  geom.Area
	state boundsState
	loose bool // Measuring afresh might give a smaller area.

	changesRound int32 // the round that changes counts in
	changes      int32
	vainVisits   int32
}

type boundsState uint8

const (
	unmeasured boundsState = iota // Nobody has asked for the area, so no other bounds depend on it.
	tracked                       // The children are watched.
	busy                          // Too many children change to follow, so the area is everywhere.
)

// snapPadding is the furthest that a view's Snap moves a drawable.
const snapPadding = 0.5

// precise reports whether a is near enough to zero for rounding to stay below a sub-pixel.
// Further out a sprite's bounds can collapse, while a camera beside it still draws it exactly.
func precise(a geom.Area) bool {
	const farthest = 1 << 44
	return a.X0 > -farthest && a.Y0 > -farthest && a.X1 < farthest && a.Y1 < farthest
}

// mayShow reports whether a group is worth entering for a region of its parent's space.
func (c *culler) mayShow(group uint32, region *spatial.Region) bool {
	if c.tuning.plain || region.Touches(c.bounds(group)) {
		return true
	}
	c.counts.groupsCulled++
	return false
}

// bounds returns an area of its parent's space that holds all that a drawable can draw,
// snapped or not. That of a fault is everywhere, so that frames find it and report it.
func (c *culler) bounds(slot uint32) geom.Area {
	sum, p := c.model.slots.summary(slot), c.model.slots.placement(slot)
	var own geom.Area
	var size geom.Vec
	switch {
	case sum.has(faulty):
		return geom.Everywhere()
	case sum.has(skipped) && !c.model.paints(slot):
		return geom.Area{}
	case sum.has(isGroup):
		own = c.groupBounds(slot, sum)
	case sum.has(hasShape):
		own, size = c.shapeBounds(slot), c.model.size(slot)
	case p.Image == Image{}:
		return geom.Area{}
	default:
		e := c.model.resources.image(p.Image)
		if e == nil {
			return geom.Everywhere()
		}
		own, size = geom.Sized(e.Extent()), e.Extent()
	}
	if own.Empty() {
		return geom.Area{}
	}
	own = c.model.withEffects(slot, own)
	if !precise(own) {
		return geom.Everywhere()
	}
	if outer := c.placed(slot, own, size); precise(outer) {
		return outer.Padded(snapPadding)
	}
	return geom.Everywhere()
}

// placed returns a box in the parent's space round an area of a drawable's own.
func (c *culler) placed(slot uint32, own geom.Area, size geom.Vec) geom.Area {
	slots := &c.model.slots
	sum, p := slots.summary(slot), slots.placement(slot)
	isSprite := !sum.has(isGroup | hasShape)
	if !sum.has(transformed) && (p.Flip == 0 || isSprite) {
		return own.Moved(p.position().Minus(p.origin().Times(size)))
	}
	if s := slots.style(slot); isSprite && s.Rotation != 0 {
		// A square that holds the sprite at any angle spares the sine and the cosine.
		scale := s.scale()
		scaled := geom.Scaling(math.Abs(scale.X), math.Abs(scale.Y))
		own = own.Moved(geom.V(-s.PivotX, -s.PivotY).Minus(p.origin().Times(size)))
		farthest := scaled.Apply(geom.V(max(-own.X0, own.X1), max(-own.Y0, own.Y1)))
		radius := math.Sqrt(float64(farthest.X*farthest.X) + float64(farthest.Y*farthest.Y))
		pivot := p.position().Plus(scale.Times(geom.V(s.PivotX, s.PivotY)))
		return geom.Between(pivot, pivot).Padded(radius)
	}
	var pose geom.Pose
	slots.setPose(&pose, slot, size, false)
	return pose.Bounds(own)
}

func (c *culler) shapeBounds(slot uint32) geom.Area {
	switch f := c.model.tree.form(slot).(type) {
	case *particlesForm:
		// Measuring particles that change in every frame would cost as much as drawing them.
		if c.model.slots.age(slot) == 0 {
			return geom.Everywhere()
		}
	case *meshForm:
		if c.model.resources.geometry(f.geometry) == nil {
			return geom.Everywhere()
		}
	}
	return c.model.leafBounds(slot)
}

func (c *culler) groupBounds(slot uint32, sum summary) geom.Area {
	if sum.has(limited) && c.model.tree.settings(slot).layerOnly() {
		return geom.Everywhere() // Such a layer lies in a space of its own.
	}
	contents := &c.group(slot).contents
	if contents.state == unmeasured {
		c.measure(slot)
	}
	if !sum.has(limited) {
		return contents.area
	}
	limit, err := c.model.limit(slot)
	if err != nil {
		return geom.Everywhere()
	}
	// Their intersection would be too tight: a frame lists a turned quad if its box meets the clip's box.
	if limit.Empty() || limit.Extent() < contents.area.Extent() {
		return limit
	}
	return contents.area
}

// measure works out a group's bounds from its children's, and watches those.
func (c *culler) measure(group uint32) {
	var all geom.Area
	for _, child := range c.model.tree.children(group) {
		all = all.Union(c.bounds(child))
		c.watch(child)
	}
	// What is everywhere now, such as particles that have just changed, may not be so later.
	c.group(group).contents = contentBounds{area: all, state: tracked, loose: all == geom.Everywhere()}
}

// widen makes a group's bounds hold a child that changed, and reports whether they grew.
func (c *culler) widen(group, child uint32) bool {
	contents := &c.group(group).contents
	if contents.state != tracked {
		return false
	}
	contents.loose = true
	if contents.changesRound != int32(c.round) {
		contents.changesRound, contents.changes = int32(c.round), 0
	}
	contents.changes++
	if int(contents.changes) > c.tuning.busyChanges {
		contents.state, contents.area = busy, geom.Everywhere()
		c.counts.busyGroups++
		return true
	}
	bounds := c.bounds(child)
	c.watch(child)
	if bounds.Empty() || contents.area.Holds(bounds) {
		return false
	}
	contents.area = contents.area.Union(bounds)
	c.counts.boundsGrown++
	return true
}

// enteredInVain tells the culler that a camera entered a group and found nothing to draw.
func (c *culler) enteredInVain(group uint32) {
	contents := &c.group(group).contents
	if contents.state == unmeasured || !contents.loose {
		return
	}
	contents.vainVisits++
	if int(contents.vainVisits) > 1+len(c.model.tree.children(group))/c.tuning.childrenPerVisit {
		c.measure(group)
		c.model.slots.remind(group)
		c.counts.remeasured++
	}
}

// watch makes sure that settle hears of whatever can change a drawable's bounds.
func (c *culler) watch(slot uint32) {
	c.model.slots.setFlags(slot, measured, true)
	sum, img := c.model.slots.summary(slot), c.model.slots.placement(slot).Image
	switch {
	case sum.has(isGroup):
		if sum.has(limited) {
			c.usesImage(slot, c.model.tree.settings(slot).Mask)
		}
	case sum.has(hasShape):
		c.watchShape(slot, img)
	default:
		c.usesImage(slot, img)
	}
}

func (c *culler) watchShape(slot uint32, img Image) {
	switch f := c.model.tree.form(slot).(type) {
	case *particlesForm:
		if c.model.slots.age(slot) == 0 {
			return // Their bounds are everywhere.
		}
		for i := range f.List {
			c.usesImage(slot, f.List[i].imageOr(img))
		}
	case *meshForm:
		if c.model.resources.geometry(f.geometry) != nil {
			c.geometryUsers = c.addUser(c.geometryUsers, f.geometry.handle.Slot(), slot)
		}
	}
}

func (c *culler) usesImage(slot uint32, h Image) {
	if c.model.resources.image(h) != nil {
		c.imageUsers = c.addUser(c.imageUsers, h.handle.Slot(), slot)
	}
}

// userList has the slots that were measured with one image or geometry. It may list some
// twice, and some that no longer use it.
type userList []uint32

func (c *culler) addUser(lists []userList, resource, slot uint32) []userList {
	lists = grow.To(lists, int(resource)+1)
	users := lists[resource]
	if len(users) > 0 && users[len(users)-1] == slot {
		return lists
	}
	if len(users) == cap(users) {
		// Leaving room for a quarter as many again keeps the cost of this constant for each user.
		users = c.withoutRepeats(users)
		users = slices.Grow(users, len(users)/4)
	}
	lists[resource] = append(users, slot)
	return lists
}

// withoutRepeats returns the users that are still watched, once each.
func (c *culler) withoutRepeats(users userList) userList {
	c.scratch.Grow(c.model.slots.len())
	for _, slot := range users {
		c.scratch.Add(slot)
	}
	kept := users[:0]
	for _, slot := range users {
		if c.scratch.Take(slot) && c.model.slots.inUse(slot) && c.model.slots.summary(slot).has(measured) {
			kept = append(kept, slot)
		}
	}
	return kept
}

// imageReshaped tells the culler that an image has changed its size, or was released.
func (c *culler) imageReshaped(image uint32) { c.remindUsers(c.imageUsers, image) }

// geometryReshaped tells it the same of a geometry.
func (c *culler) geometryReshaped(h Geometry) { c.remindUsers(c.geometryUsers, h.handle.Slot()) }

func (c *culler) remindUsers(lists []userList, resource uint32) {
	if int(resource) >= len(lists) {
		return
	}
	for _, slot := range lists[resource] {
		c.model.slots.remind(slot)
	}
	lists[resource] = grow.Emptied(lists[resource])
}
