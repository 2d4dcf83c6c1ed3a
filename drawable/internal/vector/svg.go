package vector

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// MaxSegments is the most that an outline may have.
const MaxSegments = 1 << 18

// String returns the outline as SVG path data, from which [Parse] makes an equal one.
func (o *Outline) String() string {
	var text []byte
	for verb, points := range o.Segments {
		text = append(text, "MLCZ"[verb])
		for i, p := range points {
			if i > 0 {
				text = append(text, ' ')
			}
			text = strconv.AppendFloat(text, p.X, 'g', -1, 64)
			text = append(text, ',')
			text = strconv.AppendFloat(text, p.Y, 'g', -1, 64)
		}
	}
	return string(text)
}

// parser reads SVG path data. After its first failure every number is zero.
type parser struct {
	data string
	at   int
	err  error

	outline Outline
	// A smooth curve mirrors the last control point, if the command before it was of its kind.
	control     geom.Vec
	lastCommand byte // in upper case
}

// Parse reads SVG path data.
func Parse(data string) (Outline, error) {
	p := parser{data: data}
	for p.skipSpace(); p.err == nil && p.at < len(data); p.skipSpace() {
		p.command()
	}
	if p.err == nil && !p.outline.Finite() {
		p.err = errors.New("a point is too far away to be a number")
	}
	return p.outline, p.err
}

func (p *parser) fail(want string) {
	if p.err != nil {
		return
	}
	found := "the end"
	if p.at < len(p.data) {
		r, _ := utf8.DecodeRuneInString(p.data[p.at:])
		found = strconv.QuoteRuneToASCII(r)
	}
	p.err = fmt.Errorf("want %s at character %d, not %s", want, p.at+1, found)
}

func (p *parser) sees(set string) bool {
	return p.at < len(p.data) && strings.IndexByte(set, p.data[p.at]) >= 0
}

// take passes one character, if it is in the set.
func (p *parser) take(set string) bool {
	seen := p.sees(set)
	if seen {
		p.at++
	}
	return seen
}

// takeAll passes characters while they are in the set, and reports whether any was.
func (p *parser) takeAll(set string) bool {
	start := p.at
	for p.sees(set) {
		p.at++
	}
	return p.at > start
}

func (p *parser) skipSpace() { p.takeAll(" \t\r\n\f") }

func (p *parser) skipSeparator() {
	p.skipSpace()
	p.take(",")
	p.skipSpace()
}

const digits = "0123456789"

func (p *parser) number() float64 {
	start := p.at
	p.take("+-")
	whole := p.takeAll(digits)
	fraction := p.take(".") && p.takeAll(digits)
	if (whole || fraction) && p.take("eE") {
		p.take("+-")
		p.takeAll(digits)
	}
	x, err := strconv.ParseFloat(p.data[start:p.at], 64)
	if err != nil {
		p.at = start
		p.fail("a finite number")
		return 0
	}
	p.skipSeparator()
	return x
}

func (p *parser) pair() geom.Vec { return geom.V(p.number(), p.number()) }

// flag reads one digit, since those of an arc need nothing between them.
func (p *parser) flag() bool {
	on := p.sees("1")
	if !p.take("01") {
		p.fail("0 or 1")
	}
	p.skipSeparator()
	return on
}

// command reads a letter and all the sets of numbers after it.
func (p *parser) command() {
	letter := p.data[p.at]
	if p.lastCommand == 0 && !p.sees("Mm") {
		p.fail("M or m")
		return
	}
	if !p.take("MLHVCSQTAZmlhvcsqtaz") {
		p.fail("a command")
		return
	}
	relative := letter >= 'a'
	if relative {
		letter -= 'a' - 'A'
	}
	p.skipSpace()
	for more := true; more && p.err == nil; more = letter != 'Z' && p.sees("+-."+digits) {
		p.segment(letter, relative)
		p.lastCommand = letter
		if letter == 'M' {
			letter = 'L'
		}
		if p.outline.Len() > MaxSegments {
			p.err = fmt.Errorf("the segments are %w of %d", render.ErrLimit, MaxSegments)
		}
	}
}

func (p *parser) segment(letter byte, relative bool) {
	o := &p.outline
	pen, base := o.Pen(), geom.Vec{}
	if relative {
		base = pen
	}
	point := func() geom.Vec { return p.pair().Plus(base) }
	mirrored := func(after string) geom.Vec {
		if strings.IndexByte(after, p.lastCommand) < 0 {
			return pen
		}
		return pen.Plus(pen.Minus(p.control))
	}
	switch letter {
	case 'M':
		o.MoveTo(point())
	case 'L':
		o.LineTo(point())
	case 'H':
		o.LineTo(geom.V(base.X+p.number(), pen.Y))
	case 'V':
		o.LineTo(geom.V(pen.X, base.Y+p.number()))
	case 'C':
		first := point()
		p.control = point()
		o.CubicTo(first, p.control, point())
	case 'S':
		first := mirrored("CS")
		p.control = point()
		o.CubicTo(first, p.control, point())
	case 'Q':
		p.control = point()
		o.QuadTo(p.control, point())
	case 'T':
		p.control = mirrored("QT")
		o.QuadTo(p.control, point())
	case 'A':
		o.ArcTo(p.pair(), p.number(), p.flag(), p.flag(), point())
	default:
		o.Close()
	}
}
