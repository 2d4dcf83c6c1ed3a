package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
)

// neon is the backend for arm64. avo has none, so it does its own register
// allocation. Go's assembler lacks most vector arithmetic, which is encoded as words.
type neon struct {
	bytes.Buffer
	registers map[*value]int
	skips     int
}

// R16, R17, V30 and V31 are scratch for single instructions of the list.
const (
	scratchA, scratchB = 30, 31
)

func (n *neon) text() ([]byte, error) {
	return append([]byte("#include \"go_asm.h\"\n#include \"textflag.h\"\n"), n.Bytes()...), nil
}

func (n *neon) add(name string, code []instr) {
	n.fits(code)
	fmt.Fprintf(n, "\n// func %s(j *Job)\nTEXT ·%[1]s(SB), NOSPLIT, $0-8\n", name)
	for _, in := range code {
		if !n.scalarOp(in) && !n.memoryOp(in) {
			n.vectorOp(in)
		}
	}
	n.line("RET")
}

// fits gives each value one register from its first mention to its last, or to
// the end of any loop that it enters from outside. A result never shares one with an input.
func (n *neon) fits(code []instr) bool {
	first, last, labels := map[*value]int{}, map[*value]int{}, map[string]int{}
	var values []*value
	for i, in := range code {
		for _, v := range append([]*value{in.out, in.out2}, in.in...) {
			if _, seen := last[v]; v != nil && !seen {
				first[v], values = i, append(values, v)
			}
			last[v] = i
		}
		if in.op == opLabel {
			labels[in.name] = i
		} else if top, backward := labels[in.name]; backward {
			for _, v := range values {
				if first[v] < top && last[v] > top {
					last[v] = i
				}
			}
		}
	}
	n.registers = map[*value]int{}
	var scalarsBusy [16]int
	var vectorsBusy [scratchA]int
	for _, v := range values {
		busyUntil := vectorsBusy[:]
		if v.class == scalar {
			busyUntil = scalarsBusy[:]
		}
		r := slices.IndexFunc(busyUntil, func(end int) bool { return end <= first[v] })
		if r < 0 {
			return false
		}
		n.registers[v], busyUntil[r] = r, last[v]+1
	}
	return true
}

func (n *neon) line(format string, args ...any) { fmt.Fprintf(n, "\t"+format+"\n", args...) }

// encoding is a vector instruction with its register fields zero.
type encoding struct {
	name string
	bits uint32
}

func (n *neon) word(e encoding, out int, in ...int) {
	bits, text := e.bits|uint32(out), fmt.Sprintf("%s v%d", e.name, out)
	for i, r := range in {
		bits, text = bits|uint32(r)<<[]int{5, 16}[i], fmt.Sprintf("%s, v%d", text, r)
	}
	n.line("WORD $%#08x // %s", bits, text)
}

func (n *neon) operands(in instr) (out, a, b, c int) {
	var r [4]int
	for i, v := range append([]*value{in.out}, in.in[:min(len(in.in), 3)]...) {
		r[i] = n.registers[v]
	}
	return r[0], r[1], r[2], r[3]
}

func (n *neon) scalarOp(in instr) bool {
	out, a, b, _ := n.operands(in)
	if name, ok := map[op]string{opAdd: "ADD", opSub: "SUB", opMul: "MUL", opOr: "ORR", opAnd: "AND", opAndNot: "BIC"}[in.op]; ok {
		n.line("%s R%d, R%d, R%d", name, b, a, out)
		return true
	}
	if name, ok := map[op]string{opPlus: "ADD", opShl: "LSL", opShr: "LSR", opKeep: "AND"}[in.op]; ok {
		n.line("%s $%d, R%d, R%d", name, in.imm, a, out)
		return true
	}
	switch in.op {
	case opJob:
		n.line("MOVD j+0(FP), R%d", out)
	case opField:
		n.line("MOVD (%s+%d)(R%d), R%d", in.name, in.imm, a, out)
	case opField32:
		n.line("MOVWU (%s+%d)(R%d), R%d", in.name, in.imm, a, out)
	case opField16:
		n.line("MOVHU (%s+%d)(R%d), R%d", in.name, in.imm, a, out)
	case opMin:
		n.line("CMP R%d, R%d", b, a)
		n.line("CSEL LT, R%d, R%d, R%d", a, b, out)
	case opMax:
		n.line("CMP R%d, R%d", b, a)
		n.line("CSEL GT, R%d, R%d, R%d", a, b, out)
	case opNumber:
		n.line("MOVD $%d, R%d", in.imm, out)
	case opElement:
		n.line("ADD R%d<<2, R%d, R%d", b, a, out)
	case opFlag:
		n.line("CMP $0, R%d", a)
		n.line("CSET NE, R%d", out)
	case opLoad32:
		n.line("MOVWU (R%d), R%d", a, out)
	case opStore32:
		n.line("MOVW R%d, (R%d)", b, a)
	case opSetField:
		n.line("MOVD R%d, %s(R%d)", b, in.name, a)
	case opSetField32:
		n.line("MOVW R%d, %s(R%d)", b, in.name, a)
	case opAssign:
		if in.out.class == scalar {
			n.line("MOVD R%d, R%d", a, out)
		} else {
			n.move(a, out)
		}
	case opLabel:
		fmt.Fprintf(n, "%s:\n", in.name)
	case opJump:
		n.line("B %s", in.name)
	case opJumpLess:
		n.line("CMP R%d, R%d", b, a)
		n.line("BLT %s", in.name)
	case opJumpZero:
		n.line("CBZ R%d, %s", a, in.name)
	case opJumpNonZero:
		n.line("CBNZ R%d, %s", a, in.name)
	default:
		return false
	}
	return true
}

func (n *neon) move(from, to int) { n.line("VMOV V%d.B16, V%d.B16", from, to) }

// choose sets out to a where lanes is set, and to b elsewhere.
func (n *neon) choose(out, a, b, lanes int) {
	n.move(lanes, out)
	n.line("VBSL V%d.B16, V%d.B16, V%d.B16", b, a, out)
}

// masked runs whole if all of lanes are set, and otherwise single for each that
// is, with its address in R16. NEON has no masked loads or stores.
func (n *neon) masked(address, lanes int, whole func(), single func(lane int)) {
	n.skips++
	n.word(encoding{"uminv.4s", 0x6eb1a800}, scratchA, lanes)
	n.line("VMOV V%d.S[0], R17", scratchA)
	n.line("CBZ R17, some%d", n.skips)
	whole()
	n.line("B done%d", n.skips)
	fmt.Fprintf(n, "some%d:\n", n.skips)
	for lane := range 4 {
		n.line("VMOV V%d.S[%d], R17", lanes, lane)
		n.line("CBZ R17, 3(PC)")
		n.line("ADD $%d, R%d, R16", 4*lane, address)
		single(lane)
	}
	fmt.Fprintf(n, "done%d:\n", n.skips)
}

func (n *neon) memoryOp(in instr) bool {
	out, a, b, c := n.operands(in)
	load := func() { n.line("VLD1 (R%d), [V%d.S4]", a, out) }
	store := func(v int) { n.line("VST1 [V%d.S4], (R%d)", v, a) }
	indexed := func(lane int) {
		n.line("VMOV V%d.S[%d], R16", b, lane)
		n.line("ADD R16<<2, R%d, R16", a)
	}
	switch in.op {
	case opLoad:
		load()
	case opStore:
		store(b)
	case opLoadMasked:
		n.line("VMOVI $0, V%d.B16", out)
		n.masked(a, b, load, func(lane int) { n.line("VLD1 (R16), V%d.S[%d]", out, lane) })
	case opStoreMasked:
		n.masked(a, c, func() { store(b) }, func(lane int) { n.line("VST1 V%d.S[%d], (R16)", b, lane) })
	case opStoreMerged:
		n.choose(scratchA, b, n.registers[in.in[3]], c)
		store(scratchA)
	case opPrefetch:
		n.line("PRFM (R%d), PLDL1KEEP", a)
	case opGather:
		for lane := range 4 {
			indexed(lane)
			n.line("VLD1 (R16), V%d.S[%d]", out, lane)
		}
	case opGatherPairs:
		for lane := range 4 {
			indexed(lane)
			n.line("VLD1 (R16), V%d.D[%d]", scratchA+lane/2, lane%2)
		}
		n.line("VUZP1 V%d.S4, V%d.S4, V%d.S4", scratchB, scratchA, out)
		n.line("VUZP2 V%d.S4, V%d.S4, V%d.S4", scratchB, scratchA, n.registers[in.out2])
	case opCompress:
		for lane := range 4 {
			n.line("VST1 V%d.S[%d], (R%d)", b, lane, a)
			n.line("VMOV V%d.S[%d], R16", c, lane)
			n.line("AND $4, R16")
			n.line("ADD R16, R%d", a)
		}
	default:
		return false
	}
	return true
}

func (n *neon) literal(low, high uint64, out int) {
	n.line("VMOVQ $%#016x, $%#016x, V%d", low, high, out)
}

func (n *neon) vectorOp(in instr) {
	out, a, b, c := n.operands(in)
	encodings := map[op]encoding{
		opVAnd: {"and", 0x4e201c00}, opVOr: {"orr", 0x4ea01c00}, opVXor: {"eor", 0x6e201c00}, opVAndNot: {"bic", 0x4e601c00},
		opVAdd: {"add.4s", 0x4ea08400}, opVSub: {"sub.4s", 0x6ea08400}, opVMul: {"mul.4s", 0x4ea09c00},
		opVMin: {"smin.4s", 0x4ea06c00}, opVMax: {"smax.4s", 0x4ea06400},
		opVShlBy: {"ushl.4s", 0x6ea04400}, opVShrBy: {"ushl.4s", 0x6ea04400}, opVSarBy: {"sshl.4s", 0x4ea04400},
		opShuffle: {"tbl", 0x4e000000},
		opAdd16:   {"add.8h", 0x4e608400}, opSub16: {"sub.8h", 0x6e608400}, opMulRound16: {"sqrdmulh.8h", 0x6e60b400},
		opAddBytes: {"uqadd.16b", 0x6e200c00}, opSubBytes: {"uqsub.16b", 0x6e202c00}, opMaxBytes: {"umax.16b", 0x6e206400},
		opFAdd: {"fadd", 0x4e20d400}, opFSub: {"fsub", 0x4ea0d400}, opFMul: {"fmul", 0x6e20dc00}, opFDiv: {"fdiv", 0x6e20fc00},
		opFMin: {"fmin", 0x4ea0f400}, opFMax: {"fmax", 0x4e20f400}, opFSqrt: {"fsqrt", 0x6ea1f800},
		opToFloat: {"scvtf", 0x4e21d800}, opTruncate: {"fcvtzs", 0x4ea1b800}, opRound: {"fcvtns", 0x4e21a800},
		opEqual: {"cmeq.4s", 0x6ea08c00}, opGreater: {"cmgt.4s", 0x4ea03400}, opOverlap: {"cmtst.4s", 0x4ea08c00},
		opFAtMost: {"fcmge", 0x6e20e400},
	}
	laneBits := func() { n.literal(2<<32|1, 8<<32|4, scratchB) }
	splatNumber := func(number uint32, to int) {
		n.line("MOVD $%#x, R16", number)
		n.line("VDUP R16, V%d.S4", to)
	}
	switch e := encodings[in.op]; in.op {
	case opSplatField:
		n.line("MOVWU (%s+%d)(R%d), R16", in.name, in.imm, a)
		n.line("VDUP R16, V%d.S4", out)
	case opSplatAt:
		n.line("VLD1R (R%d), [V%d.S4]", a, out)
	case opSplatNumber:
		splatNumber(uint32(in.imm), out)
	case opPattern:
		n.literal(binary.LittleEndian.Uint64([]byte(in.name)), binary.LittleEndian.Uint64([]byte(in.name[8:])), out)
	case opIota:
		n.literal(1<<32, 3<<32|2, out)
	case opSplat:
		n.line("VDUP R%d, V%d.S4", a, out)
	case opFirstLane:
		n.line("VMOV V%d.S[0], R%d", a, out)
	case opVShl:
		n.line("VSHL $%d, V%d.S4, V%d.S4", in.imm, a, out)
	case opVShr:
		n.line("VUSHR $%d, V%d.S4, V%d.S4", in.imm, a, out)
	case opVSar:
		n.word(encoding{fmt.Sprintf("sshr.4s #%d", in.imm), 0x4f000400 | uint32(64-in.imm)<<16}, out, a)
	case opShl16:
		n.line("VSHL $%d, V%d.H8, V%d.H8", in.imm, a, out)
	case opShr16:
		n.line("VUSHR $%d, V%d.H8, V%d.H8", in.imm, a, out)
	case opVShrBy, opVSarBy: // a shift left by a negative amount
		n.word(encoding{"neg.4s", 0x6ea0b800}, scratchA, b)
		n.word(e, out, a, scratchA)
	case opPermute: // lane numbers become the numbers of their four bytes
		splatNumber(3, scratchA)
		n.word(encodings[opVAnd], scratchA, scratchA, b)
		splatNumber(0x04040404, scratchB)
		n.word(encodings[opVMul], scratchA, scratchA, scratchB)
		splatNumber(0x03020100, scratchB)
		n.word(encodings[opVAdd], scratchA, scratchA, scratchB)
		n.word(encodings[opShuffle], out, a, scratchA)
	case opMulBytes: // (x + ((x+128)>>8) + 128) >> 8
		for half, suffix := range []string{"", "2"} {
			upper := uint32(half) << 30
			n.word(encoding{"umull" + suffix, 0x2e20c000 | upper}, scratchA, a, b)
			n.word(encoding{"urshr.8h #8", 0x6f182400}, scratchB, scratchA)
			n.word(encoding{"raddhn" + suffix, 0x2e204000 | upper}, out, scratchA, scratchB)
		}
	case opMaskOf:
		n.line("VDUP R%d, V%d.S4", a, scratchA)
		laneBits()
		n.word(encodings[opOverlap], out, scratchA, scratchB)
	case opBitsOf:
		laneBits()
		n.word(encodings[opVAnd], scratchA, a, scratchB)
		n.line("VADDV V%d.S4, V%[1]d", scratchA)
		n.line("VMOV V%d.S[0], R%d", scratchA, out)
	case opFAtMost:
		n.word(e, out, b, a)
	case opSelect:
		n.choose(out, a, b, c)
	default:
		if e.bits == 0 {
			panic(fmt.Sprint("no NEON code for op ", in.op))
		}
		n.word(e, out, []int{a, b}[:len(in.in)]...)
	}
}
