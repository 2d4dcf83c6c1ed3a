package wasmbuild

import (
	"encoding/binary"
	"slices"
)

// opcode names an instruction. Those that follow the prefix byte have it in their upper half.
type opcode uint16

const (
	opUnreachable  opcode = 0x00
	opNop          opcode = 0x01
	opBlock        opcode = 0x02
	opLoop         opcode = 0x03
	opIf           opcode = 0x04
	opElse         opcode = 0x05
	opEnd          opcode = 0x0b
	opBr           opcode = 0x0c
	opBrIf         opcode = 0x0d
	opBrTable      opcode = 0x0e
	opReturn       opcode = 0x0f
	opCall         opcode = 0x10
	opCallIndirect opcode = 0x11
	opDrop         opcode = 0x1a
	opSelect       opcode = 0x1b
	opLocalGet     opcode = 0x20
	opLocalSet     opcode = 0x21
	opLocalTee     opcode = 0x22
	opGlobalGet    opcode = 0x23
	opGlobalSet    opcode = 0x24
	opI32Load      opcode = 0x28 // the first load
	opI64Load      opcode = 0x29
	opI64Load8U    opcode = 0x31
	opI64Load16U   opcode = 0x33
	opI64Load32U   opcode = 0x35
	opI64Store     opcode = 0x37
	opI64Store8    opcode = 0x3c
	opI64Store16   opcode = 0x3d
	opI64Store32   opcode = 0x3e // the last store
	opMemorySize   opcode = 0x3f
	opMemoryGrow   opcode = 0x40
	opI32Const     opcode = 0x41
	opI64Const     opcode = 0x42
	opF32Const     opcode = 0x43
	opF64Const     opcode = 0x44
	opI32Eqz       opcode = 0x45 // the first arithmetic
	opI32Sub       opcode = 0x6b
	opI64Extend32S opcode = 0xc4 // the last arithmetic

	opPrefix        opcode = 0xfc
	opFirstTruncSat opcode = opPrefix << 8
	opLastTruncSat  opcode = opPrefix<<8 | 7
	opMemoryCopy    opcode = opPrefix<<8 | 10
	opMemoryFill    opcode = opPrefix<<8 | 11
)

// instruction is one of WebAssembly's, with its immediate operands.
type instruction struct {
	op opcode
	// value is the operand that matters: a constant or its bits, an index, a depth or an offset.
	value int64
	// other is the alignment of a load or a store, or the table of an indirect call.
	other uint64
	// labels is the depths of a br_table, of which the last is the default.
	labels []int
}

// emptyType is the value of a block that takes and leaves nothing.
const emptyType = 0x40

func (in instruction) is(op opcode, value int64) bool { return in.op == op && in.value == value }

func (in instruction) opens() bool { return in.op == opBlock || in.op == opLoop || in.op == opIf }

// leaves reports whether control never goes on to the next instruction.
func (in instruction) leaves() bool {
	return in.op == opBr || in.op == opBrTable || in.op == opReturn || in.op == opUnreachable
}

// operands is the way in which an instruction's immediate operands are written.
type operands uint8

const (
	unknown operands = iota
	none
	oneIndex
	twoIndices
	signedNumber
	alignAndOffset
	fourBytes
	eightBytes
	labelList
)

// operands knows the scalar instructions that Go's assembler can write.
func (op opcode) operands() operands {
	switch op {
	case opUnreachable, opNop, opElse, opEnd, opReturn, opDrop, opSelect:
		return none
	case opBlock, opLoop, opIf, opBr, opBrIf, opCall, opMemorySize, opMemoryGrow, opMemoryFill,
		opLocalGet, opLocalSet, opLocalTee, opGlobalGet, opGlobalSet:
		return oneIndex
	case opCallIndirect, opMemoryCopy:
		return twoIndices
	case opI32Const, opI64Const:
		return signedNumber
	case opF32Const:
		return fourBytes
	case opF64Const:
		return eightBytes
	case opBrTable:
		return labelList
	}
	switch {
	case op >= opI32Load && op <= opI64Store32:
		return alignAndOffset
	case op >= opI32Eqz && op <= opI64Extend32S, op >= opFirstTruncSat && op <= opLastTruncSat:
		return none
	}
	return unknown
}

// instructions reads all that is left, and leaves out the nops.
func (r *reader) instructions() []instruction {
	var code []instruction
	for r.more() {
		if in := r.instruction(); in.op != opNop {
			code = append(code, in)
		}
	}
	return code
}

func (r *reader) instruction() instruction {
	in := instruction{op: opcode(r.byte())}
	if in.op == opPrefix {
		in.op = opPrefix<<8 | opcode(r.byte())
	}
	switch in.op.operands() {
	case unknown:
		r.fail()
	case oneIndex:
		in.value = int64(r.unsigned())
	case twoIndices:
		in.value, in.other = int64(r.unsigned()), r.unsigned()
	case signedNumber:
		in.value = r.signed()
	case alignAndOffset:
		in.other, in.value = r.unsigned(), int64(r.unsigned())
	case fourBytes:
		in.value = r.littleEndian(4)
	case eightBytes:
		in.value = r.littleEndian(8)
	case labelList:
		for range r.count() + 1 {
			in.labels = append(in.labels, int(r.unsigned()))
		}
	}
	return in
}

func (in instruction) appendTo(out []byte) []byte {
	if in.op > opPrefix {
		out = append(out, byte(opPrefix))
	}
	out = append(out, byte(in.op))
	switch in.op.operands() {
	case oneIndex:
		out = binary.AppendUvarint(out, uint64(in.value))
	case twoIndices:
		out = binary.AppendUvarint(binary.AppendUvarint(out, uint64(in.value)), in.other)
	case signedNumber:
		out = appendSigned(out, in.value)
	case alignAndOffset:
		out = binary.AppendUvarint(binary.AppendUvarint(out, in.other), uint64(in.value))
	case fourBytes:
		out = binary.LittleEndian.AppendUint32(out, uint32(in.value))
	case eightBytes:
		out = binary.LittleEndian.AppendUint64(out, uint64(in.value))
	case labelList:
		out = binary.AppendUvarint(out, uint64(len(in.labels)-1))
		for _, depth := range in.labels {
			out = binary.AppendUvarint(out, uint64(depth))
		}
	}
	return out
}

func op(op opcode) instruction                { return instruction{op: op} }
func with(op opcode, value int64) instruction { return instruction{op: op, value: value} }

func same(a, b instruction) bool { return a.is(b.op, b.value) }

// cutPrefix is [strings.CutPrefix] for instructions, and cutSuffix likewise.
func cutPrefix(code []instruction, prefix ...instruction) ([]instruction, bool) {
	if len(code) < len(prefix) || !slices.EqualFunc(code[:len(prefix)], prefix, same) {
		return code, false
	}
	return code[len(prefix):], true
}

func cutSuffix(code []instruction, suffix ...instruction) ([]instruction, bool) {
	start := len(code) - len(suffix)
	if start < 0 || !slices.EqualFunc(code[start:], suffix, same) {
		return code, false
	}
	return code[:start], true
}
