package text

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	tabSpaces = 4
	// Glyphs up to fineSize are placed to a quarter of a pixel. Larger ones look
	// even without it, and would only fill the cache.
	fineSize = 40 * pixel
	fineStep = pixel / 4
)

// layout turns a string into glyphs in a box. Its storage is reused.
type layout struct {
	spots         []spot
	width, height int
	letters       int

	lines     []line
	paragraph paragraph
}

// spot is a glyph with its pen in the box.
type spot struct {
	source       *source
	id           uint32
	x, y         unit
	line, letter int
	scalable     bool
}

type line struct {
	width unit
	rtl   bool
}

func (l *layout) set(s string, st *Style, fonts []*source) error {
	var m metrics
	if err := fonts[0].use(func(f typeface) { m = f.metrics(st.em()) }); err != nil {
		return err
	}
	l.spots, l.lines, l.letters = l.spots[:0], l.lines[:0], 0
	// Composed letters are the ones that fonts without shaping have.
	s = norm.NFC.String(s)
	for more := true; more; {
		s, more = l.takeParagraph(s)
		if err := l.paragraph.shape(fonts, st); err != nil {
			return err
		}
		l.addLines(st.wrap())
		if l.letters += l.paragraph.letters; more {
			l.letters++
		}
	}
	l.align(st, m)
	return nil
}

// takeParagraph moves the start of s, up to a newline, into l.paragraph.
func (l *layout) takeParagraph(s string) (rest string, more bool) {
	p := &l.paragraph
	p.runes = p.runes[:0]
	for i, r := range s {
		switch {
		case strings.HasPrefix(s[i:], "\r\n"):
		case strings.ContainsRune("\n\r\v\f\u0085\u2028\u2029", r):
			return s[i+len(string(r)):], true
		case r == '\t':
			for range tabSpaces {
				p.runes = append(p.runes, ' ')
			}
		case !unicode.IsControl(r) && r != '\ufeff':
			p.runes = append(p.runes, r)
		}
	}
	return "", false
}

// addLines breaks the paragraph and places its glyphs along each line.
func (l *layout) addLines(wrap unit) {
	const hanging = -1
	p := &l.paragraph
	for start, more := 0, true; more; more = start < len(p.cells) {
		end, next := p.nextLine(start, wrap)
		var pen unit
		for _, i := range p.visualOrder(start, end) {
			c := &p.cells[i]
			c.x, c.line = pen, len(l.lines)
			pen += c.advance
		}
		for i := end; i < next; i++ {
			p.cells[i].line = hanging
		}
		l.lines = append(l.lines, line{pen, p.rtl})
		start = next
	}
	for _, g := range p.glyphs {
		if c := &p.cells[g.cluster]; c.line != hanging {
			l.spots = append(l.spots, spot{c.source, g.id, c.x + g.x, g.y, c.line, l.letters + c.letter, g.scalable})
		}
	}
}

// align sizes the box and moves each line to its place, by whole pixels.
func (l *layout) align(st *Style, m metrics) {
	l.width = 0
	for _, ln := range l.lines {
		l.width = max(l.width, ln.width.ceil())
	}
	ascent := m.ascent.ceil()
	tall := max(0, ascent+m.descent.ceil())
	pitch := max(0, tall+m.gap.whole().floor()+st.LineGap)
	l.height = tall + pitch*(len(l.lines)-1)
	for i := range l.spots {
		s := &l.spots[i]
		ln := l.lines[s.line]
		switch spare := unit(l.width - ln.width.ceil()); {
		case st.Align == Center:
			s.x += spare / 2 * pixel
		case st.Align == Right, st.Align == Start && ln.rtl:
			s.x += spare * pixel
		}
		if s.scalable && !st.Aliased && st.em() <= fineSize {
			s.x = (s.x + fineStep/2) &^ (fineStep - 1)
		} else {
			s.x = s.x.whole()
		}
		s.y = s.y.whole() + unit(ascent+s.line*pitch)*pixel
	}
}
