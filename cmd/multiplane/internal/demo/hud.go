package demo

import (
	"image"
	"image/color"
	"time"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/demo/art"
	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
	"github.com/multiplane2d/multiplane/gameobj"
)

// hud is the strip under the room, the cursor and the name beside it.
type hud struct {
	cursor          *gameobj.Cursor
	arrow           drawable.Image
	glint           gameobj.Loop
	name            *gameobj.Overlay
	goal            *gameobj.Label
	bag             *gameobj.Inventory
	night           *gameobj.Slider
	renderer, debug *gameobj.Button
}

func outlined(lettering *text.Font, c drawable.Color) text.Style {
	return text.Style{Font: lettering, Color: c, Wrap: 170, Outline: 1, OutlineColor: color.NRGBA{R: 20, G: 12, B: 40, A: 255}}
}

func newHUD(load *loader, stage *gameobj.Stage, lettering *text.Font) *hud {
	const closeUpWidth = 88
	trim, style := art.PaintTrim(), text.Style{Font: lettering, Color: drawable.RGB(232, 220, 240)}
	panel := func(img image.Image) gameobj.Panel { return gameobj.NewPanel(load.image(img), art.Border) }
	normal, hover, pressed := panel(trim.Button), panel(trim.Hover), panel(trim.Pressed)
	button := func(y int, s string) *gameobj.Button {
		b := gameobj.NewButton(image.Rect(316, y, 385, y+19), s)
		b.Style, b.Panel, b.Hover, b.Pressed = style, normal, hover, pressed
		return b
	}
	label := func(bounds image.Rectangle, s string, align text.Align) *gameobj.Label {
		l := gameobj.NewLabel(bounds, s)
		l.Style, l.Style.Align = style, align
		return l
	}
	pointer := load.loop(110*time.Millisecond, art.Cursor()...)
	h := &hud{
		cursor: &stage.Cursor, arrow: pointer[0].Image, glint: pointer[1:],
		name:     &gameobj.Overlay{Z: 1, Style: outlined(lettering, drawable.Color{}), Look: gameobj.Look{Passthrough: true}},
		goal:     label(image.Rect(9, 7, 312, 19), "", text.Left),
		bag:      gameobj.NewInventory(image.Rect(7, 20, 7+6*art.SlotSide, 20+art.SlotSide), image.Pt(art.SlotSide, art.SlotSide)),
		night:    gameobj.NewSlider(image.Rect(186, 34, 306, 47), 0, 1000),
		renderer: button(7, "F2 Renderer"), debug: button(28, "F3 Debug"),
	}
	h.goal.Style.Color = drawable.RGB(255, 208, 120)
	h.bag.Panel, h.bag.Highlight = gameobj.Panel{Image: load.image(trim.Slot), Tiled: true}, panel(trim.Chosen)
	h.night.Panel, h.night.Handle = panel(trim.Rail), gameobj.Panel{Image: load.image(trim.Knob)}

	frame := gameobj.NewGUI(image.Rect(0, art.Height, closeUpWidth, Height), gameobj.NewPanel(load.image(trim.Frame), art.BoardBorder))
	board := gameobj.NewGUI(image.Rect(closeUpWidth, art.Height, Width, Height), gameobj.NewPanel(load.image(trim.Board), art.BoardBorder))
	stage.Insets = []gameobj.Camera{{Viewport: frame.Bounds.Inset(art.BoardBorder - 2), Zoom: drawable.Times(2)}}
	scale := h.night.Bounds.Sub(image.Pt(0, 12))
	load.note(board.Add(h.goal, h.bag, label(scale, "Dusk", text.Left), label(scale, "Midnight", text.Right), h.night, h.renderer, h.debug))
	load.note(stage.Add(frame, board, h.name))
	return h
}

func (h *hud) update(pointer gameobj.Pointer, aim gameobj.Aim, goal string) {
	h.goal.Text, h.name.Text = goal, aim.Name
	// The name keeps to the side of the pointer that has the room for it.
	h.name.X, h.name.Y, h.name.Anchor = pointer.X+12, pointer.Y+4, gameobj.AnchorAt(0, 0)
	if pointer.X > Width*3/4 {
		h.name.X, h.name.Anchor = pointer.X-12, gameobj.AnchorAt(1, 0)
	}

	c := h.cursor
	c.Image, c.Anchor, c.Hotspot = h.arrow, gameobj.Anchor{}, image.Pt(1, 1)
	switch item := h.bag.Selected; {
	case item != nil:
		c.Image, c.Anchor, c.Hotspot = item.Image, gameobj.AnchorAt(0.5, 0.5), image.Point{}
		c.StopPlaying()
	case aim.Name == "":
		c.StopPlaying()
	case !c.Playing():
		c.Repeat(h.glint)
	}
}
