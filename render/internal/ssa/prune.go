package ssa

import (
	"slices"

	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// skipWorth is the fewest operations for which testing a mask, and sometimes
// mispredicting the jump, costs less than doing them. See BenchmarkShaders.
const skipWorth = 10

// Finish compiles the graph. Its result is the shaded pixel.
func (b *Builder) Finish(result Value) *code.Program {
	b.findVarying()
	result = b.settled(result)
	b.markLive(result)
	charges := b.markEffects()
	b.flatten(b.main)
	b.findUsers()
	b.fuse()
	b.findUsers()
	return b.encode(result, charges)
}

// findUsers lists for each node the live ones that read it.
func (b *Builder) findUsers() {
	b.linkUsers(func(n *node) bool { return n.live })
}

func (b *Builder) linkUsers(counts func(*node) bool) {
	for v := range b.nodes {
		b.nodes[v].users = b.nodes[v].users[:0]
	}
	for v := range b.nodes {
		if n := &b.nodes[v]; counts(n) {
			for _, arg := range n.args {
				if b.nodes[arg].kind != constant {
					b.nodes[arg].users = append(b.nodes[arg].users, Value(v))
				}
			}
		}
	}
}

// findVarying marks all that depends on the pixel, and so settles each IfUniform.
func (b *Builder) findVarying() {
	b.linkUsers(func(*node) bool { return true })
	var reached []Value
	for v := range b.nodes {
		if n := &b.nodes[v]; n.kind == operation && n.op.Operands() == 0 {
			n.varying = true
			reached = append(reached, Value(v))
		}
	}
	for i := 0; i < len(reached); i++ {
		for _, user := range b.nodes[reached[i]].users {
			n := &b.nodes[user]
			if !n.varying && (n.kind != ifUniform || slices.Contains(n.args[:2], reached[i])) {
				n.varying = true
				reached = append(reached, user)
			}
		}
	}
	for v := range b.nodes {
		n := &b.nodes[v]
		for i, arg := range n.args {
			n.args[i] = b.settled(arg)
		}
	}
	for v := range b.nodes {
		if n := &b.nodes[v]; n.kind == carried {
			b.separateNext(Value(v))
		}
	}
}

// settled returns what v stands for, if it is an IfUniform.
func (b *Builder) settled(v Value) Value {
	for n := &b.nodes[v]; n.kind == ifUniform; n = &b.nodes[v] {
		v = n.args[1]
		if b.nodes[n.args[0]].varying {
			v = n.args[2]
		}
	}
	return v
}

// separateNext copies the next value of a carried one, if that is carried too.
// They are replaced one by one, so none may be read while that goes on.
func (b *Builder) separateNext(v Value) {
	if next := b.nodes[v].args[1]; next != v && b.nodes[next].kind == carried {
		copied := b.add(expression{kind: operation, op: code.Move, args: [3]Value{next}}, b.nodes[v].block)
		b.nodes[copied].varying = b.nodes[next].varying
		b.nodes[v].args[1] = copied
	}
}

func (b *Builder) markLive(v Value) {
	for pending := []Value{v}; len(pending) > 0; {
		n := &b.nodes[pending[len(pending)-1]]
		pending = pending[:len(pending)-1]
		if !n.live {
			n.live = true
			pending = append(pending, n.args[:]...)
		}
	}
}

// markEffects keeps every loop, since even one whose results are unused can overrun.
// It keeps the charges too, and says so, unless no pixel can overrun.
func (b *Builder) markEffects() (charges bool) {
	steps := 0
	for v := range b.nodes {
		switch n := &b.nodes[v]; n.kind {
		case loop, loopTest:
			charges = true
			b.markLive(Value(v))
		case charge:
			steps = min(steps+int(b.nodes[n.args[1]].bits), code.MaxSteps+1)
		}
	}
	if !charges && steps <= code.MaxSteps {
		return false
	}
	for v := range b.nodes {
		if b.nodes[v].kind == charge {
			b.markLive(Value(v))
		}
	}
	return true
}

// cost is about how many simple operations a node is worth.
func (n *node) cost() int {
	if n.kind == operation && n.op >= code.Sin && n.op <= code.Log2 {
		return skipWorth
	}
	return 1
}

// flatten dissolves the regions in a block that are not worth skipping. It returns about
// how many operations the block has.
func (b *Builder) flatten(in *block) (cost int) {
	var nodes []Value
	for _, v := range in.nodes {
		n := &b.nodes[v]
		if n.body == nil {
			nodes = append(nodes, v)
			if n.live && n.varying {
				cost += n.cost()
			}
			continue
		}
		inside := b.flatten(n.body)
		if n.kind == loop {
			inside += skipWorth
		}
		cost += inside
		if inside >= skipWorth {
			b.markLive(v)
			nodes = append(nodes, v)
			continue
		}
		for _, moved := range n.body.nodes {
			b.nodes[moved].block = in
		}
		nodes = append(nodes, n.body.nodes...)
	}
	in.nodes = nodes
	return cost
}

// fuse makes one instruction of each sum and a product that nothing else reads. Both still round.
func (b *Builder) fuse() {
	for v := range b.nodes {
		sum := &b.nodes[v]
		if !sum.live || sum.kind != operation || sum.op != code.FloatAdd && sum.op != code.FloatSub {
			continue
		}
		for _, i := range []int{1, 0} {
			product, other := &b.nodes[sum.args[i]], sum.args[1-i]
			if product.kind != operation || len(product.users) != 1 || product.block != sum.block || product.varying != sum.varying {
				continue
			}
			x, y := product.args[0], product.args[1]
			switch {
			case product.op == code.FloatMul && sum.op == code.FloatAdd:
				sum.op, sum.args = code.MulAdd, [3]Value{x, y, other}
			case product.op == code.FloatMul && i == 1:
				sum.op, sum.args = code.MulSub, [3]Value{x, y, other}
			case product.op == code.Square && sum.op == code.FloatAdd:
				sum.op, sum.args = code.SquareAdd, [3]Value{x, other}
			default:
				continue
			}
			product.live = false
			break
		}
	}
}
