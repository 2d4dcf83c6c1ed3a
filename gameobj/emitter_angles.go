package gameobj

import (
	"math"

	"github.com/multiplane2d/multiplane/drawable"
)

// UnitVector returns the cosine and the sine of an angle, in degrees clockwise from the
// right. Unlike math.Sincos it gives the same bits on every processor, and quarter
// turns are exact.
func UnitVector(degrees float64) (x, y float64) {
	// A turned camera sees its right-hand side in that direction. Asking one shares the registry's arithmetic.
	return drawable.Screen{}.ToWorld(drawable.View{Rotation: degrees}, 1, 0)
}

// AngleOf returns the direction of a vector, from -180 to 180 degrees clockwise from the
// right, and 0 for one of no length. Unlike math.Atan2 it gives the same bits on every processor.
func AngleOf(x, y float64) (degrees float64) {
	longer := max(math.Abs(x), math.Abs(y))
	if longer == 0 {
		return 0
	}
	// Dividing by the longer side first keeps the squares in range.
	v := vec{x / longer, math.Abs(y) / longer}
	v = v.times(1 / v.length())
	switch {
	case v.x > v.y:
		degrees = 0
	case -v.x > v.y:
		degrees = 180
	default:
		degrees = 90
	}
	// Each round adds the sine of what is still missing, which about cubes the error.
	const rounds = 3
	for range rounds {
		cos, sin := UnitVector(degrees)
		degrees += float64(v.dot(vec{-sin, cos}) * (180 / math.Pi))
	}
	if y < 0 {
		return -degrees
	}
	return degrees
}
