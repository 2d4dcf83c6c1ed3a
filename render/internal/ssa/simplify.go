package ssa

import (
	"math"

	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// Do returns the result of an operation other than a Fetch. The operands that it lacks must be 0.
func (b *Builder) Do(op code.Op, x, y, z Value) Value {
	xBits, xKnown := b.Known(x)
	yBits, yKnown := b.Known(y)
	zBits, zKnown := b.Known(z)
	if xKnown && yKnown && zKnown && op.Operands() > 0 {
		return b.Constant(code.Eval(op, xBits, yBits, zBits))
	}
	// One order for both spellings lets them be shared, and has any constant second.
	if op.Commutes() && (xKnown || !yKnown && x > y) {
		x, y = y, x
	}
	if simpler, ok := b.simplify(op, x, y, z); ok {
		return simpler
	}
	return b.share(expression{kind: operation, op: op, args: [3]Value{x, y, z}})
}

func (b *Builder) is(v Value, bits uint32) bool {
	got, known := b.Known(v)
	return known && got == bits
}

// negated returns what v is the logical opposite of, if it was made so.
func (b *Builder) negated(v Value) (Value, bool) {
	n := &b.nodes[v]
	return n.args[0], n.kind == operation && n.op == code.Xor && b.is(n.args[1], code.True)
}

// simplify knows the identities that hold for all operands. x + 0.0 is not one, since -0.0 + 0.0 is 0.0.
func (b *Builder) simplify(op code.Op, x, y, z Value) (Value, bool) {
	switch op {
	case code.Select:
		return b.simplifySelect(x, y, z)
	case code.And, code.AndNot, code.Or, code.Xor:
		return b.simplifyLogic(op, x, y)
	case code.Add, code.Sub, code.ShiftLeft, code.ShiftRight, code.ShiftRightSigned:
		return x, y == 0
	case code.Mul:
		if y == 0 {
			return 0, true
		}
		return x, b.is(y, 1)
	case code.FloatMul:
		if x == y {
			return b.Do(code.Square, x, 0, 0), true
		}
		return x, b.is(y, math.Float32bits(1))
	case code.FloatSub: // A sum can take in more products than a difference can.
		if bits, known := b.Known(y); known && bits != 0 {
			return b.Do(code.FloatAdd, x, b.Constant(math.Float32bits(-math.Float32frombits(bits))), 0), true
		}
		return x, y == 0
	case code.FloatDiv:
		bits, known := b.Known(y)
		divisor := math.Float32frombits(bits)
		if fraction, exponent := math.Frexp(float64(divisor)); known && fraction == 0.5 && max(exponent, -exponent) < 100 {
			return b.Do(code.FloatMul, x, b.Constant(math.Float32bits(1/divisor)), 0), true
		}
	}
	return 0, false
}

func (b *Builder) simplifySelect(condition, yes, no Value) (Value, bool) {
	if opposite, ok := b.negated(condition); ok {
		return b.Do(code.Select, opposite, no, yes), true
	}
	switch {
	case yes == no, b.is(condition, code.True):
		return yes, true
	case condition == 0:
		return no, true
	case no == 0:
		return b.Do(code.And, condition, yes, 0), true
	case yes == 0:
		return b.Do(code.AndNot, no, condition, 0), true
	case b.is(yes, code.True):
		return b.Do(code.Or, condition, no, 0), true
	}
	return 0, false
}

func (b *Builder) simplifyLogic(op code.Op, x, y Value) (Value, bool) {
	notX, xNegated := b.negated(x)
	notY, yNegated := b.negated(y)
	allOnes := b.is(y, code.True)
	switch {
	case op == code.And && y == 0, op == code.AndNot && (x == 0 || x == y || allOnes):
		return 0, true
	case y == 0, op == code.And && allOnes, (op == code.And || op == code.Or) && x == y:
		return x, true
	case op == code.Or && allOnes:
		return y, true
	case op == code.Xor && allOnes && xNegated:
		return notX, true
	case op == code.And && yNegated:
		return b.Do(code.AndNot, x, notY, 0), true
	case op == code.And && xNegated:
		return b.Do(code.AndNot, y, notX, 0), true
	case op == code.AndNot && yNegated:
		return b.Do(code.And, x, notY, 0), true
	case op == code.AndNot && b.is(x, code.True):
		return b.Do(code.Xor, y, x, 0), true
	}
	return 0, false
}
