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
	s.texture, s.size = g.newTexture(Surface, size, 1), size
}

// canvas returns the part clip of s, whose first pixel lies at origin, to draw on.
func (s *surface) canvas(origin image.Point, clip image.Rectangle, depth bool) Canvas {
	s.depth = s.depth || depth
	return Canvas{Texture: s.texture, Origin: origin, Clip: clip.Sub(origin), Depth: depth}
}

func (s *surface) bytes() int {
	const depthBytes = 2
	perPixel := Surface.Bytes()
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

// reserve is reserveExactly for sizes that creep upward.
func (s *scratch) reserve(g *gpu, size image.Point) {
	const step = 128
	roomy := func(side int) int { return min(ceilDiv(side, step)*step, g.limits.TextureSide) }
	s.reserveExactly(g, image.Pt(roomy(size.X), roomy(size.Y)))
}

// reserveExactly is fit, and also notes that s is in use.
func (s *scratch) reserveExactly(g *gpu, size image.Point) {
	const fairShare = 8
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
	spare  scratch // what the picture is copied to when it scrolls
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

// scroll moves the picture by p.Scroll, if that pays. It then returns true, and the caller must
// repaint p.ScrollDamage.
func (s *screen) scroll(g *gpu, f *render.Frame, p *render.Pass) bool {
	// The copy costs about what painting every pixel once does on a GPU, and much less elsewhere.
	const mostRepainted = 4 // one part in this many
	pays := areaOfAll(p.ScrollDamage)*mostRepainted < area(p.Bounds) && mostOf(p.Damage, p.Bounds)
	// The keeper of targets has been told to expect draws only where the damage is.
	expected := around(p.ScrollDamage).In(around(p.Damage))
	if !pays || !expected || len(s.tiles) != 1 || !s.held.Scroll(f, p, f.Region) {
		return false
	}
	picture, all := &s.tiles[0].surface, image.Rectangle{Max: s.bounds.Size()}
	s.spare.reserveExactly(g, all.Max)
	if kept := all.Intersect(all.Sub(p.Scroll)); !kept.Empty() {
		g.copy(s.spare.texture, picture.texture, 0, kept, p.Scroll)
	}
	*picture, s.spare.surface = s.spare.surface, *picture
	return true
}

func (s *screen) bytes() int {
	total := s.spare.bytes()
	for i := range s.tiles {
		total += s.tiles[i].surface.bytes()
	}
	return total
}

func (s *screen) release(g *gpu) {
	s.spare.release(g)
	for i := range s.tiles {
		s.tiles[i].surface.release(g)
	}
}
