package bmfont

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io/fs"
	"maps"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/finder"
	"github.com/multiplane2d/multiplane/drawable/imagefile"
	"github.com/multiplane2d/multiplane/drawable/text"
)

// channel is one of a pixel's four, by the bit that files give it.
type channel uint8

const (
	noChannel channel = 0
	blue      channel = 1
	green     channel = 2
	red       channel = 4
	alpha     channel = 8
)

// of returns false for anything but a single channel.
func (ch channel) of(c color.NRGBA) (value uint8, ok bool) {
	switch ch {
	case blue:
		return c.B, true
	case green:
		return c.G, true
	case red:
		return c.R, true
	case alpha:
		return c.A, true
	}
	return 0, false
}

// page is an image that glyphs are cut from.
type page struct {
	pixels *image.NRGBA
	// coverage is the channel that has the glyphs, if the page has no colours of its own.
	coverage channel
}

// rect returns the glyph's part of its page. That of a blank glyph has no length either way.
func (c *char) rect() image.Rectangle {
	if c.Width == 0 || c.Height == 0 {
		return image.Rectangle{}
	}
	return image.Rect(0, 0, int(c.Width), int(c.Height)).Add(image.Pt(int(c.X), int(c.Y)))
}

// loadPages checks every page and glyph before it decodes any pixels.
func loadPages(fsys fs.FS, from string, d *description) (map[int]page, error) {
	ids := slices.Sorted(maps.Keys(d.pages))
	headers := map[int]imagefile.Header{}
	var pixels int64
	for _, id := range ids {
		name, err := finder.Named(fsys, from, d.pages[id])
		if err != nil {
			return nil, fmt.Errorf("page %w", err)
		}
		header, err := imagefile.ReadHeader(fsys, name)
		if err != nil {
			return nil, fmt.Errorf("page %d: %w", id, err)
		}
		headers[id] = header
		pixels += int64(header.Size().X * header.Size().Y)
		if pixels > MaxPagePixels {
			return nil, overLimit("the number of pixels in the pages", MaxPagePixels)
		}
	}
	for _, c := range d.chars {
		header, listed := headers[int(c.Page)]
		switch size := header.Size(); {
		case c.rect().Empty():
		case max(c.Width, c.Height) > text.MaxGlyphSide:
			return nil, overLimit(fmt.Sprintf("the side of character %d", c.ID), text.MaxGlyphSide)
		case !listed:
			return nil, fmt.Errorf("character %d is on page %d, which the file does not list", c.ID, c.Page)
		case !c.rect().In(image.Rectangle{Max: size}.Inset(-overhang)):
			return nil, fmt.Errorf("character %d is at %v, outside its page of %dx%d", c.ID, c.rect(), size.X, size.Y)
		}
	}
	pages := map[int]page{}
	for _, id := range ids {
		img, err := headers[id].Decode()
		if err != nil {
			return nil, fmt.Errorf("page %d: %w", id, err)
		}
		pages[id] = newPage(img, d)
	}
	return pages, nil
}

// overhang is how far a glyph's padding may reach past its page, where it counts as clear.
const overhang = 2

func newPage(img image.Image, d *description) page {
	pixels, ok := img.(*image.NRGBA)
	if !ok {
		pixels = image.NewNRGBA(img.Bounds())
		draw.Draw(pixels, pixels.Rect, img, image.Point{}, draw.Src)
	}
	return page{pixels, findCoverage(pixels, d)}
}

// findCoverage goes by the pixels, since artists paint over pages and leave the file's word on them as it was.
func findCoverage(pixels *image.NRGBA, d *description) channel {
	opaque, black, sameInAll := true, true, true
	for p := range slices.Chunk(pixels.Pix, 4) {
		c := color.NRGBA{p[0], p[1], p[2], p[3]}
		if c.A == 0 {
			opaque = false
			continue
		}
		if c.R != c.G || c.G != c.B {
			return noChannel
		}
		opaque = opaque && c.A == full
		black = black && c.R == 0
		sameInAll = sameInAll && c.R == c.A
	}
	switch {
	case opaque:
		return red
	case sameInAll, black && d.red == allZero, d.alpha == glyphAndOutline && d.outline > 0:
		return alpha
	}
	return noChannel
}

const full = 255

// picture returns the glyph c, with its corner at (0, 0).
func (p page) picture(c *char, d *description) *image.NRGBA {
	coverage := p.coverage
	if d.packed {
		coverage = channel(c.Channel)
	}
	picture := image.NewNRGBA(image.Rectangle{Max: c.rect().Size()})
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			pixel := p.pixels.NRGBAAt(int(c.X)+x, int(c.Y)+y)
			if value, ok := coverage.of(pixel); ok {
				pixel = d.ink(value)
			}
			picture.SetNRGBA(x, y, pixel)
		}
	}
	return picture
}

// ink returns the pixel that a coverage stands for: white, and black in an outline that shares the channel.
func (d *description) ink(coverage uint8) color.NRGBA {
	doubled := 2 * int(coverage)
	switch {
	case d.alpha != glyphAndOutline || d.outline == 0:
		return color.NRGBA{full, full, full, coverage}
	case doubled < full:
		return color.NRGBA{A: uint8(doubled)}
	}
	grey := uint8(doubled - full)
	return color.NRGBA{grey, grey, grey, full}
}
