package main

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/reg"

	code "github.com/multiplane2d/multiplane/render/shadercode"
)

func (x *x86) addShading(symbol string, list []instr) error {
	x.Context, x.registers, x.folded = build.NewContext(), map[*value]reg.Register{}, nil
	x.Function(symbol)
	x.Attributes(attr.NOSPLIT)
	if isEntry(symbol) {
		x.SignatureExpr("func(j *byte)")
	}
	pinned := []reg.Register{reg.R8, reg.R9, reg.R10, reg.R11, reg.R12}
	size := reg.S256
	if x.wide {
		size = reg.S512
	}
	for i := range len(list[0].in) - len(pinned) {
		pinned = append(pinned, reg.Vector.Lookup(reg.Index(i), size))
	}
	for i, v := range list[0].in {
		x.registers[v] = pinned[i]
	}
	for _, in := range list {
		if !x.shadingOp(in, pinned) && !x.scalarOp(in) && !x.memoryOp(in) && !x.maskOp(in) {
			x.vectorOp(in)
		}
	}
	file, err := x.Result()
	if err != nil {
		return fmt.Errorf("%s: %w", symbol, err)
	}
	f := file.Functions()[0]
	foldLoads(f)
	if err := pass.Compile.Execute(file); err != nil {
		return fmt.Errorf("%s: %w", symbol, err)
	}
	for _, id := range f.Allocation {
		if !x.wide && id.Kind() == reg.KindVector && id.Index() >= 16 {
			return fmt.Errorf("%s needs too many registers", symbol)
		}
	}
	x.sections = append(x.sections, f)
	return nil
}

// takesMemory matches the instructions whose first operand, after any immediate, may be in memory.
var takesMemory = regexp.MustCompile(`^V(ADDPS|SUBPS|MULPS|DIVPS|MINPS|MAXPS|CMPPS|PERMD|P(ADD|SUB|MULL|MINS|MAXS|CMPEQ|CMPGT)D|P(AND|ANDN|OR|XOR)D?)$`)

// foldLoads has each vector that is loaded for just one instruction read by that instruction.
func foldLoads(f *ir.Function) {
	all := f.Instructions()
	for _, load := range all {
		if load.Opcode != "VMOVDQU" && load.Opcode != "VMOVDQU32" || !operand.IsMem(load.Operands[0]) || reg.ToVirtual(load.Operands[1].(reg.Register)) == nil {
			continue
		}
		loaded := load.Operands[1]
		users := slices.DeleteFunc(slices.Clone(all), func(in *ir.Instruction) bool { return !slices.Contains(in.Inputs, loaded) })
		if len(users) != 1 || !takesMemory.MatchString(users[0].Opcode) {
			continue
		}
		user := users[0]
		first := slices.IndexFunc(user.Operands, operand.IsRegister)
		if user.Operands[first] == loaded && !slices.Contains(user.Operands[first+1:], loaded) && !slices.ContainsFunc(user.Operands, operand.IsMem) {
			user.Operands[first] = load.Operands[0]
			user.Inputs[slices.Index(user.Inputs, loaded)] = load.Operands[0]
			f.Nodes = slices.DeleteFunc(f.Nodes, func(n ir.Node) bool { return n == ir.Node(load) })
		}
	}
}

// leave ends a path through a kernel. Listing the shared registers as read keeps avo from handing them out.
func (x *x86) leave(opcode string, pinned []reg.Register, operands ...operand.Op) {
	inputs := slices.Clone(operands)
	for _, r := range pinned {
		inputs = append(inputs, r)
	}
	x.Instruction(&ir.Instruction{Opcode: opcode, Operands: operands, Inputs: inputs, IsTerminal: true})
}

func (x *x86) shadingOp(in instr, pinned []reg.Register) bool {
	out, a, b, c := x.operands(in)
	at := operand.Mem{Base: a, Disp: in.imm}
	switch in.op {
	case opPin:
	case opEnter:
		x.Load(x.Param("j"), a)
		x.LEAQ(operand.NewDataAddr(operand.Symbol{Name: shadingTable}, 0), b)
	case opDispatch:
		target := x.GP64()
		x.MOVQ(operand.Mem{Base: a, Index: b, Scale: 8}, target)
		x.leave("JMP", pinned, target)
	case opReturn:
		x.VZEROUPPER()
		x.leave("RET", nil)
	case opWordAt:
		x.MOVL(at, low32(out))
	case opPointerAt:
		x.MOVQ(at, out)
	case opLoadAt:
		x.move(at, out)
	case opStoreAt:
		x.move(b, at)
	case opFloor, opNearest:
		const quietly, down = 8, 1
		mode := map[op]operand.U8{opNearest: quietly, opFloor: quietly | down}[in.op]
		if x.wide {
			x.VRNDSCALEPS(mode, a, out)
		} else {
			x.VROUNDPS(mode, a, out)
		}
	case opFitInt:
		x.VCVTTPS2DQ(a, out)
	case opFLesser:
		x.VMINPS(b, a, out)
	case opFGreater:
		x.VMAXPS(b, a, out)
	case opMinUnsigned:
		x.VPMINUD(b, a, out)
	case opUnsignedToFloat:
		x.VCVTUDQ2PS(a, out)
	case opTruth:
		x.truth(code.Op(in.imm), a, b, out)
	case opChoose:
		x.choose(a, b, c, out)
	default:
		return false
	}
	return true
}

func (x *x86) truth(comparison code.Op, a, b, out reg.Register) {
	lanes := out
	if x.wide {
		lanes = x.K()
	}
	switch comparison {
	case code.Less:
		x.VPCMPGTD(a, b, lanes)
	case code.Equal:
		x.VPCMPEQD(b, a, lanes)
	default:
		x.VCMPPS(map[code.Op]operand.U8{code.FloatEqual: 0, code.FloatLess: 1, code.FloatAtMost: 2}[comparison], b, a, lanes)
	}
	if x.wide {
		x.VPMOVM2D(lanes, out)
	}
}

// choose lets AVX-512 work in place, on whichever input is the accumulator.
func (x *x86) choose(holds, yes, no, out reg.Register) {
	if !x.wide {
		x.VBLENDVPS(holds, yes, no, out)
		return
	}
	// The truth tables of VPTERNLOGD's three inputs, of which the first is also its result.
	const first, second, third = 0xf0, 0xcc, 0xaa
	choice := func(holds, yes, no operand.U8) operand.U8 { return holds&yes | no&^holds }
	switch out {
	case yes:
		x.VPTERNLOGD(choice(second, first, third), no, holds, out)
	case no:
		x.VPTERNLOGD(choice(second, third, first), yes, holds, out)
	default:
		if out != holds {
			x.move(holds, out)
		}
		x.VPTERNLOGD(choice(first, second, third), no, yes, out)
	}
}
