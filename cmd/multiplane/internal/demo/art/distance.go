package art

import "image"

var dusk = []rgb{
	0x151438, 0x1c1a48, 0x262158, 0x342a68, 0x473276, 0x5f3b80, 0x7c4486,
	0x9e4f88, 0xc05c86, 0xdd7080, 0xf08c7a, 0xfaad7c, 0xffcf8e, 0xffe9b0,
}

// skyGlow returns hundredths of a step along dusk.
func skyGlow(x, y int) int {
	return y*y*5/horizon + y*4 + oval{sunX, horizon, 230, 80}.glow(x, y)*3
}

func paintSky(c *canvas) {
	cloud := func(x, y int) bool {
		thickness := noise(x+y*3+40, y+3, 74, 7)*3 + noise(x, y, 15, 3) + noise(x, y, 5, 2)/4
		return thickness > 258+(y-68)*(y-68)/14
	}
	c.fill(rect(0, 0, Width, horizon), func(x, y int) rgb {
		glow := skyGlow(x, y)
		switch {
		case oval{sunX, horizon + 2, 13, 12}.nearness(x, y) > 0:
			return 0xfff6d6
		case cloud(x, y) && !cloud(x, y+1):
			glow += 330 // the sun catches them from below
		case cloud(x, y) && !cloud(x, y+3):
			glow += 150
		case cloud(x, y):
			glow -= 130
		case y < 56 && Chance(x, y, 150+y*y/3) == 0:
			return ramp(dusk, glow, x, y).mix(0xdfe4ff, 20+Chance(y, x, 45))
		}
		return ramp(dusk, glow, x, y)
	})

	moon, bite := oval{316, 21, 8, 8}, oval{320, 18, 7, 7}
	halo := oval{moon.x, moon.y, 26, 26}
	c.hotspot = Moon
	c.fill(halo, func(x, y int) rgb {
		if moon.nearness(x, y) > 0 && bite.nearness(x, y) == 0 {
			return 0xfff1d0
		}
		return c.at(x, y).mix(0x9a8fe0, 6*dither(halo.glow(x, y)*3, x, y))
	})
}

func paintSea(c *canvas) {
	c.fill(rect(0, horizon, Width, quay-horizon), func(x, y int) rgb {
		near := y - horizon
		ripple := noise(x+Chance(y, 0, 90), y*2, 5+near/3, 1) - 50
		path := oval{sunX, horizon, 26 + near*2/3, 90}.glow(x, y)
		glow := skyGlow(x, max(horizon-26-near, 0))*7/10 + ripple*2 + path*(ripple+62)/9
		return dusk[clamp(glow/100, 1, len(dusk)-1)].mix(0x1d4a78, max(0, 30-path/2))
	})
}

func paintHeadlands(c *canvas) {
	for _, hill := range []struct {
		shape oval
		ink   rgb
	}{
		{oval{90, horizon, 130, 40}, 0x7a4a86}, {oval{470, horizon, 165, 36}, 0x6c4484},
		{oval{80, horizon + 2, 112, 25}, 0x4d3670}, {oval{490, horizon + 4, 150, 23}, 0x3d2f66},
	} {
		o := hill.shape
		for x := max(o.x-o.rx, 0); x < min(o.x+o.rx, Width); x++ {
			height := o.nearness(x, o.y) * o.ry * (110 + noise(x, o.ry, 29, 1) + noise(x, o.ry, 7, 1)/5) / 17000
			c.box(x, o.y-height, 1, height, hill.ink)
			c.box(x, o.y-height, 1, min(height, 1), hill.ink.mix(0xf08c7a, 28))
			for y := o.y; y < o.y+height/2; y++ {
				if noise(x+Chance(y, 0, 50), y, 6, 1) > (y-o.y)*170/height {
					c.dot(x, y, c.at(x, y).mix(hill.ink.shade(25), 60))
				}
			}
			if o.y > horizon && height > 5 && Chance(x, 9, 6) == 0 { // a village's windows
				c.dot(x, o.y-2-Chance(x, 3, height/2), 0xffc878)
			}
		}
	}
}

// paintLighthouse returns where its lamp is.
func paintLighthouse(c *canvas, x, foot int) image.Point {
	const dark, height = 0x2a2048, 46
	c.darken(oval{x + 2, foot + 6, 24, 3}, 35)
	for i := range 16 {
		rock := oval{x - 18 + i*8/3, foot + 1 + Chance(i, 4, 4), 3 + Chance(i, 5, 4), 2 + Chance(i, 6, 2)}
		c.fill(rock, func(x, y int) rgb {
			if rock.nearness(x-1, y-1) == 0 {
				return 0x7a5080
			}
			return 0x30264e
		})
	}
	top := foot - height
	c.fill(polygon(x-4, top, x+5, top, x+8, foot+1, x-7, foot+1), func(px, y int) rgb {
		ink := rgb(0xb79ac0)
		if (y-top+(px-x)*(px-x)/22)/9%2 == 1 {
			ink = 0x9a3558
		}
		switch across := (px - x) * 100 / (4 + 3*(y-top)/height); {
		case across < -70:
			return ink.mix(0xffb890, 50)
		case across > 45:
			return ink.shade(52)
		case across > -10:
			return ink.shade(30)
		}
		return ink.shade(8)
	})
	c.box(x-3, foot-7, 4, 8, dark)
	c.box(x-1, top+13, 2, 3, 0xffd080)
	c.box(x-1, top+29, 2, 3, 0xffd080)
	c.box(x-6, top-1, 13, 2, dark)
	c.box(x-3, top-9, 7, 8, 0xffd080)
	c.box(x-1, top-8, 3, 5, 0xfffbe8)
	c.stamp(x-6, top-15, []string{
		"      #",
		"      #",
		"     ###",
		"    #####",
		"   #######",
		"  #########",
		"   #     #",
		"   #     #",
		"   #     #",
		"   #     #",
		"   #     #",
		"#############",
		"#  #  #  #  #",
		"#  #  #  #  #",
	}, map[rune]rgb{'#': dark})
	return image.Pt(x, top-6)
}
