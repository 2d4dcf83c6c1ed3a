package preprocess

import (
	"strconv"
	"strings"
)

// holds works out the condition of an #if, #elif, #ifdef or #ifndef.
func (p *preprocessor) holds(directive Token, args []Token) bool {
	if directive.Text == "ifdef" || directive.Text == "ifndef" {
		return p.defined(macroName(directive, args)) == (directive.Text == "ifdef")
	}
	var tokens []Token
	for len(args) > 0 {
		t := args[0]
		args = args[1:]
		if t.Text == "defined" {
			if len(args) > 2 && args[0].Text == "(" && args[2].Text == ")" {
				tokens = append(tokens, args[0])
				args = args[1:]
			}
			t.Kind, t.Text = Number, strconv.FormatInt(oneIf(p.defined(macroName(t, args))), 10)
			args = args[1:]
		}
		tokens = append(tokens, t)
	}
	c := calculator{input: input{layers: []layer{{tokens: p.expand(tokens)}}}, at: directive.Position}
	value := c.binary(1, true)
	if t := c.next(); t.Kind != End {
		t.Fail("expected an operator in the condition, and found %v", t)
	}
	return value != 0
}

func (p *preprocessor) defined(name Token) bool {
	return p.macros[name.Text] != nil || name.Text == "__LINE__"
}

func oneIf(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

// calculator works out the whole-number expression of an #if.
type calculator struct {
	input
	at    Position
	depth int
}

// binary reads operators of at least the given precedence. Where the value cannot
// matter, as after "0 &&", a division by zero is no mistake.
func (c *calculator) binary(least int, matters bool) int64 {
	left := c.operand(matters)
	for Precedence(c.peek().Text) >= least {
		operator := c.next()
		decided := operator.Text == "&&" && left == 0 || operator.Text == "||" && left != 0
		right := c.binary(Precedence(operator.Text)+1, matters && !decided)
		if right == 0 && (operator.Text == "/" || operator.Text == "%") {
			if matters {
				operator.Fail("the condition divides by zero")
			}
			right = 1
		}
		left = calculate(operator.Text, left, right)
	}
	return left
}

func (c *calculator) operand(matters bool) int64 {
	c.depth++
	defer func() { c.depth-- }()
	c.at.Limit("the nesting of the condition", c.depth, MaxNesting)
	t := c.next()
	switch t.Text {
	case "+", "-":
		return calculate(t.Text, 0, c.operand(matters))
	case "~":
		return ^c.operand(matters)
	case "!":
		return oneIf(c.operand(matters) == 0)
	case "(":
		value := c.binary(1, matters)
		if c.next().Text != ")" {
			t.Fail("this bracket is not closed")
		}
		return value
	}
	if t.Kind == Word { // A name that is no macro counts as 0, as in C.
		return 0
	}
	value, err := strconv.ParseInt(strings.TrimRight(t.Text, "uU"), 0, 64)
	if err != nil {
		c.at.Fail("expected a whole number in the condition, and found %v", t)
	}
	return value
}

func calculate(operator string, a, b int64) int64 {
	switch operator {
	case "||":
		return oneIf(a != 0 || b != 0)
	case "^^":
		return oneIf((a != 0) != (b != 0))
	case "&&":
		return oneIf(a != 0 && b != 0)
	case "|":
		return a | b
	case "^":
		return a ^ b
	case "&":
		return a & b
	case "==":
		return oneIf(a == b)
	case "!=":
		return oneIf(a != b)
	case "<":
		return oneIf(a < b)
	case ">":
		return oneIf(a > b)
	case "<=":
		return oneIf(a <= b)
	case ">=":
		return oneIf(a >= b)
	case "<<":
		return a << uint64(b)
	case ">>":
		return a >> uint64(b)
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/":
		return a / b
	}
	return a % b
}
