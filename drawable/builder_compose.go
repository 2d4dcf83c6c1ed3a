package drawable

import (
	"cmp"
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/drawlist"
	"github.com/multiplane2d/multiplane/render"
)

// startComposition starts a picture of its own for a group or a view.
func (w *walker) startComposition(st *groupState) *drawlist.Pass {
	if st.composition == nil {
		st.composition = &composition{}
	}
	st.composition.pass.Start(w.number)
	return &st.composition.pass
}

// compose lists a group's children in its own pass, and the quad that shows that in the outer one.
func (w *walker) compose(at, outer *stage) error {
	l, c := at.level, at.state.composition
	w.children(at)
	bounds := at.pass.Covered()
	if !w.model.slots.placement(l.slot).Blend.IgnoresClear() {
		bounds = l.scope.clip
	}
	withMargin := bounds
	if l.margin != 0 && !bounds.Empty() {
		withMargin = bounds.Inset(-l.margin).Intersect(w.descent.widened(l.shown, l.margin))
	}
	if !withMargin.Overlaps(l.shown) {
		w.states.clearComposition(c)
		return nil
	}

	fresh := w.states.useComposition(c)
	if err := cmp.Or(w.clipByPath(at, outer, bounds), w.mask(at, bounds)); err != nil {
		w.states.clearComposition(c)
		return err
	}
	w.finishComposition(c, withMargin, 0)

	batch := at.batch
	batch.Clip, batch.Flat = l.shown, w.flatOf(l.slot, outer)
	if l.margin != 0 {
		batch.Rows = narrowRows(&at.state.shownRows, outer, l.shown, &l.scope.turned)
	}
	w.aim(&l.scope, l.shown, c.self, fresh || at.rowsMoved || outer.repaint || outer.reordered)
	w.resolver.styleAs(l.slot, l.paint)
	if !w.show(c, withMargin, outer.pass, &batch) {
		return errFeedback
	}
	return nil
}

// mask ends a composed group's pass with the quad that multiplies it by its mask, if it has one.
func (w *walker) mask(at *stage, bounds image.Rectangle) error {
	l, c := at.level, at.state.composition
	wasMasked := c.masked
	c.masked = false
	if w.model.tree.settings(l.slot).Mask != (Image{}) && at.pass.Len() > 0 {
		// The mask is resolved against the whole clip, so that what else is in the group
		// cannot move its anchor, and is then cut to the pass.
		w.aim(&l.scope, bounds, c.mask, at.repaint || !wasMasked)
		if err := w.resolver.mask(l.slot); err != nil {
			return err
		}
		batch := at.batch
		if batch.Rows != nil {
			batch.Rows = batch.Rows[bounds.Min.Y-batch.Clip.Min.Y:][:bounds.Dy()]
		}
		batch.Clip = bounds
		c.masked = w.listOutput(at.pass, &batch)
	}
	if wasMasked && !c.masked {
		w.quads.Touch(c.mask)
	}
	return nil
}

// shade ends the picture of a view or a screen, and draws it through a material that canShade has passed.
func (w *walker) shade(c *composition, sc *scope, below *drawlist.Pass, h Material, background render.Pixel, blend render.Blend) {
	fresh := w.states.useComposition(c)
	w.finishComposition(c, sc.clip, background)
	w.aim(sc, sc.clip, c.self, fresh)
	w.resolver.styleAsShaded(h, blend)
	w.show(c, sc.clip, below, &render.Batch{OffsetX: sc.offsetX, OffsetY: sc.offsetY, Clip: sc.clip})
}

func (w *walker) finishComposition(c *composition, bounds image.Rectangle, background render.Pixel) {
	c.pass.Finish(c.image, bounds, background)
	w.onto.inner = append(w.onto.inner, &c.pass)
}

// show draws a finished picture in the resolver's style. It returns false if its material feeds back.
func (w *walker) show(c *composition, bounds image.Rectangle, below *drawlist.Pass, batch *render.Batch) bool {
	w.resolver.picture(bounds.Min, c.image, image.Rectangle{Max: bounds.Size()})
	return w.listOutput(below, batch)
}

// listOutput lists the one quad that the resolver sent, and reports whether it sent one.
func (w *walker) listOutput(pass *drawlist.Pass, batch *render.Batch) bool {
	if w.out.made {
		pass.Batch(batch)
		pass.Add(w.out.quad, w.out.box)
		w.uses = w.uses.with(w.out.uses)
	}
	return w.out.made
}
