package geom

import (
	"image"
	"math"
)

// Area is a rectangle in some drawable's space.
type Area struct{ X0, Y0, X1, Y1 float64 }

// Everywhere returns the area that holds every point.
func Everywhere() Area {
	inf := math.Inf(1)
	return Area{-inf, -inf, inf, inf}
}

// Sized returns the area from (0, 0) to size.
func Sized(size Vec) Area { return Area{0, 0, size.X, size.Y} }

// Between returns the area from one corner to the other.
func Between(from, to Vec) Area { return Area{from.X, from.Y, to.X, to.Y} }

// AreaOf returns the area that the pixels of r cover.
func AreaOf(r image.Rectangle) Area {
	return Area{float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y)}
}

// Empty reports whether a has no inside.
func (a Area) Empty() bool { return a.X0 >= a.X1 || a.Y0 >= a.Y1 }

// Min returns the top left corner.
func (a Area) Min() Vec { return Vec{a.X0, a.Y0} }

// Max returns the bottom right corner.
func (a Area) Max() Vec { return Vec{a.X1, a.Y1} }

// Size returns the width and the height.
func (a Area) Size() Vec { return Vec{a.X1 - a.X0, a.Y1 - a.Y0} }

// Extent returns the longer side.
func (a Area) Extent() float64 { return max(a.X1-a.X0, a.Y1-a.Y0) }

// Corners returns them clockwise from the top left.
func (a Area) Corners() [4]Vec {
	return [4]Vec{{a.X0, a.Y0}, {a.X1, a.Y0}, {a.X1, a.Y1}, {a.X0, a.Y1}}
}

// Union returns the smallest area that holds both.
func (a Area) Union(b Area) Area {
	switch {
	case a.Empty():
		return b
	case b.Empty():
		return a
	}
	return Area{min(a.X0, b.X0), min(a.Y0, b.Y0), max(a.X1, b.X1), max(a.Y1, b.Y1)}
}

// Intersect returns what the two have in common.
func (a Area) Intersect(b Area) Area {
	return Area{max(a.X0, b.X0), max(a.Y0, b.Y0), min(a.X1, b.X1), min(a.Y1, b.Y1)}
}

// Holds reports whether b lies inside a.
func (a Area) Holds(b Area) bool {
	return b.X0 >= a.X0 && b.Y0 >= a.Y0 && b.X1 <= a.X1 && b.Y1 <= a.Y1
}

// Padded returns a with each side moved outward.
func (a Area) Padded(by float64) Area { return Area{a.X0 - by, a.Y0 - by, a.X1 + by, a.Y1 + by} }

// Moved returns a shifted by v.
func (a Area) Moved(v Vec) Area { return Area{a.X0 + v.X, a.Y0 + v.Y, a.X1 + v.X, a.Y1 + v.Y} }

// Apart reports whether there is a gap between a and b. It goes by the sign bits of the
// four overlaps, since which side a drawable is off cannot be predicted.
func (a Area) Apart(b Area) bool {
	signs := math.Float64bits(a.X1-b.X0) | math.Float64bits(a.Y1-b.Y0) | math.Float64bits(b.X1-a.X0) | math.Float64bits(b.Y1-a.Y0)
	return int64(signs) < 0
}

// Around returns the smallest area that holds the points, or everywhere if one of them is not finite.
func Around(c *[4]Vec) Area {
	a := Area{
		min(c[0].X, c[1].X, c[2].X, c[3].X), min(c[0].Y, c[1].Y, c[2].Y, c[3].Y),
		max(c[0].X, c[1].X, c[2].X, c[3].X), max(c[0].Y, c[1].Y, c[2].Y, c[3].Y),
	}
	if Finite(a.X0) && Finite(a.Y0) && Finite(a.X1) && Finite(a.Y1) {
		return a
	}
	return Everywhere()
}
