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

// spot is a glyph with its pen in the box, or an image with its top left corner.
type spot struct {
	span         *span
	source       *source
	id           uint32
	x, y         unit
	line, letter int
	scalable     bool
}

type line struct {
	width           unit
	rtl             bool
	ascent, descent int // of the tallest font on it
	baseline        int
}

func (ln *line) makeRoom(ascent, descent int) {
	ln.ascent, ln.descent = max(ln.ascent, ascent), max(ln.descent, descent)
}

// newlines are the characters that end a paragraph.
const newlines = "\n\r\v\f\u0085\u2028\u2029"

func (l *layout) set(spans []span, st *Style, builtin *source) error {
	l.spots, l.lines, l.letters = l.spots[:0], l.lines[:0], 0
	p := &l.paragraph
	p.builtin = builtin
	p.reset()
	var previous rune
	for i := range spans {
		// Composed letters are the ones that fonts without shaping have.
		for _, r := range norm.NFC.String(spans[i].text) {
			switch {
			case r == '\n' && previous == '\r':
			case strings.ContainsRune(newlines, r):
				p.endsInNewline = true
				if err := l.layParagraph(st); err != nil {
					return err
				}
				p.reset()
			case r == '\t':
				for range tabSpaces {
					p.add(r, &spans[i])
				}
			case !unicode.IsControl(r) && r != '\ufeff':
				p.add(r, &spans[i])
			}
			previous = r
		}
	}
	if err := l.layParagraph(st); err != nil {
		return err
	}
	if err := l.stack(st, p.fontsOf(st.Font)[0]); err != nil {
		return err
	}
	l.align(st)
	return nil
}

// layParagraph adds the lines of l.paragraph.
func (l *layout) layParagraph(st *Style) error {
	p := &l.paragraph
	if err := p.shape(st); err != nil {
		return err
	}
	l.addLines(st.wrap())
	l.letters += p.letters
	if p.endsInNewline {
		l.letters++
	}
	return nil
}

// addLines breaks the paragraph and places its glyphs along each line.
func (l *layout) addLines(wrap unit) {
	const hanging = -1
	p := &l.paragraph
	for start, more := 0, true; more; more = start < len(p.cells) {
		b := p.nextLine(start, wrap)
		if b.hyphenated {
			c := &p.cells[b.end-1]
			c.hyphenated = true
			c.advance += c.hyphen
		}
		var pen unit
		for _, i := range p.visualOrder(start, b.end) {
			c := &p.cells[i]
			c.x, c.line = pen, len(l.lines)
			pen += c.advance
		}
		for i := b.end; i < b.next; i++ {
			p.cells[i].line = hanging
		}
		l.lines = append(l.lines, line{width: pen, rtl: p.rtl})
		start = b.next
	}
	add := func(g shaped, src *source, c *cell) {
		l.spots = append(l.spots, spot{c.span, src, g.id, c.x + g.x, g.y, c.line, l.letters + c.letter, g.scalable})
	}
	for _, g := range p.glyphs {
		if c := &p.cells[g.cluster]; c.line != hanging {
			add(g, c.source, c)
		}
	}
	for _, g := range p.hyphens {
		if c := &p.cells[g.cluster]; c.hyphenated {
			add(g.shaped, g.source, c)
		}
	}
}

// stack gives each line its baseline, and the box its height. A line is as tall as the
// style's first font, and as any other font or image that it holds.
func (l *layout) stack(st *Style, first *source) error {
	usual, err := first.metrics(st.em())
	if err != nil {
		return err
	}
	gap := usual.gap.whole().floor() + st.LineGap
	for i := range l.lines {
		l.lines[i].ascent, l.lines[i].descent = usual.ascent.ceil(), usual.descent.ceil()
	}
	m, measured, measuredEm := usual, first, st.em()
	for i := range l.spots {
		s := &l.spots[i]
		ln := &l.lines[s.line]
		if s.span.isImage() {
			height := s.span.size.Y
			above := (height + usual.ascent.ceil() - usual.descent.ceil()) / 2
			s.y = -unit(above) * pixel
			ln.makeRoom(above, height-above)
			continue
		}
		if s.source != measured || s.span.em != measuredEm {
			measured, measuredEm = s.source, s.span.em
			m, err = measured.metrics(measuredEm)
			if err != nil {
				return err
			}
		}
		ln.makeRoom(m.ascent.ceil(), m.descent.ceil())
	}
	top := 0
	l.height = 0
	for i := range l.lines {
		ln := &l.lines[i]
		tall := max(0, ln.ascent+ln.descent)
		ln.baseline = top + ln.ascent
		l.height = max(l.height, top+tall)
		top += max(0, tall+gap)
	}
	return nil
}

// align gives the box its width and moves each line to its place, by whole pixels.
func (l *layout) align(st *Style) {
	l.width = st.Width
	if st.Width == 0 {
		for _, ln := range l.lines {
			l.width = max(l.width, ln.width.ceil())
		}
	}
	for i := range l.spots {
		s := &l.spots[i]
		ln := l.lines[s.line]
		switch spare := unit(l.width - ln.width.ceil()); {
		case st.Align == Center:
			s.x += spare / 2 * pixel
		case st.Align == Right, st.Align == Start && ln.rtl:
			s.x += spare * pixel
		}
		if s.scalable && !st.Aliased && s.span.em <= fineSize {
			s.x = (s.x + fineStep/2) &^ (fineStep - 1)
		} else {
			s.x = s.x.whole()
		}
		s.y = s.y.whole() + unit(ln.baseline)*pixel
	}
}
