package main

import (
	"math"

	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// These follow shadercode's elementary functions, operation for operation.

func (k *shadingKernel) constant(x float32) *value { return k.splat(int(math.Float32bits(x))) }

func (k *shadingKernel) plus(v *value, x float32) *value   { return k.do(opFAdd, v, k.constant(x)) }
func (k *shadingKernel) scaled(v *value, x float32) *value { return k.do(opFMul, v, k.constant(x)) }

func (k *shadingKernel) between(v *value, lowest, highest float32) *value {
	return k.do(opFLesser, k.do(opFGreater, v, k.constant(lowest)), k.constant(highest))
}

// polynomial takes the coefficient of the highest power first.
func (k *shadingKernel) polynomial(x *value, c ...float32) *value {
	sum := k.plus(k.scaled(x, c[0]), c[1])
	for _, next := range c[2:] {
		sum = k.plus(k.do(opFMul, sum, x), next)
	}
	return sum
}

func (k *shadingKernel) sin(x *value) *value {
	halfTurns := k.do(opNearest, k.scaled(x, 1/math.Pi))
	return k.sineFrom(x, halfTurns, halfTurns)
}

func (k *shadingKernel) cos(x *value) *value {
	halfTurns := k.do(opNearest, k.plus(k.scaled(x, 1/math.Pi), 0.5))
	return k.sineFrom(x, k.do(opFSub, halfTurns, k.constant(0.5)), halfTurns)
}

func (k *shadingKernel) sineFrom(x, multiple, flips *value) *value {
	sign := k.by(opVShl, k.do(opFitInt, flips), 31)
	for _, part := range []float32{code.Pi1, code.Pi2, code.Pi3, code.Pi4} {
		x = k.do(opFSub, x, k.scaled(multiple, part))
	}
	square := k.do(opFMul, x, x)
	series := k.polynomial(square, code.Sine9, code.Sine7, code.Sine5, code.Sine3)
	sine := k.do(opFAdd, k.do(opFMul, k.do(opFMul, series, square), x), x)
	return k.do(opVXor, k.between(sine, -1, 1), sign)
}

func (k *shadingKernel) exp2(x *value) *value {
	x = k.between(x, -code.ExponentBias, code.ExponentBias+1)
	whole := k.do(opFloor, x)
	power := k.by(opVShl, k.do(opTruncate, k.plus(whole, code.ExponentBias)), code.FractionBits)
	return k.do(opFMul, k.polynomial(k.do(opFSub, x, whole), code.Power5, code.Power4, code.Power3, code.Power2, code.Power1, 1), power)
}

func (k *shadingKernel) log2(x *value) *value {
	exponent := k.by(opVSar, k.do(opVSub, x, k.constant(math.Sqrt2/2)), code.FractionBits)
	nearOne := k.do(opVSub, x, k.by(opVShl, exponent, code.FractionBits))
	s := k.do(opFDiv, k.do(opFSub, nearOne, k.constant(1)), k.plus(nearOne, 1))
	series := k.polynomial(k.do(opFMul, s, s), code.Logarithm5, code.Logarithm3, code.Logarithm1)
	logarithm := k.do(opFAdd, k.do(opFMul, series, s), k.do(opToFloat, exponent))
	return k.do(opChoose, k.truth(code.FloatLess, k.splat(0), x), logarithm, k.constant(float32(math.Inf(-1))))
}
