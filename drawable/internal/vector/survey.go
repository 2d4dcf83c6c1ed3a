package vector

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/coverage"
	"github.com/multiplane2d/multiplane/render"
)

// Survey says which parts of a canvas need pixels, and what colours the others are.
type Survey struct {
	Painted coverage.Blocks
	// Each of the other blocks is wholly inside the fill or not, and the same for the stroke.
	filled, stroked coverage.Blocks
	fill, stroke    render.Pixel
}

// Survey looks over a canvas of at most [coverage.SurveySide] pixels a side, and uses none of its pixels.
// With allInk, only the blocks that are clear go without pixels.
func (p *Painter) Survey(c *Canvas, f *Figure, allInk bool) (s Survey) {
	layer := func(ink *Ink, evenOdd bool) (coverage.Blocks, render.Pixel) {
		edges, inside := p.rasterizer.Survey(evenOdd)
		s.Painted = s.Painted.With(edges)
		if allInk || ink.Kind != SolidInk {
			s.Painted = s.Painted.With(inside)
		}
		return inside, c.solid(ink)
	}
	p.rasterizer.ResetForSurvey(&c.Window, f.Hard)
	p.aim(c)
	if f.Fill.Kind != NoInk {
		p.traceFill(f)
		s.filled, s.fill = layer(&f.Fill, f.EvenOdd)
	}
	if f.stroked() {
		p.traceStroke(c, f)
		s.stroked, s.stroke = layer(&f.Stroke, false)
	}
	return s
}

// Rows returns the height of the painted blocks of a canvas of the given size, one below the other.
func (s *Survey) Rows(size image.Point) (rows int) {
	s.Painted.EachRun(size, false, func(r image.Rectangle) { rows += r.Dy() })
	return rows
}

// EachSolid visits rectangles that together are all of the canvas that is not painted.
func (s *Survey) EachSolid(size image.Point, visit func(image.Rectangle, render.Pixel)) {
	part := func(blocks coverage.Blocks, color render.Pixel) {
		blocks = blocks.Without(s.Painted)
		blocks.EachRun(size, true, func(r image.Rectangle) { visit(r, color) })
	}
	part(s.filled.Without(s.stroked), s.fill)
	part(s.stroked.Without(s.filled), s.stroke)
	part(s.stroked.Without(s.filled.Others()), coverage.Over(s.stroke, s.fill))
	part(s.filled.With(s.stroked).Others(), 0)
}
