package art

import (
	"image"

	"github.com/multiplane2d/multiplane/gameobj"
)

// Height is that of every room.
const Height = 216

// A Hotspot is a part of a background that the player can point at.
type Hotspot = uint8

// The hotspots of both rooms.
const (
	Moon Hotspot = iota + 1
	Sea
	Lighthouse
	Pier
	InnDoor
	Sign
	Tree
	Well

	WayOut
	Hearth
	Wheel
	Window
	Bottles
	Net
	Table
)

// A Set is what a room is made from. Its regions' ids are levels of light.
type Set struct {
	Scenery gameobj.Scenery
	Area    gameobj.Area // of the one walkable area, whose id is 1
	Lamps   []Lamp
	Shines  []Shine
}

// A Shine is a bright part of a background, to add back when the rest is darkened.
type Shine struct {
	Image  image.Image // of odd width and height
	Middle image.Point
}

// shine copies the pixels round a point that are bright and warm.
func (c *canvas) shine(x, y, rx, ry int) Shine {
	piece := newCanvas(2*rx+1, 2*ry+1)
	piece.each(piece.Rect, func(px, py int) {
		ink := c.at(x-rx+px, y-ry+py)
		if r, _, b := ink.channels(); r >= 0xd8 && r > b+40 {
			piece.dot(px, py, ink)
		}
	})
	return Shine{piece.NRGBA, image.Pt(x, y)}
}

func newRoomCanvas(width int) *canvas {
	c := newCanvas(width, Height)
	c.behinds, c.hotspots = gameobj.NewMask(width, Height), gameobj.NewMask(width, Height)
	return c
}

// finish makes a set of a room's canvas.
func (c *canvas) finish(walkable gameobj.Mask, area gameobj.Area, all lamps, groundLight func(x, y int) int) Set {
	width := c.Rect.Dx()
	regions := gameobj.NewMask(width, Height)
	for i := range regions.IDs.Pix {
		regions.IDs.Pix[i] = uint8(min(groundLight(i%width, i/width)/100, lightLevels))
	}
	return Set{Area: area, Lamps: all, Scenery: gameobj.Scenery{
		Backgrounds: []image.Image{c.NRGBA}, WalkBehinds: c.behinds, Hotspots: c.hotspots, Walkable: walkable, Regions: regions,
	}}
}
