package drawable

import (
	"image"
	"math"

	"github.com/multiplane2d/multiplane/render"
)

// outline is a convex shape of four corners, snapped to the sub-pixel
// grid, and the pixels whose centres may be inside it.
type outline struct {
	corners [4]vec // whole numbers of sub-pixels from the centre of box.Min
	traced  bool   // false for no outline
	box     image.Rectangle
}

const (
	subpixels = 256
	// A larger outline is cut to its clip and anchored there, which bounds the
	// drift of its rounded steps. Smaller ones do not depend on the clip at all.
	largeOutline = 4096
)

// firstPixel returns the first pixel whose centre is at or after x, once snapped.
func firstPixel(x float64) float64 { return centreFrom(snapped(x)) }

func centreFrom(subpixel float64) float64 { return math.Ceil((subpixel - subpixels/2) / subpixels) }

func snapped(x float64) float64 { return math.Floor(float64(x*subpixels) + 0.5) }

// trace sets o to the given screen corners. It returns false if they cover no
// pixel of clip, and errOverflow too if one is out of range.
func (o *outline) trace(corners *[4]vec, clip *image.Rectangle) (bool, error) {
	o.traced = true
	for i := range corners {
		o.corners[i] = vec{snapped(corners[i].x), snapped(corners[i].y)}
	}
	a := around(o.corners[:])
	if !(a.x0 > -farthest && a.y0 > -farthest && a.x1 < farthest && a.y1 < farthest) {
		return false, errOverflow
	}
	a = area{centreFrom(a.x0), centreFrom(a.y0), centreFrom(a.x1), centreFrom(a.y1)}
	limit := areaOf(*clip)
	if a.empty() || a.x0 >= limit.x1 || a.x1 <= limit.x0 || a.y0 >= limit.y1 || a.y1 <= limit.y0 {
		return false, nil
	}
	if a.x1-a.x0 > largeOutline || a.y1-a.y0 > largeOutline {
		a = a.intersect(limit)
	}
	o.box.Min, o.box.Max = image.Pt(int(a.x0), int(a.y0)), image.Pt(int(a.x1), int(a.y1))
	anchor := vec{float64(a.x0*subpixels) + subpixels/2, float64(a.y0*subpixels) + subpixels/2}
	for i := range corners {
		o.corners[i] = o.corners[i].minus(anchor)
	}
	return true, nil
}

// farthest keeps products of two coordinates finite.
const farthest = 1e100

func areaOf(r image.Rectangle) area {
	return area{float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y)}
}

// upright reports whether the outline is all of its box.
func (o *outline) upright() bool {
	c := &o.corners
	return o.traced && (c[0].y == c[1].y && c[1].x == c[2].x && c[2].y == c[3].y && c[3].x == c[0].x ||
		c[0].x == c[1].x && c[1].y == c[2].y && c[2].x == c[3].x && c[3].y == c[0].y)
}

// edges writes the outline's half-planes. It returns false if it has no inside.
func (o *outline) edges(edges *[4]render.Edge) bool {
	c := &o.corners
	winding := c[2].minus(c[0]).cross(c[3].minus(c[1]))
	if winding == 0 {
		return false
	}
	from := c[3]
	for i, to := range c {
		if winding > 0 {
			edges[i] = edgeThrough(from, to)
		} else {
			edges[i] = edgeThrough(to, from)
		}
		from = to
	}
	return true
}

// edgeThrough returns the half-plane to the right of a clockwise edge.
func edgeThrough(from, to vec) render.Edge {
	if from == to {
		return render.Edge{}
	}
	const exact = 1 << 29 // up to here the products fit 64 bits
	a, b := from.y-to.y, to.x-from.x
	var c int64
	if math.Abs(from.x)+math.Abs(from.y)+math.Abs(to.x)+math.Abs(to.y) < exact {
		c = int64(from.x)*int64(to.y) - int64(from.y)*int64(to.x)
	} else {
		scale := exact / max(math.Abs(a), math.Abs(b))
		a, b = math.Round(a*scale), math.Round(b*scale)
		c = int64(min(max(from.cross(to)*scale, -1<<55), 1<<55))
	}
	return render.NewEdge(int32(a), int32(b), c)
}

// gradient fits planes to values given at an outline's first, second and last corners.
type gradient struct{ origin, stepX, stepY vec } // the weights of the second and the last

func (g *gradient) set(o *outline) {
	first := o.corners[0]
	e, f := o.corners[1].minus(first), o.corners[3].minus(first)
	var inv float64
	if det := e.cross(f); det != 0 {
		inv = 1 / det
	}
	perPixel := subpixels * inv
	g.origin = vec{f.cross(first) * inv, first.cross(e) * inv}
	g.stepX, g.stepY = vec{f.y * perPixel, -e.y * perPixel}, vec{-f.x * perPixel, e.x * perPixel}
}

func (g *gradient) plane(first, second, last float64, shift uint32) render.Plane {
	unit := float64(uint32(1) << shift)
	de, df := second-first, last-first
	return render.Plane{
		Origin: fixedPoint(first+float64(de*g.origin.x)+float64(df*g.origin.y), unit),
		StepX:  fixedPoint(float64(de*g.stepX.x)+float64(df*g.stepX.y), unit),
		StepY:  fixedPoint(float64(de*g.stepY.x)+float64(df*g.stepY.y), unit),
	}
}

// fixedPoint gives a term of a plane. Each rounds up, and offsets from the anchor
// are never negative, so a pixel centre that lies exactly between two texels takes
// the later one, as it would with real numbers.
func fixedPoint(x, unit float64) int32 {
	const noise = 1.0 / 4096
	if x = math.Ceil(float64(x*unit) - noise); x > -1<<62 && x < 1<<62 {
		return int32(int64(x))
	}
	return 0 // the conversion would differ between processors
}

// covers reports whether a pixel is inside the outline's edges. The zero outline has none.
func (o *outline) covers(p image.Point) bool {
	var d render.Detail
	return !o.traced || o.edges(&d.Edges) && d.Covers(p.X-o.box.Min.X, p.Y-o.box.Min.Y)
}

// nearScreen reports whether p is small enough for pixelAfter. Anything further
// away is off every screen by more than the size of any image.
func nearScreen(p vec) bool { return float64(p.x*p.x)+float64(p.y*p.y) < 1<<34 }

// pixelAfter is firstPixel in whole numbers.
// It is one sum and one conversion, since the loop over plain sprites waits for it.
func pixelAfter(x float64) int {
	const positive = 1 << 17 // so that truncating is flooring
	return int(x+(positive+(subpixels/2-0.5)/subpixels)) - positive
}

// floor is math.Floor for an x that fits. That one may be a call, where the processor is old.
func floor(x float64) int64 {
	whole := int64(x)
	if float64(whole) > x {
		whole--
	}
	return whole
}

func pixelFrom(subpixel int) int { return (subpixel + subpixels/2 - 1) >> 8 }

// reaches reports whether a rectangle overlaps clip. It branches once, on the signs
// of all four differences, since which side a sprite is off cannot be predicted.
func reaches(x, y, width, height int, clip *image.Rectangle) bool {
	return (x-clip.Max.X)&(y-clip.Max.Y)&(clip.Min.X-x-width)&(clip.Min.Y-y-height) < 0
}
