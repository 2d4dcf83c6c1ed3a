package batch

import (
	"image"
	"math/bits"
	"slices"

	"github.com/multiplane2d/multiplane/opengl/internal/plan"
	"github.com/multiplane2d/multiplane/render"
)

// drawList is what is drawn on one surface: an entry and a box for each quad.
type drawList struct {
	entries []pair
	boxes   []render.Box
}

func (l *drawList) length() int { return len(l.entries) }

func (l *drawList) truncate(length int) { l.entries, l.boxes = l.entries[:length], l.boxes[:length] }

func (l *drawList) add(e pair, box render.Box) {
	l.entries, l.boxes = append(l.entries, e), append(l.boxes, box)
}

func (l *drawList) addFrom(other *drawList, part extent) {
	l.entries = append(l.entries, within(other.entries, part)...)
	l.boxes = append(l.boxes, within(other.boxes, part)...)
}

// moveTail moves the draws from first on to another list, in place of what that held.
func (l *drawList) moveTail(first int, to *drawList) {
	to.truncate(0)
	to.addFrom(l, extent{first, l.length()})
	l.truncate(first)
}

// addWhole lists every quad of p. While their order stays the same, the GPU has this list already.
func (l *drawList) addWhole(p *render.Pass, s *scopes) {
	for i := range p.Batches {
		b := &p.Batches[i]
		scope := s.add(p, b, p.Bounds, s.addSpans(b, image.Point{}), image.Point{})
		l.entries, l.boxes = appendEntries(l.entries, b.Quads, scope), append(l.boxes, b.Boxes...)
	}
}

// appendEntries appends an entry for each of some quads. See [unrolled].
func appendEntries(entries []pair, quads []uint32, scope int32) []pair {
	first := len(entries)
	entries = slices.Grow(entries, len(quads))[:first+len(quads)]
	added, k := entries[first:], 0
	for ; k <= len(quads)-unrolled; k += unrolled {
		q, e := (*[unrolled]uint32)(quads[k:k+unrolled]), (*[unrolled]pair)(added[k:k+unrolled])
		e[0], e[1] = pair{int32(q[0]), scope}, pair{int32(q[1]), scope}
		e[2], e[3] = pair{int32(q[2]), scope}, pair{int32(q[3]), scope}
	}
	for ; k < len(quads); k++ {
		added[k] = pair{int32(quads[k]), scope}
	}
	return entries
}

// addWithin lists the quads of p that touch one rectangle, clipped to it and moved by shift.
func (l *drawList) addWithin(p *render.Pass, s *scopes, part image.Rectangle, shift image.Point) {
	for i := range p.Batches {
		b := &p.Batches[i]
		scope := int32(-1)
		for k, box := range b.Boxes {
			piece := box.Rect().Intersect(part)
			if piece.Empty() {
				continue
			}
			if scope < 0 {
				scope = s.add(p, b, part, s.addSpans(b, shift), shift)
			}
			l.add(pair{int32(b.Quads[k]), scope}, render.BoxOf(piece.Add(shift)))
		}
	}
}

func countQuads(p *render.Pass) (n int) {
	for i := range p.Batches {
		n += len(p.Batches[i].Quads)
	}
	return n
}

// shortList is a number of quads that costs little to send afresh, or to draw needlessly.
const shortList = 1024

// cutter lists each quad once for each stale rectangle that it touches, clipped to that rectangle.
type cutter struct {
	sieve plan.Sieve
	stale []image.Rectangle
	shift image.Point
	most  int // the length at which the list is too long
}

// cut returns false, and lists nothing, if there are too many pieces. Their list is sent afresh
// in each frame. So one longer than the whole order pays only if it is tiny, and a long one only
// if it spares the GPU nearly all of the pass.
func (c *cutter) cut(l *drawList, s *scopes, p *render.Pass, stale []image.Rectangle, shift image.Point) bool {
	quads, first, firstScope := countQuads(p), l.length(), s.length()
	hopeless := quads > 2*shortList && mostOf(stale, p.Bounds)
	if hopeless || len(stale) > plan.SieveSize {
		return false
	}
	c.stale, c.shift = stale, shift
	c.most = first + max(plan.SieveSize, min(quads, shortList), quads/16)
	c.sieve.Fill(stale, p.Bounds.Max)
	for i := range p.Batches {
		if !c.cutBatch(l, s, p, &p.Batches[i]) {
			l.truncate(first)
			s.truncate(firstScope)
			return false
		}
	}
	return true
}

func (c *cutter) cutBatch(l *drawList, s *scopes, p *render.Pass, b *render.Batch) bool {
	var (
		scopes [plan.SieveSize]int32
		made   uint64 // a bit for each of scopes that is in the table
		spans  pair
	)
	for k, box := range b.Boxes {
		// Each turn takes the lowest bit of near, and then clears it.
		for near := c.sieve.Near(box); near != 0; near &= near - 1 {
			i := bits.TrailingZeros64(near)
			piece := box.Rect().Intersect(c.stale[i])
			if piece.Empty() {
				continue
			}
			if l.length() == c.most {
				return false
			}
			if made == 0 {
				spans = s.addSpans(b, c.shift)
			}
			if made&(1<<i) == 0 {
				scopes[i] = s.add(p, b, c.stale[i], spans, c.shift)
				made |= 1 << i
			}
			l.add(pair{int32(b.Quads[k]), scopes[i]}, render.BoxOf(piece.Add(c.shift)))
		}
	}
	return true
}
