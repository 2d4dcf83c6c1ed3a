package drawable

import "github.com/multiplane2d/multiplane/drawable/internal/geom"

// paints reports whether a drawable may change a pixel. One whose colour is clear still shows its backdrop.
func (m *model) paints(slot uint32) bool {
	sum := m.slots.summary(slot)
	if !sum.has(skipped) {
		return true
	}
	hasBackdrop := sum.has(hasEffects) && len(m.tree.effects(slot).backdrop) > 0
	return hasBackdrop && !sum.has(faulty) && !m.slots.placement(slot).Hidden && m.slots.opacity(slot) != 0
}

// withEffects returns an area of a drawable's own space, widened by all that its effects can paint.
func (m *model) withEffects(slot uint32, own geom.Area) geom.Area {
	if !m.slots.summary(slot).has(hasEffects) || own.Empty() {
		return own
	}
	return own.Padded(m.tree.effects(slot).ownReach.paints)
}

// painted returns the box round all that a drawable and its effects can paint, in its own space.
func (m *model) painted(slot uint32, snap bool) geom.Area {
	if !m.slots.summary(slot).has(isGroup) {
		return m.withEffects(slot, m.leafBounds(slot))
	}
	limit, _ := m.limit(slot) // Frames report a stale mask.
	return m.withEffects(slot, m.paintedContents(slot, snap).Intersect(limit))
}

// paintedContents is contents with the effects of a group's children.
func (m *model) paintedContents(slot uint32, snap bool) geom.Area {
	var all geom.Area
	for _, child := range m.tree.children(slot) {
		if m.paints(child) {
			all = all.Union(m.inParent(child, m.painted(child, snap), snap))
		}
	}
	return all
}
