package drawable

import (
	"fmt"
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// composition is a group, a view or a screen that is drawn into a target of its own.
type composition struct {
	pass       pass
	image      uint32 // 0 while it has no target
	shown      uint32 // build
	bitmap     bitmap
	self, mask quadRef
}

func (w *walker) compose(i uint32, at *stage) (busy bool, err error) {
	s, d, f, below := w.s, &w.s.slots[i], w.s.familyOf(i), at.pass
	at.pass = w.open(at.state)
	busy = w.children(i, at)

	bounds := at.pass.covered()
	if !d.blend.IgnoresClear() {
		bounds = at.clip
	}
	if bounds.Empty() {
		at.pass.built = 0
		return busy, nil
	}
	if f.Mask != (Image{}) && len(at.pass.now.quads) > 0 {
		if err := w.mask(i, at, bounds); err != nil {
			at.pass.built = 0
			return true, err
		}
	}
	if d.flags&custom != 0 {
		bounds = bounds.Inset(-int(f.Margin)).Intersect(at.clip)
	}
	w.close(at, below, bounds, 0, at.repaint || d.pushed == s.build)
	r := &w.resolver
	r.styleAs(d)
	if r.features &^= render.Linear; d.flags&custom != 0 {
		r.useMaterial(s.materialOf[i], false, false)
	}
	return true, w.show(at)
}

// shades reports whether a view or a screen has a material that can be used.
func (w *walker) shades(h Material, owner string) bool {
	if h == (Material{}) {
		return false
	}
	m, err := w.s.usable(h, false, false)
	for i := 0; err == nil && i < len(m.params); i++ {
		if e := w.s.images.find(m.params[i].image); e != nil && w.feedsBack(e.base) {
			err = errFeedback
		}
	}
	if err != nil {
		w.faults = append(w.faults, Fault{Err: fmt.Errorf("a %s was drawn without its material: %w", owner, err)})
	}
	return err == nil
}

// shade ends the picture of a view or a screen, and draws it through a material that shades has passed.
func (w *walker) shade(at *stage, below *pass, h Material, background render.Pixel, blend render.Blend) {
	w.close(at, below, at.clip, background, at.repaint)
	r := &w.resolver
	r.color, r.blend, r.features = render.White, blend, 0
	r.useMaterial(h, false, false)
	_ = w.show(at)
}

// open starts a picture of its own for st.
func (w *walker) open(st *nodeState) *pass {
	if st.composition == nil {
		st.composition = &composition{}
	}
	st.composition.pass.start(w.s.build)
	return &st.composition.pass
}

// close ends the stage's picture, and goes back to the pass below.
func (w *walker) close(at *stage, below *pass, bounds image.Rectangle, background render.Pixel, repaint bool) {
	c := at.state.composition
	if c.image == 0 {
		c.bitmap = bitmap{internal: true, changes: c.bitmap.changes}
		c.image, c.pass.continued = w.s.images.add(&c.bitmap).slot, false
		w.composed = append(w.composed, at.state)
	}
	c.shown = w.s.build
	c.pass.finish(c.image, bounds, background)
	w.onto.inner = append(w.onto.inner, &c.pass)

	at.pass = below
	below.batch(&at.scope, at.rows)
	w.aimAt(at, repaint)
	w.sprite = &c.self
}

// show draws the picture that was just closed, in the resolver's style.
func (w *walker) show(at *stage) error {
	c, r := at.state.composition, &w.resolver
	bounds := c.pass.Bounds
	r.begin(bounds.Min.X, bounds.Min.Y, bounds.Dx(), bounds.Dy(), texture{image: c.image, src: render.BoxOf(bounds.Sub(bounds.Min))})
	r.send(0)
	return r.err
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
