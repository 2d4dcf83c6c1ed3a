package software

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/surfaces"
)

// passPainter is a renderer as its [surfaces.Keeper] sees it, during one Draw.
type passPainter Renderer

// Painting a stale area costs about this many pixels more than its own, so many
// small ones can take longer than the whole.
const pixelsPerArea, manyAreas = 5000, 32

func (r *passPainter) region(p *render.Pass) image.Rectangle {
	if p.Target == 0 {
		return r.frame.Region
	}
	return (*Renderer)(r).neededOf(p)
}

func (r *passPainter) surface(p *render.Pass) *surface {
	if p.Target != 0 {
		return (*Renderer)(r).target(r.frame, p)
	}
	r.screen.resize(p.Bounds.Size(), &r.spare)
	return &r.screen
}

func (r *passPainter) Stale(p *render.Pass) image.Rectangle {
	dst := &r.screen
	if p.Target != 0 {
		dst = &(*Renderer)(r).sourceSlot(p.Target).target
	}
	if r.plain || dst.size != p.Bounds.Size() {
		return r.region(p).Intersect(p.Bounds)
	}
	return dst.held.Stale(r.frame, p, r.region(p))
}

func (r *passPainter) Draw(p *render.Pass) error {
	f, dst, region := r.frame, r.surface(p), r.region(p)
	if r.plain {
		dst.held = render.Retained{}
	}
	if dst.held.Scroll(f, p, region) {
		dst.scroll(p.Scroll)
		r.stale = append(r.stale[:0], p.ScrollDamage...)
	} else {
		r.stale = dst.held.Refresh(r.stale[:0], f, p, region)
	}
	pixels, whole := 0, region.Intersect(p.Bounds)
	for _, area := range r.stale {
		pixels += area.Dx() * area.Dy()
	}
	if len(r.stale) > manyAreas && pixels+len(r.stale)*pixelsPerArea > whole.Dx()*whole.Dy() {
		r.stale, pixels = append(r.stale[:0], whole), whole.Dx()*whole.Dy()
	}
	r.stats.RepaintedPixels += pixels
	r.paint(p, dst, pixels, true)
	return nil
}

func (r *passPainter) DrawPiece(piece *surfaces.Piece) error {
	p, pixels := &piece.Pass, piece.Area.Dx()*piece.Area.Dy()
	dst := r.surface(p)
	if piece.First {
		r.stale = dst.held.Refresh(r.stale[:0], r.frame, p, r.region(p))
		r.stats.RepaintedPixels += pixels
	}
	r.stale = append(r.stale[:0], piece.Area)
	r.plan.backdrop = backdrop{}
	r.paint(p, dst, pixels, piece.First)
	r.plan.backdrop = backdrop{}
	return nil
}

func (r *passPainter) paint(p *render.Pass, dst *surface, pixels int, fill bool) {
	if pixels > 0 && r.plain {
		(*Renderer)(r).paintPlain(r.frame, p, dst, r.stale[0], fill)
	} else if pixels > 0 {
		r.plan.fill = fill
		(*Renderer)(r).paint(r.frame, p, dst, pixels)
	}
}

func (r *passPainter) Drop(target uint32) {
	s := (*Renderer)(r).sourceSlot(target)
	if s.isTarget() {
		r.spare.give(s.target.memory)
		*s = source{}
	}
	r.plan.endFrame() // its brushes point at the surface
}
