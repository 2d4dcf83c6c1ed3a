package software

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/surfaces"
)

// passPainter is the renderer's [surfaces.Painter]. It finds each pass's surface and
// what is stale in it, and has that painted.
type passPainter struct {
	tuning    *tuning
	images    *images
	repainter *repainter
	plain     *plainPainter // takes the place of repainter, unless it is nil

	frame  *render.Frame
	needed neededAreas
	stale  []image.Rectangle
	stats  render.Stats

	counts counters
}

func (p *passPainter) beginFrame(f *render.Frame) {
	p.frame, p.stats = f, render.Stats{}
	if p.plain == nil {
		p.needed.find(f)
	}
}

func (p *passPainter) endFrame() render.Stats {
	p.frame = nil
	p.repainter.forgetBrushes()
	return p.stats
}

func (p *passPainter) Drop(target uint32) {
	p.images.drop(target)
	p.repainter.forgetBrushes()
	p.counts[droppedSurface]++
}

func (p *passPainter) Stale(pass *render.Pass) image.Rectangle {
	region, dst := p.needed.of(p.frame, pass), p.images.existingSurface(pass)
	if dst == nil || p.plain != nil {
		return region
	}
	return dst.held.Stale(p.frame, pass, region)
}

func (p *passPainter) Draw(pass *render.Pass) error {
	region, dst := p.needed.of(p.frame, pass), p.images.surface(p.frame, pass)
	if p.plain != nil {
		dst.held = render.Retained{}
	}
	// Scrolling moves a surface in memory, which only the screen may do: sources point at the others.
	if pass.Target == 0 && dst.held.Scroll(p.frame, pass, region) {
		dst.scroll(pass.Scroll)
		p.stale = append(p.stale[:0], pass.ScrollDamage...)
		p.counts[scrolled]++
	} else {
		p.stale = dst.held.Refresh(p.stale[:0], p.frame, pass, region)
	}
	if p.wholeIsQuicker(pass, region) {
		p.stale = append(p.stale[:0], region)
		p.counts[mergedAreas]++
	}
	p.stats.RepaintedPixels += pixelsIn(p.stale...)
	p.paint(pass, dst, wholePass)
	return nil
}

// wholeIsQuicker reports whether to repaint all of a region in place of its stale areas.
func (p *passPainter) wholeIsQuicker(pass *render.Pass, region image.Rectangle) bool {
	pixels := pixelsIn(p.stale...)
	if len(p.stale) > p.tuning.manyAreas && pixels+len(p.stale)*p.tuning.pixelsPerArea > pixelsIn(region) {
		return true
	}
	return region == pass.Bounds && restoringPays(p.frame, pass, pixels)
}

func (p *passPainter) DrawPiece(piece *surfaces.Piece) error {
	pass, part := &piece.Pass, laterPiece
	dst := p.images.surface(p.frame, pass)
	if piece.First {
		part = firstPiece
		p.stale = dst.held.Refresh(p.stale[:0], p.frame, pass, p.needed.of(p.frame, pass))
		p.stats.RepaintedPixels += pixelsIn(piece.Area)
	}
	p.stale = append(p.stale[:0], piece.Area)
	p.counts[drewPiece]++
	p.paint(pass, dst, part)
	return nil
}

// passPart says which of a pass's quads are being painted.
type passPart int

const (
	wholePass passPart = iota
	firstPiece
	laterPiece // it goes over what is there, with no background
)

func (p *passPainter) paint(pass *render.Pass, dst *surface, part passPart) {
	switch {
	case pixelsIn(p.stale...) == 0:
	case p.plain != nil:
		p.plain.paint(p.frame, pass, dst, p.stale[0], part)
	default:
		p.repainter.repaint(p.frame, pass, dst, p.stale, part)
	}
}

func pixelsIn(areas ...image.Rectangle) (pixels int) {
	for _, area := range areas {
		pixels += area.Dx() * area.Dy()
	}
	return pixels
}
