package drawable

import (
	"math"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
	"github.com/multiplane2d/multiplane/render"
)

// Shape is what a drawable shows in place of a single image: a [Rect], [Line], [Path],
// [NineSlice], [Repeat], [Tiles], [TileMap], [Particles], [Mesh] or [Geometry]. The drawable's Props
// apply to all of it, one part at a time.
type Shape interface{ isShape() }

func (Rect) isShape()      {}
func (Line) isShape()      {}
func (NineSlice) isShape() {}
func (Repeat) isShape()    {}
func (Tiles) isShape()     {}
func (Particles) isShape() {}
func (Mesh) isShape()      {}
func (Geometry) isShape()  {}

func sizeProblem(width, height float64) string {
	if !geom.AllFinite(width, height) || width < 0 || height < 0 {
		return "its shape's size is negative or not finite"
	}
	return ""
}

// Rect is a rectangle filled with the drawable's Color.
type Rect struct{ Width, Height float64 }

func (s Rect) problem() string { return sizeProblem(s.Width, s.Height) }
func (s Rect) size() geom.Vec  { return geom.V(s.Width, s.Height) }

// Line is a straight stroke in the drawable's Color between two points of its own
// space. Its ends are cut square at the points. A line one pixel thick fills a
// row of pixels when it runs through their centres, at y + 0.5.
type Line struct {
	X0, Y0, X1, Y1 float64
	Thickness      Factor // in pixels, so the default is one
}

func (s Line) problem() string {
	if !geom.AllFinite(s.X0, s.Y0, s.X1, s.Y1) {
		return "an end of its line is not finite"
	}
	return sizeProblem(s.Thickness.Value(), 0)
}

func (Line) size() geom.Vec { return geom.Vec{} }

// stroke returns the line as a rectangle along the x axis, and the pose that places it.
func (s Line) stroke() (geom.Area, geom.Pose) {
	along := geom.V(s.X1-s.X0, s.Y1-s.Y0)
	length := math.Sqrt(float64(along.X*along.X) + float64(along.Y*along.Y))
	cos, sin := along.X/length, along.Y/length
	half := float64(s.Thickness.Value() * 0.5)
	pose := geom.Pose{M: geom.Matrix{XX: cos, XY: -sin, YX: sin, YY: cos}, Position: geom.V(s.X0, s.Y0)}
	return geom.Between(geom.V(0, -half), geom.V(length, half)), pose
}

// NineSlice stretches the drawable's Image to a size while its corners keep
// theirs. Where the size is too small for the borders, they shrink in proportion.
type NineSlice struct {
	Width, Height float64
	// The borders, in pixels of the image.
	Left, Top, Right, Bottom int
}

func (s NineSlice) problem() string {
	if min(s.Left, s.Top, s.Right, s.Bottom) < 0 || max(s.Left, s.Top, s.Right, s.Bottom) > render.MaxImageSide {
		return "a border of its nine-slice is negative or larger than any image"
	}
	return sizeProblem(s.Width, s.Height)
}

func (s NineSlice) size() geom.Vec { return geom.V(s.Width, s.Height) }

// Repeat fills a rectangle with copies of the drawable's Image. Its cost follows
// the part that is visible.
type Repeat struct {
	Width, Height float64
	// OffsetX and OffsetY are the point of the image at the top left corner.
	OffsetX, OffsetY float64
}

func (s Repeat) problem() string {
	if !geom.AllFinite(s.OffsetX, s.OffsetY) {
		return "the offset of its repeat is not finite"
	}
	return sizeProblem(s.Width, s.Height)
}

func (s Repeat) size() geom.Vec { return geom.V(s.Width, s.Height) }

// Particles is many sprites under one id, drawn in the order of the slice with no
// sorting. The drawable's origin is that of each particle's image. A particle that
// cannot be drawn is skipped, and the drawable is listed in [System.Faults].
type Particles struct{ List []Particle }

// Particle is one sprite of [Particles]. Its colour and opacity multiply the drawable's.
type Particle struct {
	X, Y  float64 // in the drawable's own space
	Image Image   // the zero Image is the drawable's
	// Scale multiplies both ScaleX and ScaleY, which stretch the particle before it is turned.
	Scale, ScaleX, ScaleY Factor
	Rotation              float64
	Opacity               Factor
	Color                 Color
	Flip                  Flip
	Blend                 render.Blend // Normal is the drawable's mode
}

func (c *Particle) imageOr(drawables Image) Image {
	if c.Image == (Image{}) {
		return drawables
	}
	return c.Image
}

func (c *Particle) onlyMoved() bool {
	return c.Scale.bits|c.ScaleX.bits|c.ScaleY.bits == 0 && c.Rotation == 0 && c.Flip == 0
}

func (c *Particle) sound() bool {
	return c.Blend < render.BlendCount && c.Flip <= FlipXY && (c.Opacity == Factor{} || geom.Finite(c.Opacity.Value()))
}

func (c *Particle) scale() geom.Vec { return scaleOf(c.Scale, c.ScaleX, c.ScaleY) }

// setPose makes o the pose of the particle, with an image of the given size and origin.
func (c *Particle) setPose(o *geom.Pose, origin, size geom.Vec, snap bool) {
	o.Position = geom.V(c.X, c.Y)
	if snap {
		o.Position = o.Position.Rounded()
	}
	if c.onlyMoved() {
		o.M, o.Shift = geom.Identity(), geom.Vec{}.Minus(origin.Times(size))
		return
	}
	m := geom.Turn(c.Rotation).Scaled(c.scale())
	o.Shift = m.Apply(quad.Flip(c.Flip).Corner(origin, size))
	o.M = quad.Flip(c.Flip).Before(m)
}
