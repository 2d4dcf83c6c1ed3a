package render

import "image"

// Quad is one textured piece of a picture: a sprite, a tile, a mesh.
//
// Its anchor is the pixel at X, Y plus its batch's offset; the sum wraps at 32
// bits. Everything else is relative to the anchor, so a camera that pans by
// whole pixels changes no quad. With no Features the quad is a copy of Src,
// whose size is then W by H.
//
// A pixel at (dx, dy) from the anchor is drawn when it is inside W by H, the
// batch's clip and any edges. Its colour is sampled, passed through any shader,
// recoloured, multiplied by Color or the shade, and blended.
type Quad struct {
	X, Y     int32
	W, H     uint16
	Src      Box    // the part of the image that sampling is clamped to
	Image    uint32 // index into Frame.Images
	Color    Pixel
	Blend    Blend
	Features Features
	_        uint16
}

// Features says how a quad differs from a plain copy.
type Features uint8

// The features. Each but Linear and Solid brings in fields of [Detail].
const (
	Mapped    Features = 1 << iota // texels are chosen by Detail.Mapping
	Linear                         // with Mapped: four texels are mixed
	Recolored                      // Detail.Recolors apply
	Shaded                         // Detail.Shade replaces Color
	Edged                          // Detail.Edges cut the rectangle
	Solid                          // every texel is White; Image and Src are unused
	Custom                         // Detail.Material draws it
	// Meshed makes the quad stand for the triangles of Detail.Geometry, cut to its
	// rectangle: see [Triangle]. It is then not Mapped, Shaded or Edged. Detail.Mapping
	// takes a vertex to (StepX*x + StepY*y)/2^32 + Origin, in 1/256 pixel from the anchor's
	// top left corner, with Shift (0 to 19) fraction bits.
	Meshed

	// Detailed is the features that need a Detail.
	Detailed = Mapped | Recolored | Shaded | Edged | Custom | Meshed
)

// Detail is the part of a quad that a plain sprite does without. Fields that
// the quad's Features do not ask for are zero.
type Detail struct {
	Edges    [4]Edge
	Mapping  Mapping
	Recolors [2]Recolor // tint or light, then flash
	Shade    Shade
	Material uint32 // index into Frame.Materials
	Geometry uint32 // index into Frame.Geometries
	_        [2]uint32
	// Scale is what a shader reads as f.scale. If it is 0, that is the pixels to one texel.
	Scale float32
}

// Covers reports whether the pixel at (dx, dy) from the anchor is inside all edges.
func (d *Detail) Covers(dx, dy int) bool {
	for _, e := range &d.Edges {
		if int64(e.A)*int64(dx)+int64(e.B)*int64(dy)+e.C < 0 {
			return false
		}
	}
	return true
}

// Edge is the half-plane A*dx + B*dy + C >= 0. The rule that left and top edges
// count as inside is already in C. A and B are at most 2^30 in size and C at
// most 2^47. The zero Edge cuts nothing.
type Edge struct {
	A, B int32
	C    int64
}

// NewEdge returns the Edge for a*x + b*y + c >= 0, where x and y count 1/256 pixels from
// the anchor's centre. The line itself is inside only if it is a left or a top edge.
func NewEdge(a, b int32, c int64) Edge {
	// The sum has the sign of a or, where that is 0, of b. Testing it needs no branch.
	if leftOrTop := int64(a)<<32+int64(b) > 0; !leftOrTop {
		c--
	}
	// Pixels are whole multiples of the grid apart, so flooring loses nothing.
	return Edge{a, b, min(max(c>>8, -1<<47), 1<<47)}
}

// Plane is a fixed-point value that varies linearly over a quad.
type Plane struct{ Origin, StepX, StepY int32 }

// At returns the value at (dx, dy) from the anchor. The arithmetic wraps.
func (p Plane) At(dx, dy int) int32 { return p.Origin + p.StepX*int32(dx) + p.StepY*int32(dy) }

// Mapping gives the position in Src, in texels, of each pixel's centre.
type Mapping struct {
	U, V Plane
	// Shift is the number of fraction bits, 9 to 30. Small images get more, so
	// that rounded steps do not drift when they are enlarged many times.
	Shift uint32
}

// Nearest returns the texel, within a Src of w by h, for the pixel at (dx, dy).
func (m *Mapping) Nearest(dx, dy, w, h int) (x, y int) {
	return min(max(int(m.U.At(dx, dy)>>m.Shift), 0), w-1), min(max(int(m.V.At(dx, dy)>>m.Shift), 0), h-1)
}

// Linear returns the top left of the four texels that the pixel at (dx, dy)
// mixes, and the weights out of 256 of the right and the lower ones. A weight is
// 0 where its texels would lie outside a Src of w by h. Texels are mixed by
// [Lerp]: each row first, then the two results.
func (m *Mapping) Linear(dx, dy, w, h int) (x, y int, right, lower uint32) {
	half := int32(1) << (m.Shift - 1)
	u := min(max(int((m.U.At(dx, dy)-half)>>(m.Shift-8)), 0), (w-1)<<8)
	v := min(max(int((m.V.At(dx, dy)-half)>>(m.Shift-8)), 0), (h-1)<<8)
	return u >> 8, v >> 8, uint32(u & 255), uint32(v & 255)
}

// Mix returns the linear sample at (dx, dy) of the w by h texels that begin at pix[0].
func (m *Mapping) Mix(pix []Pixel, stride, dx, dy, w, h int) Pixel {
	x, y, right, lower := m.Linear(dx, dy, w, h)
	top, bottom, next := y*stride, min(y+1, h-1)*stride, min(x+1, w-1)
	return Lerp(Lerp(pix[top+x], pix[top+next], right), Lerp(pix[bottom+x], pix[bottom+next], right), lower)
}

// Lerp mixes weight/256 of b into a: (a*(256-weight) + b*weight + 128) >> 8 for
// each channel.
func Lerp(a, b Pixel, weight uint32) Pixel {
	const lanes = 0x00ff00ff00ff00ff
	x := (uint64(a)|uint64(a)<<24)&lanes*uint64(256-weight) + (uint64(b)|uint64(b)<<24)&lanes*uint64(weight)
	x = (x + 0x0080008000800080) >> 8 & lanes
	return Pixel(x | x>>24)
}

// Recolor moves a pixel toward a colour and keeps its alpha. Tint, light and
// flash are all of this form. They are defined on straight colour, but each
// scales with alpha, so no division is needed. The zero Recolor does nothing.
type Recolor struct {
	Toward Pixel  // opaque
	Weight uint16 // out of 256
	Dim    uint8  // taken from the level, out of 255
	// ByValue sets the level of Toward to the pixel's largest colour channel,
	// which keeps its shading. Otherwise the level is its alpha.
	ByValue bool
}

// Apply returns p recoloured.
func (c Recolor) Apply(p Pixel) Pixel {
	r, g, b, a := p.Channels()
	level := a
	if c.ByValue {
		level = max(r, g, b)
	}
	level -= min(level, Mul(a, uint32(c.Dim)))
	return Lerp(p, c.Toward.Scale(level)&0xffffff|p&0xff000000, uint32(c.Weight))
}

// Shade is a colour factor that varies over a quad: red, green, blue and alpha,
// premultiplied, with 16 fraction bits.
type Shade [4]Plane

// At returns the factor at (dx, dy) from the anchor.
func (s *Shade) At(dx, dy int) Pixel {
	channel := func(i int, limit uint32) uint32 { return min(uint32(max(s[i].At(dx, dy)>>16, 0)), limit) }
	a := channel(3, 255)
	return Pack(channel(0, a), channel(1, a), channel(2, a), a)
}

// Bounds returns the pixels that q may cover, before clipping, with its anchor at the given point.
func (q *Quad) Bounds(anchor image.Point) image.Rectangle {
	return image.Rectangle{Min: anchor, Max: anchor.Add(image.Pt(int(q.W), int(q.H)))}
}

// Source returns the pixel that q blends at (dx, dy) from its anchor, given
// its image's pixels and their stride. It is the definition that every renderer
// follows, and far too slow for anything but a reference or a single point.
func (q *Quad) Source(d *Detail, pix []Pixel, stride, dx, dy int) Pixel {
	return q.Paint(d, q.Sample(d, pix, stride, dx, dy), dx, dy)
}

// Sample is the part of [Quad.Source] that comes before a shader.
func (q *Quad) Sample(d *Detail, pix []Pixel, stride, dx, dy int) Pixel {
	if q.Features&Solid != 0 {
		return White
	}
	pix = pix[int(q.Src.Y0)*stride+int(q.Src.X0):]
	switch w, h := q.Src.Dx(), q.Src.Dy(); q.Features & (Mapped | Linear) {
	case Mapped:
		x, y := d.Mapping.Nearest(dx, dy, w, h)
		return pix[y*stride+x]
	case Mapped | Linear:
		return d.Mapping.Mix(pix, stride, dx, dy, w, h)
	}
	return pix[dy*stride+dx]
}

// Paint is the part of [Quad.Source] that comes after a shader.
func (q *Quad) Paint(d *Detail, p Pixel, dx, dy int) Pixel {
	if q.Features&Recolored != 0 {
		p = d.Recolors[1].Apply(d.Recolors[0].Apply(p))
	}
	if q.Features&Shaded != 0 {
		return p.Times(d.Shade.At(dx, dy))
	}
	return p.Times(q.Color)
}
