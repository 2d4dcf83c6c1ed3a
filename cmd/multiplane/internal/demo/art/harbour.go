package art

import (
	"image"

	"github.com/multiplane2d/multiplane/gameobj"
)

// Width is the harbour's.
const Width = 512

const (
	horizon = 108
	quay    = 162 // where the water ends and the square begins
	sunX    = 236
)

// The walk-behinds.
const (
	behindWall uint8 = iota + 1
	behindQuayLamp
	behindPierLamp
	behindTree
	behindWell
	behindSquareLamp
	behindPlants
)

// Harbour is a square by the sea at dusk, and the places in it that come alive.
type Harbour struct {
	Set
	Stars, Glints          []image.Point // in clear sky, and on open water
	Chimney, Beacon, Perch image.Point
	Mooring                image.Point
}

// PaintHarbour paints the room.
func PaintHarbour() *Harbour {
	c := newRoomCanvas(Width)
	paintSky(c)
	c.hotspot = Sea
	paintSea(c)
	backdrop := newCanvas(Width, Height)
	copy(backdrop.Pix, c.Pix)

	all := lamps{innLamp, squareLamp, quayLamp, treeLamp, pierLamp}
	groundLight, wallLight := all.ground, all.wall
	h := &Harbour{Mooring: image.Pt(207, 134)}
	c.hotspot = 0
	paintHeadlands(c)
	c.hotspot = Lighthouse
	h.Beacon = paintLighthouse(c, 305, 124)
	c.light, c.hotspot = groundLight, Pier
	paintPier(c)
	c.hotspot = 0
	paintSquare(c)

	c.light, c.hotspot = wallLight, Pier
	c.walkBehind = behindPierLamp
	paintLampPost(c, pierLamp)
	c.walkBehind, c.hotspot = behindWall, 0
	paintSeaWall(c, 140, 258)
	paintSeaWall(c, 308, Width)
	c.walkBehind = 0
	h.Chimney = paintInn(c)
	paintBarrel(c, 150, 170)
	paintBarrel(c, 8, 173)
	h.Perch = image.Pt(238, quay-13)
	c.walkBehind = behindQuayLamp
	paintLampPost(c, quayLamp)
	c.walkBehind, c.hotspot = behindTree, Tree
	paintTrunk(c, 458, 184)
	c.walkBehind = 0
	paintCrown(c, 452, 62)
	c.hotspot = 0
	paintBunting(c)
	c.walkBehind, c.hotspot = behindWell, Well
	c.light = func(x, y int) int { return (wallLight(x, y) + groundLight(x, 190)) / 2 } // it stands clear of the lamps
	paintWell(c, 388, 199)
	c.walkBehind, c.light, c.hotspot = behindSquareLamp, wallLight, 0
	paintLampPost(c, squareLamp)
	c.walkBehind = behindPlants
	paintPlants(c)

	h.Set = c.finish(walkable(), gameobj.Area{TopZoom: 34, BottomZoom: 112}, all, groundLight)
	// The moon, and the inn's windows and door.
	h.Shines = []Shine{c.shine(316, 21, 8, 8), c.shine(73, 71, 6, 7), c.shine(87, 100, 21, 8), c.shine(40, 142, 19, 9), c.shine(89, 141, 3, 3)}
	// scatter tries points of r, and keeps those that nothing has been painted over.
	scatter := func(r image.Rectangle, tries int) (points []image.Point) {
		for i := range tries {
			x, y := r.Min.X+Chance(i, 1, r.Dx()), r.Min.Y+Chance(i, 2, r.Dy())
			if c.at(x-2, y) == backdrop.at(x-2, y) && c.at(x, y) == backdrop.at(x, y) && c.at(x+2, y) == backdrop.at(x+2, y) {
				points = append(points, image.Pt(x, y))
			}
		}
		return points
	}
	h.Stars = scatter(rect(0, 2, Width, 34), 20)
	h.Glints = scatter(rect(sunX-12, horizon+2, 44, 22), 18)
	return h
}

func walkable() gameobj.Mask {
	mask := gameobj.NewMask(Width, Height)
	mask.Paint(1, polygon(
		24, 178, 60, 171, 136, 171, 144, 176, 166, 176, 176, 167, 268, 167, 270, 158, 294, 128, 303, 128,
		297, 158, 299, 167, 498, 167, 498, 212, 24, 212))
	for _, obstacle := range []oval{
		{squareLamp.Foot.X, squareLamp.Foot.Y - 1, 10, 3}, {quayLamp.Foot.X, quayLamp.Foot.Y - 1, 8, 3},
		{388, 194, 28, 8}, {458, 182, 22, 5},
	} {
		mask.Paint(0, obstacle)
	}
	return mask
}
