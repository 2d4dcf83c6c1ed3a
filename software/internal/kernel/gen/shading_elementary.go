package main

import (
	"math"

	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// These follow shadercode's elementary functions, operation for operation.

func (a real) plus(x float32) real   { return a.add(a.k.real(x)) }
func (a real) scaled(x float32) real { return a.mul(a.k.real(x)) }
func (a real) nearest() real         { return real{a.k, a.k.do(opNearest, a.v)} }
func (a real) floor() real           { return real{a.k, a.k.do(opFloor, a.v)} }

// between gives the lowest for a NaN, on every processor.
func (a real) between(lowest, highest float32) real {
	return a.with(opFGreater, a.k.real(lowest)).with(opFLesser, a.k.real(highest))
}

// polynomial takes the coefficient of the highest power first.
func polynomial(x real, c ...float32) real {
	sum := x.scaled(c[0]).plus(c[1])
	for _, next := range c[2:] {
		sum = sum.mul(x).plus(next)
	}
	return sum
}

func (k *kernel) sin(x real) *value {
	halfTurns := x.scaled(1 / math.Pi).nearest()
	return k.sineFrom(x, halfTurns, halfTurns)
}

func (k *kernel) cos(x real) *value {
	halfTurns := x.scaled(1 / math.Pi).plus(0.5).nearest()
	return k.sineFrom(x, halfTurns.sub(k.real(0.5)), halfTurns)
}

// sineFrom returns the sine of x less a multiple of pi, negated if flips is odd.
func (k *kernel) sineFrom(x, multiple, flips real) *value {
	sign := k.by(opVShl, k.do(opFitInt, flips.v), 31)
	for _, part := range []float32{code.Pi1, code.Pi2, code.Pi3, code.Pi4} {
		x = x.sub(multiple.scaled(part))
	}
	square := x.mul(x)
	sine := polynomial(square, code.Sine9, code.Sine7, code.Sine5, code.Sine3).mul(square).mul(x).add(x)
	return k.do(opVXor, sine.between(-1, 1).v, sign)
}

func (k *kernel) exp2(x real) *value {
	x = x.between(-code.ExponentBias, code.ExponentBias+1)
	whole := x.floor()
	power := real{k, k.by(opVShl, k.do(opTruncate, whole.plus(code.ExponentBias).v), code.FractionBits)}
	return polynomial(x.sub(whole), code.Power5, code.Power4, code.Power3, code.Power2, code.Power1, 1).mul(power).v
}

func (k *shadingKernel) log2(x real) *value {
	exponent := k.by(opVSar, k.do(opVSub, x.v, k.real(math.Sqrt2/2).v), code.FractionBits)
	nearOne := real{k.kernel, k.do(opVSub, x.v, k.by(opVShl, exponent, code.FractionBits))}
	s := nearOne.sub(k.real(1)).div(nearOne.plus(1))
	logarithm := polynomial(s.mul(s), code.Logarithm5, code.Logarithm3, code.Logarithm1).mul(s).add(k.float(exponent))
	return k.do(opChoose, k.truth(code.FloatLess, k.splat(0), x.v), logarithm.v, k.real(float32(math.Inf(-1))).v)
}
