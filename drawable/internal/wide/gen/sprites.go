package main

import "github.com/multiplane2d/multiplane/drawable/internal/wide"

// spriteStep places members of a group. It lists those that it gives up on.
type spriteStep struct {
	step
	member       [4]kept
	summary      kept
	changed      keptMask
	depth, modes kept
}

// The words of a member.
const slotAndQuad, box, state = 0, 1, 2

// imageWord is the word of a placement that has the image.
const imageWord = 3

func members() rows { return inOrder("Members", wide.MemberSize) }

func (s *spriteStep) flagged(flags string) mask { return s.summary.get().has(input(flags)) }
func (s *spriteStep) stateHas(bit uint8) mask   { return s.member[state].get().has(word(1 << bit)) }
func (s *spriteStep) halves(array string) rows  { return byNumber(members(), array, wide.HalfSize) }

func (s *spriteStep) flips() vec        { return s.modes.get() }
func (s *spriteStep) transformed() mask { return s.flagged("Transformed") }
func (s *spriteStep) filtered() mask    { return s.flagged("Filtered") }
func (s *spriteStep) style() [4]vec     { return s.halves("Styles").columns() }

func (s *spriteStep) withPivot(body func(point)) {
	second := s.halves("Styles").from(4).columns()
	either := second[0].or(second[1])
	ifAny(either.has(either), func() { body(point{second[0], second[1]}) })
}

func (s *spriteStep) quads() numbered {
	return numbered{members().after(wide.QuadBit / 8), func() vec { return s.member[slotAndQuad].get().right(wide.QuadBit) }}
}

func (s *spriteStep) emit() {
	s.subject = s
	for i, column := range members().columns() {
		s.member[i] = column.keep()
	}
	summary := byNumber(members(), "Summaries", 8).words()
	s.summary = summary.keep()

	changed, special := summary.field(wide.StampBit, 16).sameBits(input("Now")), s.stateHas(wide.SpecialBit)
	s.changed = changed.keep()
	needed := changed.or(switched("Revisit").except(special).except(s.flagged("Skipped")))
	s.usual = needed.except(special).except(s.flagged("Unusual"))
	wanted := needed.keep()
	ifAny(s.usual, s.readAndPlace)
	rest := wanted.get().except(s.usual)
	ifAny(rest, func() {
		appendTo("Numbers", 4, numbers(), rest)
		addCount("Listed", rest)
	})
}

func (s *spriteStep) readAndPlace() {
	placements := s.halves("Placements")
	first, second := placements.columns(), placements.from(4).columns()
	s.depth, s.modes = first[2].keep(), second[3].keep()
	image := imagesOf(placements.from(imageWord)).columns()
	s.keepOnly(image[0].sameBits(first[imageWord]))
	s.useImages(image[1], image[2])
	s.place(point{first[0], first[1]}, point{second[0], second[1]})
}

func (s *spriteStep) updateKeys() {
	z, tieAndBorn := loadKeys()
	newZ, newTie := s.depth.get(), pack(s.modes.get(), tieAndBorn.right(32), 32)
	moved := s.usual.except(z.equals(newZ).and(tieAndBorn.sameBits(newTie)))
	ifAny(moved, func() {
		storeKeys(moved.choose(newZ, z), moved.choose(newTie, tieAndBorn))
		setBools("KeysChanged", moved)
		addCount("Reordered", moved)
	})
}

// write stores the quads that show and may have changed, and the members.
func (s *spriteStep) write(q *placed) {
	shows := q.reaches()
	s.giveUpOnDetails(q, shows)
	shows = shows.and(s.usual)
	s.updateKeys()

	s.clearDetails(q, shows, func() vec { return s.member[state].get().field(0, 8) })
	blend := s.modes.get().field(wide.BlendBit, 8)
	// A sprite that was not pushed may come out as it was.
	changed := s.storeQuads(q, s.summary.get(), blend, shows, s.stateHas(wide.ShownBit).except(s.changed.get()))
	s.touch(changed.or(s.usual.and(s.stateHas(wide.ShownBit)).except(shows)))

	shownState := uses(q, blend).or(word(1 << wide.ShownBit))
	members().store([4]vec{
		s.member[slotAndQuad].get(),
		shows.choose(q.clipped(), s.member[box].get()),
		s.usual.choose(shows.choose(shownState, word(0)), s.member[state].get()),
		s.member[3].get(),
	})
	addCount("Placed", s.usual)
	if q.detail != nil {
		addCount("Transforms", shows.and(q.detailed()))
	}
}
