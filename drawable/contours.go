package drawable

import (
	"fmt"
	"math"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/vector"
)

// Contours is the outline of a [Path], made of lines, curves and arcs. The zero value
// is empty, with its pen at (0, 0).
//
// Like a slice, a copy shares its memory, so only one of the two may be added to.
type Contours struct{ segments vector.Outline }

// ParseContours reads SVG path data, such as "M0 0 h20 a10 10 0 0 1 -20 0 z".
func ParseContours(data string) (Contours, error) {
	segments, err := vector.Parse(data)
	if err != nil {
		return Contours{}, fmt.Errorf("%w path data: %w", ErrInvalid, err)
	}
	return Contours{segments}, nil
}

// String returns the outline as SVG path data.
func (c Contours) String() string { return c.segments.String() }

// Reset empties the outline and keeps its memory, so that building one in each frame allocates nothing.
func (c *Contours) Reset() { c.segments.Reset() }

// Append adds the contours of another outline.
func (c *Contours) Append(other Contours) { c.segments.Append(&other.segments) }

// MoveTo begins a contour.
func (c *Contours) MoveTo(x, y float64) { c.segments.MoveTo(geom.V(x, y)) }

// LineTo adds a straight line from the pen.
func (c *Contours) LineTo(x, y float64) { c.segments.LineTo(geom.V(x, y)) }

// QuadTo adds a quadratic Bézier curve with its control point at (x1, y1).
func (c *Contours) QuadTo(x1, y1, x, y float64) { c.segments.QuadTo(geom.V(x1, y1), geom.V(x, y)) }

// CubicTo adds a cubic Bézier curve with its control points at (x1, y1) and (x2, y2).
func (c *Contours) CubicTo(x1, y1, x2, y2, x, y float64) {
	c.segments.CubicTo(geom.V(x1, y1), geom.V(x2, y2), geom.V(x, y))
}

// Arc adds part of the circle round (x, y). Angles are degrees clockwise from the right, and a
// negative sweep goes the other way. A line joins the arc to a contour that is not closed.
func (c *Contours) Arc(x, y, radius, start, sweep float64) {
	c.segments.Arc(geom.V(x, y), geom.V(radius, radius), start, sweep)
}

// Close joins the contour to its start. A fill treats every contour as closed.
func (c *Contours) Close() { c.segments.Close() }

// Circle returns the outline of a circle round (x, y).
func Circle(x, y, radius float64) Contours { return Ellipse(x, y, radius, radius) }

// Ellipse returns the outline of an upright ellipse round (x, y).
func Ellipse(x, y, radiusX, radiusY float64) Contours {
	var c Contours
	c.segments.Arc(geom.V(x, y), geom.V(radiusX, radiusY), 0, 360)
	c.Close()
	return c
}

// Ring returns the outline of what lies between two circles round (x, y), by either fill rule.
func Ring(x, y, innerRadius, outerRadius float64) Contours {
	c := Circle(x, y, outerRadius)
	c.Arc(x, y, innerRadius, 0, -360)
	c.Close()
	return c
}

// RoundedRect returns the outline of a rectangle with a corner at (x, y). The radius of its
// corners is held between 0 and half its shorter side.
func RoundedRect(x, y, width, height, radius float64) Contours {
	left, right := min(x, x+width), max(x, x+width)
	top, bottom := min(y, y+height), max(y, y+height)
	r := float64(min(radius, math.Abs(width)/2, math.Abs(height)/2))
	if r <= 0 {
		return Polygon(Vec{left, top}, Vec{right, top}, Vec{right, bottom}, Vec{left, bottom})
	}
	var c Contours
	c.Arc(right-r, top+r, r, 270, 90)
	c.Arc(right-r, bottom-r, r, 0, 90)
	c.Arc(left+r, bottom-r, r, 90, 90)
	c.Arc(left+r, top+r, r, 180, 90)
	c.Close()
	return c
}

// Vec is a point of a [Polygon].
type Vec struct{ X, Y float64 }

// Polygon returns the closed outline through some corners.
func Polygon(corners ...Vec) Contours {
	var c Contours
	for i, p := range corners {
		if i == 0 {
			c.MoveTo(p.X, p.Y)
		} else {
			c.LineTo(p.X, p.Y)
		}
	}
	c.Close()
	return c
}
