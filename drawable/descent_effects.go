package drawable

import (
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// mayPaint reports whether a child of a level, with its effects, may change a pixel there.
func (d *descent) mayPaint(slot uint32, at *level) bool {
	return (at.slot != root || d.shows(slot)) && d.model.paints(slot) && d.culler.mayShow(slot, d.region(at))
}

// ownSpace returns that of a child of a level.
func (d *descent) ownSpace(slot uint32, at *level) geom.Space {
	parent := at.scope.space
	if d.model.slots.summary(slot).has(isGroup) && d.model.tree.settings(slot).layerOnly() {
		parent = d.layerScope(d.model.tree.settings(slot)).space
	}
	return d.model.ownSpace(slot, &parent, at.scope.snap)
}

// surround returns a composed level that has the same children and space as outer, and sees so many pixels further.
// Its offset follows a child's own space, so that the child's quads stay the same as it moves.
func (d *descent) surround(outer *level, own *geom.Space, margin int) *level {
	inner := d.level(outer.depth + 1)
	*inner = level{slot: outer.slot, depth: outer.depth + 1, scope: outer.scope, shown: outer.scope.clip, composed: true}
	inner.scope.factor, inner.scope.turned = render.White, geom.Outline{}
	inner.scope.offsetX, inner.scope.offsetY = offsetFollowing(own)
	d.widen(inner, margin)
	return inner
}

// widen makes a level see so many pixels past its clip, and one more for the clear border of its picture.
func (d *descent) widen(l *level, margin int) {
	l.margin = margin + 1
	l.scope.clip = d.widened(l.scope.clip, l.margin)
}
