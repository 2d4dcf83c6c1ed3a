package ssa

import (
	"math"
	"slices"

	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// step is an instruction whose operands are still values.
type step struct {
	code.Form
	args [3]Value
	// to is the value that is stored. For a jump it is the label to go to, and for a charge the line.
	to Value
	// isLabel makes it no instruction, but the place of the label to.
	isLabel bool
}

// nothing is in the accumulator where paths meet.
const nothing Value = math.MaxUint32

// encoder turns scheduled blocks into steps. It stores every result, and leaves it to
// assemble to drop the stores that nothing reads.
type encoder struct {
	nodes    []node
	position []int
	steps    []step
	held     Value // in the accumulator
	labels   Value
	// home has the carried values whose slots other values are worked out straight into.
	home map[Value]Value
	// counter stands for the slot of the steps that each lane has taken.
	counter Value
}

func (b *Builder) encode(result Value, charges bool) *code.Program {
	counter := Value(len(b.nodes))
	b.nodes = append(b.nodes, node{expression: expression{kind: carried}, varying: true})
	e := encoder{nodes: b.nodes, position: b.schedule(), held: nothing, home: map[Value]Value{}, counter: counter}
	a := newAssembler(b)

	e.block(b.setup, 0)
	e.add(step{Form: code.Form{Op: code.Stop}})
	a.program.Setup = a.assemble(e.steps)

	e.steps = nil
	if charges {
		e.copy(counter, 0)
	}
	e.block(b.main, 0)
	e.load(result)
	e.add(step{Form: form(code.Finish, code.Accumulator)})
	a.program.Shade = a.assemble(e.steps)
	return a.program
}

func form(op code.Op, from ...code.Place) code.Form {
	f := code.Form{Op: op}
	copy(f.From[:], from)
	return f
}

func (e *encoder) add(s step) {
	for i, arg := range s.args {
		if home, moved := e.home[arg]; moved && s.From[i] != code.Memory {
			s.args[i] = home
		}
	}
	e.steps = append(e.steps, s)
}

func (e *encoder) placeOf(v Value) code.Place {
	if e.nodes[v].varying {
		return code.Varying
	}
	return code.Uniform
}

func (e *encoder) slotOwner(v Value) Value {
	if home, moved := e.home[v]; moved {
		return home
	}
	return v
}

func (e *encoder) load(v Value) {
	if e.held != v {
		e.add(step{Form: form(code.Load, e.placeOf(v)), args: [3]Value{v}})
		e.held = v
	}
}

// copy writes a value to the slot of another.
func (e *encoder) copy(to, from Value) {
	switch {
	case e.slotOwner(from) == to:
	case e.nodes[to].varying:
		e.load(from)
		e.add(step{Form: form(code.Store), to: to})
	default:
		e.add(step{Form: form(code.Move, code.Uniform), args: [3]Value{from}, to: to})
	}
}

func (e *encoder) newLabel() Value {
	e.labels++
	return e.labels
}

func (e *encoder) mark(label Value) {
	e.add(step{isLabel: true, to: label})
	e.held = nothing
}

func (e *encoder) skipUnless(mask, label Value) {
	if !e.nodes[mask].varying {
		e.add(step{Form: form(code.Skip, code.Uniform), args: [3]Value{mask}, to: label})
		return
	}
	e.load(mask)
	e.add(step{Form: form(code.Skip, code.Accumulator), to: label})
}

// block encodes a block. If it is a loop's, exit is the label after that.
func (e *encoder) block(in *block, exit Value) {
	for _, v := range in.nodes {
		switch n := &e.nodes[v]; n.kind {
		case operation:
			e.operation(v)
		case region:
			end := e.newLabel()
			e.skipUnless(n.args[0], end)
			e.block(n.body, 0)
			e.mark(end)
		case loop:
			e.loop(v)
		case loopTest:
			e.skipUnless(n.args[0], exit)
		case charge:
			e.load(n.args[0])
			e.add(step{Form: form(code.Charge, code.Accumulator, code.Uniform, code.Varying), args: [3]Value{0, n.args[1], e.counter}, to: n.bits})
		}
	}
}

func (e *encoder) loop(v Value) {
	body := e.nodes[v].body
	count := slices.IndexFunc(body.nodes, func(v Value) bool { return e.nodes[v].kind != carried })
	test := body.nodes[slices.IndexFunc(body.nodes, func(v Value) bool { return e.nodes[v].kind == loopTest })]
	for _, c := range body.nodes[:count] {
		e.copy(c, e.nodes[c].args[0])
		if e.canReplaceInPlace(c, test, v) {
			e.home[e.nodes[c].args[1]] = c
		}
	}
	top, exit := e.newLabel(), e.newLabel()
	e.mark(top)
	e.block(body, exit)
	for _, c := range body.nodes[:count] {
		e.copy(c, e.nodes[c].args[1])
	}
	e.add(step{Form: form(code.Jump), to: top})
	e.mark(exit)
}

// canReplaceInPlace reports whether the next value of c can go straight into c's slot,
// because nothing reads c any more by then.
func (e *encoder) canReplaceInPlace(c, test, loop Value) bool {
	next := e.nodes[c].args[1]
	n, at := &e.nodes[next], e.position[next]
	if n.kind != operation || n.block != e.nodes[c].block || n.varying != e.nodes[c].varying || e.slotOwner(next) != next {
		return false
	}
	return !slices.ContainsFunc(e.nodes[c].users, func(user Value) bool {
		afterLoop := e.position[user] > e.position[loop] || e.position[user] < e.position[c]
		if afterLoop {
			return at < e.position[test]
		}
		return e.position[user] > at
	})
}

func (e *encoder) operation(v Value) {
	n := &e.nodes[v]
	s := step{Form: form(n.op), args: n.args}
	if n.varying && n.op.Operands() > 0 {
		from := e.accumulatorOperand(n.op, &s.args)
		e.load(s.args[from])
		s.From[from] = code.Accumulator
	}
	for i := range n.op.Operands() {
		if s.From[i] == code.Absent {
			s.From[i] = e.placeOf(s.args[i])
		}
	}
	if n.op == code.Fetch {
		s.From[1], s.args[1] = code.Memory, n.bits
	}
	if !n.varying {
		s.to = e.slotOwner(v)
		e.add(s)
		return
	}
	if n.op != code.Move {
		e.add(s)
	}
	e.held = v
	e.add(step{Form: form(code.Store), to: e.slotOwner(v)})
}

// accumulatorOperand chooses the operand that is cheapest to have there, and may swap the first two for it.
func (e *encoder) accumulatorOperand(op code.Op, args *[3]Value) int {
	if op.Commutes() && args[0] != e.held && (args[1] == e.held || !e.nodes[args[0]].varying) {
		args[0], args[1] = args[1], args[0]
	}
	for i, arg := range args {
		if arg == e.held && op.TakesAccumulator(i) {
			return i
		}
	}
	for i, arg := range args {
		if e.nodes[arg].varying && op.TakesAccumulator(i) {
			return i
		}
	}
	return 0
}
