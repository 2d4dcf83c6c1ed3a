package main

import (
	"fmt"
	"slices"
)

// A kernel is written once, as a list of the instructions below. A backend turns
// each into a few of its own. Vectors have 32-bit lanes unless an op says otherwise.
type op int

const (
	// Scalars.
	opJob     op = iota // the argument
	opField             // a word of the job: name+imm
	opField32           // the same, of 32 bits
	opField16           // and of 16
	opNumber            // imm
	opAdd
	opSub
	opMul
	opMin // signed
	opMax
	opOr
	opAnd
	opAndNot  // a &^ b
	opElement // a + 4*b
	opPlus    // a + imm
	opShl     // by imm
	opShr
	opKeep   // a & imm
	opFlag   // 1 if a is not 0
	opLoad32 // from a
	opStore32
	opSetField
	opSetField32
	opAssign // out = a, for a scalar or vector variable

	// Control. The label is in name.
	opLabel
	opJump
	opJumpLess // signed
	opJumpZero
	opJumpNonZero

	// Making vectors.
	opSplatField
	opSplatNumber
	opSplatAt // the word at address a
	opPattern // the 16 bytes in name, in each 128 bits
	opIota    // the lane's number
	opSplat
	opFirstLane // to a scalar

	// Memory. The address is a.
	opLoad
	opStore       // b
	opLoadMasked  // the lanes in b; the others are 0 and not touched
	opStoreMasked // b, the lanes in c
	opStoreMerged // the same, but may write the others back from d
	opGather      // the pixels at indices b
	opGatherPairs // the same, and into out2 the pixel after each
	opPrefetch    // asks for the cache line, and never faults
	opCompress    // stores the lanes of b that are in c, and advances a past them

	// Arithmetic.
	opVAnd
	opVOr
	opVXor
	opVAndNot
	opVAdd
	opVSub
	opVMul
	opVMin // signed
	opVMax
	opVShl // by imm
	opVShr
	opVSar
	opVShlBy // by the lanes of b, each 0 to 63
	opVShrBy
	opVSarBy
	opShuffle // bytes within each 128 bits; an index of 0x80 gives 0
	opPermute // lanes of a, by b modulo the number of lanes
	opAdd16
	opSub16
	opMul16
	opMulHigh16  // unsigned; x86 only
	opMulRound16 // (a*b + 0x4000) >> 15, signed
	opShl16
	opJoin16 // a | b<<8, given the mask from opHighBytes; AVX-512 only
	opHighBytes
	opLogic // any function of three inputs, whose truth table is imm; AVX-512 only
	opShr16
	opMulBytes // round(a*b/255); NEON only
	opAddBytes // saturating
	opSubBytes
	opMaxBytes
	opFAdd
	opFSub
	opFMul
	opFDiv
	opFMin
	opFMax
	opFSqrt
	opToFloat
	opTruncate
	opRound

	// Masks.
	opMaskOf // the low bits of a scalar
	opBitsOf // and back
	opEqual
	opGreater // signed
	opOverlap // a&b != 0
	opFAtMost
	opSelect // a where mask c, else b
)

type class int

const (
	scalar class = iota
	vector
	mask
)

// value is a virtual register.
type value struct {
	class class
	// fixed values are the same all through a call, and are worked out before any loop.
	fixed bool
}

type instr struct {
	op        op
	out, out2 *value
	in        []*value
	imm       int
	name      string
}

// kernel is a function under construction, for one target.
type kernel struct {
	target
	prologue, body []instr
	labels         int
	job            *value
}

// target is what a kernel's description may ask about the instruction set.
type target struct {
	name  string
	lanes int
	x86   bool
	wide  bool // AVX-512
}

func newKernel(t target) *kernel {
	k := &kernel{target: t}
	k.job = k.pure(instr{op: opJob}, scalar)
	return k
}

// pure adds an instruction with no side effect. If its inputs are fixed it moves
// to the prologue, where it is added only once.
func (k *kernel) pure(in instr, c class) *value {
	if slices.ContainsFunc(in.in, func(v *value) bool { return !v.fixed }) {
		return k.emit(in, c)
	}
	for _, p := range k.prologue {
		if p.op == in.op && p.imm == in.imm && p.name == in.name && slices.Equal(p.in, in.in) {
			return p.out
		}
	}
	in.out = &value{class: c, fixed: true}
	k.prologue = append(k.prologue, in)
	return in.out
}

func (k *kernel) emit(in instr, c class) *value {
	in.out = &value{class: c}
	k.body = append(k.body, in)
	return in.out
}

func (k *kernel) effect(o op, in ...*value) { k.body = append(k.body, instr{op: o, in: in}) }

// do applies an op whose result is of the class of its first input.
func (k *kernel) do(o op, in ...*value) *value { return k.pure(instr{op: o, in: in}, in[0].class) }

func (k *kernel) by(o op, v *value, imm int) *value {
	return k.pure(instr{op: o, in: []*value{v}, imm: imm}, v.class)
}

func (k *kernel) to(c class, o op, in ...*value) *value { return k.pure(instr{op: o, in: in}, c) }

func (k *kernel) load(o op, in ...*value) *value {
	if o == opLoad32 {
		return k.emit(instr{op: o, in: in}, scalar)
	}
	return k.emit(instr{op: o, in: in}, vector)
}

// gatherPairs returns the pixels at some indices, and the pixel after each.
func (k *kernel) gatherPairs(address, indices *value) (first, second *value) {
	second = &value{class: vector}
	return k.emit(instr{op: opGatherPairs, out2: second, in: []*value{address, indices}}, vector), second
}

func (k *kernel) fromJob(o op, c class, name string, offset int) *value {
	return k.pure(instr{op: o, in: []*value{k.job}, name: "Job_" + name, imm: offset}, c)
}

func (k *kernel) field(name string) *value      { return k.fromJob(opField, scalar, name, 0) }
func (k *kernel) splatField(name string) *value { return k.fromJob(opSplatField, vector, name, 0) }
func (k *kernel) number(n int) *value           { return k.pure(instr{op: opNumber, imm: n}, scalar) }
func (k *kernel) splat(n int) *value            { return k.pure(instr{op: opSplatNumber, imm: n}, vector) }
func (k *kernel) iota() *value                  { return k.pure(instr{op: opIota}, vector) }

// element returns the address of 32-bit element i.
func (k *kernel) element(base, i *value) *value {
	return k.pure(instr{op: opElement, in: []*value{base, i}}, scalar)
}

// slice returns the address of a job's slice at the offset in the field nameAt.
func (k *kernel) slice(name, at string) *value { return k.element(k.field(name), k.field(at)) }

func (k *kernel) setField(name string, v *value) {
	k.setMember(opSetField, k.job, "Job_"+name, v)
}

func (k *kernel) variable(initial *value) *value {
	return k.emit(instr{op: opAssign, in: []*value{initial}}, initial.class)
}

func (k *kernel) assign(v, from *value) {
	k.body = append(k.body, instr{op: opAssign, out: v, in: []*value{from}})
}

// update is v = v op with, for a variable.
func (k *kernel) update(v *value, o op, with *value) {
	k.body = append(k.body, instr{op: o, out: v, in: []*value{v, with}})
}

func (k *kernel) updateBy(v *value, o op, imm int) {
	k.body = append(k.body, instr{op: o, out: v, in: []*value{v}, imm: imm})
}

// advance moves an address on by a number of 32-bit elements.
func (k *kernel) advance(address, elements *value) {
	k.body = append(k.body, instr{op: opElement, out: address, in: []*value{address, elements}})
}

func (k *kernel) newLabel(purpose string) string {
	k.labels++
	return fmt.Sprintf("%s%d", purpose, k.labels)
}

func (k *kernel) mark(label string) { k.body = append(k.body, instr{op: opLabel, name: label}) }

func (k *kernel) jump(o op, label string, in ...*value) {
	k.body = append(k.body, instr{op: o, in: in, name: label})
}

// repeat runs body once, and again for as long as the jump's condition holds.
func (k *kernel) repeat(body func(), while op, in ...*value) {
	top := k.newLabel("loop")
	k.mark(top)
	body()
	k.jump(while, top, in...)
}

// unless runs body if the jump's condition does not hold.
func (k *kernel) unless(skip op, in []*value, body func()) {
	end := k.newLabel("skip")
	k.jump(skip, end, in...)
	body()
	k.mark(end)
}

// code returns the finished list, with the given numbers of fixed vectors and job
// fields kept in registers, the costliest first. The others are worked out again at each use.
func (k *kernel) code(vectors, fields int) []instr {
	kept, room := map[*value]bool{}, map[class]int{vector: vectors, scalar: fields}
	for _, loads := range []bool{false, true} {
		for _, in := range k.prologue {
			switch v := in.out; {
			case slices.Contains(loadOps, in.op) != loads:
			case v.class == scalar && !loads, v.class == mask && k.wide:
				kept[v] = true
			case room[min(v.class, vector)] > 0 && slices.ContainsFunc(k.body, func(user instr) bool { return slices.Contains(user.in, v) }):
				kept[v] = true
				room[min(v.class, vector)]--
			}
		}
	}
	var code []instr
	var add func(in instr)
	add = func(in instr) {
		in.in = slices.Clone(in.in)
		for i, v := range in.in {
			if v.fixed && !kept[v] {
				again := k.prologue[slices.IndexFunc(k.prologue, func(p instr) bool { return p.out == v })]
				again.out = &value{class: v.class}
				add(again)
				in.in[i] = again.out
			}
		}
		code = append(code, in)
	}
	for _, in := range slices.Concat(k.prologue, k.body) {
		if in.out == nil || !in.out.fixed || kept[in.out] {
			add(in)
		}
	}
	return withoutDeadCode(code)
}

// loadOps make a fixed value with one load, which costs little more than keeping it.
var loadOps = []op{opField, opField32, opNumber, opSplatField, opSplatNumber, opPattern, opIota}

// withoutDeadCode drops what only feeds itself or nothing, such as the source
// address of a kernel that fills with a colour.
func withoutDeadCode(code []instr) []instr {
	needed := map[*value]bool{}
	live := func(in instr) bool { return in.out == nil || needed[in.out] }
	for count := -1; count != len(needed); {
		count = len(needed)
		for _, in := range code {
			if live(in) {
				for _, v := range in.in {
					needed[v] = true
				}
			}
		}
	}
	return slices.DeleteFunc(code, func(in instr) bool { return !live(in) })
}
