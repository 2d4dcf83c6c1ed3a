package text

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"
)

// paragraph shapes the text between two newlines, and finds where it may break.
// Its storage is reused.
type paragraph struct {
	runes   []rune
	cells   []cell // one for each rune
	glyphs  []shaped
	letters int
	rtl     bool

	order     []int
	segmenter segmenter.Segmenter
	bidi      bidi.Paragraph
}

// cell is what layout knows of a rune. The first of a cluster has all its advance.
type cell struct {
	source     *source
	script     language.Script
	level      bidi.Level
	letter     int  // which grapheme of the paragraph it is in
	mayBreak   bool // a line may start here
	advance, x unit
	line       int
}

// shape fills in the cells and glyphs of p.runes.
func (p *paragraph) shape(fonts []*source, st *Style) error {
	p.cells = slices.Grow(p.cells[:0], len(p.runes))[:len(p.runes)]
	clear(p.cells)
	p.glyphs = p.glyphs[:0]
	p.findLevels()
	if err := p.findLetters(fonts); err != nil {
		return err
	}
	for lines := p.segmenter.LineIterator(); lines.Next(); {
		p.cells[lines.Line().Offset].mayBreak = true
	}
	for start, end := 0, 0; start < len(p.cells); start = end {
		c := p.cells[start]
		for end < len(p.cells) && p.cells[end].source == c.source && p.cells[end].script == c.script && p.cells[end].level == c.level {
			end++
		}
		r := run{p.runes, start, end, c.script, c.level%2 == 1, st.em()}
		if err := c.source.use(func(f typeface) { p.glyphs = f.shape(p.glyphs, r) }); err != nil {
			return err
		}
	}
	for i := range p.glyphs {
		g := &p.glyphs[i]
		if st.Aliased {
			g.advance = g.advance.whole()
		}
		g.x += p.cells[g.cluster].advance
		p.cells[g.cluster].advance += g.advance
	}
	return nil
}

// findLetters gives each grapheme its number, font and script. Digits and
// punctuation take the script of what they follow.
func (p *paragraph) findLetters(fonts []*source) error {
	p.segmenter.Init(p.runes)
	script := language.Latin
	p.letters = 0
	for letters := p.segmenter.GraphemeIterator(); letters.Next(); p.letters++ {
		letter := letters.Grapheme()
		if s := language.LookupScript(letter.Text[0]); s.Strong() {
			script = s
		}
		src, err := chooseFont(fonts, letter.Text)
		if err != nil {
			return err
		}
		for i := range letter.Text {
			c := &p.cells[letter.Offset+i]
			c.source, c.script, c.letter = src, script, p.letters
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

// nextLine returns where the line from start ends, and where the next begins.
// Between them lie the spaces that hang past the edge.
func (p *paragraph) nextLine(start int, wrap unit) (end, next int) {
	var width unit
	word := start
	for next = start; next < len(p.cells); next++ {
		c := &p.cells[next]
		if c.mayBreak {
			word = next
		}
		width += c.advance
		startsLetter := next > start && c.letter != p.cells[next-1].letter
		if width > wrap && startsLetter && c.advance > 0 && !hangs(p.runes[next]) {
			if word > start {
				next = word
			}
			break
		}
	}
	for end = next; width > wrap && end > start && hangs(p.runes[end-1]); {
		end--
	}
	return end, next
}

func hangs(r rune) bool {
	return unicode.IsSpace(r) && r != '\u00a0' && r != '\u2007' && r != '\u202f'
}
