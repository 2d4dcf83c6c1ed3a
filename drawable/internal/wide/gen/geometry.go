package main

import (
	"math"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
	"github.com/multiplane2d/multiplane/render"
)

// This file repeats, step for step, the arithmetic of packages geom and quad. Whole numbers
// stay in floating point, where they are exact.

type point struct{ x, y vec }

func inputPoint(name string) point { return point{input(name + "X"), input(name + "Y")} }

func (a point) plus(b point) point  { return point{a.x.plus(b.x), a.y.plus(b.y)} }
func (a point) minus(b point) point { return point{a.x.minus(b.x), a.y.minus(b.y)} }
func (a point) times(b point) point { return point{a.x.times(b.x), a.y.times(b.y)} }
func (a point) min(b point) point   { return point{a.x.min(b.x), a.y.min(b.y)} }
func (a point) max(b point) point   { return point{a.x.max(b.x), a.y.max(b.y)} }
func (a point) cross(b point) vec   { return a.x.times(b.y).minus(a.y.times(b.x)) }
func (a point) equals(b point) mask { return a.x.equals(b.x).and(a.y.equals(b.y)) }

func (a point) each(f func(vec) vec) point { return point{f(a.x), f(a.y)} }

func (a point) set(b point) {
	a.x.set(b.x)
	a.y.set(b.y)
}

func (m mask) choosePoint(a, b point) point { return point{m.choose(a.x, b.x), m.choose(a.y, b.y)} }

// nearScreen is a little stricter than [geom.NearScreen], and false for NaN.
func (a point) nearScreen() mask {
	const limit = 90_000
	return a.x.abs().below(number(limit)).and(a.y.abs().below(number(limit)))
}

// matrix has the images of the two axes.
type matrix struct{ x, y point }

func (m matrix) apply(p point) point {
	return point{m.x.x.times(p.x).plus(m.y.x.times(p.y)), m.x.y.times(p.x).plus(m.y.y.times(p.y))}
}

// pose takes a sprite's own points to its parent's, measured from the near point.
type pose struct {
	matrix
	base point
}

// pose takes the position from the near point, and the shift that brings the origin there.
func (s *step) pose(position, shift point) pose {
	ifAny(s.flipped(quad.FlipX|quad.FlipY), func() {
		shift.x.set(s.flipped(quad.FlipX).choose(shift.x.plus(s.size.x), shift.x))
		shift.y.set(s.flipped(quad.FlipY).choose(shift.y.plus(s.size.y), shift.y))
	})

	m := matrix{point{number(1), number(0)}, point{number(0), number(1)}}
	ifAny(s.usual.and(s.subject.transformed()), func() {
		style := s.subject.style()
		factor := func(bits vec) vec { return bits.xor(number(1)) }
		both := factor(style[0])
		scale := point{factor(style[1]).times(both), factor(style[2]).times(both)}
		s.keepOnly(style[3].abs().below(number(geom.ExactDegrees)))
		turn := turn(style[3])
		m.x.set(turn.x.times(point{scale.x, scale.x}))
		m.y.set(turn.y.times(point{scale.y, scale.y}))
		shift.set(m.apply(shift))
		s.subject.withPivot(func(pivot point) {
			pivot = scale.times(pivot)
			shift.set(shift.plus(pivot.minus(turn.apply(pivot))))
		})
	})
	ifAny(s.flipped(quad.FlipX|quad.FlipY), func() {
		m.x.set(s.flipped(quad.FlipX).choosePoint(m.x.each(vec.negated), m.x))
		m.y.set(s.flipped(quad.FlipY).choosePoint(m.y.each(vec.negated), m.y))
	})
	return pose{m, position.plus(shift)}
}

// turn is [geom.Turn].
func turn(degrees vec) matrix {
	quarters := degrees.over(number(90)).plus(number(0.5)).floor()
	x := degrees.minus(quarters.times(number(90))).times(number(math.Pi / 180))
	xx := x.times(x)
	series := func(terms ...float64) vec {
		sum := number(terms[0])
		for _, term := range terms[1:] {
			sum = sum.times(xx).plus(number(term))
		}
		return sum
	}
	sin := series(1.0/6227020800, -1.0/39916800, 1.0/362880, -1.0/5040, 1.0/120, -1.0/6, 1).times(x)
	cos := series(-1.0/87178291200, 1.0/479001600, -1.0/3628800, 1.0/40320, -1.0/720, 1.0/24, -1.0/2, 1)

	quarter := quarters.toInt()
	odd, half := quarter.has(word(1)), quarter.has(word(2))
	axis := odd.choosePoint(point{sin.negated(), cos}, point{cos, sin})
	axis = half.choosePoint(axis.each(vec.negated), axis)
	return matrix{axis, point{axis.y.negated(), axis.x}}
}

// placed is what is known of the lanes' quads.
type placed struct {
	first, size point // in pixels
	features    vec
	detail      *details // nil if all are plain copies
}

func (q *placed) detailed() mask { return q.features.has(q.features) }

type details struct {
	// doubtful is the lanes whose details the caller must work out, if they show.
	doubtful keptMask
	edges    [8]kept
	mapping  [4]kept
}

func clipCorners() (from, to point) {
	return point{input("ClipX0"), input("ClipY0")}, point{input("ClipX1"), input("ClipY1")}
}

func (q *placed) visible() (from, to point) {
	from, to = clipCorners()
	return q.first.max(from), q.first.plus(q.size).min(to)
}

func (q *placed) reaches() mask {
	from, to := q.visible()
	return from.x.below(to.x).and(from.y.below(to.y))
}

// clipped returns a [render.Box] for each lane.
func (q *placed) clipped() vec {
	from, to := q.visible()
	return pack(pack(from.x.toInt(), from.y.toInt(), 16), pack(to.x.toInt(), to.y.toInt(), 16), 32)
}

// pixelAfter is [geom.PixelAfter].
func pixelAfter(at point) point {
	return at.each(func(v vec) vec { return v.plus(number(geom.PixelBias)).floor().minus(number(geom.NearLimit)) })
}

// outline makes the quads: first as copies, and then again for the lanes that are not.
func (s *step) outline(p pose) *placed {
	at := p.base.plus(inputPoint("At"))
	q := &placed{first: pixelAfter(at), size: point{newVec(), newVec()}, features: word(0), detail: &details{doubtful: noLanes().keep()}}
	q.size.set(s.size)
	for i := range q.detail.edges {
		q.detail.edges[i] = newKept()
	}
	for i := range q.detail.mapping {
		q.detail.mapping[i] = newKept()
	}

	untransformed := p.x.equals(point{number(1), number(0)}).and(p.y.equals(point{number(0), number(1)}))
	copies := untransformed.and(switched("Identity")).except(s.subject.filtered())
	s.giveUp(copies.except(at.nearScreen()))
	others := s.usual.except(copies)
	ifAny(others, func() { s.transform(q, p, others.keep()) })
	return q
}

func snapped(v vec) vec { return v.times(number(geom.Subpixels)).plus(number(0.5)).floor() }

func pixelFrom(subpixel vec) vec {
	return subpixel.plus(number(geom.Subpixels/2 - 1)).times(number(1.0 / geom.Subpixels)).floor()
}

func centre(pixel vec) vec {
	return pixel.times(number(geom.Subpixels)).plus(number(geom.Subpixels / 2))
}

// transform is [quad.Maker.Rect] for all of each image.
func (s *step) transform(q *placed, p pose, lanes keptMask) {
	upright := p.x.y.equals(number(0)).and(p.y.x.equals(number(0))).and(switched("Upright")).keep()
	across, down := p.x.times(point{s.size.x, s.size.x}), p.y.times(point{s.size.y, s.size.y})
	c := [4]point{p.base, across.plus(p.base), across.plus(down).plus(p.base), down.plus(p.base)}
	ifAny(lanes.get().except(switched("Identity")), func() {
		outer := matrix{point{input("XX"), input("YX")}, point{input("XY"), input("YY")}}
		for _, corner := range c {
			corner.set(outer.apply(corner))
		}
	})
	near := lanes.get()
	for i := range c {
		c[i] = c[i].plus(inputPoint("At"))
		near = near.and(c[i].nearScreen())
		c[i] = c[i].each(snapped)
	}
	s.giveUp(lanes.get().except(near))

	first := c[0].min(c[1]).min(c[2].min(c[3])).each(pixelFrom)
	size := c[0].max(c[1]).max(c[2].max(c[3])).each(pixelFrom).minus(first)
	q.first.set(lanes.get().choosePoint(first, q.first))
	q.size.set(lanes.get().choosePoint(size, q.size))
	q.detail.doubtful.set(number(geom.LargeOutline).below(size.x.max(size.y)))
	anchor := first.each(centre)
	for i := range c {
		c[i] = c[i].minus(anchor)
	}

	features := s.subject.filtered().choose(word(uint64(render.Mapped|render.Linear)), word(uint64(render.Mapped)))
	q.features.set(lanes.get().choose(features, q.features))
	// These are the terms of the two planes, in texels: at the anchor, and for a pixel across and down.
	origin, stepX, stepY := point{number(0), number(0)}, point{number(0), number(0)}, point{number(0), number(0)}
	turned := lanes.get().except(upright.get())
	ifAny(turned, func() {
		q.setEdges(c, turned)
		across, down := c[1].minus(c[0]), c[3].minus(c[0])
		det := across.cross(down)
		// In a quad that is thinner for its size, the terms might pass 2^51.
		const thinnest = 1 << 12
		q.doubt(turned.and(det.abs().below(q.size.x.times(q.size.y).plus(number(thinnest)))))
		inverse := number(1).over(det)
		perPixel := inverse.times(number(geom.Subpixels))
		scaled := func(p point, by vec) point { return s.size.times(p.times(point{by, by})) }
		origin.set(scaled(point{down.cross(c[0]), c[0].cross(across)}, inverse))
		stepX.set(scaled(point{down.y, across.y.negated()}, perPixel))
		stepY.set(scaled(point{down.x.negated(), across.x}, perPixel))
	})
	ifAny(lanes.get().and(upright.get()), func() {
		span := c[2].minus(c[0])
		perSubpixel := point{s.size.x.over(span.x), s.size.y.over(span.y)}
		perPixel := perSubpixel.times(point{number(geom.Subpixels), number(geom.Subpixels)})
		origin.set(upright.get().choosePoint(perSubpixel.times(c[0].each(vec.negated)), origin))
		stepX.set(upright.get().choosePoint(point{perPixel.x, number(0)}, stepX))
		stepY.set(upright.get().choosePoint(point{number(0), perPixel.y}, stepY))
	})
	s.setMapping(q, origin, stepX, stepY)
}

func (q *placed) doubt(lanes mask) { q.detail.doubtful.set(q.detail.doubtful.get().or(lanes)) }

// setEdges is [geom.Outline.Edges], for those of lanes that a quarter turn has not left upright.
func (q *placed) setEdges(c [4]point, lanes mask) {
	level := c[0].y.equals(c[1].y).and(c[1].x.equals(c[2].x)).and(c[2].y.equals(c[3].y)).and(c[3].x.equals(c[0].x)).keep()
	plumb := c[0].x.equals(c[1].x).and(c[1].y.equals(c[2].y)).and(c[2].x.equals(c[3].x)).and(c[3].y.equals(c[0].y))
	edged := lanes.except(plumb).except(level.get())
	q.features.set(edged.choose(q.features.or(word(uint64(render.Edged))), q.features))

	winding := c[2].minus(c[0]).cross(c[3].minus(c[1]))
	unsound := winding.equals(number(0))
	direction := winding.and(word(signBit))
	whole := func(v vec) vec { return v.xor(direction).toInt() }
	from := c[3]
	for i, to := range c {
		unsound = unsound.or(from.equals(to))
		// This is [render.NewEdge].
		a, b, constant := whole(from.y.minus(to.y)), whole(to.x.minus(from.x)), whole(from.cross(to))
		leftOrTop := word(0).belowInt(a.left(32).add(b))
		q.detail.edges[2*i].set(pack(a, b, 32))
		q.detail.edges[2*i+1].set(leftOrTop.choose(constant, constant.sub(word(1))).rightSigned(geom.SubpixelBits))
		from = to
	}
	q.doubt(edged.and(unsound))
}

func (s *step) setMapping(q *placed, origin, stepX, stepY point) {
	// A mapping has the 30 bits less those that the longer side needs.
	// For n texels those are the bits of n-1, which is the exponent of 2n-1.
	const allBits, exponentBias, mantissaBits = 30, 1023, 52
	longer := s.size.x.max(s.size.y)
	shift := word(allBits + exponentBias).sub(longer.plus(longer).minus(number(1)).right(mantissaBits))
	unit := shift.add(word(exponentBias)).left(mantissaBits)

	// The placer may want a smaller copy of an image that the linear filter shrinks this much.
	const mostTexelsToPixel = 1.4
	ifAny(s.subject.filtered(), func() {
		longest := stepX.each(vec.abs).max(stepY.each(vec.abs))
		q.doubt(s.subject.filtered().and(number(mostTexelsToPixel).below(longest.x.max(longest.y))))
	})

	fixed := func(v vec) vec { return v.times(unit).minus(number(geom.FixedPointNoise)).ceil().toInt() }
	origin, stepX, stepY = origin.each(fixed), stepX.each(fixed), stepY.each(fixed)
	q.detail.mapping[0].set(pack(origin.x, stepX.x, 32))
	q.detail.mapping[1].set(pack(stepY.x, origin.y, 32))
	q.detail.mapping[2].set(pack(stepX.y, stepY.y, 32))
	q.detail.mapping[3].set(shift)

	// A mapping that only moves the image by whole texels may make a plain copy.
	one := unit.toInt()
	differences := stepX.x.xor(one).or(stepY.y.xor(one)).or(stepX.y).or(stepY.x)
	onlyMoves := differences.field(0, 32).sameBits(word(0))
	ifAny(onlyMoves, func() {
		fraction, half := one.sub(word(1)), one.right(1)
		offCentre := origin.x.and(fraction).otherBits(half).or(origin.y.and(fraction).otherBits(half))
		q.doubt(onlyMoves.except(offCentre.and(s.subject.filtered())))
	})
}
