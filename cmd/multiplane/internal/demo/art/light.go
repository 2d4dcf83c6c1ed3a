package art

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
)

// lightLevels is how many steps lie between dusk and full lamplight.
const lightLevels = 8

// A Lamp is a light that hangs Height pixels above its Foot.
type Lamp struct {
	Foot   image.Point
	Height int
	Reach  int // in pixels
}

// Flame returns where the light is.
func (l Lamp) Flame() image.Point { return image.Pt(l.Foot.X, l.Foot.Y-l.Height) }

var (
	innLamp    = Lamp{image.Pt(116, 172), 44, 66}
	squareLamp = Lamp{image.Pt(178, 196), 68, 96}
	quayLamp   = Lamp{image.Pt(352, 169), 48, 70}
	treeLamp   = Lamp{image.Pt(424, 190), 72, 72}
	pierLamp   = Lamp{image.Pt(281, 137), 22, 44}
)

// lamps is the lights of one room.
type lamps []Lamp

// ground returns the hundredths of a level that fall on the ground.
func (all lamps) ground(x, y int) (sum int) {
	for _, l := range all {
		sum += oval{l.Foot.X, l.Foot.Y, l.Reach, l.Reach * 3 / 8}.glow(x, y) * 7
	}
	return sum
}

// wall is ground for upright things.
func (all lamps) wall(x, y int) (sum int) {
	for _, l := range all {
		sum += oval{l.Foot.X, l.Flame().Y + l.Height/4, l.Reach, l.Reach}.glow(x, y) * 6
	}
	return sum
}

// lit returns how a daylight colour looks at a level of lamplight.
func lit(ink rgb, level int) rgb {
	level = min(level, lightLevels)
	r, g, b := ink.channels()
	return pack(6+r*(36+level*14)/100, 5+g*(36+level*8)/100, 16+b*(54+level*1)/100)
}

// RegionLighting makes a figure match the ground that it stands on, given the region's id.
func RegionLighting(level int) gameobj.Lighting {
	const neutral = 5
	if level < neutral {
		return gameobj.Lighting{Tint: drawable.Tint{R: 130, G: 60, B: 255, Amount: uint8(6 * (neutral - level)), Dim: 62}}
	}
	return gameobj.Lighting{Tint: drawable.Tint{R: 255, G: 190, B: 110, Amount: uint8(8 * (level - neutral + 1))}}
}
