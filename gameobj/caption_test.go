package gameobj_test

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"golang.org/x/image/font/basicfont"

	"github.com/multiplane2d/multiplane/drawable/text"
	"github.com/multiplane2d/multiplane/gameobj"
)

func TestTextStartsAtTheSideThatItReadsFrom(t *testing.T) {
	const hebrew = "\u05d0\u05d0"
	// Both letters of this font are blocks of 5 by 5.
	blocks := text.FromFace(&basicfont.Face{
		Advance: 5, Width: 5, Height: 5, Ascent: 5, Mask: image.Opaque, Ranges: []basicfont.Range{{Low: 'a', High: 'b'}, {Low: 0x5d0, High: 0x5d1}},
	})
	box := image.Rect(0, 0, 60, 20)
	label := func(s string, align text.Align) gameobj.Control {
		l := gameobj.NewLabel(box, s)
		l.Style = text.Style{Font: blocks, Align: align}
		return l
	}
	list := func(items ...string) gameobj.Control {
		l := gameobj.NewList(box, items...)
		l.Style.Font = blocks
		return l
	}
	for name, c := range map[string]struct {
		control     gameobj.Control
		left, right int
	}{
		"English label":      {label("aa", text.Start), 0, 10},
		"Hebrew label":       {label(hebrew, text.Start), 50, 60},
		"Hebrew, at left":    {label(hebrew, text.Left), 0, 10},
		"a line of each":     {label("aa\n"+hebrew, text.Start), 0, 60},
		"English list":       {list("aa"), 2, 12},
		"Hebrew list":        {list(hebrew), 48, 58},
		"too long for a row": {list(strings.Repeat(hebrew, 10)), 0, 58},
	} {
		s := newShow(t)
		s.gui(box, gameobj.Panel{}, c.control)
		ink := boxOf(s.after(0), color.RGBA{255, 255, 255, 255})
		equal(t, name, [2]int{ink.Min.X, ink.Max.X}, [2]int{c.left, c.right})
	}
}
