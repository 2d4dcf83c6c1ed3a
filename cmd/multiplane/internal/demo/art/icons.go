package art

import "image"

func icon(rows ...string) image.Image {
	return sprite(rows, map[rune]rgb{
		'y': brass, 'Y': 0xffeca0, 'o': 0xb07830, 'w': 0xfff4dc, 'k': 0x30203c, 'p': 0xf0a8a8, 'P': 0xc87088,
		'b': 0x78b0d0, 'B': 0x4870a8, 'r': 0xe04850, 'R': 0xa03048, 't': 0xe0c898, 'g': 0x50b8b0,
	}).NRGBA
}

// Coin is an item.
func Coin() image.Image {
	return icon(
		"    YYYYy", "  YYyyyyyyo", " Yyyoooooyyo", " YyoyyyyyYyo", "YyoyYyYyYyYyo", "YyoyYYYYYyYyo", "YyoyYYYYYyYyo",
		"YyoyoooooyYyo", "yyoyyyyyyyYyo", " yyoyyyyyYyo", " yyyYYYYYyyo", "  ooyyyyyoo", "    ooooo")
}

// Shell is an item.
func Shell() image.Image {
	return icon(
		"      wwpww", "   wwPwwpwpPpp", "  wwpPwwpwpPwpp", " wPwwpPwpwPwppPp", "wwpPwpPwpwPwpPwpp", "wwwpPwpPpPwpPwppp", "PPwwpPwPpPwPwppPP",
		" pPPwpPwpwPwpPPp", "  ppPPpPpPwPPpp", "   pppPPpPPppp", "     ppppppp", "    wpPPPPPpp", "    ppppppppP")
}

// Chart is an item.
func Chart() image.Image {
	return icon(
		"wwwwww      wwwwww", "wtttttwwwwwwttttto", "wtbbbtttttttttttto", "wbbbbbbttttttrtrto", "wbbBbbbbttttttrtto", "wbbbbbbttttktrtrto", "wtbbbbttttktttttto",
		"wttbbttktktttttbto", "wtttttkttttttbbbbo", "wttktktttttbbbBbbo", "wtkttttttttbbbbbbo", "ooooootttttboooooo", "      oooooo")
}

// Herring is an item.
func Herring() image.Image {
	return icon(
		"        BBB", "     BBBBBBBB     BB", "  BBBbBBbBBbBBB  BBb", " BbbbBbbbbbbbbbBBBb", "bbkbbBbbbbbbbbbbbb", "wbbbbBwwBBwwwwwbbBb",
		" wwwbwwwwBwwwwb  bBb", "   wwwwwwwwwb     bb", "        bb")
}

// Key is an item.
func Key() image.Image {
	return icon(
		"  YYYy", " Yyooyy", "Yyo  Yyo", "Yy    YYYYYYYYYYYYy", "yy    yyooooooyoyyo", "yyy  yyo      y yyo", " yyYYyo       o ooo", "  oooo")
}

// Rockets is an item.
func Rockets() image.Image {
	return icon(
		"   y", "  Yyo      w", " Yyyyo    wbB", "  rrR    wbbbB", "  wwt     ggB", "  rrR     YYy", "  rrR     ggB", "  wwt     YYy", "  rrR     ggB",
		"   o      ggB", "   o       o", "    o     o", "    o     o", "     rrrrr", "     o   o", "      o o", "      o o")
}

// Cursor is the pointer at rest and then the frames of its glint. Its hotspot is (1, 1).
func Cursor() (frames []image.Image) {
	for glint := range 5 {
		c := sprite([]string{
			"w", "ww", "wyw", "wyyw", "wyyyw", "wyyyyw", "wyyyyyw", "wyyyyyyw", "wyyyoooo", "wyoyy", "wo wyo", "o  wyo", "    oo",
		}, map[rune]rgb{'w': 0xfff4dc, 'y': brass, 'o': 0xb07830})
		c.each(c.Rect, func(x, y int) {
			if glint > 0 && c.at(x, y) == brass {
				c.dot(x, y, []rgb{0xffffff, 0x50d8c8}[min(abs((x+y)/4-glint), 1)])
			}
		})
		frames = append(frames, c.NRGBA)
	}
	return frames
}
