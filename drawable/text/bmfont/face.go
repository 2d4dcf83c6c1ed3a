package bmfont

import (
	"image"
	"math"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/encoding/charmap"
)

// replacementID is that of the glyph for characters that a font lacks.
const replacementID = -1

// face is a font as a [font.Face] whose masks are pictures in colour.
type face struct {
	description *description
	pages       map[int]page
	chars       map[rune]*char
	kernings    map[[2]rune]int16
}

func newFace(d *description, pages map[int]page) *face {
	f := &face{d, pages, map[rune]*char{}, map[[2]rune]int16{}}
	codes := codePage(d.charset)
	runeOf := func(id int32) rune {
		if codes != nil && id >= 0 && id <= math.MaxUint8 {
			return codes.DecodeByte(byte(id))
		}
		return id
	}
	for i, c := range d.chars {
		f.chars[runeOf(c.ID)] = &d.chars[i]
	}
	for _, k := range d.kernings {
		f.kernings[[2]rune{runeOf(k.First), runeOf(k.Second)}] = k.Amount
	}
	return f
}

// codePage goes by the name or the number of a character set of Windows. It returns nil for
// any other, since programs that write Unicode ids put all sorts of things there.
func codePage(charset string) *charmap.Charmap {
	switch strings.ToUpper(charset) {
	case "ANSI", "0":
		return charmap.Windows1252
	case "MAC", "77":
		return charmap.Macintosh
	case "GREEK", "161":
		return charmap.Windows1253
	case "TURKISH", "162":
		return charmap.Windows1254
	case "VIETNAMESE", "163":
		return charmap.Windows1258
	case "HEBREW", "177":
		return charmap.Windows1255
	case "ARABIC", "178":
		return charmap.Windows1256
	case "BALTIC", "186":
		return charmap.Windows1257
	case "RUSSIAN", "204":
		return charmap.Windows1251
	case "THAI", "222":
		return charmap.Windows874
	case "EASTEUROPE", "238":
		return charmap.Windows1250
	case "OEM", "255":
		return charmap.CodePage437
	}
	return nil
}

// find returns r's glyph, or else false with the replacement, which is blank if the font has none.
func (f *face) find(r rune) (*char, bool) {
	if c, ok := f.chars[r]; ok {
		return c, true
	}
	if c, ok := f.chars[replacementID]; ok {
		return c, false
	}
	return &char{}, false
}

// box returns where a glyph lies from the pen on the baseline.
func (f *face) box(c *char) image.Rectangle {
	return image.Rectangle{Max: c.rect().Size()}.Add(image.Pt(int(c.XOffset), int(c.YOffset)-f.description.base))
}

func (f *face) Glyph(dot fixed.Point26_6, r rune) (image.Rectangle, image.Image, image.Point, fixed.Int26_6, bool) {
	c, ok := f.find(r)
	box := f.box(c).Add(image.Pt(dot.X.Round(), dot.Y.Round()))
	return box, f.pages[int(c.Page)].picture(c, f.description), image.Point{}, fixed.I(int(c.Advance)), ok
}

func (f *face) GlyphBounds(r rune) (fixed.Rectangle26_6, fixed.Int26_6, bool) {
	c, ok := f.find(r)
	box := f.box(c)
	return fixed.R(box.Min.X, box.Min.Y, box.Max.X, box.Max.Y), fixed.I(int(c.Advance)), ok
}

func (f *face) GlyphAdvance(r rune) (fixed.Int26_6, bool) {
	c, ok := f.find(r)
	return fixed.I(int(c.Advance)), ok
}

func (f *face) Kern(first, second rune) fixed.Int26_6 {
	return fixed.I(int(f.kernings[[2]rune{first, second}]))
}

func (f *face) Metrics() font.Metrics {
	d := f.description
	return font.Metrics{Height: fixed.I(d.lineHeight), Ascent: fixed.I(d.base), Descent: fixed.I(d.lineHeight - d.base)}
}

func (*face) Close() error { return nil }
