package glsl

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/multiplane2d/multiplane/render/internal/preprocess"
	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// How tightly expressions bind. Between conditionalLevel and prefixLevel is [preprocess.Precedence].
const (
	sequenceLevel = iota - 2
	assignmentLevel
	conditionalLevel
	prefixLevel = 20
	suffixLevel = 21
)

// expression returns the text of x, which may be nil.
func (e *emitter) expression(x *expression) string {
	if x == nil {
		return ""
	}
	return e.operand(x, sequenceLevel)
}

// operand returns the text of x, in brackets if it binds less tightly than the given level.
func (e *emitter) operand(x *expression, least int) string {
	text, level := e.bare(x)
	if level < least {
		return "(" + text + ")"
	}
	return text
}

func (e *emitter) bare(x *expression) (text string, level int) {
	if x.kind == named && (x.value == nil || !x.isBasic()) {
		return x.variable.identifier, suffixLevel
	}
	if x.value != nil {
		text = constantText(x.dataType, x.value)
		if text[0] == '-' {
			return text, prefixLevel
		}
		return text, suffixLevel
	}
	switch x.kind {
	case unary:
		return x.operator + e.operand(x.args[0], suffixLevel), prefixLevel
	case binary, logical:
		level, right := preprocess.Precedence(x.operator), x.args[1]
		if x.operator == "||" {
			right = x.args[2]
		}
		return e.operand(x.args[0], level) + " " + x.operator + " " + e.operand(right, level+1), level
	case assignment:
		return e.operand(x.args[0], suffixLevel) + " " + x.operator + "= " + e.operand(x.args[1], assignmentLevel), assignmentLevel
	case postfix:
		return e.operand(x.args[0], suffixLevel) + x.operator + x.operator, suffixLevel
	case conditional:
		return e.conditional(x)
	case sequence:
		return e.expression(x.args[0]) + ", " + e.operand(x.args[1], assignmentLevel), sequenceLevel
	case construction:
		return x.identifier() + e.arguments(x.args), suffixLevel
	case indexing:
		return e.operand(x.args[0], suffixLevel) + "[" + e.expression(x.args[1]) + "]", suffixLevel
	case selection:
		return e.operand(x.args[0], suffixLevel) + "." + x.field.identifier, suffixLevel
	case swizzle:
		text = e.operand(x.args[0], suffixLevel) + "."
		for _, k := range x.components {
			text += "xyzw"[k : k+1]
		}
		return text, suffixLevel
	}
	return e.call(x), suffixLevel
}

func (e *emitter) arguments(args []*expression) string {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = e.operand(arg, assignmentLevel)
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

// helper returns the name of a function with the given result, and parameters and body, which it adds once.
func (e *emitter) helper(result dataType, rest string) string {
	key := result.identifier() + rest
	if e.helperNames[key] == "" {
		e.helperNames[key] = fmt.Sprintf("u0_helper%d", len(e.helperNames))
		fmt.Fprintf(&e.helpers, "%s %s%s\n", result.identifier(), e.helperNames[key], rest)
	}
	return e.helperNames[key]
}

func (e *emitter) conditional(x *expression) (string, int) {
	if e.dialect == ES && !x.isBasic() {
		// WebGL2 has no ?: for structs and arrays. This differs only if an arm has a side effect.
		rest := fmt.Sprintf("(bool c, %s, %s) { if (c) return a; return b; }", declaration(x.dataType, "a"), declaration(x.dataType, "b"))
		return e.helper(x.dataType, rest) + e.arguments(x.args), suffixLevel
	}
	condition, yes := e.operand(x.args[0], conditionalLevel+1), e.operand(x.args[1], conditionalLevel)
	return condition + " ? " + yes + " : " + e.operand(x.args[2], conditionalLevel), conditionalLevel
}

func (e *emitter) call(x *expression) string {
	f := x.function
	if f.builtIn != nil && f.builtIn.standIn != "" {
		rest := fmt.Sprintf("(%v x) { return %v(%s); }", x.args[0].dataType, f.result, f.builtIn.standIn)
		return e.helper(f.result, rest) + e.arguments(x.args[:1])
	}
	return f.identifier + e.arguments(x.args)
}

// constantText returns a value as GLSL.
func constantText(t dataType, words []uint32) string {
	if t.isScalar() {
		return scalarText(t.base, words[0])
	}
	var parts []string
	for _, part := range t.parts() {
		parts = append(parts, constantText(part, words))
		words = words[part.words():]
	}
	return t.identifier() + "(" + strings.Join(parts, ", ") + ")"
}

func scalarText(b base, bits uint32) string {
	switch x := float64(math.Float32frombits(bits)); {
	case b == boolean:
		return strconv.FormatBool(bits != code.False)
	case b == unsigned:
		return fmt.Sprintf("%du", bits)
	case b == signed && bits == signBit: // Its size is too large for a literal.
		return fmt.Sprintf("(%d - 1)", math.MinInt32+1)
	case b == signed:
		return strconv.Itoa(int(int32(bits)))
	case math.IsNaN(x):
		return fmt.Sprintf("uintBitsToFloat(%du)", quietNaN)
	case math.IsInf(x, 0):
		return fmt.Sprintf("uintBitsToFloat(%du)", bits)
	default:
		text := strconv.FormatFloat(x, 'g', -1, 32)
		if !strings.ContainsAny(text, ".e") {
			text += ".0"
		}
		return text
	}
}
