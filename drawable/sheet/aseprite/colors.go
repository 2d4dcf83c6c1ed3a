package aseprite

import (
	"image/color"

	"github.com/multiplane2d/multiplane/drawable/internal/loader/fields"
)

// colorMode is the number of bits in a stored pixel.
type colorMode uint16

const (
	indexed   colorMode = 8
	grayscale colorMode = 16 // a value and an alpha
	rgba      colorMode = 32
)

func (m colorMode) bytes() int { return int(m) / 8 }

// palette has the entries that a pixel can name. Frames share one until a chunk changes it.
type palette [256]color.NRGBA

// expand writes stored pixels to dst as straight red, green, blue and alpha.
func (f *File) expand(dst, stored []byte, colors *palette) {
	switch f.mode {
	case rgba:
		copy(dst, stored)
	case grayscale:
		for i := range len(stored) / 2 {
			value, alpha := stored[2*i], stored[2*i+1]
			*(*pixel)(dst[4*i:]) = pixel{value, value, value, alpha}
		}
	case indexed:
		for i, index := range stored {
			c := colors[index]
			if index == f.clearIndex {
				c = color.NRGBA{}
			}
			*(*pixel)(dst[4*i:]) = pixel{c.R, c.G, c.B, c.A}
		}
	}
}

// changePalette gives the current frame a palette of its own, and returns it.
func (p *parser) changePalette() *palette {
	colors := *p.current().palette
	p.current().palette = &colors
	return &colors
}

type paletteHeader struct {
	Size, First, Last uint32
	_                 [8]byte
}

type paletteEntry struct {
	Flags uint16
	Color color.NRGBA
}

func (p *parser) readPalette(r *fields.Reader) {
	const hasName = 1
	p.hasNewPalette = true
	h := fields.Read[paletteHeader](r)
	colors := p.changePalette()
	for i := h.First; i <= h.Last && i < uint32(len(colors)); i++ {
		entry := fields.Read[paletteEntry](r)
		colors[i] = entry.Color
		if entry.Flags&hasName != 0 {
			readString(r)
		}
	}
}

// readOldPalette reads runs of opaque colours, whose channels go up to 255 or else to 63.
func (p *parser) readOldPalette(r *fields.Reader, sixBits bool) {
	if p.hasNewPalette {
		// The chunk only repeats the new one. Aseprite stopped writing both in 1.3.5, and no
		// other mark in a file tells its age.
		p.oldSaturation = true
		return
	}
	colors := p.changePalette()
	next := 0
	for runs := fields.Read[uint16](r); runs > 0 && r.Err() == nil; runs-- {
		run := fields.Read[struct{ Skip, Count uint8 }](r)
		next += int(run.Skip)
		count := int(run.Count)
		if count == 0 {
			count = len(colors)
		}
		for range count {
			c := fields.Read[[3]uint8](r)
			if sixBits {
				c = [3]uint8{widen(c[0]), widen(c[1]), widen(c[2])}
			}
			if next < len(colors) {
				colors[next] = color.NRGBA{c[0], c[1], c[2], opaque}
			}
			next++
		}
	}
}

// widen makes eight bits of six by repeating the highest two, so that 63 becomes 255.
func widen(channel uint8) uint8 { return channel<<2 | channel>>4 }
