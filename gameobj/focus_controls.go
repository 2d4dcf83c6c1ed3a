package gameobj

import (
	"image"
	"math"
)

// keyed is how a control answers to the keys. A Widget answers to none.
type keyed interface {
	// workable reports whether the keys can do anything with the control.
	workable() bool
	// steer reports whether the control used a step itself. If not, the focus moves.
	steer(step image.Point) bool
	// confirm does what a click does, and amends the aim.
	confirm(aim Aim) Aim
	// focusBox returns where the focus shows, in the control's own space.
	focusBox() image.Rectangle
}

func (w *Widget) workable() bool            { return false }
func (w *Widget) steer(image.Point) bool    { return false }
func (w *Widget) focusBox() image.Rectangle { return w.box() }

func (w *Widget) confirm(aim Aim) Aim {
	aim.Clicked = true
	return aim
}

func (b *Button) workable() bool    { return true }
func (b *TextBox) workable() bool   { return true }
func (s *Slider) workable() bool    { return true }
func (o *option) workable() bool    { return true }
func (l *List) workable() bool      { return len(l.Items) > 0 }
func (v *Inventory) workable() bool { return len(v.Items) > 0 }

func (o *option) confirm(aim Aim) Aim {
	o.dialog.Choose(o.number - 1)
	return o.Widget.confirm(aim)
}

// sliderSteps is how many steps the keys take along a slider that has no Step of its own.
const sliderSteps = 20

func (s *Slider) steer(step image.Point) bool {
	// Up is toward Max, as right is.
	toMax := s.along(vecOf(image.Pt(step.X, -step.Y))).x
	if toMax == 0 {
		return false
	}
	span := s.Max - s.Min
	stride := span / sliderSteps
	if s.Step > 0 {
		stride = math.Copysign(s.Step, span)
	}
	if stride == 0 {
		return true
	}
	// A value between two steps goes to the next one. The slack forgives the rounding of one that is on a step.
	const slack = 1e-6
	passed := math.Floor(float64(toMax*((s.Value-s.Min)/stride)) + slack)
	s.moveTo(s.Min + float64(toMax*(passed+1)*stride))
	return true
}

func (l *List) hasSelection() bool { return l.Selected >= 0 && l.Selected < len(l.Items) }

func (l *List) steer(step image.Point) bool {
	row := 0
	if l.hasSelection() {
		row = l.Selected + step.Y
	}
	if step.Y == 0 || row < 0 || row >= len(l.Items) {
		return false
	}
	l.Selected = row
	l.scrollTo(row)
	return true
}

func (l *List) confirm(aim Aim) Aim {
	aim.Clicked = l.hasSelection()
	return aim
}

// scrollTo scrolls as little as brings a cell into sight.
func (c *Cells) scrollTo(cell int) {
	if c.layout.columns == 0 { // It has yet to be laid out.
		return
	}
	row := float64(cell / c.layout.columns)
	rowsInSight := float64(c.layout.window.Dy()) / float64(c.layout.cell.Y)
	c.Scroll = min(max(c.Scroll, row+1-rowsInSight), row)
}

func (v *Inventory) focusedCell() int { return min(v.home.stage().focus.cell, len(v.Items)-1) }

func (v *Inventory) steer(step image.Point) bool {
	columns, last := max(v.layout.columns, 1), len(v.Items)-1
	from := v.focusedCell()
	place := image.Pt(from%columns, from/columns).Add(step)
	// A step down into a last row that is not full goes to its last cell.
	to := min(place.Y*columns+place.X, last)
	if !place.In(image.Rect(0, 0, columns, last/columns+1)) || to == from {
		return false
	}
	v.home.stage().focus.cell = to
	v.scrollTo(to)
	return true
}

func (v *Inventory) confirm(aim Aim) Aim {
	v.scrollTo(v.focusedCell())
	item := v.Items[v.focusedCell()]
	return v.aimAt(item, aim, true)
}

func (v *Inventory) focusBox() image.Rectangle {
	if cell := v.layout.boxOf(v.focusedCell()).Intersect(v.layout.window); !cell.Empty() {
		return cell
	}
	return v.box()
}
