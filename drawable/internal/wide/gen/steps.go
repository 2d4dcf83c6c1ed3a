// Command gen writes the kernels of package wide: for AVX-512 or, with the build tag towasm, for
// WebAssembly. The kernels are in sprites.go and particles.go. This file has the steps that they share and
// geometry.go their arithmetic, all in the notation of notation.go. The other files turn that into instructions.
package main

import (
	"unsafe"

	"github.com/multiplane2d/multiplane/drawable/internal/quad"
	"github.com/multiplane2d/multiplane/drawable/internal/wide"
	"github.com/multiplane2d/multiplane/render"
)

func main() {
	addKernel("PlaceSprites", new(spriteStep).emit)
	addKernel("PlaceParticles", new(particleStep).emit)
	writeKernels()
}

// subject is what a kernel places.
type subject interface {
	// flips has a [quad.Flip] at [wide.FlipBit], among other bits.
	flips() vec
	transformed() mask
	filtered() mask
	// style returns the words of Scale, ScaleX, ScaleY and Rotation.
	style() [4]vec
	// withPivot emits body so that it runs if any lane has a pivot.
	withPivot(body func(pivot point))
	quads() numbered
	// write takes the quads once they are worked out.
	write(q *placed)
}

// numbered is a number for each lane, as memory of 32 bits and as a vector.
type numbered struct {
	at     rows
	values func() vec
}

// step is the work on as many sprites or particles as there are lanes.
type step struct {
	subject subject
	// usual is the lanes that need placing, and have not been left to the caller.
	usual mask

	src, base kept
	size      point
}

func (s *step) keepOnly(lanes mask) { s.usual.set(s.usual.and(lanes)) }
func (s *step) giveUp(lanes mask)   { s.usual.set(s.usual.except(lanes)) }

// useImages takes two words of each lane's image. It gives up on those that are empty or render targets.
func (s *step) useImages(src, base vec) {
	s.src, s.base = src.keep(), base.keep()
	size := src.right(32).sub(src.field(0, 32))
	s.size = point{size.field(0, 16).toFloat(), size.right(16).toFloat()}
	s.keepOnly(size.has(size).except(base.has(word(1 << wide.TargetBit))))
}

func (s *step) flipped(flip quad.Flip) mask {
	return s.subject.flips().has(word(uint64(flip) << wide.FlipBit))
}

// place works out the quads, and has the subject write them. If all are plain copies, that takes
// a way of its own, on which no register is spent on details.
func (s *step) place(position, origin point) {
	ifAny(switched("Snap"), func() {
		position.set(position.each(func(v vec) vec { return v.plus(number(0.5)).floor() }))
	})
	position = position.minus(inputPoint("Near"))
	shift := point{number(0), number(0)}.minus(origin.times(s.size))

	altered := s.subject.transformed().or(s.subject.filtered()).or(s.flipped(quad.FlipX | quad.FlipY))
	copies := switched("Identity").except(altered)
	ifAnyElse(s.usual.except(copies), func() {
		s.subject.write(s.outline(s.pose(position, shift)))
	}, func() {
		at := position.plus(shift).plus(inputPoint("At"))
		s.keepOnly(at.nearScreen())
		s.subject.write(&placed{first: pixelAfter(at), size: s.size, features: word(0)})
	})
}

func (s *step) withQuads(lanes mask, use func(rows)) {
	withRecords(s.subject.quads(), "Quads", unsafe.Sizeof(render.Quad{}), lanes, use)
}

func (s *step) withDetails(lanes mask, use func(rows)) {
	withRecords(s.subject.quads(), "Details", unsafe.Sizeof(render.Detail{}), lanes, use)
}

// giveUpOnDetails gives up on those of the lanes that show whose details the caller must work out, or make room for.
func (s *step) giveUpOnDetails(q *placed, shows mask) {
	if q.detail != nil {
		ready := s.subject.quads().values().belowInt(input("DetailCount")).except(q.detail.doubtful.get())
		s.giveUp(shows.and(q.detailed()).except(ready))
	}
}

// clearDetails clears those of some lanes whose quads had other features, which may have left fields set.
func (s *step) clearDetails(q *placed, lanes mask, oldFeatures func() vec) {
	if q.detail == nil {
		return
	}
	s.withDetails(lanes.and(q.detailed()).except(q.features.sameBits(oldFeatures())), func(at rows) {
		const words = int(unsafe.Sizeof(render.Detail{}) / 8)
		zero := word(0)
		for first := 0; first < words; first += 4 {
			at.from(min(first, words-4)).store([4]vec{zero, zero, zero, zero})
		}
	})
}

// eachPart calls use with the records and the words of the quads of some lanes, and then with
// those of each part of a detail that any of them has.
func (s *step) eachPart(q *placed, words [4]vec, lanes mask, use func(at rows, words [4]vec, lanes mask)) {
	s.withQuads(lanes, func(at rows) { use(at, words, lanes) })
	if q.detail == nil {
		return
	}
	part := func(feature render.Features, offset uintptr, words []kept) {
		have := lanes.and(q.features.has(word(uint64(feature))))
		s.withDetails(have, func(at rows) {
			for i := 0; i < len(words); i += 4 {
				use(at.from(int(offset/8)+i), [4]vec{words[i].get(), words[i+1].get(), words[i+2].get(), words[i+3].get()}, have)
			}
		})
	}
	part(render.Edged, unsafe.Offsetof(render.Detail{}.Edges), q.detail.edges[:])
	part(render.Mapped, unsafe.Offsetof(render.Detail{}.Mapping), q.detail.mapping[:])
}

// The last word of a quad has its colour, its blend mode and its features.
const lastQuadWord, quadFeaturesBit = 3, 40

// storeQuads stores those of the lanes that show, and returns the lanes that need a new version.
// A lane of mayBeSame that comes out as it was keeps its version.
func (s *step) storeQuads(q *placed, color, blend vec, shows, mayBeSame mask) (changed mask) {
	src := s.src.get()
	words := [4]vec{
		pack(q.first.x.toInt().sub(input("OffsetX")), q.first.y.toInt().sub(input("OffsetY")), 32),
		q.size.x.toInt().or(q.size.y.toInt().left(16)).or(src.left(32)),
		src.right(32).or(s.base.get().left(32)),
		pack(color, blend, 32).or(q.features.left(quadFeaturesBit)),
	}
	same := shows.and(mayBeSame).except(switched("Repaint"))
	ifAny(same, func() {
		s.eachPart(q, words, same, func(at rows, words [4]vec, lanes mask) {
			old := at.columns()
			differences := old[0].xor(words[0]).or(old[1].xor(words[1])).or(old[2].xor(words[2])).or(old[3].xor(words[3]))
			same.set(same.except(lanes.and(differences.has(differences))))
		})
	})
	changed = shows.except(same)
	ifAny(changed, func() {
		s.eachPart(q, words, shows, func(at rows, words [4]vec, _ mask) { at.store(words) })
	})
	return changed
}

func (s *step) touch(lanes mask) {
	withRecords(s.subject.quads(), "Versions", 4, lanes, func(versions rows) { versions.fill("Build") })
}

// uses returns each lane's features and blend mode, as the registry joins them.
func uses(q *placed, blend vec) vec { return q.features.or(blend.left(wide.BlendsBit)) }
