package glsl

import (
	"github.com/multiplane2d/multiplane/render/internal/preprocess"
	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// braces reads a block in the present scope.
func (p *parser) braces() *statement {
	s := &statement{at: p.at(), kind: block}
	p.expect("{")
	for !p.accept("}") {
		s.children = append(s.children, p.statement(s.at)...)
	}
	return s
}

// scoped reads one statement, as a block with a scope of its own.
func (p *parser) scoped() *statement {
	defer p.enterScope()()
	if p.sees("{") {
		return p.braces()
	}
	at := p.at()
	return &statement{at: at, kind: block, children: p.statement(at)}
}

// statement reads one, within the block that opens at the given place. A declaration gives one for each variable.
func (p *parser) statement(opening position) []*statement {
	defer p.nest()()
	var s *statement
	switch t := p.peek(0); t.Text {
	case "":
		t.Fail("the block that opens on line %d is not closed", opening.Line)
	case "{":
		s = p.scoped()
	case "if":
		s = p.branch(1)
	case "for", "while", "do":
		s = p.loop()
	case "switch":
		s = p.switchOn()
	case "break", "continue":
		s = p.jump()
	case "return":
		s = p.returnFrom()
	case "discard":
		s = p.discard()
	case "precision":
		p.precisionStatement()
		return nil
	default:
		return p.simpleStatement()
	}
	return []*statement{s}
}

// simpleStatement reads a declaration, an expression or nothing, and the semicolon.
func (p *parser) simpleStatement() []*statement {
	if p.accept(";") {
		return nil
	}
	if p.seesDeclaration() {
		constant := p.accept("const")
		return p.variables(p.dataType(), constant)
	}
	s := &statement{at: p.at(), kind: evaluate, value: p.expression()}
	p.expect(";")
	return []*statement{s}
}

func (p *parser) seesDeclaration() bool {
	first, second := p.peek(0), p.peek(1)
	switch first.Text {
	case "const", "struct", "lowp", "mediump", "highp":
		return true
	}
	if _, isType := p.typeNamed(first.Text); isType {
		return second.Text != "("
	}
	// Two names in a row can only be meant as a declaration, of a type that does not exist.
	unknown := first.Kind == preprocess.Word && !p.isKeyword(first.Text) && p.lookUp(first.Text).variable == nil
	return unknown && second.Kind == preprocess.Word
}

func mustBeCondition(e *expression) *expression {
	if e.dataType != scalar(boolean) {
		e.at.Fail("a condition must be a bool, and this is of type %v", e.dataType)
	}
	return e
}

func (p *parser) bracketed() *expression {
	p.expect("(")
	e := p.expression()
	p.expect(")")
	return e
}

// branch reads an if, which is the given arm of a chain of them.
func (p *parser) branch(arm int) *statement {
	s := &statement{at: p.next().Position, kind: branch}
	s.at.Limit("the number of arms of the if", arm, maxChain)
	s.value = mustBeCondition(p.bracketed())
	s.children = []*statement{p.scoped(), {kind: block}}
	if p.accept("else") {
		if p.sees("if") {
			s.children[1] = p.branch(arm + 1)
		} else {
			s.children[1] = p.scoped()
		}
	}
	return s
}

// loop reads any of the three loops. It returns a block, which has what a for does first.
func (p *parser) loop() *statement {
	defer p.enterScope()()
	keyword, head := p.next(), &loopHead{}
	outer := &statement{at: keyword.Position, kind: block}
	if keyword.Text == "for" {
		p.expect("(")
		outer.children = p.simpleStatement()
	}
	assignedBefore := len(p.assigned)
	switch keyword.Text {
	case "for":
		if !p.sees(";") {
			head.testBefore = p.loopTest(outer)
		}
		p.expect(";")
		if !p.sees(")") {
			head.advance = p.expression()
		}
		p.expect(")")
	case "while":
		p.expect("(")
		head.testBefore = p.loopTest(outer)
		p.expect(")")
	}

	s := &statement{at: keyword.Position, kind: loop, loop: head}
	p.enclosing = append(p.enclosing, s)
	s.children = []*statement{p.scoped()}
	p.enclosing = p.enclosing[:len(p.enclosing)-1]

	if keyword.Text == "do" {
		p.expect("while")
		head.testAfter, head.leaves = mustBeCondition(p.bracketed()), true
		p.expect(";")
	}
	head.assigned = p.assigned[assignedBefore:]
	outer.children = append(outer.children, s)
	return outer
}

// loopTest reads the condition of a for or a while. If that declares a variable, it adds the declaration to outer.
func (p *parser) loopTest(outer *statement) *expression {
	if !p.seesDeclaration() {
		return mustBeCondition(p.expression())
	}
	t, name := p.dataType(), p.newName()
	mustBeComplete(name.Position, t)
	p.expect("=")
	value := p.assignment()
	v := &variable{name: name.Text, identifier: p.identifierFor(name.Text), dataType: t}
	p.bind(name, symbol{variable: v})
	p.allocate(name.Position, v)
	outer.children = append(outer.children, &statement{at: name.Position, kind: declare, variable: v})
	return mustBeCondition(p.assign(name.Position, assignment, "", p.read(name.Position, v), value))
}

func (p *parser) switchOn() *statement {
	s := &statement{at: p.next().Position, kind: switchOn, clearFrom: p.frameTop}
	s.value = p.bracketed()
	if !s.value.isScalar() || !s.value.isInteger() {
		s.value.at.Fail("a switch needs an int or a uint, and this is of type %v", s.value.dataType)
	}
	defer p.enterScope()()
	p.enclosing = append(p.enclosing, s)
	p.expect("{")
	labels := map[int64]bool{}
	for !p.accept("}") {
		if p.sees("case") || p.sees("default") {
			s.children = append(s.children, p.label(s.value.dataType, labels))
			s.at.Limit("the number of cases", len(s.children), maxChain)
			continue
		}
		if len(s.children) == 0 {
			p.at().Fail("expected case or default, and found %v", p.peek(0))
		}
		last := s.children[len(s.children)-1]
		last.children = append(last.children, p.statement(s.at)...)
	}
	p.enclosing = p.enclosing[:len(p.enclosing)-1]
	s.clearTo = p.frameTop
	return s
}

// label reads a case or a default, which must not be among those seen.
func (p *parser) label(t dataType, seen map[int64]bool) *statement {
	s := &statement{at: p.at(), kind: caseOf}
	key := int64(-1) // for default
	if p.next().Text == "case" {
		s.value = p.expression()
		if s.value.value == nil || s.value.dataType != t {
			s.value.at.Fail("a case of this switch must be a constant %v", t)
		}
		key = int64(s.value.value[0])
	}
	if seen[key] {
		s.at.Fail("the switch already has this case")
	}
	seen[key] = true
	p.expect(":")
	return s
}

func (p *parser) jump() *statement {
	keyword := p.next()
	p.expect(";")
	for i := len(p.enclosing) - 1; i >= 0; i-- {
		head := p.enclosing[i].loop
		if keyword.Text == "break" {
			if head != nil {
				head.leaves = true
			}
			return &statement{at: keyword.Position, kind: breakOut}
		}
		if head != nil {
			return &statement{at: keyword.Position, kind: continueOn}
		}
	}
	keyword.Fail("this %s is in no loop", keyword.Text)
	return nil
}

// leaveFunction returns a return with no value.
func (p *parser) leaveFunction(at position) *statement {
	p.returns = true
	for _, s := range p.enclosing {
		if s.loop != nil {
			s.loop.leaves = true
		}
	}
	return &statement{at: at, kind: returnFrom}
}

func (p *parser) returnFrom() *statement {
	s := p.leaveFunction(p.next().Position)
	switch f := p.function; {
	case f.result.base == void && !p.sees(";"):
		s.at.Fail("%s is void, and cannot return a value", f.name)
	case f.result.base != void && p.sees(";"):
		s.at.Fail("%s must return a value of type %v", f.name, f.result)
	case f.result.base != void:
		s.value = p.convert(p.expression(), f.result)
	}
	p.expect(";")
	return s
}

// discard notes that the pixel is to be clear, and returns. A GPU's own discard would
// also skip blending, which for some modes gives another picture.
func (p *parser) discard() *statement {
	at := p.next().Position
	p.expect(";")
	if p.discarded == nil {
		p.discarded = p.hiddenGlobal("discarded", scalar(boolean))
		p.starts = append(p.starts, &statement{at: at, kind: declare, variable: p.discarded})
	}
	note := p.assign(at, assignment, "", p.read(at, p.discarded), number(at, boolean, code.True))
	return &statement{at: at, kind: block, children: []*statement{{at: at, kind: evaluate, value: note}, p.leaveFunction(at)}}
}
