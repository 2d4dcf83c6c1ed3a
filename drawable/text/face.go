package text

import (
	"image"
	"image/draw"

	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text/internal/bidi"
)

// runeFace is a font.Face as a typeface. Its glyph ids are runes.
type runeFace struct {
	face    font.Face
	colored bool
}

func (f runeFace) has(r rune) bool {
	_, ok := f.face.GlyphAdvance(r)
	return ok
}

func (f runeFace) metrics(unit) metrics {
	m := f.face.Metrics()
	return metrics{unit(m.Ascent), unit(m.Descent), unit(max(0, m.Height-m.Ascent-m.Descent))}
}

func (f runeFace) shape(dst []shaped, r run) []shaped {
	first := len(dst)
	for i := r.start; i < r.end; i++ {
		c := r.paragraph[i]
		if harfbuzz.IsDefaultIgnorable(c) {
			continue
		}
		if r.rtl && f.has(bidi.Mirror(c)) {
			c = bidi.Mirror(c)
		}
		if len(dst) > first && !r.rtl {
			last := &dst[len(dst)-1]
			last.advance += unit(f.face.Kern(rune(last.id), c))
		}
		advance, _ := f.face.GlyphAdvance(c)
		dst = append(dst, shaped{id: uint32(c), cluster: i, advance: unit(advance)})
	}
	return dst
}

func (f runeFace) mask(id uint32, _, _ unit) (*image.Alpha, error) {
	// A face may lack the rune and still offer a replacement.
	box, src, at, _, _ := f.face.Glyph(fixed.Point26_6{}, rune(id))
	if src == nil {
		return &image.Alpha{}, nil
	}
	m, err := newMask(box)
	if err == nil {
		draw.Draw(m, box, src, at, draw.Src)
	}
	return m, err
}

func (runeFace) contours(uint32, unit) (drawable.Contours, int) { return drawable.Contours{}, 0 }

func (f runeFace) colors(id uint32) *image.NRGBA {
	if !f.colored {
		return nil
	}
	box, src, at, _, _ := f.face.Glyph(fixed.Point26_6{}, rune(id))
	if src == nil {
		return nil
	}
	picture := image.NewNRGBA(box)
	draw.Draw(picture, box, src, at, draw.Src)
	return picture
}
