package gameobj

import (
	"cmp"
	"image"
	"image/color"

	"github.com/multiplane2d/multiplane/drawable"
)

// A Panel fills a box with a colour or a picture. The zero Panel shows nothing.
type Panel struct {
	// Color is the plain fill. With an Image it multiplies that, unless it is zero.
	Color color.NRGBA
	// Image is stretched over the box, all but its borders.
	Image drawable.Image
	// The borders, in pixels. Text and items stay inside them.
	Left, Top, Right, Bottom int
	// Tiled repeats the Image in place of stretching it.
	Tiled bool
}

// NewPanel returns a nine-slice panel with the same border all round.
func NewPanel(img drawable.Image, border int) Panel {
	return Panel{Image: img, Left: border, Top: border, Right: border, Bottom: border}
}

// plain returns a grey panel, for the look that controls start with.
func plain(grey uint8) Panel { return Panel{Color: color.NRGBA{R: grey, G: grey, B: grey, A: 255}} }

func colorOf(c color.NRGBA) drawable.Color { return drawable.RGBA(c.R, c.G, c.B, c.A) }

// inside returns what the borders leave of a box of the given size.
func (p Panel) inside(size image.Point) image.Rectangle {
	corner := image.Pt(p.Left, p.Top)
	return image.Rectangle{Min: corner, Max: image.Pt(max(size.X-p.Right, corner.X), max(size.Y-p.Bottom, corner.Y))}
}

// push makes id show the panel in a box.
func (p Panel) push(sys *drawable.System, id drawable.ID, box image.Rectangle) error {
	if box.Empty() || p.Image == (drawable.Image{}) && p.Color.A == 0 {
		return hide(sys, id)
	}
	at, size := vecOf(box.Min), vecOf(box.Size())
	props := drawable.Props{X: at.x, Y: at.y, Image: p.Image}
	if p.Color != (color.NRGBA{}) {
		props.Color = colorOf(p.Color)
	}
	_, err := sizeOf(sys, p.Image)
	switch {
	case err != nil:
	case p.Image == (drawable.Image{}):
		err = sys.SetShape(id, drawable.Rect{Width: size.x, Height: size.y})
	case p.Tiled:
		err = sys.SetShape(id, drawable.Repeat{Width: size.x, Height: size.y})
	default:
		err = sys.SetShape(id, drawable.NineSlice{Width: size.x, Height: size.y, Left: p.Left, Top: p.Top, Right: p.Right, Bottom: p.Bottom})
	}
	props.Hidden = err != nil
	return cmp.Or(err, sys.Set(id, props))
}

func clipTo(box image.Rectangle) drawable.Group {
	at, size := vecOf(box.Min), vecOf(box.Size())
	return drawable.Group{Clip: drawable.ClipTo(at.x, at.y, max(size.x, 0), max(size.y, 0))}
}
