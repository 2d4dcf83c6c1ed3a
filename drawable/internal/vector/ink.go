package vector

import (
	"image/color"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/coverage"
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// InkKind says how an ink's colour varies.
type InkKind uint8

// The kinds of ink. With NoInk nothing is drawn.
const (
	NoInk InkKind = iota
	SolidInk
	LinearInk
	RadialInk
)

// Shading is an ink but for its stops.
type Shading struct {
	Kind  InkKind
	Color color.NRGBA // of a solid ink
	// A linear gradient runs between the two points, and a radial one from the first out to the radius.
	From, To geom.Vec
	Radius   float64
}

// Ink is the colour of a fill or a stroke, in its outline's own space.
type Ink struct {
	Shading
	Stops []Stop // in ascending order, and at least one for a gradient
}

// Stop is a gradient's colour at a fraction of its length.
type Stop struct {
	At    float64
	Color color.NRGBA
}

func (i *Ink) equal(other *Ink) bool {
	return i.Shading == other.Shading && slices.Equal(i.Stops, other.Stops)
}

func (i *Ink) assign(from *Ink) {
	i.Shading = from.Shading
	i.Stops = append(i.Stops[:0], from.Stops...)
}

// gradient gives the colours of an ink's pixels. Beyond its ends it keeps their colours.
type gradient struct {
	ink *Ink
	// These give the pixels' places in the outline's space, measured from the ink's first point.
	corner, across, down geom.Vec
	// axis is a linear gradient's direction over its length.
	axis geom.Vec

	// The last pixel lay between these two stops, and the next is likely to.
	from, to      float64
	weightPerUnit float64
	before, after render.Pixel
}

func newGradient(ink *Ink, w *coverage.Window) gradient {
	along := ink.To.Minus(ink.From)
	return gradient{
		ink:    ink,
		corner: w.Matrix.Undo(geom.V(0.5, 0.5).Minus(w.Origin)).Minus(ink.From),
		across: w.Matrix.Undo(geom.V(1, 0)),
		down:   w.Matrix.Undo(geom.V(0, 1)),
		axis:   along.Scaled(1 / along.Dot(along)),
	}
}

// paintRow paints the pixels from (left, y) on, through a white mask. With over, what is there shows through.
func (g *gradient) paintRow(row, mask []render.Pixel, left, y int, over bool) {
	if !over {
		clear(row)
	}
	for x, covered := range mask[:len(row)] {
		if covered == 0 {
			continue
		}
		source := g.at(left+x, y)
		if covered != render.White {
			source = source.Scale(covered.Alpha())
		}
		if over {
			source = coverage.Over(source, row[x])
		}
		row[x] = source
	}
}

func (g *gradient) at(x, y int) render.Pixel {
	p := g.corner.Plus(g.down.Scaled(float64(y))).Plus(g.across.Scaled(float64(x)))
	t := p.Dot(g.axis)
	if g.ink.Kind == RadialInk {
		t = p.Length() / g.ink.Radius
	}
	// Holding t within the outermost spans also gives a gradient of no length its last colour.
	if !(t < 1) {
		t = 1
	} else if t < lowest {
		t = lowest
	}
	if t < g.from || t >= g.to {
		g.findSpan(t)
	}
	return render.Lerp(g.before, g.after, uint32(float64((t-g.from)*g.weightPerUnit)+0.5))
}

// The first and the last colour reach to these places, which are beyond every stop.
const lowest, highest = -1, 2

func (g *gradient) findSpan(t float64) {
	stops := g.ink.Stops
	next, _ := slices.BinarySearchFunc(stops, t, func(s Stop, t float64) int {
		if s.At <= t {
			return -1
		}
		return 1
	})
	before, after := Stop{lowest, stops[0].Color}, Stop{highest, stops[len(stops)-1].Color}
	if next > 0 {
		before = stops[next-1]
	}
	if next < len(stops) {
		after = stops[next]
	}
	const wholeWeight, narrowest = 256, 1e-300
	g.from, g.to = before.At, after.At
	g.weightPerUnit = wholeWeight / max(after.At-before.At, narrowest)
	g.before, g.after = render.Premultiply(before.Color), render.Premultiply(after.Color)
}
