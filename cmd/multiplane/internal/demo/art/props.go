package art

import "image"

func paintLampPost(c *canvas, l Lamp) {
	at, size := l.Flame(), max(l.Height/16, 1)
	post := func(half, top, bottom int) {
		c.box(at.X-half, top, 2*half+1, bottom-top, iron)
		if half > 0 {
			c.box(at.X-half, top, 1, bottom-top, iron.shade(-22))
			c.box(at.X-half, top, 2*half+1, 1, iron.shade(-40))
		}
	}
	c.darken(oval{at.X, l.Foot.Y - 1, size*2 + 1, size / 2}, 40)
	post(size/3, at.Y, l.Foot.Y)
	post(size/2, l.Foot.Y-size*4, l.Foot.Y)
	post(size, l.Foot.Y-size, l.Foot.Y)
	c.box(at.X-size-1, at.Y+size*3, 2*size+3, 1, iron)
	paintLantern(c, at, size)
}

func paintLantern(c *canvas, at image.Point, size int) {
	x, top, bottom := at.X, at.Y-size-1, at.Y+size+1
	c.fill(polygon(x-size-1, top, x+size+2, top, x+size, bottom+1, x-size+1, bottom+1), flat(iron))
	c.unlit().fill(polygon(x-size, top, x+size+1, top, x+size-1, bottom, x-size+2, bottom), flat(flame))
	c.unlit().fill(oval{x, at.Y - 1, size / 3, size / 2}, flat(0xfffbe8))
	c.fill(polygon(x, top-size-1, x+1, top-size-1, x+size+4, top, x-size-3, top), flat(iron))
	c.box(x, top-size-2, 1, 2, iron)
}

// rounded shades an upright cylinder whose middle is at x.
func rounded(x, radius int, b brush) brush {
	return func(px, y int) rgb { return b(px, y).shade(clamp((px-x+radius/3)*4/radius, 0, 4) * 11) }
}

func paintBarrel(c *canvas, x, foot int) {
	c.darken(oval{x, foot, 10, 2}, 40)
	c.fill(polygon(x-6, foot-17, x+7, foot-17, x+9, foot-8, x+7, foot+1, x-6, foot+1, x-8, foot-8), rounded(x, 8, func(px, y int) rgb {
		switch {
		case y == foot-13 || y == foot-3:
			return iron.shade(-15)
		case px%3 == 0:
			return timber
		}
		return 0xa87048
	}))
	c.fill(oval{x, foot - 17, 6, 1}, flat(0xc89060))
}

func paintWell(c *canvas, x, foot int) {
	const radius = 19
	c.darken(oval{x, foot - 3, radius + 6, 6}, 40)
	wall := rounded(x, radius, func(px, y int) rgb { return masonry(stone.shade(-10), 8, 5)(px, y+(px-x)*(px-x)/80) })
	c.fill(oval{x, foot - 6, radius, 5}, wall)
	c.fill(rect(x-radius, foot-19, 2*radius+1, 14), wall)
	c.fill(oval{x, foot - 18, radius + 1, 5}, flat(stone.shade(45)))
	c.fill(oval{x, foot - 20, radius + 1, 5}, flat(stone.shade(-25)))
	c.fill(oval{x, foot - 20, radius - 5, 3}, flat(0x181828))
	for _, side := range []int{x - radius + 1, x + radius - 3} {
		c.box(side, foot-48, 3, 29, timber)
		c.box(side, foot-48, 1, 29, timber.shade(-25))
	}
	c.box(x-radius-2, foot-39, 2*radius+6, 2, 0x9a6840)
	c.box(x-4, foot-40, 8, 4, 0xd8b880)
	c.box(x, foot-36, 1, 6, 0xd8b880)
	c.fill(polygon(x-4, foot-31, x+5, foot-31, x+4, foot-24, x-3, foot-24), rounded(x, 4, flat(0xa87048)))
	c.fill(polygon(x-15, foot-59, x+16, foot-59, x+26, foot-46, x-25, foot-46), tiles)
	c.box(x-16, foot-60, 33, 2, 0xd88870)
	c.box(x-25, foot-46, 51, 1, timber.shade(30))
}

// paintBunting hangs flags from the inn to the tree.
func paintBunting(c *canvas) {
	const left, right = 121, 396
	for x := left; x < right; x++ {
		flag(c, x, 41-(x-left)*8/(right-left)+Wave(x-left, 2*(right-left))*15/1000, x-left)
	}
}

// flag paints one column of bunting, that far along its string.
func flag(c *canvas, x, y, along int) {
	c.unlit().dot(x, y, 0x2a2048)
	if place := along % 13; place >= 6 && place < 11 {
		ink := []rgb{0xc84860, 0xe8a858, 0x3c8898, 0xd8c0c8}[along/13%4]
		c.unlit().box(x, y+1, 1, 6-2*abs(place-8), ink.shade(22))
	}
}
