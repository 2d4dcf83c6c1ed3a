package drawable

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

// tracer is the visitor that resolves drawables in the order of a frame, and keeps nothing of them.
type tracer struct {
	model    *model
	descent  descent
	resolver resolver

	screen *Screen
	view   int
	path   []step // from the top level down to the group in hand
	visit  func(slot uint32)
	take   func(*piece)
	piece  piece
}

// step is one group on a tracer's path.
type step struct {
	*level
	open bool   // Something in it can show.
	mask *piece // nil if it has none
	// clipPath covers the clip of a group that is cut to a path, each pixel once.
	clipPath []piece
}

// piece is one quad on the screen.
type piece struct {
	quad   render.Quad
	detail render.Detail
	anchor image.Point
	box    image.Rectangle // within the clip
	ink    []render.Pixel  // of a path or a bordered cell, which has no image
	stride int             // of ink
}

func newTracer(m *model, shapes *shapeCode, c *culler, plain bool, screen *Screen) *tracer {
	t := &tracer{model: m, screen: screen}
	t.descent.init(m, c, false)
	t.resolver.init(m, plain, true)
	t.resolver.useShapeCode(shapes)
	return t
}

func (t *tracer) inHand() *step { return &t.path[len(t.path)-1] }

func (t *tracer) aim(view int) {
	t.view = view
	top := t.descent.aim(t.screen, view, image.Rectangle{})
	t.path = append(t.path[:0], step{level: top, open: !top.scope.clip.Empty()})
}

// descend makes a group the one in hand, whether or not anything in it can show.
func (t *tracer) descend(group uint32) {
	outer, inner := t.inHand(), &level{}
	open, _ := t.descent.enter(inner, group, outer.level)
	t.push(inner, open && outer.open)
}

func (t *tracer) push(l *level, open bool) {
	t.path = append(t.path, step{level: l, open: open})
	if s := t.inHand(); open && t.model.tree.settings(l.slot).Mask != (Image{}) {
		s.mask = &piece{}
		t.look(func(p *piece) { *s.mask = *p })
		s.open = t.resolver.mask(l.slot) == nil
	}
	if s, f := t.inHand(), t.model.resources.clipPath(l.slot); s.open && f != nil {
		t.look(func(p *piece) { s.clipPath = append(s.clipPath, *p) })
		s.open = t.resolver.clipByPath(f) == nil
	}
}

// walk visits the sprites and shapes under the group in hand that may be in view.
func (t *tracer) walk(visit func(slot uint32)) {
	t.visit = visit
	if s := t.inHand(); s.open {
		t.descent.children(s.level, t, false, func() bool { return false })
	}
}

func (t *tracer) walkViews(first int, visit func(slot uint32)) {
	for view := first; view < t.screen.viewCount(); view++ {
		t.aim(view)
		t.walk(visit)
	}
}

func (t *tracer) leaf(slot uint32, _ *level) error {
	t.visit(slot)
	return nil
}

func (t *tracer) group(inner *level) error {
	t.push(inner, true)
	t.walk(t.visit)
	t.path = t.path[:len(t.path)-1]
	return nil
}

func (t *tracer) look(take func(*piece)) {
	sc := &t.inHand().scope
	t.take = take
	t.resolver.aim(sc, sc.clip, t)
}

// pieces resolves a sprite or a shape of the group in hand.
func (t *tracer) pieces(slot uint32, take func(*piece)) error {
	t.look(take)
	return t.resolver.resolve(slot)
}

func (t *tracer) put(_ int, q *render.Quad, d *render.Detail) {
	anchor := t.resolver.anchor(q)
	ink, stride := t.resolver.scratchBorder()
	if ink == nil {
		ink = t.resolver.pathInk()
		stride = len(ink) / max(q.Src.Dy(), 1)
	}
	t.piece = piece{*q, *d, anchor, q.Bounds(anchor).Intersect(t.inHand().scope.clip), slices.Clone(ink), stride}
	t.take(&t.piece)
}

// appendDrawList is [System.AppendDrawList].
func (t *tracer) appendDrawList(list DrawList) DrawList {
	var d Drawn
	count := func(p *piece) {
		d.Bounds = d.Bounds.Union(p.box)
		d.Parts++
	}
	t.walkViews(0, func(slot uint32) {
		d = Drawn{ID: t.model.slots.id(slot), View: t.view}
		_ = t.pieces(slot, count) // Frames report faults.
		if d.Parts > 0 {
			list = append(list, d)
		}
	})
	return list
}

// unknownAlpha stands for that of a render target or a shader, which only a renderer knows.
const unknownAlpha = 128

// alpha returns that of p at a pixel, and false if p does not cover it.
func (t *tracer) alpha(p *piece, at image.Point) (uint32, bool) {
	q, d := &p.quad, at.Sub(p.anchor)
	if !at.In(p.box) || q.Features&render.Edged != 0 && !p.detail.Covers(d.X, d.Y) {
		return 0, false
	}
	table := t.model.resources.imageTable()
	if table.At(q.Image).IsTarget() || q.Features&render.Custom != 0 {
		return unknownAlpha, true
	}
	texels, stride := table.Pixels(q.Image)
	if p.ink != nil {
		texels, stride = p.ink, p.stride
	}
	return q.Source(&p.detail, texels, stride, d.X, d.Y).Alpha(), true
}

// inside reports whether a pixel is within the clip of a step.
func (s *step) inside(at image.Point) bool {
	return s.open && at.In(s.scope.clip) && s.scope.turned.Covers(at)
}

// through returns the least alpha that the clips and the masks of steps leave a pixel.
func (t *tracer) through(steps []step, at image.Point) uint32 {
	least := uint32(255)
	for i := range steps {
		if !steps[i].inside(at) {
			return 0
		}
		if mask := steps[i].mask; mask != nil {
			a, _ := t.alpha(mask, at)
			least = min(least, a)
		}
		for j := range steps[i].clipPath {
			if a, covers := t.alpha(&steps[i].clipPath[j], at); covers {
				least = min(least, a)
			}
		}
	}
	return least
}
