package ags

import (
	"image"
	"strings"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
)

// The texts that make a picture button show the held item: stretched over it, at the
// item's own size, or shrunk only if it does not fit.
const (
	itemStretched = "(INV)"
	itemUnscaled  = "(INVNS)"
	itemShrunk    = "(INVSHR)"
)

func isItemHolder(s string) bool {
	return strings.EqualFold(s, itemStretched) || strings.EqualFold(s, itemUnscaled) || strings.EqualFold(s, itemShrunk)
}

func (k *controlSkin) paintButton(c *canvas) {
	const unnamed = "New Button"
	ink, grey := k.ink, k.ui().colors.of(colorDarkGrey)
	greyed := k.disabled && k.ui().greysOut
	if greyed {
		ink = grey
	}
	switch {
	case k.image != drawable.Image{} || k.info.sprite > 0:
		c.sprite(k.image, image.Point{})
		k.paintHeldItem(c)
		if greyed {
			c.chequer(image.Rectangle{Max: sizeOf(c.sys, k.image)}, grey)
		}
		if isItemHolder(k.text) || k.text == unnamed {
			return
		}
	case k.text == "":
		return
	default:
		lit, shaded := k.info.border, k.info.shade
		if k.pressed {
			lit, shaded = shaded, lit
		} else if greyed {
			lit = shaded
		}
		c.fill(k.box, k.info.paper)
		c.bottomAndRight(k.box, k.info.borderWidth, shaded)
		c.topAndLeft(k.box, k.info.borderWidth, lit)
	}
	box, f := k.inside(), k.font
	if k.pressed {
		box.Min = box.Min.Add(image.Pt(1, 1))
	}
	if k.info.wraps {
		k.paintLines(c, k.text, box, ink)
		return
	}
	height := f.outlinedHeight()
	if k.ui().before360 {
		height = f.height
		if k.vertical == gameobj.Middle {
			height++
		}
	}
	c.text(f, k.text, image.Pt(across(k.align, box, f.width(k.text)), down(k.vertical, box, height)), ink)
}

func (k *controlSkin) paintHeldItem(c *canvas) {
	const margin = 3
	size, room := sizeOf(c.sys, k.inset), k.box.Inset(margin)
	fits := size.X <= room.Dx() && size.Y <= room.Dy()
	if strings.EqualFold(k.text, itemStretched) || strings.EqualFold(k.text, itemShrunk) && !fits {
		c.stretch(k.inset, room)
	} else {
		c.sprite(k.inset, k.box.Max.Div(2).Sub(size.Div(2)))
	}
}

func (k *controlSkin) paintTextBox(c *canvas) {
	const caretGap, caretWidth = 3, 5
	f, unit := k.font, k.ui().unit
	c.text(f, k.text, k.inside().Min, k.ink)
	if !k.disabled {
		c.fill(sized(f.plainWidth(k.text)+caretGap, 1+f.height, caretWidth*unit+1, unit), k.ink)
	}
}

// sliderSlack is the pixels by which a handle's travel is shorter than its slider.
const sliderSlack = 4

// paintSlider works as if the slider lay on its side, with x along it.
func (k *controlSkin) paintSlider(c *canvas) {
	upright := k.box.Dy() >= k.box.Dx()
	turn := func(p image.Point) image.Point {
		if upright {
			return image.Pt(p.Y, p.X)
		}
		return p
	}
	turned := func(r image.Rectangle) image.Rectangle { return image.Rectangle{Min: turn(r.Min), Max: turn(r.Max)} }
	size, unit := turn(k.box.Max), k.ui().unit
	third := size.Y / 3
	rail := sized(1, size.Y/2-third, size.X-1, 2*third+2)
	if tile := turn(sizeOf(c.sys, k.image)); tile.X > 0 {
		// AGS lays only whole tiles, and always one.
		length := max((rail.Dx()-1)/tile.X, 1) * tile.X
		c.tile(k.image, turned(sized(rail.Min.X, size.Y/2-tile.Y/2, length, tile.Y)))
	} else {
		box := turned(rail)
		c.fill(box, k.info.paper)
		c.bottomAndRight(box, k.info.borderWidth, k.info.border)
		c.topAndLeft(box, k.info.borderWidth, k.info.shade)
		c.fill(sized(box.Min.X, box.Max.Y-1, 1, 1), k.info.border)
	}

	span := max(k.high-k.low, 1)
	travelled := min(max(k.value-k.low, 0), span)
	if upright {
		travelled = span - travelled
	}
	knob := turn(sizeOf(c.sys, k.inset))
	if knob.X == 0 {
		knob = image.Pt(4*unit+1, rail.Dy()+2*(third-1))
	}
	along := 2*unit - knob.X/2 + int(travelled*float64(size.X-sliderSlack)/span)
	handle := turned(sized(along, rail.Min.Y+(rail.Dy()-knob.Y)/2+k.info.handleOffset, knob.X, knob.Y))
	if k.inset != (drawable.Image{}) {
		c.sprite(k.inset, handle.Min)
		return
	}
	c.fill(handle, k.info.handle)
	c.bottomAndRight(handle, 1, k.ui().colors.of(colorBlack))
	c.topAndLeft(handle, 1, k.ui().colors.of(colorWhite))
}

func (k *controlSkin) paintList(c *canvas, list *gameobj.List) {
	const barWidth = 7
	f, unit := k.font, k.ui().unit
	height := f.outlinedHeight()
	if k.ui().before360 {
		height = f.height
	}
	// The list learns where its rows are, to know which one is clicked.
	list.RowHeight, list.Panel.Top = max(height+2*unit, 1), unit
	shown := k.box.Dy() / list.RowHeight
	list.Panel.Bottom = k.box.Dy() - unit - shown*list.RowHeight

	row := sized(unit, unit, k.box.Dx()-2*unit, list.RowHeight-unit+1)
	if len(k.rows) > shown && k.info.arrows && k.info.borderWidth > 0 {
		k.paintArrows(c, k.box.Max.X-1-barWidth*unit)
		row.Max.X -= barWidth * unit
	}
	for i := max(k.scroll, 0); i < min(k.scroll+shown, len(k.rows)); i++ {
		ink := k.ink
		if i == k.selected {
			ink = k.info.selectedInk
			c.fill(row, k.info.selectedPaper)
		}
		inner := sized(row.Min.X+1, row.Min.Y+1, row.Dx()-2, height)
		c.text(f, k.rows[i], image.Pt(across(k.align, inner, f.width(k.rows[i])), inner.Min.Y), ink)
		row = row.Add(image.Pt(0, list.RowHeight))
	}
}

// paintArrows draws a list's scroll bar, from a column to its right edge.
func (k *controlSkin) paintArrows(c *canvas, left int) {
	const margin = 3
	unit, bottom := k.ui().unit, k.box.Max.Y-1
	c.fill(sized(left, 0, unit, k.box.Dy()), k.info.border)
	c.fill(sized(left, bottom/2, k.box.Max.X-left, unit), k.info.border)
	middle, height := left+4*unit-1, 5*unit
	for y := range height + 1 {
		reach := (2*unit*y + height/2) / height
		c.fill(sized(middle-reach, margin+y, 2*reach+1, 1), k.ink)
		c.fill(sized(middle-reach, bottom-margin-y, 2*reach+1, 1), k.ink)
	}
}

func (k *controlSkin) paintInventory(c *canvas) {
	if k.cell.X <= 0 || k.cell.Y <= 0 {
		return
	}
	box := k.inside()
	columns, rows := max(box.Dx()/k.cell.X, 0), max(box.Dy()/k.cell.Y, 0)
	first := min(max(k.scroll, 0)*columns, len(k.items))
	for i, item := range k.items[first:min(first+columns*rows, len(k.items))] {
		c.sprite(item, box.Min.Add(image.Pt(i%columns*k.cell.X, i/columns*k.cell.Y)))
	}
}
