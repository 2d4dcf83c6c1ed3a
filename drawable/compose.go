package drawable

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// composition is a group that is drawn into a target of its own.
type composition struct {
	pass       pass
	image      uint32 // 0 while it has no target
	shown      uint32 // build
	bitmap     bitmap
	self, mask quadRef
}

func (w *walker) compose(i uint32, at *stage) (busy bool, err error) {
	s, d := w.s, &w.s.slots[i]
	if at.state.composition == nil {
		at.state.composition = &composition{}
	}
	c, below, clip := at.state.composition, at.pass, at.clip
	c.pass.start(s.build)
	at.pass = &c.pass
	busy = w.children(i, at)

	bounds := c.pass.covered()
	if !d.blend.IgnoresClear() {
		bounds = clip
	}
	if bounds.Empty() {
		c.pass.built = 0
		return busy, nil
	}
	if s.familyOf(i).Mask != (Image{}) && len(c.pass.now.quads) > 0 {
		if err := w.mask(i, at, bounds); err != nil {
			c.pass.built = 0
			return true, err
		}
	}
	if c.image == 0 {
		c.bitmap = bitmap{internal: true, changes: c.bitmap.changes}
		c.image, c.pass.continued = s.images.add(&c.bitmap).slot, false
		w.composed = append(w.composed, at.state)
	}
	c.shown = s.build
	c.pass.finish(c.image, bounds, 0)
	w.onto.inner = append(w.onto.inner, &c.pass)

	at.pass = below
	below.batch(&at.scope, at.rows)
	w.aimAt(at, at.repaint || d.pushed == s.build)
	w.sprite = &c.self
	r := &w.resolver
	r.styleAs(d)
	r.features &^= render.Linear
	whole := render.BoxOf(image.Rectangle{Max: bounds.Size()})
	r.begin(bounds.Min.X, bounds.Min.Y, bounds.Dx(), bounds.Dy(), texture{image: c.image, src: whole})
	r.send(0)
	return true, nil
}

// mask ends a composed group's pass with the quad that multiplies it by its mask.
func (w *walker) mask(i uint32, at *stage, bounds image.Rectangle) error {
	clip, rows := at.clip, at.rows
	defer func() { at.clip = clip }()
	if rows != nil {
		rows = rows[bounds.Min.Y-clip.Min.Y:][:bounds.Dy()]
	}
	w.aimAt(at, at.repaint)
	w.sprite = &at.state.composition.mask
	// The mask is resolved against the whole clip, so that what else is in the group
	// cannot move its anchor, and then cut to the pass.
	w.maskScope = at.scope
	w.resolver.sc, w.resolver.wanted = &w.maskScope, bounds
	at.clip = bounds
	at.pass.batch(&at.scope, rows)
	return w.resolver.resolveMask(i)
}
