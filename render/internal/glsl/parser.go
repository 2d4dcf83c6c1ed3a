package glsl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/multiplane2d/multiplane/render/internal/preprocess"
)

// parser reads tokens into a checked tree.
type parser struct {
	shader *Shader
	tokens []token // those still to be read; the End is never passed

	basicTypes      map[string]dataType
	image, fragment dataType
	scopes          []map[string]symbol // the innermost last
	// overloads has the user's functions, and builtIns those that have been asked for.
	overloads, builtIns map[string][]*function
	defined             []*function
	// starts is the statements that give the globals their values.
	starts []*statement
	// discarded is the hidden global that a discard sets, if there is one.
	discarded *variable

	body        // of the function being read
	folder      *Evaluator
	identifiers int // given out so far
	depth, work int
}

// body is what the parser knows of the function that it is in.
type body struct {
	function *function
	frameTop int
	// enclosing is the loops and switches round the present statement, the innermost last.
	enclosing []*statement
	assigned  []*variable
	returns   bool
}

// symbol is what a name stands for: a variable, or else a struct.
type symbol struct {
	variable  *variable
	structure *structure
}

func newParser(s *Shader, tokens []token) *parser {
	p := &parser{
		shader: s, tokens: tokens, basicTypes: basicTypes(), folder: NewEvaluator(s),
		overloads: map[string][]*function{}, builtIns: map[string][]*function{},
	}
	p.image, p.fragment = builtInStructs()
	place := &variable{name: "gl_FragCoord", identifier: "gl_FragCoord", dataType: vector(floating, 4), fixed: "an input", needsGPU: true}
	p.scopes = []map[string]symbol{{
		"Image": {structure: p.image.structure}, "Fragment": {structure: p.fragment.structure}, place.name: {variable: place},
	}}
	p.allocate(position{}, place)
	return p
}

// peek returns a token that is still to be read: the next if ahead is 0.
func (p *parser) peek(ahead int) token { return p.tokens[min(ahead, len(p.tokens)-1)] }

func (p *parser) at() position { return p.tokens[0].Position }

func (p *parser) sees(text string) bool { return p.tokens[0].Text == text }

func (p *parser) next() token {
	t := p.tokens[0]
	if t.Kind != preprocess.End {
		p.tokens = p.tokens[1:]
	}
	return t
}

// accept reads the next token if it is one of the texts.
func (p *parser) accept(texts ...string) bool {
	found := slices.Contains(texts, p.tokens[0].Text)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.at().Fail("expected %q, and found %v", text, p.peek(0))
	}
}

// list reads items with commas between them, and the bracket that closes them.
func (p *parser) list(item func()) {
	if p.sees("void") && p.peek(1).Text == ")" {
		p.next()
	}
	for more := !p.sees(")"); more; more = p.accept(",") {
		item()
	}
	p.expect(")")
}

// nest counts one level of recursion, until the function that it returns is called.
func (p *parser) nest() (leave func()) {
	p.depth++
	p.at().Limit("the nesting of brackets and statements", p.depth, preprocess.MaxNesting)
	return func() { p.depth-- }
}

func (p *parser) spend(at position, words int) {
	p.work += words
	at.Limit("the amount of data in the shader's expressions", p.work, maxWork/4)
}

func (p *parser) isKeyword(text string) bool {
	switch text {
	case "const", "uniform", "in", "out", "inout", "attribute", "varying", "layout", "flat", "smooth", "noperspective",
		"centroid", "invariant", "precision", "lowp", "mediump", "highp", "struct", "true", "false",
		"if", "else", "switch", "case", "default", "for", "while", "do", "break", "continue", "return", "discard":
		return true
	}
	_, isType := p.basicTypes[text]
	return isType
}

// newName reads the name of something that is being declared.
func (p *parser) newName() token {
	t := p.next()
	if t.Kind != preprocess.Word || p.isKeyword(t.Text) {
		t.Fail("expected a name, and found %v", t)
	}
	if strings.HasPrefix(t.Text, "gl_") {
		t.Fail("names that start with gl_ are reserved")
	}
	t.Limit("the length of the name", len(t.Text), maxNameLength)
	return t
}

// identifierFor returns what to call something of the user's in a driver's source. It cannot be a
// reserved word or one of the renderer's names, and has no two underscores together, which ES forbids.
func (p *parser) identifierFor(name string) string {
	p.identifiers++
	return fmt.Sprintf("u%d_%s", p.identifiers, strings.ReplaceAll(name, "_", ""))
}

// InputIdentifier is the same for an input. It depends on nothing but the name, and differs for different names.
func InputIdentifier(name string) string { return "u_" + strings.ReplaceAll(name, "_", "U_") }

// enterScope opens a scope, until the function that it returns is called.
func (p *parser) enterScope() (leave func()) {
	top := p.frameTop
	p.scopes = append(p.scopes, map[string]symbol{})
	return func() {
		p.scopes = p.scopes[:len(p.scopes)-1]
		p.frameTop = top
	}
}

func (p *parser) lookUp(name string) symbol {
	for _, scope := range slices.Backward(p.scopes) {
		if s, found := scope[name]; found {
			return s
		}
	}
	return symbol{}
}

func (p *parser) bind(name token, s symbol) {
	scope := p.scopes[len(p.scopes)-1]
	if _, taken := scope[name.Text]; taken || len(p.scopes) == 1 && p.overloads[name.Text] != nil {
		name.Fail("%s is already declared", name.Text)
	}
	scope[name.Text] = s
}

// allocate gives v its place in the frame or, outside functions, among the globals.
func (p *parser) allocate(at position, v *variable) {
	if p.function == nil {
		p.allocateGlobal(at, v)
		return
	}
	v.offset = p.frameTop
	p.frameTop += v.words()
	p.function.frameWords = max(p.function.frameWords, p.frameTop)
	at.Limit("the count of numbers in a function's variables", p.frameTop, maxFrameWords)
}

func (p *parser) allocateGlobal(at position, v *variable) {
	v.global, v.offset = true, p.shader.globalWords
	p.shader.globalWords += v.words()
	at.Limit("the count of numbers in the global variables", p.shader.globalWords, maxFrameWords)
}
