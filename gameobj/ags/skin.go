package ags

import (
	"cmp"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
	"github.com/multiplane2d/multiplane/gameobj"
)

// backgroundSkin paints a GUI's colour, border and picture.
func (s *Stage) backgroundSkin(g *gameobj.GUI, from *guiInfo) gameobj.Skin {
	var frame gameobj.Frame
	var last appearance
	return func(gameobj.Touch) (gameobj.Frame, error) {
		now := appearance{painted: true, box: image.Rectangle{Max: g.Bounds.Size()}, image: g.Panel.Image}
		if now == last {
			return frame, nil
		}
		last = now
		err := s.repaint(&frame, func(c *canvas) {
			c.fill(now.box, from.paper)
			c.frame(now.box, s.project.ui.unit, from.border)
			c.sprite(now.image, image.Point{})
		})
		return frame, err
	}
}

// An appearance is all that a widget's picture depends on, but for its rows or items.
type appearance struct {
	painted           bool
	box               image.Rectangle
	text, pointedAt   string
	ink               color.NRGBA
	align             text.Align
	vertical          gameobj.VerticalAlign
	image, inset      drawable.Image // inset is a slider's handle, or the item on a button
	pressed, disabled bool
	value, low, high  float64
	scroll, selected  int
	cell              image.Point
}

// A controlSkin paints a control as AGS does, whenever its appearance changes.
type controlSkin struct {
	stage   *Stage
	gui     *gameobj.GUI
	info    *controlInfo
	control gameobj.Control

	appearance
	rows  []string
	items []drawable.Image
	font  *font
	frame gameobj.Frame
}

// picture is a [gameobj.Skin].
func (k *controlSkin) picture(touch gameobj.Touch) (gameobj.Frame, error) {
	now := k.appearanceNow(touch)
	if changed := k.noteContents(); !changed && now == k.appearance {
		return k.frame, nil
	}
	if k.info.kind != kindSlider && k.info.kind != kindInventory {
		f, err := k.stage.fonts.font(k.info.font)
		if err != nil {
			return gameobj.Frame{}, err
		}
		k.font = f
	}
	k.appearance = now
	err := k.stage.repaint(&k.frame, k.paint)
	return k.frame, err
}

func (k *controlSkin) appearanceNow(touch gameobj.Touch) appearance {
	w := k.control.AsWidget()
	a := appearance{painted: true, box: image.Rectangle{Max: w.Bounds.Size()}, image: w.Panel.Image, disabled: w.Disabled || k.gui.Disabled}
	write := func(s string, style text.Style) { a.text, a.ink, a.align = s, style.Color.NRGBA(), style.Align }
	switch c := k.control.(type) {
	case *gameobj.Label:
		write(c.Text, c.Style)
		a.vertical = c.Vertical
		if strings.Contains(c.Text, "@") {
			a.pointedAt = k.stage.pointedAt
		}
	case *gameobj.Button:
		write(c.Text, c.Style)
		a.vertical, a.pressed = c.Vertical, touch.Pressed
		if touch.Hovered {
			a.image = cmp.Or(c.Hover.Image, a.image)
		}
		if touch.Pressed {
			a.image = cmp.Or(c.Pressed.Image, a.image)
		}
		if k.stage.Held != nil && isItemHolder(c.Text) {
			a.inset = k.stage.Held.Image
		}
	case *gameobj.TextBox:
		write(c.Text, c.Style)
	case *gameobj.Slider:
		a.value, a.low, a.high, a.inset = c.Value, c.Min, c.Max, c.Handle.Image
	case *gameobj.List:
		write("", c.Style)
		a.scroll, a.selected = int(c.Scroll), c.Selected
	case *gameobj.Inventory:
		a.scroll, a.cell = int(c.Scroll), c.Cell
	}
	return a
}

// noteContents copies a list's rows or a window's items, and reports whether they changed.
func (k *controlSkin) noteContents() (changed bool) {
	switch c := k.control.(type) {
	case *gameobj.List:
		changed = !slices.Equal(k.rows, c.Items)
		k.rows = append(k.rows[:0], c.Items...)
	case *gameobj.Inventory:
		changed = !slices.EqualFunc(k.items, c.Items, func(shown drawable.Image, item *gameobj.Item) bool { return shown == imageOf(item) })
		k.items = k.items[:0]
		for _, item := range c.Items {
			k.items = append(k.items, imageOf(item))
		}
	}
	return changed
}

func imageOf(item *gameobj.Item) drawable.Image {
	if item == nil {
		return drawable.Image{}
	}
	return item.Image
}

func (k *controlSkin) ui() *userInterface { return k.stage.project.ui }

func (k *controlSkin) paint(c *canvas) {
	if k.box.Empty() {
		return
	}
	if k.ui().clipsControls && k.info.kind != kindSlider || k.info.clipsSprite {
		c.clip = c.clip.Intersect(k.box)
	}
	if k.info.kind != kindButton && k.info.kind != kindSlider {
		c.fill(k.box, k.info.paper)
		c.frame(k.box, k.info.borderWidth, k.info.border)
	}
	switch control := k.control.(type) {
	case *gameobj.Label:
		k.paintLabel(c)
	case *gameobj.Button:
		k.paintButton(c)
	case *gameobj.TextBox:
		k.paintTextBox(c)
	case *gameobj.Slider:
		k.paintSlider(c)
	case *gameobj.List:
		k.paintList(c, control)
	case *gameobj.Inventory:
		k.paintInventory(c)
	}
}

// inside returns what the border and the padding leave of the control.
func (k *controlSkin) inside() image.Rectangle {
	margin := k.info.padding.Add(image.Pt(k.info.borderWidth, k.info.borderWidth))
	return image.Rectangle{Min: margin, Max: k.box.Max.Sub(margin)}
}

// plainText cuts a text to AGS's limit and turns its marks for a new line into newlines.
func (p *Project) plainText(s string) string {
	if len(s) > maxTextBytes {
		s = strings.ToValidUTF8(s[:maxTextBytes], "")
	}
	marks := []string{"\r\n", "\n", `\n`, "\n"}
	if !p.AGS4 {
		marks = append(marks, `\[`, "[", "[", "\n")
	}
	return strings.NewReplacer(marks...).Replace(s)
}

// across returns where a line begins in a box. Like AGS it leaves a pixel free on the right.
func across(align text.Align, box image.Rectangle, width int) int {
	switch align {
	case text.Center:
		return box.Min.X + box.Dx()/2 - width/2
	case text.Right:
		return box.Max.X - 1 - width
	}
	return box.Min.X
}

// down is across for the top of a text.
func down(align gameobj.VerticalAlign, box image.Rectangle, height int) int {
	switch align {
	case gameobj.Middle:
		return box.Min.Y + box.Dy()/2 - height/2
	case gameobj.Bottom:
		return box.Max.Y - 1 - height
	}
	return box.Min.Y
}

func (k *controlSkin) paintLines(c *canvas, s string, box image.Rectangle, ink color.NRGBA) {
	f := k.font
	lines, spacing := f.wrap(k.stage.project.plainText(s), box.Dx()), f.spacing()
	if k.ui().before360 && f.lineSpacing == 0 {
		spacing = f.height + 1
	}
	y := down(k.vertical, box, spacing*(len(lines)-1)+f.outlinedHeight())
	for _, line := range lines {
		if y > box.Max.Y {
			return
		}
		c.text(f, line, image.Pt(across(k.align, box, f.width(line)), y), ink)
		y += spacing
	}
}

func (k *controlSkin) paintLabel(c *canvas) {
	total := strconv.Itoa(k.ui().maxScore)
	macros := []string{
		"OVERHOTSPOT", k.pointedAt, "GAMENAME", k.stage.project.Name,
		"SCORE", "0", "TOTALSCORE", total, "SCORETEXT", "0 of " + total,
	}
	// Every other part lies between two @ signs.
	parts := strings.Split(k.text, "@")
	for i := 1; i < len(parts); i += 2 {
		name := parts[i]
		parts[i] = "@" + name
		if i == len(parts)-1 {
			break
		}
		parts[i] += "@"
		for macro := range slices.Chunk(macros, 2) {
			if strings.EqualFold(name, macro[0]) {
				parts[i] = macro[1]
			}
		}
	}
	k.paintLines(c, strings.Join(parts, ""), k.inside(), k.ink)
}
