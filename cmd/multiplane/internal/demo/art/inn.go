package art

import "image"

// paintInn returns the top of its chimney.
func paintInn(c *canvas) image.Point {
	const right, foot, floor, eaves = 140, 168, 120, 80
	c.darken(polygon(0, foot, right+2, foot, right-4, foot+5, 0, foot+5), 34)
	c.fill(rect(0, floor, right, foot-floor), masonry(0xb8a498, 10, 5))
	c.fill(rect(0, eaves, right+4, floor-eaves), plaster)
	for x := 2; x < right+4; x += 28 {
		c.box(x, eaves, 3, floor-eaves, timber)
	}
	c.line(4, floor-3, 28, eaves+8, 2, timber)
	c.line(116, eaves+8, 141, floor-3, 2, timber)
	c.box(0, floor-3, right+6, 4, timber)
	c.box(0, floor-3, right+6, 1, timber.shade(-22))
	c.darken(rect(0, floor+1, right, 3), 40)
	for x := 6; x < right; x += 14 {
		c.box(x, floor+1, 3, 2, timber)
	}

	c.fill(rect(22, 22, 14, 26), masonry(0xb87060, 5, 3))
	c.box(20, 20, 18, 3, stone)
	c.box(25, 16, 7, 4, 0xb87060)
	c.fill(polygon(0, 40, 118, 40, right+13, eaves+2, 0, eaves+2), tiles)
	c.darken(rect(0, eaves+2, right+4, 4), 45)
	c.box(0, eaves+1, right+13, 2, timber.shade(30))
	c.box(0, 38, 119, 2, 0xd88870)
	c.unlit().line(118, 39, right+12, eaves, 1, 0xd07c80)

	// The gable over the door.
	c.darken(polygon(72, 46, 40, eaves+3, 66, eaves+3), 35)
	c.fill(polygon(73, 46, 100, eaves+7, 47, eaves+7), plaster)
	c.box(49, eaves+4, 49, 3, timber)
	c.line(72, 44, 45, eaves+2, 3, timber)
	c.line(72, 44, 99, eaves+2, 3, timber)
	c.unlit().line(74, 43, 102, eaves+2, 1, 0xb86c78)
	paintWindow(c, 68, 65, 11, 13, true)

	for i, x := range []int{39, 67, 95} {
		paintWindow(c, x, 93, 13, 15, i != 0)
		paintFlowerBox(c, x-2, 110, 17)
	}
	paintWindow(c, 22, 133, 37, 19, true)
	paintFlowerBox(c, 19, 154, 43)
	c.hotspot = InnDoor
	paintDoor(c, 89, foot)
	c.hotspot = Sign
	paintSign(c, right+4, 104)
	c.hotspot = 0

	at := innLamp.Flame()
	c.line(at.X, at.Y+5, at.X, at.Y+9, 1, iron)
	paintLantern(c, at, 3)
	for i := range 46 { // ivy up the corner
		y := foot - i*3/2
		leaves(c, oval{right - 4 - Chance(i, 1, 4+(y-96)/6), y, 3, 2}, 0x58a060)
	}
	return image.Pt(28, 15)
}

func plaster(x, y int) rgb { return rgb(0xe8d8c0).shade(7 * dither(noise(x, y, 9, 6)*3/2, x, y)) }

func tiles(x, y int) rgb {
	row := y / 4
	x += row * 3
	tile := rgb(0xc8604c).shade(Chance(x/6, row, 22) + noise(x, y, 30, 12)/6)
	switch u, v := x%6, y%4; {
	case v == 3 || v == 2 && u == 0:
		return tile.shade(48)
	case v == 2:
		return tile.shade(-14)
	}
	return tile
}

func paintWindow(c *canvas, x, y, width, height int, bright bool) {
	c.box(x-2, y-2, width+4, height+4, timber.shade(20))
	glass := []rgb{0x242450, 0x34346c, 0x504888}
	if bright {
		glass = []rgb{0xd8703c, 0xf49c48, 0xffc466, 0xffe49c}
	}
	glow := oval{x + width/2, y + height*2/3, width * 3 / 4, height}
	c.unlit().fill(rect(x, y, width, height), func(px, py int) rgb {
		if pane := (width + 1) / max(width/6, 2); (px-x+1)%pane == 0 && px < x+width-2 || py-y == height*2/5 {
			return 0x5a2c2c
		}
		return ramp(glass, glow.glow(px, py)*3, px, py)
	})
}

func paintFlowerBox(c *canvas, x, y, width int) {
	c.box(x, y, width, 4, 0x8a5838)
	c.box(x, y+3, width, 1, timber.shade(40))
	for i := 1; i < width; i += 3 {
		leaves(c, oval{x + i, y - 1 + Chance(x, i, 2), 2, 1}, 0x58985c)
	}
	for i := 1; i < width; i += 3 {
		c.unlit().dot(x+i, y-3+Chance(i, x, 3), []rgb{0xe85c78, 0xf0b0b8, 0xd04868}[Chance(x+i, y, 3)])
	}
}

func paintDoor(c *canvas, x, foot int) {
	arch := func(radius int, b brush) {
		c.fill(oval{x, foot - 27, radius, radius}, b)
		c.fill(rect(x-radius, foot-27, 2*radius+1, 27), b)
	}
	arch(14, masonry(0xe0d0c0, 7, 4))
	arch(11, flat(timber.shade(55)))
	arch(10, func(px, y int) rgb {
		if (px-x+14)%4 == 0 {
			return 0x245058
		}
		return rgb(0x3c8888).shade(noise(px*4, y, 3, 9) / 6)
	})
	c.box(x-10, foot-20, 7, 1, iron)
	c.box(x-10, foot-7, 7, 1, iron)
	c.box(x+6, foot-16, 2, 2, 0xffd860)
	c.fill(oval{x, foot - 27, 4, 4}, flat(iron))
	c.unlit().fill(oval{x, foot - 27, 3, 3}, flat(flame))
	c.box(x-15, foot, 31, 1, stone.shade(-25))
	c.box(x-15, foot+1, 31, 2, stone.shade(22))
}

func paintSign(c *canvas, x, y int) {
	c.box(x, y, 24, 1, iron)
	c.line(x, y-7, x+12, y, 1, iron)
	c.box(x+7, y, 1, 3, iron)
	c.box(x+19, y, 1, 3, iron)
	c.box(x+4, y+3, 19, 13, 0xb88848)
	c.box(x+5, y+4, 17, 11, 0x284860)
	c.unlit().stamp(x+7, y+6, []string{
		"    ###",
		"  #######   #",
		" # ####### ##",
		"############",
		" ######### ##",
		"  #######   #",
		"    ###",
	}, map[rune]rgb{'#': 0xe0a860})
}
