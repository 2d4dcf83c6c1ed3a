package glsl

import (
	"slices"

	"github.com/multiplane2d/multiplane/render/internal/ssa"
	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// lowerer walks the tree once for all lanes together, and records the operations.
//
// Memory holds the values that the variables have on the path being walked. Where paths
// meet, each variable becomes a choice between its values. In lanes that are not on the
// path, a value may be anything. That is what keeps the counter of a loop uniform even
// though some lanes have left the loop.
type lowerer struct {
	walker
	builder *ssa.Builder
	// active is the lanes that have a pixel and are on the path being walked.
	active word
	// copies is how many times the code being walked is repeated by unrolling.
	copies int
	// resultWords is the size of the result of the function being walked.
	resultWords int
	work        int
	at          position
}

// outcome is the lanes in which a statement ends in one way, and what their variables then hold.
// The mask counts only among the lanes that began the statement. With no such lane, memory is nil.
type outcome struct {
	mask   word
	memory []word
}

type outcomes [endings]outcome

func lower(s *Shader) *code.Program {
	l := &lowerer{builder: ssa.New(s.layout()), copies: 1}
	l.walker = walker{arithmetic: arithmetic{l.builder}, control: l, shader: s}
	l.active = l.do1(code.Covered, 0)
	program := l.builder.Finish(l.shadePixel())
	s.entry().at.Limit("the count of numbers that the shader holds at once", program.Varyings, maxVaryings)
	return program
}

func (l *lowerer) visit(at position, words int) {
	l.at = at
	l.spend(1 + words)
}

func (l *lowerer) spend(words int) {
	l.work += words
	l.at.Limit("the amount of data that the shader handles, with its calls written out,", l.work, maxWork)
	l.at.Limit("the number of the shader's operations, with its calls written out,", l.builder.Size(), maxOperations)
}

func (l *lowerer) Table(words []uint32) int { return l.builder.Table(words) }

func (l *lowerer) clone(memory []word) []word {
	l.spend(len(memory))
	return slices.Clone(memory)
}

func (l *lowerer) run(f *function) {
	outer := l.resultWords
	l.resultWords = f.result.words()
	l.memory = l.join(l.statement(f.body), returned, completed)[completed].memory
	l.resultWords = outer
}

// end returns the outcomes of a path on which all lanes end in the same way.
func (l *lowerer) end(way ending) (all outcomes) {
	all[way] = outcome{l.Constant(code.True), l.memory}
	return all
}

// only reports whether all lanes end in the given way.
func (all *outcomes) only(way ending) bool {
	for other, o := range all {
		if (o.memory != nil) != (ending(other) == way) {
			return false
		}
	}
	return true
}

// settle notes that an only outcome is that of all lanes, which the builder could not tell from its mask.
func (l *lowerer) settle(all outcomes) outcomes {
	for way := range endings {
		if all.only(way) {
			all[way].mask = l.Constant(code.True)
		}
	}
	return all
}

// blend returns the memory that is yes where the condition holds, and no elsewhere. Either may be nil. It reuses yes.
func (l *lowerer) blend(condition word, yes, no []word) []word {
	if yes == nil {
		return no
	}
	l.spend(len(no))
	for i := range no {
		if yes[i] != no[i] {
			yes[i] = l.choose(condition, yes[i], no[i])
		}
	}
	return yes
}

func (l *lowerer) merge(condition word, yes, no outcomes) (all outcomes) {
	for way := range all {
		all[way] = outcome{l.choose(condition, yes[way].mask, no[way].mask), l.blend(condition, yes[way].memory, no[way].memory)}
	}
	return l.settle(all)
}

// join makes one way of ending count as another.
func (l *lowerer) join(all outcomes, from, into ending) outcomes {
	all[into] = outcome{l.or(all[from].mask, all[into].mask), l.blend(all[from].mask, all[from].memory, all[into].memory)}
	all[from] = outcome{}
	return l.settle(all)
}

// path walks some code from the present memory, which it may change.
type path func() outcomes

// where walks a path that only the lanes with the condition take.
func (l *lowerer) where(condition word, memory []word, taken path) outcomes {
	outer := l.active
	l.active, l.memory = l.and(outer, condition), memory
	l.builder.BeginRegion()
	all := taken()
	l.builder.EndRegion(l.active)
	l.active = outer
	return all
}

func (l *lowerer) fork(condition word, yes, no path) outcomes {
	if holds, known := l.Known(condition); known && holds == code.False {
		return no()
	} else if known {
		return yes()
	}
	before := l.memory
	return l.merge(condition, l.where(condition, l.clone(before), yes), l.where(l.not(condition), before, no))
}

// then walks what comes next, for the lanes that completed what came first.
func (l *lowerer) then(first outcomes, next path) outcomes {
	going := first[completed]
	if going.memory == nil {
		return first
	}
	if first.only(completed) {
		l.memory = going.memory
		return next()
	}
	first[completed] = outcome{}
	all := l.where(going.mask, going.memory, next)
	for way, later := range all {
		all[way] = outcome{l.or(first[way].mask, l.and(going.mask, later.mask)), l.blend(going.mask, later.memory, first[way].memory)}
	}
	return l.settle(all)
}

func (l *lowerer) either(condition word, yes, no *expression) []word {
	// The result is put after the variables, to be merged as they are.
	top := len(l.memory)
	arm := func(e *expression) path {
		return func() outcomes {
			value := l.evaluate(e)
			l.memory = append(l.memory, value...)
			return l.end(completed)
		}
	}
	merged := l.fork(condition, arm(yes), arm(no))[completed].memory
	l.memory = merged[:top]
	return l.copyOf(merged[top:])
}

func (l *lowerer) pathOf(s *statement) path { return func() outcomes { return l.statement(s) } }

func (l *lowerer) statement(s *statement) outcomes {
	l.spend(1)
	switch s.kind {
	case block, caseOf:
		return l.sequence(s.children)
	case branch:
		return l.fork(l.first(s.value), l.pathOf(s.children[0]), l.pathOf(s.children[1]))
	case loop:
		return l.loop(s)
	case switchOn:
		value := l.first(s.value)
		l.perform(s)
		return l.join(l.cases(s.children, value, l.unmatched(s.children, value), 0), broken, completed)
	case breakOut:
		return l.end(broken)
	case continueOn:
		return l.end(continued)
	}
	l.perform(s)
	if s.kind == returnFrom {
		return l.end(returned)
	}
	return l.end(completed)
}

func (l *lowerer) sequence(list []*statement) outcomes {
	for i, s := range list {
		all := l.statement(s)
		if !all.only(completed) {
			return l.then(all, func() outcomes { return l.sequence(list[i+1:]) })
		}
		l.memory = all[completed].memory
	}
	return l.end(completed)
}

// unmatched returns the lanes in which no case of a switch has the value.
func (l *lowerer) unmatched(cases []*statement, value word) word {
	var matched word
	for _, c := range cases {
		if c.value != nil {
			matched = l.or(matched, l.do2(code.Equal, value, l.first(c.value)))
		}
	}
	return l.not(matched)
}

// cases walks the rest of a switch. Each case is for the lanes that match it, and for
// those that entered at an earlier one and have not left.
func (l *lowerer) cases(rest []*statement, value, unmatched, entered word) outcomes {
	nothing := func() outcomes { return l.end(completed) }
	if len(rest) == 0 {
		return nothing()
	}
	matches := unmatched
	if label := rest[0].value; label != nil {
		matches = l.do2(code.Equal, value, l.first(label))
	}
	entered = l.or(entered, matches)
	return l.then(l.fork(entered, l.pathOf(rest[0]), nothing), func() outcomes { return l.cases(rest[1:], value, unmatched, entered) })
}
