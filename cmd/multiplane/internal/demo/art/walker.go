package art

import "image"

const (
	coat     rgb = 0xf4b434
	coatFold rgb = 0xcc8428
	skin     rgb = 0xf8cca8
	tights   rgb = 0x3c4068
	boots    rgb = 0xb8383c
)

var walkerInks = map[rune]rgb{
	'h': 0x6c2c28, 'H': 0xa04830, 's': skin, 'S': 0xdca088, 'e': 0x30203c, 'b': 0xf09888,
	'r': 0x2c8c94, 'R': 0x50b8b0, 'c': coat, 'C': 0xffd864, 'f': coatFold, 'o': 0x704028,
}

var walkerFront = []string{
	"     hhhh",
	"   hhHHHHhh",
	"  hhHHHHHHhh",
	"  hHHHhhhHhh",
	" hhHhhssshhhh",
	" hhhsssssshhh",
	" hhssessesshh",
	" hhssessesshh",
	" hhsbssssbshh",
	" hhhSssssShhh",
	"  hhhSSSShhh",
	"   rRRRRRRr",
	"  crrrrrrRrc",
	"  cCCccfrRcf",
	"  cCCccfrRcf",
	"  cCccofrRcf",
	"  cCcccfrrcf",
	"  cCcccfcccf",
	"  cCccofcccf",
	"  cCcccfcccf",
	"  cCcccfcccf",
	" ccCccofcccff",
	" cCccccfcccff",
	" cCffccfcffcf",
	" cCccccfccccf",
	"ccCccccfccccff",
	"cCcccccfccccff",
	"ffffffffffffff",
}

var walkerBack = []string{
	"     hhhh",
	"   hhHHHHhh",
	"  hhHHHHHHhh",
	"  hHHHHHHHhh",
	" hhHHHHHHhhhh",
	" hhHHhHHhHhhh",
	" hhHhhHhhHhhh",
	" hhHhhHhhhhhh",
	" hhhhhHhhhhhh",
	" hhhhhhhhhhhh",
	"  hhhhhhhhhh",
	"   rRRRRRRr",
	"  crrrrrrrrc",
	"  cfCCCCccff",
	"  cfCCccccff",
	"  cCfccccfcf",
	"  cCcffffccf",
	"  cCcccccccf",
	"  cCcccccccf",
	"  cCcccccccf",
	"  cCoffffocf",
	" ccCcccccccff",
	" cCccccfcccff",
	" cCccccfccccf",
	" cCccccfccccf",
	"ccCccccfccccff",
	"cCcccccfccccff",
	"ffffffffffffff",
}

var walkerSide = []string{
	"     hhhh",
	"   hhHHHHhh",
	"  hhHHHHHHHh",
	"  hHHHHhhHhhh",
	" hhHHhhhsshh",
	" hhHhhhsssss",
	" hhHhhsssses",
	" hhhhSsssses",
	" hhhhhSsbsss",
	" hhhhhSsssss",
	"  hhhhhSSSS",
	"   rrRRRRRr",
	" rRrrrrrrrr",
	"rRr cCCcccc",
	"rR fcCccccc",
	" r fccccccc",
	"   fcccccco",
	"   fccccccc",
	"   fccccccc",
	"   fcccccco",
	"   fccccccc",
	"  ffcccccccc",
	"  fccccccCoc",
	"  fccccccCcc",
	"  fccfcccCcc",
	" ffccfcccCccc",
	" fcccfccccCcc",
	" ffffffffffff",
}

// Walker is the frames of the demo's character. Each list opens with her
// standing pose, and goes on with a walk.
type Walker struct{ Front, Back, Right []image.Image }

// A step is where one foot is, forward and up, and how far the body has sunk.
type step struct{ forward, up, sink int }

// stride is one foot's round. The other foot is half a round behind.
var stride = [...]step{{6, 0, 1}, {3, 0, 1}, {0, 0, 0}, {-3, 0, 0}, {-6, 1, 1}, {-5, 3, 1}, {-1, 3, 0}, {4, 2, 0}}

// PaintWalker paints the character.
func PaintWalker() (w Walker) {
	add := func(one, other step) {
		w.Front = append(w.Front, paintFacing(walkerFront, one, other))
		w.Back = append(w.Back, paintFacing(walkerBack, other, one))
		w.Right = append(w.Right, paintProfile(one, other))
	}
	add(step{forward: 1}, step{forward: -1})
	for i, one := range stride {
		add(one, stride[(i+len(stride)/2)%len(stride)])
	}
	return w
}

const walkerWidth, walkerHeight, walkerHip, walkerSole = 24, 44, 28, 42

func paintFacing(body []string, left, right step) image.Image {
	c := newCanvas(walkerWidth, walkerHeight)
	for i, s := range [...]step{left, right} {
		x, sole := 8+5*i, walkerSole-s.up
		c.box(x, walkerHip, 3, sole-walkerHip, tights)
		c.box(x, sole-5, 3, 6, boots)
		c.box(x, sole-5, 3, 1, boots.shade(-25))
		c.box(x-1+i, sole-1, 4, 2, boots.shade(15))
	}
	c.stamp(5, 1+left.sink, body, walkerInks)
	for i, s := range [...]step{left, right} {
		x, top, length := 5+12*i, 15+left.sink, 10-s.forward/4
		c.box(x, top, 2, length, []rgb{coat, coatFold}[i])
		c.box(x+2-3*i, top+2, 1, length-2, coatFold.shade(15))
		c.box(x, top+length, 2, 2, skin)
	}
	c.outline(68)
	return c.NRGBA
}

func paintProfile(near, far step) image.Image {
	c := newCanvas(walkerWidth, walkerHeight)
	leg := func(s step, shade int) {
		x, sole := 10+s.forward, walkerSole-s.up
		knee := image.Pt(10+s.forward*2/3+s.up, 34-s.up/2)
		c.line(10, walkerHip-2, knee.X, knee.Y, 3, tights.shade(shade))
		c.line((knee.X+2*x)/3, sole-5, x, sole-2, 3, boots.shade(shade))
		c.box(x, sole-1, 5, 2, boots.shade(shade+15))
	}
	arm := func(s step, ink rgb) {
		top := 15 + near.sink
		hand := image.Pt(11-s.forward*5/6, top+9-abs(s.forward)/4)
		c.box(hand.X, hand.Y+1, 2, 3, skin)
		c.line(10, top+1, hand.X-1, hand.Y-1, 3, coatFold.shade(15))
		c.line(11, top, hand.X, hand.Y-1, 2, ink)
	}
	arm(far, coatFold)
	leg(far, 30)
	leg(near, 0)
	c.stamp(5, 1+near.sink, walkerSide, walkerInks)
	arm(near, coat.shade(-20))
	c.outline(68)
	return c.NRGBA
}
