package quad

import (
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// span is an upright quad along one axis of the screen.
type span struct {
	from, to      int // its ends in sub-pixels, of which from is the greater if it is mirrored
	first, pixels int // the pixels whose centres it covers
}

func newSpan(from, to int64) span {
	first := geom.PixelFrom(int(min(from, to)))
	return span{int(from), int(to), first, geom.PixelFrom(int(max(from, to))) - first}
}

// perSubpixel returns how fast the texel position changes, given what it is at the span's two ends.
func (s span) perSubpixel(atFrom, atTo float64) float64 {
	return (atTo - atFrom) / float64(s.to-s.from)
}

// atFirstPixel returns the texel position there.
func (s span) atFirstPixel(atFrom, perSubpixel float64) float64 {
	return atFrom + float64(perSubpixel*float64(geom.Centre(s.first)-s.from))
}

// makeUpright does the jobs that are only scaled and mirrored, unless they are large or far away.
func (m *Maker) makeUpright(jobs []Job) {
	for i := range jobs {
		j := &jobs[i]
		if j.Outcome != isUpright {
			continue
		}
		from, to := j.corners[0], j.corners[2]
		x, y := newSpan(snap(from.X), snap(to.X)), newSpan(snap(from.Y), snap(to.Y))
		if !geom.NearScreen(from) || !geom.NearScreen(to) || max(x.pixels, y.pixels) > geom.LargeOutline {
			j.Outcome = Unsettled
			continue
		}
		if x.pixels == 0 || y.pixels == 0 || !geom.Reaches(x.first, y.first, x.pixels, y.pixels, &m.Wanted) {
			j.Outcome = Missed
			continue
		}
		j.write(j.Features)
		m.setBox(j.Quad, x.first, y.first, x.pixels, y.pixels)
		if j.Features&render.Mapped == 0 {
			continue
		}

		mapping, unit := &j.Detail.Mapping, unitOf(j.shift)
		stepU, stepV := x.perSubpixel(j.uv.X0, j.uv.X1), y.perSubpixel(j.uv.Y0, j.uv.Y1)
		mapping.Shift = j.shift
		mapping.U.Origin = geom.FixedPoint(x.atFirstPixel(j.uv.X0, stepU), unit)
		mapping.V.Origin = geom.FixedPoint(y.atFirstPixel(j.uv.Y0, stepV), unit)
		mapping.U.StepX = geom.FixedPoint(stepU, geom.Subpixels*unit)
		mapping.V.StepY = geom.FixedPoint(stepV, geom.Subpixels*unit)
		mapping.U.StepY, mapping.V.StepX = 0, 0
		if onlyMoves(mapping) {
			simplify(j.Quad, j.Detail)
		}
	}
}

// Mirrored is the short way for all of an image that is mirrored and otherwise only moved,
// with no features. Its corners lie at from and to on the screen. If it is not settled,
// because rounding made it a sub-pixel too wide or the like, it is left to [Maker.Rect].
func (m *Maker) Mirrored(q *render.Quad, d *render.Detail, from, to geom.Vec, img uint32, src render.Box) (made, settled bool) {
	width, height := src.Dx(), src.Dy()
	if !geom.NearScreen(from) || max(width, height) > geom.LargeOutline {
		return false, false
	}
	fromX, fromY := int(snap(from.X)), int(snap(from.Y))
	toX, toY := int(snap(to.X)), int(snap(to.Y))
	left, top := min(fromX, toX), min(fromY, toY)
	if max(fromX, toX)-left != width*geom.Subpixels || max(fromY, toY)-top != height*geom.Subpixels {
		return false, false
	}
	x, y := geom.PixelFrom(left), geom.PixelFrom(top)
	if !geom.Reaches(x, y, width, height, &m.Wanted) {
		return false, true
	}
	m.place(q, x, y, width, height)
	if q.Features != render.Mapped {
		*d = render.Detail{}
	}
	q.Src, q.Image, q.Features = src, img, render.Mapped

	// A texel is a pixel wide, so the mapping is exact in whole numbers.
	shift := fractionBits(max(width, height))
	stepX, stepY := 1<<(shift%32), 1<<(shift%32)
	if toX < fromX {
		stepX = -stepX
	}
	if toY < fromY {
		stepY = -stepY
	}
	d.Mapping.Shift = shift
	d.Mapping.U = render.Plane{Origin: int32((geom.Centre(x) - fromX) * (stepX >> geom.SubpixelBits)), StepX: int32(stepX)}
	d.Mapping.V = render.Plane{Origin: int32((geom.Centre(y) - fromY) * (stepY >> geom.SubpixelBits)), StepY: int32(stepY)}
	return true, true
}
