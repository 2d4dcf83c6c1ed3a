package drawable

import (
	"image"
	"math"
	"math/bits"

	"github.com/multiplane2d/multiplane/render"
)

// outline is a convex shape of three or four corners, snapped to the sub-pixel
// grid, and the pixels whose centres may be inside it.
type outline struct {
	corners [4]vec // whole numbers of sub-pixels from the centre of box.Min
	count   int
	box     image.Rectangle
}

const (
	subpixels = 256
	// A larger outline is cut to its clip and anchored there, which bounds the
	// drift of its rounded steps. Smaller ones do not depend on the clip at all.
	largeOutline = 4096
)

// firstPixel returns the first pixel whose centre is at or after x, once snapped.
func firstPixel(x float64) float64 { return math.Ceil((snapped(x) - subpixels/2) / subpixels) }

func snapped(x float64) float64 { return math.Floor(float64(x*subpixels) + 0.5) }

// trace sets o to the given screen corners. It returns false if they cover no
// pixel of clip, and errOverflow too if one is out of range.
func (o *outline) trace(corners []vec, clip image.Rectangle) (bool, error) {
	a := around(corners)
	if !(a.x0 > -farthest && a.y0 > -farthest && a.x1 < farthest && a.y1 < farthest) {
		return false, errOverflow
	}
	a = area{firstPixel(a.x0), firstPixel(a.y0), firstPixel(a.x1), firstPixel(a.y1)}
	limit := areaOf(clip)
	if a.empty() || a.x0 >= limit.x1 || a.x1 <= limit.x0 || a.y0 >= limit.y1 || a.y1 <= limit.y0 {
		return false, nil
	}
	if a.x1-a.x0 > largeOutline || a.y1-a.y0 > largeOutline {
		a = a.intersect(limit)
	}
	o.box = image.Rectangle{Min: image.Pt(int(a.x0), int(a.y0)), Max: image.Pt(int(a.x1), int(a.y1))}
	o.count = len(corners)
	anchor := vec{float64(a.x0*subpixels) + subpixels/2, float64(a.y0*subpixels) + subpixels/2}
	for i, c := range corners {
		o.corners[i] = vec{snapped(c.x), snapped(c.y)}.minus(anchor)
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
	return o.count == 4 && (c[0].y == c[1].y && c[1].x == c[2].x && c[2].y == c[3].y && c[3].x == c[0].x ||
		c[0].x == c[1].x && c[1].y == c[2].y && c[2].x == c[3].x && c[3].y == c[0].y)
}

// edges writes the outline's half-planes. It returns false if it has no inside.
func (o *outline) edges(edges *[4]render.Edge) bool {
	c := &o.corners
	winding := c[2].minus(c[0]).cross(c[o.count-1].minus(c[1]))
	if winding == 0 {
		return false
	}
	*edges = [4]render.Edge{}
	from := c[o.count-1]
	for i, to := range c[:o.count] {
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
	if leftOrTop := a > 0 || a == 0 && b > 0; !leftOrTop {
		c--
	}
	// Pixels are whole multiples of the grid apart, so flooring loses nothing.
	return render.Edge{A: int32(a), B: int32(b), C: min(max(c>>8, -1<<47), 1<<47)}
}

// gradient fits planes to values given at an outline's first, second and last corners.
type gradient struct{ origin, stepX, stepY vec } // the weights of the second and the last

func (o *outline) gradient() gradient {
	first := o.corners[0]
	e, f := o.corners[1].minus(first), o.corners[o.count-1].minus(first)
	det := e.cross(f)
	if det == 0 {
		return gradient{}
	}
	inv := 1 / det
	perPixel := subpixels * inv
	return gradient{
		origin: vec{f.cross(first) * inv, first.cross(e) * inv},
		stepX:  vec{f.y * perPixel, -e.y * perPixel},
		stepY:  vec{-f.x * perPixel, e.x * perPixel},
	}
}

// plane returns the values in fixed point. All three terms round up and offsets
// from the anchor are never negative, so a pixel centre that lies exactly between
// two texels takes the later one, as it would with real numbers.
func (g *gradient) plane(first, second, last float64, shift uint32) render.Plane {
	unit := float64(uint32(1) << shift)
	de, df := second-first, last-first
	fixed := func(base float64, w vec) int32 {
		const noise = 1.0 / 4096
		x := math.Ceil(float64((base+float64(de*w.x)+float64(df*w.y))*unit) - noise)
		if !(math.Abs(x) < 1<<62) { // the conversion would differ between processors
			return 0
		}
		return int32(int64(x))
	}
	return render.Plane{Origin: fixed(first, g.origin), StepX: fixed(0, g.stepX), StepY: fixed(0, g.stepY)}
}

// mapping fits texel positions, none of which is larger in size than reach.
func (g *gradient) mapping(first, second, last vec, reach int) render.Mapping {
	shift := uint32(30 - bits.Len(uint(reach-1)))
	return render.Mapping{
		U:     g.plane(first.x, second.x, last.x, shift),
		V:     g.plane(first.y, second.y, last.y, shift),
		Shift: shift,
	}
}

// covers reports whether a pixel is inside the outline's edges. The zero outline has none.
func (o *outline) covers(p image.Point) bool {
	var d render.Detail
	return o.count == 0 || o.edges(&d.Edges) && d.Covers(p.X-o.box.Min.X, p.Y-o.box.Min.Y)
}
