package rasters

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/coverage"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/drawable/internal/images"
	"github.com/multiplane2d/multiplane/render"
)

const (
	pagePixels = 1 << 17
	// tallestPage holds all the strips of a tile, and fits in a texture on any graphics card.
	tallestPage = TileSide * TileSide / coverage.StripWidth
)

// drafts holds tiles that last for one build, in a few large images. That spares the system and the
// renderer the records and the upload of an image for each. Tiles of one width lie one below the other,
// so each is a single stretch of memory, which is the quickest to write and to read.
type drafts struct {
	table *images.Table
	piles []pile // by width
}

// pile is the pages of one width.
type pile struct {
	width int
	pages []page
	open  int // how many of them this build has used
}

type page struct {
	slot   uint32
	pix    []render.Pixel
	filled int    // the rows that this build has used
	used   uint64 // the last build that did
}

// take returns an image, the first row in it for a tile, and the pixels from that row on.
// Their stride is the tile's width, which must be padded.
func (d *drafts) take(size image.Point) (slot uint32, top int, pix []render.Pixel) {
	steps := size.X / coverage.Padded(1)
	d.piles = grow.To(d.piles, steps+1)
	pile := &d.piles[steps]
	pile.width = size.X
	if pile.open == 0 || pile.pages[pile.open-1].filled+size.Y > pile.pageHeight() {
		pile.openPage(d.table)
	}
	p := &pile.pages[pile.open-1]
	top = p.filled
	p.filled += size.Y
	return p.slot, top, p.pix[top*size.X:]
}

func (p *pile) pageHeight() int { return min(pagePixels/p.width, tallestPage) }

func (p *pile) openPage(table *images.Table) {
	p.open++
	if p.open > len(p.pages) {
		whole := image.Rect(0, 0, p.width, p.pageHeight())
		slot := table.AddBlank(whole.Size())
		p.pages = append(p.pages, page{slot: slot, pix: table.Repaint(slot, whole)})
	}
}

// finish announces what a build has painted, and frees the pages that have long been idle.
func (d *drafts) finish(build uint64) {
	for i := range d.piles {
		d.piles[i].finish(d.table, build)
	}
}

func (p *pile) finish(table *images.Table, build uint64) {
	for i := range p.pages[:p.open] {
		page := &p.pages[i]
		table.Repaint(page.slot, image.Rect(0, 0, p.width, page.filled))
		page.filled, page.used = 0, build
	}
	p.open = 0
	for last := len(p.pages) - 1; last >= 0 && build-p.pages[last].used >= idleBuilds; last-- {
		table.Release(p.pages[last].slot)
		p.pages[last] = page{}
		p.pages = p.pages[:last]
	}
}
