package glsl

import "slices"

// functionDeclaration reads a prototype or a definition, from its name on.
func (p *parser) functionDeclaration(result dataType) {
	name := p.newName()
	if p.lookUp(name.Text) != (symbol{}) {
		name.Fail("%s is already declared", name.Text)
	}
	if result.base != void {
		mustBeComplete(name.Position, result)
	}
	f := &function{at: name.Position, name: name.Text, identifier: p.identifierFor(name.Text), result: result, frameWords: result.words()}
	p.body = body{function: f, frameTop: f.frameWords}
	leave := p.enterScope()
	p.expect("(")
	p.list(func() { f.params = append(f.params, p.parameter()) })
	p.function = p.register(f)

	if !p.accept(";") {
		p.define(f)
	}
	leave()
	p.body = body{}
}

func (p *parser) parameter() *variable {
	v := &variable{copiedIn: true}
	if p.accept("const") {
		v.fixed = "a constant"
	}
	if direction := p.peek(0); p.accept("in", "out", "inout") {
		v.copiedIn, v.copiedOut = direction.Text != "out", direction.Text != "in"
		if v.copiedOut && v.fixed != "" {
			direction.Fail("an %s parameter cannot be const", direction.Text)
		}
	}
	at := p.at()
	v.dataType = p.dataType()
	if !p.sees(",") && !p.sees(")") {
		name := p.newName()
		v.name, v.dataType = name.Text, p.arrayOf(v.dataType)
		p.bind(name, symbol{variable: v})
	}
	mustBeComplete(at, v.dataType)
	v.identifier = p.identifierFor(v.name)
	p.allocate(at, v)
	return v
}

func (f *function) takes() (types []dataType) {
	for _, v := range f.params {
		types = append(types, v.dataType)
	}
	return types
}

// register returns the earlier declaration of f, or else adds f.
func (p *parser) register(f *function) *function {
	for _, earlier := range p.overloads[f.name] {
		if !slices.Equal(earlier.takes(), f.takes()) {
			continue
		}
		sameDirection := func(a, b *variable) bool { return a.copiedIn == b.copiedIn && a.copiedOut == b.copiedOut }
		if earlier.result != f.result || !slices.EqualFunc(earlier.params, f.params, sameDirection) {
			f.at.Fail("%s%s differs from its declaration on line %d", f.name, listOf(f.takes()), earlier.at.Line)
		}
		return earlier
	}
	p.overloads[f.name] = append(p.overloads[f.name], f)
	f.at.Limit("the number of functions of one name", len(p.overloads[f.name]), maxOverloads)
	return f
}

// define reads the body of the present function, whose parameters are named as in head.
func (p *parser) define(head *function) {
	f := p.function
	if f.body != nil {
		head.at.Fail("%s%s is already defined on line %d", f.name, listOf(f.takes()), f.at.Line)
	}
	f.at, f.params = head.at, head.params
	f.body = p.braces()
	if !p.returns && f.result.base != void {
		f.at.Fail("%s must return a value of type %v", f.name, f.result)
	}
	p.defined = append(p.defined, f)
}

// entry makes the function that a renderer calls.
func (p *parser) entry() *function {
	color := vector(floating, 4)
	found := slices.IndexFunc(p.overloads["shade"], func(f *function) bool {
		return f.body != nil && f.result == color && slices.Equal(f.takes(), []dataType{p.fragment}) && !f.params[0].copiedOut
	})
	if found < 0 {
		p.at().Fail("it has no function vec4 shade(Fragment f)")
	}
	shade := p.overloads["shade"][found]
	at := shade.at
	f := &function{at: at, name: "shade", identifier: "shade", result: color}
	p.body = body{function: f, frameTop: color.words()}
	fragment := &variable{identifier: p.identifierFor("f"), dataType: p.fragment, copiedIn: true}
	shaded := &variable{identifier: p.identifierFor("color"), dataType: color}
	p.allocate(at, fragment)
	p.allocate(at, shaded)
	f.params = []*variable{fragment}

	result := p.read(at, shaded)
	if p.discarded != nil {
		result = p.conditional(at, p.read(at, p.discarded), p.construct(at, color, number(at, floating, 0)), result)
	}
	f.body = &statement{at: at, kind: block, children: append(p.starts,
		&statement{at: at, kind: declare, variable: shaded, value: p.callOf(at, shade, []*expression{p.read(at, fragment)})},
		&statement{at: at, kind: returnFrom, value: result})}
	return f
}
