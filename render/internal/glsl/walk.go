package glsl

import (
	"slices"

	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// walker gives expressions their meaning, on either machine.
type walker struct {
	arithmetic
	control control
	shader  *Shader
	// memory holds the globals, and then the frame of each call that has not returned.
	memory []word
	frame  int // where the last of them starts
	// scratch[:used] holds the values of expressions, so that making one allocates nothing.
	scratch []word
	used    int
	// arguments is those of the calls that have not returned.
	arguments [][]word
}

// control is what the two machines do differently.
type control interface {
	// run does the body of a function, whose frame is ready.
	run(f *function)
	// visit is told of each expression, and of how many words it handles.
	visit(at position, words int)
}

// recorder is what only a control needs whose words are not all known.
type recorder interface {
	// either returns the value of yes where the condition holds, and elsewhere that of no.
	either(condition word, yes, no *expression) []word
	// Table returns the number of a memory that holds the words.
	Table(words []uint32) int
}

// take returns room for a value.
func (w *walker) take(words int) []word {
	if w.used+words > len(w.scratch) {
		w.scratch = make([]word, 2*(w.used+words)) // Values in the old one stay as they are.
	}
	w.used += words
	return w.scratch[w.used-words : w.used : w.used]
}

func (w *walker) one(x word) []word { return append(w.take(1)[:0], x) }

func (w *walker) copyOf(value []word) []word { return append(w.take(len(value))[:0], value...) }

// evaluate returns e's value. The caller may change it.
func (w *walker) evaluate(e *expression) []word {
	w.control.visit(e.at, e.words())
	if e.value != nil {
		out := w.take(len(e.value))
		for i, bits := range e.value {
			out[i] = w.Constant(bits)
		}
		return out
	}
	switch e.kind {
	case unary:
		return w.unary(e)
	case binary:
		return w.binary(e, w.evaluate(e.args[0]), w.evaluate(e.args[1]))
	case assignment, postfix:
		return w.assign(e)
	case conditional, logical:
		return w.conditional(e)
	case sequence:
		w.evaluate(e.args[0])
		return w.evaluate(e.args[1])
	case construction:
		return w.construct(e)
	case call:
		return w.call(e)
	}
	return w.copyOf(w.view(e))
}

func (w *walker) unary(e *expression) []word {
	value := w.evaluate(e.args[0])
	for i, x := range value {
		switch e.operator {
		case "-":
			value[i] = w.negate(e.base, x)
		case "!", "~":
			value[i] = w.not(x)
		}
	}
	return value
}

// binary applies the operator of e, which may be an assignment, to the values of its operands.
func (w *walker) binary(e *expression, a, b []word) []word {
	left, right := e.args[0].dataType, e.args[1].dataType
	switch {
	case isMatrixProduct(e.operator, left, right):
		return w.matrixProduct(a, b, int(right.rows))
	case e.operator == "==":
		return w.one(w.equal(left, a, b))
	case e.operator == "!=":
		return w.one(w.not(w.equal(left, a, b)))
	}
	return w.combine(e.operator, left.base, a, b)
}

// combine applies an operator to each component.
func (w *walker) combine(operator string, of base, a, b []word) []word {
	out := w.take(max(len(a), len(b)))
	for i := range out {
		out[i] = w.operate(operator, of, component(a, i), component(b, i))
	}
	return out
}

func (w *walker) equal(t dataType, a, b []word) word {
	all := w.Constant(code.True)
	if t.base == structured {
		for _, part := range t.parts() {
			all = w.and(all, w.equal(part, a[:part.words()], b))
			a, b = a[part.words():], b[part.words():]
		}
		return all
	}
	for i := range a {
		all = w.and(all, w.operate("==", t.base, a[i], b[i]))
	}
	return all
}

func (w *walker) conditional(e *expression) []word {
	condition := w.evaluate(e.args[0])[0]
	switch holds, known := w.Known(condition); {
	case !known:
		return w.control.(recorder).either(condition, e.args[1], e.args[2])
	case holds == code.False:
		return w.evaluate(e.args[2])
	}
	return w.evaluate(e.args[1])
}

func (w *walker) construct(e *expression) []word {
	out := w.take(e.words())
	if first := e.args[0]; e.isMatrix() && len(e.args) == 1 && !first.isVector() {
		w.fillMatrix(out, int(e.rows), first)
		return out
	}
	filled := 0
	for _, arg := range e.args {
		value := w.evaluate(arg)
		for _, x := range value[:min(len(value), len(out)-filled)] {
			if e.isBasic() {
				x = w.convert(x, arg.base, e.base)
			}
			out[filled] = x
			filled++
		}
	}
	for i := filled; i < len(out); i++ { // A lone scalar fills a vector.
		out[i] = out[0]
	}
	return out
}

// fillMatrix makes a matrix from a scalar, which is its diagonal, or from another, which replaces a corner of the identity.
func (w *walker) fillMatrix(out []word, rows int, from *expression) {
	value, diagonal := w.evaluate(from), w.float(1)
	if from.isScalar() {
		diagonal = w.convert(value[0], from.base, floating)
	}
	for i := range out {
		switch column, row := i/rows, i%rows; {
		case from.isMatrix() && column < int(from.columns) && row < int(from.rows):
			out[i] = value[column*int(from.rows)+row]
		case column == row:
			out[i] = diagonal
		default:
			out[i] = 0
		}
	}
}

func (w *walker) call(e *expression) []word {
	f, first := e.function, len(w.arguments)
	var outputs []place
	for i, arg := range e.args {
		var value []word
		if f.params[i].copiedOut {
			outputs = append(outputs, w.locate(arg))
			value = w.load(outputs[len(outputs)-1])
		} else {
			value = w.evaluate(arg)
		}
		w.arguments = append(w.arguments, value)
	}
	args := w.arguments[first:]
	var result []word
	if f.builtIn != nil {
		result = w.callBuiltIn(f, args)
	} else {
		result = w.callDefined(f, args)
	}
	for i, param := range f.params {
		if param.copiedOut {
			w.store(outputs[0], args[i])
			outputs = outputs[1:]
		}
	}
	w.arguments = w.arguments[:first]
	return result
}

// callDefined returns the result of a user's function. It leaves the values of out parameters in their arguments.
func (w *walker) callDefined(f *function, args [][]word) []word {
	w.control.visit(f.at, f.frameWords)
	caller, start := w.frame, len(w.memory)
	w.frame, w.memory = start, slices.Grow(w.memory, f.frameWords)[:start+f.frameWords]
	clear(w.memory[start:])
	for i, param := range f.params {
		if param.copiedIn {
			copy(w.wordsOf(param), args[i])
		}
	}
	w.control.run(f)
	for i, param := range f.params {
		if param.copiedOut {
			copy(args[i], w.wordsOf(param))
		}
	}
	result := w.copyOf(w.memory[start:][:f.result.words()])
	w.frame, w.memory = caller, w.memory[:start]
	return result
}

// perform does a statement that has no say in what comes next, or the part of a return or a switch that has none.
func (w *walker) perform(s *statement) {
	used := w.used
	var value []word
	if s.value != nil && s.kind != switchOn {
		value = w.evaluate(s.value)
	}
	switch s.kind {
	case declare:
		w.control.visit(s.at, s.variable.words())
		clear(w.wordsOf(s.variable))
		copy(w.wordsOf(s.variable), value)
	case returnFrom:
		copy(w.memory[w.frame:], value)
	case switchOn:
		clear(w.memory[w.frame:][s.clearFrom:s.clearTo])
	}
	w.used = used
}

// first returns the first word of an expression's value. An expression that is left out is true.
func (w *walker) first(e *expression) word {
	if e == nil {
		return w.Constant(code.True)
	}
	used := w.used
	defer func() { w.used = used }()
	if value := w.evaluate(e); len(value) > 0 {
		return value[0]
	}
	return 0
}
