package gameobj

import (
	"cmp"
	"image"
	"math"

	"github.com/multiplane2d/multiplane/drawable"
)

// Cells is what a list and an inventory have in common: a grid that scrolls, and
// is cut to the inside of its panel. Only the cells in sight take drawables.
type Cells struct {
	Widget
	// Scroll is how many rows lie above the top, and may have a fraction. The wheel
	// changes it, and updates hold it to what there is to see.
	Scroll float64
	// Highlight fills the selected cell.
	Highlight Panel

	content, highlight drawable.ID
	layout             layout // as last pushed
}

// layout is where a grid's cells are, in its own space.
type layout struct {
	window         image.Rectangle
	cell           image.Point
	columns, count int
	scrolled       int // pixels
}

func (l *layout) boxOf(i int) image.Rectangle {
	at := l.window.Min.Add(image.Pt(i%l.columns*l.cell.X, i/l.columns*l.cell.Y-l.scrolled))
	return image.Rectangle{Min: at, Max: at.Add(l.cell)}
}

// inSight returns the first cell that shows, and the one after the last.
func (l *layout) inSight() (first, end int) {
	end = min(l.count, (l.scrolled+l.window.Dy()+l.cell.Y-1)/l.cell.Y*l.columns)
	return min(l.scrolled/l.cell.Y*l.columns, end), end
}

func (c *Cells) enter() error {
	sys := c.home.sys
	err := c.Widget.enter()
	c.content, c.layout = sys.AcquireGroup(), layout{}
	return cmp.Or(err, sys.SetParent(c.content, c.id), acquireIn(sys, c.content, &c.highlight))
}

// arrange lays out count cells, and pushes all but what is in them.
func (c *Cells) arrange(count int, cell image.Point, selected int) error {
	l := layout{window: c.Panel.inside(c.Bounds.Size()), cell: image.Pt(max(cell.X, 1), max(cell.Y, 1)), count: count}
	l.columns = max(l.window.Dx()/l.cell.X, 1)
	rows, height := (count+l.columns-1)/l.columns, float64(l.cell.Y)
	c.Scroll = min(c.Scroll, float64(rows)-float64(l.window.Dy())/height)
	if !(c.Scroll > 0) {
		c.Scroll = 0
	}
	l.scrolled = int(math.Round(c.Scroll * height))
	c.layout = l

	var lit image.Rectangle
	if selected >= 0 && selected < count && c.Skin == nil {
		lit = l.boxOf(selected)
	}
	sys := c.home.sys
	return cmp.Or(c.show(c.Panel), sys.SetGroup(c.content, clipTo(l.window)), c.Highlight.push(sys, c.highlight, lit))
}

// cellUnder scrolls by the wheel, and returns the cell under the pointer. There
// may be fewer now than were last pushed, so count says how many.
func (c *Cells) cellUnder(t touch, count int) (int, bool) {
	l, p := &c.layout, t.at.corner()
	if !t.over {
		return 0, false
	}
	c.Scroll += t.wheel
	if !p.In(l.window) {
		return 0, false
	}
	p = p.Sub(l.window.Min)
	column := p.X / l.cell.X
	i := (p.Y+l.scrolled)/l.cell.Y*l.columns + column
	return i, column < l.columns && i < min(count, l.count)
}
