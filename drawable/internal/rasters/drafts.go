package rasters

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/images"
	"github.com/multiplane2d/multiplane/drawable/internal/vector"
	"github.com/multiplane2d/multiplane/render"
)

const (
	// pageWidth is no power of two, whose rows would all compete for the same lines of the processor's cache.
	pageWidth = 1040
	// Shelves come in heights that are multiples of shelfStep.
	shelfStep = 8
)

// drafts holds tiles that last for one build, side by side on shelves in a few large images.
// That spares the system and the renderer the records and the upload of an image for each.
type drafts struct {
	table *images.Table
	pages []page
	open  int // how many of them this build has used
	// shelves has, for each height, the place for the next tile.
	shelves [TileSide/shelfStep + 1]shelf
}

type page struct {
	slot   uint32
	pix    []render.Pixel
	filled image.Point // the corner of what this build has used
	used   uint64      // the last build that did
}

type shelf struct {
	page int
	at   image.Point // X is 0 until the shelf is opened
}

// take returns an image, a place in it for a tile, and the pixels from that place on.
func (d *drafts) take(size image.Point) (slot uint32, at image.Point, pix []render.Pixel) {
	steps, width := (size.Y+shelfStep-1)/shelfStep, vector.Padded(size.X)
	s := &d.shelves[steps]
	if s.at.X == 0 || s.at.X+width > pageWidth {
		*s = d.newShelf(steps * shelfStep)
	}
	p, at := &d.pages[s.page], s.at
	s.at.X += width
	p.filled.X = max(p.filled.X, s.at.X)
	return p.slot, at, p.pix[at.Y*pageWidth+at.X:]
}

func (d *drafts) newShelf(height int) shelf {
	if d.open == 0 || d.pages[d.open-1].filled.Y+height > TileSide {
		d.open++
	}
	if d.open > len(d.pages) {
		whole, slot := image.Rect(0, 0, pageWidth, TileSide), d.table.AddInternal()
		d.table.Resize(slot, whole.Size(), false)
		d.pages = append(d.pages, page{slot: slot, pix: d.table.Repaint(slot, whole)})
	}
	p := &d.pages[d.open-1]
	p.filled.Y += height
	return shelf{d.open - 1, image.Pt(0, p.filled.Y-height)}
}

// finish announces what a build has painted, and frees the pages that have long been idle.
func (d *drafts) finish(build uint64) {
	for i := range d.pages[:d.open] {
		p := &d.pages[i]
		d.table.Repaint(p.slot, image.Rectangle{Max: p.filled})
		p.filled, p.used = image.Point{}, build
	}
	if d.open > 0 {
		d.open = 0
		clear(d.shelves[:])
	}
	for last := len(d.pages) - 1; last >= 0 && build-d.pages[last].used >= idleBuilds; last-- {
		d.table.Release(d.pages[last].slot)
		d.pages[last] = page{}
		d.pages = d.pages[:last]
	}
}
