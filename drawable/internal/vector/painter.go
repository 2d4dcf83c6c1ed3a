package vector

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/render"
)

// Canvas is pixels to paint on, and where a figure lies among them.
type Canvas struct {
	Pix    []render.Pixel
	Stride int // at least the Padded width
	Size   image.Point
	// A point of the figure is at Matrix*point + Origin.
	Matrix geom.Matrix
	Origin geom.Vec
	// White paints every solid ink white, for a figure whose colour is applied later.
	White bool
}

// Painter paints figures, and keeps the memory for that. The zero Painter is ready.
type Painter struct {
	placement placement
	flattener flattener
	stroker   stroker
	dasher    dasher
	coverage  []uint8 // of one row
}

// Paint overwrites all of a canvas with a figure: its fill, and its stroke over that.
func (p *Painter) Paint(c *Canvas, f *Figure) {
	p.placement.matrix, p.placement.origin = c.Matrix, c.Origin
	p.placement.rasterizer.Reset(c.Size, f.Hard)
	p.coverage = grow.Exactly(p.coverage, c.Size.X)
	space := geom.Space{M: c.Matrix, At: c.Origin}
	p.flattener.window = space.Reach(image.Rectangle{Max: c.Size})
	p.flattener.tolerance = flatness / greatestStretch(c.Matrix)

	filled := f.Fill.Kind != NoInk
	if filled {
		p.traceFill(f)
		p.colour(c, &f.Fill, f.EvenOdd, false)
	}
	if f.stroked() {
		p.traceStroke(f)
		p.colour(c, &f.Stroke, false, filled)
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
		from := p.placement.pixel(vertices[len(vertices)-1].at)
		for i := range vertices {
			to := p.placement.pixel(vertices[i].at)
			p.placement.rasterizer.Line(from, to)
			from = to
		}
	})
}

func (p *Painter) traceStroke(f *Figure) {
	flat := &p.flattener
	flat.window = flat.window.Padded(f.Pen.reach())
	const thin = 1.5 // pixels of reach, within which a slightly turned end does not show
	flat.fineEnds, flat.forDashes = f.Pen.reach()*flatness > thin*flat.tolerance, f.dashed()
	p.stroker = stroker{pen: f.Pen, half: f.Pen.Width / 2, tolerance: flat.tolerance, out: &p.placement}
	if !flat.forDashes {
		flat.contours(&f.Outline, func(vertices []vertex, closed bool) { p.stroker.contour(vertices, closed, geom.V(1, 0)) })
		return
	}
	d := &p.dasher
	d.stroker, d.window, d.pattern, d.period = &p.stroker, flat.window, f.Dash, dashPeriod(f.Dash)
	flat.contours(&f.Outline, d.contour)
}

// colour reads the rasterizer into a canvas. With over, what is there shows through.
func (p *Painter) colour(c *Canvas, ink *Ink, evenOdd, over bool) {
	solid := render.Premultiply(ink.Color)
	if c.White {
		solid = render.White
	}
	if ink.Kind == SolidInk && solid == render.White && !over && !evenOdd {
		p.placement.rasterizer.readWhite(c.Pix, c.Stride)
		return
	}
	var shades gradient
	if ink.Kind != SolidInk {
		shades = newGradient(ink, &p.placement)
	}
	for y := range c.Size.Y {
		p.placement.rasterizer.ReadRow(p.coverage, y, evenOdd)
		row := c.Pix[y*c.Stride:][:len(p.coverage)]
		if !over {
			clear(row)
		}
		for x, covered := range p.coverage {
			if covered == 0 {
				continue
			}
			source := solid
			if ink.Kind != SolidInk {
				source = shades.at(x, y)
			}
			if covered != 255 {
				source = source.Scale(uint32(covered))
			}
			if over {
				source += row[x].Scale(255 - source.Alpha())
			}
			row[x] = source
		}
	}
}
