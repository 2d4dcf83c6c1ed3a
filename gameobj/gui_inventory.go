package gameobj

import (
	"cmp"
	"image"
	"slices"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
)

// An Item is something that the player carries.
type Item struct {
	Name  string
	Image drawable.Image
}

// An Inventory is a grid of items. A click selects one, and another lets it go.
type Inventory struct {
	Cells
	// Items fills the rows from the top left. A nil one leaves its cell empty.
	Items    []*Item
	Selected *Item
	// Cell is the size of a cell. Each item's picture is in the middle of its own.
	Cell image.Point

	pictures []drawable.ID
}

// NewInventory returns an empty inventory with no panel.
func NewInventory(bounds image.Rectangle, cell image.Point) *Inventory {
	return &Inventory{Cells: Cells{Widget: Widget{Bounds: bounds}, Highlight: plain(112)}, Cell: cell}
}

// Has reports whether the item is among the Items.
func (v *Inventory) Has(item *Item) bool { return slices.Contains(v.Items, item) }

// Add puts an item last, unless it is there already.
func (v *Inventory) Add(item *Item) {
	if !v.Has(item) {
		v.Items = append(v.Items, item)
	}
}

// Remove takes an item out, and lets go of it if it was selected.
func (v *Inventory) Remove(item *Item) {
	v.Items = slices.DeleteFunc(v.Items, func(other *Item) bool { return other == item })
	if v.Selected == item {
		v.Selected = nil
	}
}

func (v *Inventory) leave() { v.pictures = nil }

func (v *Inventory) touch(t touch, aim Aim) Aim {
	var item *Item
	if i, ok := v.cellUnder(t, len(v.Items)); ok {
		item = v.Items[i]
	}
	return v.aimAt(item, aim, t.pressed)
}

// aimAt amends an aim for an item, which a click selects or lets go. With nil there is nothing to click.
func (v *Inventory) aimAt(item *Item, aim Aim, clicked bool) Aim {
	aim.Clicked = clicked && item != nil
	if item != nil {
		aim.Item, aim.Name = item, item.Name
	}
	switch {
	case !aim.Clicked:
	case v.Selected == item:
		v.Selected = nil
	default:
		v.Selected = item
	}
	return aim
}

func (v *Inventory) update(time.Duration) error {
	sys, selected := v.home.sys, -1
	if v.Selected != nil {
		selected = slices.Index(v.Items, v.Selected)
	}
	err := v.arrange(len(v.Items), v.Cell, selected)
	first, end := v.layout.inSight()
	for n := len(v.pictures); n < end-first; n++ {
		v.pictures = append(v.pictures, drawable.ID{})
		err = cmp.Or(err, acquireIn(sys, v.content, &v.pictures[n]))
	}
	for n, id := range v.pictures {
		box := v.layout.boxOf(first + n)
		p := pose{at: box.Min.Add(box.Size().Div(2)), anchor: AnchorAt(0.5, 0.5), zoom: 100}
		if v.Skin == nil && first+n < end && v.Items[first+n] != nil {
			p.frame.Image = v.Items[first+n].Image
		}
		err = cmp.Or(err, new(Look).push(sys, id, &p))
	}
	return err
}
