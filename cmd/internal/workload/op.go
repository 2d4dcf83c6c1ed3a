package workload

import (
	"image"
	"math"

	"golang.org/x/image/math/f64"

	"github.com/multiplane2d/multiplane/render"
)

// Kind is what an Op does.
type Kind uint8

// The kinds. Main workloads use only Blit and Warp, on the screen, with no Mask,
// and with a Color that is white or an opacity.
const (
	Blit    Kind = iota // the image from SrcX, SrcY on, pixel for pixel
	Warp                // the image through a Transform
	Repeat              // like Blit, with the image tiled
	Fill                // Color
	Polygon             // the Transform's corners, with the image through it, or Color if there is none
)

// Op is one call to an immediate-mode library. It holds no pointer, so that a
// frame's list can be passed to C as it is.
type Op struct {
	// X, Y, W and H are the part of Target that may change. It is never empty.
	X, Y, W, H int32
	SrcX, SrcY int32
	// Target, Image and Mask index Plan.Surfaces. An Image or a Mask of 0 is none.
	Target, Image, Mask int32
	Transform           int32        // index into Plan.Transforms
	Color               render.Pixel // multiplies the image
	Kind                Kind
	// Blend is Copy for an opaque image, which is the faster way in every library.
	Blend  render.Blend
	Linear bool
}

// Rect returns X, Y, W and H.
func (o *Op) Rect() image.Rectangle {
	return image.Rect(int(o.X), int(o.Y), int(o.X+o.W), int(o.Y+o.H))
}

// Transform places an image, in each of the forms that libraries ask for.
type Transform struct {
	Forward, Inverse f64.Aff3 // from the image to the target, and back
	// Corners go round the outline. A triangle has Sides = 3, and the rest 4.
	Corners [4]f64.Vec2
	Sides   int64
	// Scale and Rotation, in degrees, are about the middle of a sprite.
	Scale, Rotation float64
}

func apply(m f64.Aff3, x, y float64) f64.Vec2 {
	return f64.Vec2{m[0]*x + m[1]*y + m[2], m[3]*x + m[4]*y + m[5]}
}

func invert(m f64.Aff3) f64.Aff3 {
	det := m[0]*m[4] - m[1]*m[3]
	a, b, c, d := m[4]/det, -m[1]/det, -m[3]/det, m[0]/det
	return f64.Aff3{a, b, -a*m[2] - b*m[5], c, d, -c*m[2] - d*m[5]}
}

// placed returns the transform of an image whose middle goes to x, y.
func placed(size image.Point, x, y, scaleX, scaleY, degrees float64) Transform {
	w, h := float64(size.X), float64(size.Y)
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	m := f64.Aff3{cos * scaleX, -sin * scaleY, 0, sin * scaleX, cos * scaleY, 0}
	middle := apply(m, w/2, h/2)
	m[2], m[5] = x-middle[0], y-middle[1]
	return Transform{
		Forward: m, Inverse: invert(m), Sides: 4, Scale: scaleX, Rotation: degrees,
		Corners: [4]f64.Vec2{apply(m, 0, 0), apply(m, w, 0), apply(m, w, h), apply(m, 0, h)},
	}
}

// mapped returns the transform of a triangle that shows the given texels at its corners.
func mapped(corners, texels [3]f64.Vec2) Transform {
	basis := func(p [3]f64.Vec2) f64.Aff3 {
		return f64.Aff3{p[1][0] - p[0][0], p[2][0] - p[0][0], p[0][0], p[1][1] - p[0][1], p[2][1] - p[0][1], p[0][1]}
	}
	toTexel, toUnit := basis(texels), invert(basis(corners))
	at := func(x, y float64) f64.Vec2 {
		unit := apply(toUnit, x, y)
		return apply(toTexel, unit[0], unit[1])
	}
	inverse := basis([3]f64.Vec2{at(0, 0), at(1, 0), at(0, 1)})
	return Transform{Forward: invert(inverse), Inverse: inverse, Sides: 3, Corners: [4]f64.Vec2{corners[0], corners[1], corners[2]}}
}

// pixel returns the first pixel whose centre is at or past a point.
func pixel(x, y float64) image.Point { return image.Pt(int(math.Ceil(x-0.5)), int(math.Ceil(y-0.5))) }

// bounds returns the pixels whose centres may lie inside the corners.
func (t *Transform) bounds() image.Rectangle {
	low, high := t.Corners[0], t.Corners[0]
	for _, c := range t.Corners[1:t.Sides] {
		low, high = f64.Vec2{min(low[0], c[0]), min(low[1], c[1])}, f64.Vec2{max(high[0], c[0]), max(high[1], c[1])}
	}
	return image.Rectangle{Min: pixel(low[0], low[1]), Max: pixel(high[0], high[1])}
}
