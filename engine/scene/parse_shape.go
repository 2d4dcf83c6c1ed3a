package scene

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// shape is a drawable.Shape without its handles, which differ from one
// system to the next.
type shape struct {
	drawable.Shape
	images   []reference // of each cell or particle
	geometry reference
}

// cellEdit changes one cell of a tile layer.
type cellEdit struct {
	at    position
	cell  image.Point
	tile  drawable.Tile
	image reference
}

// shapeFields is the fields of all kinds of shape, since "kind" may come last.
type shapeFields struct {
	width, height float64
	line          drawable.Line
	borders       [4]float64
	repeat        drawable.Repeat
	tiles         drawable.Tiles
	tileMap       drawable.TileMap
	particles     drawable.Particles
	path          drawable.Path
	mesh          drawable.Mesh
	images        []reference
	geometry      reference
}

// shapeKind is one value of a shape's "kind".
type shapeKind struct {
	needs, mayHave []string
	shape          drawable.Shape
}

func (f *shapeFields) as(kind string) shapeKind {
	switch kind {
	case "rect":
		return shapeKind{[]string{"size"}, nil, drawable.Rect{Width: f.width, Height: f.height}}
	case "line":
		return shapeKind{[]string{"to"}, []string{"from", "thickness"}, f.line}
	case "nine-slice":
		return shapeKind{[]string{"size", "borders"}, nil, drawable.NineSlice{
			Width: f.width, Height: f.height,
			Left: int(f.borders[0]), Top: int(f.borders[1]), Right: int(f.borders[2]), Bottom: int(f.borders[3]),
		}}
	case "repeat":
		f.repeat.Width, f.repeat.Height = f.width, f.height
		return shapeKind{[]string{"size"}, []string{"offset"}, f.repeat}
	case "tiles":
		return shapeKind{[]string{"columns", "cell_size", "cells"}, nil, f.tiles}
	case "tile-map":
		f.tileMap.CellWidth, f.tileMap.CellHeight = f.tiles.CellWidth, f.tiles.CellHeight
		return shapeKind{[]string{"cell_size", "palette", "chunks"}, []string{"layout", "side", "shift_even", "order"}, f.tileMap}
	case "particles":
		return shapeKind{[]string{"particles"}, nil, f.particles}
	case "path":
		return shapeKind{[]string{"d"}, optionalPathFields(), f.path}
	case "geometry":
		return shapeKind{[]string{"geometry"}, nil, drawable.Geometry{}}
	}
	return shapeKind{[]string{"vertices"}, []string{"indices", "attributes", "streaming"}, f.mesh}
}

func (p *parser) shape() shape {
	if p.null() {
		return shape{}
	}
	var fields shapeFields
	kinds := []string{"rect", "line", "path", "nine-slice", "repeat", "tiles", "tile-map", "particles", "mesh", "geometry"}
	object := p.kindedObject("a shape", kinds, func(key []byte) { p.shapeField(&fields, key) })
	k := fields.as(object.kind)
	p.checkFields(object, k.needs, k.mayHave)
	return shape{k.shape, fields.images, fields.geometry}
}

func (p *parser) shapeField(f *shapeFields, key []byte) {
	switch string(key) {
	case "size":
		f.width, f.height = p.extent()
	case "from":
		f.line.X0, f.line.Y0 = p.xy()
	case "to":
		f.line.X1, f.line.Y1 = p.xy()
	case "thickness":
		f.line.Thickness = drawable.Times(p.numberIn(notNegative()))
	case "borders":
		side := whole(0, render.MaxImageSide)
		f.borders = p.tuple("[left, top, right, bottom]", side, side, side, side)
	case "offset":
		f.repeat.OffsetX, f.repeat.OffsetY = p.xy()
	case "columns":
		f.tiles.Columns = int(p.numberIn(whole(0, maxWhole)))
	case "cell_size":
		f.tiles.CellWidth, f.tiles.CellHeight = p.extent()
	case "cells":
		for range p.elements {
			c := p.cell()
			f.tiles.Cells, f.images = append(f.tiles.Cells, c.tile), append(f.images, c.image)
		}
	case "particles":
		for range p.elements {
			particle, img := p.particle()
			f.particles.List, f.images = append(f.particles.List, particle), append(f.images, img)
		}
	case "geometry":
		f.geometry = p.reference(&p.geometryNames)
	default:
		if !p.tileMapField(f, key) && !p.pathField(&f.path, key) {
			p.meshField(&f.mesh, key, "a shape")
		}
	}
}

func (p *parser) cell() (c cellEdit) {
	if p.dec.PeekKind() != '{' {
		c.image = p.referenceOrNull(&p.imageNames)
		return c
	}
	at := p.beginObject()
	for key := range p.keys {
		p.cellField(&c, key)
	}
	p.require(at, c.image.at != 0, "a cell", "image")
	return c
}

func (p *parser) cellEditList() (list []cellEdit) {
	for range p.elements {
		c, placed := cellEdit{at: p.beginObject()}, false
		for key := range p.keys {
			if string(key) == "at" {
				c.cell, placed = p.point("[column, row]", 0), true
			} else {
				p.cellField(&c, key)
			}
		}
		p.require(c.at, placed, "a cell", "at")
		p.require(c.at, c.image.at != 0, "a cell", "image")
		list = append(list, c)
	}
	return list
}

func (p *parser) cellField(c *cellEdit, key []byte) {
	switch string(key) {
	case "image":
		c.image = p.referenceOrNull(&p.imageNames)
	case "flip":
		c.tile.Flip = p.flip()
	case "transpose":
		c.tile.Transpose = p.boolean()
	default:
		p.unknown(key, "a cell")
	}
}

func (p *parser) particle() (c drawable.Particle, img reference) {
	p.beginObject()
	for key := range p.keys {
		switch string(key) {
		case "position":
			c.X, c.Y = p.xy()
		case "image":
			img = p.reference(&p.imageNames)
		case "scale":
			c.Scale = drawable.Times(p.number())
		case "stretch":
			x, y := p.xy()
			c.ScaleX, c.ScaleY = drawable.Times(x), drawable.Times(y)
		case "flip":
			c.Flip = p.flip()
		case "rotation":
			c.Rotation = p.number()
		case "opacity":
			c.Opacity = drawable.Times(p.numberIn(fraction()))
		case "color":
			c.Color = multiplier(p.color())
		case "blend":
			c.Blend = p.blend()
		default:
			p.unknown(key, "a particle")
		}
	}
	return c, img
}
