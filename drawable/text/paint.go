package text

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"
)

// paint makes a glyph, and adds its image to the system unless it is blank.
func (c *Cache) paint(src *source, key glyphKey) (*glyph, error) {
	var m *image.Alpha
	var colors *image.NRGBA
	var err error
	damaged := src.use(func(f typeface) {
		m, err = f.mask(key.id, key.em, key.shift)
		if err == nil && key.outline == 0 {
			colors = f.colors(key.id)
		}
	})
	if damaged != nil {
		return nil, damaged
	}
	if err != nil {
		return nil, fmt.Errorf("%w, in %s", err, src.name)
	}
	g := &glyph{key: key}
	if !slices.ContainsFunc(m.Pix, func(a uint8) bool { return a != 0 }) {
		return g, nil
	}
	// The clear rim lets edges fade under the Linear filter.
	const rim = 1
	g.box = m.Rect.Inset(-key.outline - rim)
	if total := c.shownBytes + g.bytes(); total > MaxShownBytes {
		return nil, overLimit("the memory for glyphs on show", float64(total), MaxShownBytes)
	}
	if key.aliased {
		m = harden(m)
	}
	if key.outline > 0 {
		m = dilate(m, key.outline)
	}
	if colors != nil {
		g.image, err = c.sys.AddImage(colored(g.box, m, colors))
	} else {
		g.image, err = c.sys.AddImage(white(g.box, m))
	}
	return g, err
}

// white returns a picture that is white where m covers it.
func white(box image.Rectangle, m *image.Alpha) *image.RGBA {
	picture := image.NewRGBA(box)
	draw.Draw(picture, m.Rect, m, m.Rect.Min, draw.Src)
	return picture
}

// colored returns a picture with the given colours, and the alpha of m.
func colored(box image.Rectangle, m *image.Alpha, colors *image.NRGBA) *image.NRGBA {
	picture := image.NewNRGBA(box)
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
		for x := m.Rect.Min.X; x < m.Rect.Max.X; x++ {
			c := colors.NRGBAAt(x, y)
			picture.SetNRGBA(x, y, color.NRGBA{c.R, c.G, c.B, m.AlphaAt(x, y).A})
		}
	}
	return picture
}
