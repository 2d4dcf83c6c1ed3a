package preprocess

import (
	"slices"
	"strconv"
)

// maxParameters keeps the search for a parameter's name short.
const maxParameters = 64

type macro struct {
	takesArguments bool
	parameters     []string
	body           []Token
	// expanding is set while the macro's body is being read, which stops it expanding itself.
	expanding bool
}

func (p *preprocessor) define(name Token, rest []Token) {
	m := &macro{body: rest}
	if len(rest) > 0 && rest[0].Text == "(" && !rest[0].afterSpace {
		end := slices.IndexFunc(rest, func(t Token) bool { return t.Text == ")" })
		if end < 0 {
			name.Fail("the parameters of %s have no end", name.Text)
		}
		list := rest[1:end]
		for i, t := range list {
			if i%2 == 0 && t.Kind != Word || i%2 == 1 && (t.Text != "," || i == len(list)-1) {
				t.Fail("a macro's parameters are names with commas between them")
			}
			if t.Kind == Word {
				m.parameters = append(m.parameters, t.Text)
			}
		}
		name.Limit("the number of a macro's parameters", len(m.parameters), maxParameters)
		m.takesArguments, m.body = true, rest[end+1:]
	}
	if n := len(m.body); n > 0 && (m.body[0].Text == "##" || m.body[n-1].Text == "##") {
		name.Fail("## needs something on both sides")
	}
	if old := p.macros[name.Text]; old != nil && !old.sameAs(m) {
		name.Fail("the macro %s is already defined as something else", name.Text)
	}
	p.macros[name.Text] = m
}

func (m *macro) sameAs(other *macro) bool {
	return m.takesArguments == other.takesArguments && slices.Equal(m.parameters, other.parameters) &&
		slices.EqualFunc(m.body, other.body, func(a, b Token) bool { return a.Text == b.Text })
}

// input is the tokens still to be read: those of the innermost expansion first.
type input struct{ layers []layer }

type layer struct {
	tokens []Token
	of     *macro // nil for the text itself
}

// peek returns the next token, or an End.
func (in *input) peek() Token {
	for len(in.layers) > 0 {
		top := in.layers[len(in.layers)-1]
		if len(top.tokens) > 0 {
			return top.tokens[0]
		}
		if top.of != nil {
			top.of.expanding = false
		}
		in.layers = in.layers[:len(in.layers)-1]
	}
	return Token{}
}

func (in *input) next() Token {
	t := in.peek()
	if t.Kind != End {
		top := &in.layers[len(in.layers)-1]
		top.tokens = top.tokens[1:]
	}
	return t
}

// expand returns tokens with all their macros expanded.
func (p *preprocessor) expand(tokens []Token) (out []Token) {
	in := input{layers: []layer{{tokens: tokens}}}
	for t := in.next(); t.Kind != End; t = in.next() {
		m := p.macros[t.Text]
		switch {
		case t.Text == "__LINE__":
			t.Kind, t.Text = Number, strconv.Itoa(t.Line)
		case m == nil || t.spent:
		case m.expanding:
			t.spent = true
		case !m.takesArguments || in.peek().Text == "(":
			body := p.substitute(t, m, p.arguments(t, m, &in))
			m.expanding = true
			in.layers = append(in.layers, layer{body, m})
			t.Limit("the nesting of macros", len(in.layers), MaxNesting)
			continue
		}
		out = append(out, t)
	}
	return out
}

func (p *preprocessor) count(use Token, tokens int) {
	p.expanded += tokens
	use.Limit("the number of tokens that macros expand to", p.expanded, MaxExpansion)
}

// arguments reads those of a use of m, with their brackets.
func (p *preprocessor) arguments(use Token, m *macro, in *input) [][]Token {
	if !m.takesArguments {
		return nil
	}
	in.next()
	args, open := [][]Token{nil}, 0
	for t := in.next(); t.Text != ")" || open > 0; t = in.next() {
		p.count(use, 1)
		switch {
		case t.Kind == End:
			use.Fail("the arguments of %s have no end", use.Text)
		case t.Text == "," && open == 0:
			args = append(args, nil)
			continue
		case t.Text == "(":
			open++
		case t.Text == ")":
			open--
		}
		args[len(args)-1] = append(args[len(args)-1], t)
	}
	if len(m.parameters) == 0 && len(args) == 1 && args[0] == nil {
		return nil
	}
	if len(args) != len(m.parameters) {
		use.Fail("the macro %s takes %d arguments, not %d", use.Text, len(m.parameters), len(args))
	}
	return args
}

// substitute returns m's body with the arguments in place of its parameters.
func (p *preprocessor) substitute(use Token, m *macro, args [][]Token) (out []Token) {
	pastes := func(i int) bool { return i >= 0 && i < len(m.body) && m.body[i].Text == "##" }
	hasLeft := false // whether a ## here would have something before it
	for i, t := range m.body {
		if pastes(i) {
			continue
		}
		t.Position = use.Position
		piece := []Token{t}
		if k := slices.Index(m.parameters, t.Text); k >= 0 {
			piece = args[k]
			if !pastes(i-1) && !pastes(i+1) {
				piece = p.expandArgument(use, piece)
			}
		}
		p.count(use, 1+len(piece))
		joins := pastes(i-1) && hasLeft
		hasLeft = joins || len(piece) > 0
		if joins && len(piece) > 0 {
			out[len(out)-1] = p.paste(out[len(out)-1], piece[0])
			piece = piece[1:]
		}
		out = append(out, piece...)
	}
	return out
}

func (p *preprocessor) expandArgument(use Token, argument []Token) []Token {
	p.count(use, len(argument))
	p.depth++
	use.Limit("the nesting of macros", p.depth, MaxNesting)
	expanded := p.expand(argument)
	p.depth--
	return expanded
}

func (p *preprocessor) paste(left, right Token) Token {
	text := left.Text + right.Text
	p.count(left, len(text)) // or pasting could double a name's length again and again
	kind, length := measure(text)
	if length != len(text) {
		left.Fail("## cannot join %v and %v", left, right)
	}
	return Token{Position: left.Position, Kind: kind, Text: text}
}
