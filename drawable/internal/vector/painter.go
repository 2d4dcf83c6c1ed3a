package vector

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/coverage"
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/render"
)

// Padded returns the width of the pixels that painting a canvas of the given width overwrites.
func Padded(width int) int { return coverage.Padded(width) }

// Canvas is pixels to paint on, and where a figure lies among them.
type Canvas struct {
	coverage.Window
	Pix    []render.Pixel
	Stride int // at least the Padded width
	// White paints every solid ink white, for a figure whose colour is applied later.
	White bool
}

// Painter paints figures, and keeps the memory for that. The zero Painter is ready.
type Painter struct {
	rasterizer coverage.Rasterizer
	flattener  flattener
	stroker    stroker
	dasher     dasher
	points     []geom.Vec     // of a filled contour
	mask       []render.Pixel // that a gradient is painted through
}

// NewPainter returns one that, with plain, does without the processor's vector instructions.
func NewPainter(plain bool) *Painter { return &Painter{rasterizer: coverage.Rasterizer{Plain: plain}} }

// Paint overwrites all of a canvas with a figure: its fill, and its stroke over that.
func (p *Painter) Paint(c *Canvas, f *Figure) {
	p.rasterizer.Reset(&c.Window, f.Hard)
	space := geom.Space{M: c.Matrix, At: c.Origin}
	p.flattener.window = space.Reach(image.Rectangle{Max: c.Size})
	p.flattener.tolerance = flatness / greatestStretch(c.Matrix)

	filled := f.Fill.Kind != NoInk
	if filled {
		p.traceFill(f)
		p.colour(c, &f.Fill, coverage.Brush{EvenOdd: f.EvenOdd})
	}
	if f.stroked() {
		p.traceStroke(c, f)
		p.colour(c, &f.Stroke, coverage.Brush{Over: filled})
	}
}

// greatestStretch returns the most that m lengthens any vector: its larger singular value.
func greatestStretch(m geom.Matrix) float64 {
	sum := geom.V(m.XX+m.YY, m.YX-m.XY).Length() + geom.V(m.XX-m.YY, m.YX+m.XY).Length()
	return sum / 2
}

func (p *Painter) traceFill(f *Figure) {
	p.flattener.fineEnds, p.flattener.forDashes = false, false
	p.flattener.contours(&f.Outline, func(vertices []vertex, _ bool) {
		points := p.points[:0]
		for i := range vertices {
			points = append(points, vertices[i].at)
		}
		p.points = append(points, points[0])
		p.rasterizer.Lines(p.points)
	})
}

func (p *Painter) traceStroke(c *Canvas, f *Figure) {
	flat, s := &p.flattener, &p.stroker
	flat.window = flat.window.Padded(f.Pen.reach())
	const thin = 1.5 // pixels of reach, within which a slightly turned end does not show
	flat.fineEnds, flat.forDashes = f.Pen.reach()*flatness > thin*flat.tolerance, f.dashed()
	s.begin(&f.Pen, flat.tolerance, &c.Window, &p.rasterizer)
	if !flat.forDashes {
		flat.contours(&f.Outline, func(vertices []vertex, closed bool) { s.contour(vertices, closed, geom.V(1, 0)) })
		return
	}
	d := &p.dasher
	d.stroker, d.window, d.pattern, d.period = s, flat.window, f.Dash, dashPeriod(f.Dash)
	flat.contours(&f.Outline, d.contour)
}

// colour empties the rasterizer into a canvas, with a brush that has no colour yet.
func (p *Painter) colour(c *Canvas, ink *Ink, brush coverage.Brush) {
	if ink.Kind != SolidInk {
		p.shade(c, newGradient(ink, &c.Window), brush)
		return
	}
	brush.Color = render.White
	if !c.White {
		brush.Color = render.Premultiply(ink.Color)
	}
	p.rasterizer.Paint(c.Pix, c.Stride, brush)
}

func (p *Painter) shade(c *Canvas, shades gradient, brush coverage.Brush) {
	width := Padded(c.Size.X)
	p.mask = grow.To(p.mask, width*c.Size.Y)
	p.rasterizer.Paint(p.mask, width, coverage.Brush{Color: render.White, EvenOdd: brush.EvenOdd})
	for y := range c.Size.Y {
		row := c.Pix[y*c.Stride:][:width]
		if !brush.Over {
			clear(row)
		}
		for x, covered := range p.mask[y*width:][:width] {
			if covered == 0 {
				continue
			}
			source := shades.at(x, y)
			if covered != render.White {
				source = source.Scale(covered.Alpha())
			}
			if brush.Over {
				source += row[x].Scale(255 - source.Alpha())
			}
			row[x] = source
		}
	}
}
