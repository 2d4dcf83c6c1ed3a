package glsl

import (
	"math"

	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// The elementary functions are our own, so that they are the same on every processor.
// Each polynomial is a minimax fit over the range that its function reduces to.

const (
	fractionBits = 23 // of a float
	exponentBias = 127
)

// polynomial returns c[0] + c[1]*x + c[2]*x*x and so on.
func (m arithmetic) polynomial(x word, c ...float32) word {
	sum := m.float(c[len(c)-1])
	for i := len(c) - 2; i >= 0; i-- {
		sum = m.plus(m.mul(sum, x), c[i])
	}
	return sum
}

// oddSeries returns x + c[0]*x^3 + c[1]*x^5 and so on. Adding x last keeps small results exact.
func (m arithmetic) oddSeries(x word, c ...float32) word {
	square := m.mul(x, x)
	return m.add(m.mul(m.mul(m.polynomial(square, c...), square), x), x)
}

func (m arithmetic) sin(x word) word {
	halfTurns := m.do1(code.Round, m.times(x, 1/math.Pi))
	return m.sineFrom(x, halfTurns, halfTurns)
}

func (m arithmetic) cos(x word) word {
	halfTurns := m.do1(code.Round, m.plus(m.times(x, 1/math.Pi), 0.5))
	return m.sineFrom(x, m.plus(halfTurns, -0.5), halfTurns)
}

// sineFrom returns the sine of x - multiple*π, which lies within π/2 of 0, negated if flips is odd.
func (m arithmetic) sineFrom(x, multiple, flips word) word {
	// The first parts of π have so few bits that their products are exact, which keeps
	// the result good for the angles of up to 200,000 that noise is made from.
	const first, second, third = 201.0 / (1 << 6), 127.0 / (1 << 17), -43.0 / (1 << 25)
	for _, part := range [...]float32{first, second, third, math.Pi - first - second - third} {
		x = m.sub(x, m.times(multiple, part))
	}
	sine := m.clamp(m.oddSeries(x, -0.16666657, 0.0083330161, -0.000198065284, 2.59986172e-06), -1, 1)
	return m.do2(code.Xor, sine, m.do2(code.ShiftLeft, m.do1(code.ToInt, flips), m.integer(31)))
}

// atan2 returns the angle of (x, y), and 0 for the origin.
func (m arithmetic) atan2(y, x word) word {
	across, up := m.abs(x), m.abs(y)
	// Comparing makes 0 of the NaN that 0/0 gives.
	slope := m.do2(code.FloatMax, m.div(m.do2(code.FloatMin, across, up), m.do2(code.FloatMax, across, up)), 0)
	angle := m.oddSeries(slope, -0.333253934, 0.198618405, -0.13398738, 0.0821666282, -0.0355189141, 0.00737369374)
	angle = m.choose(m.less(across, up), m.sub(m.float(math.Pi/2), angle), angle)
	angle = m.choose(m.less(x, 0), m.sub(m.float(math.Pi), angle), angle)
	return m.withSignOf(y, angle)
}

// withSignOf negates size if x is below 0. It does not copy the sign bit, which for a NaN differs between processors.
func (m arithmetic) withSignOf(x, size word) word {
	return m.do2(code.Xor, size, m.and(m.less(x, 0), m.Constant(signBit)))
}

// otherSide returns the square root of 1 - x*x, and 0 where rounding has taken x past 1.
func (m arithmetic) otherSide(x word) word {
	return m.sqrt(m.do2(code.FloatMax, m.mul(m.sub(m.float(1), x), m.plus(x, 1)), 0))
}

// exp2 gives 0 for a NaN, and for all that would be too small for a normal float.
func (m arithmetic) exp2(x word) word {
	x = m.clamp(x, -exponentBias, exponentBias+1)
	whole := m.do1(code.Floor, x)
	power := m.do2(code.ShiftLeft, m.do1(code.ToInt, m.plus(whole, exponentBias)), m.integer(fractionBits))
	return m.mul(m.polynomial(m.sub(x, whole), 1, 0.693152472, 0.240152804, 0.0558359346, 0.00897337093, 0.00188530017), power)
}

// positiveLog2 is log2 for an x above 0.
func (m arithmetic) positiveLog2(x word) word {
	// x is 2^exponent times a number between the square roots of 1/2 and 2.
	exponent := m.do2(code.ShiftRightSigned, m.do2(code.Sub, x, m.float(math.Sqrt2/2)), m.integer(fractionBits))
	nearOne := m.do2(code.Sub, x, m.do2(code.ShiftLeft, exponent, m.integer(fractionBits)))
	s := m.div(m.plus(nearOne, -1), m.plus(nearOne, 1))
	return m.add(m.mul(m.polynomial(m.mul(s, s), 2.88539129, 0.961470638, 0.598980036), s), m.do1(code.ToFloat, exponent))
}

// log2 gives minus infinity for all that is not above 0.
func (m arithmetic) log2(x word) word {
	return m.choose(m.less(0, x), m.positiveLog2(x), m.float(float32(math.Inf(-1))))
}

func (m arithmetic) exp(x word) word { return m.exp2(m.times(x, math.Log2E)) }
func (m arithmetic) log(x word) word { return m.times(m.log2(x), math.Ln2) }

// pow ignores the sign of x.
func (m arithmetic) pow(x, y word) word {
	power := m.exp2(m.mul(m.log2(m.abs(x)), y))
	return m.choose(m.do2(code.FloatEqual, y, 0), m.float(1), power)
}

// hyperbolic returns (e^x + sign*e^-x) / 2.
func (m arithmetic) hyperbolic(x word, sign float32) word {
	return m.times(m.add(m.exp(x), m.times(m.exp(m.flipSign(x)), sign)), 0.5)
}

func (m arithmetic) tanh(x word) word {
	const flat = 10 // From here on it is 1, as near as a float can say.
	grown := m.exp(m.times(m.clamp(x, -flat, flat), 2))
	return m.div(m.plus(grown, -1), m.plus(grown, 1))
}

// areaFunction returns log(x + sqrt(x*x + offset)).
func (m arithmetic) areaFunction(x word, offset float32) word {
	return m.log(m.add(x, m.sqrt(m.plus(m.mul(x, x), offset))))
}
