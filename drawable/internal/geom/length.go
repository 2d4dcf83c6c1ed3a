package geom

import "math"

// Dot returns the dot product.
func (a Vec) Dot(b Vec) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) }

// Length returns the distance from (0, 0). A square root rounds alike on every processor.
func (a Vec) Length() float64 { return math.Sqrt(a.Dot(a)) }

// Scaled multiplies both axes by k.
func (a Vec) Scaled(k float64) Vec { return Vec{float64(a.X * k), float64(a.Y * k)} }

// Toward returns the point that lies the fraction t of the way from a to b.
func (a Vec) Toward(b Vec, t float64) Vec { return a.Plus(b.Minus(a).Scaled(t)) }
