// Package bmfont reads bitmap fonts in the text, XML and binary forms of AngelCode's BMFont,
// which Hiero, Glyph Designer, Littera and others also write.
package bmfont

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"

	"github.com/multiplane2d/multiplane/drawable/finder"
	"github.com/multiplane2d/multiplane/drawable/text"
	"github.com/multiplane2d/multiplane/render"
)

// Limits. Errors about them match [render.ErrLimit].
const (
	MaxFileBytes = 32 << 20 // of the font's own file, without its pages
	MaxPages     = 256
	// MaxPagePixels is the most pixels in all the pages together.
	MaxPagePixels = 1 << 27
)

var errForeign = errors.New("not a BMFont file in text, XML or binary form")

func overLimit(what string, limit int) error {
	return fmt.Errorf("%s is %w of %d", what, render.ErrLimit, limit)
}

// Load reads a font and its pages. It goes by the file's contents, not its name.
//
// The font is drawn at its own size. Glyphs that have colours keep them, multiplied by
// the style's. Those that the file stores as mere coverage take the style's colour.
//
// Mere coverage is a page that is grey with no alpha, is packed in separate channels, or has its colour
// channels set to zero. A glyph that shares a channel with its outline gets a black outline. Style.Size
// applies only to the letters that come from a fallback font.
//
// Pages are read by package imagefile, so export PNG and not TGA or DDS. Distance field fonts and the
// JSON form are refused. Ids are Unicode, unless the file names a character set of Windows, and the
// glyph with id -1 stands for a letter that no font has. Fractions of a pixel are rounded.
func Load(fsys fs.FS, name string) (*text.Font, error) {
	name, _ = finder.Find(fsys, name)
	f, err := loadFace(fsys, name)
	if err != nil {
		return nil, finder.InFile(name, err)
	}
	return text.FromColorFace(name, f), nil
}

func loadFace(fsys fs.FS, name string) (*face, error) {
	data, err := finder.ReadText(fsys, name, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	d, err := parse(data)
	if err != nil {
		return nil, err
	}
	pages, err := loadPages(fsys, name, d)
	if err != nil {
		return nil, err
	}
	return newFace(d, pages), nil
}

// description is what a font's file says, in any of its forms.
type description struct {
	lineHeight, base int
	// charset names the code page that ids count in. It is empty for Unicode.
	charset string
	outline int
	// packed says that each channel of a page holds other glyphs.
	packed     bool
	alpha, red content
	pages      map[int]string
	chars      []char
	kernings   []kerning
}

// content is what a channel of the pages holds.
type content uint8

const (
	// glyphAndOutline has the outline in the lower half of the range, and the glyph in the upper.
	glyphAndOutline content = 2
	allZero         content = 3
)

// char is a glyph, as the binary form lays it out.
type char struct {
	ID                  int32
	X, Y, Width, Height uint16
	// The offsets lead from the pen, at the top of the line, to the glyph's corner.
	XOffset, YOffset, Advance int16
	Page, Channel             uint8
}

// kerning is a change to the advance between two glyphs, as the binary form lays it out.
type kerning struct {
	First, Second int32
	Amount        int16
}

func parse(data []byte) (*description, error) {
	d := &description{pages: map[int]string{}}
	read := d.readText
	switch {
	case bytes.HasPrefix(data, []byte(binaryMagic)):
		read = d.readBinary
	case bytes.HasPrefix(bytes.TrimSpace(data), []byte("<")):
		read = d.readXML
	}
	err := read(data)
	switch {
	case err != nil:
		return nil, err
	case d.lineHeight <= 0 && len(d.chars) == 0 && len(d.pages) == 0:
		return nil, errForeign
	case d.lineHeight <= 0:
		return nil, errors.New("it gives no line height")
	case len(d.chars) == 0:
		return nil, errors.New("it has no characters: the file may be cut off")
	}
	return d, nil
}
