package ags

import (
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/multiplane2d/multiplane/drawable/text"
	"github.com/multiplane2d/multiplane/gameobj"
	"github.com/multiplane2d/multiplane/render"
)

// userInterface is what Game.agf says of all that lies over the rooms.
type userInterface struct {
	guis    []guiInfo // by id
	fonts   map[int]fontInfo
	cursors map[int]cursorInfo
	items   []itemInfo
	speech  speechInfo

	colors colorTable
	// unit is the pixels in one of the lines and margins that AGS doubles in a
	// high-resolution game.
	unit          int
	before360     bool // the editor was older than 3.6.0, which changed how text is spaced
	clipsControls bool
	greysOut      bool // disabled controls
	maxScore      int
}

type speechInfo struct {
	portraits bool   // the speech view is a portrait, as in Sierra's games
	windowed  bool   // the words beside a portrait are in a text window
	side      string // of the portrait
	window    int    // the id of the text window's GUI, or 0 for the plain one
	optionGap int
	colors    []color.NRGBA // by character
}

type cursorInfo struct {
	sprite, view, delay          int
	hotspot                      image.Point
	onlyOverThings, onlyInMotion bool // when it is animated
}

type itemInfo struct {
	name, description string
	sprite, cursor    int
	hotspot           image.Point
	carried           bool // at the start
}

type guiInfo struct {
	name               string
	bounds             image.Rectangle
	z, sprite          int
	paper, border      color.NRGBA
	opacity            uint8
	blend              render.Blend
	visible, clickable bool
	popsUpAbove        int // the row above which the pointer shows the GUI, or 0
	controls           []controlInfo

	textWindow bool
	ink        color.NRGBA // of a text window's text
	padding    int
}

type controlInfo struct {
	kind, name, text            string
	bounds                      image.Rectangle
	z, font                     int
	visible, enabled, clickable bool
	opacity                     uint8
	blend                       render.Blend
	align                       text.Align
	vertical                    gameobj.VerticalAlign

	ink, paper, border, shade color.NRGBA // a zero one is not drawn
	borderWidth               int
	padding                   image.Point

	// A button's, of which a text window's edge has the first.
	sprite, hoverSprite, pressedSprite int
	clipsSprite, wraps                 bool
	cursorMode                         int // that a click chooses, or -1

	// A slider's.
	value, lowest, highest                 int
	railSprite, handleSprite, handleOffset int
	handle                                 color.NRGBA

	// A list's.
	selectedInk, selectedPaper color.NRGBA
	arrows                     bool

	// An inventory window's.
	cell  image.Point
	owner int // a character's id, or below 0 for the player
}

// The kinds of control, by the names of their elements.
const (
	kindButton    = "GUIButton"
	kindLabel     = "GUILabel"
	kindSlider    = "GUISlider"
	kindList      = "GUIListBox"
	kindTextBox   = "GUITextBox"
	kindInventory = "GUIInventory"
)

// defaultPadding is the pixels round the text in a text window that does not say.
const defaultPadding = 3

// A uiReader reads values that depend on the game's settings.
type uiReader struct {
	*values
	*userInterface
	ags4 bool
}

func (v *values) userInterface(p *Project, root *element) *userInterface {
	const version360 = 3060000
	game := root.child("Game")
	settings := game.child("Settings")
	ui := &userInterface{
		unit: 1, cursors: map[int]cursorInfo{}, fonts: map[int]fontInfo{},
		before360:     !p.AGS4 && v.int(root, "VersionIndex", 0) < version360,
		clipsControls: v.bool(settings, "ClipGUIControls", false),
		greysOut:      settings.string("WhenInterfaceDisabled") != "SetNormal",
		maxScore:      v.int(settings, "MaximumScore", 0),
	}
	if p.highResolution() && !p.AGS4 {
		ui.unit = 2
	}
	switch settings.string("ColorDepth") {
	case "Palette":
		ui.colors.palette = &p.palette.colors
	case "HighColor":
		ui.colors.sixteens = true
	}
	r := uiReader{v, ui, p.AGS4}
	r.readSpeech(game)
	for _, e := range game.child("Fonts").items("Font") {
		ui.fonts[v.int(e, "ID", 0)] = r.font(e, settings)
	}
	for _, e := range game.child("Cursors").items("MouseCursor") {
		ui.cursors[v.int(e, "ID", 0)] = r.cursor(e)
	}
	for _, e := range v.sortedByID(game.child("InventoryItems").items("InventoryItem")) {
		ui.items = append(ui.items, itemInfo{
			name: e.string("Name"), description: e.string("Description"), hotspot: r.pair(e, "HotspotX", "HotspotY"),
			sprite: v.int(e, "Image", 0), cursor: v.int(e, "CursorImage", v.int(e, "Image", 0)),
			carried: v.bool(e, "PlayerStartsWithItem", false),
		})
	}
	r.readGUIs(game.child("GUIs"))
	return ui
}

// length reads a distance on the screen. No image could hold a longer one.
func (r *uiReader) length(e *element, name string, fallback int) int {
	return min(max(r.int(e, name, fallback), -render.MaxImageSide), render.MaxImageSide)
}

func (r *uiReader) pair(e *element, x, y string) image.Point {
	return image.Pt(r.length(e, x, 0), r.length(e, y, 0))
}

func (r *uiReader) bounds(e *element) image.Rectangle {
	corner := r.pair(e, "Left", "Top")
	return image.Rectangle{Min: corner, Max: corner.Add(r.pair(e, "Width", "Height"))}
}

func (r *uiReader) readSpeech(game *element) {
	settings := game.child("Settings")
	style := settings.string("SpeechStyle")
	r.speech = speechInfo{
		portraits: style != "" && style != "Lucasarts",
		windowed:  style == "SierraWithBackground" || style == "WholeScreen",
		side:      settings.string("SpeechPortraitSide"),
		window:    r.int(settings, "TextWindowGUI", 0),
		optionGap: r.length(settings, "DialogOptionsGap", 0),
	}
	for _, e := range r.sortedByID(game.child("Characters").items("Character")) {
		r.speech.colors = append(r.speech.colors, r.ink(e, "SpeechColor", r.colors.of(colorWhite)))
	}
}

func (r *uiReader) cursor(e *element) cursorInfo {
	c := cursorInfo{
		sprite: r.int(e, "Image", 0), hotspot: r.pair(e, "HotspotX", "HotspotY"), delay: r.int(e, "AnimationDelay", 5),
		onlyOverThings: r.bool(e, "AnimateOnlyOnHotspots", false), onlyInMotion: r.bool(e, "AnimateOnlyWhenMoving", false),
	}
	if r.bool(e, "Animate", false) {
		c.view = r.int(e, "View", 0)
	}
	return c
}

func (r *uiReader) readGUIs(list *element) {
	mains := list.items("GUIMain")
	r.guis = make([]guiInfo, len(mains))
	taken := make([]bool, len(mains))
	for position, main := range mains {
		e, textWindow := main.child("NormalGUI"), false
		if e == nil {
			e, textWindow = main.child("TextWindowGUI"), true
		}
		id := r.int(e, "ID", position)
		if id < 0 || id >= len(mains) || taken[id] {
			r.reject(e, "ID", fmt.Sprintf("a number below %d that no other GUI has", len(mains)))
			return
		}
		g := r.gui(e)
		g.textWindow = textWindow
		if controls := main.child("Controls"); controls != nil {
			for _, control := range r.sortedByID(controls.children) {
				g.controls = append(g.controls, r.control(control))
			}
		}
		r.guis[id], taken[id] = g, true
	}
}

func (r *uiReader) gui(e *element) guiInfo {
	g := guiInfo{
		name: e.string("Name"), bounds: r.bounds(e), z: r.int(e, "ZOrder", 0), sprite: r.int(e, "BackgroundImage", 0),
		paper: r.paper(e, "BackgroundColor", color.NRGBA{}), border: r.paper(e, "BorderColor", color.NRGBA{}),
		opacity: r.opacity(e), blend: choice(r.values, e, "BlendMode", render.Normal, blends),
		visible: r.bool(e, "Visible", true), clickable: r.bool(e, "Clickable", true),
		ink: r.ink(e, "TextColor", r.colors.of(colorBlack)), padding: max(r.length(e, "Padding", defaultPadding), 0),
	}
	if g.border.A == 0 && g.paper.A != 0 && !r.ags4 {
		g.border = r.colors.of(colorBlack)
	}
	// Older editors have one setting for how a GUI pops up and whether it starts visible.
	switch old := e.string("Visibility"); {
	case old == "NormalButInitiallyOff" || old == "PopupModal":
		g.visible = false
	case old == "MouseYPos" || e.string("PopupStyle") == "MouseYPos":
		if g.visible {
			g.popsUpAbove = r.int(e, "PopupYPos", 0)
		}
		g.visible = false
	}
	return g
}

func (r *uiReader) opacity(e *element) uint8 {
	return opacityOfPercent(min(max(r.int(e, "Transparency", 0), 0), 100))
}

func (r *uiReader) control(e *element) controlInfo {
	c := controlInfo{
		kind: e.name, name: e.string("Name"), text: e.string("Text"), bounds: r.bounds(e),
		z: r.int(e, "ZOrder", 0), font: r.int(e, "Font", 0),
		visible: r.bool(e, "Visible", true), enabled: r.bool(e, "Enabled", true), clickable: r.bool(e, "Clickable", true),
		opacity: r.opacity(e), blend: choice(r.values, e, "BlendMode", render.Normal, blends),
		ink: r.ink(e, "TextColor", r.colors.of(colorBlack)), shade: r.ink(e, "BorderShadeColor", r.colors.of(colorDarkGrey)),

		sprite: r.int(e, "Image", 0), hoverSprite: r.int(e, "MouseoverImage", 0), pressedSprite: r.int(e, "PushedImage", 0),
		clipsSprite: r.bool(e, "ClipImage", false), wraps: r.bool(e, "WrapText", false), cursorMode: -1,

		value: r.int(e, "Value", 0), lowest: r.int(e, "MinValue", 0), highest: r.int(e, "MaxValue", 10),
		railSprite: r.int(e, "BackgroundImage", 0), handleSprite: r.int(e, "HandleImage", 0),
		handleOffset: r.length(e, "HandleOffset", 0), handle: r.ink(e, "HandleColor", r.colors.of(colorGrey)),

		selectedInk:   r.ink(e, "SelectedTextColor", r.colors.of(colorGrey)),
		selectedPaper: r.paper(e, "SelectedBackgroundColor", r.colors.of(colorBlack)),
		arrows:        r.bool(e, "ShowScrollArrows", true),

		cell: r.pair(e, "ItemWidth", "ItemHeight"), owner: r.int(e, "CharacterID", -1),
	}
	if e.string("ClickAction") == "SetCursorMode" {
		c.cursorMode = r.int(e, "NewModeNumber", 0)
	}
	c.align, c.vertical = alignmentNamed(e.string("TextAlignment"))
	r.readFrame(e, &c)
	return c
}

// readFrame reads a control's background, border and padding. Editors before 3.6.3 have
// no such settings, and give each kind a look of its own.
func (r *uiReader) readFrame(e *element, c *controlInfo) {
	paper, border, width, padding := color.NRGBA{}, c.ink, r.unit, 0
	switch c.kind {
	case kindButton:
		paper, border, width, padding = r.colors.of(colorGrey), r.colors.of(colorWhite), 1, 1
	case kindSlider:
		paper, border, width = r.colors.of(colorBlack), r.colors.of(colorWhite), 1
	case kindTextBox:
		padding = 1
	}
	if r.bool(e, "SolidBackground", paper.A != 0) {
		c.paper = r.ink(e, "BackgroundColor", paper)
	}
	if r.bool(e, "ShowBorder", c.kind != kindLabel && c.kind != kindInventory) {
		c.border, c.borderWidth = r.ink(e, "BorderColor", border), max(r.length(e, "BorderWidth", width), 0)
	} else if e.child("PaddingX") == nil && c.kind == kindTextBox {
		padding += width
	}
	c.padding = image.Pt(r.length(e, "PaddingX", padding), r.length(e, "PaddingY", padding))
}

// alignmentNamed knows every editor's names, such as TopMiddle, Centred and MiddleLeft.
func alignmentNamed(name string) (text.Align, gameobj.VerticalAlign) {
	across, down := text.Center, gameobj.Top
	switch {
	case name == "" || strings.HasSuffix(name, "Left"):
		across = text.Left
	case strings.HasSuffix(name, "Right"):
		across = text.Right
	}
	switch {
	case strings.HasPrefix(name, "Bottom"):
		down = gameobj.Bottom
	case strings.HasPrefix(name, "Middle"), strings.HasPrefix(name, "Centred"):
		down = gameobj.Middle
	}
	return across, down
}
