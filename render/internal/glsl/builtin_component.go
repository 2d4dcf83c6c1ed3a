package glsl

import (
	"math"
	"strings"

	code "github.com/multiplane2d/multiplane/render/shadercode"
)

func ofOne(signatures string, f func(m arithmetic, x word) word) *builtIn {
	return &builtIn{signatures: signatures, each: func(m arithmetic, _ base, x, _, _ word) word { return f(m, x) }}
}

func ofTwo(signatures string, f func(m arithmetic, x, y word) word) *builtIn {
	return &builtIn{signatures: signatures, each: func(m arithmetic, _ base, x, y, _ word) word { return f(m, x, y) }}
}

func ofFloat(f func(m arithmetic, x word) word) *builtIn { return ofOne("F:F", f) }

func instruction(op code.Op) *builtIn {
	return ofFloat(func(m arithmetic, x word) word { return m.do1(op, x) })
}

// floatBuiltIn has the trigonometric and exponential functions, and others that take only floats.
func floatBuiltIn(name string) *builtIn {
	switch name {
	case "radians":
		return ofFloat(func(m arithmetic, x word) word { return m.times(x, math.Pi/180) })
	case "degrees":
		return ofFloat(func(m arithmetic, x word) word { return m.times(x, 180/math.Pi) })
	case "sin":
		return ofFloat(arithmetic.sin)
	case "cos":
		return ofFloat(arithmetic.cos)
	case "tan":
		return ofFloat(func(m arithmetic, x word) word { return m.div(m.sin(x), m.cos(x)) })
	case "asin":
		return ofFloat(func(m arithmetic, x word) word { return m.atan2(x, m.otherSide(x)) })
	case "acos":
		return ofFloat(func(m arithmetic, x word) word { return m.atan2(m.otherSide(x), x) })
	case "atan":
		return &builtIn{signatures: "F:F F:FF", whole: func(w *walker, f *function, args [][]word) []word {
			if len(args) == 1 {
				args = [][]word{args[0], {w.float(1)}}
			}
			return w.eachComponent(f, args, func(m arithmetic, _ base, y, x, _ word) word { return m.atan2(y, x) })
		}}
	case "sinh":
		return ofFloat(func(m arithmetic, x word) word { return m.hyperbolic(x, -1) })
	case "cosh":
		return ofFloat(func(m arithmetic, x word) word { return m.hyperbolic(x, 1) })
	case "tanh":
		return ofFloat(arithmetic.tanh)
	case "asinh":
		return ofFloat(func(m arithmetic, x word) word { return m.withSignOf(x, m.areaFunction(m.abs(x), 1)) })
	case "acosh":
		return ofFloat(func(m arithmetic, x word) word { return m.areaFunction(x, -1) })
	case "atanh":
		return ofFloat(func(m arithmetic, x word) word { return m.times(m.log(m.div(m.plus(x, 1), m.sub(m.float(1), x))), 0.5) })
	case "pow":
		return ofTwo("F:FF", arithmetic.pow)
	case "exp":
		return ofFloat(arithmetic.exp)
	case "log":
		return ofFloat(arithmetic.log)
	case "exp2":
		return ofFloat(arithmetic.exp2)
	case "log2":
		return ofFloat(arithmetic.log2)
	case "sqrt":
		return instruction(code.Sqrt)
	case "inversesqrt":
		return ofFloat(arithmetic.inverseSqrt)
	case "noise1", "noise2", "noise3", "noise4": // Drivers give 0, which later versions of GLSL require.
		return &builtIn{
			signatures: strings.Replace(name[len("noise"):], "1", "f", 1) + ":F", standIn: "0",
			each: func(arithmetic, base, word, word, word) word { return 0 },
		}
	case "round": // A driver may round a half either way.
		b := instruction(code.Round)
		b.standIn = "roundEven(x)"
		return b
	case "dFdx", "dFdy", "fwidth":
		// The result is only a stand-in, so that the rest of the shader can be held to the limits.
		b := instruction(code.Move)
		b.needsGPU = true
		return b
	}
	return nil
}

func (m arithmetic) inverseSqrt(x word) word { return m.div(m.float(1), m.sqrt(x)) }

// wholePower returns pow for an exponent of n.
func wholePower(n int) *builtIn {
	b := ofFloat(func(m arithmetic, x word) word {
		power := x
		for range n - 1 {
			power = m.mul(power, x)
		}
		return power
	})
	b.standIn = "x" + strings.Repeat(" * x", n-1)
	return b
}

// commonBuiltIn has what GLSL calls the common functions.
func commonBuiltIn(name string) *builtIn {
	const extremes = "F:FF F:Ff I:II I:Ii U:UU U:Uu"
	switch name {
	case "abs":
		return &builtIn{signatures: "F:F I:I", each: absolute}
	case "sign":
		return &builtIn{signatures: "F:F I:I", each: func(m arithmetic, b base, x, _, _ word) word {
			return m.operate("-", b, m.convert(m.below(b, 0, x), boolean, b), m.convert(m.below(b, x, 0), boolean, b))
		}}
	case "floor":
		return instruction(code.Floor)
	case "ceil":
		return ofFloat(func(m arithmetic, x word) word { return m.flipSign(m.do1(code.Floor, m.flipSign(x))) })
	case "trunc":
		return ofFloat(arithmetic.trunc)
	case "roundEven":
		return instruction(code.Round)
	case "fract":
		return instruction(code.Fract)
	case "mod":
		return ofTwo("F:FF F:Ff", func(m arithmetic, x, y word) word { return m.sub(x, m.mul(m.do1(code.Floor, m.div(x, y)), y)) })
	case "modf":
		return &builtIn{signatures: "F:FO", whole: modf}
	case "min":
		return &builtIn{signatures: extremes, each: func(m arithmetic, b base, x, y, _ word) word { return m.least(b, x, y) }}
	case "max":
		return &builtIn{signatures: extremes, each: func(m arithmetic, b base, x, y, _ word) word { return m.greatest(b, x, y) }}
	case "clamp":
		return &builtIn{signatures: "F:FFF F:Fff I:III I:Iii U:UUU U:Uuu", each: clamp}
	case "mix":
		return &builtIn{signatures: "F:FFF F:FFf F:FFB", whole: mix}
	case "step":
		return ofTwo("F:FF F:fF", func(m arithmetic, edge, x word) word { return m.and(m.atMost(floating, edge, x), m.float(1)) })
	case "smoothstep":
		return &builtIn{signatures: "F:FFF F:ffF", each: func(m arithmetic, _ base, from, to, x word) word {
			t := m.clamp(m.div(m.sub(x, from), m.sub(to, from)), 0, 1)
			return m.mul(m.mul(m.polynomial(t, 3, -2), t), t)
		}}
	case "floatBitsToInt":
		return ofOne("I:F", arithmetic.bitsOf)
	case "floatBitsToUint":
		return ofOne("U:F", arithmetic.bitsOf)
	case "intBitsToFloat":
		return ofOne("F:I", func(_ arithmetic, x word) word { return x })
	case "uintBitsToFloat":
		return ofOne("F:U", func(_ arithmetic, x word) word { return x })
	}
	return nil
}

func absolute(m arithmetic, b base, x, _, _ word) word {
	if b == floating {
		return m.abs(x)
	}
	return m.do2(code.Max, x, m.negate(b, x))
}

func (m arithmetic) trunc(x word) word { return m.withSignOf(x, m.do1(code.Floor, m.abs(x))) }

func modf(w *walker, _ *function, args [][]word) []word {
	fraction := w.take(len(args[0]))
	for i, x := range args[0] {
		args[1][i] = w.trunc(x)
		fraction[i] = w.sub(x, args[1][i])
	}
	return fraction
}

func (m arithmetic) least(b base, x, y word) word {
	return m.extreme(b, code.FloatMin, code.Min, x, y)
}

func (m arithmetic) greatest(b base, x, y word) word {
	return m.extreme(b, code.FloatMax, code.Max, x, y)
}

func (m arithmetic) extreme(b base, forFloats, forIntegers code.Op, x, y word) word {
	switch b {
	case floating:
		return m.do2(forFloats, x, y)
	case unsigned:
		return m.flipSign(m.do2(forIntegers, m.flipSign(x), m.flipSign(y)))
	}
	return m.do2(forIntegers, x, y)
}

func clamp(m arithmetic, b base, x, lowest, highest word) word {
	if b == floating {
		return m.Do(code.Clamp, x, lowest, highest)
	}
	return m.least(b, m.greatest(b, x, lowest), highest)
}

func mix(w *walker, f *function, args [][]word) []word {
	if f.params[2].base == boolean {
		return w.eachComponent(f, args, func(m arithmetic, _ base, x, y, second word) word { return m.choose(second, y, x) })
	}
	return w.eachComponent(f, args, func(m arithmetic, _ base, x, y, share word) word { return m.Do(code.Mix, x, y, share) })
}

const quietNaN = 0x7fc00000

// bitsOf gives every NaN the same bits, since processors make different ones.
func (m arithmetic) bitsOf(x word) word {
	return m.choose(m.do2(code.FloatEqual, x, x), x, m.Constant(quietNaN))
}

// truthBuiltIn has the functions that give bools.
func truthBuiltIn(name string) *builtIn {
	const ordered = "B:FF B:II B:UU"
	comparison := func(signatures, operator string) *builtIn {
		return &builtIn{signatures: signatures, vectorsOnly: true, each: func(m arithmetic, b base, x, y, _ word) word {
			return m.operate(operator, b, x, y)
		}}
	}
	reduction := func(op code.Op) *builtIn {
		return &builtIn{signatures: "b:B", vectorsOnly: true, whole: func(w *walker, _ *function, args [][]word) []word {
			result := args[0][0]
			for _, x := range args[0][1:] {
				result = w.do2(op, result, x)
			}
			return w.one(result)
		}}
	}
	switch name {
	case "isnan":
		return ofOne("B:F", func(m arithmetic, x word) word { return m.operate("!=", floating, x, x) })
	case "isinf":
		return ofOne("B:F", func(m arithmetic, x word) word { return m.less(m.float(math.MaxFloat32), m.abs(x)) })
	case "lessThan":
		return comparison(ordered, "<")
	case "lessThanEqual":
		return comparison(ordered, "<=")
	case "greaterThan":
		return comparison(ordered, ">")
	case "greaterThanEqual":
		return comparison(ordered, ">=")
	case "equal":
		return comparison(ordered+" B:BB", "==")
	case "notEqual":
		return comparison(ordered+" B:BB", "!=")
	case "any":
		return reduction(code.Or)
	case "all":
		return reduction(code.And)
	case "not":
		b := ofOne("B:B", arithmetic.not)
		b.vectorsOnly = true
		return b
	}
	return nil
}
