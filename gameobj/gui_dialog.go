package gameobj

import (
	"cmp"
	"image"
	"image/color"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
)

// dialogMargin is the pixels between a dialog's options and the borders of its panel.
const dialogMargin = 2

// dialogZ puts a dialog in front of the GUIs, and behind speech.
const dialogZ = 1 << 30

// A Dialog is the things that the player can say next, along the bottom of the screen.
// Its Panel is black unless it is set. See [Stage.Offer].
type Dialog struct {
	GUI
	// Style is that of the options, which wrap at the screen's width.
	Style text.Style
	// Highlight is the colour of the option under the pointer. The default is yellow.
	Highlight color.NRGBA
	// Gap is the pixels between two options.
	Gap int

	options []*option
	chosen  int // counted from 1
	offers  int // so far, by which a script knows its own
}

// An option is one line of a dialog.
type option struct {
	Label
	dialog *Dialog
	number int // counted from 1
}

func (o *option) touch(t touch, aim Aim) Aim {
	if t.pressed {
		o.dialog.chosen = o.number
	}
	return aim
}

// Offer shows options in the stage's Dialog, in place of any others, until the player
// clicks one. It does not wait: see [Script.Choose].
func (s *Stage) Offer(options ...string) {
	d := &s.Dialog
	d.withdraw()
	d.chosen = 0
	d.offers++
	// Adding fails only for a closed stage or a full system, which Update reports.
	for i, line := range options {
		o := &option{Label: Label{Text: line}, dialog: d, number: i + 1}
		d.options = append(d.options, o)
		_ = d.Add(o)
	}
	if d.Open() {
		_ = s.Add(d)
	}
}

// Open reports whether the dialog is waiting for the player.
func (d *Dialog) Open() bool { return len(d.options) > 0 && d.chosen == 0 }

// Chosen returns the index of the option that answered the last offer, or -1.
func (d *Dialog) Chosen() int { return d.chosen - 1 }

// Choose answers an open dialog as a click on the option with that index does.
func (d *Dialog) Choose(index int) {
	if d.Open() && index >= 0 && index < len(d.options) {
		d.chosen = index + 1
	}
}

func (d *Dialog) withdraw() {
	for _, o := range d.options {
		d.Remove(o)
	}
	d.options = nil
}

func (d *Dialog) update(dt time.Duration) (err error) {
	d.Hidden = !d.Open()
	d.Z = cmp.Or(d.Z, dialogZ)
	d.Panel = cmp.Or(d.Panel, Panel{Color: black()})
	screen := d.home.stage().Bounds()
	inside := d.Panel.inside(screen.Size()).Inset(dialogMargin)
	top := inside.Min.Y
	for _, o := range d.options {
		o.Style = d.Style
		o.Style.Align = cmp.Or(o.Style.Align, text.Left)
		o.Style.Wrap = float64(inside.Dx())
		if o.touched().Hovered {
			o.Style.Color = drawable.ColorOf(cmp.Or(d.Highlight, color.NRGBA{R: 255, G: 255, B: 80, A: 255}))
		}
		size, fault := o.caption.set(o.home, o.id, o.Text, o.Style)
		err = cmp.Or(err, fault)
		o.Bounds = image.Rect(inside.Min.X, top, inside.Max.X, top+size.Y)
		top += size.Y + d.Gap
	}
	height := top - d.Gap + dialogMargin + d.Panel.Bottom
	d.Bounds = image.Rect(0, screen.Max.Y-height, screen.Max.X, screen.Max.Y)
	return cmp.Or(err, d.GUI.update(dt))
}
