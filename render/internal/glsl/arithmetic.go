package glsl

import (
	"math"
	"math/bits"

	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// word is one number of a value, as a machine names it. To every machine, 0 is the word with no bits set.
type word = uint32

// machine either works out words, or records how to.
type machine interface {
	Constant(bits uint32) word
	// Known returns the bits of a word, if they are known already.
	Known(w word) (bits uint32, ok bool)
	Input(slot int) word
	Fetch(memory int, index word) word
	Do(op code.Op, a, b, c word) word
}

// arithmetic is GLSL's operations on single numbers, in terms of a machine's.
type arithmetic struct{ machine }

const signBit = 1 << 31

func floatBits(x float32) uint32 { return math.Float32bits(x) }

func (m arithmetic) float(x float32) word            { return m.Constant(floatBits(x)) }
func (m arithmetic) integer(n int) word              { return m.Constant(uint32(n)) }
func (m arithmetic) do1(op code.Op, x word) word     { return m.Do(op, x, 0, 0) }
func (m arithmetic) do2(op code.Op, x, y word) word  { return m.Do(op, x, y, 0) }
func (m arithmetic) add(x, y word) word              { return m.do2(code.FloatAdd, x, y) }
func (m arithmetic) sub(x, y word) word              { return m.do2(code.FloatSub, x, y) }
func (m arithmetic) mul(x, y word) word              { return m.do2(code.FloatMul, x, y) }
func (m arithmetic) div(x, y word) word              { return m.do2(code.FloatDiv, x, y) }
func (m arithmetic) less(x, y word) word             { return m.do2(code.FloatLess, x, y) }
func (m arithmetic) plus(x word, y float32) word     { return m.add(x, m.float(y)) }
func (m arithmetic) times(x word, y float32) word    { return m.mul(x, m.float(y)) }
func (m arithmetic) sqrt(x word) word                { return m.do1(code.Sqrt, x) }
func (m arithmetic) not(x word) word                 { return m.do2(code.Xor, x, m.Constant(code.True)) }
func (m arithmetic) and(x, y word) word              { return m.do2(code.And, x, y) }
func (m arithmetic) or(x, y word) word               { return m.do2(code.Or, x, y) }
func (m arithmetic) flipSign(x word) word            { return m.do2(code.Xor, x, m.Constant(signBit)) }
func (m arithmetic) abs(x word) word                 { return m.and(x, m.Constant(signBit-1)) }
func (m arithmetic) choose(holds, yes, no word) word { return m.Do(code.Select, holds, yes, no) }
func (m arithmetic) clamp(x word, lo, hi float32) word {
	return m.Do(code.Clamp, x, m.float(lo), m.float(hi))
}

// negateIf negates the integer x where a truth value holds.
func (m arithmetic) negateIf(holds, x word) word {
	return m.do2(code.Sub, m.do2(code.Xor, x, holds), holds)
}

func (m arithmetic) negate(b base, x word) word {
	if b == floating {
		return m.flipSign(x)
	}
	return m.do2(code.Sub, 0, x)
}

// operate applies a binary operator to two numbers. Its base is that of x.
func (m arithmetic) operate(operator string, b base, x, y word) word {
	either := func(forFloats, forIntegers code.Op) word {
		if b == floating {
			return m.do2(forFloats, x, y)
		}
		return m.do2(forIntegers, x, y)
	}
	switch operator {
	case "+":
		return either(code.FloatAdd, code.Add)
	case "-":
		return either(code.FloatSub, code.Sub)
	case "*":
		return either(code.FloatMul, code.Mul)
	case "/":
		return m.quotient(b, x, y)
	case "%":
		return m.do2(code.Sub, x, m.do2(code.Mul, m.quotient(b, x, y), y))
	case "&":
		return m.and(x, y)
	case "|":
		return m.or(x, y)
	case "^", "^^":
		return m.do2(code.Xor, x, y)
	case "<<":
		return m.do2(code.ShiftLeft, x, y)
	case ">>":
		if b == signed {
			return m.do2(code.ShiftRightSigned, x, y)
		}
		return m.do2(code.ShiftRight, x, y)
	case "==":
		return either(code.FloatEqual, code.Equal)
	case "!=":
		return m.not(either(code.FloatEqual, code.Equal))
	case "<":
		return m.below(b, x, y)
	case ">":
		return m.below(b, y, x)
	case "<=":
		return m.atMost(b, x, y)
	}
	return m.atMost(b, y, x)
}

func (m arithmetic) below(b base, x, y word) word {
	switch b {
	case floating:
		return m.less(x, y)
	case unsigned: // Flipping the top bits gives signed numbers in the same order.
		x, y = m.flipSign(x), m.flipSign(y)
	}
	return m.do2(code.Less, x, y)
}

func (m arithmetic) atMost(b base, x, y word) word {
	if b == floating {
		return m.do2(code.FloatAtMost, x, y)
	}
	return m.not(m.below(b, y, x))
}

// quotient divides. For integers it rounds toward 0, and dividing by 0 gives 0.
func (m arithmetic) quotient(b base, x, y word) word {
	switch b {
	case floating:
		return m.div(x, y)
	case unsigned:
		return m.unsignedQuotient(x, y)
	}
	xNegative, yNegative := m.do2(code.Less, x, 0), m.do2(code.Less, y, 0)
	size := m.unsignedQuotient(m.negateIf(xNegative, x), m.negateIf(yNegative, y))
	return m.negateIf(m.do2(code.Xor, xNegative, yNegative), size)
}

// unsignedQuotient is exact, though no vector unit divides integers. Floats give a quotient
// that is a little too small, and then do the same for what is left, which leaves it at most 1 short.
func (m arithmetic) unsignedQuotient(x, y word) word {
	dividend, xKnown := m.Known(x)
	divisor, yKnown := m.Known(y)
	switch {
	case yKnown && divisor == 0:
		return 0
	case xKnown && yKnown:
		return m.Constant(dividend / divisor)
	case yKnown && bits.OnesCount32(divisor) == 1:
		return m.do2(code.ShiftRight, x, m.integer(bits.TrailingZeros32(divisor)))
	}
	// This outweighs the four roundings of a round, so that no estimate is too large.
	const underOne = 1 - 1.0/(1<<20)
	reciprocal := m.div(m.float(underOne), m.convert(y, unsigned, floating))
	var quotient word
	for range 2 {
		part := m.convert(m.mul(m.convert(x, unsigned, floating), reciprocal), floating, unsigned)
		quotient = m.do2(code.Add, quotient, part)
		x = m.do2(code.Sub, x, m.do2(code.Mul, part, y))
	}
	quotient = m.do2(code.Sub, quotient, m.atMost(unsigned, y, x)) // True is -1.
	return m.choose(m.do2(code.Equal, y, 0), 0, quotient)
}

// convert is a scalar constructor.
func (m arithmetic) convert(x word, from, to base) word {
	switch {
	case from == to:
		return x
	case to == boolean:
		return m.operate("!=", from, x, 0)
	case from == boolean && to == floating:
		return m.and(x, m.float(1))
	case from == boolean:
		return m.and(x, m.integer(1))
	case from == signed && to == floating:
		return m.do1(code.ToFloat, x)
	case from == floating && to == signed:
		return m.do1(code.ToInt, x)
	case from == unsigned && to == floating:
		return m.do1(code.UnsignedToFloat, x)
	case from == floating && to == unsigned:
		large := m.flipSign(m.do1(code.ToInt, m.plus(x, -signBit)))
		return m.choose(m.less(x, m.float(signBit)), m.do1(code.ToInt, x), large)
	}
	return x // between int and uint
}
