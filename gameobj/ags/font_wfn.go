package ags

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
)

const wfnSignature = "WGT Font File  "

// A wfn is a bitmap font. After the signature comes the offset of a table that runs to the
// end of the file, with the offset of each letter. A letter is its width, its height and a
// bit for each pixel, in rows of whole bytes. Every number has 16 bits.
type wfn struct {
	letters, table []byte
	scale          int
	codePage       *charmap.Charmap // or nil, if the table goes by code point
}

func parseWFN(data []byte, info fontInfo, textEncoding encoding.Encoding) (*font, error) {
	c := cursor{rest: data}
	if string(c.take(len(wfnSignature))) != wfnSignature {
		return nil, errors.New("not a WFN font")
	}
	table := c.u16()
	if c.err != nil || table >= len(data) {
		return nil, errCutOff
	}
	if table < len(data)-len(c.rest) {
		return nil, fmt.Errorf("invalid offset %d of the table of letters", table)
	}
	w := wfn{letters: data[:table], table: data[table:], scale: info.scale}
	w.codePage, _ = textEncoding.(*charmap.Charmap)
	height := 0
	for _, r := range "ZHwypgfjqhkilIK" { // the letters that AGS measures a font by
		size, _ := w.letter(r)
		height = max(height, size.Y*w.scale)
	}
	return newFont(info, height, height, w.paint), nil
}

// letter returns a size of zero for a letter that the font lacks. Fonts in use often have
// a few damaged letters, which AGS also leaves out.
func (w wfn) letter(r rune) (size image.Point, rows []byte) {
	code := int(r)
	if w.codePage != nil {
		encoded, _ := w.codePage.EncodeRune(r) // One that the code page lacks gives a control code.
		code = int(encoded)
	}
	if code < 0 || code >= len(w.table)/2 {
		code = '?'
	}
	if code >= len(w.table)/2 {
		return image.Point{}, nil
	}
	c := cursor{rest: w.letters}
	start := len(c.take(int(binary.LittleEndian.Uint16(w.table[2*code:]))))
	size = image.Pt(c.u16(), c.u16())
	if c.err != nil || start < len(wfnSignature) || max(size.X, size.Y)*w.scale > maxGlyphSide {
		return image.Point{}, nil
	}
	return size, c.rest
}

func (w wfn) paint(r rune) glyph {
	size, rows := w.letter(r)
	if size.X == 0 {
		return glyph{}
	}
	const leftmost = 0x80
	rowBytes := (size.X + 7) / 8
	mask := image.NewAlpha(image.Rect(0, 0, size.X*w.scale, min(size.Y, len(rows)/rowBytes)*w.scale))
	for y := range mask.Rect.Dy() {
		row := rows[y/w.scale*rowBytes:]
		for x := range mask.Rect.Dx() {
			if column := x / w.scale; row[column/8]&(leftmost>>(column%8)) != 0 {
				mask.SetAlpha(x, y, color.Alpha{A: 255})
			}
		}
	}
	return glyph{mask, size.X * w.scale}
}
