package art

func paintShelves(c *canvas, left, right int) {
	const top, each = 88, 17
	c.fill(rect(left, top, right-left, 3*each), panelling(timber.shade(35), top, Height))
	for shelf := range 3 {
		y := top + (shelf+1)*each - 2
		for x := left + 4; x < right-7; x += 6 + Chance(x, shelf, 3) {
			paintBottle(c, x, y, Chance(x, shelf+5, 60))
		}
		beam(c, rect(left, y, right-left, 3))
	}
	beam(c, rect(left-2, top-2, 3, 3*each+20))
	beam(c, rect(right-1, top-2, 3, 3*each+20))
	beam(c, rect(left-4, top-4, right-left+8, 4))
}

func paintBottle(c *canvas, x, foot, kind int) {
	glass, height := []rgb{0x48b070, 0xd88830, 0x58a8d8, 0xc04058, 0xe8e0c8}[kind%5], 6+kind%3
	c.box(x, foot-height, 4, height, glass)
	c.box(x+3, foot-height, 1, height, glass.shade(35))
	c.box(x+1, foot-height-3, 2, 3, glass.shade(15))
	c.box(x+1, foot-height-4, 2, 1, 0xd8b880)
	if kind%4 > 0 {
		c.box(x, foot-4, 3, 2, 0xf8ecd0)
	}
	c.unlit().dot(x, foot-height+1, glass.shade(-55))
}

func paintMug(c *canvas, x, foot int) {
	c.stamp(x, foot-7, []string{" fff", "fffff", "mMmmdhh", "mMmmd h", "mMmmd h", "mMmmdhh", "ddddd"},
		map[rune]rgb{'f': 0xfffbe8, 'm': 0xb0b0c0, 'M': 0xe8e8f0, 'd': 0x707088, 'h': 0x9090a8})
}

func paintStool(c *canvas, x, foot int) {
	c.darken(oval{x, foot - 1, 8, 2}, 35)
	c.line(x-4, foot-12, x-6, foot-2, 2, timber)
	c.line(x+3, foot-12, x+5, foot-2, 2, timber.shade(25))
	c.box(x-4, foot-6, 9, 1, timber)
	c.fill(oval{x, foot - 12, 7, 2}, flat(0x802c3c))
	c.fill(oval{x, foot - 14, 7, 2}, flat(0xc84850))
}

func paintCounter(c *canvas, left, right, foot int) {
	top := foot - 23
	c.darken(rect(left-2, foot, right-left+6, 3), 40)
	c.fill(rect(left, top, right-left, foot-top), grain(oak.shade(22), true))
	for x := left + 4; x+20 < right; x += 24 {
		c.box(x, top+6, 21, 13, oak.shade(55))
		c.fill(rect(x+1, top+7, 20, 12), grain(oak.shade(4), true))
	}
	c.darken(rect(left, top+2, right-left, 2), 40)
	c.fill(rect(left-4, top-3, right-left+8, 4), grain(0xe0a060, false))
	c.box(left-4, top+1, right-left+8, 1, oak.shade(30))
	c.box(left, foot-3, right-left, 1, brass)
	for x := left + 10; x < left+30; x += 7 { // the pumps
		c.box(x, top-7, 3, 5, brass)
		c.box(x+1, top-15, 2, 8, iron)
		c.box(x+1, top-16, 2, 2, 0xf0ece0)
	}
	paintMug(c, right-42, top-1)
	paintMug(c, right-31, top-1)
	paintBottle(c, right-12, top-1, 5)
}

func paintPost(c *canvas, x, foot int) {
	c.darken(oval{x + 3, foot - 1, 13, 3}, 40)
	c.line(x-1, 30, x-26, 4, 5, timber.shade(12))
	c.line(x-2, 30, x+23, 4, 5, timber.shade(25))
	beam(c, rect(x-5, 0, 11, foot))
	c.box(x+3, 0, 2, foot, timber.shade(25))
	c.fill(rect(x-7, foot-8, 15, 9), rounded(x, 8, masonry(stone, 64, 4)))
	ring := oval{x, 116, 9, 9} // a lifebuoy
	c.each(ring.Bounds(), func(px, y int) {
		if n := ring.nearness(px, y); n > 0 && n < 76 {
			ink := rgb(0xf8f0e0)
			if abs(px-x) < 3 || abs(y-ring.y) < 3 {
				ink = 0xe04840
			}
			c.dot(px, y, ink.shade(abs(n-40)*2/3))
		}
	})
}

// paintTable puts a table under a candle.
func paintTable(c *canvas, candle Lamp) {
	x, foot := candle.Foot.X, candle.Foot.Y
	c.darken(oval{x, foot - 2, 26, 5}, 40)
	paintStool(c, x-34, foot)
	paintStool(c, x+34, foot)
	c.fill(polygon(x-3, foot-18, x+4, foot-18, x+4, foot-6, x+13, foot, x-12, foot, x-3, foot-6), rounded(x, 6, flat(timber)))
	cloth := func(shade int) brush {
		return func(px, y int) rgb { return rgb(0xd8e8e0).mix(0x186078, (px/4%2+y/2%2)*45).shade(shade) }
	}
	c.fill(oval{x, foot - 14, 25, 6}, cloth(70))
	c.fill(oval{x, foot - 15, 25, 6}, cloth(48))
	c.fill(rect(x-25, foot-19, 51, 4), cloth(48))
	c.fill(oval{x, foot - 19, 25, 6}, cloth(12))
	paintMug(c, x-17, foot-17)
	c.fill(oval{x + 13, foot - 19, 6, 2}, flat(0xf0ece0))
	c.fill(oval{x + 13, foot - 21, 4, 1}, flat(0xc07830))
	c.box(x-3, foot-20, 7, 1, brass)
	c.box(x-1, foot-26, 3, 6, 0xfff4dc)
	c.unlit().stamp(x-1, foot-31, []string{" f", " f", "fwf", "fwf", " f"}, map[rune]rgb{'f': flame, 'w': 0xfffbe8})
}
