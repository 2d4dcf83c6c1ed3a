package ags

import (
	"image"
	"image/color"
	"image/draw"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const (
	// defaultFontSize is what AGS takes for a size of 0.
	defaultFontSize = 8
	// magnification is how much larger a letter is drawn to find what covers the centres
	// of its pixels. It is odd, so that each pixel has a middle one.
	magnification = 15
	// maxMagnifiedSize keeps a magnified font's coordinates within package opentype's 32 bits.
	maxMagnifiedSize = 64
)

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
	magnified, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(size * magnification), DPI: pointsAnInch})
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
	f := newFont(info, height, ascent+descent, func(r rune) glyph {
		g := paintOutline(face, baseline, r)
		if g.mask == nil || info.smooth {
			return g
		}
		var large glyph
		if size <= maxMagnifiedSize {
			large = paintOutline(magnified, baseline.Mul(fixed.I(magnification)), r)
		}
		keepCentres(g.mask, large.mask)
		return g
	})
	f.scalable = true
	return f, nil
}

func paintOutline(face xfont.Face, pen fixed.Point26_6, r rune) glyph {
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
	return g
}

// keepCentres makes a pixel solid if the letter covers its centre, and otherwise clear, as
// AGS does. Going by how much is covered would lose a dot that lies across four pixels.
// That is left for a letter too large to magnify, for which magnified is nil.
func keepCentres(mask, magnified *image.Alpha) {
	const half, middle = 128, magnification / 2
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			coverage := mask.AlphaAt(x, y)
			if magnified != nil {
				coverage = magnified.AlphaAt(x*magnification+middle, y*magnification+middle)
			}
			var pixel color.Alpha
			if coverage.A >= half {
				pixel.A = 255
			}
			mask.SetAlpha(x, y, pixel)
		}
	}
}
