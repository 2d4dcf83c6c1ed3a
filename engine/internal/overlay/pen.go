package overlay

import (
	"cmp"
	"image"
	"image/color"

	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/multiplane2d/multiplane/drawable"
)

// The cell of one letter, before pen.unit enlarges it.
const letterWidth, letterHeight = 7, 13

// pen draws boxes and letters, each over the last, with drawables that it reuses from
// frame to frame. It does without package text, so that no game links a shaper and a
// font file for an overlay that it never shows. It uses sprites alone, which likewise
// keeps the drawing of shapes out of a game that has none.
type pen struct {
	sys    *drawable.System
	unit   int // the thickness of a line, in pixels
	ids    []drawable.ID
	used   int
	glyphs ['~' + 1]drawable.Image
	pixel  drawable.Image // white
	err    error          // the first
}

func newPen(sys *drawable.System) (*pen, error) {
	white := image.NewAlpha(image.Rect(0, 0, 1, 1))
	white.SetAlpha(0, 0, color.Alpha{A: 255})
	pixel, err := sys.AddImage(white)
	if err != nil {
		return nil, err
	}
	p := &pen{sys: sys, pixel: pixel}
	face := basicfont.Face7x13
	sheet, err := sys.AddImage(face.Mask)
	for r := '!'; r <= '~' && err == nil; r++ {
		box, _, at, _, _ := face.Glyph(fixed.Point26_6{}, r)
		p.glyphs[r], err = sys.SubImage(sheet, image.Rectangle{Min: at, Max: at.Add(box.Size())})
	}
	return p, err
}

func (p *pen) next(props drawable.Props) {
	if p.used == len(p.ids) {
		p.ids = append(p.ids, p.sys.Acquire())
	}
	id := p.ids[p.used]
	p.used++
	p.check(p.sys.Set(id, props))
}

func (p *pen) check(err error) { p.err = cmp.Or(p.err, err) }

// finish hides what this frame did not draw again.
func (p *pen) finish() error {
	for _, id := range p.ids[p.used:] {
		p.check(p.sys.Set(id, drawable.Props{Hidden: true}))
	}
	err := p.err
	p.used, p.err = 0, nil
	return err
}

func (p *pen) fill(r image.Rectangle, c drawable.Color) {
	width, height := drawable.Times(float64(max(r.Dx(), 0))), drawable.Times(float64(max(r.Dy(), 0)))
	p.next(drawable.Props{Image: p.pixel, X: float64(r.Min.X), Y: float64(r.Min.Y), ScaleX: width, ScaleY: height, Color: c})
}

func (p *pen) outline(r image.Rectangle, c drawable.Color) {
	in := r.Inset(p.unit)
	p.fill(image.Rect(r.Min.X, r.Min.Y, r.Max.X, in.Min.Y), c)
	p.fill(image.Rect(r.Min.X, in.Max.Y, r.Max.X, r.Max.Y), c)
	p.fill(image.Rect(r.Min.X, in.Min.Y, in.Min.X, in.Max.Y), c)
	p.fill(image.Rect(in.Max.X, in.Min.Y, r.Max.X, in.Max.Y), c)
}

// cells returns the size of so many columns and rows of letters.
func (p *pen) cells(columns, rows int) image.Point {
	return image.Pt(columns*letterWidth, rows*letterHeight).Mul(p.unit)
}

// write draws one line. What is not ASCII shows as a question mark.
func (p *pen) write(at image.Point, line string, c drawable.Color) {
	scale := drawable.Times(float64(p.unit))
	for _, r := range line {
		if r > '~' {
			r = '?'
		}
		if r > ' ' {
			p.next(drawable.Props{Image: p.glyphs[r], X: float64(at.X), Y: float64(at.Y), ScaleX: scale, ScaleY: scale, Color: c})
		}
		at.X += letterWidth * p.unit
	}
}
