package gameobj

import (
	"cmp"
	"image"
	"slices"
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
	// Skin, unless it is nil, draws the widget in place of its panels, text and items.
	Skin Skin

	node
	back, skin drawable.ID
}

// A Skin returns the whole picture of a widget, with its Offset from the corner of the
// Bounds. It is called in each update in which the widget shows, so it should paint only
// when something has changed. It also shows whether the widget is disabled.
type Skin func(Touch) (Frame, error)

// Touch is what the pointer is doing to a control.
type Touch struct {
	// Hovered is also true of the control that shows the focus.
	Hovered bool
	// Pressed is whether the main button went down on the control, and is still held over it.
	Pressed bool
}

func (w *Widget) name() string { return w.Name }
func (w *Widget) leave()       {}

// AsWidget returns w, so that any [Control] can be moved, sorted or hidden.
func (w *Widget) AsWidget() *Widget { return w }

func (w *Widget) touched() Touch {
	mouse := &w.home.stage().mouse
	hovered := w.home.stage().focus.lit(mouse.hovered) == w.id
	return Touch{Hovered: hovered, Pressed: hovered && mouse.grabbed == w.id}
}

func (w *Widget) enter() error {
	w.skin = drawable.ID{}
	return cmp.Or(w.adopt(w.home.sys.AcquireGroup()), acquireIn(w.home.sys, w.id, &w.back))
}

// box returns the Bounds in the widget's own space.
func (w *Widget) box() image.Rectangle { return image.Rectangle{Max: w.Bounds.Size()} }

// show pushes the widget with a panel. Where that shows nothing, a clear one
// catches the pointer.
func (w *Widget) show(panel Panel) error {
	if w.Skin != nil || panel.Image == (drawable.Image{}) && panel.Color.A == 0 {
		panel = Panel{Image: w.home.stage().clear}
	}
	props := w.props(w.Bounds.Size(), &pose{at: w.Bounds.Min, z: w.Z, tie: tieWidget, zoom: 100})
	props.Flip = 0
	if w.Disabled && w.Skin == nil {
		props.Opacity = drawable.Times(min(w.Opacity.Value(), 1) / 2)
	}
	return cmp.Or(w.home.sys.Set(w.id, props), panel.push(w.home.sys, w.back, w.box()), w.showSkin())
}

func (w *Widget) showSkin() (err error) {
	if w.skin == (drawable.ID{}) {
		if w.Skin == nil {
			return nil
		}
		w.skin = w.home.sys.Add(w.id, drawable.Props{})
	}
	var frame Frame
	if w.Skin != nil && w.shows() && !w.home.unseen {
		frame, err = w.Skin(w.touched())
	}
	// The clear panel catches the pointer, and a GUI's controls go in front.
	look := Look{Passthrough: true}
	return cmp.Or(err, look.push(w.home.sys, w.skin, &pose{frame: frame, z: -1, zoom: 100}))
}

// A Control is a part of a GUI: a [*Label], [*Button], [*Slider], [*List],
// [*Inventory] or [*TextBox], or a game's own type that embeds one.
type Control interface {
	Element
	keyed
	// AsWidget returns the fields that all controls have.
	AsWidget() *Widget
	// touch tells the control of the pointer, and lets it amend the aim.
	touch(t touch, aim Aim) Aim
	// asTextBox returns nil for any other control.
	asTextBox() *TextBox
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

// Controls returns the GUI's controls in the order they were added.
func (g *GUI) Controls() []Control { return slices.Clone(g.controls.members()) }

func (g *GUI) asGUI() Element { return g }

func (g *GUI) enter() error {
	// The controls have a group to themselves, so that no Z puts one behind the panel.
	err := g.Widget.enter()
	g.controls.home = *g.home
	g.controls.group = g.home.sys.AcquireGroup()
	err = cmp.Or(err, g.home.sys.SetParent(g.controls.group, g.id))
	for _, c := range g.controls.members() {
		err = cmp.Or(err, c.enter())
	}
	return err
}

func (g *GUI) leave() {
	for _, c := range g.controls.members() {
		g.controls.release(c)
	}
	_ = g.home.sys.Release(g.controls.group) // in case it never got its parent
	g.controls.home = home{}
}

func (g *GUI) update(dt time.Duration) error {
	g.controls.unseen = !g.shows()
	return cmp.Or(g.show(g.Panel), g.home.sys.SetGroup(g.id, clipTo(g.box())), g.controls.update(dt))
}
