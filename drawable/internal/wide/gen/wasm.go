//go:build towasm

package main

import (
	"encoding/binary"
	"slices"
)

// This file is the notation in WebAssembly's vector instructions. Each call emits instructions
// that leave their result in a new local, and the browser chooses the registers.

const laneCount = 2

// code is the kernel's instructions so far, and localTypes the type of each local after its parameter.
var code, localTypes []byte

type local uint32

const typeI32, typeV128 = 0x7f, 0x7b

func newLocal(valueType byte) local {
	localTypes = append(localTypes, valueType)
	return local(len(localTypes))
}

// These are from WebAssembly's binary format.
const (
	opBlock, opLoop, opIf, opEnd, opBr, opBrIf = 0x02, 0x03, 0x04, 0x0b, 0x0c, 0x0d
	opElse, opSelect                           = 0x05, 0x1b
	opLocalGet, opLocalSet                     = 0x20, 0x21
	opGlobalGet, opGlobalSet                   = 0x23, 0x24
	opLoad, opLoad8, opStore, opStore8         = 0x28, 0x2d, 0x36, 0x3a
	opConst                                    = 0x41
	opBelow, opNotBelow                        = 0x49, 0x4f
	opCountBits, opAdd, opMul, opAnd, opXor    = 0x69, 0x6a, 0x6c, 0x71, 0x73
	opWiden, opVector                          = 0xad, 0xfd

	emptyType = 0x40
)

// vectorOp follows opVector.
type vectorOp uint32

const (
	vLoad, vLoadSplat, vStore, vConst, vShuffle vectorOp = 0x00, 0x0a, 0x0b, 0x0c, 0x0d
	vLoadLane, vLoadFirst, vSplat               vectorOp = 0x57, 0x5d, 0x12
	vStoreHalfWord, vStoreWord                  vectorOp = 0x5a, 0x5b
	vNot, vAnd, vAndNot, vOr, vXor, vSelect     vectorOp = 0x4d, 0x4e, 0x4f, 0x50, 0x51, 0x52

	f64Equal, f64Less, f64Ceil, f64Floor vectorOp = 0x47, 0x49, 0x74, 0x75
	f64Add, f64Sub, f64Mul, f64Div       vectorOp = 0xf0, 0xf1, 0xf2, 0xf3
	f64PseudoMin, f64PseudoMax           vectorOp = 0xf6, 0xf7

	i64Bitmask, i64Left, i64RightSigned, i64Right vectorOp = 0xc4, 0xcb, 0xcc, 0xcd
	i64Add, i64Sub                                vectorOp = 0xce, 0xd1
	i64Equal, i64Less                             vectorOp = 0xd6, 0xd8
)

func emit(bytes ...byte) { code = append(code, bytes...) }

func emitIndexed(op byte, index uint32) { code = binary.AppendUvarint(append(code, op), uint64(index)) }
func emitVector(op vectorOp)            { emitIndexed(opVector, uint32(op)) }

// pushNumber takes one that is not negative. Its last byte must not look like a sign.
func pushNumber(n int) {
	const more, sign = 0x80, 0x40
	emitIndexed(opConst, uint32(n))
	if last := len(code) - 1; code[last]&sign != 0 {
		code[last] |= more
		emit(0)
	}
}

func (l local) push() { emitIndexed(opLocalGet, uint32(l)) }
func (l local) pop()  { emitIndexed(opLocalSet, uint32(l)) }

// result moves the top of the stack to a new local.
func result(valueType byte) local {
	l := newLocal(valueType)
	l.pop()
	return l
}

// vec is two words: numbers, or packed fields.
type vec struct{ local }

// mask is words whose bits are all alike. Inverting those takes two instructions, which are
// spared by noting that the mask has the lanes in which they are clear.
type mask struct {
	local
	inverted bool
}

func newVec() vec { return vec{newLocal(typeV128)} }

func apply(op vectorOp, operands ...local) local {
	for _, operand := range operands {
		operand.push()
	}
	emitVector(op)
	return result(typeV128)
}

// These treat the words as float64.

func (a vec) plus(b vec) vec  { return vec{apply(f64Add, a.local, b.local)} }
func (a vec) minus(b vec) vec { return vec{apply(f64Sub, a.local, b.local)} }
func (a vec) times(b vec) vec { return vec{apply(f64Mul, a.local, b.local)} }
func (a vec) over(b vec) vec  { return vec{apply(f64Div, a.local, b.local)} }
func (a vec) min(b vec) vec   { return vec{apply(f64PseudoMin, b.local, a.local)} }
func (a vec) max(b vec) vec   { return vec{apply(f64PseudoMax, b.local, a.local)} }
func (a vec) floor() vec      { return vec{apply(f64Floor, a.local)} }
func (a vec) ceil() vec       { return vec{apply(f64Ceil, a.local)} }

// There is no instruction for these two, so they work as [geom.Whole] does, within its range.
const middle = 3 << 51

func (a vec) toInt() vec   { return a.plus(number(middle)).sub(number(middle)) }
func (a vec) toFloat() vec { return a.add(number(middle)).minus(number(middle)) }

// These treat them as whole numbers.

func (a vec) add(b vec) vec              { return vec{apply(i64Add, a.local, b.local)} }
func (a vec) sub(b vec) vec              { return vec{apply(i64Sub, a.local, b.local)} }
func (a vec) and(b vec) vec              { return vec{apply(vAnd, a.local, b.local)} }
func (a vec) or(b vec) vec               { return vec{apply(vOr, a.local, b.local)} }
func (a vec) xor(b vec) vec              { return vec{apply(vXor, a.local, b.local)} }
func (a vec) left(bits uint8) vec        { return a.shifted(i64Left, bits) }
func (a vec) right(bits uint8) vec       { return a.shifted(i64Right, bits) }
func (a vec) rightSigned(bits uint8) vec { return a.shifted(i64RightSigned, bits) }

func (a vec) shifted(op vectorOp, bits uint8) vec {
	a.push()
	pushNumber(int(bits))
	return vec{apply(op)}
}

func (a vec) equals(b vec) mask    { return mask{local: apply(f64Equal, a.local, b.local)} }
func (a vec) below(b vec) mask     { return mask{local: apply(f64Less, a.local, b.local)} }
func (a vec) sameBits(b vec) mask  { return mask{local: apply(i64Equal, a.local, b.local)} }
func (a vec) belowInt(b vec) mask  { return mask{local: apply(i64Less, a.local, b.local)} }
func (a vec) otherBits(b vec) mask { return a.sameBits(b).not() }

func (a vec) has(b vec) mask {
	if a != b {
		a = a.and(b)
	}
	return a.otherBits(word(0))
}

func (m mask) not() mask          { return mask{m.local, !m.inverted} }
func (m mask) or(b mask) mask     { return m.not().and(b.not()).not() }
func (m mask) except(b mask) mask { return m.and(b.not()) }

func (m mask) and(b mask) mask {
	switch {
	case m.inverted && b.inverted:
		return mask{apply(vOr, m.local, b.local), true}
	case m.inverted:
		return b.and(m)
	case b.inverted:
		return mask{local: apply(vAndNot, m.local, b.local)}
	}
	return mask{local: apply(vAnd, m.local, b.local)}
}

// stored returns the same mask in a new local, inverted or not.
func (m mask) stored(inverted bool) mask {
	if m.inverted == inverted {
		return mask{m.copied(), inverted}
	}
	return mask{apply(vNot, m.local), inverted}
}

func (m mask) choose(a, b vec) vec {
	if m.inverted {
		a, b = b, a
	}
	return vec{apply(vSelect, a.local, b.local, m.local)}
}

func noLanes() mask { return mask{local: word(0).local} }

// pushBits pushes a number with a bit for each lane.
func (m mask) pushBits() {
	m.push()
	emitVector(i64Bitmask)
	if m.inverted {
		pushNumber(1<<laneCount - 1)
		emit(opXor)
	}
}

func (l local) assign(from local) {
	from.push()
	l.pop()
}

func (l local) copied() local {
	l.push()
	return result(typeV128)
}

func (a vec) set(b vec)   { a.assign(b.local) }
func (m mask) set(b mask) { m.assign(b.stored(m.inverted).local) }

// What is kept is a local like any other.
type (
	kept     struct{ vec }
	keptMask struct{ mask }
)

func newKept() kept           { return word(0).keep() }
func (a vec) keep() kept      { return kept{vec{a.copied()}} }
func (m mask) keep() keptMask { return keptMask{m.stored(m.inverted)} }
func (k kept) get() vec       { return vec{k.copied()} }
func (k keptMask) get() mask  { return k.stored(k.inverted) }

// splat is a constant or, if it has a name, an input, in every lane.
type splat struct {
	input string
	word  uint64
}

// splats are put in the workspace's pool before the loop. Loading one from there takes one
// instruction, where a browser takes up to four to make it.
var splats []splat

func (s splat) make() vec {
	if s.input != "" {
		return jobField(s.input).load(vLoadSplat)
	}
	return constant(s.word, s.word)
}

func constant(first, second uint64) vec {
	emitVector(vConst)
	code = binary.LittleEndian.AppendUint64(code, first)
	code = binary.LittleEndian.AppendUint64(code, second)
	return vec{result(typeV128)}
}

func (s splat) load() vec {
	if !slices.Contains(splats, s) {
		splats = append(splats, s)
	}
	return inPool(slices.Index(splats, s)).load(vLoad)
}

func word(w uint64) vec {
	if w == 0 {
		return splat{}.make()
	}
	return splat{word: w}.load()
}

func input(name string) vec     { return splat{input: name}.load() }
func switched(name string) mask { return mask{local: input(name).local} }

// nesting counts the branches that are open within the kernel's loop.
var nesting byte

// ifAny emits body so that it runs only if m has a lane.
func ifAny(m mask, body func()) {
	m.pushBits()
	emit(opIf, emptyType)
	nesting++
	body()
	nesting--
	emit(opEnd)
}

// ifAnyElse emits two bodies, of which the first runs if m has a lane, and the second if it has none.
func ifAnyElse(m mask, some, none func()) {
	ifAny(m, func() {
		some()
		emit(opElse)
		none()
	})
}

// interleave returns the first word of a and of b, and then the second of each.
func interleave(a, b vec) (firsts, seconds vec) {
	const wordSize, vectorSize = 8, 16
	pick := func(offset byte) vec {
		a.push()
		b.push()
		emitVector(vShuffle)
		for _, start := range []byte{offset, vectorSize + offset} {
			for i := range byte(wordSize) {
				emit(start + i)
			}
		}
		return vec{result(typeV128)}
	}
	return pick(0), pick(wordSize)
}
