package gameobj

import (
	"cmp"
	"image"
	"time"

	"github.com/multiplane2d/multiplane/drawable/text"
)

// A Label is text in a GUI.
type Label struct {
	Widget
	Text string
	// Style aligns the text across the Bounds, and wraps it there unless it has a
	// Wrap of its own. The text is in the middle of their height.
	Style text.Style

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
	box := l.Panel.inside(l.Bounds.Size())
	style.Wrap = cmp.Or(style.Wrap, float64(box.Dx()))
	return cmp.Or(l.show(panel), l.caption.fit(l.home, l.id, l.Text, style, box))
}

// A Button is a label that can be clicked. The click counts when the pointer
// lets go over it. Its text is centred unless its Style says otherwise.
type Button struct {
	Label
	// Hover shows in place of the Panel while the pointer is over the button, and
	// Pressed while it is held down there. Each that is zero borrows the one before.
	Hover, Pressed Panel
}

// NewButton returns a grey button.
func NewButton(bounds image.Rectangle, s string) *Button {
	b := &Button{Label: *NewLabel(bounds, s), Hover: plain(112), Pressed: plain(48)}
	b.Panel = plain(80)
	return b
}

func (b *Button) touch(t touch, aim Aim) Aim {
	aim.Clicked = t.released && t.over
	return aim
}

func (b *Button) update(time.Duration) error {
	panel, style, mouse := b.Panel, b.Style, &b.home.stage.mouse
	if mouse.hovered == b.id {
		panel = cmp.Or(b.Hover, panel)
		if mouse.grabbed == b.id {
			panel = cmp.Or(b.Pressed, panel)
		}
	}
	style.Align = cmp.Or(style.Align, text.Center)
	return b.showOn(panel, style)
}
