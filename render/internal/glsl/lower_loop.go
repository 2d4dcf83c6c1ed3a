package glsl

import code "github.com/multiplane2d/multiplane/render/shadercode"

// A loop is unrolled while all its copies come to at most this many steps. Longer code costs
// more in mispredicted jumps than it saves. A loop that indexes gains far more, since
// a known index costs nothing. See BenchmarkShaders.
const unrollSteps, unrollIndexingSteps = 3000, 12000

func (l *lowerer) loop(s *statement) outcomes {
	outer := l.copies
	turns := l.turnsToUnroll(s.loop)
	l.copies *= max(turns, 1)
	all := l.unrolled(s, turns)
	l.copies = outer
	return l.join(all, broken, completed)
}

// turnsToUnroll returns how often a loop seems to turn, judging by its head alone, or
// -1 if it is not to be unrolled. A wrong guess costs only speed.
func (l *lowerer) turnsToUnroll(head *loopHead) int {
	calls := false
	for _, e := range []*expression{head.testBefore, head.advance} {
		e.visit(func(e *expression) { calls = calls || e.kind == call && e.function.builtIn == nil })
	}
	if calls || head.advance == nil || head.leaves && !head.indexes {
		return -1
	}
	room := unrollSteps
	if head.indexes {
		room = unrollIndexingSteps
	}
	before := l.memory
	defer func() { l.memory = before }()
	l.memory = l.clone(before)
	for turns := 0; turns <= room/head.steps/l.copies; turns++ {
		holds, known := l.Known(l.first(head.testBefore))
		if !known {
			break
		}
		if holds == code.False {
			return turns
		}
		l.first(head.advance)
	}
	return -1
}

// unrolled writes out up to the given number of turns, and leaves any more to a real loop.
func (l *lowerer) unrolled(s *statement, turns int) outcomes {
	for ; turns >= 0; turns-- {
		before := l.clone(l.memory)
		holds, known := l.Known(l.first(s.loop.testBefore))
		if known && holds == code.False {
			return l.end(completed)
		}
		if !known || turns == 0 {
			l.memory = before
			break
		}
		all := l.turn(s)
		if !all.only(completed) {
			return l.then(all, func() outcomes { return l.unrolled(s, turns-1) })
		}
		l.memory = all[completed].memory
	}
	return l.repeated(s)
}

// turn walks a loop from after its first test to before the next.
func (l *lowerer) turn(s *statement) outcomes {
	l.builder.Charge(l.active, s.loop.steps, s.at.Line)
	return l.then(l.join(l.statement(s.children[0]), continued, completed), func() outcomes {
		l.first(s.loop.advance)
		return l.fork(l.first(s.loop.testAfter), func() outcomes { return l.end(completed) }, func() outcomes { return l.end(broken) })
	})
}

// carriedWord is a word of memory that a loop changes.
type carriedWord struct {
	address int
	// now is its value at the start of a turn, and left its value in the lanes that have left the loop.
	now, left word
}

// carry makes carried values of all that a loop may change.
func (l *lowerer) carry(head *loopHead) (carried []carriedWord) {
	seen := map[int]bool{}
	add := func(first, count int) {
		l.spend(1 + count)
		for at := first; at < first+count; at++ {
			if !seen[at] {
				seen[at] = true
				c := carriedWord{at, l.builder.Carried(l.memory[at]), l.builder.Carried(l.memory[at])}
				carried, l.memory[at] = append(carried, c), c.now
			}
		}
	}
	for _, v := range head.assigned {
		add(l.address(v), v.words())
	}
	for _, v := range l.shader.globals {
		if v.assigned {
			add(v.offset, v.words())
		}
	}
	l.spend(len(l.shader.globals))
	if head.leaves {
		add(l.frame, l.resultWords)
	}
	return carried
}

// repeated makes a real loop, which turns for as long as any lane is in it.
func (l *lowerer) repeated(s *statement) outcomes {
	b, outer := l.builder, l.active
	b.BeginLoop()
	running, hasReturned := b.Carried(l.Constant(code.True)), b.Carried(0)
	carried := l.carry(s.loop)

	l.active = l.and(outer, running)
	test := l.first(s.loop.testBefore)
	going, atTest := l.and(running, test), l.memory
	l.active, l.memory = l.and(outer, going), l.clone(atTest)
	b.While(l.active)

	all := l.turn(s)
	returns := all[returned].memory != nil
	b.SetNext(hasReturned, l.or(hasReturned, l.and(going, all[returned].mask)))
	all = l.join(all, returned, broken)
	staying := l.and(going, all[completed].mask)
	b.SetNext(running, staying)
	for _, c := range carried {
		if next := all[completed].memory; next != nil {
			b.SetNext(c.now, next[c.address])
		}
		// Each lane that is still in the loop notes what it would leave with. If the test
		// is the same for all of them, then none has left by it while the loop still turns.
		left := b.IfUniform(test, c.left, l.choose(running, atTest[c.address], c.left))
		if last := all[broken].memory; last != nil {
			left = l.choose(going, last[c.address], left)
		}
		b.SetNext(c.left, left)
	}
	b.EndLoop()

	l.active, l.memory = outer, atTest
	for _, c := range carried {
		result := l.choose(running, atTest[c.address], c.left)
		if all[broken].memory == nil {
			result = b.IfUniform(test, atTest[c.address], result)
		}
		l.memory[c.address] = result
	}
	if !returns {
		return l.end(completed)
	}
	return outcomes{completed: {l.not(hasReturned), l.memory}, returned: {hasReturned, l.clone(l.memory)}}
}
