package art

const (
	timber rgb = 0x6a4030
	stone  rgb = 0xa39a9c
	iron   rgb = 0x38304a
	flame  rgb = 0xffd27a
)

// masonry is courses of blocks of the given size, each lit along its top.
func masonry(ink rgb, width, height int) brush {
	return func(x, y int) rgb {
		row := y / height
		x += row * (width/2 + 1)
		block := ink.shade(Chance(x/width, row, 24))
		switch {
		case y%height == height-1 || x%width == 0:
			return ink.shade(52)
		case y%height == 0:
			return block.shade(-14)
		}
		return block
	}
}

func paintPier(c *canvas) {
	const far = 126
	edges := func(y int) (left, right int) {
		return 290 - (y-far)*32/(quay-far), 307 + (y-far)/(quay-far)
	}
	plankAt := func(y int) int { return 700 / (y - far + 24) }
	c.darken(polygon(288, far+2, 310, far+2, 316, quay, 250, quay), 42)
	for y := far; y < quay; y++ {
		left, right := edges(y)
		plank := plankAt(y)
		c.fill(rect(left, y, right-left, 1), func(x, y int) rgb {
			ink := rgb(0xf0c098).shade(Chance(plank, 7, 16) + noise(x, y*3, 9, 1)/8)
			if plank != plankAt(y+1) && (y > far+10 || y%2 == 0) {
				return ink.shade(38)
			}
			return ink
		})
	}
	for _, y := range []int{128, 133, 140, 149} {
		left, right := edges(y)
		size := 3 + (y-far)/5
		for _, x := range []int{left - 1, right - 1} {
			c.box(x, y-size, 1+size/4, size*2, timber)
			c.box(x, y-size, 1+size/4, 1, 0xffd0a0)
		}
	}
	c.box(pierLamp.Foot.X-2, pierLamp.Foot.Y-1, 5, 2, timber)
}

// paintSquare lays cobbles that grow toward the viewer.
func paintSquare(c *canvas) {
	for row, top := 0, quay; top < Height; row++ {
		height := 3 + (top-quay)/13
		for left := -Chance(row, 0, 9); left < Width; {
			width := height*3/2 + 2 + Chance(left, row, height+1)
			ink := stone.mix([]rgb{0xb89c88, 0x8890a8, 0x9a8898}[Chance(left, top, 3)], 50).shade(Chance(top, left, 17))
			c.fill(rect(left, top, width, height), func(x, y int) rgb {
				u, v := x-left, y-top
				switch corner := (u <= 1 || u == width-1) && (v == 0 || v == height-2) && height > 3; {
				case (v == height-1 || u == 0) && noise(x, y, 23, 9) > 72:
					return 0x527850 // moss
				case v == height-1 || u == 0:
					return stone.shade(44)
				case corner:
					return stone.shade(32)
				case v == 0:
					return ink.shade(-13)
				}
				return ink
			})
			left += width
		}
		top += height
	}
}

func paintSeaWall(c *canvas, left, right int) {
	c.darken(rect(left, quay, right-left, 3), 32)
	c.fill(rect(left, quay-11, right-left, 11), masonry(stone.shade(14), 9, 4))
	c.box(left, quay-13, right-left, 2, stone.shade(-20))
	c.box(left, quay-11, right-left, 1, stone.shade(60))
	c.unlit().box(left, quay-13, right-left, 1, 0xb87890)
	posts := max((right-left)/52, 1)
	for i := range posts + 1 {
		x := left + i*(right-left-7)/posts
		c.fill(rect(x, quay-17, 7, 17), masonry(stone, 64, 4))
		c.box(x+5, quay-17, 2, 17, stone.shade(42))
		c.box(x-1, quay-19, 9, 2, stone.shade(-20))
		c.unlit().box(x, quay-20, 7, 1, 0xd08c94)
	}
}
