package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

// x86 is the backend for AVX2 and, if wide, AVX-512.
type x86 struct {
	*build.Context // of the kernel being added
	wide           bool
	registers      map[*value]reg.Register
	folded         map[*value]instr
	sections       []ir.Section
	constants      []byte
}

func newX86(wide bool) *x86 { return &x86{wide: wide} }

func (x *x86) fits(code []instr) bool { return x.compile("trial", code) != nil }

func (x *x86) add(name string, code []instr) { x.sections = append(x.sections, x.compile(name, code)) }

// foldAddresses finds the elements that are only ever accessed, so that each access
// can work out the address for itself.
func foldAddresses(code []instr) map[*value]instr {
	accesses := []op{opLoad, opStore, opLoadMasked, opStoreMasked, opStoreMerged, opLoad32, opSplatAt, opPrefetch}
	folded := map[*value]instr{}
	for i, def := range code {
		if def.op != opElement || def.out.fixed || def.out == def.in[0] {
			continue
		}
		ok, disturbed := true, false
		for _, in := range code[i+1:] {
			if uses := slices.Contains(in.in, def.out); uses && (disturbed || !slices.Contains(accesses, in.op)) {
				ok = false
			}
			disturbed = disturbed || in.op == opLabel || slices.Contains(def.in, in.out)
		}
		if ok {
			folded[def.out] = def
		}
	}
	return folded
}

func (x *x86) address(v *value) operand.Mem {
	if def, ok := x.folded[v]; ok {
		return operand.Mem{Base: x.reg(def.in[0]), Index: x.reg(def.in[1]), Scale: 4}
	}
	return operand.Mem{Base: x.reg(v)}
}

// compile returns nil if the code needs too many registers.
func (x *x86) compile(name string, code []instr) *ir.Function {
	x.folded = foldAddresses(code)
	x.Context, x.registers = build.NewContext(), map[*value]reg.Register{}
	x.Function(name)
	x.Attributes(attr.NOSPLIT)
	x.SignatureExpr("func(j *byte)")
	for _, in := range code {
		if _, folded := x.folded[in.out]; !folded && !x.scalarOp(in) && !x.memoryOp(in) && !x.maskOp(in) {
			x.vectorOp(in)
		}
	}
	x.VZEROUPPER()
	x.RET()
	file, err := x.Result()
	if err != nil {
		panic(fmt.Sprintf("%s: %v", name, err))
	}
	if pass.Compile.Execute(file) != nil {
		return nil
	}
	// avo hands out all 32 vector registers, but AVX2 has 16.
	for _, id := range file.Functions()[0].Allocation {
		if !x.wide && id.Kind() == reg.KindVector && id.Index() >= 16 {
			return nil
		}
	}
	f := file.Functions()[0]
	f.Nodes = slices.DeleteFunc(f.Nodes, func(n ir.Node) bool { // a move to where the value already is
		in, ok := n.(*ir.Instruction)
		return ok && slices.Contains([]string{"MOVQ", "VMOVDQU", "VMOVDQU32"}, in.Opcode) && len(in.Operands) == 2 && in.Operands[0].Asm() == in.Operands[1].Asm()
	})
	return f
}

const poolName = "constants"

func (x *x86) text() ([]byte, error) {
	pool := ir.NewStaticGlobal(poolName)
	pool.Attributes = attr.RODATA | attr.NOPTR
	for at := 0; at < len(x.constants); at += 8 {
		pool.Append(operand.U64(binary.LittleEndian.Uint64(x.constants[at:])))
	}
	file := &ir.File{Includes: []string{"go_asm.h", "textflag.h"}, Sections: append(x.sections, pool)}
	text, err := printer.NewGoAsm(printer.Config{}).Print(file)
	text = bytes.ReplaceAll(text, []byte("(j *byte)"), []byte("(j *Job)"))
	return text[max(bytes.Index(text, []byte("#include")), 0):], err
}

// constant returns where some bytes are in the file's pool, which keeps each aligned.
func (x *x86) constant(data []byte) operand.Mem {
	data = append(data, make([]byte, -len(data)&7)...)
	align := min(len(data), 64)
	at := 0
	for ; at < len(x.constants); at += align {
		if bytes.HasPrefix(x.constants[at:], data) {
			break
		}
	}
	if at >= len(x.constants) {
		x.constants = append(append(x.constants, make([]byte, at-len(x.constants))...), data...)
	}
	return operand.NewDataAddr(operand.NewStaticSymbol(poolName), at)
}

// table returns a constant vector whose lanes are f of their number.
func (x *x86) table(f func(lane int) int) operand.Mem {
	var data []byte
	for lane := range map[bool]int{false: 8, true: 16}[x.wide] {
		data = binary.LittleEndian.AppendUint32(data, uint32(f(lane)))
	}
	return x.constant(data)
}

func (x *x86) newVector() reg.VecVirtual {
	if x.wide {
		return x.ZMM()
	}
	return x.YMM()
}

func (x *x86) reg(v *value) reg.Register {
	if x.registers[v] == nil {
		switch {
		case v.class == scalar:
			x.registers[v] = x.GP64()
		case v.class == mask && x.wide:
			x.registers[v] = x.K()
		default:
			x.registers[v] = x.newVector()
		}
	}
	return x.registers[v]
}

// operands returns an instruction's result and up to three inputs.
func (x *x86) operands(in instr) (out, a, b, c reg.Register) {
	var r [4]reg.Register
	for i, v := range append([]*value{in.out}, in.in[:min(len(in.in), 3)]...) {
		if v != nil {
			r[i] = x.reg(v)
		}
	}
	return r[0], r[1], r[2], r[3]
}

func low32(r reg.Register) reg.Register { return r.(reg.GP).As32() }
func xmm(r reg.Register) reg.Register   { return r.(reg.Vec).AsX() }
func ymm(r reg.Register) reg.Register   { return r.(reg.Vec).AsY() }

func jobField(in instr, job reg.Register) operand.Mem {
	return operand.Mem{Symbol: operand.Symbol{Name: in.name}, Disp: in.imm, Base: job}
}

func (x *x86) move(from, to operand.Op) {
	if x.wide {
		x.VMOVDQU32(from, to)
	} else {
		x.VMOVDQU(from, to)
	}
}

func (x *x86) scalarOp(in instr) bool {
	out, a, b, _ := x.operands(in)
	inPlace := func(apply func(operand.Op, operand.Op), with operand.Op) {
		if out != a {
			x.MOVQ(a, out)
		}
		apply(with, out)
	}
	two := func(f func(...operand.Op)) func(operand.Op, operand.Op) {
		return func(from, to operand.Op) { f(from, to) }
	}
	label := operand.LabelRef(in.name)
	switch in.op {
	case opJob:
		x.Load(x.Param("j"), out)
	case opField:
		x.MOVQ(jobField(in, a), out)
	case opField32:
		x.MOVL(jobField(in, a), low32(out))
	case opField16:
		x.MOVWLZX(jobField(in, a), low32(out))
	case opNumber:
		x.MOVQ(operand.U32(in.imm), out)
	case opAdd:
		x.LEAQ(operand.Mem{Base: a, Index: b, Scale: 1}, out)
	case opElement:
		x.LEAQ(operand.Mem{Base: a, Index: b, Scale: 4}, out)
	case opPlus:
		x.LEAQ(operand.Mem{Base: a, Disp: in.imm}, out)
	case opSub:
		inPlace(x.SUBQ, b)
	case opMul:
		inPlace(two(x.IMULQ), b)
	case opMin:
		x.CMPQ(a, b)
		inPlace(x.CMOVQGT, b)
	case opMax:
		x.CMPQ(a, b)
		inPlace(x.CMOVQLT, b)
	case opOr:
		inPlace(x.ORQ, b)
	case opAnd:
		inPlace(x.ANDQ, b)
	case opAndNot:
		x.ANDNQ(a, b, out)
	case opShl:
		inPlace(two(x.SHLQ), operand.U8(in.imm))
	case opShr:
		inPlace(two(x.SHRQ), operand.U8(in.imm))
	case opKeep:
		inPlace(x.ANDQ, operand.U32(in.imm))
	case opFlag:
		x.MOVQ(a, out)
		x.NEGQ(out)
		x.SHRQ(operand.U8(63), out)
	case opLoad32:
		x.MOVL(x.address(in.in[0]), low32(out))
	case opStore32:
		x.MOVL(low32(b), operand.Mem{Base: a})
	case opSetField:
		x.MOVQ(b, jobField(in, a))
	case opSetField32:
		x.MOVL(low32(b), jobField(in, a))
	case opAssign:
		if in.out.class == scalar {
			x.MOVQ(a, out)
		} else {
			x.move(a, out)
		}
	case opLabel:
		x.Label(in.name)
	case opJump:
		x.JMP(label)
	case opJumpLess:
		x.CMPQ(a, b)
		x.JL(label)
	case opJumpZero:
		x.TESTQ(a, a)
		x.JZ(label)
	case opJumpNonZero:
		x.TESTQ(a, a)
		x.JNZ(label)
	default:
		return false
	}
	return true
}

func (x *x86) memoryOp(in instr) bool {
	out, a, b, c := x.operands(in)
	if len(in.in) == 0 {
		return false
	}
	at := x.address(in.in[0])
	switch in.op {
	case opLoad:
		x.move(at, out)
	case opStore:
		x.move(b, at)
	case opLoadMasked:
		if x.wide {
			x.VMOVDQU32_Z(at, b, out)
		} else {
			x.VPMASKMOVD(at, b, out)
		}
	case opStoreMasked, opStoreMerged:
		switch {
		case x.wide:
			x.VMOVDQU32(b, c, at)
		case in.op == opStoreMasked:
			x.VPMASKMOVD(b, c, at)
		default: // a masked store is slow on many AMD processors
			merged := x.YMM()
			x.VBLENDVPS(c, b, x.reg(in.in[3]), merged)
			x.move(merged, at)
		}
	case opPrefetch:
		x.PREFETCHT0(at)
	case opGather:
		x.gather(x.VPGATHERDD, a, b, out)
	case opGatherPairs:
		x.gatherPairs(a, b, out, x.reg(in.out2))
	case opCompress:
		x.compress(a, b, c)
	default:
		return false
	}
	return true
}

func (x *x86) gather(instruction func(a, b, out operand.Op), base, index, out reg.Register) {
	from := operand.Mem{Base: base, Index: index, Scale: 4}
	// Zeroing the result frees the gather from waiting on the register's last use.
	if x.wide {
		all := x.K()
		x.KXNORW(reg.K0, reg.K0, all)
		x.VPXORD(out, out, out)
		instruction(from, all, out)
	} else {
		all := x.YMM()
		x.VPXOR(out, out, out)
		x.VPCMPEQD(out, out, all)
		instruction(all, from, out)
	}
}

func (x *x86) gatherPairs(base, index, left, right reg.Register) {
	low, high, upper := x.newVector(), x.newVector(), x.newVector()
	if x.wide {
		x.VEXTRACTI64X4(operand.U8(1), index, upper.AsY())
		x.gather(x.VPGATHERDQ, base, ymm(index), low)
		x.gather(x.VPGATHERDQ, base, upper.AsY(), high)
		for i, out := range []reg.Register{left, right} {
			x.move(x.table(func(lane int) int { return 2*lane + i }), out)
			x.VPERMI2D(high, low, out)
		}
		return
	}
	// Lanes 0, 1, 4, 5 first, so that the in-lane shuffles below leave them in order.
	sorted := x.YMM()
	x.VPERMQ(operand.U8(0b11_01_10_00), index, sorted)
	x.VEXTRACTI128(operand.U8(1), sorted, upper.AsX())
	x.gather(x.VPGATHERDQ, base, sorted.AsX(), low)
	x.gather(x.VPGATHERDQ, base, upper.AsX(), high)
	x.VSHUFPS(operand.U8(0b10_00_10_00), high, low, left)
	x.VSHUFPS(operand.U8(0b11_01_11_01), high, low, right)
}

func (x *x86) compress(address, v, lanes reg.Register) {
	packed, count := x.newVector(), x.GP64()
	x.bitsOf(lanes, count)
	if x.wide { // in place: on AMD, the forms that zero or store are several times slower
		x.move(v, packed)
		x.VPCOMPRESSD(packed, lanes, packed)
	} else {
		var orders []byte
		for set := range uint(256) {
			var order [8]byte
			for i := 0; set != 0; i, set = i+1, set&(set-1) {
				order[i] = byte(bits.TrailingZeros(set))
			}
			orders = append(orders, order[:]...)
		}
		table := x.GP64()
		x.LEAQ(x.constant(orders), table)
		x.VPMOVZXBD(operand.Mem{Base: table, Index: count, Scale: 8}, packed)
		x.VPERMD(v, packed, packed)
	}
	x.move(packed, operand.Mem{Base: address})
	x.POPCNTQ(count, count)
	x.LEAQ(operand.Mem{Base: address, Index: count, Scale: 4}, address)
}

func (x *x86) bitsOf(lanes, out reg.Register) {
	if x.wide {
		x.KMOVW(lanes, low32(out))
	} else {
		x.VMOVMSKPS(lanes, low32(out))
	}
}

func (x *x86) splat(from, out reg.Register) {
	if x.wide {
		x.VPBROADCASTD(low32(from), out)
	} else {
		x.VMOVD(low32(from), xmm(out))
		x.VPBROADCASTD(xmm(out), out)
	}
}

// maskOp keeps an AVX2 mask in the top bit of each lane, which is all that its users look at.
func (x *x86) maskOp(in instr) bool {
	out, a, b, c := x.operands(in)
	switch {
	case in.op == opMaskOf && x.wide:
		x.KMOVW(low32(a), out)
	case in.op == opMaskOf:
		x.splat(a, out)
		x.VPSLLVD(x.table(func(lane int) int { return 31 - lane }), out, out)
	case in.op == opBitsOf:
		x.bitsOf(a, out)
	case in.op == opEqual:
		x.VPCMPEQD(b, a, out)
	case in.op == opGreater:
		x.VPCMPGTD(b, a, out)
	case in.op == opOverlap && x.wide:
		x.VPTESTMD(b, a, out)
	case in.op == opOverlap:
		both, zero := x.YMM(), x.YMM()
		x.VPAND(b, a, both)
		x.VPXOR(both, both, zero)
		x.VPCMPEQD(zero, both, both)
		x.VPCMPEQD(zero, both, out)
	case in.op == opFAtMost:
		x.VCMPPS(operand.U8(2), b, a, out)
	case in.op == opSelect && x.wide:
		x.VPBLENDMD(a, b, c, out)
	case in.op == opSelect:
		x.VBLENDVPS(c, a, b, out)
	default:
		return false
	}
	return true
}

func (x *x86) vectorOp(in instr) {
	out, a, b, c := x.operands(in)
	type instruction = func(...operand.Op)
	either := func(narrow func(a, b, out operand.Op), wide instruction) instruction {
		if x.wide {
			return wide
		}
		return func(ops ...operand.Op) { narrow(ops[0], ops[1], ops[2]) }
	}
	twoInputs := map[op]instruction{
		opVAnd: either(x.VPAND, x.VPANDD), opVOr: either(x.VPOR, x.VPORD), opVXor: either(x.VPXOR, x.VPXORD),
		opVAdd: x.VPADDD, opVSub: x.VPSUBD, opVMul: x.VPMULLD, opVMin: x.VPMINSD, opVMax: x.VPMAXSD,
		opVShlBy: x.VPSLLVD, opVShrBy: x.VPSRLVD, opVSarBy: x.VPSRAVD, opShuffle: x.VPSHUFB,
		opAdd16: x.VPADDW, opSub16: x.VPSUBW, opMul16: x.VPMULLW, opMulHigh16: x.VPMULHUW, opMulRound16: x.VPMULHRSW,
		opAddBytes: x.VPADDUSB, opSubBytes: x.VPSUBUSB, opMaxBytes: x.VPMAXUB,
		opFAdd: x.VADDPS, opFSub: x.VSUBPS, opFMul: x.VMULPS, opFDiv: x.VDIVPS, opFMin: x.VMINPS, opFMax: x.VMAXPS,
	}
	swapped := map[op]instruction{opVAndNot: either(x.VPANDN, x.VPANDND), opPermute: x.VPERMD}
	shifts := map[op]instruction{opVShl: x.VPSLLD, opVShr: x.VPSRLD, opVSar: x.VPSRAD, opShl16: x.VPSLLW, opShr16: x.VPSRLW}
	oneInput := map[op]instruction{opFSqrt: x.VSQRTPS, opToFloat: x.VCVTDQ2PS, opTruncate: x.VCVTTPS2DQ, opRound: x.VCVTPS2DQ}
	switch o := in.op; {
	case twoInputs[o] != nil:
		twoInputs[o](b, a, out)
	case swapped[o] != nil:
		swapped[o](a, b, out)
	case shifts[o] != nil:
		shifts[o](operand.U8(in.imm), a, out)
	case oneInput[o] != nil:
		oneInput[o](a, out)
	case o == opJoin16:
		x.move(a, out)
		x.VPSHUFB(x.reg(in.in[3]), b, c, out)
	case o == opHighBytes:
		x.KMOVQ(x.constant(bytes.Repeat([]byte{0b10101010}, 8)), out)
	case o == opLogic:
		x.move(a, out)
		x.VPTERNLOGD(operand.U8(in.imm), c, b, out)
	case o == opSplatAt:
		x.VPBROADCASTD(x.address(in.in[0]), out)
	case o == opSplatField:
		x.VPBROADCASTD(jobField(in, a), out)
	case o == opSplatNumber:
		x.VPBROADCASTD(x.constant(binary.LittleEndian.AppendUint32(nil, uint32(in.imm))), out)
	case o == opPattern && x.wide:
		x.VBROADCASTI32X4(x.constant([]byte(in.name)), out)
	case o == opPattern:
		x.VBROADCASTI128(x.constant([]byte(in.name)), out)
	case o == opIota:
		x.move(x.table(func(lane int) int { return lane }), out)
	case o == opSplat:
		x.splat(a, out)
	case o == opFirstLane:
		x.VMOVD(xmm(a), low32(out))
	default:
		panic(fmt.Sprint("no x86 code for op ", o))
	}
}
