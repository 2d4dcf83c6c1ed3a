package vector

import (
	"math"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
)

// arcStep is the most degrees of an arc that one curve stands for. It then strays from the
// arc by four millionths of the radius.
const arcStep = 45

// ellipse is where a matrix takes the unit circle, round a centre.
type ellipse struct {
	centre geom.Vec
	shape  geom.Matrix
}

func (e *ellipse) at(unit geom.Vec) geom.Vec { return e.shape.Apply(unit).Plus(e.centre) }

// nowhere returns a point that makes an outline one that is refused.
func nowhere() geom.Vec { return geom.V(math.NaN(), math.NaN()) }

// quarterTurn turns v clockwise on the screen or, with a direction of -1, the other way.
func quarterTurn(v geom.Vec, direction float64) geom.Vec { return geom.V(-v.Y, v.X).Scaled(direction) }

// shortArc adds the curve between two points of the unit circle that are at most arcStep apart.
func (o *Outline) shortArc(e *ellipse, from, to geom.Vec, direction float64) {
	sinOfHalf := to.Minus(from).Length() / 2
	tanOfQuarter := sinOfHalf / (1 + math.Sqrt(1-float64(sinOfHalf*sinOfHalf)))
	handle := float64(tanOfQuarter*(4.0/3)) * direction
	o.CubicTo(e.at(from.Plus(quarterTurn(from, handle))), e.at(to.Minus(quarterTurn(to, handle))), e.at(to))
}

// Arc adds part of an upright ellipse, from one angle through at most a whole turn. A line joins
// it to a contour that is open.
func (o *Outline) Arc(centre, radii geom.Vec, start, sweep float64) {
	e := ellipse{centre, geom.Scaling(radii.X, radii.Y)}
	unit := func(degrees float64) geom.Vec { return geom.Turn(degrees).Apply(geom.V(1, 0)) }
	if !geom.AllFinite(start, sweep) {
		o.LineTo(nowhere())
		return
	}
	from := unit(start)
	if !o.Open() {
		o.MoveTo(e.at(from))
	} else if o.Pen() != e.at(from) {
		o.LineTo(e.at(from))
	}
	sweep = min(max(sweep, -360), 360)
	steps := math.Ceil(math.Abs(sweep) / arcStep)
	for step := 1.0; step <= steps; step++ {
		to := unit(start + float64(sweep*step)/steps)
		o.shortArc(&e, from, to, math.Copysign(1, sweep))
		from = to
	}
}

// ArcTo adds an elliptical arc by its end point, as SVG defines it.
func (o *Outline) ArcTo(radii geom.Vec, rotation float64, large, clockwise bool, to geom.Vec) {
	from := o.Pen()
	if from == to {
		return
	}
	if radii.X == 0 || radii.Y == 0 {
		o.LineTo(to)
		return
	}
	e := ellipse{shape: geom.Turn(rotation).After(geom.Scaling(math.Abs(radii.X), math.Abs(radii.Y)))}
	// This is half the chord, in the space where the ellipse is the unit circle.
	half := e.shape.Undo(to.Minus(from).Scaled(0.5))
	length := half.Length()
	if !(length > 0) || !geom.Finite(length) {
		// Radii that are too large to curve it give a line.
		if !geom.AllFinite(radii.X, radii.Y, rotation) {
			to = nowhere()
		}
		o.LineTo(to)
		return
	}
	if length > 1 {
		// The ellipse is too small to reach, and grows until it does.
		e.shape = e.shape.After(geom.Scaling(length, length))
		half, length = half.Scaled(1/length), 1
	}
	direction := -1.0
	if clockwise {
		direction = 1
	}
	toCentre := quarterTurn(half, direction).Scaled(math.Sqrt(1-float64(length*length)) / length)
	if large {
		toCentre = toCentre.Scaled(-1)
	}
	e.centre = from.Toward(to, 0.5).Plus(e.shape.Apply(toCentre))
	const halvings = 3 // These bring a whole turn down to arcStep.
	o.halveArc(&e, half.Scaled(-1).Minus(toCentre), half.Minus(toCentre), direction, large, halvings)
	o.points[len(o.points)-1] = to
}

// halveArc splits an arc of the unit circle until its parts are short. That needs no arc tangent.
func (o *Outline) halveArc(e *ellipse, from, to geom.Vec, direction float64, large bool, halvings int) {
	const cosOfStep = 0.707
	if halvings == 0 || !large && from.Dot(to) >= cosOfStep {
		o.shortArc(e, from, to, direction)
		return
	}
	middle := arcMiddle(from, to, direction)
	o.halveArc(e, from, middle, direction, false, halvings-1)
	o.halveArc(e, middle, to, direction, false, halvings-1)
}

// arcMiddle returns the point halfway along an arc of the unit circle between two distinct points.
func arcMiddle(from, to geom.Vec, direction float64) geom.Vec {
	chord := to.Minus(from)
	return quarterTurn(chord, -direction/chord.Length())
}
