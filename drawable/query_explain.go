package drawable

import (
	"cmp"
	"errors"
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// explain answers for a drawable, and leaves the ID to its caller.
func (t *tracer) explain(slot uint32) Explanation {
	tree := &t.model.tree
	var chain []uint32 // from its layer down to itself
	for at := slot; at != root; at = tree.parent(at) {
		if e := t.explainAlone(at); e.Cause != Visible {
			return e
		}
		chain = append(chain, at)
	}
	slices.Reverse(chain)

	var nearest Explanation
	for view := range t.screen.viewCount() {
		e := t.explainIn(view, chain)
		if e.Cause == Visible {
			return e
		}
		if e.Cause > nearest.Cause {
			nearest = e
		}
	}
	if t.isGroup(slot) && nearest.Cause == OffCamera {
		eldest := slices.MinFunc(tree.children(slot), func(a, b uint32) int { return cmp.Compare(tree.born(a), tree.born(b)) })
		return t.explain(eldest)
	}
	return nearest
}

func (t *tracer) isGroup(slot uint32) bool { return t.model.slots.summary(slot).has(isGroup) }

func (t *tracer) because(cause Cause, slot uint32) Explanation {
	return Explanation{Cause: cause, By: t.model.slots.id(slot)}
}

// explainAlone gives the causes that lie in a drawable itself, whatever the view.
func (t *tracer) explainAlone(slot uint32) Explanation {
	m := t.model
	sum, p, scale := m.slots.summary(slot), m.slots.props(slot), m.slots.style(slot).scale()
	e, img := t.because(Visible, slot), p.Image
	if sum.has(isGroup) {
		img = m.tree.settings(slot).Mask
	}
	switch {
	case sum.has(faulty):
		e.Cause, e.Err = Faulty, m.slots.fault(slot)
	case p.Hidden:
		e.Cause = Hidden
	case sum.factor == 0:
		e.Cause = ZeroOpacity
	case scale.X == 0 || scale.Y == 0:
		e.Cause = ZeroScale
	case !sum.has(isGroup|hasShape) && img == Image{}:
		e.Cause = NoImage
	case !sum.has(hasShape) && img != Image{} && m.resources.image(img) == nil:
		e.Cause, e.Err = ReleasedImage, staleHandle(img)
	case sum.has(isGroup) && len(m.tree.children(slot)) == 0:
		e.Cause = Empty
	default:
		e.Err = t.sharedFault(slot)
		if e.Err != nil {
			e.Cause = Faulty
		}
	}
	return e
}

// sharedFault returns why a drawable's geometry or material cannot be used.
func (t *tracer) sharedFault(slot uint32) error {
	m := t.model
	f := m.tree.form(slot)
	if mesh, ok := f.(*meshForm); ok && m.resources.geometry(mesh.geometry) == nil {
		return staleHandle(mesh.geometry)
	}
	switch {
	case !m.slots.summary(slot).has(hasMaterial):
		return nil
	case t.isGroup(slot):
		return m.resources.materialProblem(m.tree.material(slot), manyParts)
	}
	return m.resources.materialProblem(m.tree.material(slot), wearerOf(f))
}

// explainIn follows the pixels of the last of chain through one view.
func (t *tracer) explainIn(view int, chain []uint32) Explanation {
	layer, subject := chain[0], chain[len(chain)-1]
	t.aim(view)
	if !t.descent.shows(layer) {
		v := t.descent.currentView()
		if v.Layers == nil && !slices.Contains(v.Except, t.model.slots.id(layer)) {
			return t.because(Offstage, layer)
		}
		return t.because(NotInLayers, layer)
	}
	for _, slot := range chain {
		if t.isGroup(slot) {
			t.descend(slot)
		}
	}
	steps := slices.Clone(t.path)
	pixels, e := t.unclipped(subject)
	if e.Cause != Visible {
		return e
	}
	for i := range steps {
		s := &steps[i]
		// A mask also clips, and is the one to blame unless there is a clip as well.
		settings := t.model.tree.settings(s.slot)
		if pixels.keep(s.inside) == 0 && (settings.Clip.set || settings.Mask == Image{}) {
			return t.because(Clipped, s.slot)
		}
		if pixels.keep(func(at image.Point) bool { return t.through(steps[i:i+1], at) != 0 }) == 0 {
			return t.because(Masked, s.slot)
		}
	}
	if by, covered := t.cover(pixels, view, chain); covered {
		return t.because(Covered, by)
	}
	return e
}

// unclipped returns the pixels of the viewport that a drawable would paint if the groups
// on the path had no clip or mask.
func (t *tracer) unclipped(slot uint32) (*pixelSet, Explanation) {
	top, inner := t.path[0], t.inHand().level
	free := &level{slot: inner.slot, depth: inner.depth, scope: inner.scope}
	free.scope.clip, free.scope.turned = top.scope.clip, geom.Outline{}
	t.path = append(t.path[:0], step{level: free, open: top.open})

	pixels, e := newPixelSet(free.scope.clip), t.because(OffCamera, slot)
	paint := func(p *piece) {
		for at := range pixelsOf(p.box) {
			if a, covers := t.alpha(p, at); covers && t.through(t.path, at) != 0 {
				e.Cause = ClearPixels
				pixels.set(at, pixels.has(at) || a != 0 || !p.quad.Blend.IgnoresClear())
			}
		}
	}
	if t.isGroup(slot) {
		t.walk(func(child uint32) { _ = t.pieces(child, paint) })
	} else if top.open {
		e.Err = t.pieces(slot, paint)
	}

	switch {
	case pixels.count > 0:
		e.Cause, e.Err = Visible, nil
	case errors.Is(e.Err, ErrStale):
		e.Cause = ReleasedImage
	case e.Err != nil:
		e.Cause = Faulty
	case e.Cause == OffCamera && !t.isGroup(slot):
		e.Cause = t.whyNoPixel(slot, &free.scope)
	}
	return pixels, e
}

// whyNoPixel gives the cause for a sprite or a shape that has no quad on a pixel of a scope.
func (t *tracer) whyNoPixel(slot uint32, sc *scope) Cause {
	own := t.model.bounds(slot, sc.snap)
	if own.Empty() {
		return Empty
	}
	if !sc.clip.Empty() && geom.AreaOf(sc.clip).Holds(boxOnScreen(own, &sc.space)) {
		return NoPixel
	}
	return OffCamera
}

// cover takes out of pixels what is painted over after the last of chain in a view.
// If none is left, it returns the drawable that took the last of them.
func (t *tracer) cover(pixels *pixelSet, view int, chain []uint32) (by uint32, covered bool) {
	subject, all, passed := chain[len(chain)-1], pixels.clone(), false
	t.walkViews(view, func(slot uint32) {
		// Only the groups that hold the drawable and not the subject come between them.
		between := t.path[1:]
		if t.view == view {
			shared := 0
			for shared < min(len(between), len(chain)) && between[shared].slot == chain[shared] {
				shared++
			}
			between = between[shared:]
			isSubject := slot == subject || shared == len(chain)
			passed = passed || isSubject
			if isSubject || !passed {
				return
			}
		} else if t.descent.currentView().Material != (Material{}) {
			return // Its pixels are not known.
		}
		if t.paintOver(slot, between, pixels, all) {
			by = slot
		}
	})
	return by, pixels.count == 0
}

// paintOver takes out of pixels those that a drawable makes opaque, and puts back those of
// all from which it cuts a cover away. It reports whether it took any.
func (t *tracer) paintOver(slot uint32, between []step, pixels, all *pixelSet) (took bool) {
	replaces := func(b render.Blend) bool { return b == render.Normal || b == render.Copy }
	composed := false
	for _, s := range between {
		if t.model.slots.summary(s.slot).has(hasMaterial) || s.paint.Alpha() != 255 || !replaces(t.model.slots.placement(s.slot).Blend) {
			return false
		}
		composed = composed || s.composed
	}
	_ = t.pieces(slot, func(p *piece) {
		cuts := composed && (p.quad.Blend == render.Erase || !p.quad.Blend.IgnoresClear())
		for at := range pixelsOf(p.box.Intersect(pixels.within)) {
			if !all.has(at) || pixels.has(at) == cuts {
				continue
			}
			a, covers := t.alpha(p, at)
			if cuts && covers {
				pixels.set(at, true)
			} else if a == 255 && replaces(p.quad.Blend) && t.through(between, at) == 255 {
				pixels.set(at, false)
				took = true
			}
		}
	})
	return took
}
