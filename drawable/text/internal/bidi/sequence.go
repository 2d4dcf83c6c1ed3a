package bidi

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	ucd "golang.org/x/text/unicode/bidi"
)

// sequence is runes of one level, which settle each other's directions.
type sequence struct {
	members []member
	open    []int
	pairs   []bracketPair
}

type member struct {
	index  int // in the paragraph
	rune   rune
	class  ucd.Class
	isMark bool
}

type bracketPair struct{ open, close int }

// mostOpenBrackets is how many may be open before pairing stops (BD16).
const mostOpenBrackets = 63

// resolve leaves each member as L, R or a number. It takes the direction before the
// sequence, its own and that after it.
func (s *sequence) resolve(before, own, after ucd.Class) {
	s.resolveWeak(before)
	s.pairBrackets()
	s.resolveBrackets(before, own)
	s.resolveNeutral(before, own, after)
}

// direction returns L or R for a letter or a number, and ON for anything else.
func (m member) direction() ucd.Class {
	switch m.class {
	case ucd.L:
		return ucd.L
	case ucd.R, ucd.EN, ucd.AN:
		return ucd.R
	default:
		return ucd.ON
	}
}

// raise returns how far a resolved member lies above its sequence's level (I1 and I2).
func (m member) raise(level Level) Level {
	switch {
	case m.class == level.direction():
		return 0
	case m.class == ucd.R || level.RightToLeft():
		return 1
	default:
		return 2
	}
}

// resolveWeak settles marks, numbers and their signs and separators (W1 to W7).
func (s *sequence) resolveWeak(before ucd.Class) {
	members := s.members
	previous, strong := before, before
	for i := range members {
		class := members[i].class
		if class == ucd.NSM {
			class = previous
		}
		if isIsolateCode(class) {
			class = ucd.ON
		}
		previous = class
		switch {
		case class == ucd.L || class == ucd.R:
			strong = class
		case class == ucd.AL:
			strong, class = ucd.AL, ucd.R
		case class == ucd.EN && strong == ucd.AL:
			class = ucd.AN
		}
		members[i].class = class
	}
	s.joinNumbers()
	strong = before
	for i, m := range members {
		switch {
		case m.class == ucd.L || m.class == ucd.R:
			strong = m.class
		case m.class == ucd.EN && strong == ucd.L:
			members[i].class = ucd.L
		}
	}
}

// joinNumbers makes separators and signs part of the numbers beside them (W4 and W5).
func (s *sequence) joinNumbers() {
	members := s.members
	for i := 1; i < len(members)-1; i++ {
		left, class, right := members[i-1].class, members[i].class, members[i+1].class
		separates := left == ucd.EN && (class == ucd.ES || class == ucd.CS) || left == ucd.AN && class == ucd.CS
		if separates && left == right {
			members[i].class = left
		}
	}
	for i := 1; i < len(members); i++ {
		if members[i].class == ucd.ET && members[i-1].class == ucd.EN {
			members[i].class = ucd.EN
		}
	}
	for i := len(members) - 2; i >= 0; i-- {
		if members[i].class == ucd.ET && members[i+1].class == ucd.EN {
			members[i].class = ucd.EN
		}
	}
}

// pairBrackets lists the pairs in the order in which they open (BD16).
func (s *sequence) pairBrackets() {
	s.open, s.pairs = s.open[:0], s.pairs[:0]
	for i, m := range s.members {
		properties, _ := ucd.LookupRune(m.rune)
		if m.class != ucd.ON || !properties.IsBracket() {
			continue
		}
		if properties.IsOpeningBracket() {
			if len(s.open) == mostOpenBrackets {
				break
			}
			s.open = append(s.open, i)
			continue
		}
		opener := Mirror(m.rune)
		for depth, at := range slices.Backward(s.open) {
			if s.members[at].rune == opener {
				s.pairs = append(s.pairs, bracketPair{at, i})
				s.open = s.open[:depth]
				break
			}
		}
	}
	slices.SortFunc(s.pairs, func(a, b bracketPair) int { return cmp.Compare(a.open, b.open) })
}

// resolveBrackets gives both brackets of a pair one direction, by what they hold (N0).
func (s *sequence) resolveBrackets(before, own ucd.Class) {
	passed := 0
	for _, pair := range s.pairs {
		for ; passed < pair.open; passed++ {
			if d := s.members[passed].direction(); d != ucd.ON {
				before = d
			}
		}
		direction := ucd.ON
		for _, m := range s.members[pair.open:pair.close] {
			if m.direction() == own {
				direction = own
				break
			}
			if m.direction() != ucd.ON {
				direction = before
			}
		}
		if direction != ucd.ON {
			s.setBracket(pair.open, direction)
			s.setBracket(pair.close, direction)
		}
	}
}

// setBracket gives a direction to a bracket and to the marks on it.
func (s *sequence) setBracket(i int, direction ucd.Class) {
	s.members[i].class = direction
	for i++; i < len(s.members) && s.members[i].isMark; i++ {
		s.members[i].class = direction
	}
}

// resolveNeutral gives whatever has no direction yet that of both its neighbours, or
// if they differ, the sequence's own (N1 and N2).
func (s *sequence) resolveNeutral(before, own, after ucd.Class) {
	start := 0
	for end := range len(s.members) + 1 {
		next := after
		if end < len(s.members) {
			next = s.members[end].direction()
		}
		if next == ucd.ON {
			continue
		}
		direction := own
		if before == next {
			direction = next
		}
		for i := start; i < end; i++ {
			s.members[i].class = direction
		}
		start, before = end+1, next
	}
}

// Mirror returns the other of a pair of brackets or angle signs, or else r itself.
func Mirror(r rune) rune {
	const left, right = "<«‹≤", ">»›≥"
	if i := strings.IndexRune(left+right, r); i >= 0 {
		r, _ = utf8.DecodeRuneInString((right + left)[i:])
		return r
	}
	var from, to [utf8.UTFMax]byte
	r, _ = utf8.DecodeRune(ucd.AppendReverse(to[:0], utf8.AppendRune(from[:0], r)))
	return r
}
