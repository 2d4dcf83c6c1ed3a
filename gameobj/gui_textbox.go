package gameobj

import (
	"cmp"
	"image"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
)

// DefaultMaxLetters is the most that the player can type into a text box that does not say.
const DefaultMaxLetters = 200

// textBoxMargin is the pixels to the left and right of a text box's text.
const textBoxMargin = 2

// A TextBox is one line that the player types. See [Stage.Type].
type TextBox struct {
	Widget
	Text  string
	Style text.Style
	// MaxLetters is the most code points that typing leaves in the Text.
	MaxLetters int

	caption        caption
	content, caret drawable.ID
}

// NewTextBox returns an empty grey text box.
func NewTextBox(bounds image.Rectangle) *TextBox {
	return &TextBox{Widget: Widget{Bounds: bounds, Panel: plain(48)}}
}

// Typing is the keyboard during one tick.
type Typing struct {
	Text             []rune
	Backspace, Enter bool
}

// Type gives what was typed to the [Stage.ActiveTextBox], and returns that box if Enter
// was pressed in it.
func (s *Stage) Type(keys Typing) (entered *TextBox) {
	box := s.ActiveTextBox()
	if box == nil {
		return nil
	}
	if keys.Backspace {
		_, size := utf8.DecodeLastRuneInString(box.Text)
		box.Text = box.Text[:len(box.Text)-size]
	}
	for _, r := range keys.Text {
		if !unicode.IsControl(r) && utf8.RuneCountInString(box.Text) < cmp.Or(box.MaxLetters, DefaultMaxLetters) {
			box.Text += string(r)
		}
	}
	if !keys.Enter {
		return nil
	}
	return box
}

// ActiveTextBox returns the text box that typing goes to, or nil. Of those that show and are
// enabled, it is the last to be clicked, or else the first in the frontmost GUI.
func (s *Stage) ActiveTextBox() (active *TextBox) {
	var front *GUI
	for _, fixture := range s.fixtures.members() {
		g := guiOf(fixture)
		if g == nil || !g.shows() || g.Disabled {
			continue
		}
		for _, control := range g.controls.members() {
			box := control.asTextBox()
			switch {
			case box == nil || !box.shows() || box.Disabled:
			case box == s.typedInto:
				return box
			case front == nil || g != front && g.Z >= front.Z:
				active, front = box, g
			}
		}
	}
	return active
}

func (w *Widget) asTextBox() *TextBox  { return nil }
func (b *TextBox) asTextBox() *TextBox { return b }
func (b *TextBox) leave()              { b.caption.release() }

func (b *TextBox) enter() error {
	err := b.Widget.enter()
	b.content = b.home.sys.AddGroup(b.id, drawable.Props{})
	return cmp.Or(err, acquireIn(b.home.sys, b.content, &b.caret))
}

func (b *TextBox) touch(t touch, aim Aim) Aim {
	if t.pressed {
		b.home.stage().typedInto = b
	}
	return aim
}

func (b *TextBox) update(time.Duration) error {
	sys, err := b.home.sys, cmp.Or(b.show(b.Panel), b.home.sys.SetHidden(b.content, b.Skin != nil))
	if b.Skin != nil {
		return err
	}
	style, box := b.Style, b.Panel.inside(b.Bounds.Size())
	style.Wrap, style.Width = 0, 0
	size, fault := b.caption.set(b.home, b.content, b.Text, style)
	// A long text slides left, so that its end stays in sight.
	left := min(box.Min.X+textBoxMargin, box.Max.X-textBoxMargin-size.X)
	var caret image.Rectangle
	if b.home.stage().ActiveTextBox() == b {
		caret = image.Rect(left+size.X, box.Min.Y+textBoxMargin, left+size.X+1, box.Max.Y-textBoxMargin)
	}
	return cmp.Or(err, fault,
		b.caption.place(drawable.Props{X: float64(left), Y: float64(box.Min.Y + (box.Dy()-size.Y)/2)}),
		Panel{Color: style.Color.NRGBA()}.push(sys, b.caret, caret),
		sys.SetGroup(b.content, clipTo(box)))
}
