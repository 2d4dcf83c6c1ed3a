package art

import "image"

// Glow is a ball of light that fades in rings, for additive blending.
func Glow(rx, ry int) image.Image {
	c, ball := newCanvas(2*rx+1, 2*ry+1), oval{rx, ry, rx, ry}
	c.each(c.Rect, func(x, y int) {
		glow := ball.glow(x, y)
		c.SetNRGBA(x, y, rgb(0xffffff).alpha(dither(glow*3+glow*glow*glow/2500, x, y)*36))
	})
	return c.NRGBA
}

// Beam is a lighthouse's ray, which starts at the middle of its left edge.
func Beam() image.Image {
	const length, half = 96, 10
	c := newCanvas(length, 2*half+1)
	c.each(c.Rect, func(x, y int) {
		across := 100 - abs(y-half)*100*length/(2*length+x*(half-1))
		c.SetNRGBA(x, y, rgb(0xffe8b0).alpha(min(across*2, 100)*(length-x)/length))
	})
	return c.NRGBA
}

// Disc is a white oval.
func Disc(rx, ry int) image.Image {
	c := newCanvas(2*rx+1, 2*ry+1)
	c.fill(oval{rx, ry, rx, ry}, flat(0xffffff))
	return c.NRGBA
}

// Boat is a moored sailing boat, with its reflection.
func Boat() image.Image {
	c := newCanvas(36, 40)
	c.box(17, 0, 1, 31, 0x2a2048)
	c.fill(polygon(17, 2, 17, 27, 3, 27), func(x, y int) rgb { return rgb(0xb87c9c).shade((y + x/5) / 5 % 2 * 12) })
	c.fill(polygon(19, 6, 31, 28, 19, 27), flat(0xe8a098))
	c.box(3, 27, 14, 1, 0x2a2048)
	c.box(18, 0, 4, 2, 0xc84860)
	c.fill(polygon(2, 30, 35, 29, 29, 35, 5, 35), flat(0x30244c))
	c.line(2, 30, 33, 29, 1, 0xa85868)
	for row := range 3 {
		c.each(rect(5+row*4, 35+row*2, 24-row*7, 1), func(x, y int) { c.SetNRGBA(x, y, rgb(0x181438).alpha(150)) })
	}
	return c.NRGBA
}

// Cat is the frames of a cat that sits with its back to us and swings its tail.
func Cat() (frames []image.Image) {
	const fur = 0x1c1630
	for _, swing := range []int{0, 1, 2, 1, 0, -1, -2, -1} {
		c := newCanvas(12, 19)
		c.stamp(1, 0, []string{
			"  #   +",
			"  ## #+",
			"  ####+",
			"  ####+",
			"   ##+",
			"  ####+",
			"  ####+",
			" ######+",
			" ######+",
			" ######+",
			"  #####",
		}, map[rune]rgb{'#': fur, '+': 0x6c4460})
		c.line(5, 11, 5+swing/2, 14, 1, fur)
		c.line(5+swing/2, 14, 5+swing*3/2, 18-abs(swing), 1, fur)
		frames = append(frames, c.NRGBA)
	}
	return frames
}
