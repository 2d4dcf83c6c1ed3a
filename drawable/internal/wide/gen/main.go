// Command gen writes the kernel of package wide. This file has its steps, geometry.go their
// arithmetic, and vectors.go the notation.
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

func main() {
	asm.ConstraintExpr("!purego")
	asm.TEXT("Place", 0, "func(job *struct{})")
	job = asm.Load(asm.Param("job"), asm.GP64())
	alignLocals()
	s := step{index: inputRegister("First"), scratch: newLocal(int(unsafe.Sizeof(render.Detail{})))}
	asm.Label("loop")
	asm.CMPQ(s.index, jobField("End"))
	asm.JGE(operand.LabelRef("done"))
	s.emit()
	asm.ADDQ(operand.U8(wide.Lanes), s.index)
	asm.JMP(operand.LabelRef("loop"))
	asm.Label("done")
	asm.VZEROUPPER()
	asm.RET()
	asm.Generate()
}

// step is the work on eight members.
type step struct {
	index   reg.GPVirtual // of the first
	scratch operand.Mem   // takes the stores of lanes that have nothing to write

	member  [4]kept
	summary kept
	changed keptMask
	// usual is the lanes that need placing and have not been handed back.
	usual mask

	depth, modes, src, base kept
	size                    point
}

// The words of a member.
const slotAndQuad, box, state = 0, 1, 2

// imageWord is the word of a placement that has the image.
const imageWord = 3

func (s *step) record(array string, size int) reg.GPVirtual {
	address := asm.GP64()
	asm.IMUL3Q(operand.U8(uint8(size)), s.index, address)
	asm.ADDQ(jobField(array), address)
	return address
}

func (s *step) members() rows {
	first := s.record("Members", wide.MemberSize)
	return func(lane int) operand.Mem { return operand.Mem{Base: first, Disp: lane * wide.MemberSize} }
}

func (s *step) quads() vec { return s.member[slotAndQuad].get().right(wide.QuadBit) }

func (s *step) flagged(flags string) mask {
	return s.summary.get().right(wide.FlagsBit).has(input(flags))
}
func (s *step) stateHas(bit uint8) mask { return s.member[state].get().has(word(1 << bit)) }

// byNumber returns the records of an array that the members name by the number at the given bit.
// The addresses do not wait for any vector, so the processor can fetch the records early.
func (s *step) byNumber(bit int, array string, size uintptr) rows {
	members, base := s.members(), inputRegister(array)
	return func(lane int) operand.Mem {
		offset := asm.GP64()
		asm.MOVL(members(lane).Offset(bit/8), offset.As32())
		if size <= 8 {
			return operand.Mem{Base: base, Index: offset, Scale: uint8(size)}
		}
		asm.IMUL3Q(operand.U32(size), offset, offset)
		return operand.Mem{Base: base, Index: offset, Scale: 1}
	}
}

func (s *step) halves(array string) rows { return s.byNumber(0, array, wide.HalfSize) }

func (s *step) emit() {
	for i, column := range s.members().columns() {
		s.member[i] = column.keep()
	}
	summary := s.byNumber(0, "Summaries", 8).words()
	s.summary = summary.keep()

	changed := summary.field(wide.StampBit, 16).sameBits(input("Now"))
	s.changed = changed.keep()
	needed := changed.or(switched("Revisit").except(s.stateHas(wide.SpecialBit)).except(s.flagged("Skipped")))
	s.usual = needed.except(s.stateHas(wide.SpecialBit)).except(s.flagged("Unusual"))
	wanted := needed.keep()
	ifAny(s.usual, s.place)
	s.handBack(wanted.get().except(s.usual))
}

func (s *step) handBack(lanes mask) {
	ifAny(lanes, func() {
		numbers := newVec()
		asm.VPBROADCASTQ(s.index, numbers.VecVirtual)
		numbers = numbers.add(load(constant(0, 1, 2, 3, 4, 5, 6, 7)))
		asm.VPCOMPRESSQ(numbers.VecVirtual, lanes.OpmaskVirtual, numbers.VecVirtual)
		asm.VPMOVQD(numbers.VecVirtual, operand.Mem{Base: inputRegister("Rest"), Index: inputRegister("RestCount"), Scale: 4})
		asm.ADDQ(lanes.count(), jobField("RestCount"))
	})
}

func (s *step) keepOnly(lanes mask) { s.usual.set(s.usual.and(lanes)) }
func (s *step) giveUp(lanes mask)   { s.usual.set(s.usual.except(lanes)) }

func (s *step) place() {
	placements := s.halves("Placements")
	first, second := placements.columns(), placements.from(4).columns()
	s.depth, s.modes = first[2].keep(), second[3].keep()
	s.findImages(first[imageWord])

	q := s.outline(s.pose(point{first[0], first[1]}, point{second[0], second[1]}))
	shows := q.reaches()
	// A quad whose features change needs its whole detail cleared, which is left to the placer.
	sameFeatures := q.features.sameBits(s.member[state].get().field(wide.FeaturesBit, 8))
	hasDetail := s.quads().belowInt(input("DetailCount")).and(sameFeatures).except(q.doubtful.get())
	s.giveUp(shows.and(q.features.has(q.features)).except(hasDetail))
	shows = shows.and(s.usual)

	s.updateKeys()
	s.write(q, shows)
	asm.ADDQ(s.usual.count(), jobField("Placed"))
	asm.ADDQ(shows.and(q.features.has(q.features)).count(), jobField("Transforms"))
}

// findImages gives up on those that are stale, empty or render targets.
func (s *step) findImages(handle vec) {
	placements, entries := s.halves("Placements").from(imageWord), inputRegister("Images")
	image := rows(func(lane int) operand.Mem {
		// A slot past the end gives way to slot 0, whose handle matches none.
		slot := asm.GP64()
		asm.MOVQ(placements(lane), slot)
		asm.ANDQ(operand.U32(handles.Invalid), slot)
		asm.CMPQ(slot, jobField("ImageCount"))
		asm.CMOVQCC(constant(0), slot)
		asm.IMULQ(jobField("ImageSize"), slot)
		return operand.Mem{Base: entries, Index: slot, Scale: 1}
	}).columns()
	src := image[1]
	s.src, s.base = src.keep(), image[2].keep()
	size := src.right(32).sub(src.field(0, 32))
	s.size = point{size.field(0, 16).toFloat(), size.right(16).toFloat()}
	s.keepOnly(image[0].sameBits(handle).and(size.has(size)).except(image[2].has(word(1 << wide.TargetBit))))
}

func (s *step) updateKeys() {
	keys := operand.Mem{Base: s.record("Keys", wide.KeySize)}
	low, high := load(keys), load(keys.Offset(64))
	z, tieAndBorn := permute(low, high, 0, 2, 4, 6, 8, 10, 12, 14), permute(low, high, 1, 3, 5, 7, 9, 11, 13, 15)
	newZ, newTie := s.depth.get(), pack(s.modes.get(), tieAndBorn.right(32), 32)
	moved := s.usual.except(z.equals(newZ).and(tieAndBorn.sameBits(newTie)))
	ifAny(moved, func() {
		z, tieAndBorn := moved.choose(newZ, z), moved.choose(newTie, tieAndBorn)
		asm.VMOVDQU64(permute(z, tieAndBorn, 0, 8, 1, 9, 2, 10, 3, 11).VecVirtual, keys)
		asm.VMOVDQU64(permute(z, tieAndBorn, 4, 12, 5, 13, 6, 14, 7, 15).VecVirtual, keys.Offset(64))
		const eightTrues = 0x0101010101010101
		asm.VMOVDQU8(word(eightTrues).AsX(), moved.OpmaskVirtual, operand.Mem{Base: s.record("KeysChanged", 1)})
		asm.MOVQ(operand.U32(1), jobField("Reordered"))
	})
}

// withRecords calls use with the records of an array that belong to the quads of some lanes.
// The other lanes get scratch memory.
func (s *step) withRecords(array string, size uintptr, lanes mask, use func(rows)) {
	ifAll(lanes, func() { use(s.byNumber(wide.QuadBit, array, size)) }, func() {
		address, scratch := asm.GP64(), newVec()
		asm.LEAQ(s.scratch, address)
		asm.VPBROADCASTQ(address, scratch.VecVirtual)
		use(rowsAt(lanes.choose(s.quads().multiply32(word(uint64(size))).add(input(array)), scratch)))
	})
}

// eachPart calls use with the records and the words of the quads of some lanes, and then with
// those of each part of a detail that any of them has.
func (s *step) eachPart(q *placed, words [4]vec, lanes mask, use func(at rows, words [4]vec, lanes mask)) {
	s.withRecords("Quads", unsafe.Sizeof(render.Quad{}), lanes, func(at rows) { use(at, words, lanes) })
	part := func(feature render.Features, offset uintptr, words []kept) {
		have := lanes.and(q.features.has(word(uint64(feature))))
		s.withRecords("Details", unsafe.Sizeof(render.Detail{}), have, func(at rows) {
			for i := 0; i < len(words); i += 4 {
				use(at.from(int(offset/8)+i), [4]vec{words[i].get(), words[i+1].get(), words[i+2].get(), words[i+3].get()}, have)
			}
		})
	}
	part(render.Edged, unsafe.Offsetof(render.Detail{}.Edges), q.edges[:])
	part(render.Mapped, unsafe.Offsetof(render.Detail{}.Mapping), q.mapping[:])
}

// write stores the quads that show and may have changed, and the members.
func (s *step) write(q *placed, shows mask) {
	blend, src := s.modes.get().field(wide.BlendBit, 8), s.src.get()
	words := [4]vec{
		pack(q.first.x.toInt().sub(input("OffsetX")), q.first.y.toInt().sub(input("OffsetY")), 32),
		q.size.x.toInt().or(q.size.y.toInt().left(16)).or(src.left(32)),
		src.right(32).or(s.base.get().left(32)),
		pack(s.summary.get(), blend.or(q.features.left(8)), 32),
	}

	// A sprite that was not pushed may come out as it was, and must then keep its version.
	same := shows.and(s.stateHas(wide.ShownBit)).except(s.changed.get()).except(switched("Repaint"))
	ifAny(same, func() {
		s.eachPart(q, words, same, func(at rows, words [4]vec, lanes mask) {
			old := at.columns()
			differences := old[0].xor(words[0]).or(old[1].xor(words[1])).or(old[2].xor(words[2])).or(old[3].xor(words[3]))
			same.set(same.except(lanes.and(differences.has(differences))))
		})
	})
	written := shows.except(same)
	ifAny(written, func() {
		s.eachPart(q, words, written, func(at rows, words [4]vec, _ mask) { at.store(words) })
	})
	touched := written.or(s.usual.and(s.stateHas(wide.ShownBit)).except(shows))
	s.withRecords("Versions", 4, touched, func(versions rows) {
		build := inputRegister("Build")
		for lane := range wide.Lanes {
			asm.MOVL(build.As32(), versions(lane))
		}
	})

	shownState := q.features.left(wide.FeaturesBit).or(blend.left(wide.BlendsBit)).or(word(1 << wide.ShownBit))
	s.members().store([4]vec{
		s.member[slotAndQuad].get(),
		shows.choose(q.clipped(), s.member[box].get()),
		s.usual.choose(shows.choose(shownState, word(0)), s.member[state].get()),
		s.member[3].get(),
	})
}
