package gameobj

import (
	"cmp"
	"image"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
)

// caption is an element's text. It takes a drawable when it first has something to say.
type caption struct{ text shownText }

// shownText is a [*text.Text]. Rooms and characters refer to captions, so naming the type
// there would link the shaper and the built-in font into games that show no text.
type shownText interface {
	ID() drawable.ID
	Set(s string, style text.Style) error
	Place(p drawable.Props) error
	Reveal(letters int) error
	Len() int
	Size() (width, height float64)
	Release()
}

// prepareForText lets the members of a home show captions. Only a stage and an overlay
// call it, so that the linker leaves text out of a game that has neither.
func (h *home) prepareForText() {
	if h.newText == nil {
		cache := text.NewCache(h.sys)
		h.newText = func() shownText { return cache.New() }
	}
}

// set lays out s in the group parent, and returns its size. Text that cannot be
// laid out shows as nothing.
func (c *caption) set(h *home, parent drawable.ID, s string, style text.Style) (image.Point, error) {
	if c.text == nil {
		if s == "" {
			return image.Point{}, nil
		}
		c.text = h.newText()
		if err := h.sys.SetParent(c.text.ID(), parent); err != nil {
			c.release()
			return image.Point{}, err
		}
	}
	if err := c.text.Set(s, style); err != nil {
		c.release()
		return image.Point{}, err
	}
	width, height := c.text.Size()
	return image.Pt(int(width), int(height)), nil
}

func (c *caption) place(p drawable.Props) error {
	if c.text == nil {
		return nil
	}
	return c.text.Place(p)
}

// fit shows s in a box, across it as the style aligns.
func (c *caption) fit(h *home, parent drawable.ID, s string, style text.Style, box image.Rectangle, vertical VerticalAlign) error {
	if style.Align == text.Start {
		// Each paragraph then goes to the side of the box from which it reads.
		style.Width = max(box.Dx(), 1)
	}
	size, err := c.set(h, parent, s, style)
	slack := box.Size().Sub(size)
	at := box.Min
	switch vertical {
	case Middle:
		at.Y += slack.Y / 2
	case Bottom:
		at.Y += slack.Y
	}
	switch style.Align {
	case text.Center:
		at.X += slack.X / 2
	case text.Right:
		at.X += slack.X
	}
	return cmp.Or(err, c.place(drawable.Props{X: float64(at.X), Y: float64(at.Y), Z: 1}))
}

func (c *caption) release() {
	if c.text != nil {
		c.text.Release()
		c.text = nil
	}
}
