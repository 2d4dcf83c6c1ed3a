// Package vector turns outlines of lines and curves into pixels, for paths and for scaled text.
//
// An [Outline] is flattened into lines, which a pen may widen into a stroke. Package coverage sums
// the exact area that those lines enclose in each pixel, and a [Painter] has the result coloured.
// As in package geom, no step may round differently from one processor to the next.
package vector

import (
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
)

// Verb is what one segment of an outline does.
type Verb uint8

// Move and Line take one point, Cubic takes three and Close takes none.
const (
	Move Verb = iota
	Line
	Cubic
	Close
)

func (v Verb) points() int { return [...]int{Move: 1, Line: 1, Cubic: 3, Close: 0}[v] }

// Outline is contours of lines and cubic Bézier curves. Each contour begins with a Move.
type Outline struct {
	verbs  []Verb
	points []geom.Vec
	start  geom.Vec // of the last contour
}

// Len returns the number of segments.
func (o *Outline) Len() int { return len(o.verbs) }

// Reset empties the outline and keeps its memory.
func (o *Outline) Reset() {
	o.verbs = o.verbs[:0]
	o.points = o.points[:0]
	o.start = geom.Vec{}
}

// Append adds the contours of another outline.
func (o *Outline) Append(other *Outline) {
	if other.Len() > 0 {
		o.verbs = append(o.verbs, other.verbs...)
		o.points = append(o.points, other.points...)
		o.start = other.start
	}
}

// Equal reports whether the two have the same segments.
func (o *Outline) Equal(other *Outline) bool {
	return slices.Equal(o.verbs, other.verbs) && slices.Equal(o.points, other.points)
}

// Finite reports whether every point is.
func (o *Outline) Finite() bool {
	return !slices.ContainsFunc(o.points, func(p geom.Vec) bool { return !geom.Finite(p.X) || !geom.Finite(p.Y) })
}

// Segments yields each verb with its points.
func (o *Outline) Segments(yield func(Verb, []geom.Vec) bool) {
	points := o.points
	for _, v := range o.verbs {
		if !yield(v, points[:v.points()]) {
			return
		}
		points = points[v.points():]
	}
}

// Open reports whether there is a contour that has not been closed.
func (o *Outline) Open() bool { return len(o.verbs) > 0 && o.verbs[len(o.verbs)-1] != Close }

// Pen returns the point that the next segment starts from.
func (o *Outline) Pen() geom.Vec {
	if o.Open() {
		return o.points[len(o.points)-1]
	}
	return o.start
}

// MoveTo begins a contour.
func (o *Outline) MoveTo(p geom.Vec) {
	o.verbs = append(o.verbs, Move)
	o.points = append(o.points, p)
	o.start = p
}

func (o *Outline) add(v Verb) {
	if !o.Open() {
		o.MoveTo(o.start)
	}
	o.verbs = append(o.verbs, v)
}

// LineTo adds a straight line.
func (o *Outline) LineTo(p geom.Vec) {
	o.add(Line)
	o.points = append(o.points, p)
}

// QuadTo adds a quadratic curve, as the cubic one that has the same points.
func (o *Outline) QuadTo(control, to geom.Vec) {
	o.CubicTo(o.Pen().Toward(control, 2.0/3), to.Toward(control, 2.0/3), to)
}

// CubicTo adds a cubic curve.
func (o *Outline) CubicTo(first, second, to geom.Vec) {
	o.add(Cubic)
	o.points = append(o.points, first, second, to)
}

// Close joins the contour to its start.
func (o *Outline) Close() {
	if o.Open() {
		o.verbs = append(o.verbs, Close)
	}
}

// hull returns the box round the points once m has moved them, which holds the curves too.
// The outline must not be empty.
func (o *Outline) hull(m geom.Matrix) geom.Area {
	low := m.Apply(o.points[0])
	high := low
	for _, p := range o.points[1:] {
		// Comparisons are quicker than min and max, which must look out for NaN.
		p = m.Apply(p)
		if p.X < low.X {
			low.X = p.X
		} else if p.X > high.X {
			high.X = p.X
		}
		if p.Y < low.Y {
			low.Y = p.Y
		} else if p.Y > high.Y {
			high.Y = p.Y
		}
	}
	return geom.Between(low, high)
}

// lengthBound returns a length that the outline does not exceed.
func (o *Outline) lengthBound() float64 {
	var total float64
	var start, pen geom.Vec
	for verb, points := range o.Segments {
		switch verb {
		case Move:
			start, pen = points[0], points[0]
		case Close:
			total += start.Minus(pen).Length()
		default:
			for _, p := range points {
				total += p.Minus(pen).Length()
				pen = p
			}
		}
	}
	return total
}
