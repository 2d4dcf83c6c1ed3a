package glsl

import (
	"fmt"
	"slices"
	"strings"
)

// Dialect is a version of GLSL that drivers take.
type Dialect uint8

// The dialects.
const (
	Desktop Dialect = iota // GLSL 3.30
	ES                     // GLSL ES 3.00, as WebGL2 restricts it
)

// emitter writes a shader for a driver. Whatever GLSL leaves undefined but we can cheaply
// define, such as a variable with no value, it writes as the CPU does it.
type emitter struct {
	strings.Builder
	dialect Dialect
	indent  int
	result  dataType // of the function being written
	// helpers is the source of the functions that stand in for what a driver lacks, by their names.
	helpers     strings.Builder
	helperNames map[string]string
}

// Text returns the shader for a driver, without the declarations of its inputs, of Image
// and Fragment, or of texel and smoothTexel. It defines vec4 shade(Fragment).
func (s *Shader) Text(dialect Dialect) string {
	e := &emitter{dialect: dialect, helperNames: map[string]string{}}
	for _, t := range s.structs {
		e.line("struct %s {", t.identifier)
		for _, f := range t.fields {
			e.line("\t%s;", declaration(f.dataType, f.identifier))
		}
		e.line("};")
	}
	for _, v := range s.constants {
		e.line("const %s = %s;", declaration(v.dataType, v.identifier), constantText(v.dataType, v.value))
	}
	for _, v := range s.globals {
		e.line("%s;", declaration(v.dataType, v.identifier))
	}
	declarations := e.Len()
	for _, f := range s.functions {
		e.function(f)
	}
	text := e.String()
	return text[:declarations] + e.helpers.String() + text[declarations:]
}

func (e *emitter) line(format string, args ...any) {
	e.WriteString(strings.Repeat("\t", e.indent))
	fmt.Fprintf(e, format+"\n", args...)
}

func declaration(t dataType, name string) string {
	brackets := t.brackets()
	return strings.TrimSuffix(t.identifier(), brackets) + " " + name + brackets
}

func (e *emitter) function(f *function) {
	var params []string
	body := statement{kind: block}
	for _, v := range f.params {
		direction := ""
		if v.copiedOut && v.copiedIn {
			direction = "inout "
		} else if v.copiedOut {
			direction = "out "
			body.children = append(body.children, &statement{kind: declare, variable: v})
		}
		params = append(params, direction+declaration(v.dataType, v.identifier))
	}
	body.children = append(body.children, f.body.children...)
	if n := len(body.children); f.result.base != void && body.children[n-1].kind != returnFrom {
		body.children = append(body.children, &statement{kind: returnFrom})
	}
	e.result = f.result
	e.line("%s %s(%s) {", f.result.identifier(), f.identifier, strings.Join(params, ", "))
	e.inside(&body)
	e.line("}")
}

// inside writes the statements of a block or a case.
func (e *emitter) inside(s *statement) {
	e.indent++
	for _, child := range s.children {
		e.statement(child)
	}
	e.indent--
}

func (e *emitter) statement(s *statement) {
	switch s.kind {
	case evaluate:
		e.line("%s;", e.expression(s.value))
	case declare:
		e.declare(s.variable, s.value)
	case block:
		e.line("{")
		e.inside(s)
		e.line("}")
	case branch:
		e.branch(s)
	case loop:
		e.loop(s)
	case switchOn:
		e.switchOn(s)
	case breakOut:
		e.line("break;")
	case continueOn:
		e.line("continue;")
	case returnFrom:
		e.returnFrom(s.value)
	}
}

// declare gives a variable its first value. A global or a parameter is declared already.
func (e *emitter) declare(v *variable, value *expression) {
	left := declaration(v.dataType, v.identifier)
	if v.global || v.copiedOut {
		left = v.identifier
	}
	switch {
	case value != nil:
		e.line("%s = %s;", left, e.operand(value, assignmentLevel))
	case !v.hasImage():
		e.line("%s = %s;", left, constantText(v.dataType, make([]uint32, v.words())))
	case left != v.identifier:
		e.line("%s;", left)
	}
}

func (e *emitter) returnFrom(value *expression) {
	switch {
	case value != nil:
		e.line("return %s;", e.expression(value))
	case e.result.base == void:
		e.line("return;")
	default:
		const nothing = "u0_nothing"
		e.line("{")
		e.declare(&variable{identifier: nothing, dataType: e.result}, nil)
		e.line("return %s; }", nothing)
	}
}

func (e *emitter) branch(s *statement) {
	keyword := "if"
	for ; s.kind == branch; s = s.children[1] {
		e.line("%s (%s) {", keyword, e.expression(s.value))
		e.inside(s.children[0])
		keyword = "} else if"
	}
	if len(s.children) > 0 {
		e.line("} else {")
		e.inside(s)
	}
	e.line("}")
}

func (e *emitter) loop(s *statement) {
	if head := s.loop; head.testAfter != nil {
		e.line("do {")
		e.inside(s.children[0])
		e.line("} while (%s);", e.expression(head.testAfter))
		return
	}
	e.line("for (; %s; %s) {", e.expression(s.loop.testBefore), e.expression(s.loop.advance))
	e.inside(s.children[0])
	e.line("}")
}

// switchOn declares the variables of the cases before the switch, where it cannot jump past them.
func (e *emitter) switchOn(s *statement) {
	e.line("{")
	cases := make([]statement, len(s.children))
	for i, c := range s.children {
		cases[i].children = slices.Clone(c.children)
		for k, child := range c.children {
			if child.kind == declare {
				e.declare(child.variable, nil)
				hoisted, assigned := *child.variable, *child
				hoisted.global, assigned.variable = true, &hoisted
				cases[i].children[k] = &assigned
			}
		}
	}
	e.line("switch (%s) {", e.expression(s.value))
	for i, c := range s.children {
		if c.value == nil {
			e.line("default:")
		} else {
			e.line("case %s:", e.expression(c.value))
		}
		e.inside(&cases[i])
	}
	if len(cases) == 0 {
		e.line("default:")
	}
	e.line("\tbreak;") // A switch may not end with a label.
	e.line("}}")
}
