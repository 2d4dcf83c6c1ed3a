package drawable

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/drawable/internal/images"
	"github.com/multiplane2d/multiplane/render"
)

// borderedCells holds the bordered copies of the cells of a grid that one camera sees. A cell
// keeps its copy for as long as it is in view and it and its neighbours stay the same.
type borderedCells struct {
	table  *images.Table
	counts *shortcuts
	copies []borderedCopy // by part
	// sources is the slots of the images that the copies were painted from, in order.
	sources []uint32
	// A copy is good if it was painted in this era, which ends when a source changes.
	era    uint32
	afresh bool

	// Copies lie in rows on pages. Room is taken from the newest page only.
	pages     []uint32
	next      image.Point
	rowHeight int
	// These count pixels: all the room that was taken, and what the last build used.
	taken, used int
}

type borderedCopy struct {
	of   neighborhood
	era  uint32
	page uint32 // 0 until it has room
	room render.Box
}

// Each page has twice the side of the last, between these, so a small grid takes little memory.
const smallestPage, largestPage = 64, 1024

func (b *borderedCells) clear() {
	for _, page := range b.pages {
		b.table.Release(page)
	}
	*b = borderedCells{pages: b.pages[:0], sources: b.sources[:0], copies: b.copies[:0]}
}

// outdated reports whether the pixels of a source have changed since the last frame.
func (b *borderedCells) outdated() bool {
	return slices.ContainsFunc(b.sources, func(slot uint32) bool {
		e := b.table.At(slot)
		return e.Empty() || b.table.Edited(e)
	})
}

// begin comes before a build sends all the grid's cells. With afresh, nothing that was kept is trusted.
func (b *borderedCells) begin(table *images.Table, counts *shortcuts, afresh bool) {
	// Zooming leaves room behind that no cell uses.
	const mostWaste = 4
	if b.taken > mostWaste*b.used+largestPage*largestPage {
		b.clear()
	}
	b.table, b.counts, b.afresh, b.used = table, counts, afresh, 0
	if !afresh {
		counts.borderedGrids++
	}
	if afresh || b.outdated() {
		b.era, b.sources = b.era+1, b.sources[:0]
	}
}

func (b *borderedCells) bordered(part int, n *neighborhood) (img uint32, src render.Box) {
	b.copies = grow.To(b.copies, max(part+1, len(b.copies)))
	c, size := &b.copies[part], n.size()
	b.used += size.X * size.Y
	if c.room.Dx() < size.X || c.room.Dy() < size.Y {
		*c = b.take(size)
	}
	corner := c.room.Rect().Min
	area := image.Rectangle{Min: corner, Max: corner.Add(size)}
	if c.of != *n || c.era != b.era {
		c.of, c.era = *n, b.era
		stride := b.table.At(c.page).Size().X
		n.paint(b.table.Repaint(c.page, area)[corner.Y*stride+corner.X:], stride, b.table)
		b.noteSources(n)
	} else if !b.afresh {
		b.counts.bordersKept++
	}
	return c.page, render.BoxOf(area)
}

func (b *borderedCells) noteSources(n *neighborhood) {
	for _, row := range n {
		for _, t := range &row {
			if i, known := slices.BinarySearch(b.sources, t.Image); !known && t.Image != 0 {
				b.sources = slices.Insert(b.sources, i, t.Image)
			}
		}
	}
}

// take returns a copy that has room of the given size, and has not been painted.
func (b *borderedCells) take(size image.Point) borderedCopy {
	var page image.Point
	if len(b.pages) > 0 {
		page = b.table.At(b.pages[len(b.pages)-1]).Size()
	}
	if b.next.X+size.X > page.X {
		b.next, b.rowHeight = image.Pt(0, b.next.Y+b.rowHeight), 0
	}
	if size.X > page.X || b.next.Y+size.Y > page.Y {
		side := min(max(2*page.X, smallestPage), largestPage)
		b.pages = append(b.pages, b.table.AddInternal())
		b.table.Resize(b.pages[len(b.pages)-1], image.Pt(max(side/size.X, 1)*size.X, max(side/size.Y, 1)*size.Y), false)
		b.next, b.rowHeight = image.Point{}, 0
	}
	room := image.Rectangle{Min: b.next, Max: b.next.Add(size)}
	b.next.X += size.X
	b.rowHeight = max(b.rowHeight, size.Y)
	b.taken += size.X * size.Y
	return borderedCopy{page: b.pages[len(b.pages)-1], room: render.BoxOf(room)}
}
