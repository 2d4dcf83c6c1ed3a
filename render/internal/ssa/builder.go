// Package ssa builds a graph of operations on words, and compiles it to a [shadercode.Program].
//
// Each value is assigned once. The builder folds constants, shares equal operations, and
// moves each out of the loops that it does not depend on, or into the program's setup.
// None of that changes a result by a bit.
package ssa

import (
	"fmt"

	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// Value names a node of the graph. Value 0 is the constant 0.
type Value = uint32

type kind uint8

const (
	constant  kind = iota // bits
	input                 // of the uniform slot bits
	operation             // op of args; for a Fetch, of the memory bits
	carried               // args[0] in a loop's first turn, and then args[1] of the turn before
	ifUniform             // args[1] if args[0] is uniform, and otherwise args[2]
	region                // body, which may be skipped if no lane has args[0]
	loop                  // body, again and again
	loopTest              // leaves the loop if no lane has args[0]
	charge                // args[1] steps for the lanes that have args[0], on the line bits
)

// expression is what makes two nodes equal.
type expression struct {
	kind kind
	op   code.Op
	args [3]Value
	bits uint32
}

type node struct {
	expression
	block, body *block
	// varying is whether it can differ between lanes. It and the rest are set when the graph is complete.
	varying, live bool
	users         []Value
}

// block is the nodes of the setup, of the main code, or of a region or a loop, in order.
type block struct {
	parent *block
	depth  int
	nodes  []Value
	closed bool
	// lastCharge, unless it is 0, is a charge that later ones of the same lanes can be added to.
	lastCharge Value
}

// Builder collects a graph.
type Builder struct {
	layout      code.Layout
	nodes       []node
	shared      map[expression]Value
	setup, main *block
	current     *block
	loops       []*block // that are open, outermost first
	tables      [][]uint32
	tableOf     map[string]uint32
}

// New returns a builder for a shader with the given inputs.
func New(layout code.Layout) *Builder {
	b := &Builder{layout: layout, shared: map[expression]Value{}, tableOf: map[string]uint32{}, setup: &block{}}
	b.main = &block{parent: b.setup, depth: 1}
	b.current = b.main
	b.shared[expression{}] = b.add(expression{}, b.setup)
	return b
}

// Size returns the number of nodes so far.
func (b *Builder) Size() int { return len(b.nodes) }

func (b *Builder) add(e expression, to *block) Value {
	v := Value(len(b.nodes))
	b.nodes = append(b.nodes, node{expression: e, block: to})
	if e.kind != constant && e.kind != input {
		to.nodes = append(to.nodes, v)
	}
	return v
}

// share returns an equal node that is sure to have been worked out by now, or adds one.
func (b *Builder) share(e expression) Value {
	v, found := b.shared[e]
	if !found || b.nodes[v].block.closed {
		v = b.add(e, b.blockFor(e))
		b.shared[e] = v
	}
	return v
}

// blockFor returns where e is worked out least often.
func (b *Builder) blockFor(e expression) *block {
	needs := b.setup
	if e.kind == operation && e.op.Operands() == 0 {
		return b.main
	}
	for _, arg := range e.args {
		from := b.nodes[arg].block
		for from.closed {
			from = from.parent
		}
		if from.depth > needs.depth {
			needs = from
		}
	}
	if needs == b.setup {
		return needs
	}
	for _, l := range b.loops {
		if l.depth > needs.depth {
			return l.parent
		}
	}
	return b.current
}

// Constant returns the value with the given bits.
func (b *Builder) Constant(bits uint32) Value { return b.share(expression{kind: constant, bits: bits}) }

// Known returns the bits of v, if it is a constant.
func (b *Builder) Known(v Value) (bits uint32, ok bool) {
	return b.nodes[v].bits, b.nodes[v].kind == constant
}

// Input returns the value of a uniform slot of the layout.
func (b *Builder) Input(slot int) Value { return b.share(expression{kind: input, bits: uint32(slot)}) }

// Fetch returns a word of a memory.
func (b *Builder) Fetch(memory int, index Value) Value {
	return b.share(expression{kind: operation, op: code.Fetch, args: [3]Value{index}, bits: uint32(memory)})
}

// Table returns the number of a memory that holds the words.
func (b *Builder) Table(words []uint32) int {
	key := fmt.Sprint(words)
	if _, found := b.tableOf[key]; !found {
		b.tableOf[key] = uint32(len(b.tables))
		b.tables = append(b.tables, words)
	}
	return b.layout.Images() + int(b.tableOf[key])
}

func (b *Builder) open() { b.current = &block{parent: b.current, depth: b.current.depth + 1} }

func (b *Builder) close(e expression) {
	body := b.current
	body.closed = true
	b.current = body.parent
	v := b.add(e, b.current)
	b.nodes[v].body = body
}

// BeginRegion starts code that only some lanes need.
func (b *Builder) BeginRegion() { b.open() }

// EndRegion ends that code. It may be skipped if no lane has the mask, which is from
// before the region. Its values are then anything at all.
func (b *Builder) EndRegion(mask Value) { b.close(expression{kind: region, args: [3]Value{mask}}) }

// BeginLoop starts a loop. Its carried values come first, and it has one While.
func (b *Builder) BeginLoop() {
	b.open()
	b.loops = append(b.loops, b.current)
}

// Carried returns a value that is first in the loop's first turn, and then what SetNext gives it.
func (b *Builder) Carried(first Value) Value {
	return b.add(expression{kind: carried, args: [3]Value{first, Value(len(b.nodes))}}, b.current)
}

// SetNext gives a carried value what it has in the next turn.
func (b *Builder) SetNext(v, next Value) { b.nodes[v].args[1] = next }

// While leaves the loop if no lane has the mask. Only the loop's values from before it may be used afterward.
func (b *Builder) While(mask Value) {
	b.add(expression{kind: loopTest, args: [3]Value{mask}}, b.current)
	b.current.lastCharge = 0
}

// EndLoop ends the loop's code.
func (b *Builder) EndLoop() {
	b.loops = b.loops[:len(b.loops)-1]
	b.close(expression{kind: loop})
}

// IfUniform returns together if all lanes turn out to share the test, and otherwise apart.
// That is known only when the graph is complete.
func (b *Builder) IfUniform(test, together, apart Value) Value {
	return b.add(expression{kind: ifUniform, args: [3]Value{test, together, apart}}, b.current)
}

// Charge counts the steps of the loop on a line against the lanes that have the mask.
func (b *Builder) Charge(mask Value, steps, line int) {
	if last := b.current.lastCharge; last == 0 || b.nodes[last].args[0] != mask {
		b.current.lastCharge = b.add(expression{kind: charge, args: [3]Value{mask}, bits: uint32(line)}, b.current)
	}
	before, _ := b.Known(b.nodes[b.current.lastCharge].args[1])
	total := b.Constant(uint32(min(int(before)+steps, code.MaxSteps+1)))
	b.nodes[b.current.lastCharge].args[1] = total
}
