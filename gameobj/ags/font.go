package ags

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"strings"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/math/fixed"

	"github.com/multiplane2d/multiplane/drawable/finder"
	"github.com/multiplane2d/multiplane/drawable/text"
)

// fontInfo is what Game.agf says of a font.
type fontInfo struct {
	file                 string // in AGS 4
	size, scale          int
	lineSpacing, yOffset int
	letterSpacing        int
	customHeight         int
	realHeight           bool // its height is that of its letters, and not its size
	ascentIsSize, smooth bool

	outlineFont    int // or -1
	outline        int // the thickness of an automatic outline
	roundedOutline bool
}

func (r *uiReader) font(e, settings *element) fontInfo {
	// Editors without a multiplier double the fonts that were not made for a high resolution.
	scale := r.unit
	if r.bool(settings, "FontsForHiRes", false) {
		scale = 1
	}
	f := fontInfo{
		file: e.string("FontFileName"), size: r.length(e, "PointSize", 0), scale: max(r.length(e, "SizeMultiplier", scale), 1),
		lineSpacing: max(r.length(e, "LineSpacing", 0), 0), yOffset: r.length(e, "VerticalOffset", 0),
		letterSpacing:  r.length(e, "CharacterSpacing", 0),
		realHeight:     e.string("HeightDefinedBy") == "PixelHeight",
		ascentIsSize:   r.before360 || e.string("TTFMetricsFixup") == "SetAscenderToHeight",
		smooth:         r.bool(settings, "AntiAliasFonts", false),
		outlineFont:    -1,
		roundedOutline: e.string("AutoOutlineStyle") == "Rounded",
	}
	if e.string("HeightDefinedBy") == "CustomValue" {
		f.customHeight = r.length(e, "CustomHeightValue", 0)
	}
	switch e.string("OutlineStyle") {
	case "UseOutlineFont":
		f.outlineFont = r.int(e, "OutlineFont", 0)
	case "Automatic":
		f.outline = max(r.length(e, "AutoOutlineThickness", 1), 0)
	}
	return f
}

// A glyph is a letter's mask, placed from the pen at the top of its line.
type glyph struct {
	mask    *image.Alpha // or nil
	advance int
}

// A font is one of a project's, with the metrics that AGS gives it.
type font struct {
	fontInfo
	height   int  // what lines and rows are spaced by
	inkDepth int  // what the last line takes up
	scalable bool // its letters are outlines
	paint    func(rune) glyph
	glyphs   map[rune]glyph
	under    *font // the outline font, or nil
}

// Font returns one of the project's fonts at its size, for text that the game draws
// itself. It has no outline.
func (p *Project) Font(id int) (*text.Font, error) {
	f, err := p.readFont(id)
	if err != nil {
		return nil, err
	}
	return text.FromFace(fontFace{f}), nil
}

// readFont takes the first file that exists, as AGS does. With none it uses the library's
// own font, so that a project that was shared without its fonts still shows.
func (p *Project) readFont(id int) (*font, error) {
	info, listed := p.ui.fonts[id]
	if !listed {
		info = fontInfo{scale: 1, outlineFont: -1}
	}
	if info.size*info.scale > maxFontSize || info.scale > maxFontScale || info.outline > maxFontScale {
		return nil, fmt.Errorf("%s: font %d: %w", gameFile, id, errFontTooLarge)
	}
	names := []string{fmt.Sprintf("agsfnt%d.ttf", id), fmt.Sprintf("agsfnt%d.wfn", id), "agsfnt0.wfn"}
	if info.file != "" {
		names = append([]string{info.file}, names...)
	}
	for _, name := range names {
		for _, dir := range []string{"Fonts", "."} {
			name, _ := finder.Find(p.fsys, path.Join(dir, name))
			f, err := parseFile(p.fsys, name, maxFontBytes, func(data []byte) (*font, error) {
				if strings.EqualFold(path.Ext(name), ".wfn") {
					return parseWFN(data, info, p.textEncoding)
				}
				return parseTTF(data, info)
			})
			if !errors.Is(err, fs.ErrNotExist) {
				return f, err
			}
		}
	}
	const readableSize = 10
	info.size = max(info.size, readableSize)
	return parseTTF(goregular.TTF, info)
}

func (f *font) glyph(r rune) glyph {
	g, known := f.glyphs[r]
	if !known {
		g = f.paint(r)
		g.advance += f.letterSpacing
		f.glyphs[r] = g
	}
	return g
}

func newFont(info fontInfo, height, inkDepth int, paint func(rune) glyph) *font {
	return &font{fontInfo: info, height: cmp.Or(info.customHeight, height), inkDepth: inkDepth, paint: paint, glyphs: map[rune]glyph{}}
}

// keepInStepWith gives an outline font the advances of the font that it lies under. Hinting
// makes them agree in AGS, and without it they round apart, which slides the outline off.
func (f *font) keepInStepWith(over *font) {
	own := f.paint
	f.paint = func(r rune) glyph { return glyph{own(r).mask, over.glyph(r).advance - f.letterSpacing} }
}

// plainWidth leaves out the outline.
func (f *font) plainWidth(s string) (width int) {
	for _, r := range s {
		width += f.glyph(r).advance
	}
	return width
}

func (f *font) width(s string) int {
	switch {
	case s == "":
		return 0
	case f.under != nil:
		return max(f.plainWidth(s), f.under.plainWidth(s))
	}
	return f.plainWidth(s) + 2*f.outline
}

func (f *font) outlinedHeight() int {
	if f.under != nil {
		return max(f.height, f.under.height)
	}
	return f.height + 2*f.outline
}

// spacing returns the distance from the top of one line to that of the next.
func (f *font) spacing() int { return cmp.Or(f.lineSpacing, f.height+2*f.outline) }

// blockHeight returns the height of some lines.
func (f *font) blockHeight(lines int) int {
	return f.spacing()*max(lines-1, 0) + f.inkDepth + 2*f.outline
}

// wrap breaks text into lines that are narrower than a width, at the last space that
// fits or else inside a word. Text of which not one letter fits gives no lines.
func (f *font) wrap(s string, width int) (lines []string) {
	for s != "" {
		end, next := f.firstLine(s, width)
		if next == 0 {
			return nil
		}
		lines, s = append(lines, s[:end]), s[next:]
	}
	return lines
}

// firstLine returns where the first line of s ends and where the next begins.
func (f *font) firstLine(s string, width int) (end, next int) {
	space, previous := -1, 0
	for i, r := range s {
		if r == '\n' {
			return i, i + 1
		}
		if r == ' ' {
			space = i
		}
		if f.width(s[:i]+string(r)) >= width {
			if space >= 0 {
				return space, space + 1
			}
			return previous, previous // AGS carries one more letter over than it needs to
		}
		previous = i
	}
	return len(s), len(s)
}

// A fontCache reads each of a project's fonts once.
type fontCache struct {
	project *Project
	byID    map[int]*font
}

func newFontCache(p *Project) *fontCache { return &fontCache{p, map[int]*font{}} }

func (c *fontCache) font(id int) (*font, error) {
	if f := c.byID[id]; f != nil {
		return f, nil
	}
	f, err := c.project.readFont(id)
	if err == nil && f.outlineFont >= 0 {
		f.under, err = c.project.readFont(f.outlineFont)
	}
	if err != nil {
		return nil, err
	}
	if f.under != nil && f.under.scalable {
		f.under.keepInStepWith(f)
	}
	c.byID[id] = f
	return f, nil
}

// fontFace is a font as package text takes one. Its baseline is the bottom of the line.
type fontFace struct{ font *font }

func (fontFace) Close() error                 { return nil }
func (fontFace) Kern(_, _ rune) fixed.Int26_6 { return 0 }

func (f fontFace) Metrics() xfont.Metrics {
	return xfont.Metrics{Height: fixed.I(f.font.spacing()), Ascent: fixed.I(f.font.height)}
}

func (f fontFace) GlyphAdvance(r rune) (fixed.Int26_6, bool) {
	g := f.font.glyph(r)
	return fixed.I(g.advance), g.mask != nil
}

func (f fontFace) Glyph(dot fixed.Point26_6, r rune) (image.Rectangle, image.Image, image.Point, fixed.Int26_6, bool) {
	g := f.font.glyph(r)
	if g.mask == nil {
		return image.Rectangle{}, nil, image.Point{}, 0, false
	}
	top := image.Pt(dot.X.Round(), dot.Y.Round()-f.font.height+f.font.yOffset)
	return g.mask.Rect.Add(top), g.mask, g.mask.Rect.Min, fixed.I(g.advance), true
}

func (f fontFace) GlyphBounds(r rune) (fixed.Rectangle26_6, fixed.Int26_6, bool) {
	box, _, _, advance, ok := f.Glyph(fixed.Point26_6{}, r)
	return fixed.R(box.Min.X, box.Min.Y, box.Max.X, box.Max.Y), advance, ok
}
