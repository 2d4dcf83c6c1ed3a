package art

import "image"

// sprite paints rows of letters, with a dark line round them.
func sprite(rows []string, palette map[rune]rgb) *canvas {
	width := 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	c := newCanvas(width+2, len(rows)+2)
	c.stamp(1, 1, rows, palette)
	c.outline(72)
	return c
}

// Keeper is the innkeeper: at rest, blinking, and with his mouth open.
func Keeper() (rest, blink, talk image.Image) {
	inks := map[rune]rgb{
		'n': 0x2c3c68, 'N': 0x44588c, 's': 0xf0b890, 'S': 0xd08868, 'e': 0x30203c, 'w': 0xf0e8dc, 'W': 0xc0b0b0,
		'b': 0x3868a0, 'a': 0xe0c898, 'A': 0xb89c70, 't': 0x38304a,
	}
	paint := func() *canvas {
		return sprite([]string{
			"        nNNNNn", "      nNNNNNNNnn", "      nnnnnnnnnn", "     nnnnnnnnnnnn", "      WssssssssW",
			"      swwsssswws", "     SssessssessS", "     SssesSSsessS", "      WsssSSsssW", "      wwwwwwwwww",
			"      wwwWWWWwww", "    bbwwwwwwwwwWbb", "  wwwwWwwwwwwwWWwwww", " bbbbbbWwwwwwWWbbbbbb", " wwwwwwaWwwwWWawwwwWW",
			"bbbbbbbaaWWWWaabbbbbbb", "wwwWwwaaaaaaaaaAwwWwwW", "bbbnbbaaaaaaaaaAbbnbbb", "sssSwwaaaaaaaaaAwwSssS",
			"sssSbaaaaaaaaaaaAbSssS", "ssssSaaaAAAAAAaaASsssS", " ssssssaAaaaaAassssSS", "  SssssaAaaaaAassssS",
			"   aSSaaAAAAAAaaSSA", "   aaaaaaaaaaaaaaAA", "   aaaaaaaaaaaaaaAA", "   aaaaaaaaaaaaaaAA", "   aaaaaaaaaaaaaaAA",
			"    aaaaaaaaaaaaAA", "    aaaaaaaaaaaaAA", "    aaaaaaaaaaaaAA", "    AAAAAAAAAAAAAA", "     ttttt  ttttt",
			"     ttttt  ttttt", "     ttttt  ttttt", "     ttttt  ttttt", "     ttttt  ttttt", "     ttttt  ttttt",
			"     ttttt  ttttt", "     ttttt  ttttt", "    tttttt  tttttt", "    tttttt  tttttt",
		}, inks)
	}
	shut, open := paint(), paint()
	shut.stamp(9, 7, []string{"s    s", "S    S"}, inks)
	open.box(10, 11, 4, 2, 0x702838)
	return paint().NRGBA, shut.NRGBA, open.NRGBA
}

// Dog is the two breaths of a dog asleep.
func Dog() (frames []image.Image) {
	const fur rgb = 0xc88850
	for breath := range 2 {
		c := newCanvas(34, 14)
		body := oval{19, 9, 11, 5 + breath}
		c.fill(body, func(x, y int) rgb { return fur.shade(30 - oval{16, 5, 14, 7}.nearness(x, y)/30*14) })
		c.fill(oval{22, 6 - breath, 4, 2}, flat(0x704030))
		c.line(30, 10, 22, 11, 2, 0xf0dcc0)
		c.stamp(1, 5, []string{
			"    ffff", "   fffffee", "   ffffeeee", " wwkkffeeee", "kwwwfffeeee", "wwwwwfffee", " wwwwwwww", "wwww  www",
		}, map[rune]rgb{'f': fur.shade(-15), 'e': 0x704030, 'w': 0xf0dcc0, 'k': 0x30203c})
		c.outline(70)
		frames = append(frames, c.NRGBA)
	}
	return frames
}

// Fire is the frames of a log fire.
func Fire() (frames []image.Image) {
	const width, height, count, rise = 37, 32, 8, 4
	flames := []rgb{0xc83830, 0xf07030, 0xffa838, 0xffdc68, 0xfffbd8}
	for frame := range count {
		c := newCanvas(width, height)
		c.each(c.Rect, func(x, y int) {
			// The tongues come round again after the last frame.
			at := y + frame*rise
			tongue := func(row int) int { return noise(x, row%(count*rise/8), 3, 1) }
			lick := (tongue(at/8)*(8-at%8) + tongue(at/8+1)*(at%8)) / 8
			if heat := y*4 - (x-width/2)*(x-width/2)/3 + lick*3/4 - 72; heat > 0 {
				c.dot(x, y, flames[min(heat/21, len(flames)-1)])
			}
		})
		c.line(5, height-3, 22, height-6, 3, 0x48242c)
		c.line(15, height-6, 30, height-3, 3, 0x602c2c)
		for i := range 7 {
			c.dot(7+i*4, height-2-Chance(i, 0, 3), flames[Chance(i, frame/2, 3)])
		}
		frames = append(frames, c.NRGBA)
	}
	return frames
}

// Chest is a sea chest, shut and open.
func Chest() (shut, open image.Image) {
	const wood rgb = 0x8c4c34
	paint := func(lid image.Image) *canvas {
		c := newCanvas(34, 28)
		c.fill(lid, grain(wood.shade(-10), false))
		c.fill(rect(1, 15, 32, 12), grain(wood, false))
		c.box(1, 15, 32, 1, wood.shade(55))
		for _, x := range []int{5, 26} {
			c.box(x, lid.Bounds().Min.Y, 3, 27-lid.Bounds().Min.Y, brass.shade(32))
		}
		c.box(14, 16, 6, 5, brass)
		c.box(16, 17, 2, 3, iron)
		return c
	}
	a, b := paint(polygon(4, 8, 30, 8, 33, 11, 33, 15, 1, 15, 1, 11)), paint(rect(2, 1, 30, 14))
	b.box(4, 3, 26, 9, 0x782838)
	b.box(2, 12, 30, 3, 0x201428)
	a.outline(70)
	b.outline(70)
	return a.NRGBA, b.NRGBA
}
