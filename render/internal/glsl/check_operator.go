package glsl

import (
	"math"
	"slices"
	"strings"

	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// finish checks a new expression against the limits, and works out its value if it is constant.
func (p *parser) finish(e *expression) *expression {
	constant := e.kind != assignment && e.kind != postfix && e.kind != sequence
	if e.kind == call {
		constant = e.function.builtIn != nil && !e.function.builtIn.needsGPU
	}
	for _, arg := range e.args {
		e.depth = max(e.depth, arg.depth+1)
		constant = constant && arg.value != nil
		p.spend(e.at, 1+arg.words())
	}
	e.at.Limit("the number of operators in a row", e.depth, maxChain)
	if constant {
		e.value = p.folder.fold(e)
	}
	return e
}

func (p *parser) read(at position, v *variable) *expression {
	return &expression{at: at, kind: named, dataType: v.dataType, variable: v, value: v.value}
}

// convert makes any implicit conversion of e to the wanted type explicit.
func (p *parser) convert(e *expression, wanted dataType) *expression {
	if e.dataType == wanted {
		return e
	}
	if !e.convertsTo(wanted) {
		e.at.Fail("a value of type %v cannot be used as %v", e.dataType, wanted)
	}
	return p.construct(e.at, wanted, e)
}

// balance converts an integer operand to floats if the other is of floats.
func (p *parser) balance(a, b *expression) (*expression, *expression) {
	if a.isInteger() && b.base == floating {
		a = p.convert(a, a.with(floating))
	}
	if b.isInteger() && a.base == floating {
		b = p.convert(b, b.with(floating))
	}
	return a, b
}

func (p *parser) unary(operator token, e *expression) *expression {
	fits := e.isNumeric()
	switch operator.Text {
	case "!":
		fits = e.dataType == scalar(boolean)
	case "~":
		fits = e.isInteger()
	}
	if !fits {
		operator.Fail("%s cannot be applied to %v", operator.Text, e.dataType)
	}
	return p.finish(&expression{at: operator.Position, kind: unary, dataType: e.dataType, operator: operator.Text, args: []*expression{e}})
}

func (p *parser) operate(at position, operator string, left, right *expression) *expression {
	a, b := p.balance(left, right)
	t := resultOf(operator, a.dataType, b.dataType)
	if t.base == void {
		at.Fail("%s cannot be applied to %v and %v", operator, left.dataType, right.dataType)
	}
	e := &expression{at: at, kind: binary, dataType: t, operator: operator, args: []*expression{a, b}}
	switch operator {
	case "&&":
		e.kind, e.args = logical, []*expression{a, b, number(at, boolean, code.False)}
	case "||":
		e.kind, e.args = logical, []*expression{a, number(at, boolean, code.True), b}
	}
	return p.finish(e)
}

// resultOf returns the type that a binary operator gives, which is void if it does not apply.
func resultOf(operator string, a, b dataType) dataType {
	result := scalar(boolean)
	var applies bool
	switch operator {
	case "&&", "||", "^^":
		applies = a == result && b == result
	case "==", "!=":
		applies = a == b && a.base != void && !a.hasImage()
	case "<", ">", "<=", ">=":
		applies = a == b && a.isScalar() && a.isNumeric()
	case "<<", ">>":
		result, applies = a, a.isInteger() && b.isInteger() && (b.rows == 1 || b.rows == a.rows)
	case "%", "&", "|", "^":
		result, applies = arithmeticResult(operator, a, b), a.isInteger()
	default:
		result, applies = arithmeticResult(operator, a, b), true
	}
	if !applies {
		return dataType{}
	}
	return result
}

// isMatrixProduct reports whether an operator is that of linear algebra, and not applied to each component.
func isMatrixProduct(operator string, a, b dataType) bool {
	return (a.isMatrix() || b.isMatrix()) && operator == "*" && !a.isScalar() && !b.isScalar()
}

func arithmeticResult(operator string, a, b dataType) dataType {
	switch product := isMatrixProduct(operator, a, b); {
	case !a.isNumeric() || !b.isNumeric() || a.base != b.base:
	case product && a.isVector() && a.rows == b.rows:
		return vector(floating, int(b.columns))
	case product && a.columns == b.rows:
		return matrix(int(b.columns), int(a.rows))
	case product:
	case a == b || b.isScalar():
		return a
	case a.isScalar():
		return b
	}
	return dataType{}
}

func (p *parser) conditional(at position, condition, yes, no *expression) *expression {
	mustBeCondition(condition)
	yes, no = p.balance(yes, no)
	if yes.dataType != no.dataType || yes.base == void {
		at.Fail("the two results of ?: must be values of one type, and these are %v and %v", yes.dataType, no.dataType)
	}
	return p.finish(&expression{at: at, kind: conditional, dataType: yes.dataType, args: []*expression{condition, yes, no}})
}

// assign makes an assignment. The operator is what comes before its =.
func (p *parser) assign(at position, kind expressionKind, operator string, to, value *expression) *expression {
	p.mustBeAssignable(to)
	if operator == "" {
		value = p.convert(value, to.dataType)
	} else {
		given := value.dataType
		_, value = p.balance(to, value)
		if to.base == void || resultOf(operator, to.dataType, value.dataType) != to.dataType {
			at.Fail("%s= cannot be applied to %v and %v", operator, to.dataType, given)
		}
	}
	return p.finish(&expression{at: at, kind: kind, dataType: to.dataType, operator: operator, args: []*expression{to, value}})
}

// increment makes a ++ or a --.
func (p *parser) increment(operator token, kind expressionKind, e *expression) *expression {
	if !e.isNumeric() {
		operator.Fail("%s cannot be applied to %v", operator.Text, e.dataType)
	}
	one := uint32(1)
	if e.base == floating {
		one = math.Float32bits(1)
	}
	return p.assign(operator.Position, kind, operator.Text[:1], e, number(operator.Position, e.base, one))
}

// mustBeAssignable checks that e can be assigned to, and notes that it is.
func (p *parser) mustBeAssignable(e *expression) {
	switch e.kind {
	case named:
		if v := e.variable; v.fixed != "" {
			e.at.Fail("%s is %s, and cannot be assigned to", v.name, v.fixed)
		}
		e.variable.assigned = true
		p.assigned = append(p.assigned, e.variable)
		return
	case swizzle:
		if len(slices.Compact(slices.Sorted(slices.Values(e.components)))) < len(e.components) {
			e.at.Fail("a swizzle that repeats a component cannot be assigned to")
		}
	case selection:
		if e.args[0].structure.isImage {
			e.at.Fail("an Image's size cannot be assigned to")
		}
	case indexing:
	default:
		e.at.Fail("this is not a variable, and cannot be assigned to")
	}
	p.mustBeAssignable(e.args[0])
}

func (p *parser) index(at position, e, index *expression) *expression {
	element, count := e.elements()
	switch {
	case count == 0:
		at.Fail("a value of type %v cannot be indexed", e.dataType)
	case !index.isScalar() || !index.isInteger():
		index.at.Fail("an index must be an int or a uint, and this is of type %v", index.dataType)
	case index.value != nil && index.value[0] >= uint32(count):
		index.at.Fail("the index %d is outside %v", int32(index.value[0]), e.dataType)
	}
	return p.finish(&expression{at: at, kind: indexing, dataType: element, args: []*expression{e, index}})
}

// member makes what follows a dot: a field, a swizzle or length().
func (p *parser) member(e *expression, name token) *expression {
	part := &expression{at: name.Position, args: []*expression{e}}
	switch _, count := e.elements(); {
	case name.Text == "length" && count > 0 && p.accept("("):
		p.expect(")")
		return number(name.Position, signed, uint32(count))
	case e.isStruct() && e.structure.field(name.Text) != nil:
		part.kind, part.field = selection, e.structure.field(name.Text)
		part.dataType = part.field.dataType
	case e.isVector() && componentsOf(name.Text, count) != nil:
		part.kind, part.components = swizzle, componentsOf(name.Text, count)
		part.dataType = vector(e.base, len(part.components))
	default:
		name.Fail("a value of type %v has no field %v", e.dataType, name)
	}
	return p.finish(part)
}

// componentsOf returns those that a swizzle names in a vector of the given size, or nil if it is none.
func componentsOf(letters string, size int) (components []int) {
	for _, set := range []string{"xyzw", "rgba", "stpq"} {
		if len(letters) <= len(set) && strings.Trim(letters, set[:size]) == "" {
			for _, letter := range letters {
				components = append(components, strings.IndexRune(set, letter))
			}
		}
	}
	return components
}
