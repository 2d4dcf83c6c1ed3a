package batch

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// surface is a texture of one layer that is drawn on.
type surface struct {
	texture Texture
	size    image.Point
	depth   bool
}

// fit makes s at least the given size. Its pixels are lost if it grows.
func (s *surface) fit(g *gpu, size image.Point) {
	if size.X <= s.size.X && size.Y <= s.size.Y {
		return
	}
	size = image.Pt(max(size.X, s.size.X), max(size.Y, s.size.Y))
	s.release(g)
	s.texture, s.size = g.newTexture(Pixels, size, 1), size
}

// canvas returns the part clip of s, whose first pixel lies at origin, to draw on.
func (s *surface) canvas(origin image.Point, clip image.Rectangle, depth bool) Canvas {
	s.depth = s.depth || depth
	return Canvas{Texture: s.texture, Origin: origin, Clip: clip.Sub(origin), Depth: depth}
}

func (s *surface) bytes() int {
	const depthBytes = 2
	perPixel := Pixels.Bytes()
	if s.depth {
		perPixel += depthBytes
	}
	return perPixel * s.size.X * s.size.Y
}

func (s *surface) release(g *gpu) {
	g.deleteTexture(s.texture)
	*s = surface{}
}

// scratch is a surface whose pixels are needed only within a frame.
type scratch struct {
	surface
	// underused counts the frames since one needed a fair share of it.
	underused int
}

// reserve is fit for sizes that creep upward.
func (s *scratch) reserve(g *gpu, size image.Point) {
	const step, fairShare = 128, 8
	roomy := func(side int) int { return min(ceilDiv(side, step)*step, g.limits.TextureSide) }
	size = image.Pt(roomy(size.X), roomy(size.Y))
	s.fit(g, size)
	if size.X*size.Y*fairShare >= s.size.X*s.size.Y {
		s.underused = 0
	}
}

// age frees a large surface that recent frames had little use for.
func (s *scratch) age(g *gpu) {
	const alwaysKept = 1 << 20 // bytes
	s.underused++
	if s.underused > patience && s.bytes() > alwaysKept {
		s.release(g)
	}
}

// screen is the picture, which is kept between frames. It is one tile, unless it is over
// the texture limit.
type screen struct {
	bounds image.Rectangle
	tiles  []tile
	held   render.Retained
	drawn  image.Rectangle
}

// tile gets its surface when it is first drawn on.
type tile struct {
	bounds  image.Rectangle
	surface surface
}

func (s *screen) resize(g *gpu, bounds image.Rectangle) {
	s.release(g)
	*s = screen{bounds: bounds}
	eachTile(bounds, g.limits.TextureSide, func(r image.Rectangle) { s.tiles = append(s.tiles, tile{bounds: r}) })
}

func (s *screen) bytes() (total int) {
	for i := range s.tiles {
		total += s.tiles[i].surface.bytes()
	}
	return total
}

func (s *screen) release(g *gpu) {
	for i := range s.tiles {
		s.tiles[i].surface.release(g)
	}
}
