package main

import (
	"fmt"
	"math"

	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// addShading relies on fits, which gives the pinned values the first registers in their order.
func (n *neon) addShading(symbol string, list []instr) error {
	if !n.fits(append(list, list[0])) {
		return fmt.Errorf("%s needs too many registers", symbol)
	}
	if isEntry(symbol) {
		fmt.Fprintf(n, "\n// func %s(j *Job)\nTEXT ·%[1]s(SB), NOSPLIT, $0-8\n", symbol)
	} else {
		fmt.Fprintf(n, "\nTEXT %s(SB), NOSPLIT, $0\n", symbol)
	}
	for _, in := range list {
		if !n.shadingOp(in) && !n.scalarOp(in) && !n.memoryOp(in) {
			n.vectorOp(in)
		}
	}
	return nil
}

// shadingOp writes its result last, since that may be in the register of an input.
func (n *neon) shadingOp(in instr) bool {
	out, a, b, c := n.operands(in)
	greater := encoding{"fcmgt", 0x6ea0e400}
	pick := func(yes, no int) { // by the truth value in scratchA
		n.line("VBSL V%d.B16, V%d.B16, V%d.B16", no, yes, scratchA)
		n.move(scratchA, out)
	}
	switch in.op {
	case opPin:
	case opEnter:
		n.line("MOVD j+0(FP), R%d", a)
		n.line("MOVD $%s(SB), R%d", shadingTable, b)
	case opDispatch:
		n.line("MOVD (R%d)(R%d<<3), R16", a, b)
		n.line("B (R16)")
	case opReturn:
		n.line("RET")
	case opWordAt:
		n.line("MOVWU %d(R%d), R%d", in.imm, a, out)
	case opPointerAt:
		n.line("MOVD %d(R%d), R%d", in.imm, a, out)
	case opLoadAt:
		n.line("FMOVQ %d(R%d), F%d", in.imm, a, out)
	case opStoreAt:
		n.line("FMOVQ F%d, %d(R%d)", b, in.imm, a)
	case opFloor:
		n.word(encoding{"frintm", 0x4e219800}, out, a)
	case opNearest:
		n.word(encoding{"frintn", 0x4e218800}, out, a)
	case opFitInt: // The instruction saturates, and makes 0 of a NaN. What is not below 2^31 is made -2^31 first.
		n.line("MOVD $%#x, R16", math.Float32bits(1<<31))
		n.line("VDUP R16, V%d.S4", scratchB)
		n.word(greater, scratchA, scratchB, a)
		n.word(encoding{"fneg", 0x6ea0f800}, scratchB, scratchB)
		n.line("VBSL V%d.B16, V%d.B16, V%d.B16", scratchB, a, scratchA)
		n.word(encoding{"fcvtzs", 0x4ea1b800}, out, scratchA)
	case opFLesser:
		n.word(greater, scratchA, b, a)
		pick(a, b)
	case opFGreater:
		n.word(greater, scratchA, a, b)
		pick(a, b)
	case opChoose:
		n.move(a, scratchA)
		pick(b, c)
	case opMinUnsigned:
		n.word(encoding{"umin.4s", 0x6ea06c00}, out, a, b)
	case opUnsignedToFloat:
		n.word(encoding{"ucvtf", 0x6e21d800}, out, a)
	case opTruth: // NEON compares the other way round.
		n.word(map[code.Op]encoding{
			code.FloatLess: greater, code.FloatAtMost: {"fcmge", 0x6e20e400}, code.FloatEqual: {"fcmeq", 0x4e20e400},
			code.Less: {"cmgt.4s", 0x4ea03400}, code.Equal: {"cmeq.4s", 0x6ea08c00},
		}[code.Op(in.imm)], out, b, a)
	default:
		return false
	}
	return true
}
