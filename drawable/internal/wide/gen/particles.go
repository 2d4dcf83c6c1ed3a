package main

import (
	"math"

	"github.com/multiplane2d/multiplane/drawable/internal/quad"
	"github.com/multiplane2d/multiplane/drawable/internal/wide"
	"github.com/multiplane2d/multiplane/render"
)

// particleStep places particles, and lists those that show. They must stay in order,
// so it stops the kernel, and writes nothing, if it gives up on any lane.
type particleStep struct {
	step
	part, modes, color kept
	scaledOrTurned     keptMask
}

// These are words of a particle.
const particleImageWord, scaleWord, modesWord = 2, 3, 8

func particles() rows { return inOrder("Particles", wide.ParticleSize) }
func parts() rows     { return inOrder("Parts", wide.PartSize) }

func (s *particleStep) flips() vec          { return s.modes.get() }
func (s *particleStep) transformed() mask   { return s.scaledOrTurned.get() }
func (*particleStep) filtered() mask        { return switched("Linear") }
func (*particleStep) style() [4]vec         { return particles().from(scaleWord).columns() }
func (*particleStep) withPivot(func(point)) {}

func (s *particleStep) quads() numbered {
	return numbered{parts(), func() vec { return s.part.get().field(0, 32) }}
}

func (s *particleStep) ownBlend() vec { return s.modes.get().field(wide.ParticleBlendBit, 8) }

func (s *particleStep) emit() {
	s.subject = s
	first, second := particles().columns(), particles().from(4).columns()
	modes := particles().from(modesWord).words()
	s.part, s.modes = parts().packedWords().keep(), modes.keep()
	transform := first[scaleWord].or(second[0]).or(second[1]).or(second[2])
	s.scaledOrTurned = transform.has(transform).keep()

	const unknownFlips = uint64(^(quad.FlipX | quad.FlipY)) << wide.FlipBit
	s.usual = s.ownBlend().belowInt(word(uint64(render.BlendCount))).except(modes.has(word(unknownFlips)))
	s.findColor(modes.field(0, 32), second[3])
	s.findImages(first[particleImageWord])
	s.place(point{first[0], first[1]}, inputPoint("Origin"))
}

func (s *particleStep) findImages(handle vec) {
	src, base, own := input("Src"), input("Base"), handle.has(handle)
	ifAny(own, func() {
		image := imagesOf(particles().from(particleImageWord)).columns()
		s.giveUp(own.except(image[0].sameBits(handle)))
		src.set(own.choose(image[1], src))
		base.set(own.choose(image[2], base))
	})
	s.useImages(src, base)
}

// findColor multiplies the emitter's paint by a Color and an Opacity, as the registry does.
func (s *particleStep) findColor(inverted, opacity vec) {
	s.color = input("Paint").keep()
	either := inverted.or(opacity)
	ifAny(either.has(either), func() {
		const full, alphaChannel = 255, 3
		round := func(v vec) vec { return v.plus(number(0.5)).floor() }
		// This is [render.Mul]. No product over 255 is near enough to a half for the error to matter.
		mul := func(a, b vec) vec { return round(a.times(b).times(number(1.0 / full))) }
		channel := func(color vec, i uint8) vec { return color.field(8*i, 8).toFloat() }

		opacity = opacity.xor(number(1))
		s.keepOnly(opacity.abs().below(number(math.Inf(1))))
		straight, paint := inverted.xor(word(math.MaxUint32)), input("Paint")
		alpha := mul(channel(straight, alphaChannel), round(opacity.max(number(0)).min(number(1)).times(number(full))))
		color := mul(alpha, channel(paint, alphaChannel)).toInt()
		for _, i := range []uint8{2, 1, 0} {
			color = color.left(8).or(mul(mul(channel(straight, i), alpha), channel(paint, i)).toInt())
		}
		s.color.set(color)
	})
}

func (s *particleStep) write(q *placed) {
	color := s.color.get()
	shows := q.reaches().and(color.has(color))
	s.giveUpOnDetails(q, shows)
	if q.detail != nil {
		s.giveUp(s.base.get().has(word(1 << wide.OfPathBit)))
	}
	// Only the caller can give a part its quad.
	s.giveUp(shows.except(s.part.get().has(word(math.MaxUint32 << wide.SeenBit))))
	stopIfAny(s.usual.not())

	s.clearDetails(q, shows, func() vec {
		old := word(0)
		s.withQuads(shows, func(at rows) { old.set(at.from(lastQuadWord).words()) })
		return old.field(quadFeaturesBit, 8)
	})
	own := s.ownBlend()
	blend := own.has(own).choose(own, input("Blend"))
	s.touch(s.storeQuads(q, color, blend, shows, shows))

	part := s.part.get()
	parts().storePackedWords(shows.choose(pack(part, input("Build"), wide.SeenBit), part))
	joinInto("Uses", shows.choose(uses(q, blend), word(0)))
	appendTo("Numbers", 4, numbers(), shows)
	appendTo("ListedQuads", 4, part, shows)
	appendTo("Boxes", 8, q.clipped(), shows)
	addCount("Listed", shows)
}
