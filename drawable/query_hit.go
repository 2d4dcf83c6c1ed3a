package drawable

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// Hit is a sprite or a shape found under a point.
type Hit struct {
	ID   ID
	View int // index into the screen's Views
	// X and Y are the point in the drawable's own space. For a sprite that is in
	// pixels of its image, before any flip.
	X, Y float64
}

// HitMode is how closely a hit test looks.
type HitMode uint8

const (
	// ByBox hits every pixel that a drawable covers, clear or not. A [Path] covers only its ink.
	ByBox HitMode = iota
	// ByPixel hits only where the image, and any mask round it, is not wholly clear.
	// Render targets have no pixels to look at, and count as solid.
	ByPixel
)

// hitTester is the visitor that resolves drawables as a frame does, and looks at one pixel of their quads.
type hitTester struct {
	model    *model
	descent  descent
	resolver resolver

	point geom.Vec
	pixel image.Rectangle
	mode  HitMode
	limit int
	view  int

	struck bool // by the drawable in hand
	hits   []Hit
}

func (h *hitTester) init(m *model, c *culler, plain bool) {
	h.model = m
	h.descent.init(m, c, false)
	h.resolver.init(m, plain, true)
	h.resolver.ignoreAntialias()
}

func (h *hitTester) useShapeCode(code *shapeCode) { h.resolver.useShapeCode(code) }

// run returns up to limit hits, topmost first. The slice is reused.
func (h *hitTester) run(screen *Screen, point geom.Vec, mode HitMode, limit int) []Hit {
	onScreen := point.X >= 0 && point.Y >= 0 && point.X < float64(screen.Width) && point.Y < float64(screen.Height)
	if !onScreen || screen.check() != nil {
		return nil
	}
	h.point, h.mode, h.limit, h.hits = point, mode, limit, h.hits[:0]
	h.pixel = image.Rect(0, 0, 1, 1).Add(image.Pt(int(point.X), int(point.Y)))
	for h.view = screen.viewCount() - 1; h.view >= 0 && !h.done(); h.view-- {
		_ = h.group(h.descent.aim(screen, h.view, h.pixel))
	}
	return h.hits
}

func (h *hitTester) done() bool { return len(h.hits) >= h.limit }

func (h *hitTester) group(l *level) error {
	if h.model.slots.style(l.slot).Passthrough || !h.pixel.In(l.scope.clip) || !l.scope.turned.Covers(h.pixel.Min) {
		return nil
	}
	if h.mode == ByPixel && h.model.tree.settings(l.slot).Mask != (Image{}) {
		h.aim(l)
		if err := h.resolver.mask(l.slot); err != nil || !h.struck {
			return err
		}
	}
	if f := h.model.resources.clipPath(l.slot); f != nil {
		h.aim(l)
		if err := h.resolver.clipByPath(f); err != nil || !h.struck {
			return err
		}
	}
	h.descent.children(l, h, true, h.done)
	return nil
}

func (h *hitTester) aim(l *level) {
	h.struck = false
	h.resolver.aim(&l.scope, h.pixel, h)
}

func (h *hitTester) leaf(slot uint32, at *level) error {
	if h.model.slots.style(slot).Passthrough {
		return nil
	}
	h.aim(at)
	err := h.resolver.resolve(slot) // What is left of a faulty shape still counts.
	if h.struck {
		own := h.model.ownSpace(slot, &at.scope.space, at.scope.snap)
		local := own.FromScreen(h.point)
		h.hits = append(h.hits, Hit{h.model.slots.id(slot), h.view, local.X, local.Y})
	}
	return err
}

func (h *hitTester) put(_ int, q *render.Quad, d *render.Detail) {
	at := h.pixel.Min.Sub(h.resolver.anchor(q))
	if h.struck || q.Color == 0 || q.Features&render.Edged != 0 && !d.Covers(at.X, at.Y) {
		return
	}
	if ink := h.resolver.pathInk(); ink != nil {
		h.struck = q.Sample(d, ink, len(ink)/q.Src.Dy(), at.X, at.Y) != 0
		return
	}
	table := h.model.resources.imageTable()
	if h.mode == ByBox || table.At(q.Image).IsTarget() {
		h.struck = true
		return
	}
	texels, stride := h.resolver.pixelsOf(q)
	h.struck = q.Sample(d, texels, stride, at.X, at.Y) != 0
}

// spaceInView returns a drawable's own space as a view shows it, whether or not it can be seen.
func spaceInView(m *model, slot uint32, screen image.Rectangle, v *View) geom.Space {
	var parent geom.Space
	switch {
	case m.tree.parent(slot) != root:
		parent = spaceInView(m, m.tree.parent(slot), screen, v)
	case m.slots.summary(slot).has(isGroup):
		parent = v.space(screen, m.tree.settings(slot))
	default:
		parent = v.space(screen, &Group{})
	}
	return m.ownSpace(slot, &parent, v.Snap)
}
