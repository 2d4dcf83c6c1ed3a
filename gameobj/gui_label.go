package gameobj

import (
	"cmp"
	"image"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
)

// VerticalAlign is where text sits in the height of its box.
type VerticalAlign uint8

// The default is Middle.
const (
	Middle VerticalAlign = iota
	Top
	Bottom
)

// A Label is text in a GUI.
type Label struct {
	Widget
	Text string
	// Style aligns the text across the Bounds, and wraps it there unless it has a
	// Wrap of its own.
	Style text.Style
	// Vertical places the text in the height of the Bounds.
	Vertical VerticalAlign

	caption caption
}

// NewLabel returns a label with no panel.
func NewLabel(bounds image.Rectangle, s string) *Label {
	return &Label{Widget: Widget{Bounds: bounds}, Text: s}
}

func (l *Label) leave()                     { l.caption.release() }
func (l *Label) touch(_ touch, aim Aim) Aim { return aim }
func (l *Label) update(time.Duration) error { return l.showOn(l.Panel, l.Style) }

func (l *Label) showOn(panel Panel, style text.Style) error {
	if l.Skin != nil {
		l.caption.release()
		return l.show(panel)
	}
	box := l.Panel.inside(l.Bounds.Size())
	style.Wrap = cmp.Or(style.Wrap, float64(box.Dx()))
	return cmp.Or(l.show(panel), l.caption.fit(l.home, l.id, l.Text, style, box, l.Vertical))
}

// A Button is a label that can be clicked. The click counts when the pointer
// lets go over it. Its text is centred unless its Style says otherwise.
type Button struct {
	Label
	// Hover shows in place of the Panel while the pointer is over the button, and
	// Pressed while it is held down there. Each that is zero borrows the one before.
	Hover, Pressed Panel
	// FitsPicture gives the Bounds the size of the picture that shows.
	FitsPicture bool
}

// NewButton returns a grey button.
func NewButton(bounds image.Rectangle, s string) *Button {
	b := &Button{Label: *NewLabel(bounds, s), Hover: plain(112), Pressed: plain(48)}
	b.Panel = plain(80)
	return b
}

// NewPictureButton returns a button that is a picture at its own size, with its top
// left corner at a point.
func NewPictureButton(at image.Point, img drawable.Image) *Button {
	b := &Button{Label: *NewLabel(image.Rectangle{Min: at, Max: at}, ""), FitsPicture: true}
	b.Panel.Image = img
	return b
}

func (b *Button) touch(t touch, aim Aim) Aim {
	aim.Clicked = t.released && t.over
	return aim
}

func (b *Button) update(time.Duration) error {
	panel, style, touch := b.Panel, b.Style, b.touched()
	if touch.Hovered {
		panel = cmp.Or(b.Hover, panel)
	}
	if touch.Pressed {
		panel = cmp.Or(b.Pressed, panel)
	}
	if b.FitsPicture {
		size, _ := sizeOf(b.home.sys, panel.Image) // the panel reports a stale image
		b.Bounds.Max = b.Bounds.Min.Add(size)
	}
	style.Align = cmp.Or(style.Align, text.Center)
	return b.showOn(panel, style)
}
