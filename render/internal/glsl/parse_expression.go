package glsl

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/multiplane2d/multiplane/render/internal/preprocess"
	code "github.com/multiplane2d/multiplane/render/shadercode"
)

func (p *parser) expression() *expression {
	e := p.assignment()
	for at := p.at(); p.accept(","); at = p.at() {
		last := p.assignment()
		e = p.finish(&expression{at: at, kind: sequence, dataType: last.dataType, args: []*expression{e, last}})
	}
	return e
}

// assignment reads an expression that has no comma outside brackets.
func (p *parser) assignment() *expression {
	defer p.nest()()
	e := p.binary(1)
	switch t := p.peek(0); t.Text {
	case "?":
		p.next()
		yes := p.expression()
		p.expect(":")
		return p.conditional(t.Position, e, yes, p.assignment())
	case "=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "^=", "|=":
		p.next()
		return p.assign(t.Position, assignment, strings.TrimSuffix(t.Text, "="), e, p.assignment())
	}
	return e
}

// binary reads operators of at least the given precedence.
func (p *parser) binary(least int) *expression {
	e := p.prefixed()
	for preprocess.Precedence(p.peek(0).Text) >= least {
		t := p.next()
		e = p.operate(t.Position, t.Text, e, p.binary(preprocess.Precedence(t.Text)+1))
	}
	return e
}

func (p *parser) prefixed() *expression {
	t := p.peek(0)
	if !p.accept("+", "-", "!", "~", "++", "--") {
		return p.suffixed(p.primary())
	}
	defer p.nest()()
	if len(t.Text) == 2 {
		return p.increment(t, assignment, p.prefixed())
	}
	return p.unary(t, p.prefixed())
}

func (p *parser) suffixed(e *expression) *expression {
	for {
		switch t := p.peek(0); {
		case p.accept("++", "--"):
			e = p.increment(t, postfix, e)
		case p.accept("["):
			e = p.index(t.Position, e, p.expression())
			p.expect("]")
		case p.accept("."):
			e = p.member(e, p.next())
		default:
			return e
		}
	}
}

func (p *parser) primary() *expression {
	t := p.peek(0)
	if _, isType := p.typeNamed(t.Text); isType {
		made := p.dataType()
		return p.construct(t.Position, made, p.arguments()...)
	}
	switch {
	case t.Text == "(":
		return p.bracketed()
	case p.accept("true", "false"):
		return number(t.Position, boolean, code.Truth(t.Text == "true"))
	case t.Kind == preprocess.Number:
		return parseNumber(p.next())
	case t.Kind != preprocess.Word || p.isKeyword(t.Text):
		t.Fail("expected a value, and found %v", t)
	}
	p.next()
	v := p.lookUp(t.Text).variable
	switch {
	case v == nil && p.sees("("):
		return p.call(t, p.arguments())
	case v == nil:
		t.Fail("%s is not declared", t.Text)
	case p.sees("("):
		t.Fail("%s is a variable here, and cannot be called", t.Text)
	}
	return p.read(t.Position, v)
}

func (p *parser) arguments() (args []*expression) {
	p.expect("(")
	p.list(func() { args = append(args, p.assignment()) })
	return args
}

func number(at position, b base, bits uint32) *expression {
	return &expression{at: at, kind: literal, dataType: scalar(b), value: []uint32{bits}}
}

func parseNumber(t token) *expression {
	text := strings.ToLower(t.Text)
	digits, hexadecimal := strings.CutPrefix(text, "0x")
	if !hexadecimal && strings.ContainsAny(text, ".e") {
		// One that is too large is infinite, as GLSL says.
		x, err := strconv.ParseFloat(strings.TrimSuffix(text, "f"), 32)
		if errors.Is(err, strconv.ErrSyntax) || strings.Contains(text, "_") {
			t.Fail("%s is not a number", t.Text)
		}
		return number(t.Position, floating, math.Float32bits(float32(x)))
	}
	radix, b := 10, signed
	if hexadecimal {
		radix = 16
	} else if text[0] == '0' {
		radix = 8
	}
	if strings.HasSuffix(digits, "u") {
		b = unsigned
	}
	n, err := strconv.ParseUint(strings.TrimSuffix(digits, "u"), radix, 32)
	if errors.Is(err, strconv.ErrRange) {
		t.Fail("%s does not fit in 32 bits", t.Text)
	} else if err != nil {
		t.Fail("%s is not a number", t.Text)
	}
	return number(t.Position, b, uint32(n))
}
