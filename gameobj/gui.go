package gameobj

import (
	"cmp"
	"image"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
)

// Widget is what a GUI and its controls have in common. Changes to its fields
// show after the next [Stage.Update].
type Widget struct {
	// Name is for the game's own use, and for error messages.
	Name string
	// Bounds is on the screen for a GUI, and in its GUI for a control.
	Bounds image.Rectangle
	// Z sorts it among its siblings. At equal Z the last to be added is in front.
	Z float64
	// Look applies to the widget as one piece. Its Flip and Filter are not used.
	Look
	// Panel fills the Bounds.
	Panel Panel
	// Disabled shows the widget at half its opacity, and makes it deaf to the pointer.
	Disabled bool

	node
	back drawable.ID
}

func (w *Widget) name() string    { return w.Name }
func (w *Widget) widget() *Widget { return w }
func (w *Widget) leave()          {}

func (w *Widget) enter() error {
	return cmp.Or(w.adopt(w.home.sys.AcquireGroup()), acquireIn(w.home.sys, w.id, &w.back))
}

// box returns the Bounds in the widget's own space.
func (w *Widget) box() image.Rectangle { return image.Rectangle{Max: w.Bounds.Size()} }

// show pushes the widget with a panel. Where that shows nothing, a clear one
// catches the pointer.
func (w *Widget) show(panel Panel) error {
	if panel.Image == (drawable.Image{}) && panel.Color.A == 0 {
		panel = Panel{Image: w.home.stage.clear}
	}
	props := w.props(w.Bounds.Size(), &pose{at: w.Bounds.Min, z: w.Z, tie: tieWidget, zoom: 100})
	props.Flip = 0
	if w.Disabled {
		props.Opacity = drawable.Times(min(w.Opacity.Value(), 1) / 2)
	}
	return cmp.Or(w.home.sys.Set(w.id, props), panel.push(w.home.sys, w.back, w.box()))
}

// A Control is a part of a GUI: a [*Label], [*Button], [*Slider], [*List] or
// [*Inventory], or a game's own type that embeds one.
type Control interface {
	Element
	widget() *Widget
	// touch tells the control of the pointer, and lets it amend the aim.
	touch(t touch, aim Aim) Aim
}

// A GUI is a panel of controls on the screen. It cuts them to its Bounds, and
// fades as one piece. Add it to a [Stage].
type GUI struct {
	Widget
	controls family[Control]
}

// NewGUI returns a GUI with no controls.
func NewGUI(bounds image.Rectangle, panel Panel) *GUI {
	return &GUI{Widget: Widget{Bounds: bounds, Panel: panel}}
}

// Add puts controls in the GUI, taking them out of any other.
func (g *GUI) Add(controls ...Control) error { return g.controls.add(controls) }

// Remove takes a control out of the GUI, if it is there, and releases its drawables.
func (g *GUI) Remove(c Control) { g.controls.remove(c) }

func (g *GUI) asGUI() *GUI { return g }

func (g *GUI) enter() error {
	// The controls have a group to themselves, so that no Z puts one behind the panel.
	err := g.Widget.enter()
	g.controls.home = *g.home
	g.controls.group = g.home.sys.AcquireGroup()
	err = cmp.Or(err, g.home.sys.SetParent(g.controls.group, g.id))
	for _, c := range g.controls.members {
		err = cmp.Or(err, c.enter())
	}
	return err
}

func (g *GUI) leave() {
	for _, c := range g.controls.members {
		g.controls.release(c)
	}
	_ = g.home.sys.Release(g.controls.group) // in case it never got its parent
	g.controls.home = home{}
}

func (g *GUI) update(dt time.Duration) error {
	return cmp.Or(g.show(g.Panel), g.home.sys.SetGroup(g.id, clipTo(g.box())), g.controls.update(dt))
}
