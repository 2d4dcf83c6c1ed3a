package text

import (
	"slices"
	"unicode"
)

const softHyphen = '\u00ad'

// lineBreak is where a line ends and where the next begins. Between them lie the
// spaces that hang past the edge.
type lineBreak struct {
	end, next  int
	hyphenated bool // it ends at a soft hyphen, which therefore shows
}

// nextLine breaks off the line that begins at start.
func (p *paragraph) nextLine(start int, wrap unit) lineBreak {
	var width unit
	word, letter := start, start // the last places for a break, and for one in need
	for i := start; i < len(p.cells); i++ {
		c := &p.cells[i]
		startsLetter := i > start && c.letter != p.cells[i-1].letter
		fits := i == start || width+p.cells[i-1].hyphen <= wrap || p.runes[i-1] != softHyphen
		if c.mayBreak && fits {
			word = i
		}
		if startsLetter && fits && p.runes[i] != softHyphen {
			letter = i
		}
		width += c.advance
		if width > wrap && startsLetter && c.advance > 0 && !hangs(p.runes[i]) {
			switch {
			case word > start:
				return p.breakAt(start, word)
			case letter > start:
				return p.breakAt(start, letter)
			default:
				return p.breakAt(start, i)
			}
		}
	}
	// Spaces at the very end of a string count while they fit, so that a caret can follow them.
	last := len(p.cells)
	if width > wrap || p.endsInNewline {
		return lineBreak{end: p.trim(start, last), next: last}
	}
	return lineBreak{end: last, next: last}
}

func (p *paragraph) breakAt(start, next int) lineBreak {
	return lineBreak{p.trim(start, next), next, p.runes[next-1] == softHyphen}
}

// trim returns end, less the spaces before it and the direction marks among them.
func (p *paragraph) trim(start, end int) int {
	for end > start && (hangs(p.runes[end-1]) || unicode.Is(unicode.Bidi_Control, p.runes[end-1])) {
		end--
	}
	return end
}

func hangs(r rune) bool {
	return unicode.IsSpace(r) && r != '\u00a0' && r != '\u2007' && r != '\u202f'
}

// prepareHyphens shapes a hyphen for each soft one, in the font of the letter before it if that has any.
func (p *paragraph) prepareHyphens(st *Style) error {
	p.hyphens = p.hyphens[:0]
	if st.Wrap == 0 || !slices.Contains(p.runes, softHyphen) {
		return nil
	}
	hyphen := []rune{'-'}
	for i := 1; i < len(p.runes)-1; i++ {
		if p.runes[i] != softHyphen {
			continue
		}
		src, err := chooseFont(append([]*source{p.cells[i-1].source}, p.fontsOf(p.cells[i].span.font)...), hyphen)
		if err != nil {
			return err
		}
		var glyphs []shaped
		r := run{paragraph: hyphen, end: 1, script: p.cells[i].script, em: p.cells[i].span.em}
		if err := src.use(func(f typeface) { glyphs = f.shape(nil, r) }); err != nil {
			return err
		}
		for _, g := range glyphs {
			g.cluster = i
			p.hyphens = append(p.hyphens, hyphenGlyph{g, src})
			p.cells[i].hyphen += st.advance(g)
		}
	}
	return nil
}

// hyphenGlyph shows if a line ends at the soft hyphen that is its cluster.
type hyphenGlyph struct {
	shaped
	source *source
}
