package drawable

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// tracer resolves drawables in the order of a frame, and keeps nothing of them.
type tracer struct {
	resolver
	shown  *Screen
	view   int
	camera camera
	path   []level // from the top level down to the group in hand
	piece  piece
	take   func(*piece)
}

// level is one group on the way down.
type level struct {
	slot  uint32
	scope scope
	open  bool   // something in it can show
	mask  *piece // nil if it has none
}

// piece is one quad on the screen.
type piece struct {
	quad   render.Quad
	detail render.Detail
	anchor image.Point
	box    image.Rectangle // within the clip
}

func (s *System) newTracer(screen *Screen) *tracer {
	s.settle()
	t := &tracer{shown: screen}
	t.s, t.sink = s, t
	return t
}

func (t *tracer) putCopy(part, x, y int, e *imageEntry, _ render.Pixel, _ render.Blend) {
	t.begin(x, y, e.src.Dx(), e.src.Dy(), e.texture())
	t.put(part, &t.quad, &t.detail)
}

func (t *tracer) put(_ int, q *render.Quad, d *render.Detail) {
	at := image.Pt(int(q.X+t.sc.offsetX), int(q.Y+t.sc.offsetY))
	t.piece = piece{*q, *d, at, q.Bounds(at).Intersect(t.sc.clip)}
	t.take(&t.piece)
}

func (t *tracer) look(take func(*piece)) {
	t.sc = &t.path[len(t.path)-1].scope
	t.wanted, t.take = t.sc.clip, take
}

// pieces resolves a sprite or a shape of the group in hand.
func (t *tracer) pieces(i uint32, take func(*piece)) error {
	t.look(take)
	return t.resolve(i)
}

func (t *tracer) aim(view int) {
	t.view = view
	t.camera.aim(t.shown, view)
	sc := t.camera.scope(&Group{})
	t.path = append(t.path[:0], level{scope: sc, open: !sc.clip.Empty()})
}

// descend makes group i the one in hand.
func (t *tracer) descend(i uint32) {
	outer := &t.path[len(t.path)-1]
	sc, visible, _ := t.s.enter(i, &t.camera, &outer.scope)
	t.path = append(t.path, level{slot: i, scope: sc, open: visible && outer.open})
	if l := &t.path[len(t.path)-1]; l.open && t.s.familyOf(i).Mask != (Image{}) {
		l.mask = &piece{}
		t.look(func(p *piece) { *l.mask = *p })
		l.open = t.resolveMask(i) == nil
	}
}

func (t *tracer) walkViews(first int, visit func(uint32)) {
	for view := first; view < t.shown.viewCount(); view++ {
		t.aim(view)
		t.walk(visit)
	}
}

// walk visits the sprites and shapes under the group in hand that may be in view.
func (t *tracer) walk(visit func(uint32)) {
	s, l := t.s, &t.path[len(t.path)-1]
	if !l.open {
		return
	}
	group := l.slot
	s.gather(group, &l.scope.space, l.scope.clip)
	for _, child := range s.familyOf(group).order {
		switch i := child.slot; {
		case s.slots[i].skipped() || group == 0 && !t.camera.shows(s, i):
		case s.familyOf(i) == nil:
			visit(i)
		default:
			t.descend(i)
			t.walk(visit)
			t.path = t.path[:len(t.path)-1]
		}
	}
}

// alpha returns that of p at a pixel, and false if p does not cover it. The pixels
// of a render target or a material are not known, and count as half clear.
func (t *tracer) alpha(p *piece, at image.Point) (uint32, bool) {
	q, d := &p.quad, at.Sub(p.anchor)
	if !at.In(p.box) || q.Features&render.Edged != 0 && !p.detail.Covers(d.X, d.Y) {
		return 0, false
	}
	e := &t.s.images.entries[q.Image]
	switch {
	case e.isTarget || q.Features&render.Custom != 0:
		return 128, true
	case q.Features&render.Solid != 0:
		return q.Source(&p.detail, nil, 0, d.X, d.Y).Alpha(), true
	}
	return q.Source(&p.detail, e.bitmap.pix, e.bitmap.size.X, d.X, d.Y).Alpha(), true
}

// through returns the least alpha that the clips and masks of levels leave a pixel.
func (t *tracer) through(levels []level, at image.Point) uint32 {
	least := uint32(255)
	for i := range levels {
		l := &levels[i]
		if !l.open || !at.In(l.scope.clip) || !l.scope.turned.covers(at) {
			return 0
		}
		if l.mask != nil {
			a, _ := t.alpha(l.mask, at)
			least = min(least, a)
		}
	}
	return least
}
