package art

import (
	"image"

	"github.com/multiplane2d/multiplane/gameobj"
)

const (
	taproomWidth     = 480
	gallery          = 72  // the floor upstairs
	skirting         = 160 // where the wall meets the floor
	hearthX          = 134
	oak          rgb = 0xa86c40
	brass        rgb = 0xe8b850
)

// The taproom's walk-behinds.
const (
	behindCounter uint8 = iota + 1
	behindPost
	behindTable
	behindFarTable
)

// Taproom is the inside of the inn, and the places in it that come alive.
type Taproom struct {
	Set
	Fire, Chest, Keeper, Rug image.Point
}

// PaintTaproom paints the room.
func PaintTaproom() *Taproom {
	t := &Taproom{Fire: image.Pt(hearthX, 161), Chest: image.Pt(222, 167), Keeper: image.Pt(364, 166), Rug: image.Pt(176, 184)}
	hanging := lamps{{image.Pt(314, 182), 84, 84}, {image.Pt(420, 182), 84, 84}, {image.Pt(70, 170), 54, 60}, {image.Pt(330, 58), 22, 62}}
	candles := lamps{{image.Pt(66, 208), 29, 54}, {image.Pt(400, 214), 29, 54}}
	all := append(append(lamps{{image.Pt(hearthX, 172), 24, 132}}, hanging...), candles...)
	// A little light bounces everywhere, and least into the corners.
	bounce := func(x, y int) int { return oval{taproomWidth / 2, 140, 300, 150}.nearness(x, y) * 2 }
	wallLight := func(x, y int) int { return all.wall(x, y)*5/6 + bounce(x, y) }
	groundLight := func(x, y int) int { return all.ground(x, y) + bounce(x, y) }

	c := newRoomCanvas(taproomWidth)
	c.light = groundLight
	paintBoards(c)
	paintRug(c, t.Rug.X+14, t.Rug.Y+4)
	c.light = wallLight
	paintWalls(c)
	paintGallery(c, 176)
	c.hotspot = Net
	paintNet(c, 4, 16)
	c.hotspot = WayOut
	paintDoor(c, 38, skirting)
	c.hotspot = Hearth
	paintHearth(c)
	c.hotspot = Wheel
	paintWheel(c, hearthX, 66)
	c.hotspot = Window
	paintSeaView(c, rect(196, 94, 53, 34))
	c.hotspot = Bottles
	paintShelves(c, 326, 408)
	c.hotspot = 0
	paintBarrel(c, 300, 162)
	paintBarrel(c, 452, 164)
	paintBarrel(c, 470, 166)
	paintBarrel(c, 461, 147)
	for _, l := range hanging {
		at, from := l.Flame(), gallery+6
		if at.Y < gallery {
			from = 12
		}
		c.box(at.X, from, 1, at.Y-from-6, iron)
		paintLantern(c, at, 3)
	}
	c.walkBehind = behindCounter
	paintCounter(c, 306, 432, 174)
	c.walkBehind = behindPost
	paintPost(c, 268, 192)
	c.hotspot = Table
	for i, l := range candles {
		c.walkBehind = behindTable + uint8(i)
		paintTable(c, l)
	}

	floor := gameobj.NewMask(taproomWidth, Height)
	floor.Paint(1, polygon(22, 165, 86, 165, 94, 174, 176, 174, 184, 172, 286, 172, 296, 179, 464, 179, 468, 213, 12, 213))
	for _, obstacle := range []oval{{268, 190, 13, 4}, {66, 208, 44, 9}, {400, 213, 44, 9}, {t.Rug.X, t.Rug.Y - 2, 20, 4}} {
		floor.Paint(0, obstacle)
	}
	t.Set = c.finish(floor, gameobj.Area{TopZoom: 90, BottomZoom: 118}, all, func(x, y int) int { return groundLight(x, y) + 100 })
	return t
}

// grain is wood whose grain runs across or, if upright, down.
func grain(ink rgb, upright bool) brush {
	return func(x, y int) rgb {
		if upright {
			x, y = y, x
		}
		return ink.shade(noise(x+Chance(y, 0, 40), y, 14, 1) / 34 * 8)
	}
}

// beam paints a timber with a lit edge and a dark one.
func beam(c *canvas, r image.Rectangle) {
	upright := r.Dy() > r.Dx()
	c.fill(r, grain(timber.shade(-8), upright))
	if upright {
		c.box(r.Min.X, r.Min.Y, 1, r.Dy(), timber.shade(-28))
		c.box(r.Max.X-1, r.Min.Y, 1, r.Dy(), timber.shade(45))
		return
	}
	c.box(r.Min.X, r.Min.Y, r.Dx(), 1, timber.shade(-28))
	c.box(r.Min.X, r.Max.Y-1, r.Dx(), 1, timber.shade(45))
}

// paintBoards lays a floor whose boards run toward the viewer.
func paintBoards(c *canvas) {
	board := func(x, y int) int { return (4000 + (x-taproomWidth/2)*800/(y-60)) / 96 }
	c.fill(rect(0, skirting, taproomWidth, Height-skirting), func(x, y int) rgb {
		n := board(x, y)
		ink := rgb(0xb87c4c).shade(Chance(n, (y+Chance(n, 1, 38))/38, 20) + noise(n*9+x/2%3, y, 1, 7)/14)
		switch {
		case n != board(x+1, y) || (y+Chance(n, 1, 38))%38 == 0:
			return ink.shade(46)
		case n != board(x-1, y):
			return ink.shade(-10)
		}
		return ink
	})
	c.darken(rect(0, skirting, taproomWidth, 3), 35)
}

func paintRug(c *canvas, x, y int) {
	rug := oval{x, y, 58, 13}
	c.darken(oval{x, y + 1, rug.rx + 1, rug.ry}, 35)
	rings := []rgb{0x2c6878, 0xe0c898, 0xb83c48, 0xb83c48, 0xd89048, 0x903048, 0x2c6878, 0xe0c898, 0xb83c48}
	c.fill(rug, func(x, y int) rgb { return rings[rug.nearness(x, y)/12].shade((x/2 + y) % 2 * 10) })
}

func paintWalls(c *canvas) {
	const dado = 134
	c.fill(rect(0, 0, taproomWidth, dado), plaster)
	c.fill(rect(0, dado, taproomWidth, skirting-dado), panelling(0x3c7878, dado, skirting))
	for _, x := range []int{0, 78, 182, 258, 438} {
		c.darken(rect(x+5, 0, 2, dado), 22)
		beam(c, rect(x, 0, 5, dado))
	}
	beam(c, rect(0, dado-3, taproomWidth, 4))
	beam(c, rect(0, gallery, 100, 6))
	c.darken(rect(0, gallery+6, taproomWidth, 4), 35)
	c.darken(rect(0, 0, taproomWidth, 17), 40)
	beam(c, rect(0, 0, taproomWidth, 7))
	for x := 12; x < taproomWidth; x += 32 {
		beam(c, rect(x, 6, 8, 7))
	}
}

// panelling is upright boards between two heights.
func panelling(ink rgb, top, bottom int) brush {
	return func(x, y int) rgb {
		switch {
		case y >= bottom-4:
			return ink.shade(50 - (bottom-y)/4*35)
		case x%7 == 0 || y < top+2:
			return ink.shade(45)
		case x%7 == 1:
			return ink.shade(-12)
		}
		return grain(ink.shade(Chance(x/7, 3, 14)), true)(x, y)
	}
}

// paintGallery paints the landing upstairs, from left to the room's edge.
func paintGallery(c *canvas, left int) {
	for _, x := range []int{212, 384} {
		c.box(x-2, gallery-46, 26, 46, timber.shade(25))
		c.fill(rect(x, gallery-44, 22, 44), panelling(oak.shade(15), gallery-44, gallery+4))
		c.box(x+9, gallery-38, 5, 4, brass)
	}
	paintSeaView(c, rect(280, 26, 25, 15))
	for x := left + 2; x < taproomWidth; x += 8 {
		c.darken(rect(x+3, gallery-18, 1, 18), 30)
		c.box(x, gallery-18, 2, 18, oak.shade(25))
		c.box(x-1, gallery-9, 4, 4, oak.shade(10))
		c.box(x+2, gallery-9, 1, 4, oak.shade(50))
	}
	beam(c, rect(left, gallery-21, taproomWidth-left, 4))
	beam(c, rect(left, gallery-1, taproomWidth-left, 8))
	for x := left + 8; x < taproomWidth; x++ { // a string of flags
		flag(c, x, gallery+5+Wave((x-left-8)%92, 184)*5/1000, x-left)
	}
}

func paintHearth(c *canvas) {
	const x, mantel, foot = hearthX, 116, 164
	c.darken(rect(x-38, 0, 82, skirting), 35)
	c.fill(polygon(x-30, 0, x+31, 0, x+33, 84, x+39, 104, x+39, foot, x-38, foot, x-38, 104, x-32, 84), masonry(0xb8a498, 12, 6))
	c.darken(rect(x-32, 0, 66, 14), 35)
	arch := func(c *canvas, rx int, b brush) {
		c.fill(oval{x, mantel + 24, rx, rx - 10}, b)
		c.fill(rect(x-rx, mantel+24, 2*rx+1, foot-mantel-24), b)
	}
	arch(c, 28, masonry(0xc87058, 6, 4))
	glow, bricks := oval{x, foot - 4, 30, 34}, masonry(0xffffff, 8, 4)
	arch(c.unlit(), 23, func(px, y int) rgb {
		soot := ramp([]rgb{0x1c1020, 0x38182c, 0x682830, 0xa04030, 0xd06834}, glow.glow(px, y)*4, px, y)
		_, green, _ := bricks(px, y).channels()
		return soot.shade((255 - green) / 4)
	})
	c.darken(rect(x-38, mantel+5, 77, 3), 40)
	beam(c, rect(x-43, mantel, 87, 6))
	c.fill(polygon(x-40, foot, x+41, foot, x+46, foot+5, x-45, foot+5), masonry(stone.shade(-15), 15, 6))
	c.box(x-45, foot+5, 91, 2, stone.shade(50))
	for i, px := range []int{x - 30, x - 17, x + 18, x + 31} { // plates
		c.fill(oval{px, mantel - 6, 5, 5}, flat(0xf0ece0))
		c.fill(oval{px, mantel - 6, 3, 3}, flat([]rgb{0x4870b8, 0x58a0a0}[i%2]))
		c.fill(oval{px, mantel - 6, 1, 1}, flat(0xf0ece0))
	}
	c.stamp(x-8, mantel-12, []string{ // a model boat
		"        m", "       sms", "      ssmss", "     sssmss", "    ssssmsss", "   sssssmsss", "  ssssssmssss",
		"        m", "hhhhhhhhhhhhhhhhh", " HHHHHHHHHHHHHHH", "  hhhhhhhhhhhh", "     m    m",
	}, map[rune]rgb{'m': timber.shade(30), 's': 0xfff4e0, 'h': 0x903038, 'H': 0x284860})
}

func paintWheel(c *canvas, x, y int) {
	wheel := func(c *canvas, x, y int, ink rgb) {
		for _, d := range []image.Point{{21, 0}, {0, 21}, {15, 15}, {15, -15}} {
			c.line(x-d.X, y-d.Y, x+d.X, y+d.Y, 2, ink)
		}
		rim := oval{x, y, 15, 15}
		c.each(rim.Bounds(), func(px, py int) {
			if n := rim.nearness(px, py); n > 0 && n < 42 {
				c.dot(px, py, ink.shade(20-n))
			}
		})
	}
	wheel(c, x+1, y+2, stone.shade(62))
	wheel(c, x, y, 0xc88048)
	c.fill(oval{x, y, 3, 3}, flat(brass))
	c.dot(x, y, iron)
}

// paintSeaView frames the sunset, as a window or as a painting.
func paintSeaView(c *canvas, r image.Rectangle) {
	frame := r.Inset(-3)
	c.darken(frame.Add(image.Pt(1, 2)), 35)
	c.fill(frame, grain(timber, false))
	level := r.Min.Y + r.Dy()*2/3
	sun := oval{r.Min.X + r.Dx()*5/8, level, r.Dx() / 2, r.Dy() / 2}
	c.unlit().fill(r, func(x, y int) rgb {
		if y >= level {
			return dusk[3+Chance(x/4, y, 2)+sun.glow(x, y)*Chance(x/3, y, 9)/100]
		}
		return ramp(dusk, 150+(y-r.Min.Y)*750/(level-r.Min.Y)+sun.glow(x, y)*5, x, y)
	})
	if r.Dx() < 40 {
		return
	}
	for i := 1; i < 4; i++ {
		c.box(r.Min.X+i*r.Dx()/4, r.Min.Y, 1, r.Dy(), timber.shade(30))
	}
	c.box(r.Min.X, r.Min.Y+r.Dy()/3, r.Dx(), 1, timber.shade(30))
	for side, x := range []int{frame.Min.X - 4, frame.Max.X + 4} { // curtains
		in := 1 - 2*side
		c.fill(polygon(x, frame.Min.Y, x+15*in, frame.Min.Y, x+11*in, frame.Min.Y+15, x+4*in, frame.Min.Y+26, x+7*in, frame.Max.Y, x, frame.Max.Y),
			func(px, y int) rgb { return rgb(0xc84450).shade((px + in*y/7 + 99) / 2 % 2 * 26) })
	}
	c.box(frame.Min.X-6, frame.Min.Y-1, frame.Dx()+12, 2, brass.shade(25))
}

func paintNet(c *canvas, x, y int) {
	const width = 74
	sag := func(px int) int { return 14 + Wave(px-x, 2*width)*30/1000 }
	c.each(rect(x, y, width, 50), func(px, py int) {
		droop := py - y - Wave(px-x, 2*width)*6/1000
		if droop >= 0 && py-y <= sag(px) && (droop == 0 || py-y == sag(px) || (px+droop)%6 == 0 || (px-droop+60)%6 == 0) {
			c.dot(px, py, 0x886848)
		}
	})
	for i, px := range []int{x + 10, x + 28, x + 47, x + 64} {
		ball := oval{px, y + sag(px) + 3, 3, 3}
		c.unlit().fill(ball, rounded(px, 3, flat([]rgb{0x3c8898, 0xb85848}[i%2])))
		c.unlit().dot(px-1, ball.y-1, 0xe0d0d0)
	}
}
