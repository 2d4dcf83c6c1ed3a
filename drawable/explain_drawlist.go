package drawable

import (
	"fmt"
	"image"
	"strings"
)

// Drawn is a sprite or a shape as one view draws it.
type Drawn struct {
	ID   ID
	View int // index into the screen's Views
	// Bounds is the box round its pixels on the screen, after clipping.
	Bounds image.Rectangle
	// Parts counts its tiles, particles, slices or triangles that are in view.
	Parts int
}

// DrawList is what a screen draws, back to front.
type DrawList []Drawn

// String gives a line for each entry.
func (l DrawList) String() string {
	var text strings.Builder
	for _, d := range l {
		fmt.Fprintf(&text, "view %d: %v at %v, parts %d\n", d.View, d.ID, d.Bounds, d.Parts)
	}
	return text.String()
}

// AppendDrawList appends to list what a frame of screen built now would draw,
// covered or not. It does not look inside render targets, and changes no frame.
func (s *System) AppendDrawList(list DrawList, screen Screen) DrawList {
	if screen.check() != nil {
		return list
	}
	t := s.newTracer(&screen)
	var d Drawn
	count := func(p *piece) { d.Bounds, d.Parts = d.Bounds.Union(p.box), d.Parts+1 }
	t.walkViews(0, func(i uint32) {
		d = Drawn{ID: s.idAt(i), View: t.view}
		if _ = t.pieces(i, count); d.Parts > 0 { // frames report faults
			list = append(list, d)
		}
	})
	return list
}
