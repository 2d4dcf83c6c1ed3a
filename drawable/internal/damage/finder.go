// Package damage finds the pixels of a pass that differ from the previous build.
//
// It compares the two builds' lists. A pixel outside the result is covered by the same
// unchanged quads, in the same places and order, in both, whatever happened to get there.
package damage

import (
	"image"
	"math"

	"github.com/multiplane2d/multiplane/drawable/internal/drawlist"
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// Finder finds the damage of each pass of a frame in turn.
type Finder struct {
	frame   *render.Frame
	build   uint32
	edits   edits
	changes changes
	skipped int
}

// Start begins a build of f. Quads whose version is build are those that it changes.
func (d *Finder) Start(f *render.Frame, build uint32) {
	d.frame, d.build = f, build
	d.edits.reset()
}

// Skipped counts the quads that needed no comparing, since all round them was damaged already.
func (d *Finder) Skipped() int { return d.skipped }

// markEverything makes all of a pass its damage.
func markEverything(p *drawlist.Pass) {
	out := p.Output()
	out.Damage = out.Damage[:0]
	out.Scroll, out.ScrollDamage = image.Point{}, out.ScrollDamage[:0]
	if !out.Bounds.Empty() {
		out.Damage = append(out.Damage, out.Bounds)
	}
}

// Find sets the damage of a pass. The passes that it shows must have had theirs recorded.
// With mayScroll, it offers to move the previous picture where that leaves less to repaint.
func (d *Finder) Find(p *drawlist.Pass, mayScroll bool) {
	markEverything(p)
	if !p.Continued() {
		return
	}
	out, c := p.Output(), &d.changes
	unscrolled := denseWeight(out.Bounds.Dx(), out.Bounds.Dy())
	if d.compare(p, image.Point{}, math.MaxInt64) {
		out.Damage = c.appendRects(out.Damage[:0])
		unscrolled = min(unscrolled, c.weight)
	}

	now, before := p.Lists()
	if !mayScroll || len(now.Runs) == 0 || len(before.Runs) == 0 {
		return
	}
	// What lies at the bottom tends to fill the screen, so its movement is the one to follow.
	scroll := movement(before.Runs[0], now.Runs[0])
	half := out.Bounds.Size().Div(2)
	near := image.Rectangle{Max: out.Bounds.Size()}.Sub(half)
	if scroll != (image.Point{}) && scroll.In(near) && d.compare(p, scroll, unscrolled/2) && c.weight < unscrolled/2 {
		out.Scroll = scroll
		out.ScrollDamage = c.appendRects(out.ScrollDamage)
	}
}

// movement returns how far a batch has moved. Offsets wrap at 32 bits.
func movement(from, to drawlist.Run) image.Point {
	return image.Pt(int(int32(to.Offset.X-from.Offset.X)), int(int32(to.Offset.Y-from.Offset.Y)))
}

// cursor is a position in a list.
type cursor struct {
	*drawlist.List
	at, run int
}

func (c *cursor) done() bool { return c.at == len(c.Quads) }

// take moves past so many quads, and returns their boxes.
func (c *cursor) take(count int) []render.Box {
	c.at += count
	return c.Boxes[c.at-count : c.at]
}

func (c *cursor) currentRun() drawlist.Run {
	for c.run+1 < len(c.Runs) && c.Runs[c.run+1].Start <= c.at {
		c.run++
	}
	return c.Runs[c.run]
}

// skipInside moves past the quads that lie wholly inside a box.
func (c *cursor) skipInside(outer render.Box) int {
	limits, boxes := limitsOf(outer), c.Boxes[c.at:]
	all := len(boxes)
	for len(boxes) >= 4 && limits.margins(&boxes[0])&limits.margins(&boxes[1])&limits.margins(&boxes[2])&limits.margins(&boxes[3]) == topBits {
		boxes = boxes[4:]
	}
	for len(boxes) > 0 && limits.margins(&boxes[0]) == topBits {
		boxes = boxes[1:]
	}
	c.at += all - len(boxes)
	return all - len(boxes)
}

// limits is a box as one word, which tests the four sides of another in one subtraction.
// Coordinates are below 2^15, so the top bit of each is free to catch a borrow.
type limits uint64

const (
	topBits = 0x8000_8000_8000_8000
	// Flipping these bits mirrors X1 and Y1, so that on every side inward is upward.
	farSides = 0x7fff_7fff_0000_0000
)

func limitsOf(b render.Box) limits { return limits(wordOf(&b) ^ farSides) }

func wordOf(b *render.Box) uint64 {
	return uint64(b.X0) | uint64(b.Y0)<<16 | uint64(b.X1)<<32 | uint64(b.Y1)<<48
}

// wordStep returns what to add to a box's word to move it. If a side would pass zero, the sum matches no box.
func wordStep(by image.Point) uint64 {
	corner := uint64(int64(by.X) + int64(by.Y)<<16)
	return corner + corner<<32
}

// margins returns the top bit of each side on which b is within the limits.
func (l limits) margins(b *render.Box) uint64 {
	return ((wordOf(b) ^ (farSides | topBits)) - uint64(l)) & topBits
}

func (d *Finder) changed(c *cursor) bool { return d.frame.Versions[c.Quads[c.at]] == d.build }

// stretch is the most boxes that are marked before looking whether the rest can be skipped.
const stretch = 32

// countChanged counts the next quad, and the changed ones that follow it.
func (d *Finder) countChanged(c *cursor) int {
	quads := c.Quads[c.at:min(c.at+stretch, len(c.Quads))]
	count := 1
	for count < len(quads) && d.frame.Versions[quads[count]] == d.build {
		count++
	}
	return count
}

// compare marks what differs from the previous build, once that is moved by scroll.
// It returns false as soon as a full repaint is the cheaper one, or the weight passes a limit.
func (d *Finder) compare(p *drawlist.Pass, scroll image.Point, mostWeight int64) bool {
	c, all := &d.changes, p.Output().Bounds
	c.reset(all)
	// The previous picture lands in kept. Round that there is nothing to compare with.
	kept := all.Intersect(all.Add(scroll))
	c.markRect(image.Rect(all.Min.X, all.Min.Y, all.Max.X, kept.Min.Y))
	c.markRect(image.Rect(all.Min.X, kept.Max.Y, all.Max.X, all.Max.Y))
	c.markRect(image.Rect(all.Min.X, kept.Min.Y, kept.Min.X, kept.Max.Y))
	c.markRect(image.Rect(kept.Max.X, kept.Min.Y, all.Max.X, kept.Max.Y))

	var now, before cursor
	now.List, before.List = p.Lists()
	scrolls := scroll != image.Point{}
	for {
		// What lies inside the damage cannot matter to any pixel outside it.
		if c.solid != (render.Box{}) && !scrolls {
			d.skipped += now.skipInside(c.solid) + before.skipInside(c.solid)
		}
		switch {
		case now.done() && before.done():
			return !d.edits.any() || d.markEdits(p.Output())
		case !now.done() && (before.done() || d.changed(&now)):
			c.markAll(now.take(d.countChanged(&now)))
		case now.done() || d.changed(&before):
			c.markMoved(before.take(d.countChanged(&before)), scroll, &kept)
		default:
			mismatched := d.skipMatches(&now, &before, scroll, &kept)
			c.markAll(now.take(mismatched))
			c.markMoved(before.take(mismatched), scroll, &kept)
		}
		if c.everywhere() || c.weight > mostWeight {
			return false
		}
	}
}

// skipMatches moves past the unchanged quads that both lists have next in the same places, up
// to the end of a batch. If there are none, it returns how many of each are known not to match.
func (d *Finder) skipMatches(now, before *cursor, scroll image.Point, kept *image.Rectangle) (mismatched int) {
	run, oldRun := now.currentRun(), before.currentRun()
	most := min(now.leftInRun(), before.leftInRun())
	if movement(oldRun, run) != scroll || scroll != (image.Point{}) && run.Turned {
		return min(most, stretch)
	}
	quads, oldQuads := now.Quads[now.at:][:most], before.Quads[before.at:][:most]
	boxes, oldBoxes := now.Boxes[now.at:][:most], before.Boxes[before.at:][:most]
	step, versions, count := wordStep(scroll), d.frame.Versions, 0
	for i, quad := range quads {
		if quad != oldQuads[i] || versions[quad] == d.build {
			break
		}
		if wordOf(&oldBoxes[i])+step != wordOf(&boxes[i]) && movedWithin(oldBoxes[i], scroll, kept) != movedWithin(boxes[i], image.Point{}, kept) {
			break
		}
		count++
	}
	now.at += count
	before.at += count
	if count == 0 {
		return 1
	}
	return 0
}

// leftInRun counts the quads from the cursor to the end of the run that currentRun last gave.
func (c *cursor) leftInRun() int {
	if c.run+1 < len(c.Runs) {
		return c.Runs[c.run+1].Start - c.at
	}
	return len(c.Quads) - c.at
}

// movedWithin returns the part of b that lands in r, which may be the zero Box.
func movedWithin(b render.Box, by image.Point, r *image.Rectangle) render.Box {
	x, y := int(b.X0)+by.X, int(b.Y0)+by.Y
	if !geom.Reaches(x, y, b.Dx(), b.Dy(), r) {
		return render.Box{}
	}
	return geom.Clipped(x, y, b.Dx(), b.Dy(), r)
}
