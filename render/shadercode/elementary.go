package shadercode

import "math"

// The elementary functions are our own, so that they are the same on every processor. Each
// polynomial is a minimax fit over the range that its function reduces to. None of them gives a NaN.
const (
	// These add up to π. The first three have so few bits that their products are exact, which
	// keeps a sine good for the angles of up to 200,000 that noise is made from.
	Pi1, Pi2, Pi3 = 201.0 / (1 << 6), 127.0 / (1 << 17), -43.0 / (1 << 25)
	Pi4           = math.Pi - Pi1 - Pi2 - Pi3

	// The coefficients, by the power that each multiplies.
	Sine3, Sine5, Sine7, Sine9             = -0.16666657, 0.0083330161, -0.000198065284, 2.59986172e-06
	Power1, Power2, Power3, Power4, Power5 = 0.693152472, 0.240152804, 0.0558359346, 0.00897337093, 0.00188530017
	Logarithm1, Logarithm3, Logarithm5     = 2.88539129, 0.961470638, 0.598980036

	// The layout of a float.
	FractionBits, ExponentBias = 23, 127
)

// mulAdd rounds its product, which no processor may then fuse with the sum.
func mulAdd(a, b, c float32) float32 { return float32(a*b) + c }

func nearest(x float32) float32 { return float32(math.RoundToEven(float64(x))) }

func sin(x float32) uint32 {
	halfTurns := nearest(x * (1 / math.Pi))
	return sineFrom(x, halfTurns, halfTurns)
}

func cos(x float32) uint32 {
	halfTurns := nearest(mulAdd(x, 1/math.Pi, 0.5))
	return sineFrom(x, halfTurns-0.5, halfTurns)
}

// sineFrom returns the sine of x - multiple*π, which lies within π/2 of 0, negated if flips is odd.
func sineFrom(x, multiple, flips float32) uint32 {
	x = x - float32(multiple*Pi1) - float32(multiple*Pi2) - float32(multiple*Pi3) - float32(multiple*Pi4)
	square := x * x
	series := mulAdd(mulAdd(mulAdd(Sine9, square, Sine7), square, Sine5), square, Sine3)
	sine := lesser(greater(mulAdd(series*square, x, x), -1), 1)
	return word(sine) ^ toInt(flips)<<31
}

func exp2(x float32) uint32 {
	x = lesser(greater(x, -ExponentBias), ExponentBias+1)
	whole := floor(x)
	x -= whole
	series := mulAdd(mulAdd(mulAdd(mulAdd(mulAdd(Power5, x, Power4), x, Power3), x, Power2), x, Power1), x, 1)
	return word(series * float(toInt(whole+ExponentBias)<<FractionBits))
}

func log2(x float32) uint32 {
	if !(x > 0) {
		return word(float32(math.Inf(-1)))
	}
	// x is 2^exponent times a number between the square roots of 1/2 and 2.
	exponent := int32(word(x)-word(math.Sqrt2/2)) >> FractionBits
	nearOne := float(word(x) - uint32(exponent)<<FractionBits)
	s := (nearOne - 1) / (nearOne + 1)
	square := s * s
	return word(mulAdd(mulAdd(mulAdd(Logarithm5, square, Logarithm3), square, Logarithm1), s, float32(exponent)))
}
