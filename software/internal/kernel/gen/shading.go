package main

import (
	"fmt"
	"math"
	"slices"
	"unsafe"

	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// The shading kernels run compiled shaders. There is one for each form of instruction,
// and each ends by jumping to that of the next instruction. So the accumulator stays
// in registers all through a program.

// accumulatorVectors returns the width of the accumulator. It takes eight vectors to hide the latency
// of an operation. Sixteen hide more of the jump, and are 15% faster in BenchmarkShaders on AVX-512.
func accumulatorVectors(t target) int {
	if t.wide {
		return 16
	}
	return 8
}

// The ops that only shading kernels use. A truth value is a vector whose lanes have all their bits alike.
const (
	opPin      op = 1000 + iota // does nothing but keep its inputs in their registers
	opEnter                     // loads the job and the table of kernels
	opDispatch                  // jumps to kernel b of table a
	opReturn
	opWordAt    // the 32 bits at a + imm
	opPointerAt // the 64 bits there
	opLoadAt    // the vector there
	opStoreAt   // b
	opFloor
	opNearest
	opFitInt   // as shadercode.ToInt
	opFLesser  // a < b ? a : b
	opFGreater // a > b ? a : b
	opMinUnsigned
	opUnsignedToFloat // not on AVX2
	opTruth           // of the comparison imm, a shadercode.Op
	opChoose          // b where the truth value a holds, else c
)

// shadingKernel is a kernel with the registers that all of them share.
type shadingKernel struct {
	*kernel
	shared
	form code.Form
	// operands has the address of each varying operand, and the value of each uniform one.
	operands [3]*value
}

// shared is the values that keep their registers from kernel to kernel.
type shared struct {
	table, instruction, varyings, uniforms *value
	accumulator                            []*value
}

func newShadingKernel(t target) *shadingKernel {
	k := &shadingKernel{kernel: &kernel{target: t, job: &value{class: scalar}}}
	k.table, k.instruction = &value{class: scalar}, &value{class: scalar}
	k.varyings, k.uniforms = &value{class: scalar}, &value{class: scalar}
	for range accumulatorVectors(t) {
		k.accumulator = append(k.accumulator, &value{class: vector})
	}
	k.effect(opPin, k.pinned()...)
	return k
}

// pinned returns the shared values: the scalars, and then the accumulator.
func (k *shadingKernel) pinned() []*value {
	return append([]*value{k.job, k.table, k.instruction, k.varyings, k.uniforms}, k.accumulator...)
}

func (k *shadingKernel) at(o op, c class, address *value, offset int) *value {
	return k.emit(instr{op: o, in: []*value{address}, imm: offset}, c)
}

func (k *shadingKernel) vectorAt(address *value, i int) *value {
	return k.at(opLoadAt, vector, address, 4*k.lanes*i)
}

func (k *shadingKernel) storeAt(address *value, i int, v *value) {
	k.body = append(k.body, instr{op: opStoreAt, in: []*value{address, v}, imm: 4 * k.lanes * i})
}

// set assigns v to a shared value. If v has just been made, it is made there.
func (k *shadingKernel) set(to, v *value) {
	if last := &k.body[len(k.body)-1]; last.out == v {
		last.out = to
		return
	}
	k.assign(to, v)
}

const instructionBytes = int(unsafe.Sizeof(code.Instruction{}))

func (k *shadingKernel) operandNumber(i int) *value {
	return k.at(opWordAt, scalar, k.instruction, int(unsafe.Offsetof(code.Instruction{}.Operands))+4*i)
}

func (k *shadingKernel) toField() *value {
	return k.at(opWordAt, scalar, k.instruction, int(unsafe.Offsetof(code.Instruction{}.To)))
}

func (k *shadingKernel) varyingSlot(number *value) *value {
	slotBytes := 4 * k.lanes * len(k.accumulator)
	return k.do(opAdd, k.varyings, k.by(opShl, number, math.Ilogb(float64(slotBytes))))
}

// dispatch goes to the kernel of the present instruction.
func (k *shadingKernel) dispatch() {
	k.effect(opDispatch, slices.Concat([]*value{k.table, k.at(opWordAt, scalar, k.instruction, 0)}, k.pinned())...)
}

func (k *shadingKernel) next() {
	k.updateBy(k.instruction, opPlus, instructionBytes)
	k.dispatch()
}

func (k *shadingKernel) goToTarget() {
	k.set(k.instruction, k.do(opAdd, k.field("Code"), k.do(opMul, k.toField(), k.number(instructionBytes))))
	k.dispatch()
}

// describeEntry is the function that Go calls.
func (k *shadingKernel) describeEntry() {
	k.effect(opEnter, k.job, k.table)
	k.set(k.instruction, k.field("Code"))
	k.set(k.varyings, k.field("Varyings"))
	k.set(k.uniforms, k.field("Uniforms"))
	k.dispatch()
}

func (k *shadingKernel) describe(f code.Form) {
	k.form = f
	for i, place := range f.From {
		switch place {
		case code.Varying:
			k.operands[i] = k.varyingSlot(k.operandNumber(i))
		case code.Uniform:
			k.operands[i] = k.load(opSplatAt, k.element(k.uniforms, k.operandNumber(i)))
		}
	}
	switch {
	case f.Op >= code.Load:
		k.control()
		return
	case f.Op == code.Fetch:
		k.fetch()
	case f.IsUniform():
		k.setUniform(k.to(scalar, opFirstLane, k.compute(0)))
	default:
		for i, to := range k.accumulator {
			k.set(to, k.compute(i))
		}
	}
	k.next()
}

func (k *shadingKernel) setUniform(word *value) {
	k.effect(opStore32, k.element(k.uniforms, k.toField()), word)
}

// operand returns vector i of operand n.
func (k *shadingKernel) operand(n, i int) *value {
	switch k.form.From[n] {
	case code.Accumulator:
		return k.accumulator[i]
	case code.Varying:
		return k.vectorAt(k.operands[n], i)
	}
	return k.operands[n]
}

func (k *shadingKernel) anyLane(lanes *value) *value { return k.to(scalar, opBitsOf, lanes) }

func (k *shadingKernel) storeAccumulator(address *value) {
	for i, v := range k.accumulator {
		k.storeAt(address, i, v)
	}
}

func (k *shadingKernel) control() {
	switch o := k.form.Op; o {
	case code.Load, code.Store, code.StoreLoad:
		if o != code.Load {
			k.storeAccumulator(k.varyingSlot(k.toField()))
		}
		for i, to := range k.accumulator {
			if k.form.From[0] == code.Uniform {
				k.set(to, k.variable(k.operands[0]))
			} else if o != code.Store {
				k.set(to, k.operand(0, i))
			}
		}
		k.next()
	case code.Skip:
		holds := k.operand(0, 0)
		for i := 1; i < len(k.accumulator) && k.form.From[0] == code.Accumulator; i++ {
			holds = k.do(opVOr, holds, k.accumulator[i])
		}
		k.unless(opJumpZero, []*value{k.anyLane(k.to(mask, opGreater, k.splat(0), holds))}, k.next)
		k.goToTarget()
	case code.Jump:
		k.goToTarget()
	case code.Charge:
		most := k.splat(0)
		for i, holds := range k.accumulator {
			steps := k.do(opVAdd, k.do(opVAnd, holds, k.operands[1]), k.operand(2, i))
			k.storeAt(k.operands[2], i, steps)
			most = k.do(opVMax, most, steps)
		}
		overrun := k.anyLane(k.to(mask, opGreater, most, k.splat(code.MaxSteps)))
		k.unless(opJumpNonZero, []*value{overrun}, k.next)
		k.setField("Overrun", k.toField())
		k.effect(opReturn, k.pinned()...)
	case code.Finish:
		k.storeAccumulator(k.field("Pixels"))
		fallthrough
	default:
		k.effect(opReturn, k.pinned()...)
	}
}

// The layout of the shading package's memory type.
const memoryWords, memoryLast, memoryRoom, memoryShift = 0, 8, 12, 4

// fetch reads texels. Those of a vector mostly lie side by side, and then one load and a
// permutation are several times faster than a gather.
func (k *shadingKernel) fetch() {
	memory := k.do(opAdd, k.field("Memories"), k.by(opShl, k.operandNumber(1), memoryShift))
	words, last := k.at(opPointerAt, scalar, memory, memoryWords), k.load(opSplatAt, k.by(opPlus, memory, memoryLast))
	if k.form.IsUniform() {
		k.setUniform(k.load(opLoad32, k.element(words, k.to(scalar, opFirstLane, k.do(opMinUnsigned, k.operands[0], last)))))
		return
	}
	room := k.load(opSplatAt, k.by(opPlus, memory, memoryRoom))
	for _, v := range k.accumulator {
		index := k.do(opMinUnsigned, v, last)
		if !k.x86 { // NEON gathers lane by lane, which for four is no slower.
			k.set(v, k.load(opGather, words, index))
			continue
		}
		scattered, done := k.newLabel("scattered"), k.newLabel("done")
		first := k.do(opVMin, k.do(opPermute, index, k.splat(0)), room)
		offset := k.do(opVSub, index, first)
		outsideVector := k.to(mask, opOverlap, offset, k.splat(^(k.lanes - 1)))
		k.jump(opJumpNonZero, scattered, k.anyLane(outsideVector))
		k.set(v, k.do(opPermute, k.vectorAt(k.element(words, k.to(scalar, opFirstLane, first)), 0), offset))
		k.jump(opJump, done)
		k.mark(scattered)
		k.set(v, k.load(opGather, words, index))
		k.mark(done)
	}
}

// ofRun returns, in every lane, the entry of a job's list for the run that vector i is in.
// It also returns how far along the run that vector starts.
func (k *shadingKernel) ofRun(list string, i int) (entry *value, along int) {
	return k.fromJob(opSplatField, vector, list, 4*(i*k.lanes/runWidth)), i * k.lanes % runWidth
}

// compute returns vector i of the result. It follows shadercode.Apply.
func (k *shadingKernel) compute(i int) *value {
	o := k.form.Op
	var in []*value
	for n := range o.Operands() {
		in = append(in, k.operand(n, i))
	}
	direct := map[code.Op]op{
		code.Floor: opFloor, code.Round: opNearest, code.Sqrt: opFSqrt, code.ToFloat: opToFloat, code.ToInt: opFitInt,
		code.FloatAdd: opFAdd, code.FloatSub: opFSub, code.FloatMul: opFMul, code.FloatDiv: opFDiv,
		code.FloatMin: opFLesser, code.FloatMax: opFGreater, code.Select: opChoose,
		code.Add: opVAdd, code.Sub: opVSub, code.Mul: opVMul, code.Min: opVMin, code.Max: opVMax,
		code.And: opVAnd, code.Or: opVOr, code.Xor: opVXor, code.AndNot: opVAndNot,
	}
	if same, found := direct[o]; found {
		return k.do(same, in...)
	}
	float := func(n int) real { return real{k.kernel, in[n]} }
	switch o {
	case code.Move:
		return k.variable(in[0])
	case code.Fract:
		return float(0).sub(float(0).floor()).v
	case code.UnsignedToFloat:
		if k.x86 && !k.wide { // AVX2 has no such instruction. Each half is exact, so only their sum rounds.
			high, low := k.float(k.by(opVShr, in[0], 16)), k.float(k.do(opVAnd, in[0], k.splat(math.MaxUint16)))
			return high.scaled(1 << 16).add(low).v
		}
		return k.do(opUnsignedToFloat, in[0])
	case code.Sin:
		return k.sin(float(0))
	case code.Cos:
		return k.cos(float(0))
	case code.Exp2:
		return k.exp2(float(0))
	case code.Log2:
		return k.log2(float(0))
	case code.Square:
		return float(0).mul(float(0)).v
	case code.SquareAdd:
		return float(0).mul(float(0)).add(float(1)).v
	case code.Red, code.Green, code.Blue, code.Alpha:
		return k.channel(in[0], int(o-code.Red)).scaled(1.0 / 255).v
	case code.FloatLess, code.FloatAtMost, code.FloatEqual, code.Less, code.Equal:
		return k.truth(o, in...)
	case code.ShiftLeft, code.ShiftRight, code.ShiftRightSigned:
		return k.do([]op{opVShlBy, opVShrBy, opVSarBy}[o-code.ShiftLeft], in[0], k.do(opVAnd, in[1], k.splat(31)))
	case code.MulAdd:
		return float(0).mul(float(1)).add(float(2)).v
	case code.MulSub:
		return float(2).sub(float(0).mul(float(1))).v
	case code.Mix:
		return k.real(1).sub(float(2)).mul(float(0)).add(float(2).mul(float(1))).v
	case code.Clamp:
		return k.do(opFLesser, k.do(opFGreater, in[0], in[1]), in[2])
	case code.ClampInt:
		return k.do(opVMax, k.do(opVMin, in[0], in[2]), in[1])
	case code.PushChannel:
		level := float(1).between(0, 1).scaled(255)
		return k.do(opVOr, k.by(opVShl, in[0], 8), k.do(opVMin, level.whole(), in[2]))
	case code.Sampled:
		return k.vectorAt(k.field("Pixels"), i)
	case code.Column:
		first, along := k.ofRun("Columns", i)
		return k.do(opVAdd, first, k.do(opVAdd, k.iota(), k.splat(along)))
	case code.Row:
		row, _ := k.ofRun("Rows", i)
		return row
	case code.Covered: // Each lane's bit is moved to the top, and spread from there.
		bits, along := k.ofRun("Masks", i)
		return k.by(opVSar, k.do(opVShlBy, bits, k.do(opVSub, k.splat(31-along), k.iota())), 31)
	}
	panic(fmt.Sprint("no kernel for ", o))
}

func (k *shadingKernel) truth(comparison code.Op, operands ...*value) *value {
	return k.emit(instr{op: opTruth, in: operands, imm: int(comparison)}, vector)
}
