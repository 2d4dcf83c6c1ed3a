package ssa

import (
	"slices"

	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// assembler gives values their slots, and labels their places.
type assembler struct {
	nodes   []node
	program *code.Program
	forms   map[code.Form]uint32
	slots   map[Value]uint32
}

func newAssembler(b *Builder) *assembler {
	a := &assembler{
		nodes:   b.nodes,
		program: &code.Program{Uniforms: make([]uint32, b.layout.Words()), Tables: b.tables},
		forms:   map[code.Form]uint32{}, slots: map[Value]uint32{},
	}
	for i, f := range code.Forms() {
		a.forms[f] = uint32(i)
	}
	return a
}

func (a *assembler) assemble(steps []step) []code.Instruction {
	steps = withoutNeedlessStores(steps)
	a.allocate(steps)
	steps = withStoresJoined(steps)

	labels, count := map[Value]uint32{}, uint32(0)
	for _, s := range steps {
		if s.isLabel {
			labels[s.to] = count
		} else {
			count++
		}
	}
	var list []code.Instruction
	for _, s := range steps {
		if s.isLabel {
			continue
		}
		number, exists := a.forms[s.Form]
		if !exists {
			panic("ssa: there is no such form of " + s.Op.String())
		}
		in := code.Instruction{Form: number}
		for i, place := range s.From {
			switch place {
			case code.Varying, code.Uniform:
				in.Operands[i] = a.slot(s.args[i])
			case code.Memory:
				in.Operands[i] = s.args[i]
			}
		}
		switch {
		case s.Op == code.Skip || s.Op == code.Jump:
			in.To = labels[s.to]
		case s.Op == code.Charge:
			in.To = s.to
		case s.Op == code.Store || s.Op == code.StoreLoad || s.IsUniform():
			in.To = a.slot(s.to)
		}
		list = append(list, in)
	}
	return list
}

// slot returns v's. Uniform slots are small, so each value has its own.
func (a *assembler) slot(v Value) uint32 {
	n := &a.nodes[v]
	if n.kind == input {
		return n.bits
	}
	if _, has := a.slots[v]; !has {
		a.slots[v] = uint32(len(a.program.Uniforms))
		a.program.Uniforms = append(a.program.Uniforms, n.bits)
	}
	return a.slots[v]
}

// reads calls visit for each value that s reads from a varying slot.
func (s *step) reads(visit func(Value)) {
	for i, place := range s.From {
		if place == code.Varying {
			visit(s.args[i])
		}
	}
}

func withoutNeedlessStores(steps []step) []step {
	read := map[Value]bool{}
	for _, s := range steps {
		s.reads(func(v Value) { read[v] = true })
	}
	return slices.DeleteFunc(steps, func(s step) bool { return s.Op == code.Store && !read[s.to] })
}

// withStoresJoined makes one instruction of the end of a chain and the start of the next.
func withStoresJoined(steps []step) (joined []step) {
	for _, s := range steps {
		last := len(joined) - 1
		if s.Form == form(code.Load, code.Varying) && last >= 0 && joined[last].Op == code.Store {
			s.Op, s.to = code.StoreLoad, joined[last].to
			joined = joined[:last]
		}
		joined = append(joined, s)
	}
	return joined
}

// allocate gives out the varying slots. It reuses the one freed last, which is likeliest to be in the cache.
func (a *assembler) allocate(steps []step) {
	first, last := lifetimes(steps)
	ending := make([][]Value, len(steps))
	var free []uint32
	for i, s := range steps {
		if s.Op == code.Store && first[s.to] == i {
			if len(free) == 0 {
				free = append(free, uint32(a.program.Varyings))
				a.program.Varyings++
			}
			a.slots[s.to] = free[len(free)-1]
			free = free[:len(free)-1]
			ending[last[s.to]] = append(ending[last[s.to]], s.to)
		}
		for _, v := range ending[i] {
			free = append(free, a.slots[v])
		}
	}
}

// lifetimes returns the first and the last step at which each value needs its varying
// slot. One that enters a loop from outside needs it until the loop's end.
func lifetimes(steps []step) (first, last map[Value]int) {
	labels, loopEnd := map[Value]int{}, map[int]int{}
	for i, s := range steps {
		if s.isLabel {
			labels[s.to] = i
		} else if s.Op == code.Jump {
			loopEnd[labels[s.to]] = i
		}
	}
	first, last = map[Value]int{}, map[Value]int{}
	var loops []int // the starts of those that are open
	for i, s := range steps {
		touch := func(v Value) {
			if _, seen := first[v]; !seen {
				first[v] = i
			}
			last[v] = max(last[v], i)
			if k := slices.IndexFunc(loops, func(start int) bool { return start > first[v] }); k >= 0 {
				last[v] = max(last[v], loopEnd[loops[k]])
			}
		}
		s.reads(touch)
		switch {
		case s.Op == code.Store:
			touch(s.to)
		case s.Op == code.Jump:
			loops = loops[:len(loops)-1]
		case loopEnd[i] != 0:
			loops = append(loops, i)
		}
	}
	return first, last
}
