package drawable

import "github.com/multiplane2d/multiplane/drawable/internal/geom"

// model is all that the game has said: the three parts that the others read.
type model struct {
	slots     slotStore
	tree      tree
	resources resources
}

// size returns what a drawable's origin is a fraction of.
func (m *model) size(slot uint32) geom.Vec {
	if f := m.tree.form(slot); f != nil {
		return f.size()
	}
	if m.slots.summary(slot).has(isGroup) {
		return geom.Vec{}
	}
	if e := m.resources.image(m.slots.placement(slot).Image); e != nil {
		return e.Extent()
	}
	return geom.Vec{}
}

// ownSpace returns that of a drawable, given its parent's.
func (m *model) ownSpace(slot uint32, parent *geom.Space, snap bool) geom.Space {
	var pose geom.Pose
	m.slots.setPose(&pose, slot, m.size(slot), snap)
	return pose.Within(parent)
}

// inParent returns a box in the parent's space round an area of a drawable's own.
func (m *model) inParent(slot uint32, own geom.Area, snap bool) geom.Area {
	var pose geom.Pose
	m.slots.setPose(&pose, slot, m.size(slot), snap)
	return pose.Bounds(own)
}

// boxOnScreen returns the box on the screen round an area of a space.
func boxOnScreen(a geom.Area, space *geom.Space) geom.Area {
	corners := a.Corners()
	for i, c := range corners {
		corners[i] = space.ToScreen(c)
	}
	return geom.Around(&corners)
}

// leafBounds returns the box round all that a sprite or a shape can draw, in its own space.
func (m *model) leafBounds(slot uint32) geom.Area {
	switch f := m.tree.form(slot).(type) {
	case *Line:
		stroke, pose := f.stroke()
		return pose.Bounds(stroke)
	case *tileMapForm:
		return f.bounds()
	case *particlesForm:
		return f.measure(m.slots.placement(slot), &m.resources)
	case *pathForm:
		return f.bounds
	case *meshForm:
		if g := m.resources.geometry(f.geometry); g != nil {
			return g.bounds
		}
		return geom.Area{}
	}
	return geom.Sized(m.size(slot))
}

// limit returns the part of a group's space that its clip and its mask leave.
// A stale mask leaves nothing.
func (m *model) limit(slot uint32) (geom.Area, error) {
	settings := m.tree.settings(slot)
	limit := settings.Clip.area()
	if settings.Mask == (Image{}) {
		return limit, nil
	}
	mask, err := m.resources.liveImage(settings.Mask)
	if err != nil {
		return geom.Area{}, err
	}
	return limit.Intersect(settings.maskArea(mask.Extent())), nil
}

// bounds returns the box, in its parent's space, round all that a drawable can draw.
// It is exact, and for a group it looks at everything inside.
func (m *model) bounds(slot uint32, snap bool) geom.Area {
	var own geom.Area
	switch sum := m.slots.summary(slot); {
	case sum.has(skipped):
		return geom.Area{}
	case sum.has(isGroup):
		limit, _ := m.limit(slot) // Frames report a stale mask.
		own = m.contents(slot, snap).Intersect(limit)
	default:
		own = m.leafBounds(slot)
	}
	return m.inParent(slot, own, snap)
}

// contents returns the box round a group's children, in the group's space.
func (m *model) contents(slot uint32, snap bool) geom.Area {
	var all geom.Area
	for _, child := range m.tree.children(slot) {
		all = all.Union(m.bounds(child, snap))
	}
	return all
}
