//go:build !towasm

package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// This file is the notation in AVX-512. Each call emits instructions.

const laneCount = 8

type address = operand.Mem

// vec is eight words: numbers, or packed fields. mask has a bit for each.
type (
	vec  struct{ reg.VecVirtual }
	mask struct{ reg.OpmaskVirtual }
)

func newVec() vec   { return vec{asm.ZMM()} }
func newMask() mask { return mask{asm.K()} }

type instruction func(...operand.Op)

func binary(op instruction, a, b vec) vec {
	out := newVec()
	op(b.VecVirtual, a.VecVirtual, out.VecVirtual)
	return out
}

func unary(op instruction, a vec) vec {
	out := newVec()
	op(a.VecVirtual, out.VecVirtual)
	return out
}

func immediate(op instruction, a vec, value uint8) vec {
	out := newVec()
	op(operand.U8(value), a.VecVirtual, out.VecVirtual)
	return out
}

// These treat the words as float64.

func (a vec) plus(b vec) vec  { return binary(asm.VADDPD, a, b) }
func (a vec) minus(b vec) vec { return binary(asm.VSUBPD, a, b) }
func (a vec) times(b vec) vec { return binary(asm.VMULPD, a, b) }
func (a vec) over(b vec) vec  { return binary(asm.VDIVPD, a, b) }
func (a vec) min(b vec) vec   { return binary(asm.VMINPD, a, b) }
func (a vec) max(b vec) vec   { return binary(asm.VMAXPD, a, b) }
func (a vec) toInt() vec      { return unary(asm.VCVTTPD2QQ, a) }

// These are the modes of VRNDSCALEPD, with its exception for inexact results turned off.
const roundDown, roundUp = 9, 10

func (a vec) floor() vec { return immediate(asm.VRNDSCALEPD, a, roundDown) }
func (a vec) ceil() vec  { return immediate(asm.VRNDSCALEPD, a, roundUp) }

// These treat them as whole numbers.

func (a vec) add(b vec) vec        { return binary(asm.VPADDQ, a, b) }
func (a vec) sub(b vec) vec        { return binary(asm.VPSUBQ, a, b) }
func (a vec) multiply32(b vec) vec { return binary(asm.VPMULUDQ, a, b) }
func (a vec) and(b vec) vec        { return binary(asm.VPANDQ, a, b) }
func (a vec) or(b vec) vec         { return binary(asm.VPORQ, a, b) }
func (a vec) xor(b vec) vec        { return binary(asm.VPXORQ, a, b) }
func (a vec) left(bits uint8) vec  { return immediate(asm.VPSLLQ, a, bits) }
func (a vec) right(bits uint8) vec { return immediate(asm.VPSRLQ, a, bits) }
func (a vec) toFloat() vec         { return unary(asm.VCVTQQ2PD, a) }

func (a vec) rightSigned(bits uint8) vec { return immediate(asm.VPSRAQ, a, bits) }

// These are the predicates of VCMPPD and VPCMPQ, which agree on them.
const equal, less, notEqual = 0, 1, 4

func compare(op instruction, predicate uint8, a, b vec) mask {
	out := newMask()
	op(operand.U8(predicate), b.VecVirtual, a.VecVirtual, out.OpmaskVirtual)
	return out
}

func (a vec) equals(b vec) mask    { return compare(asm.VCMPPD, equal, a, b) }
func (a vec) below(b vec) mask     { return compare(asm.VCMPPD, less, a, b) }
func (a vec) sameBits(b vec) mask  { return compare(asm.VPCMPQ, equal, a, b) }
func (a vec) otherBits(b vec) mask { return compare(asm.VPCMPQ, notEqual, a, b) }
func (a vec) belowInt(b vec) mask  { return compare(asm.VPCMPQ, less, a, b) }

// has returns the lanes in which a has any of b's bits.
func (a vec) has(b vec) mask {
	out := newMask()
	asm.VPTESTMQ(b.VecVirtual, a.VecVirtual, out.OpmaskVirtual)
	return out
}

func combine(op func(a, b, out operand.Op), a, b mask) mask {
	out := newMask()
	op(a.OpmaskVirtual, b.OpmaskVirtual, out.OpmaskVirtual)
	return out
}

func (a mask) and(b mask) mask    { return combine(asm.KANDB, a, b) }
func (a mask) or(b mask) mask     { return combine(asm.KORB, a, b) }
func (a mask) except(b mask) mask { return combine(asm.KANDNB, a, b) }

func (a mask) not() mask {
	out := newMask()
	asm.KNOTB(a.OpmaskVirtual, out.OpmaskVirtual)
	return out
}

// choose returns a in the lanes of m, and b in the others.
func (m mask) choose(a, b vec) vec {
	out := newVec()
	out.set(b)
	asm.VMOVDQA64(a.VecVirtual, m.OpmaskVirtual, out.VecVirtual)
	return out
}

// set overwrites a variable, which is how a value leaves a branch.
func (a vec) set(b vec)   { asm.VMOVDQA64(b.VecVirtual, a.VecVirtual) }
func (a mask) set(b mask) { asm.KMOVB(b.OpmaskVirtual, a.OpmaskVirtual) }

// count returns the number of lanes in m.
func (m mask) count() reg.GPVirtual {
	n := asm.GP64()
	asm.KMOVB(m.OpmaskVirtual, n.As32())
	asm.POPCNTL(n.As32(), n.As32())
	return n
}

func noLanes() mask { return loadMask(constant(0)) }

// kept is a vector on the stack, and keptMask a mask there, for values that would crowd the registers.
type (
	kept     struct{ operand.Mem }
	keptMask struct{ operand.Mem }
)

// The stack is aligned to a word only, and a store that spans two cache lines is slow to read
// back. So locals lie after an aligned address.
var locals operand.Mem

const vectorSize = 8 * laneCount

func alignLocals() {
	base := asm.GP64()
	asm.LEAQ(asm.AllocLocal(vectorSize).Offset(vectorSize-1), base)
	asm.ANDQ(operand.I8(-vectorSize), base)
	locals = operand.Mem{Base: base}
}

func newLocal(size int) operand.Mem {
	size = (size + vectorSize - 1) / vectorSize * vectorSize
	asm.AllocLocal(size)
	local := locals
	locals = locals.Offset(size)
	return local
}

func newKept() kept { return kept{newLocal(vectorSize)} }

func (a vec) keep() kept {
	k := newKept()
	k.set(a)
	return k
}

func (k kept) set(a vec) { asm.VMOVDQU64(a.VecVirtual, k.Mem) }
func (k kept) get() vec  { return load(k.Mem) }

func (a mask) keep() keptMask {
	k := keptMask{newLocal(1)}
	k.set(a)
	return k
}

func (k keptMask) set(a mask) { asm.KMOVB(a.OpmaskVirtual, k.Mem) }
func (k keptMask) get() mask  { return loadMask(k.Mem) }

func load(from operand.Mem) vec {
	out := newVec()
	asm.VMOVDQU64(from, out.VecVirtual)
	return out
}

func loadMask(from operand.Mem) mask {
	out := newMask()
	asm.KMOVB(from, out.OpmaskVirtual)
	return out
}

func broadcast(from operand.Mem) vec {
	out := newVec()
	asm.VPBROADCASTQ(from, out.VecVirtual)
	return out
}

// constants holds each list of words once, in the file's data.
var constants = map[string]operand.Mem{}

func constant(words ...uint64) operand.Mem {
	key := fmt.Sprint(words)
	if _, known := constants[key]; !known {
		constants[key] = asm.GLOBL(fmt.Sprint("constant", len(constants)), asm.RODATA|asm.NOPTR)
		for i, w := range words {
			asm.DATA(8*i, operand.U64(w))
		}
	}
	return constants[key]
}

func word(w uint64) vec { return broadcast(constant(w)) }

// job is the register that points to the [wide.Job].
var job reg.Register

func jobField(name string) operand.Mem { return operand.Mem{Base: job, Disp: offsetInJob(name)} }

func input(name string) vec     { return broadcast(jobField(name)) }
func switched(name string) mask { return loadMask(jobField(name)) }

func inputRegister(name string) reg.GPVirtual {
	r := asm.GP64()
	asm.MOVQ(jobField(name), r)
	return r
}

var labels int

func newLabel() string {
	labels++
	return fmt.Sprint("label", labels)
}

// ifAll emits two bodies, of which the first runs if m has every lane, and the second if it has only some.
func ifAll(m mask, all, some func()) {
	partial, after := newLabel(), newLabel()
	asm.KORTESTB(m.OpmaskVirtual, m.OpmaskVirtual)
	asm.JZ(operand.LabelRef(after))
	asm.JCC(operand.LabelRef(partial))
	all()
	asm.JMP(operand.LabelRef(after))
	asm.Label(partial)
	some()
	asm.Label(after)
}

// ifAny emits body so that it runs only if m has a lane.
func ifAny(m mask, body func()) {
	after := newLabel()
	asm.KORTESTB(m.OpmaskVirtual, m.OpmaskVirtual)
	asm.JZ(operand.LabelRef(after))
	body()
	asm.Label(after)
}

// ifAnyElse emits two bodies, of which the first runs if m has a lane, and the second if it has none.
func ifAnyElse(m mask, some, none func()) {
	after := newLabel()
	ifAny(m, func() {
		some()
		asm.JMP(operand.LabelRef(after))
	})
	none()
	asm.Label(after)
}

// rowsAt returns the records at eight addresses.
func rowsAt(addresses vec) rows {
	list := addresses.keep()
	return func(lane int) operand.Mem {
		address := asm.GP64()
		asm.MOVQ(list.Offset(8*lane), address)
		return operand.Mem{Base: address}
	}
}

// These pair the lanes so that the transposes below need few shuffles.
var lanePairs = [4][2]int{{0, 2}, {1, 3}, {4, 6}, {5, 7}}

// columns loads four words of each record, and returns a vector for each word.
func (r rows) columns() [4]vec {
	var pairs [4]vec
	for i, pair := range lanePairs {
		pairs[i] = newVec()
		asm.VBROADCASTI64X4(r(pair[0]), pairs[i].VecVirtual)
		asm.VINSERTI64X4(operand.U8(1), r(pair[1]), pairs[i].VecVirtual, pairs[i].VecVirtual)
	}
	// A shuffle takes two quarters from each of two vectors.
	const evenQuarters, oddQuarters = 0b10_00_10_00, 0b11_01_11_01
	shuffle := func(quarters uint8, a, b vec) vec {
		out := newVec()
		asm.VSHUFI64X2(operand.U8(quarters), b.VecVirtual, a.VecVirtual, out.VecVirtual)
		return out
	}
	var columns [4]vec
	for i, unpack := range []instruction{asm.VPUNPCKLQDQ, asm.VPUNPCKHQDQ} {
		first, second := binary(unpack, pairs[0], pairs[1]), binary(unpack, pairs[2], pairs[3])
		columns[i], columns[i+2] = shuffle(evenQuarters, first, second), shuffle(oddQuarters, first, second)
	}
	return columns
}

// words loads one word of each record. It is several times quicker than a gather.
func (r rows) words() vec {
	out := word(0)
	for quarter := range laneCount / 2 {
		pair := asm.XMM()
		asm.VMOVQ(r(2*quarter), pair)
		asm.VPINSRQ(operand.U8(1), r(2*quarter+1), pair, pair)
		asm.VINSERTI64X2(operand.U8(uint8(quarter)), pair, out.VecVirtual, out.VecVirtual)
	}
	return out
}

// These two are for records of one word that lie side by side.

func (r rows) packedWords() vec           { return load(r(0)) }
func (r rows) storePackedWords(words vec) { asm.VMOVDQU64(words.VecVirtual, r(0)) }

// store is the reverse of columns.
func (r rows) store(columns [4]vec) {
	for i, unpack := range []instruction{asm.VPUNPCKLQDQ, asm.VPUNPCKHQDQ} {
		first, second := binary(unpack, columns[0], columns[1]), binary(unpack, columns[2], columns[3])
		pairs := []vec{permute(first, second, 0, 1, 8, 9, 2, 3, 10, 11), permute(first, second, 4, 5, 12, 13, 6, 7, 14, 15)}
		for half, pair := range pairs {
			to := lanePairs[i+2*half]
			asm.VMOVDQU64(pair.AsY(), r(to[0]))
			asm.VEXTRACTI64X4(operand.U8(1), pair.VecVirtual, r(to[1]))
		}
	}
}

// permute picks words from the sixteen of a and b.
func permute(a, b vec, picks ...uint64) vec {
	out := load(constant(picks...))
	asm.VPERMI2Q(b.VecVirtual, a.VecVirtual, out.VecVirtual)
	return out
}
