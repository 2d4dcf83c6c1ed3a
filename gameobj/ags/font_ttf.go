package ags

import (
	"image"
	"image/draw"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// defaultFontSize is what AGS takes for a size of 0.
const defaultFontSize = 8

// parseTTF reads an outline font. AGS's point size is the pixels in an em.
func parseTTF(data []byte, info fontInfo) (*font, error) {
	parsed, err := opentype.Parse(data)
	if err != nil {
		return nil, err
	}
	size := info.size
	if size <= 0 {
		size = defaultFontSize
	}
	size *= info.scale
	const pointsAnInch = 72
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(size), DPI: pointsAnInch})
	if err != nil {
		return nil, err
	}
	metrics := face.Metrics()
	ascent, descent := metrics.Ascent.Ceil(), max(metrics.Descent, -metrics.Descent).Ceil()
	if info.ascentIsSize {
		ascent = size
	}
	height := size
	if info.realHeight {
		height = ascent + descent
	}
	baseline := fixed.P(0, ascent-1) // AGS draws these fonts one row up
	f := newFont(info, height, ascent+descent, func(r rune) glyph { return paintOutline(face, baseline, r, info.smooth) })
	f.scalable = true
	return f, nil
}

func paintOutline(face xfont.Face, pen fixed.Point26_6, r rune, smooth bool) glyph {
	bounds, advance, _ := face.GlyphBounds(r)
	g := glyph{advance: advance.Round()}
	if size := bounds.Max.Sub(bounds.Min); max(size.X, size.Y).Ceil() > maxGlyphSide {
		return g
	}
	box, mask, at, _, _ := face.Glyph(pen, r)
	if mask == nil {
		return g
	}
	g.mask = image.NewAlpha(box)
	draw.Draw(g.mask, box, mask, at, draw.Src)
	if smooth {
		return g
	}
	const half = 128
	for i, coverage := range g.mask.Pix {
		g.mask.Pix[i] = 0
		if coverage >= half {
			g.mask.Pix[i] = 255
		}
	}
	return g
}
