package art

import "image"

// leaves paints a ragged clump, lit from the top left.
func leaves(c *canvas, clump oval, ink rgb) {
	bright := oval{clump.x - clump.rx/2, clump.y - clump.ry*2/3, clump.rx * 3 / 2, clump.ry * 3 / 2}
	c.each(clump.Bounds(), func(x, y int) {
		leaf := Chance((x+y/2)/3, y/2, 60)
		if clump.nearness(x, y) > leaf*2/3 {
			c.dot(x, y, ink.shade(57-(bright.nearness(x, y)+leaf)/40*19))
		}
	})
}

func paintTrunk(c *canvas, x, foot int) {
	const bark rgb = 0x7a5844
	c.darken(oval{x - 2, foot - 1, 34, 6}, 30)
	c.line(x-8, foot-62, x-44, foot-96, 5, bark.shade(25))
	c.line(x+2, foot-64, x+30, foot-104, 6, bark.shade(45))
	c.fill(polygon(
		x-19, foot, x-11, foot-8, x-8, foot-30, x-10, foot-62, x-8, foot-100, x+3, foot-100,
		x+8, foot-60, x+8, foot-26, x+12, foot-8, x+21, foot, x+6, foot-1, x, foot+1,
	), rounded(x, 10, func(px, y int) rgb { return bark.shade(noise(px+y/9, y, 2, 11)/26*15 - 12) }))
	at := treeLamp.Flame()
	c.box(at.X, at.Y-22, 1, 16, iron)
	paintLantern(c, at, 3)
}

func paintCrown(c *canvas, x, y int) {
	crown := oval{x, y - 4, 72, 40}
	for layer, ink := range []rgb{0x347060, 0x4c9068, 0x74b468} {
		for i := range 90 - 28*layer {
			at := image.Pt(x-crown.rx+Chance(i, layer, 2*crown.rx), crown.y-crown.ry+Chance(layer+7, i, 2*crown.ry))
			if crown.nearness(at.X, at.Y) > 0 {
				leaves(c, oval{at.X, at.Y, 18 - 3*layer, 12 - 2*layer}, ink)
			}
		}
	}
}

// paintPlants frames the bottom corners with bushes and tall flowers.
func paintPlants(c *canvas) {
	c = c.unlit()
	for _, bed := range []oval{{8, Height, 92, 24}, {Width - 6, Height, 70, 22}} {
		for x := max(bed.x-bed.rx, 0); x < min(bed.x+bed.rx, Width); x += 3 {
			height := bed.nearness(x, bed.y) * bed.ry / 100
			tip := image.Pt(x+Chance(x, 1, 9)-4, Height-height-4-Chance(x, 2, 13))
			c.line(x, Height, tip.X, tip.Y, 1, 0x182c3c)
			for i := 0; i < 8 && Chance(x, 3, 4) == 0; i++ {
				c.box(tip.X-i/3+i%2-1, tip.Y-5+i, 1+i/3, 1, rgb(0x8c64c0).shade(i%2*25+i*3))
			}
		}
		for x := max(bed.x-bed.rx, 0); x < min(bed.x+bed.rx, Width); x += 7 {
			height := bed.nearness(x, bed.y) * bed.ry / 100
			leaves(c, oval{x, Height - height/3 + Chance(x, 4, 5), 10, 2 + height*2/3}, 0x203c50)
		}
	}
}
