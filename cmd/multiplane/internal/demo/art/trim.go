package art

import "image"

// Trim is the pictures of the interface. Each is a nine-slice but the last two.
type Trim struct {
	Board, Frame           image.Image // with a border of BoardBorder; the frame is hollow
	Button, Hover, Pressed image.Image // with a border of Border, as are the rest
	Chosen, Rail           image.Image
	Slot, Knob             image.Image
}

// The widths of the trim's borders, and of a slot.
const (
	SlotSide    = 28
	BoardBorder = 5
	Border      = 3
)

// bevel paints rings from the outside in, each lit from above by relief percent.
// What they leave in the middle is clear.
func bevel(width, height, relief int, rings ...rgb) *canvas {
	c := newCanvas(width, height)
	c.each(c.Rect, func(x, y int) {
		dx, dy := min(x, width-1-x), min(y, height-1-y)
		if ring := min(dx, dy); ring < len(rings) && dx+dy > 0 {
			ink := rings[ring]
			switch {
			case ring == 1 && y == 1:
				ink = ink.shade(-relief)
			case ring == 1 && y == height-2:
				ink = ink.shade(relief)
			}
			c.dot(x, y, ink)
		}
	})
	return c
}

// PaintTrim paints the interface.
func PaintTrim() Trim {
	const ink, cloth, button rgb = 0x100c20, 0x282048, 0x4c3c78
	framed := func(rings ...rgb) image.Image {
		const side = 2*BoardBorder + 1
		c := bevel(side, side, 30, append([]rgb{ink, 0xb07c40, 0x6a4030, ink}, rings...)...)
		for _, at := range []image.Point{{1, 1}, {side - 4, 1}, {1, side - 4}, {side - 4, side - 4}} {
			c.box(at.X, at.Y, 3, 3, brass)
			c.dot(at.X+1, at.Y+1, 0x6a4030)
		}
		return c.NRGBA
	}
	small := func(relief int, edge, face rgb) image.Image {
		return bevel(2*Border+1, 2*Border+1, relief, edge, face, face, face).NRGBA
	}
	rail := newCanvas(2*Border+1, 13)
	rail.box(0, 4, 2*Border+1, 5, 0x4c3c78)
	rail.box(1, 5, 2*Border-1, 3, ink)
	knob := bevel(9, 13, 45, ink, brass, brass, brass, brass)
	knob.box(4, 4, 1, 5, 0x8a5838)
	slot := newCanvas(SlotSide, SlotSide)
	slot.box(1, 1, SlotSide-2, SlotSide-2, button)
	slot.box(1, 1, SlotSide-3, SlotSide-3, ink)
	slot.box(2, 2, SlotSide-4, SlotSide-4, 0x1c1636)
	return Trim{
		Board: framed(cloth, cloth), Frame: framed(),
		Button: small(28, ink, button), Hover: small(28, brass, button.shade(-14)), Pressed: small(-20, brass, button.shade(35)),
		Slot: slot.NRGBA, Chosen: small(0, brass, 0x44386c), Rail: rail.NRGBA, Knob: knob.NRGBA,
	}
}
