package glsl

import (
	"strings"

	"github.com/multiplane2d/multiplane/render/internal/preprocess"
)

// typeNamed returns the type that a name stands for here, if it does.
func (p *parser) typeNamed(name string) (dataType, bool) {
	if s := p.lookUp(name).structure; s != nil {
		return s.dataType(), true
	}
	t, found := p.basicTypes[name]
	return t, found
}

// skipPrecision drops a precision qualifier. Everything is worked out in 32 bits.
func (p *parser) skipPrecision() bool { return p.accept("lowp", "mediump", "highp") }

// dataType reads a type, which may be the definition of a struct.
func (p *parser) dataType() dataType {
	p.skipPrecision()
	if p.accept("struct") {
		return p.arrayOf(p.structure().dataType())
	}
	name := p.next()
	t, found := p.typeNamed(name.Text)
	switch {
	case found:
	case strings.Contains(name.Text, "sampler"):
		name.Fail("there is no type %s: declare an Image, and read it with texel or smoothTexel", name.Text)
	case name.Kind == preprocess.Word && !p.isKeyword(name.Text):
		name.Fail("there is no type %s", name.Text)
	default:
		name.Fail("expected a type, and found %v", name)
	}
	return p.arrayOf(t)
}

// arrayOf reads any brackets that make an array of t.
func (p *parser) arrayOf(t dataType) dataType {
	for at := p.at(); p.accept("["); at = p.at() {
		if t.length != 0 || t.base == void {
			at.Fail("there can be no array of %v", t)
		}
		t.length = unsized
		if !p.sees("]") {
			size := p.assignment()
			if size.value == nil || !size.isScalar() || !size.isInteger() || int32(size.value[0]) <= 0 {
				size.at.Fail("an array's size must be a constant whole number above 0")
			}
			t = sized(at, t, int(size.value[0]))
		}
		p.expect("]")
	}
	return t
}

func sized(at position, array dataType, length int) dataType {
	array.length = min(length, maxWords+1)
	at.Limit("the count of numbers in the array", array.words(), maxWords)
	return array
}

// mustBeComplete refuses the types that nothing can have.
func mustBeComplete(at position, t dataType) {
	if t.base == void {
		at.Fail("only a function can be void")
	}
	if t.length == unsized {
		at.Fail("the array needs a size")
	}
}

// structure reads what follows the word struct.
func (p *parser) structure() *structure {
	defer p.nest()()
	name := token{Position: p.at(), Text: "struct"}
	if !p.sees("{") {
		name = p.newName()
	}
	s := &structure{name: name.Text, identifier: p.identifierFor(name.Text)}
	p.expect("{")
	for more := true; more; more = !p.accept("}") {
		shared := p.dataType()
		for more := true; more; more = p.accept(",") {
			member := p.newName()
			t := p.arrayOf(shared)
			mustBeComplete(member.Position, t)
			if s.field(member.Text) != nil {
				member.Fail("%s is already a field of %s", member.Text, s.name)
			}
			s.add(member.Text, p.identifierFor(member.Text), t)
			member.Limit("the count of numbers in the struct", s.words, maxWords)
			member.Limit("the nesting of structs", s.depth, preprocess.MaxNesting)
		}
		p.expect(";")
	}
	if name.Text != "struct" {
		p.bind(name, symbol{structure: s})
	}
	p.shader.structs = append(p.shader.structs, s)
	return s
}
