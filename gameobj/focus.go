package gameobj

import (
	"cmp"
	"image"
	"slices"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
)

// focus is what a stage remembers of the keys, and of the control that they work.
type focus struct {
	control Control // or nil
	gui     *GUI    // that holds the control
	front   *GUI    // the frontmost menu, when it was last looked for
	// earlier has the last control to have the focus in each GUI, to go back to.
	earlier []Control
	cell    int // of an inventory
	// shown is whether the keys have been used since the pointer last was.
	shown    bool
	pointer  vec // where it was in the last update
	repeater repeater
	ring     drawable.ID
	outline  drawable.Contours // reused
}

// Focus gives a control the focus, and shows it there. Call it on opening a menu. It does
// nothing for a control that is not on the stage, is hidden or disabled, or cannot be worked.
func (s *Stage) Focus(c Control) {
	s.settleFocus()
	if g := s.menuOf(c); g != nil {
		s.focus.moveTo(g, c)
		s.focus.show()
	}
}

// Focused returns the control that [Stage.Navigate] works, as the game added it. It is
// nil only if no control can have the focus.
func (s *Stage) Focused() Control {
	s.settleFocus()
	return s.focus.control
}

// Navigate moves the focus and works the control that has it, by the keys of any number
// of devices. Call it once a tick, before Update. The aim is on the focused control, and
// is Clicked as it would be by the pointer. With no such control it is zero.
//
// The focus stays inside one GUI: the frontmost with a control to work, unless
// [Stage.Focus] or the pointer takes it to another. After the pointer has been used the
// focus does not show, and the first key only shows it again.
//
// When that GUI goes, the focus returns to where it was. A direction goes to the nearest control that
// way, and round to the other end where there is none. Held, it repeats after 400 ms and then every 100
// ms, and a stick counts from half way. Labels and whatever is hidden, disabled, Passthrough or outside
// its GUI are skipped. The pointer takes the focus along, and a key acts at once if the pointer is on
// that control.
//
// Confirm counts as a click on any control. Some use the directions themselves:
//   - Along a [Slider], they move it by its Step, or else by a twentieth.
//   - In a [List], up and down select a row, and move on at the ends.
//   - In an [Inventory] they go from cell to cell, and move on at the edges.
//
// Typing goes to the last [TextBox] that had the focus.
func (s *Stage) Navigate(devices ...Keys) Aim {
	s.settleFocus()
	f, keys := &s.focus, mergeKeys(devices)
	step := f.repeater.step(keys)
	if f.control == nil {
		return Aim{}
	}
	if step == (image.Point{}) && !keys.Confirm && !keys.Next && !keys.Previous {
		return f.control.self().aim()
	}
	inSight := f.shown || s.mouse.hovered == f.control.ID()
	f.show()
	switch {
	case !inSight:
	case keys.Confirm:
		return f.control.confirm(f.control.self().aim())
	case keys.Next:
		f.moveTo(f.gui, f.gui.after(f.control, 1))
	case keys.Previous:
		f.moveTo(f.gui, f.gui.after(f.control, -1))
	case !f.control.steer(step):
		f.moveTo(f.gui, f.gui.toward(f.control, step))
	}
	f.show()
	return f.control.self().aim()
}

func (f *focus) show() {
	f.shown = true
	if box := f.control.asTextBox(); box != nil {
		box.home.stage().typedInto = box
	}
}

func (f *focus) moveTo(g *GUI, c Control) {
	if f.control != nil && f.control.self() == c.self() {
		return
	}
	f.gui, f.control, f.cell = g, c, 0
	f.earlier = slices.DeleteFunc(f.earlier, func(old Control) bool {
		return g.controls.holds(old) || old.ID() == drawable.ID{}
	})
	f.earlier = append(f.earlier, c)
}

// menuOf returns the GUI of the stage in which c can have the focus, or nil.
func (s *Stage) menuOf(c Control) *GUI {
	for _, fixture := range s.fixtures.members() {
		if g := guiOf(fixture); g != nil && g.offers(c) {
			return g
		}
	}
	return nil
}

// offers reports whether c is one of the GUI's controls, and can have the focus now.
func (g *GUI) offers(c Control) bool {
	if !g.controls.holds(c) || g.ID() == (drawable.ID{}) || !g.shows() || g.Disabled || g.Passthrough {
		return false
	}
	w := c.AsWidget()
	return c.workable() && w.shows() && !w.Disabled && !w.Passthrough && w.Bounds.Overlaps(g.box())
}

// settleFocus moves the focus if another menu has come to the front, or its control can no longer have it.
func (s *Stage) settleFocus() {
	f := &s.focus
	var front *GUI
	for _, fixture := range s.fixtures.members() {
		g := guiOf(fixture)
		if g != nil && (front == nil || g.Z >= front.Z) && slices.ContainsFunc(g.controls.members(), g.offers) {
			front = g
		}
	}
	if front == f.front && f.control != nil && f.gui.offers(f.control) && f.gui.home.stage() == s {
		return
	}
	// A direction that was held for the game, or for the last menu, must not run through this one.
	f.repeater.pause()
	f.front, f.gui, f.control = front, nil, nil
	if front == nil {
		return
	}
	choices := f.earlier
	if !slices.ContainsFunc(choices, front.offers) {
		choices = front.controls.members()
	}
	f.moveTo(front, choices[slices.IndexFunc(choices, front.offers)])
}

// lit returns the control that shows as hovered, given the one that the pointer is on.
func (f *focus) lit(hovered drawable.ID) drawable.ID {
	if f.shown && f.control != nil {
		return f.control.ID()
	}
	return hovered
}

// advanceFocus moves time on, and lets a pointer that is in use take the focus with it.
func (s *Stage) advanceFocus(dt time.Duration) {
	f := &s.focus
	s.settleFocus()
	f.repeater.advance(dt)
	at := vec{s.mouse.X, s.mouse.Y}
	if s.mouse.Inside && (at != f.pointer || s.mouse.Down) {
		f.shown = false
		under, _ := s.controlOf(s.mouse.hovered)
		if g := s.menuOf(under); g != nil {
			f.moveTo(g, under)
		}
	}
	f.pointer = at
}

// pushFocus draws a line just inside the edge of the focused control. It comes after
// the controls' updates, which lay out their cells.
func (s *Stage) pushFocus() error {
	const inFront = 1 << 30 // of the control's own parts
	f := &s.focus
	if !f.shown || f.control == nil || !f.gui.offers(f.control) {
		if !s.sys.Alive(f.ring) {
			return nil
		}
		return hide(s.sys, f.ring)
	}
	if !s.sys.Alive(f.ring) { // It goes with a control that is released.
		f.ring = s.sys.Acquire()
	}
	box := f.control.focusBox()
	low, high := vecOf(box.Min).plus(vec{0.5, 0.5}), vecOf(box.Max).minus(vec{0.5, 0.5})
	f.outline.Reset()
	f.outline.MoveTo(low.x, low.y)
	f.outline.LineTo(high.x, low.y)
	f.outline.LineTo(high.x, high.y)
	f.outline.LineTo(low.x, high.y)
	f.outline.Close()
	var moved error
	if s.sys.Parent(f.ring) != f.control.ID() {
		moved = s.sys.SetParent(f.ring, f.control.ID())
	}
	return cmp.Or(moved,
		s.sys.SetShape(f.ring, drawable.Path{Contours: f.outline, Stroke: drawable.Color{}}),
		s.sys.Set(f.ring, drawable.Props{Z: inFront, Color: s.FocusColor, Passthrough: true}))
}
