package text

import (
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"

	"github.com/multiplane2d/multiplane/drawable/text/internal/bidi"
)

// paragraph shapes the text between two newlines, and finds where it may break.
// Its storage is reused.
type paragraph struct {
	runes         []rune
	endsInNewline bool

	cells   []cell       // one for each rune
	levels  []bidi.Level // likewise
	glyphs  []shaped
	hyphens []hyphenGlyph
	letters int
	rtl     bool

	builtin   *source
	fonts     []*source
	order     []int
	segmenter segmenter.Segmenter
	bidi      bidi.Resolver
}

// cell is what layout knows of a rune. The first of a cluster has all its advance.
type cell struct {
	span       *span
	source     *source
	script     language.Script
	letter     int  // which grapheme of the paragraph it is in
	mayBreak   bool // a line may start here
	startsRun  bool // it is shaped apart from the rune before it
	hasGlyph   bool
	hyphenated bool // a line ends here, and shows a hyphen
	hyphen     unit // the advance of a soft hyphen that shows
	advance, x unit
	line       int
}

func (p *paragraph) reset() {
	p.runes, p.cells, p.endsInNewline = p.runes[:0], p.cells[:0], false
}

func (p *paragraph) add(r rune, s *span) {
	p.runes = append(p.runes, r)
	p.cells = append(p.cells, cell{span: s})
}

// fontsOf lists the sources to try for a letter in a font. The list lasts until the next call.
func (p *paragraph) fontsOf(f *Font) []*source {
	p.fonts = append(append(p.fonts[:0], f.list()...), p.builtin)
	return p.fonts
}

// shape fills in the cells and glyphs of p.runes.
func (p *paragraph) shape(st *Style) error {
	levels, base := p.bidi.Resolve(p.runes)
	p.levels, p.rtl = levels, base.RightToLeft()
	// A tab differs from a space only in its direction.
	for i, r := range p.runes {
		if r == '\t' {
			p.runes[i] = ' '
		}
	}
	if err := p.findLetters(); err != nil {
		return err
	}
	for lines := p.segmenter.LineIterator(); lines.Next(); {
		p.cells[lines.Line().Offset].mayBreak = true
	}
	if err := p.shapeRuns(st); err != nil {
		return err
	}
	if err := p.prepareHyphens(st); err != nil {
		return err
	}
	if p.splitLigatures() {
		return p.shapeRuns(st)
	}
	return nil
}

// splitLigatures starts a run wherever a ligature reaches across a change of colour, or a soft
// hyphen at which a line may break. It reports whether it found any. Letters are otherwise
// shaped across such places, so that they keep their kerning.
func (p *paragraph) splitLigatures() (found bool) {
	for i := 1; i < len(p.cells); i++ {
		before, c := &p.cells[i-1], &p.cells[i]
		mayPart := before.hyphen != 0 || before.span.color != c.span.color
		if mayPart && !c.hasGlyph {
			c.startsRun, found = true, true
		}
	}
	return found
}

// shapeRuns makes the glyphs, and gives each cell its advance.
func (p *paragraph) shapeRuns(st *Style) error {
	p.glyphs = p.glyphs[:0]
	for start := 0; start < len(p.cells); {
		first := p.cells[start]
		r := run{p.runes, start, p.endOfRun(start), first.script, p.levels[start].RightToLeft(), first.span.em}
		if first.span.isImage() {
			p.glyphs = append(p.glyphs, shaped{cluster: start, advance: unit(first.span.size.X) * pixel})
		} else if err := first.source.use(func(f typeface) { p.glyphs = f.shape(p.glyphs, r) }); err != nil {
			return err
		}
		start = r.end
	}
	for i := range p.cells {
		p.cells[i].advance = 0
	}
	for i := range p.glyphs {
		g := &p.glyphs[i]
		c := &p.cells[g.cluster]
		g.x += c.advance
		c.advance += st.advance(*g)
		c.hasGlyph = true
	}
	return nil
}

func (p *paragraph) endOfRun(start int) int {
	first := &p.cells[start]
	for end := start + 1; end < len(p.cells); end++ {
		c := &p.cells[end]
		sameFace := c.source == first.source && c.span.em == first.span.em && !c.span.isImage() && !first.span.isImage()
		if c.startsRun || !sameFace || c.script != first.script || p.levels[end] != p.levels[start] {
			return end
		}
	}
	return len(p.cells)
}

// visualOrder lists the runes from start to end as they stand from left to right.
func (p *paragraph) visualOrder(start, end int) []int {
	p.order = p.order[:0]
	for i := start; i < end; i++ {
		p.order = append(p.order, i)
	}
	bidi.Reorder(p.order, p.levels)
	return p.order
}

// findLetters gives each grapheme its number, font and script, and the span of its first rune.
// Digits and punctuation take the script of what they follow.
func (p *paragraph) findLetters() error {
	p.segmenter.Init(p.runes)
	script := language.Latin
	p.letters = 0
	for letters := p.segmenter.GraphemeIterator(); letters.Next(); p.letters++ {
		letter := letters.Grapheme()
		if s := language.LookupScript(letter.Text[0]); s.Strong() {
			script = s
		}
		span := p.cells[letter.Offset].span
		src, err := chooseFont(p.fontsOf(span.font), letter.Text)
		if err != nil {
			return err
		}
		for i := range letter.Text {
			c := &p.cells[letter.Offset+i]
			c.source, c.script, c.letter = src, script, p.letters
			// An accent on an image is no second image, and an image is never swallowed by the letter before it.
			if !span.isImage() && !c.span.isImage() {
				c.span = span
			}
		}
	}
	return nil
}

// chooseFont returns the first font with all of a letter, or else the first with
// the most of it.
func chooseFont(fonts []*source, letter []rune) (*source, error) {
	best, most := fonts[0], 0
	for _, src := range fonts {
		n := 0
		err := src.use(func(f typeface) {
			for n < len(letter) && (f.has(letter[n]) || harfbuzz.IsDefaultIgnorable(letter[n])) {
				n++
			}
		})
		if err != nil || n == len(letter) {
			return src, err
		}
		if n > most {
			best, most = src, n
		}
	}
	return best, nil
}
