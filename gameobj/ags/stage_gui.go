package ags

import (
	"cmp"
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
	"github.com/multiplane2d/multiplane/gameobj"
)

// The ids of the fonts that AGS starts with.
const normalFont, speechFont = 0, 1

// stageUI is what a stage keeps for its interface.
type stageUI struct {
	pictures    []drawable.Image     // all that were painted
	windows     []*gameobj.Inventory // the player's
	cursorModes map[gameobj.Element]int

	pointer      gameobj.Pointer
	pointerMoved bool
	pointedAt    string
	cursor       cursorChoice // as last shown
	cursorLoops  map[int]gameobj.Loop

	lastSpeaker *gameobj.Character
	onRight     bool // the last portrait was
}

// A cursorChoice is all that decides the cursor's picture.
type cursorChoice struct {
	mode          int
	held          *gameobj.Item
	animated, set bool
}

// GUI returns the one that has a name, or nil.
func (s *Stage) GUI(name string) *gameobj.GUI {
	for _, g := range s.GUIs {
		if g != nil && g.Name == name {
			return g
		}
	}
	return nil
}

// Control returns the one that has a name, or nil. It is a *gameobj.Button, Label, Slider,
// List, TextBox or Inventory.
func (s *Stage) Control(name string) gameobj.Control {
	for _, g := range s.GUIs {
		if g == nil {
			continue
		}
		for _, control := range g.Controls() {
			if control.AsWidget().Name == name {
				return control
			}
		}
	}
	return nil
}

// Item returns the one that has a name in scripts, such as "iKey", or nil.
func (s *Stage) Item(name string) *gameobj.Item {
	for i, from := range s.project.ui.items {
		if from.name == name {
			return s.Items[i]
		}
	}
	return nil
}

func (s *Stage) addInterface() (err error) {
	ui := s.project.ui
	s.cursorModes, s.cursorLoops = map[gameobj.Element]int{}, map[int]gameobj.Loop{}
	for _, from := range ui.items {
		item := &gameobj.Item{Name: cmp.Or(from.description, from.name), Image: s.Sprite(from.sprite)}
		s.Items = append(s.Items, item)
		if from.carried {
			s.Carried = append(s.Carried, item)
		}
	}
	s.GUIs = make([]*gameobj.GUI, len(ui.guis))
	for id := range ui.guis {
		if !ui.guis[id].textWindow {
			err = cmp.Or(err, s.addGUI(id))
		}
	}
	s.Narrator.Skin = s.narratorSkin()
	s.Dialog.Highlight, s.Dialog.Gap = ui.colors.of(colorYellow), ui.speech.optionGap
	s.Dialog.Style.Font, _ = s.project.Font(normalFont) // With a damaged font, options have the built-in one.
	if s.Player != nil {
		s.Dialog.Style.Color = drawable.ColorOf(ui.speech.colors[s.project.Player])
	}
	return cmp.Or(s.sprites.takeError(), err)
}

func (s *Stage) addGUI(id int) (err error) {
	from := &s.project.ui.guis[id]
	g := gameobj.NewGUI(from.bounds, gameobj.Panel{Image: s.sprites.optional(from.sprite)})
	g.Name, g.Z, g.Hidden, g.Passthrough = from.name, float64(from.z), !from.visible, !from.clickable
	g.Opacity, g.Blend = drawable.Times(float64(from.opacity)/255), from.blend
	g.Skin = s.backgroundSkin(g, from)
	for i := range from.controls {
		if control := s.newControl(g, &from.controls[i]); control != nil {
			err = cmp.Or(err, g.Add(control))
		}
	}
	s.GUIs[id] = g
	return cmp.Or(err, s.Add(g))
}

// newControl returns nil for a kind that it does not know.
func (s *Stage) newControl(g *gameobj.GUI, from *controlInfo) gameobj.Control {
	skin := &controlSkin{stage: s, gui: g, info: from}
	style := text.Style{Color: drawable.ColorOf(from.ink), Align: from.align}
	label := gameobj.Label{Text: from.text, Style: style, Vertical: from.vertical}
	switch from.kind {
	case kindLabel:
		skin.control = &label
	case kindButton:
		b := &gameobj.Button{Label: label}
		b.Panel.Image = s.sprites.optional(from.sprite)
		b.Hover.Image, b.Pressed.Image = s.sprites.optional(from.hoverSprite), s.sprites.optional(from.pressedSprite)
		if from.cursorMode >= 0 {
			s.cursorModes[b] = from.cursorMode
		}
		skin.control = b
	case kindSlider:
		slider := &gameobj.Slider{Value: float64(from.value), Min: float64(from.lowest), Max: float64(from.highest), Step: 1}
		slider.Panel.Image, slider.Handle.Image = s.sprites.optional(from.railSprite), s.sprites.optional(from.handleSprite)
		slider.HandleSize = image.Pt(sliderSlack, sliderSlack)
		skin.control = slider
	case kindList:
		skin.control = &gameobj.List{Style: style, Selected: -1}
	case kindTextBox:
		skin.control = &gameobj.TextBox{Style: style} // AGS too starts one empty, whatever the editor shows
	case kindInventory:
		window := &gameobj.Inventory{Cell: from.cell}
		if from.owner < 0 || from.owner == s.project.Player {
			s.windows = append(s.windows, window)
		}
		skin.control = window
	default:
		return nil
	}
	w := skin.control.AsWidget()
	w.Name, w.Bounds, w.Z = from.name, from.bounds, float64(from.z)
	w.Hidden, w.Disabled, w.Passthrough = !from.visible, !from.enabled, !from.clickable
	w.Opacity, w.Blend, w.Skin = drawable.Times(float64(from.opacity)/255), from.blend, skin.picture
	return skin.control
}

// Point is [gameobj.Stage.Point], and also does what AGS does with no script: it shows and
// hides the GUIs that pop up, holds an item that is clicked, lets a button choose the
// cursor, and fills in the labels that say @OVERHOTSPOT@.
func (s *Stage) Point(p gameobj.Pointer) gameobj.Aim {
	s.pointerMoved = p.X != s.pointer.X || p.Y != s.pointer.Y
	s.pointer = p
	for id, g := range s.GUIs {
		switch above := s.project.ui.guis[id].popsUpAbove; {
		case g == nil || above <= 0:
		case p.Inside && p.Y < float64(above):
			g.Hidden = false
		case !p.Inside || p.Y > float64(g.Bounds.Max.Y):
			g.Hidden = true
		}
	}
	aim := s.Stage.Point(p)
	s.pointedAt = ""
	if aim.InRoom || aim.Item != nil {
		s.pointedAt = aim.Name
	}
	if !aim.Clicked {
		return aim
	}
	if window, ok := aim.Over.(*gameobj.Inventory); ok && slices.Contains(s.windows, window) {
		s.Held = window.Selected
	}
	if button, ok := aim.Over.(*gameobj.Button); ok {
		if mode, chooses := s.cursorModes[button]; chooses {
			s.CursorMode, s.Held = mode, nil
		}
	}
	return aim
}

func (s *Stage) updateInterface() {
	for _, window := range s.windows {
		window.Items, window.Selected = append(window.Items[:0], s.Carried...), s.Held
	}
	from := s.project.ui.cursors[s.CursorMode]
	choice := cursorChoice{mode: s.CursorMode, held: s.Held, set: true}
	choice.animated = from.view > 0 && (!from.onlyOverThings || s.pointedAt != "") && (!from.onlyInMotion || s.pointerMoved)
	// The cursor is left alone between changes, so that a game can show one of its own.
	if choice != s.cursor {
		s.cursor = choice
		s.showCursor(from)
	}
}

func (s *Stage) showCursor(from cursorInfo) {
	c := &s.Cursor
	c.StopPlaying()
	if s.Held == nil {
		c.Image, c.Hotspot = s.Sprite(from.sprite), from.hotspot
		if s.cursor.animated {
			if s.cursorLoops[s.CursorMode] == nil {
				s.cursorLoops[s.CursorMode] = s.Loop(from.view, 0, from.delay)
			}
			c.Repeat(s.cursorLoops[s.CursorMode])
		}
		return
	}
	c.Image, c.Hotspot = s.Held.Image, image.Point{}
	if i := slices.Index(s.Items, s.Held); i >= 0 {
		item := s.project.ui.items[i]
		c.Image, c.Hotspot = cmp.Or(s.sprites.optional(item.cursor), c.Image), item.hotspot
	}
	if c.Hotspot.X <= 0 && c.Hotspot.Y <= 0 {
		c.Hotspot = sizeOf(s.sys, c.Image).Div(2)
	}
}
