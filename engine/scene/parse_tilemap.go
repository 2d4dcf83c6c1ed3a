package scene

import (
	"math"

	"github.com/multiplane2d/multiplane/drawable"
)

// layoutWords is in the order of the layouts' values.
func layoutWords() []string {
	return []string{"orthogonal", "isometric", "staggered-rows", "staggered-columns"}
}

// tileMapField reads a field that only a tile map has, and reports whether key is one.
func (p *parser) tileMapField(f *shapeFields, key []byte) bool {
	m := &f.tileMap
	switch string(key) {
	case "layout":
		m.Layout = drawable.Layout(p.choice(layoutWords()...))
	case "side":
		m.Side = p.numberIn(notNegative())
	case "shift_even":
		m.ShiftEven = p.boolean()
	case "order":
		m.Order = p.flip()
	case "palette":
		for range p.elements {
			tile, img := p.paletteTile()
			m.Palette, f.images = append(m.Palette, tile), append(f.images, img)
		}
	case "chunks":
		for range p.elements {
			m.Chunks = append(m.Chunks, p.chunk())
		}
	default:
		return false
	}
	return true
}

func (p *parser) paletteTile() (t drawable.PaletteTile, img reference) {
	if p.dec.PeekKind() != '{' {
		return t, p.referenceOrNull(&p.imageNames)
	}
	var c cellEdit
	at := p.beginObject()
	for key := range p.keys {
		switch string(key) {
		case "position":
			t.X, t.Y = p.xy()
		case "size":
			t.Width, t.Height = p.extent()
		case "rotation":
			t.Rotation = p.number()
		case "opacity":
			t.Opacity = drawable.Times(p.numberIn(fraction()))
		default:
			p.cellField(&c, key)
		}
	}
	p.require(at, c.image.at != 0, "a tile", "image")
	t.Tile = c.tile
	return t, c.image
}

func (p *parser) chunk() (c drawable.Chunk) {
	p.beginObject()
	for key := range p.keys {
		switch string(key) {
		case "at":
			column, row := p.pair("[column, row]", whole(-drawable.MaxCell, drawable.MaxCell))
			c.Column, c.Row = int(column), int(row)
		case "columns":
			c.Columns = int(p.numberIn(whole(0, drawable.MaxCell)))
		case "cells":
			for range p.elements {
				c.Cells = append(c.Cells, uint32(p.numberIn(whole(0, math.MaxInt32))))
			}
		default:
			p.unknown(key, "a chunk")
		}
	}
	return c
}
