// Command gen writes a kernel of package wide: for AVX-512 or, with the build tag towasm, for
// WebAssembly. This file has its steps and geometry.go their arithmetic, both in the notation
// of notation.go. The other files turn that into instructions.
package main

import (
	"unsafe"

	"github.com/multiplane2d/multiplane/drawable/internal/wide"
	"github.com/multiplane2d/multiplane/render"
)

func main() { writeKernel(new(step).emit) }

// step is the work on as many members as there are lanes.
type step struct {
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

func (s *step) quads() vec { return s.member[slotAndQuad].get().right(wide.QuadBit) }

func (s *step) flagged(flags string) mask {
	return s.summary.get().right(wide.FlagsBit).has(input(flags))
}
func (s *step) stateHas(bit uint8) mask { return s.member[state].get().has(word(1 << bit)) }

func (s *step) halves(array string) rows { return byNumber(0, array, wide.HalfSize) }

func (s *step) emit() {
	for i, column := range members().columns() {
		s.member[i] = column.keep()
	}
	summary := byNumber(0, "Summaries", 8).words()
	s.summary = summary.keep()

	changed := summary.field(wide.StampBit, 16).sameBits(input("Now"))
	s.changed = changed.keep()
	needed := changed.or(switched("Revisit").except(s.stateHas(wide.SpecialBit)).except(s.flagged("Skipped")))
	s.usual = needed.except(s.stateHas(wide.SpecialBit)).except(s.flagged("Unusual"))
	wanted := needed.keep()
	ifAny(s.usual, s.place)
	rest := wanted.get().except(s.usual)
	ifAny(rest, func() { handBack(rest) })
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
	addCount("Placed", s.usual)
	addCount("Transforms", shows.and(q.features.has(q.features)))
}

// findImages gives up on those that are stale, empty or render targets.
func (s *step) findImages(handle vec) {
	image := imagesOf(s.halves("Placements").from(imageWord)).columns()
	src := image[1]
	s.src, s.base = src.keep(), image[2].keep()
	size := src.right(32).sub(src.field(0, 32))
	s.size = point{size.field(0, 16).toFloat(), size.right(16).toFloat()}
	s.keepOnly(image[0].sameBits(handle).and(size.has(size)).except(image[2].has(word(1 << wide.TargetBit))))
}

func (s *step) updateKeys() {
	z, tieAndBorn := loadKeys()
	newZ, newTie := s.depth.get(), pack(s.modes.get(), tieAndBorn.right(32), 32)
	moved := s.usual.except(z.equals(newZ).and(tieAndBorn.sameBits(newTie)))
	ifAny(moved, func() {
		storeKeys(moved.choose(newZ, z), moved.choose(newTie, tieAndBorn))
		setBools("KeysChanged", moved)
		addCount("Reordered", moved)
	})
}

// eachPart calls use with the records and the words of the quads of some lanes, and then with
// those of each part of a detail that any of them has.
func (s *step) eachPart(q *placed, words [4]vec, lanes mask, use func(at rows, words [4]vec, lanes mask)) {
	withQuads(s.quads, "Quads", unsafe.Sizeof(render.Quad{}), lanes, func(at rows) { use(at, words, lanes) })
	part := func(feature render.Features, offset uintptr, words []kept) {
		have := lanes.and(q.features.has(word(uint64(feature))))
		withQuads(s.quads, "Details", unsafe.Sizeof(render.Detail{}), have, func(at rows) {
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
	withQuads(s.quads, "Versions", 4, touched, func(versions rows) { versions.fill("Build") })

	shownState := q.features.left(wide.FeaturesBit).or(blend.left(wide.BlendsBit)).or(word(1 << wide.ShownBit))
	members().store([4]vec{
		s.member[slotAndQuad].get(),
		shows.choose(q.clipped(), s.member[box].get()),
		s.usual.choose(shows.choose(shownState, word(0)), s.member[state].get()),
		s.member[3].get(),
	})
}
