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

func writeKernel(step func()) {
	asm.ConstraintExpr("!purego")
	asm.TEXT("Place", 0, "func(job *struct{})")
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
	asm.VZEROUPPER()
	asm.RET()
	asm.Generate()
}

func record(array string, size int) reg.GPVirtual {
	address := asm.GP64()
	asm.IMUL3Q(operand.U8(uint8(size)), index, address)
	asm.ADDQ(jobField(array), address)
	return address
}

func members() rows {
	first := record("Members", wide.MemberSize)
	return func(lane int) operand.Mem { return operand.Mem{Base: first, Disp: lane * wide.MemberSize} }
}

// byNumber returns the records of an array that the members name by the number at the given bit.
// The addresses do not wait for any vector, so the processor can fetch the records early.
func byNumber(bit int, array string, size uintptr) rows {
	named, base := members(), inputRegister(array)
	return func(lane int) operand.Mem {
		offset := asm.GP64()
		asm.MOVL(named(lane).Offset(bit/8), offset.As32())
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

// withQuads calls use with the records of an array that belong to the quads of some lanes.
// The other lanes get scratch memory.
func withQuads(quads func() vec, array string, size uintptr, lanes mask, use func(rows)) {
	ifAll(lanes, func() { use(byNumber(wide.QuadBit, array, size)) }, func() {
		address, unused := asm.GP64(), newVec()
		asm.LEAQ(scratch, address)
		asm.VPBROADCASTQ(address, unused.VecVirtual)
		use(rowsAt(lanes.choose(quads().multiply32(word(uint64(size))).add(input(array)), unused)))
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

// handBack adds the numbers of the members of some lanes to the job's rest.
func handBack(lanes mask) {
	numbers := newVec()
	asm.VPBROADCASTQ(index, numbers.VecVirtual)
	numbers = numbers.add(load(constant(0, 1, 2, 3, 4, 5, 6, 7)))
	asm.VPCOMPRESSQ(numbers.VecVirtual, lanes.OpmaskVirtual, numbers.VecVirtual)
	asm.VPMOVQD(numbers.VecVirtual, operand.Mem{Base: inputRegister("Rest"), Index: inputRegister("RestCount"), Scale: 4})
	addCount("RestCount", lanes)
}
