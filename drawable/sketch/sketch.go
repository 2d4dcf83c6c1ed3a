// Package sketch draws lines, boxes, circles and labels that last one frame, for debugging.
// The game keeps no ids: it draws on a [Pad] wherever it likes, and shows the pad once for each frame.
package sketch

import (
	"errors"
	"math"

	"github.com/multiplane2d/multiplane/drawable"
)

// Pad collects marks, and shows them in front of everything else. Hit tests pass through them.
// The zero Pad is ready to use, and belongs to one goroutine.
type Pad struct {
	// Parent is the group whose space the marks are in. With the zero ID that is the world.
	Parent drawable.ID
	// Width is that of the lines that are drawn next, in that space. The default is one.
	Width drawable.Factor

	marks []mark
	text  []byte // of all the labels

	system  *drawable.System
	group   drawable.ID
	ids     []drawable.ID // one for each mark of the busiest frame so far
	shown   int           // how many of those are in use
	font    font
	circle  drawable.Contours
	letters []drawable.Particle
}

type markKind uint8

const (
	lineMark markKind = iota
	circleMark
	labelMark
)

type mark struct {
	kind  markKind
	color drawable.Color
	width drawable.Factor
	x, y  float64

	toX, toY   float64 // of a line
	radius     float64 // of a circle
	first, end int     // of a label, in the pad's text
}

// Line draws a line between two points.
func (p *Pad) Line(x0, y0, x1, y1 float64, c drawable.Color) {
	p.marks = append(p.marks, mark{kind: lineMark, color: c, width: p.Width, x: x0, y: y0, toX: x1, toY: y1})
}

// Box draws the border of a rectangle, just inside it.
func (p *Pad) Box(x, y, width, height float64, c drawable.Color) {
	left, right := min(x, x+width), max(x, x+width)
	top, bottom := min(y, y+height), max(y, y+height)
	thickness := p.Width.Value()
	half := float64(thickness / 2)
	p.Line(left, top+half, right, top+half, c)
	p.Line(left, bottom-half, right, bottom-half, c)
	if top+thickness < bottom-thickness {
		p.Line(left+half, top+thickness, left+half, bottom-thickness, c)
		p.Line(right-half, top+thickness, right-half, bottom-thickness, c)
	}
}

// Circle draws the circle round (x, y).
func (p *Pad) Circle(x, y, radius float64, c drawable.Color) {
	p.marks = append(p.marks, mark{kind: circleMark, color: c, width: p.Width, x: x, y: y, radius: radius})
}

// Label writes text with its top left corner at (x, y), in letters of 7 by 13 pixels that have a
// black shadow. A newline starts another line. The font has only ASCII.
func (p *Pad) Label(x, y float64, text string, c drawable.Color) {
	first := len(p.text)
	p.text = append(p.text, text...)
	p.marks = append(p.marks, mark{kind: labelMark, color: c, x: x, y: y, first: first, end: len(p.text)})
}

// Show makes the next frame of sys show what was drawn since the last Show, in place of what that
// one showed, and empties the pad. A mark that cannot be drawn is left out, and the error says why.
func (p *Pad) Show(sys *drawable.System) error {
	defer p.empty()
	if sys != p.system {
		p.Release()
		p.system = sys
	}
	if !sys.Alive(p.group) {
		p.ids, p.shown = p.ids[:0], 0
		if len(p.marks) == 0 {
			return nil
		}
		p.group = sys.AddGroup(p.Parent, drawable.Props{Z: math.MaxFloat64, Passthrough: true})
	}
	err := sys.SetParent(p.group, p.Parent)
	if err != nil {
		return err
	}
	for len(p.ids) < len(p.marks) {
		p.ids = append(p.ids, sys.Add(p.group, drawable.Props{}))
	}
	for i := range p.marks {
		err = errors.Join(err, p.show(p.ids[i], &p.marks[i]))
	}
	for i := len(p.marks); i < p.shown; i++ {
		err = errors.Join(err, sys.SetHidden(p.ids[i], true))
	}
	p.shown = len(p.marks)
	return err
}

func (p *Pad) empty() { p.marks, p.text = p.marks[:0], p.text[:0] }

// show gives a drawable the look of a mark. The mark's place goes in the shape, so that a
// drawable which passes from one mark to another does not glide between them.
func (p *Pad) show(id drawable.ID, m *mark) error {
	var err error
	switch m.kind {
	case lineMark:
		err = p.system.SetShape(id, drawable.Line{X0: m.x, Y0: m.y, X1: m.toX, Y1: m.toY, Thickness: m.width})
	case circleMark:
		p.circle.Reset()
		p.circle.Arc(m.x, m.y, m.radius, 0, 360)
		p.circle.Close()
		err = p.system.SetShape(id, drawable.Path{Contours: p.circle, Stroke: drawable.Color{}, Width: m.width, Join: drawable.RoundJoin})
	case labelMark:
		err = p.showLabel(id, m)
	}
	return errors.Join(err, p.system.Set(id, drawable.Props{Color: m.color, Antialias: m.kind == lineMark, Hidden: err != nil}))
}

func (p *Pad) showLabel(id drawable.ID, m *mark) error {
	if err := p.font.load(p.system); err != nil {
		return err
	}
	p.letters = p.font.appendLetters(p.letters[:0], p.text[m.first:m.end], m.x, m.y)
	return p.system.SetShape(id, drawable.Particles{List: p.letters})
}

// Release frees the drawables and the image that the pad has in the system that it was last shown in.
func (p *Pad) Release() {
	if p.system != nil {
		// Either may be gone already, or never have been made.
		_ = p.system.Release(p.group)
		_ = p.system.ReleaseImage(p.font.sheet)
	}
	p.system, p.group, p.ids, p.font = nil, drawable.ID{}, nil, font{}
}
