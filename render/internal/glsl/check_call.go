package glsl

import (
	"slices"
	"strings"
)

func typesOf(args []*expression) (types []dataType) {
	for _, arg := range args {
		types = append(types, arg.dataType)
	}
	return types
}

func (p *parser) construct(at position, t dataType, args ...*expression) *expression {
	if t.length == unsized && len(args) > 0 {
		t = sized(at, t, len(args))
	}
	mustBeComplete(at, t)
	switch {
	case t == p.image:
		at.Fail("an Image cannot be constructed")
	case t.isBasic():
		checkBasicConstructor(at, t, args)
	default:
		parts := t.parts()
		if len(args) != len(parts) {
			at.Fail("%v is made of %d values, and this has %d", t, len(parts), len(args))
		}
		for i, part := range parts {
			args[i] = p.convert(args[i], part)
		}
	}
	return p.finish(&expression{at: at, kind: construction, dataType: t, args: args})
}

func checkBasicConstructor(at position, t dataType, args []*expression) {
	have := 0
	for _, arg := range args {
		switch {
		case !arg.isBasic():
			arg.at.Fail("%v cannot be made from %v", t, arg.dataType)
		case have >= t.words():
			arg.at.Fail("there are too many arguments for %v", t)
		case t.isMatrix() && arg.isMatrix() && len(args) > 1:
			arg.at.Fail("a matrix that is made from another takes no more arguments")
		}
		have += arg.words()
	}
	fills := len(args) == 1 && (args[0].isScalar() || t.isMatrix() && args[0].isMatrix())
	if have < t.words() && !fills {
		at.Fail("%v needs %d components, and this has %d", t, t.words(), have)
	}
}

// call chooses among the functions of a name. The one that needs the fewest
// conversions wins, and of two such the user's, who may have written one that GLSL has too.
func (p *parser) call(name token, args []*expression) *expression {
	if _, found := p.builtIns[name.Text]; !found {
		p.builtIns[name.Text] = p.builtInOverloads(name.Text)
	}
	candidates := slices.Concat(p.overloads[name.Text], p.builtIns[name.Text])
	if len(candidates) == 0 && strings.HasPrefix(name.Text, "tex") {
		name.Fail("there is no function %s: read an Image with texel or smoothTexel", name.Text)
	} else if len(candidates) == 0 {
		name.Fail("there is no function %s", name.Text)
	}
	var best *function
	fewest, ambiguous := len(args)+1, false
	for _, f := range candidates {
		count, fits := conversions(f, args)
		if fits && count < fewest {
			best, fewest, ambiguous = f, count, false
		} else if fits && count == fewest && f.builtIn == nil {
			ambiguous = true
		}
	}
	if best == nil {
		name.Fail("there is no function %s that takes %s", name.Text, listOf(typesOf(args)))
	}
	if ambiguous {
		name.Fail("more than one function %s could take %s", name.Text, listOf(typesOf(args)))
	}
	return p.callOf(name.Position, best, args)
}

// conversions returns how many of the arguments must be converted for f, if it can take them.
func conversions(f *function, args []*expression) (count int, fits bool) {
	if len(args) != len(f.params) {
		return 0, false
	}
	for i, param := range f.params {
		if args[i].dataType == param.dataType {
			continue
		}
		if param.copiedOut || !args[i].convertsTo(param.dataType) {
			return 0, false
		}
		count++
	}
	return count, true
}

func (p *parser) callOf(at position, f *function, args []*expression) *expression {
	for i, param := range f.params {
		if param.copiedOut {
			p.mustBeAssignable(args[i])
		}
		args[i] = p.convert(args[i], param.dataType)
	}
	// The CPU's min and max give their second operand if either is NaN, and GPUs the one that is not.
	// So a constant goes second, as in max(0.0, x), which is a common way to be rid of a NaN.
	if f.builtIn != nil && (f.name == "min" || f.name == "max") && args[0].value != nil && args[0].dataType == args[1].dataType {
		slices.Reverse(args)
	}
	if product := p.smallPower(at, f, args); product != nil {
		return product
	}
	return p.finish(&expression{at: at, kind: call, dataType: f.result, function: f, args: args})
}

// smallPower returns a call of pow whose exponent is 1, 2, 3 or 4 as a product, and nil for any other
// call. That is much faster, and right for a negative base too. GLSL does not promise
// that, but drivers do it, and shaders have come to rely on it.
func (p *parser) smallPower(at position, f *function, args []*expression) *expression {
	if f.builtIn == nil || f.name != "pow" || args[1].value == nil {
		return nil
	}
	exponents := args[1].value
	for n := 1; n <= 4; n++ {
		if slices.Equal(exponents, slices.Repeat([]uint32{floatBits(float32(n))}, len(exponents))) {
			product := *f
			product.builtIn = wholePower(n)
			return p.finish(&expression{at: at, kind: call, dataType: f.result, function: &product, args: args})
		}
	}
	return nil
}
