package geom

import "math"

// ExactDegrees is the largest angle from which whole quarter turns can be subtracted exactly.
const ExactDegrees = 1e9

// Turn returns the rotation by the given degrees, clockwise on the screen. Quarter turns are exact.
func Turn(degrees float64) Matrix {
	if degrees == 0 {
		return Identity()
	}
	if math.Abs(degrees) > ExactDegrees {
		degrees = math.Mod(degrees, 360)
	}
	quarters, rest := InQuarters(degrees)
	axis := V(NearCosine(rest), NearSine(rest)).TurnedByQuarters(quarters)
	return Matrix{axis.X, -axis.Y, axis.Y, axis.X}
}

// The steps of Turn are each small enough to be inlined in a loop over many angles.

// InQuarters splits an angle of at most ExactDegrees into the nearest number of quarter turns, and the rest in radians.
func InQuarters(degrees float64) (quarters int64, rest float64) {
	whole := math.Floor(degrees/90 + 0.5)
	return Whole(whole), float64((degrees - float64(90*whole)) * (math.Pi / 180))
}

// NearSine is a Taylor series, by Horner's rule. Within 45 degrees of 0 the next term is below 3e-14.
func NearSine(x float64) float64 {
	xx := float64(x * x)
	sum := float64(xx*(1.0/6227020800)) - 1.0/39916800
	sum = float64(sum*xx) + 1.0/362880
	sum = float64(sum*xx) - 1.0/5040
	sum = float64(sum*xx) + 1.0/120
	sum = float64(sum*xx) - 1.0/6
	sum = float64(sum*xx) + 1
	return float64(sum * x)
}

// NearCosine is [NearSine] for the cosine.
func NearCosine(x float64) float64 {
	xx := float64(x * x)
	sum := float64(xx*(-1.0/87178291200)) + 1.0/479001600
	sum = float64(sum*xx) - 1.0/3628800
	sum = float64(sum*xx) + 1.0/40320
	sum = float64(sum*xx) - 1.0/720
	sum = float64(sum*xx) + 1.0/24
	sum = float64(sum*xx) - 1.0/2
	return float64(sum*xx) + 1
}

// TurnedByQuarters returns a, turned clockwise on the screen.
func (a Vec) TurnedByQuarters(quarters int64) Vec {
	// Each quarter turn moves on by one in this cycle. A table spares a branch that cannot be predicted.
	cycle := [4]float64{a.Y, a.X, -a.Y, -a.X}
	return Vec{cycle[uint64(quarters+1)%4], cycle[uint64(quarters)%4]}
}
