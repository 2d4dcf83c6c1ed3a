//go:build !towasm

package main

import (
	"unsafe"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/multiplane2d/multiplane/drawable/internal/handles"
	"github.com/multiplane2d/multiplane/drawable/internal/wide"
	"github.com/multiplane2d/multiplane/render"
)

// This file is the kernel's loop in AVX-512, and its ways to the records.

var (
	index   reg.GPVirtual // of the step's first member
	scratch operand.Mem   // takes the stores of lanes that have nothing to write
)

func init() { asm.ConstraintExpr("!purego") }

func addKernel(name string, step func()) {
	asm.TEXT(name, 0, "func(job *struct{})")
	job = asm.Load(asm.Param("job"), asm.GP64())
	alignLocals()
	index, scratch = inputRegister("First"), newLocal(int(unsafe.Sizeof(render.Detail{})))
	asm.Label("loop")
	asm.CMPQ(index, jobField("End"))
	asm.JGE(operand.LabelRef("done"))
	step()
	asm.ADDQ(operand.U8(laneCount), index)
	asm.JMP(operand.LabelRef("loop"))
	asm.Label("done")
	asm.MOVQ(index, jobField("First"))
	asm.VZEROUPPER()
	asm.RET()
}

func writeKernels() { asm.Generate() }

// stopIfAny ends the kernel at this step if m has a lane.
func stopIfAny(m mask) {
	asm.KORTESTB(m.OpmaskVirtual, m.OpmaskVirtual)
	asm.JNZ(operand.LabelRef("done"))
}

func record(array string, size int) reg.GPVirtual {
	address := asm.GP64()
	asm.IMUL3Q(operand.U8(uint8(size)), index, address)
	asm.ADDQ(jobField(array), address)
	return address
}

// inOrder returns the records of an array that goes by the lanes' own numbers.
func inOrder(array string, size int) rows {
	first := record(array, size)
	return func(lane int) operand.Mem { return operand.Mem{Base: first, Disp: lane * size} }
}

// byNumber returns the records of an array that others name in their first 32 bits.
// The addresses do not wait for any vector, so the processor can fetch the records early.
func byNumber(named rows, array string, size uintptr) rows {
	base := inputRegister(array)
	return func(lane int) operand.Mem {
		offset := asm.GP64()
		asm.MOVL(named(lane), offset.As32())
		if size <= 8 {
			return operand.Mem{Base: base, Index: offset, Scale: uint8(size)}
		}
		asm.IMUL3Q(operand.U32(size), offset, offset)
		return operand.Mem{Base: base, Index: offset, Scale: 1}
	}
}

// imagesOf returns the entries that some image handles name. A slot past the end gives way to slot 0, whose handle matches none.
func imagesOf(images rows) rows {
	entries := inputRegister("Images")
	return func(lane int) operand.Mem {
		slot := asm.GP64()
		asm.MOVQ(images(lane), slot)
		asm.ANDQ(operand.U32(handles.Invalid), slot)
		asm.CMPQ(slot, jobField("ImageCount"))
		asm.CMOVQCC(constant(0), slot)
		asm.IMULQ(jobField("ImageSize"), slot)
		return operand.Mem{Base: entries, Index: slot, Scale: 1}
	}
}

// withRecords calls use with the numbered records of an array, for some lanes.
// The other lanes get scratch memory.
func withRecords(which numbered, array string, size uintptr, lanes mask, use func(rows)) {
	ifAll(lanes, func() { use(byNumber(which.at, array, size)) }, func() {
		address, unused := asm.GP64(), newVec()
		asm.LEAQ(scratch, address)
		asm.VPBROADCASTQ(address, unused.VecVirtual)
		use(rowsAt(lanes.choose(which.values().multiply32(word(uint64(size))).add(input(array)), unused)))
	})
}

// fill stores the low half of an input in each record.
func (r rows) fill(name string) {
	value := inputRegister(name)
	for lane := range laneCount {
		asm.MOVL(value.As32(), r(lane))
	}
}

// loadKeys returns the two words of the members' keys.
func loadKeys() (first, second vec) {
	keys := operand.Mem{Base: record("Keys", wide.KeySize)}
	low, high := load(keys), load(keys.Offset(vectorSize))
	return permute(low, high, 0, 2, 4, 6, 8, 10, 12, 14), permute(low, high, 1, 3, 5, 7, 9, 11, 13, 15)
}

func storeKeys(first, second vec) {
	keys := operand.Mem{Base: record("Keys", wide.KeySize)}
	asm.VMOVDQU64(permute(first, second, 0, 8, 1, 9, 2, 10, 3, 11).VecVirtual, keys)
	asm.VMOVDQU64(permute(first, second, 4, 12, 5, 13, 6, 14, 7, 15).VecVirtual, keys.Offset(vectorSize))
}

// setBools sets those of an array that belong to the members of some lanes.
func setBools(array string, lanes mask) {
	const eightTrues = 0x0101010101010101
	asm.VMOVDQU8(word(eightTrues).AsX(), lanes.OpmaskVirtual, operand.Mem{Base: record(array, 1)})
}

func addCount(name string, lanes mask) { asm.ADDQ(lanes.count(), jobField(name)) }

// numbers returns each lane's own.
func numbers() vec {
	first := newVec()
	asm.VPBROADCASTQ(index, first.VecVirtual)
	return first.add(load(constant(0, 1, 2, 3, 4, 5, 6, 7)))
}

// appendTo puts the words of some lanes, or with a size of 4 their low halves, after those that an array has listed.
// It may overwrite as many elements as there are lanes.
func appendTo(array string, size uint8, words vec, lanes mask) {
	packed := newVec()
	asm.VPCOMPRESSQ_Z(words.VecVirtual, lanes.OpmaskVirtual, packed.VecVirtual)
	end := operand.Mem{Base: inputRegister(array), Index: inputRegister("Listed"), Scale: size}
	if size == 4 {
		asm.VPMOVQD(packed.VecVirtual, end)
	} else {
		asm.VMOVDQU64(packed.VecVirtual, end)
	}
}

// joinInto sets bits in a field of the job that has a word for each lane.
func joinInto(name string, bits vec) {
	asm.VMOVDQU64(load(jobField(name)).or(bits).VecVirtual, jobField(name))
}
