package glsl

import (
	"slices"

	"github.com/multiplane2d/multiplane/render/internal/preprocess"
	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// parse reads the whole source into the shader.
func (p *parser) parse() {
	for p.peek(0).Kind != preprocess.End {
		p.global()
	}
	p.link(p.entry())
}

func (p *parser) global() {
	switch t := p.peek(0); t.Text {
	case ";":
		p.next()
	case "precision":
		p.precisionStatement()
	case "uniform", "in":
		p.inputs()
	case "smooth":
		p.next()
		if !p.sees("in") {
			t.Fail("only an attribute can be smooth")
		}
	case "out", "inout", "attribute", "varying", "layout", "flat", "noperspective", "centroid", "invariant":
		t.Fail("a shader has no use for %s: its inputs are declared with uniform or in, and shade returns its colour", t.Text)
	default:
		constant := p.accept("const")
		shared := p.dataType()
		if !constant && p.peek(1).Text == "(" {
			p.functionDeclaration(shared)
		} else {
			p.starts = append(p.starts, p.variables(shared, constant)...)
		}
	}
}

func (p *parser) precisionStatement() {
	p.expect("precision")
	if !p.skipPrecision() {
		p.at().Fail("expected lowp, mediump or highp, and found %v", p.peek(0))
	}
	p.dataType()
	p.expect(";")
}

// inputs reads a declaration of parameters or attributes.
func (p *parser) inputs() {
	isParam := p.next().Text == "uniform"
	at := p.at()
	t := p.dataType()
	for more := true; more; more = p.accept(",") {
		name := p.newName()
		if t.length != 0 || p.sees("[") || p.sees("=") || p.sees("{") {
			name.Fail(`an input is declared as in "uniform vec2 center;", with no array or value`)
		}
		isNumbers := t.isScalar() || t.isVector()
		switch {
		case isParam && !isNumbers && t != p.image:
			at.Fail("a parameter is a scalar, a vector or an Image, and cannot be a %v", t)
		case isParam:
			p.addInput(&p.shader.Params, name, t)
			name.Limit("the number of parameters", len(p.shader.Params), code.MaxParams)
		case !isNumbers || t.base != floating:
			at.Fail("an attribute is a float, a vec2, a vec3 or a vec4, and cannot be of type %v", t)
		default:
			p.addInput(&p.shader.Attributes, name, t)
			name.Limit("the number of attributes", len(p.shader.Attributes), code.MaxAttributes)
		}
	}
	p.expect(";")
}

func (p *parser) addInput(list *[]Input, name token, t dataType) {
	// Shaders that are put together from pieces often declare an input once in each.
	if slices.ContainsFunc(*list, func(in Input) bool { return in.Name == name.Text }) && p.lookUp(name.Text).variable.dataType == t {
		return
	}
	v := &variable{name: name.Text, identifier: InputIdentifier(name.Text), dataType: t, fixed: "an input"}
	if t.isBasic() {
		v.base = floating
	}
	p.allocate(name.Position, v)
	*list = append(*list, Input{Name: name.Text, Size: int(t.rows), variable: v})
	if v.dataType != t { // All parameters arrive as floats.
		converted := p.construct(name.Position, t, p.read(name.Position, v))
		v = p.hiddenGlobal(name.Text, t)
		v.fixed = "an input"
		p.starts = append(p.starts, &statement{at: name.Position, kind: declare, variable: v, value: converted})
	}
	p.bind(name, symbol{variable: v})
}

// hiddenGlobal adds a global that no name stands for.
func (p *parser) hiddenGlobal(name string, t dataType) *variable {
	v := &variable{name: name, identifier: p.identifierFor(name), dataType: t}
	p.allocateGlobal(p.at(), v)
	p.shader.globals = append(p.shader.globals, v)
	return v
}

// variables reads the rest of a declaration of variables or constants, and returns what gives them their values.
func (p *parser) variables(shared dataType, constant bool) (statements []*statement) {
	for more := !p.sees(";"); more; more = p.accept(",") {
		name := p.newName()
		v := &variable{name: name.Text, identifier: p.identifierFor(name.Text), dataType: p.arrayOf(shared)}
		s := &statement{at: name.Position, kind: declare, variable: v}
		if p.accept("=") {
			if p.sees("{") {
				p.at().Fail("GLSL 3.30 has no values in braces: write %v(...)", v.dataType)
			}
			s.value = p.assignment()
			if v.length == unsized && s.value.length > 0 {
				v.length = s.value.length
			}
			s.value = p.convert(s.value, v.dataType)
		}
		mustBeComplete(name.Position, v.dataType)
		p.spend(name.Position, v.words())
		p.bind(name, symbol{variable: v})
		if constant {
			p.makeConstant(name, v, s.value)
			continue
		}
		p.allocate(name.Position, v)
		if v.global {
			p.shader.globals = append(p.shader.globals, v)
		}
		statements = append(statements, s)
	}
	p.expect(";")
	return statements
}

func (p *parser) makeConstant(name token, v *variable, value *expression) {
	if value == nil || value.value == nil {
		name.Fail("the constant %s needs a value that is constant", name.Text)
	}
	v.value, v.fixed = value.value, "a constant"
	if !v.isBasic() {
		p.shader.constants = append(p.shader.constants, v)
	}
}
