// Package geom is the registry's geometry: transforms, bounds, and the rounding of
// positions to pixels.
//
// Whatever decides a pixel must round alike on every processor. So each product that
// feeds a sum is wrapped in float64(), which forbids a fused multiply-add, and sine and
// cosine are computed here.
package geom

import "math"

// Finite reports whether x is neither infinite nor NaN.
func Finite(x float64) bool { return float64(x)-float64(x) == 0 }

// AllFinite reports whether each of xs is finite.
func AllFinite(xs ...float64) bool {
	for _, x := range xs {
		if !Finite(x) {
			return false
		}
	}
	return true
}

// Vec is a point or a size.
type Vec struct{ X, Y float64 }

// V returns the Vec of x and y.
func V(x, y float64) Vec { return Vec{x, y} }

// Plus returns a + b.
func (a Vec) Plus(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y} }

// Minus returns a - b.
func (a Vec) Minus(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y} }

// Times multiplies each axis by that of b.
func (a Vec) Times(b Vec) Vec { return Vec{float64(a.X * b.X), float64(a.Y * b.Y)} }

// Cross returns the signed area of the parallelogram on a and b.
func (a Vec) Cross(b Vec) float64 { return float64(a.X*b.Y) - float64(a.Y*b.X) }

// Rounded rounds halves upward, so that it commutes with moving by whole numbers.
func (a Vec) Rounded() Vec { return Vec{math.Floor(a.X + 0.5), math.Floor(a.Y + 0.5)} }

// Matrix takes (x, y) to (XX*x + XY*y, YX*x + YY*y).
type Matrix struct{ XX, XY, YX, YY float64 }

// Identity returns the matrix that changes nothing.
func Identity() Matrix { return Matrix{XX: 1, YY: 1} }

// Scaling returns the matrix that multiplies each axis.
func Scaling(x, y float64) Matrix { return Matrix{XX: x, YY: y} }

// Upright reports whether m only scales and mirrors.
func (m Matrix) Upright() bool { return m.XY == 0 && m.YX == 0 }

// Apply returns where m takes v.
func (m Matrix) Apply(v Vec) Vec {
	return Vec{float64(m.XX*v.X) + float64(m.XY*v.Y), float64(m.YX*v.X) + float64(m.YY*v.Y)}
}

// After returns the matrix that applies n and then m.
func (m Matrix) After(n Matrix) Matrix {
	return Matrix{
		XX: float64(m.XX*n.XX) + float64(m.XY*n.YX), XY: float64(m.XX*n.XY) + float64(m.XY*n.YY),
		YX: float64(m.YX*n.XX) + float64(m.YY*n.YX), YY: float64(m.YX*n.XY) + float64(m.YY*n.YY),
	}
}

// Scaled returns the matrix that multiplies each axis and then applies m.
func (m Matrix) Scaled(by Vec) Matrix {
	return Matrix{XX: float64(m.XX * by.X), XY: float64(m.XY * by.Y), YX: float64(m.YX * by.X), YY: float64(m.YY * by.Y)}
}

// Abs returns the matrix that takes a rectangle's size to that of the box round its image under m.
func (m Matrix) Abs() Matrix {
	return Matrix{math.Abs(m.XX), math.Abs(m.XY), math.Abs(m.YX), math.Abs(m.YY)}
}

// Determinant returns the factor by which m scales areas. It is negative if m mirrors.
func (m Matrix) Determinant() float64 { return Vec{m.XX, m.YX}.Cross(Vec{m.XY, m.YY}) }

// Undo returns the point that m takes to v.
func (m Matrix) Undo(v Vec) Vec {
	det := m.Determinant()
	return Vec{v.Cross(Vec{m.XY, m.YY}) / det, Vec{m.XX, m.YX}.Cross(v) / det}
}
