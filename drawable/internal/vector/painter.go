package vector

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/coverage"
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/render"
)

// Canvas is pixels to paint on, and where a figure lies among them.
type Canvas struct {
	coverage.Window
	Pix    []render.Pixel
	Stride int // at least the [coverage.Padded] width
	// Unless Blocks is empty, Pix holds only those, as [coverage.Rasterizer.PaintBlocks] lays them out.
	Blocks coverage.Blocks
	// White paints every solid ink white, for a figure whose colour is applied later.
	White bool
}

func (c *Canvas) solid(ink *Ink) render.Pixel {
	if c.White {
		return render.White
	}
	return render.Premultiply(ink.Color)
}

// eachPart visits the rectangles of the window that Pix holds, one below the other.
func (c *Canvas) eachPart(visit func(image.Rectangle)) {
	if c.Blocks == (coverage.Blocks{}) {
		visit(image.Rectangle{Max: c.Size})
	} else {
		c.Blocks.EachRun(c.Size, false, visit)
	}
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
	p.aim(c)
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

func (p *Painter) aim(c *Canvas) {
	space := geom.Space{M: c.Matrix, At: c.Origin}
	p.flattener.window = space.Reach(image.Rectangle{Max: c.Size})
	p.flattener.tolerance = flatness / greatestStretch(c.Matrix)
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
	if ink.Kind == SolidInk {
		brush.Color = c.solid(ink)
		p.empty(c, c.Pix, brush)
		return
	}
	rows := 0
	c.eachPart(func(r image.Rectangle) { rows += r.Dy() })
	p.mask = grow.To(p.mask, rows*c.Stride)
	p.empty(c, p.mask, coverage.Brush{Color: render.White, EvenOdd: brush.EvenOdd})
	shades, at := newGradient(ink, &c.Window), 0
	c.eachPart(func(r image.Rectangle) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			shades.paintRow(c.Pix[at:][:coverage.Padded(r.Dx())], p.mask[at:], r.Min.X, y, brush.Over)
			at += c.Stride
		}
	})
}

// empty paints what the rasterizer holds on pixels that are laid out as the canvas's are.
func (p *Painter) empty(c *Canvas, pix []render.Pixel, brush coverage.Brush) {
	if c.Blocks == (coverage.Blocks{}) {
		p.rasterizer.Paint(pix, c.Stride, brush)
	} else {
		p.rasterizer.PaintBlocks(pix, &c.Blocks, brush)
	}
}
