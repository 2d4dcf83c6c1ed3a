package text

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
)

// drawing is what a typeface has for one glyph.
type drawing struct {
	mask     *image.Alpha
	colors   *image.NRGBA // nil unless it has its own
	contours drawable.Contours
	segments int // of contours, which is 0 for a glyph that is to be magnified as pixels
}

func (s *source) draw(key glyphKey) (drawing, error) {
	var d drawing
	var err error
	damaged := s.use(func(f typeface) {
		d.mask, err = f.mask(key.id, key.em, key.shift)
		if err != nil {
			return
		}
		if key.outline == 0 {
			d.colors = f.colors(key.id)
		}
		// A glyph with no soft edge belongs to a pixel font, even if the style does not say so.
		if !key.aliased && slices.ContainsFunc(d.mask.Pix, isPartial) {
			d.contours, d.segments = f.contours(key.id, key.em)
		}
	})
	if err != nil {
		return d, fmt.Errorf("%w, in %s", err, s.name)
	}
	return d, damaged
}

func isPartial(coverage uint8) bool { return coverage != 0 && coverage != 255 }

// paint makes a glyph, and adds its image to the system unless it is blank.
func (c *Cache) paint(src *source, key glyphKey) (*glyph, error) {
	d, err := src.draw(key)
	if err != nil {
		return nil, err
	}
	g, m := &glyph{key: key}, d.mask
	if !slices.ContainsFunc(m.Pix, func(a uint8) bool { return a != 0 }) {
		return g, nil
	}
	// The clear rim lets edges fade under the Linear filter.
	const rim = 1
	g.box, g.segments = m.Rect.Inset(-key.outline-rim), d.segments
	if total := c.shownBytes + g.bytes(); total > MaxShownBytes {
		return nil, overLimit("the memory for glyphs on show", float64(total), MaxShownBytes)
	}
	if key.aliased {
		m = harden(m)
	}
	if key.outline > 0 {
		m = dilate(m, key.outline)
	}
	switch {
	case d.colors != nil:
		g.image, err = c.sys.AddImage(colored(g.box, m, d.colors))
	case d.segments > 0:
		g.image, err = c.sys.AddImageWithPath(white(g.box, m), g.path(d.contours))
	default:
		g.image, err = c.sys.AddImage(white(g.box, m))
	}
	return g, err
}

// path returns what the system draws in place of g's image when that would be scaled.
func (g *glyph) path(contours drawable.Contours) drawable.ImagePath {
	ink := drawable.RGB(255, 255, 255)
	p := drawable.ImagePath{
		Path: drawable.Path{Contours: contours, Fill: ink},
		X:    float64(g.key.shift-unit(g.box.Min.X)*pixel) / float64(pixel),
		Y:    float64(-g.box.Min.Y),
	}
	if g.key.outline > 0 {
		p.Path.Stroke, p.Path.Join = ink, drawable.RoundJoin
		p.Path.Width = drawable.Times(float64(2 * g.key.outline))
	}
	return p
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
