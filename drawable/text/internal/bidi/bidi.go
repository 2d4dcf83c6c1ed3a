// Package bidi resolves the embedding levels of Unicode's bidirectional algorithm,
// UAX #9, whose rule numbers the comments give.
//
// The packages in x/text and go-text return only runs of one direction. Those join
// level 0 to level 2, which is too little to put numbers and isolates in order.
package bidi

import (
	"slices"

	ucd "golang.org/x/text/unicode/bidi"
)

// Level is how deeply a rune is embedded. Odd levels read from right to left.
type Level uint8

const deepest Level = 125

// RightToLeft reports whether the level is odd.
func (l Level) RightToLeft() bool { return l%2 == 1 }

func (l Level) direction() ucd.Class {
	if l.RightToLeft() {
		return ucd.R
	}
	return ucd.L
}

// next returns the least level above l that has a direction.
func (l Level) next(rightToLeft bool) Level {
	if l.RightToLeft() == rightToLeft {
		return l + 2
	}
	return l + 1
}

// Resolver finds levels in time that grows with the length of the text. Its
// storage is reused, and its zero value is ready.
type Resolver struct {
	chars    []char
	levels   []Level
	isolates []int
	stack    []status
	sequence sequence
}

type char struct {
	rune     rune
	original ucd.Class
	class    ucd.Class // after overrides
	level    Level     // from the explicit codes alone
	// These are set for the start of an isolate.
	end         int  // the index of its PDI, or 0
	rightToLeft bool // is its first strong letter
	hasStrong   bool
	// done is set once the rune has been in a sequence.
	done bool
}

func startsIsolate(c ucd.Class) bool { return c == ucd.LRI || c == ucd.RLI || c == ucd.FSI }

func isIsolateCode(c ucd.Class) bool { return startsIsolate(c) || c == ucd.PDI }

// isRemoved reports whether rule X9 hides a class from all later rules.
func isRemoved(c ucd.Class) bool {
	return c == ucd.LRE || c == ucd.RLE || c == ucd.LRO || c == ucd.RLO || c == ucd.PDF || c == ucd.BN
}

// Resolve returns the level of each rune of a paragraph, and of the paragraph itself.
// The paragraph holds no newline. The list is valid until the next call.
func (r *Resolver) Resolve(paragraph []rune) (levels []Level, base Level) {
	r.levels = slices.Grow(r.levels[:0], len(paragraph))[:len(paragraph)]
	const firstHebrew = 0x590 // Nothing before it reads from the right.
	if !slices.ContainsFunc(paragraph, func(c rune) bool { return c >= firstHebrew }) {
		clear(r.levels)
		return r.levels, 0
	}
	base = r.classify(paragraph)
	r.followCodes(base)
	before := base
	for i := range r.chars {
		c := &r.chars[i]
		if isRemoved(c.original) {
			continue
		}
		if !c.done {
			r.resolveSequence(i, before, base)
		}
		before = c.level
	}
	r.settleSpaces(base)
	return r.levels, base
}

// classify pairs the isolates, and finds the first strong letter of each and of the
// paragraph, whose level it returns (P2 and P3).
func (r *Resolver) classify(paragraph []rune) Level {
	r.chars, r.isolates = r.chars[:0], r.isolates[:0]
	var whole char
	for i, c := range paragraph {
		properties, _ := ucd.LookupRune(c)
		class := properties.Class()
		r.chars = append(r.chars, char{rune: c, original: class, class: class})
		inner := &whole
		if n := len(r.isolates); n > 0 {
			inner = &r.chars[r.isolates[n-1]]
		}
		switch {
		case startsIsolate(class):
			r.isolates = append(r.isolates, i)
		case class == ucd.PDI && inner != &whole:
			inner.end = i
			r.isolates = r.isolates[:len(r.isolates)-1]
		case !inner.hasStrong && (class == ucd.L || class == ucd.R || class == ucd.AL):
			inner.hasStrong, inner.rightToLeft = true, class != ucd.L
		}
	}
	if whole.rightToLeft {
		return 1
	}
	return 0
}

// status is an embedding, override or isolate that is in force.
type status struct {
	level             Level
	override, isolate bool
}

// followCodes gives each rune the level that the explicit codes set (X1 to X8).
func (r *Resolver) followCodes(base Level) {
	stack := append(r.stack[:0], status{level: base})
	var isolates, extraIsolates, extraEmbeddings int // The extra ones lie too deep.
	for i := range r.chars {
		c := &r.chars[i]
		switch {
		case c.original == ucd.PDI && extraIsolates > 0:
			extraIsolates--
		case c.original == ucd.PDI && isolates > 0:
			for !stack[len(stack)-1].isolate {
				stack = stack[:len(stack)-1]
			}
			stack = stack[:len(stack)-1]
			isolates--
			extraEmbeddings = 0
		case c.original != ucd.PDF || extraIsolates > 0:
		case extraEmbeddings > 0:
			extraEmbeddings--
		case len(stack) > 1 && !stack[len(stack)-1].isolate:
			stack = stack[:len(stack)-1]
		}
		outer := stack[len(stack)-1]
		c.level = outer.level
		if outer.override {
			c.class = outer.level.direction()
		}
		inner, opens := c.opens(outer.level)
		switch {
		case !opens:
		case inner.level <= deepest && extraIsolates == 0 && extraEmbeddings == 0:
			stack = append(stack, inner)
			if inner.isolate {
				isolates++
			}
		case inner.isolate:
			extraIsolates++
		case extraIsolates == 0:
			extraEmbeddings++
		}
	}
	r.stack = stack
}

// opens returns what c puts in force, if it is a code that does so.
func (c *char) opens(outer Level) (status, bool) {
	switch c.original {
	case ucd.LRE, ucd.RLE:
		return status{level: outer.next(c.original == ucd.RLE)}, true
	case ucd.LRO, ucd.RLO:
		return status{level: outer.next(c.original == ucd.RLO), override: true}, true
	case ucd.LRI, ucd.RLI:
		return status{level: outer.next(c.original == ucd.RLI), isolate: true}, true
	case ucd.FSI:
		return status{level: outer.next(c.rightToLeft), isolate: true}, true
	default:
		return status{}, false
	}
}

// resolveSequence sets the levels of the isolating run sequence that begins at start:
// the runes at one level, passing over the insides of isolates (X10).
func (r *Resolver) resolveSequence(start int, before, base Level) {
	s, level, after := &r.sequence, r.chars[start].level, base
	s.members = s.members[:0]
	for i := start; i < len(r.chars); i++ {
		c := &r.chars[i]
		if isRemoved(c.original) {
			continue
		}
		if c.level != level {
			last := &r.chars[s.members[len(s.members)-1].index]
			if !startsIsolate(last.original) {
				after = c.level
			}
			if last.end <= i {
				break
			}
			i = last.end
			c = &r.chars[i]
		}
		c.done = true
		s.members = append(s.members, member{index: i, rune: c.rune, class: c.class, isMark: c.class == ucd.NSM})
	}
	s.resolve(max(before, level).direction(), level.direction(), max(after, level).direction())
	for _, m := range s.members {
		r.levels[m.index] = level + m.raise(level)
	}
}

// settleSpaces gives each removed code the level before it, and puts tabs, the spaces
// before them and those at the end on the paragraph's level (L1).
func (r *Resolver) settleSpaces(base Level) {
	before := base
	for i, c := range r.chars {
		if isRemoved(c.original) {
			r.levels[i] = before
		}
		before = r.levels[i]
	}
	trailing := true
	for i, c := range slices.Backward(r.chars) {
		blank := c.original == ucd.WS || isIsolateCode(c.original) || isRemoved(c.original)
		trailing = c.original == ucd.S || trailing && blank
		if trailing {
			r.levels[i] = base
		}
	}
}

// Reorder puts indices, which count into levels and make one line, in the order in
// which they stand from left to right (L2).
func Reorder(indices []int, levels []Level) {
	var top Level
	for _, i := range indices {
		top = max(top, levels[i])
	}
	for level := top; level > 0; level-- {
		for i := 0; i < len(indices); i++ {
			from := i
			for i < len(indices) && levels[indices[i]] >= level {
				i++
			}
			slices.Reverse(indices[from:i])
		}
	}
}
