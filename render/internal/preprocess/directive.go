package preprocess

import (
	"slices"
	"strings"
)

// The limits.
const (
	// MaxNesting is how deep brackets, statements, conditions and macros may each nest.
	MaxNesting = 100
	// MaxExpansion is the most tokens that expanding a source's macros may read and write.
	MaxExpansion = 1 << 19
)

type preprocessor struct {
	macros     map[string]*macro
	conditions []condition
	// expanded counts toward MaxExpansion, and depth toward MaxNesting.
	expanded, depth int
}

// condition is an #if that has not met its #endif.
type condition struct {
	start Position
	// active is whether the present arm is compiled, and settled whether no later one can be.
	active, settled bool
	inElse          bool
}

// Tokens returns the tokens that the compiler sees. The last is the End. Call it within [Catch].
func Tokens(source string) []Token {
	p := preprocessor{macros: map[string]*macro{
		"__VERSION__":     {body: []Token{{Kind: Number, Text: "330"}}},
		"__FILE__":        {body: []Token{{Kind: Number, Text: "0"}}},
		"GL_core_profile": {body: []Token{{Kind: Number, Text: "1"}}},
	}}
	var out []Token
	rest := scan(source)
	for rest[0].Kind != End {
		directive := startsDirective(rest[0])
		length := 1 + slices.IndexFunc(rest[1:], func(t Token) bool {
			return t.Kind == End || startsDirective(t) || directive && t.startsLine
		})
		if directive {
			p.obey(rest[1:length])
		} else if p.active() {
			out = append(out, p.expand(rest[:length])...)
		}
		rest = rest[length:]
	}
	if len(p.conditions) > 0 {
		p.conditions[len(p.conditions)-1].start.Fail("this #if has no #endif")
	}
	for _, t := range out {
		if t.Text[0] < ' ' || t.Text[0] > '~' {
			t.Fail("GLSL is ASCII outside comments, and has no use for %+q", t.Text)
		}
	}
	return append(out, rest[0])
}

func startsDirective(t Token) bool { return t.startsLine && t.Text == "#" }

func (p *preprocessor) active() bool {
	return len(p.conditions) == 0 || p.conditions[len(p.conditions)-1].active
}

// obey takes what follows the # of a directive.
func (p *preprocessor) obey(line []Token) {
	if len(line) == 0 {
		return
	}
	name, args := line[0], line[1:]
	switch name.Text {
	case "if", "ifdef", "ifndef":
		holds := p.active() && p.holds(name, args)
		p.conditions = append(p.conditions, condition{start: name.Position, active: holds, settled: holds || !p.active()})
		name.Limit("the nesting of #if", len(p.conditions), MaxNesting)
	case "elif", "else", "endif":
		p.nextArm(name, args)
	default:
		if p.active() {
			p.obeyActive(name, args)
		}
	}
}

func (p *preprocessor) nextArm(name Token, args []Token) {
	if len(p.conditions) == 0 {
		name.Fail("this #%s has no #if", name.Text)
	}
	last := len(p.conditions) - 1
	if name.Text == "endif" {
		p.conditions = p.conditions[:last]
		return
	}
	c := &p.conditions[last]
	if c.inElse {
		name.Fail("this #%s comes after an #else", name.Text)
	}
	c.inElse = name.Text == "else"
	c.active = !c.settled && (c.inElse || p.holds(name, args))
	c.settled = c.settled || c.active
}

func (p *preprocessor) obeyActive(name Token, args []Token) {
	switch name.Text {
	case "define":
		p.define(macroName(name, args), args[1:])
	case "undef":
		delete(p.macros, macroName(name, args).Text)
	case "pragma", "line": // Messages always give the true line.
	case "version", "extension":
		name.Fail("leave out #version and #extension: it is always plain 330 core")
	case "error":
		var words []string
		for _, t := range args {
			words = append(words, t.Text)
		}
		name.Fail("#error %s", strings.Join(words, " "))
	default:
		name.Fail("there is no directive #%s", name.Text)
	}
}

// macroName returns the name that must come first in args.
func macroName(after Token, args []Token) Token {
	if len(args) == 0 || args[0].Kind != Word {
		after.Fail("%s needs the name of a macro", after.Text)
	}
	return args[0]
}
