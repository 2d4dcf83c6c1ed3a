package glsl

import (
	"slices"

	"github.com/multiplane2d/multiplane/render/internal/preprocess"
)

// linker follows the calls, to find recursion and what each function costs.
type linker struct {
	order             []*function
	started, finished map[*function]bool
	depth             int
}

// link checks all the functions, and lists in the shader those that the entry needs.
func (p *parser) link(entry *function) {
	l := linker{started: map[*function]bool{}, finished: map[*function]bool{}}
	l.function(entry.at, entry)
	p.shader.functions = slices.Clone(l.order)
	for _, f := range p.defined {
		l.function(f.at, f)
	}
}

func (l *linker) function(calledAt position, f *function) {
	switch {
	case l.finished[f]:
		return
	case f.body == nil:
		calledAt.Fail("%s%s is declared, but never defined", f.name, listOf(f.takes()))
	case l.started[f]:
		calledAt.Fail("%s calls itself, and GLSL has no recursion", f.name)
	}
	l.started[f] = true
	l.depth++
	calledAt.Limit("the nesting of calls", l.depth, preprocess.MaxNesting)
	f.steps = l.statement(f, f.body).steps
	calledAt.Limit("the nesting of calls", f.callDepth, preprocess.MaxNesting)
	l.depth--
	l.finished[f] = true
	l.order = append(l.order, f)
}

// cost is what the linker adds up over a piece of code.
type cost struct {
	steps   int
	indexes bool
}

func (c *cost) add(more cost) {
	c.steps = min(c.steps+more.steps, maxWork)
	c.indexes = c.indexes || more.indexes
}

func (l *linker) statement(f *function, s *statement) cost {
	total := cost{steps: 1}
	if s.kind == declare {
		total.steps += s.variable.words() / wordsPerStep
	}
	total.add(l.expression(f, s.value))
	for _, child := range s.children {
		total.add(l.statement(f, child))
	}
	if head := s.loop; head != nil {
		for _, e := range []*expression{head.testBefore, head.advance, head.testAfter} {
			total.add(l.expression(f, e))
		}
		head.steps, head.indexes = total.steps, total.indexes
	}
	return total
}

// wordsPerStep makes handling a large value cost more steps, so that the budget of steps bounds time.
const wordsPerStep = 16

func (l *linker) expression(f *function, root *expression) (total cost) {
	root.visit(func(e *expression) {
		own := cost{steps: 1, indexes: e.kind == indexing && e.args[1].value == nil}
		if e.value == nil {
			own.steps += e.words() / wordsPerStep
		}
		switch {
		case e.kind == named:
			f.needsGPU = f.needsGPU || e.variable.needsGPU
		case e.kind == call && e.function.builtIn != nil:
			f.needsGPU = f.needsGPU || e.function.builtIn.needsGPU
		case e.kind == call:
			l.function(e.at, e.function)
			own.steps += e.function.steps
			f.needsGPU = f.needsGPU || e.function.needsGPU
			f.callDepth = max(f.callDepth, e.function.callDepth+1)
		}
		total.add(own)
	})
	return total
}
