package geom

import (
	"image"
	"math"

	"github.com/multiplane2d/multiplane/render"
)

// Outline is a convex shape of four corners on the sub-pixel grid, and the box of the
// pixels whose centres may be inside it. The zero Outline is none, and covers everything.
type Outline struct {
	corners [4]Vec // whole numbers of sub-pixels from the centre of box.Min
	box     image.Rectangle
	traced  bool
}

// LargeOutline is the most pixels across that an outline has without being cut to its clip
// and anchored there. That bounds the drift of its rounded steps. Smaller outlines do not
// depend on the clip at all.
const LargeOutline = 4096

// farthest keeps the product of two coordinates finite.
const farthest = 1e100

// Trace sets o to the given corners on the screen. It reports whether its box reaches
// into clip, and whether it does not because a corner is out of range.
func (o *Outline) Trace(corners *[4]Vec, clip *image.Rectangle) (reaches, overflows bool) {
	o.traced = true
	for i := range corners {
		o.corners[i] = Vec{Snapped(corners[i].X), Snapped(corners[i].Y)}
	}
	a := Around(&o.corners)
	if a.X0 <= -farthest || a.Y0 <= -farthest || a.X1 >= farthest || a.Y1 >= farthest {
		return false, true
	}
	a = Area{firstCentre(a.X0), firstCentre(a.Y0), firstCentre(a.X1), firstCentre(a.Y1)}
	visible := a.Intersect(AreaOf(*clip))
	if visible.Empty() {
		return false, false
	}
	if a.Extent() > LargeOutline {
		a = visible
	}
	o.box.Min = image.Pt(int(a.X0), int(a.Y0))
	o.box.Max = image.Pt(int(a.X1), int(a.Y1))
	anchor := Vec{float64(Centre(o.box.Min.X)), float64(Centre(o.box.Min.Y))}
	for i := range corners {
		o.corners[i] = o.corners[i].Minus(anchor)
	}
	return true, false
}

// Exists reports whether o has been traced.
func (o *Outline) Exists() bool { return o.traced }

// Box returns the pixels whose centres may be inside o. Its first pixel is o's anchor.
func (o *Outline) Box() image.Rectangle { return o.box }

// Upright reports whether the outline is all of its box.
func (o *Outline) Upright() bool {
	c := &o.corners
	firstSideLevel := c[0].Y == c[1].Y && c[1].X == c[2].X && c[2].Y == c[3].Y && c[3].X == c[0].X
	firstSidePlumb := c[0].X == c[1].X && c[1].Y == c[2].Y && c[2].X == c[3].X && c[3].Y == c[0].Y
	return firstSideLevel || firstSidePlumb
}

// Edges writes the outline's half-planes. It writes none, and returns false, if it has no inside.
func (o *Outline) Edges(edges *[4]render.Edge) bool {
	c := &o.corners
	winding := c[2].Minus(c[0]).Cross(c[3].Minus(c[1]))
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
func edgeThrough(from, to Vec) render.Edge {
	if from == to {
		return render.Edge{}
	}
	const exact = 1 << 29 // Up to here the products fit 64 bits.
	a, b := from.Y-to.Y, to.X-from.X
	if math.Abs(from.X)+math.Abs(from.Y)+math.Abs(to.X)+math.Abs(to.Y) < exact {
		return render.NewEdge(int32(a), int32(b), int64(from.X)*int64(to.Y)-int64(from.Y)*int64(to.X))
	}
	const largestTerm = 1 << 55
	scale := exact / max(math.Abs(a), math.Abs(b))
	c := min(max(from.Cross(to)*scale, -largestTerm), largestTerm)
	return render.NewEdge(int32(math.Round(a*scale)), int32(math.Round(b*scale)), int64(c))
}

// Covers reports whether a pixel is inside the outline's edges.
func (o *Outline) Covers(p image.Point) bool {
	var d render.Detail
	return !o.traced || o.Edges(&d.Edges) && d.Covers(p.X-o.box.Min.X, p.Y-o.box.Min.Y)
}

// Narrow cuts rows, of which the first is at y = top, down to the pixels inside the outline.
func (o *Outline) Narrow(rows []render.Span, top int) {
	var d render.Detail
	if !o.Edges(&d.Edges) {
		clear(rows)
		return
	}
	// Detail.Narrow needs spans that do not start below 0, which those in a margin may.
	const shift = NearLimit
	for i, row := range rows {
		rows[i] = render.Span{X0: row.X0 + shift, X1: row.X1 + shift}
	}
	d.Narrow(rows, o.box.Min.X+shift, top-o.box.Min.Y)
	for i, row := range rows {
		rows[i] = render.Span{}
		if row.X0 < row.X1 {
			rows[i] = render.Span{X0: row.X0 - shift, X1: row.X1 - shift}
		}
	}
}

// Gradient fits planes to values that are given at an outline's first, second and last corners.
type Gradient struct {
	// Each Vec holds the weights of the second corner and of the last.
	origin, stepX, stepY Vec
}

// Fit sets g for the outline o.
func (g *Gradient) Fit(o *Outline) {
	first := o.corners[0]
	across, down := o.corners[1].Minus(first), o.corners[3].Minus(first)
	var inverse float64
	if det := across.Cross(down); det != 0 {
		inverse = 1 / det
	}
	perPixel := Subpixels * inverse
	g.origin = Vec{down.Cross(first) * inverse, first.Cross(across) * inverse}
	g.stepX = Vec{down.Y * perPixel, -across.Y * perPixel}
	g.stepY = Vec{-down.X * perPixel, across.X * perPixel}
}

// Plane returns the plane through the three values, with so many fraction bits.
func (g *Gradient) Plane(first, second, last float64, shift uint32) render.Plane {
	unit := float64(uint32(1) << shift)
	across, down := second-first, last-first
	return render.Plane{
		Origin: FixedPoint(first+float64(across*g.origin.X)+float64(down*g.origin.Y), unit),
		StepX:  FixedPoint(float64(across*g.stepX.X)+float64(down*g.stepX.Y), unit),
		StepY:  FixedPoint(float64(across*g.stepY.X)+float64(down*g.stepY.Y), unit),
	}
}
