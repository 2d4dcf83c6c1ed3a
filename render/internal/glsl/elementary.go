package glsl

import (
	"math"

	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// The elementary functions are all made of the machine's sine, cosine, exp2 and log2, but
// for atan2, whose polynomial is a minimax fit. So they are the same on every processor.

// polynomial returns c[0] + c[1]*x + c[2]*x*x and so on.
func (m arithmetic) polynomial(x word, c ...float32) word {
	sum := m.float(c[len(c)-1])
	for i := len(c) - 2; i >= 0; i-- {
		sum = m.plus(m.mul(sum, x), c[i])
	}
	return sum
}

func (m arithmetic) sin(x word) word  { return m.do1(code.Sin, x) }
func (m arithmetic) cos(x word) word  { return m.do1(code.Cos, x) }
func (m arithmetic) exp2(x word) word { return m.do1(code.Exp2, x) }
func (m arithmetic) log2(x word) word { return m.do1(code.Log2, x) }

// atan2 returns the angle of (x, y), and 0 for the origin.
func (m arithmetic) atan2(y, x word) word {
	across, up := m.abs(x), m.abs(y)
	// Comparing makes 0 of the NaN that 0/0 gives.
	slope := m.do2(code.FloatMax, m.div(m.do2(code.FloatMin, across, up), m.do2(code.FloatMax, across, up)), 0)
	square := m.mul(slope, slope)
	series := m.polynomial(square, -0.333253934, 0.198618405, -0.13398738, 0.0821666282, -0.0355189141, 0.00737369374)
	angle := m.add(m.mul(m.mul(series, square), slope), slope)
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
