package drawable

import "math"

// Whatever decides a pixel must round alike on every processor. So each product
// in this package that feeds a sum is wrapped in float64(), which forbids a fused
// multiply-add, and sine and cosine are computed here.

type vec struct{ x, y float64 }

func (a vec) plus(b vec) vec  { return vec{a.x + b.x, a.y + b.y} }
func (a vec) minus(b vec) vec { return vec{a.x - b.x, a.y - b.y} }

func (a vec) cross(b vec) float64 { return float64(a.x*b.y) - float64(a.y*b.x) }

// rounded rounds halves upward, so that it commutes with moving by whole numbers.
func (a vec) rounded() vec { return vec{math.Floor(a.x + 0.5), math.Floor(a.y + 0.5)} }

// matrix takes (x, y) to (xx*x + xy*y, yx*x + yy*y).
type matrix struct{ xx, xy, yx, yy float64 }

func identity() matrix { return matrix{xx: 1, yy: 1} }

// upright reports whether m only scales and mirrors.
func (m matrix) upright() bool { return m.xy == 0 && m.yx == 0 }

func (m matrix) apply(v vec) vec {
	return vec{float64(m.xx*v.x) + float64(m.xy*v.y), float64(m.yx*v.x) + float64(m.yy*v.y)}
}

// after returns the matrix that applies n and then m.
func (m matrix) after(n matrix) matrix {
	x, y := m.apply(vec{n.xx, n.yx}), m.apply(vec{n.xy, n.yy})
	return matrix{x.x, y.x, x.y, y.y}
}

func (m matrix) determinant() float64 { return vec{m.xx, m.yx}.cross(vec{m.xy, m.yy}) }

// undo returns the point that m takes to v.
func (m matrix) undo(v vec) vec {
	det := m.determinant()
	return vec{v.cross(vec{m.xy, m.yy}) / det, vec{m.xx, m.yx}.cross(v) / det}
}

// turn returns the rotation by the given degrees, clockwise on the screen.
func turn(degrees float64) matrix {
	if degrees == 0 {
		return identity()
	}
	if math.Abs(degrees) > 1e9 {
		degrees = math.Mod(degrees, 360)
	}
	quarters := math.Floor(degrees/90 + 0.5)
	x := float64((degrees - float64(90*quarters)) * (math.Pi / 180))
	xx := float64(x * x)
	// Taylor series, by Horner's rule. Within 45 degrees the next terms are below 3e-14.
	sin, cos := 1.0/6227020800, -1.0/87178291200
	for _, k := range [...]float64{-1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1} {
		sin = float64(sin*xx) + k
	}
	for _, k := range [...]float64{1.0 / 479001600, -1.0 / 3628800, 1.0 / 40320, -1.0 / 720, 1.0 / 24, -1.0 / 2, 1} {
		cos = float64(cos*xx) + k
	}
	sin = float64(sin * x)
	switch int64(quarters) & 3 {
	case 1:
		sin, cos = cos, -sin
	case 2:
		sin, cos = -sin, -cos
	case 3:
		sin, cos = -cos, sin
	}
	return matrix{cos, -sin, sin, cos}
}

// area is a rectangle in some drawable's space.
type area struct{ x0, y0, x1, y1 float64 }

var everywhere = area{math.Inf(-1), math.Inf(-1), math.Inf(1), math.Inf(1)}

func sized(size vec) area { return area{0, 0, size.x, size.y} }

func (a area) empty() bool { return a.x0 >= a.x1 || a.y0 >= a.y1 }

// corners returns them clockwise from the top left.
func (a area) corners() [4]vec {
	return [4]vec{{a.x0, a.y0}, {a.x1, a.y0}, {a.x1, a.y1}, {a.x0, a.y1}}
}

func (a area) union(b area) area {
	if a.empty() {
		return b
	} else if b.empty() {
		return a
	}
	return area{min(a.x0, b.x0), min(a.y0, b.y0), max(a.x1, b.x1), max(a.y1, b.y1)}
}

func (a area) intersect(b area) area {
	return area{max(a.x0, b.x0), max(a.y0, b.y0), min(a.x1, b.x1), min(a.y1, b.y1)}
}

func (a area) padded(by float64) area { return area{a.x0 - by, a.y0 - by, a.x1 + by, a.y1 + by} }

// around returns the smallest area that holds the points, or everywhere if one
// of them is not finite.
func around(points []vec) area {
	a := area{points[0].x, points[0].y, points[0].x, points[0].y}
	var zero float64
	for _, p := range points {
		zero += (p.x - p.x) + (p.y - p.y)
		if p.x < a.x0 {
			a.x0 = p.x
		}
		if p.x > a.x1 {
			a.x1 = p.x
		}
		if p.y < a.y0 {
			a.y0 = p.y
		}
		if p.y > a.y1 {
			a.y1 = p.y
		}
	}
	if zero != 0 {
		return everywhere
	}
	return a
}

// space takes points to the screen: screen = m*(point - near) + at. Subtracting
// near, a point close to the camera, first keeps far-off worlds exact.
type space struct {
	m        matrix
	near, at vec
}

func (s *space) toScreen(p vec) vec   { return s.m.apply(p.minus(s.near)).plus(s.at) }
func (s *space) fromScreen(p vec) vec { return s.m.undo(p.minus(s.at)).plus(s.near) }

// pose takes a drawable's own points to its parent's: position + (m*point + shift).
type pose struct {
	m               matrix
	position, shift vec
}

// set makes o the pose of something of the given size.
func (o *pose) set(p *Props, size vec, snap bool) {
	if o.position = (vec{p.X, p.Y}); snap {
		o.position = o.position.rounded()
	}
	corner := vec{-float64(p.OriginX * size.x), -float64(p.OriginY * size.y)}
	if p.untransformed() {
		o.m, o.shift = identity(), corner
		return
	}
	scale := matrix{xx: p.ScaleX.Value(), yy: p.ScaleY.Value()}
	m, shift := scale, vec{}
	if p.Rotation != 0 {
		rotation, pivot := turn(p.Rotation), scale.apply(vec{p.PivotX, p.PivotY})
		m, shift = rotation.after(scale), pivot.minus(rotation.apply(pivot))
	}
	if p.Flip&FlipX != 0 {
		corner.x += size.x
	}
	if p.Flip&FlipY != 0 {
		corner.y += size.y
	}
	o.shift = m.apply(corner).plus(shift)
	if p.Flip&FlipX != 0 {
		m.xx, m.yx = -m.xx, -m.yx
	}
	if p.Flip&FlipY != 0 {
		m.xy, m.yy = -m.xy, -m.yy
	}
	o.m = m
}

// base returns where the drawable's own (0, 0) lies, from its parent's near point.
func (o *pose) base(parent *space) vec { return o.position.minus(parent.near).plus(o.shift) }

// corners sets c to where the corners of a lie on the screen. They are worked out
// in the parent's space first, so that siblings that share one agree about it.
func (o *pose) corners(c *[4]vec, a area, parent *space) {
	own, outer, base, at := o.m, parent.m, o.base(parent), parent.at
	c[0] = outer.apply(own.apply(vec{a.x0, a.y0}).plus(base)).plus(at)
	c[1] = outer.apply(own.apply(vec{a.x1, a.y0}).plus(base)).plus(at)
	c[2] = outer.apply(own.apply(vec{a.x1, a.y1}).plus(base)).plus(at)
	c[3] = outer.apply(own.apply(vec{a.x0, a.y1}).plus(base)).plus(at)
}

// within returns the drawable's own space.
func (o *pose) within(parent *space) space {
	if o.m == identity() {
		return space{parent.m, parent.near.minus(o.position).minus(o.shift), parent.at}
	}
	at := parent.m.apply(o.base(parent)).plus(parent.at)
	return space{m: parent.m.after(o.m), at: at}
}

// bounds returns the box round a in the parent's space.
func (o *pose) bounds(a area) area {
	if a.empty() {
		return area{}
	}
	var c [4]vec
	o.corners(&c, a, &space{m: identity()})
	return around(c[:])
}
