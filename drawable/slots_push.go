package drawable

import (
	"unsafe"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// words is a placement or a style as raw memory, which compares several times faster than its fields do.
type words [8]uint64

// halves is Props as the system keeps them.
type halves struct {
	placement placement
	style     style
}

// These fail to compile unless the sizes agree. TestPropsAreTheirHalves checks the fields.
var (
	_ [unsafe.Sizeof(words{})]byte  = [unsafe.Sizeof(placement{})]byte{}
	_ [unsafe.Sizeof(words{})]byte  = [unsafe.Sizeof(style{})]byte{}
	_ [unsafe.Sizeof(halves{})]byte = [unsafe.Sizeof(Props{})]byte{}
)

func (p *Props) halves() *halves   { return (*halves)(unsafe.Pointer(p)) }
func (p *placement) words() *words { return (*words)(unsafe.Pointer(p)) }
func (s *style) words() *words     { return (*words)(unsafe.Pointer(s)) }

// These return the bits that differ in any word of a half. A placement's first half is
// X, Y, Z and Image, and a style's is the scales and Rotation. Those change from frame to frame.

func (w *words) firstHalfAgainst(v *words) uint64 {
	return (w[0] ^ v[0]) | (w[1] ^ v[1]) | ((w[2] ^ v[2]) | (w[3] ^ v[3]))
}

func (w *words) secondHalfAgainst(v *words) uint64 {
	return (w[4] ^ v[4]) | (w[5] ^ v[5]) | ((w[6] ^ v[6]) | (w[7] ^ v[7]))
}

// bits returns those that are set in any word.
func (w *words) bits() uint64 { return (w[0] | w[1]) | (w[2] | w[3]) | ((w[4] | w[5]) | (w[6] | w[7])) }

// anyNotFinite looks at the bits of three float64s, which is quicker than adding them.
// The exponent of an infinity or a NaN is all ones, and so overflows into the sign bit.
func anyNotFinite(x, y, z uint64) bool {
	const exponent, one = 0x7ff << 52, 1 << 52
	return int64((x&exponent+one)|(y&exponent+one)|(z&exponent+one)) < 0
}

// assign copies word by word. Wider loads would stall on the narrow stores that built the Props.
func (w *words) assign(v *words) {
	w[0], w[1], w[2], w[3] = v[0], v[1], v[2], v[3]
	w[4], w[5], w[6], w[7] = v[4], v[5], v[6], v[7]
}

func (w *words) assignFirstHalf(v *words) { w[0], w[1], w[2], w[3] = v[0], v[1], v[2], v[3] }

// props returns what was last pushed to a slot.
func (t *slotStore) props(slot uint32) Props {
	var p Props
	*p.halves() = halves{t.placements[slot], t.styles[slot]}
	return p
}

// set is [System.Set]. Most pushes change at most the first half of the placement and of the
// style, which need little checking and leave the summary as it is.
func (t *slotStore) set(id ID, p *Props) error {
	if !t.alive(id) {
		return t.refuse(id, stale(id))
	}
	slot, pushed := id.slot(), p.halves()
	sum := &t.summaries[slot]
	kept, given := t.placements[slot].words(), pushed.placement.words()
	if kept.secondHalfAgainst(given) != 0 || anyNotFinite(given[0], given[1], given[2]) {
		return t.replace(id, p)
	}

	same := kept.firstHalfAgainst(given) == 0
	if !sum.has(styled | faulty) {
		if pushed.style.words().bits() != 0 {
			return t.replace(id, p)
		}
	} else {
		keptStyle, givenStyle := t.styles[slot].words(), pushed.style.words()
		if sum.has(faulty) || keptStyle.secondHalfAgainst(givenStyle) != 0 {
			return t.replace(id, p)
		}
		if keptStyle.firstHalfAgainst(givenStyle) != 0 {
			if !sum.has(transformed) || !pushed.style.transformed() || !pushed.style.finiteTransform() {
				return t.replace(id, p)
			}
			keptStyle.assignFirstHalf(givenStyle)
			same = false
		}
	}
	if same {
		return nil
	}
	kept.assignFirstHalf(given)

	// This is touch, written out to spare a call.
	sum.changed = t.clock
	if sum.has(watched) {
		t.changedWatched.Add(slot)
	}
	t.noteChange()
	return nil
}

// move is [System.Move].
func (t *slotStore) move(id ID, x, y, z float64) error {
	if !t.alive(id) {
		return t.refuse(id, stale(id))
	}
	slot := id.slot()
	if t.summaries[slot].has(faulty) || !geom.Finite(x+y+z) {
		p := t.props(slot)
		p.X, p.Y, p.Z = x, y, z
		return t.replace(id, &p)
	}
	if p := &t.placements[slot]; p.X != x || p.Y != y || p.Z != z {
		p.X, p.Y, p.Z = x, y, z
		t.touch(slot)
	}
	return nil
}

// replace is set for any change.
func (t *slotStore) replace(id ID, p *Props) error {
	slot, pushed := id.slot(), p.halves()
	sum := &t.summaries[slot]
	flags := sum.flags &^ propFlags
	if pushed.style.words().bits() != 0 {
		flags |= styled
	}
	t.placements[slot].words().assign(pushed.placement.words())
	if (flags|sum.flags)&styled != 0 {
		t.styles[slot].words().assign(pushed.style.words())
	}
	t.touch(slot)
	if problem := p.problem(); problem != "" {
		sum.flags = flags | faulty | skipped
		return t.refuse(id, invalid(id, problem))
	}

	sum.factor = render.White
	if p.Color != (Color{}) || p.Opacity != (Factor{}) {
		sum.factor = p.Color.factor(p.Opacity)
	}
	if p.Hidden || sum.factor == 0 {
		flags |= skipped
	}
	if pushed.style.transformed() {
		flags |= transformed
	}
	if p.Filter != Nearest {
		flags |= filtered
	}
	if p.Filter == Crisp {
		flags |= crisp
	}
	if p.Antialias {
		flags |= antialiased
	}
	if pushed.style.recolored() {
		flags |= recolored
	}
	sum.flags = flags
	return nil
}
