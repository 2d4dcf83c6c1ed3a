package text

import (
	"slices"

	"github.com/go-text/typesetting/bidi"
	classes "golang.org/x/text/unicode/bidi"
)

func classOf(r rune) classes.Class {
	p, _ := classes.LookupRune(r)
	return p.Class()
}

// readsRightToLeft goes by a paragraph's first letter that has a direction.
func readsRightToLeft(paragraph []rune) bool {
	for _, r := range paragraph {
		if c := classOf(r); c == classes.L || c == classes.R || c == classes.AL {
			return c != classes.L
		}
	}
	return false
}

// findLevels gives each rune its embedding level, which is odd from right to left.
func (p *paragraph) findLevels() {
	// No letter before Hebrew in Unicode reads from the right.
	if p.rtl = false; !slices.ContainsFunc(p.runes, func(r rune) bool { return r >= 0x590 }) {
		return
	}
	direction := bidi.LeftToRight
	if p.rtl = readsRightToLeft(p.runes); p.rtl {
		direction = bidi.RightToLeft
	}
	runs := p.bidi.Segment(p.runes, direction)
	for i := range runs.NumRuns() {
		r := runs.Run(i)
		// The library joins a number inside right-to-left words to the left-to-right
		// text after it, which belongs at level 0.
		if n := numberLength(p.runes[r.Start:r.End]); !p.rtl && r.Level == 2 && n > 0 {
			r.End = r.Start + n
		}
		for j := r.Start; j < r.End; j++ {
			p.cells[j].level = r.Level
		}
	}
}

// numberLength counts the runes of the number that starts s, with its signs and separators.
func numberLength(s []rune) int {
	n := 0
	for i, r := range s {
		c := classOf(r)
		if c == classes.EN || c == classes.AN || c == classes.ET || c == classes.NSM {
			n = i + 1
		} else if i > n || c != classes.CS && c != classes.ES {
			break
		}
	}
	return n
}

// visualOrder lists the runes from start to end as they stand from left to right.
func (p *paragraph) visualOrder(start, end int) []int {
	order := p.order[:0]
	var top bidi.Level
	for i := start; i < end; i++ {
		order = append(order, i)
		top = max(top, p.cells[i].level)
	}
	for level := top; level > 0; level-- {
		for i := 0; i < len(order); i++ {
			from := i
			for i < len(order) && p.cells[order[i]].level >= level {
				i++
			}
			slices.Reverse(order[from:i])
		}
	}
	p.order = order
	return order
}
