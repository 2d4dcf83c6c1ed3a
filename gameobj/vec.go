package gameobj

import (
	"fmt"
	"image"
	"math"

	"github.com/multiplane2d/multiplane/drawable"
)

// Positions decide pixels, so they must round alike on every processor. Each
// product that feeds a sum is wrapped in float64(), which forbids a fused
// multiply-add.

type vec struct{ x, y float64 }

func vecOf(p image.Point) vec { return vec{float64(p.X), float64(p.Y)} }

func (a vec) plus(b vec) vec      { return vec{a.x + b.x, a.y + b.y} }
func (a vec) minus(b vec) vec     { return vec{a.x - b.x, a.y - b.y} }
func (a vec) times(k float64) vec { return vec{float64(a.x * k), float64(a.y * k)} }
func (a vec) dot(b vec) float64   { return float64(a.x*b.x) + float64(a.y*b.y) }
func (a vec) length() float64     { return math.Sqrt(a.dot(a)) }

func (a vec) finite() bool { return !math.IsNaN(a.x+a.y) && !math.IsInf(a.x, 0) && !math.IsInf(a.y, 0) }

// check returns an error for a position that cannot be drawn.
func (a vec) check() error {
	if !a.finite() {
		return fmt.Errorf("%w position (%v, %v)", drawable.ErrInvalid, a.x, a.y)
	}
	return nil
}

// farthest is beyond any room, yet keeps sums of pixels within 32 bits.
const farthest = 1 << 24

// pixel returns the nearest pixel, which is where a thing at a is drawn.
func (a vec) pixel() image.Point {
	whole := func(x float64) int { return int(math.Floor(min(max(x, -farthest), farthest) + 0.5)) }
	return image.Pt(whole(a.x), whole(a.y))
}

// corner returns the pixel that a point lies in.
func (a vec) corner() image.Point { return a.minus(vec{0.5, 0.5}).pixel() }
