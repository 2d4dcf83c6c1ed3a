package art

import (
	"image"
	"image/color"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

const ascent, descent = 7, 2

// Font returns the demo's lettering. It has only the signs that the demo uses.
func Font() font.Face {
	// Each letter is its rows from the top.
	return face{
		'A':  ".##. #..# #..# #### #..# #..# #..#",
		'B':  "###. #..# #..# ###. #..# #..# ###.",
		'C':  ".##. #..# #... #... #... #..# .##.",
		'D':  "###. #..# #..# #..# #..# #..# ###.",
		'E':  "#### #... #... ###. #... #... ####",
		'F':  "#### #... #... ###. #... #... #...",
		'G':  ".##. #..# #... #.## #..# #..# .###",
		'H':  "#..# #..# #..# #### #..# #..# #..#",
		'I':  "### .#. .#. .#. .#. .#. ###",
		'J':  "..## ...# ...# ...# ...# #..# .##.",
		'K':  "#..# #..# #.#. ##.. #.#. #..# #..#",
		'L':  "#... #... #... #... #... #... ####",
		'M':  "#...# ##.## #.#.# #.#.# #...# #...# #...#",
		'N':  "#...# ##..# ##..# #.#.# #..## #..## #...#",
		'O':  ".###. #...# #...# #...# #...# #...# .###.",
		'P':  "###. #..# #..# ###. #... #... #...",
		'Q':  ".###. #...# #...# #...# #.#.# #..#. .##.#",
		'R':  "###. #..# #..# ###. #.#. #..# #..#",
		'S':  ".### #... #... .##. ...# ...# ###.",
		'T':  "##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..",
		'U':  "#..# #..# #..# #..# #..# #..# .##.",
		'V':  "#...# #...# #...# .#.#. .#.#. ..#.. ..#..",
		'W':  "#...# #...# #...# #.#.# #.#.# #.#.# .#.#.",
		'X':  "#...# #...# .#.#. ..#.. .#.#. #...# #...#",
		'Y':  "#...# #...# .#.#. ..#.. ..#.. ..#.. ..#..",
		'Z':  "#### ...# ..#. .#.. #... #... ####",
		'a':  ". . .##. ...# .### #..# .###",
		'b':  "# # ###. #..# #..# #..# ###.",
		'c':  ". . .## #.. #.. #.. .##",
		'd':  "...# ...# .### #..# #..# #..# .###",
		'e':  ". . .##. #..# #### #... .###",
		'f':  ".## .#. ### .#. .#. .#. .#.",
		'g':  ". . .### #..# #..# #..# .### ...# .##.",
		'h':  "# # ###. #..# #..# #..# #..#",
		'i':  "# . # # # # #",
		'j':  ".# . .# .# .# .# .# .# #.",
		'k':  "# # #..# #.#. ##.. #.#. #..#",
		'l':  "# # # # # # .#",
		'm':  ". . ####. #.#.# #.#.# #.#.# #.#.#",
		'n':  ". . ###. #..# #..# #..# #..#",
		'o':  ". . .##. #..# #..# #..# .##.",
		'p':  ". . ###. #..# #..# #..# ###. # #",
		'q':  ". . .### #..# #..# #..# .### ...# ...#",
		'r':  ". . #.# ##. # # #",
		's':  ". . .### #... .##. ...# ###.",
		't':  ". .#. ### .#. .#. .#. ..#",
		'u':  ". . #..# #..# #..# #..# .###",
		'v':  ". . #...# #...# .#.#. .#.#. ..#..",
		'w':  ". . #...# #...# #.#.# #.#.# .#.#.",
		'x':  ". . #.# #.# .#. #.# #.#",
		'y':  ". . #..# #..# #..# #..# .### ...# .##.",
		'z':  ". . #### ...# .##. #... ####",
		'2':  ".##. #..# ...# ..#. .#.. #... ####",
		'3':  "###. ...# ...# .##. ...# ...# ###.",
		'.':  ". . . . . . #",
		',':  ". . . . . . .# .# #.",
		'!':  "# # # # # . #",
		'?':  ".##. #..# ...# ..#. .#.. . .#..",
		'\'': "# #",
		':':  ". . . # . . #",
		'-':  ". . . . ###",
		' ':  "..",
	}
}

type face map[rune]string

func (face) Close() error                 { return nil }
func (face) Kern(_, _ rune) fixed.Int26_6 { return 0 }

func (face) Metrics() font.Metrics {
	return font.Metrics{Height: fixed.I(ascent + descent + 2), Ascent: fixed.I(ascent), Descent: fixed.I(descent)}
}

func (f face) GlyphAdvance(r rune) (fixed.Int26_6, bool) {
	width := 0
	for row := range strings.FieldsSeq(f[r]) {
		width = max(width, len(row))
	}
	return fixed.I(width + 1), width > 0
}

func (f face) GlyphBounds(r rune) (fixed.Rectangle26_6, fixed.Int26_6, bool) {
	advance, ok := f.GlyphAdvance(r)
	return fixed.R(0, -ascent, advance.Floor()-1, descent), advance, ok
}

func (f face) Glyph(dot fixed.Point26_6, r rune) (image.Rectangle, image.Image, image.Point, fixed.Int26_6, bool) {
	advance, ok := f.GlyphAdvance(r)
	mask := image.NewAlpha(rect(0, 0, advance.Floor()-1, ascent+descent))
	for y, row := range strings.Fields(f[r]) {
		for x, sign := range row {
			if sign == '#' {
				mask.SetAlpha(x, y, color.Alpha{A: 255})
			}
		}
	}
	return mask.Rect.Add(image.Pt(dot.X.Round(), dot.Y.Round()-ascent)), mask, image.Point{}, advance, ok
}
