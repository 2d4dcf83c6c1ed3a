// Package preprocess turns GLSL source into tokens, with its directives obeyed and its macros expanded.
package preprocess

import "fmt"

// Position is a place in the source. Both numbers count from 1, and a column is one character.
type Position struct{ Line, Column int }

// Error is a mistake in a shader.
//
// The compiler's stages stop at the first one by panicking with it, which spares every
// step of their recursion a check. [Catch] ends that at each package's edge.
type Error struct {
	Position
	Problem string
	// Limit, unless it is 0, is the limit that the shader has passed. Problem then names what is counted.
	Limit int
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Problem)
}

// Fail stops the compiler with a mistake at p.
func (p Position) Fail(format string, args ...any) {
	panic(&Error{Position: p, Problem: fmt.Sprintf(format, args...)})
}

// Limit stops the compiler at p if a count of something is over its limit.
func (p Position) Limit(what string, count, limit int) {
	if count > limit {
		panic(&Error{Position: p, Problem: what, Limit: limit})
	}
}

// Catch runs a stage of the compiler, and returns the mistake that stopped it, if any.
func Catch(stage func()) (mistake *Error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Error:
			mistake = cause
		default:
			panic(cause)
		}
	}()
	stage()
	return nil
}

// Kind is a class of tokens.
type Kind uint8

// The kinds of tokens.
const (
	End    Kind = iota // of the source
	Word               // a name or a keyword
	Number             // anything that begins as one
	Symbol             // an operator, or any other character
)

// Token is a word, a number or a symbol. One that comes from a macro has the position of the macro's use.
type Token struct {
	Position
	Kind Kind
	Text string

	startsLine, afterSpace bool
	// spent marks a macro's name within its own expansion, which is never expanded again.
	spent bool
}

// String describes the token for a message.
func (t Token) String() string {
	if t.Kind == End {
		return "the end"
	}
	return fmt.Sprintf("%q", t.Text)
}

// Precedence returns how tightly a binary operator binds, from 1 for ||. It is 0 for any other text.
func Precedence(operator string) int {
	switch operator {
	case "||":
		return 1
	case "^^":
		return 2
	case "&&":
		return 3
	case "|":
		return 4
	case "^":
		return 5
	case "&":
		return 6
	case "==", "!=":
		return 7
	case "<", ">", "<=", ">=":
		return 8
	case "<<", ">>":
		return 9
	case "+", "-":
		return 10
	case "*", "/", "%":
		return 11
	}
	return 0
}
