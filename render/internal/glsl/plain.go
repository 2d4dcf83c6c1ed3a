package glsl

import (
	"cmp"
	"slices"

	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// Evaluator shades one pixel at a time by walking the tree. It has no masks, folds
// nothing and shares nothing, which makes it the reference for a compiled program.
type Evaluator struct {
	walker walker
	pixel  pixelMachine
	steps  int
	// overrun is the line of the loop that took steps past the budget, or 0.
	overrun int
}

// pixelMachine is the machine whose words are their bits.
type pixelMachine struct {
	inputs               []uint32
	memories             [][]uint32
	sampled, column, row uint32
}

func (*pixelMachine) Constant(bits uint32) word   { return bits }
func (*pixelMachine) Known(w word) (uint32, bool) { return w, true }
func (m *pixelMachine) Input(slot int) word       { return m.inputs[slot] }

func (m *pixelMachine) Fetch(memory int, index word) word {
	words := m.memories[memory]
	return words[min(index, uint32(len(words)-1))]
}

func (m *pixelMachine) Do(op code.Op, a, b, c word) word {
	switch op {
	case code.Sampled:
		return m.sampled
	case code.Column:
		return m.column
	case code.Row:
		return m.row
	}
	return code.Eval(op, a, b, c)
}

// NewEvaluator returns an evaluator of s, for one goroutine.
func NewEvaluator(s *Shader) *Evaluator {
	e := &Evaluator{}
	e.walker = walker{arithmetic: arithmetic{&e.pixel}, control: e, shader: s}
	return e
}

// Shade returns what the shader makes of the pixel that is sampled at a column and a row from the anchor,
// with the inputs and the images that its [code.Layout] lists. If that takes
// more than [code.MaxSteps], overrun is the line of the loop that it was then in, and otherwise 0.
func (e *Evaluator) Shade(inputs []uint32, images [][]uint32, sampled uint32, column, row int) (pixel uint32, overrun int) {
	e.pixel = pixelMachine{inputs, images, sampled, uint32(column), uint32(row)}
	e.steps, e.overrun = 0, 0
	pixel = e.walker.shadePixel()
	return pixel, e.overrun
}

// fold returns the value of an expression whose operands are constant.
func (e *Evaluator) fold(constant *expression) []uint32 {
	e.walker.used = 0
	return slices.Clone(e.walker.evaluate(constant))
}

// ending is the way in which a statement ends.
type ending uint8

const (
	completed ending = iota
	continued
	broken
	returned
	endings
)

func (e *Evaluator) run(f *function)     { e.statement(f.body) }
func (e *Evaluator) visit(position, int) {}

func (e *Evaluator) holds(condition *expression) bool { return e.walker.first(condition) != code.False }

func (e *Evaluator) statement(s *statement) ending {
	switch s.kind {
	case block, caseOf:
		return e.sequence(s.children)
	case branch:
		if e.holds(s.value) {
			return e.statement(s.children[0])
		}
		return e.statement(s.children[1])
	case loop:
		return e.loop(s)
	case switchOn:
		return e.switchOn(s)
	case breakOut:
		return broken
	case continueOn:
		return continued
	}
	e.walker.perform(s)
	if s.kind == returnFrom {
		return returned
	}
	return completed
}

func (e *Evaluator) sequence(list []*statement) ending {
	for _, s := range list {
		if end := e.statement(s); end != completed {
			return end
		}
	}
	return completed
}

func (e *Evaluator) loop(s *statement) ending {
	head := s.loop
	for e.overrun == 0 && e.holds(head.testBefore) {
		e.steps += head.steps
		if e.steps > code.MaxSteps {
			e.overrun = cmp.Or(e.overrun, s.at.Line)
		}
		switch e.statement(s.children[0]) {
		case broken:
			return completed
		case returned:
			return returned
		}
		e.walker.first(head.advance)
		if !e.holds(head.testAfter) {
			break
		}
	}
	return completed
}

func (e *Evaluator) switchOn(s *statement) ending {
	value := e.walker.first(s.value)
	e.walker.perform(s)
	first := slices.IndexFunc(s.children, func(c *statement) bool { return c.value != nil && c.value.value[0] == value })
	if first < 0 {
		first = slices.IndexFunc(s.children, func(c *statement) bool { return c.value == nil })
	}
	if first < 0 {
		return completed
	}
	if end := e.sequence(s.children[first:]); end != broken {
		return end
	}
	return completed
}
