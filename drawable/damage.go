package drawable

import (
	"image"
	"math/bits"

	"github.com/multiplane2d/multiplane/render"
)

// findDamage sets p.Damage to rectangles that hold every pixel that differs from
// the previous build.
//
// It compares the two drawing lists. A pixel outside the result is covered by the
// same unchanged quads in the same order in both, whatever happened to get there.
func (b *frameBuilder) findDamage(p *pass) {
	p.Damage = p.Damage[:0]
	g := &b.damage
	g.reset(p.Bounds)
	if !p.continued || b.s.plain || !b.markListChanges(p) || b.repainted && !b.markImageChanges(p) {
		if !p.Bounds.Empty() {
			p.Damage = append(p.Damage, p.Bounds)
		}
		return
	}
	p.Damage = g.appendRects(p.Damage)
}

// markListChanges returns false as soon as a full repaint is the cheaper one.
func (b *frameBuilder) markListChanges(p *pass) bool {
	g, now, before := &b.damage, p.now, p.before
	for i, j := 0, 0; i < len(now.quads) || j < len(before.quads); {
		hasNow, hasBefore := i < len(now.quads), j < len(before.quads)
		switch {
		case hasNow && (!hasBefore || !b.quads.unchanged(now.quads[i])):
			g.mark(now.boxes[i].Rect())
			i++
		case !hasNow || !b.quads.unchanged(before.quads[j]):
			g.mark(before.boxes[j].Rect())
			j++
		default:
			if now.quads[i] != before.quads[j] || now.boxes[i] != before.boxes[j] {
				g.mark(now.boxes[i].Rect())
				g.mark(before.boxes[j].Rect())
			}
			i, j = i+1, j+1
		}
		if g.effort < 0 {
			return false
		}
	}
	return true
}

// markImageChanges marks where quads show pixels that were edited or drawn anew.
func (b *frameBuilder) markImageChanges(p *pass) bool {
	g := &b.damage
	for i := range p.Batches {
		batch := &p.Batches[i]
		for j, index := range batch.Quads {
			q := &b.frame.Quads[index]
			if q.Features&render.Solid != 0 {
				continue
			}
			img := b.s.images.entries[q.Image].bitmap
			if img.changedAt != b.s.build {
				continue
			}
			src, box := q.Src.Rect().Add(img.changesAt), batch.Boxes[j].Rect()
			for _, changed := range img.changes {
				if q.Features&render.Mapped == 0 {
					g.mark(changed.Sub(src.Min).Add(batch.Anchor(q)).Intersect(box))
				} else if changed.Overlaps(src) {
					g.mark(box)
					break
				}
			}
			if g.effort < 0 {
				return false
			}
		}
	}
	return true
}

// damageGrid gathers rectangles on a grid of one bit a cell, which merges those
// that overlap in time that does not depend on their number.
type damageGrid struct {
	bounds image.Rectangle
	words  int // in a row
	cells  []uint64
	marked bool
	// effort is how many more cells may be marked. Once they add up to several times
	// the grid, nearly all of it is damaged.
	effort int
	open   [2][]int // rectangles that reach the row above, and this one
}

const (
	damageCell  = 16 // pixels a side; the software renderer paints in runs of 16
	damageGap   = 2  // cells; a gap this narrow costs less to repaint than to leave out
	damageRects = 256
)

func (g *damageGrid) reset(bounds image.Rectangle) {
	columns, rows := (bounds.Dx()+damageCell-1)/damageCell, (bounds.Dy()+damageCell-1)/damageCell
	if g.marked {
		clear(g.cells)
	}
	g.bounds, g.words, g.marked, g.effort = bounds, columns/64+1, false, 4*columns*rows
	g.cells = grown(g.cells, g.words*rows)
}

func (g *damageGrid) mark(r image.Rectangle) {
	if r.Empty() {
		return
	}
	r = r.Sub(g.bounds.Min)
	first, last := uint(r.Min.X)/damageCell, uint(r.Max.X-1)/damageCell
	top, bottom := r.Min.Y/damageCell, (r.Max.Y-1)/damageCell
	g.marked, g.effort = true, g.effort-int(last-first+1)*(bottom-top+1)
	for word := first / 64; word <= last/64; word++ {
		set := ^uint64(0) << (max(first, word*64) % 64) & (^uint64(0) >> (63 - min(last, word*64+63)%64))
		for row := top; row <= bottom; row++ {
			g.cells[row*g.words+int(word)] |= set
		}
	}
}

// next returns the first cell of a row, from the given one on, that is or is not marked.
func next(row []uint64, from int, marked bool) int {
	for ; from < 64*len(row); from = from | 63 + 1 {
		word := row[from/64]
		if !marked {
			word = ^word
		}
		if word >>= from % 64; word != 0 {
			return from + bits.TrailingZeros64(word)
		}
	}
	return from
}

func (g *damageGrid) appendRects(rects []image.Rectangle) []image.Rectangle {
	if !g.marked {
		return rects
	}
	// Scattered damage is joined across ever wider gaps until the list is short.
	for gap := damageGap; ; gap *= 4 {
		if joined := g.appendRuns(rects, gap); len(joined) <= damageRects || gap > 64*g.words {
			return joined
		} else {
			rects = joined[:len(rects)]
		}
	}
}

// appendRuns finds each row's runs of cells, and joins those equal to one just above.
func (g *damageGrid) appendRuns(rects []image.Rectangle, gap int) []image.Rectangle {
	above, here := g.open[0][:0], g.open[1][:0]
	for y := 0; y*damageCell < g.bounds.Dy(); y++ {
		row, end, seen := g.cells[y*g.words:][:g.words], 64*g.words, 0
		for from := next(row, 0, true); from < end; {
			to, following := from, from
			for following < end && following-to <= gap {
				to = next(row, following, false)
				following = next(row, to, true)
			}
			run := image.Rect(from, y, to, y+1)
			run = image.Rectangle{Min: run.Min.Mul(damageCell), Max: run.Max.Mul(damageCell)}.Add(g.bounds.Min).Intersect(g.bounds)
			for seen < len(above) && rects[above[seen]].Min.X < run.Min.X {
				seen++
			}
			if seen < len(above) && rects[above[seen]].Min.X == run.Min.X && rects[above[seen]].Max.X == run.Max.X {
				rects[above[seen]].Max.Y = run.Max.Y
				here = append(here, above[seen])
			} else {
				here = append(here, len(rects))
				rects = append(rects, run)
			}
			from = following
		}
		above, here = here, above[:0]
	}
	g.open = [2][]int{above, here}
	return rects
}
