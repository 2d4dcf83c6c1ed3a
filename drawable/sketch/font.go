package sketch

import (
	"image"
	"image/draw"
	"unicode/utf8"

	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/multiplane2d/multiplane/drawable"
)

// The font has the printable ASCII letters, and then one that stands for all others.
const (
	firstLetter, lastLetter = ' ', '~'
	otherLetter             = lastLetter - firstLetter + 1
)

// font is the images of the letters in one system.
type font struct {
	sheet   drawable.Image
	letters [otherLetter + 1]drawable.Image
}

// load adds the images, unless the system has them.
func (f *font) load(sys *drawable.System) error {
	if f.sheet != (drawable.Image{}) {
		return nil
	}
	face := basicfont.Face7x13
	cell := func(i int) image.Rectangle {
		return image.Rect(0, 0, face.Advance+1, face.Height+1).Add(image.Pt(i*(face.Advance+1), 0))
	}
	sheet := image.NewRGBA(cell(0).Union(cell(otherLetter)))
	for i := range f.letters {
		// The face has no glyph for the code after the last letter, and gives its replacement.
		where, mask, from, _, _ := face.Glyph(fixed.P(cell(i).Min.X, face.Ascent), firstLetter+rune(i))
		draw.DrawMask(sheet, where.Add(image.Pt(1, 1)), image.Black, image.Point{}, mask, from, draw.Over)
		draw.DrawMask(sheet, where, image.White, image.Point{}, mask, from, draw.Over)
	}
	var err error
	f.sheet, err = sys.AddImage(sheet)
	for i := 0; i < len(f.letters) && err == nil; i++ {
		f.letters[i], err = sys.SubImage(f.sheet, cell(i))
	}
	return err
}

func (f *font) appendLetters(list []drawable.Particle, text []byte, left, top float64) []drawable.Particle {
	face := basicfont.Face7x13
	column, line := 0, 0
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		text = text[size:]
		letter := r - firstLetter
		switch {
		case r == '\n':
			column, line = 0, line+1
			continue
		case r < firstLetter || r > lastLetter:
			letter = otherLetter
		}
		x, y := left+float64(column*face.Advance), top+float64(line*face.Height)
		list = append(list, drawable.Particle{X: x, Y: y, Image: f.letters[letter]})
		column++
	}
	return list
}
