package quad

import (
	"math"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// Job asks for the quad that stretches some texels between four corners. Jobs are done in lists,
// a step at a time. That spares calls, which are dear in a browser, and lets the processor
// overlap the long chains of arithmetic of neighbouring sprites.
type Job struct {
	// Quad and Detail are written only if the outcome is Made. They must belong together, or both be zero.
	Quad   *render.Quad
	Detail *render.Detail

	Src      render.Box
	Image    uint32
	Color    render.Pixel
	Blend    render.Blend
	Features render.Features

	// These place a sprite in its parent's space, for [Maker.Sprites].
	Flip                                 Flip
	Position, Size, Origin, Scale, Pivot geom.Vec
	Rotation                             float64

	// Outcome must start as Pending, or the job is passed over.
	Outcome Outcome

	axis    geom.Vec    // where the rotation takes (1, 0)
	corners [4]geom.Vec // on the screen
	points  [4]point    // the corners in sub-pixels from the anchor
	area    int64       // of the parallelogram at the first
	uv      geom.Area   // the texel positions at the first and the third
	shift   uint32      // the fraction bits of the mapping
}

// Outcome is how far a job has come.
type Outcome uint8

const (
	// Pending is a job that has not been started.
	Pending Outcome = iota
	// Unsettled is a quad that is out of the ordinary, which is left to [Maker.Whole].
	Unsettled
	// Missed is one that covers none of the wanted pixels.
	Missed
	// Made is one that has been written.
	Made

	// These are waiting for the last step.
	isUpright
	isTurned
	isBoxed
)

// write gives the quad all but its detail. With the same features as before, the fields of
// the detail that they do not use are zero already.
func (j *Job) write(features render.Features) {
	q := j.Quad
	if features != q.Features {
		*j.Detail = render.Detail{}
	}
	q.Src, q.Image, q.Features = j.Src, j.Image, features
	q.Color, q.Blend = j.Color, j.Blend
	j.Outcome = Made
}

// Sprites does jobs that are Solid, or that show all of their texels and have no feature but Mapped and Linear.
// Those that it makes are as [Maker.Whole] and [Maker.Rect] make them.
func (m *Maker) Sprites(jobs []Job) {
	turnAll(jobs)
	m.findCorners(jobs)
	m.makeUpright(jobs)
	m.makeTurned(jobs)
}

func turnAll(jobs []Job) {
	for i := range jobs {
		j := &jobs[i]
		if j.Rotation == 0 {
			j.axis = geom.V(1, 0)
			continue
		}
		quarters, rest := geom.InQuarters(j.Rotation)
		j.axis = geom.V(geom.NearCosine(rest), geom.NearSine(rest)).TurnedByQuarters(quarters)
	}
}

// findCorners takes the floating-point steps of a drawable's pose and of [geom.Pose.Corners],
// less those that add zero or multiply by one.
func (m *Maker) findCorners(jobs []Job) {
	outer := &m.Parent
	outerMoves, outerUpright := outer.M == geom.Identity(), outer.M.Upright()
	for i := range jobs {
		j := &jobs[i]
		if j.Outcome != Pending {
			continue
		}
		if math.Abs(j.Rotation) > geom.ExactDegrees {
			j.Outcome = Unsettled
			continue
		}
		size := j.Size
		j.uv, j.shift = geom.Sized(size), fractionBits(max(j.Src.Dx(), j.Src.Dy()))

		turn := geom.Matrix{XX: j.axis.X, XY: -j.axis.Y, YX: j.axis.Y, YY: j.axis.X}
		own := turn.Scaled(j.Scale)
		shift := own.Apply(j.Flip.Corner(j.Origin, size))
		if j.Pivot != (geom.Vec{}) {
			pivot := j.Scale.Times(j.Pivot)
			shift = shift.Plus(pivot.Minus(turn.Apply(pivot)))
		}
		own = j.Flip.Before(own)

		base := j.Position.Minus(outer.Near).Plus(shift)
		sides := own.Scaled(size)
		across, down := geom.V(sides.XX, sides.YX), geom.V(sides.XY, sides.YY)
		c0, c1, c2, c3 := base, across.Plus(base), across.Plus(down).Plus(base), down.Plus(base)
		if !outerMoves {
			c0, c1, c2, c3 = outer.M.Apply(c0), outer.M.Apply(c1), outer.M.Apply(c2), outer.M.Apply(c3)
		}
		j.corners[0], j.corners[1] = c0.Plus(outer.At), c1.Plus(outer.At)
		j.corners[2], j.corners[3] = c2.Plus(outer.At), c3.Plus(outer.At)

		j.Outcome = isTurned
		if own.Upright() && outerUpright {
			j.Outcome = isUpright
		}
		if j.Features&render.Linear != 0 {
			if mayWantMipmap(c1.Minus(c0), size.X) || mayWantMipmap(c3.Minus(c0), size.Y) {
				j.Outcome = Unsettled
			}
		} else if j.Features == render.Mapped && outerMoves && own == geom.Identity() {
			j.Outcome = Unsettled // It is a copy.
		}
	}
}

// mayWantMipmap reports whether a side of so many texels is near half its size on the screen, or smaller.
func mayWantMipmap(side geom.Vec, texels float64) bool {
	const nearHalf = 0.501
	least := float64(nearHalf * texels)
	return side.Dot(side) < least*least
}
