// Package art paints the demo's pictures when it starts. All of its arithmetic
// is in whole numbers, so every processor paints the same pixels.
package art

import (
	"image"
	"image/color"
	"slices"

	"github.com/multiplane2d/multiplane/gameobj"
)

// rgb is a colour written as 0xRRGGBB.
type rgb uint32

func (c rgb) channels() (r, g, b int) { return int(c >> 16 & 255), int(c >> 8 & 255), int(c & 255) }

func pack(r, g, b int) rgb { return rgb(clamp(r, 0, 255)<<16 | clamp(g, 0, 255)<<8 | clamp(b, 0, 255)) }

// mix goes percent of the way from c to d.
func (c rgb) mix(d rgb, percent int) rgb {
	r, g, b := c.channels()
	r2, g2, b2 := d.channels()
	return pack(r+(r2-r)*percent/100, g+(g2-g)*percent/100, b+(b2-b)*percent/100)
}

// shade darkens toward violet, or for a negative percent lightens toward cream.
func (c rgb) shade(percent int) rgb {
	if percent < 0 {
		return c.mix(0xfff4dc, -percent)
	}
	return c.mix(0x140c28, percent)
}

func (c rgb) alpha(a int) color.NRGBA {
	r, g, b := c.channels()
	return color.NRGBA{R: uint8(r), G: uint8(g), B: uint8(b), A: uint8(clamp(a, 0, 255))}
}

// canvas is a picture being painted.
type canvas struct {
	*image.NRGBA
	// light says how much lamplight falls on a pixel. If it is nil, colours go on as they are.
	light func(x, y int) int
	// behinds, if the canvas has it, gets the id walkBehind wherever paint goes.
	behinds    gameobj.Mask
	walkBehind uint8
	// hotspots, likewise, gets the id hotspot.
	hotspots gameobj.Mask
	hotspot  Hotspot
}

func newCanvas(width, height int) *canvas {
	return &canvas{NRGBA: image.NewNRGBA(image.Rect(0, 0, width, height))}
}

// unlit returns the same canvas for things that shine by themselves.
func (c canvas) unlit() *canvas {
	c.light = nil
	return &c
}

func (c *canvas) dot(x, y int, ink rgb) {
	if !image.Pt(x, y).In(c.Rect) {
		return
	}
	if c.light != nil {
		ink = lit(ink, dither(c.light(x, y), x, y))
	}
	c.SetNRGBA(x, y, ink.alpha(255))
	if c.walkBehind != 0 {
		c.behinds.IDs.SetGray(x, y, color.Gray{Y: c.walkBehind})
	}
	if c.hotspots.IDs != nil {
		c.hotspots.IDs.SetGray(x, y, color.Gray{Y: c.hotspot})
	}
}

func (c *canvas) at(x, y int) rgb {
	p := c.NRGBAAt(x, y)
	return pack(int(p.R), int(p.G), int(p.B))
}

// A brush gives the colour of each pixel of a shape.
type brush func(x, y int) rgb

func flat(ink rgb) brush { return func(int, int) rgb { return ink } }

// each visits the pixels of r that are on the canvas.
func (c *canvas) each(r image.Rectangle, visit func(x, y int)) {
	r = r.Intersect(c.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			visit(x, y)
		}
	}
}

func (c *canvas) fill(shape image.Image, b brush) {
	c.each(shape.Bounds(), func(x, y int) {
		if _, _, _, a := shape.At(x, y).RGBA(); a != 0 {
			c.dot(x, y, b(x, y))
		}
	})
}

func (c *canvas) box(x, y, width, height int, ink rgb) {
	c.each(rect(x, y, width, height), func(x, y int) { c.dot(x, y, ink) })
}

// line strokes with a square pen whose top left corner follows the line.
func (c *canvas) line(x0, y0, x1, y1, pen int, ink rgb) {
	steps := max(abs(x1-x0), abs(y1-y0), 1)
	for i := range steps + 1 {
		c.box((2*(x0*(steps-i)+x1*i)+steps)/(2*steps), (2*(y0*(steps-i)+y1*i)+steps)/(2*steps), pen, pen, ink)
	}
}

// darken lays a shadow on what is painted. It is no part of a walk-behind.
func (c *canvas) darken(shape image.Image, percent int) {
	bare := canvas{NRGBA: c.NRGBA}
	bare.fill(shape, func(x, y int) rgb { return c.at(x, y).shade(percent) })
}

// stamp paints rows of letters, each a colour of the palette. Other letters are clear.
func (c *canvas) stamp(x, y int, rows []string, palette map[rune]rgb) {
	for dy, row := range rows {
		for dx, letter := range row {
			if ink, ok := palette[letter]; ok {
				c.dot(x+dx, y+dy, ink)
			}
		}
	}
}

// outline rings what is painted with a darker shade of itself.
func (c *canvas) outline(percent int) {
	before := canvas{NRGBA: &image.NRGBA{Pix: slices.Clone(c.Pix), Stride: c.Stride, Rect: c.Rect}}
	c.each(c.Rect, func(x, y int) {
		for _, d := range [...]image.Point{{0, 1}, {1, 0}, {-1, 0}, {0, -1}} {
			if before.NRGBAAt(x, y).A == 0 && before.NRGBAAt(x+d.X, y+d.Y).A != 0 {
				c.dot(x, y, before.at(x+d.X, y+d.Y).shade(percent))
			}
		}
	})
}

func rect(x, y, width, height int) image.Rectangle { return image.Rect(x, y, x+width, y+height) }

// polygon takes x and y in turn.
func polygon(xy ...int) (p gameobj.Polygon) {
	for corner := range slices.Chunk(xy, 2) {
		p = append(p, image.Pt(corner[0], corner[1]))
	}
	return p
}

// oval is a shape, given by its middle and its two radii.
type oval struct{ x, y, rx, ry int }

func (oval) ColorModel() color.Model   { return color.Alpha16Model }
func (o oval) Bounds() image.Rectangle { return rect(o.x-o.rx, o.y-o.ry, 2*o.rx+1, 2*o.ry+1) }

func (o oval) At(x, y int) color.Color {
	if o.nearness(x, y) > 0 {
		return color.Opaque
	}
	return color.Transparent
}

// nearness falls from 100 in the middle to 0 at the edge, slowly at first.
func (o oval) nearness(x, y int) int {
	if abs(x-o.x) > o.rx || abs(y-o.y) > o.ry {
		return 0
	}
	dx, dy := (x-o.x)*200/(2*o.rx+1), (y-o.y)*200/(2*o.ry+1)
	return max(0, 100-(dx*dx+dy*dy)/100)
}

// glow is a nearness with a bright core and a long tail.
func (o oval) glow(x, y int) int {
	n := o.nearness(x, y)
	return n * n * n / 10000
}
