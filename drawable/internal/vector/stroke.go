package vector

import (
	"image"
	"math"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/coverage"
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
)

// Cap is how a stroke ends.
type Cap uint8

// The caps are those of SVG.
const (
	ButtCap Cap = iota
	RoundCap
	SquareCap
)

// Join is how a stroke turns a corner.
type Join uint8

// The joins are those of SVG.
const (
	MiterJoin Join = iota
	RoundJoin
	BevelJoin
)

// Pen is the form of a stroke, but for its dashes.
type Pen struct {
	Width      float64
	MiterLimit float64
	DashOffset float64
	Cap        Cap
	Join       Join
}

// reach returns the farthest that the stroke gets from its outline.
func (p *Pen) reach() float64 {
	halfWidths := 1.0
	if p.Cap == SquareCap {
		halfWidths = math.Sqrt2
	}
	if p.Join == MiterJoin {
		halfWidths = max(halfWidths, p.MiterLimit)
	}
	return float64(float64(p.Width*0.5) * halfWidths)
}

// stroker gives a rasterizer the border of a stroke. It goes along both sides at once, and
// the lines of the left side point backward, so that together they are closed.
type stroker struct {
	pen       Pen
	half      float64 // of the width
	tolerance float64
	// The two borders of a corner may meet in a point if 1 + the cosine of its turn is at least this.
	sharpestMiter, sharpestOther float64

	window coverage.Window
	out    *coverage.Rasterizer
	// These are the points of each side that the rasterizer has yet to be given, after the last that it has.
	left, right []geom.Vec
}

func (s *stroker) begin(pen *Pen, tolerance float64, w *coverage.Window, out *coverage.Rasterizer) {
	s.pen, s.half, s.tolerance, s.window, s.out = *pen, pen.Width/2, tolerance, *w, out
	// The point is 1/cos(turn/2) half widths away, and twice the square of that cosine is 1 + cos(turn).
	sharpest := func(halfWidths float64) float64 { return 2 / float64(halfWidths*halfWidths) }
	s.sharpestMiter = sharpest(pen.MiterLimit)
	s.sharpestOther = sharpest(1 + float64(tolerance/s.half/2)) // Such a point cannot be told from any other join.
}

// leg is the line between two vertices.
type leg struct {
	direction geom.Vec
	length    float64
}

func legBetween(from, to geom.Vec) leg {
	along := to.Minus(from)
	length := along.Length()
	return leg{along.Scaled(1 / length), length}
}

// side is 1 for the right of a stroke as it is walked on the screen, and -1 for the left.
type side float64

const (
	leftSide  side = -1
	rightSide side = 1
)

func (s *stroker) lineTo(on side, to geom.Vec) {
	if on == rightSide {
		s.right = append(s.right, to)
	} else {
		s.left = append(s.left, to)
	}
}

func (s *stroker) startAt(left, right geom.Vec) {
	s.left, s.right = append(s.left[:0], left), append(s.right[:0], right)
}

// flush gives the rasterizer the lines so far.
func (s *stroker) flush() {
	slices.Reverse(s.left)
	s.out.Lines(s.left)
	s.out.Lines(s.right)
	s.startAt(s.left[0], s.right[len(s.right)-1])
}

// beside returns the point of one side that is level with at.
func (s *stroker) beside(at, direction geom.Vec, on side) geom.Vec {
	return at.Plus(quarterTurn(direction, float64(on)*s.half))
}

// distinct drops the vertices that are too near the one before them to give a direction.
func (s *stroker) distinct(vertices []vertex, closed bool) []vertex {
	const negligible = 1e-4 // of the tolerance
	least := float64(s.tolerance * negligible)
	apart := func(a, b *vertex) bool {
		return math.Abs(a.at.X-b.at.X)+math.Abs(a.at.Y-b.at.Y) > least
	}
	kept := vertices[:1]
	for i := 1; i < len(vertices); i++ {
		if last := &kept[len(kept)-1]; apart(last, &vertices[i]) {
			kept = append(kept, vertices[i])
		} else {
			last.smooth = last.smooth && vertices[i].smooth
		}
	}
	for closed && len(kept) > 1 && !apart(&kept[0], &kept[len(kept)-1]) {
		kept = kept[:len(kept)-1]
	}
	return kept
}

// contour strokes vertices, which it may overwrite. If they are all one point, its caps face along heading.
func (s *stroker) contour(vertices []vertex, closed bool, heading geom.Vec) {
	vertices = s.distinct(vertices, closed)
	first, last := vertices[0], vertices[len(vertices)-1]
	if closed && len(vertices) > 1 {
		s.loop(vertices)
		return
	}
	in := leg{direction: heading}
	if len(vertices) > 1 {
		in = legBetween(first.at, vertices[1].at)
	}
	// The first cap is drawn as the last of a stroke that comes the other way.
	backward := in.direction.Scaled(-1)
	corner := s.beside(first.at, backward, rightSide)
	s.startAt(corner, corner)
	s.cap(first.at, backward)
	for i := 1; i < len(vertices)-1; i++ {
		out := legBetween(vertices[i].at, vertices[i+1].at)
		s.join(&vertices[i], in, out)
		in = out
	}
	s.lineTo(leftSide, s.beside(last.at, in.direction, leftSide))
	s.lineTo(rightSide, s.beside(last.at, in.direction, rightSide))
	s.cap(last.at, in.direction)
	s.flush()
}

// loop strokes a closed contour, from the middle of its closing leg round to there again.
func (s *stroker) loop(vertices []vertex) {
	first, last := vertices[0].at, vertices[len(vertices)-1].at
	closing, middle := legBetween(last, first), last.Toward(first, 0.5)
	left, right := s.beside(middle, closing.direction, leftSide), s.beside(middle, closing.direction, rightSide)
	s.startAt(left, right)
	in := closing
	for i := range vertices {
		out := closing
		if i+1 < len(vertices) {
			out = legBetween(vertices[i].at, vertices[i+1].at)
		}
		s.join(&vertices[i], in, out)
		in = out
	}
	s.lineTo(leftSide, left)
	s.lineTo(rightSide, right)
	s.flush()
}

// cap takes the right side round the end of a stroke, to where the left one ends.
func (s *stroker) cap(at, direction geom.Vec) {
	right, left := s.beside(at, direction, rightSide), s.beside(at, direction, leftSide)
	switch s.pen.Cap {
	case RoundCap:
		s.round(rightSide, at, quarterTurn(direction, 1), quarterTurn(direction, -1), mostArcHalvings)
	case SquareCap:
		ahead := direction.Scaled(s.half)
		s.lineTo(rightSide, right.Plus(ahead))
		s.lineTo(rightSide, left.Plus(ahead))
	case ButtCap:
	}
	s.lineTo(rightSide, left)
}

// join takes both sides round a vertex.
func (s *stroker) join(v *vertex, in, out leg) {
	const mostPoints = 256 // This bounds the memory that a long stroke takes.
	if len(s.left)+len(s.right) > mostPoints {
		s.flush()
	}
	sin, straightness := in.direction.Cross(out.direction), 1+in.direction.Dot(out.direction)
	join, sharpest := s.pen.Join, s.sharpestOther
	if v.smooth {
		join = RoundJoin
	} else if join == MiterJoin {
		sharpest = s.sharpestMiter
	}
	// The right borders of the two legs meet at the tip, and the left ones meet opposite it.
	// Cutting the inner ones there shortens each by half * |sin| / straightness.
	tip := quarterTurn(in.direction.Plus(out.direction), s.half/straightness)
	cut := float64(s.pen.Width * math.Abs(sin))
	innerMeet := cut < float64(in.length*straightness) && cut < float64(out.length*straightness)
	outerMeet := straightness > sharpest
	if innerMeet && outerMeet {
		s.lineTo(leftSide, v.at.Minus(tip))
		s.lineTo(rightSide, v.at.Plus(tip))
		return
	}

	outer := rightSide
	if sin > 0 {
		outer, tip = leftSide, tip.Scaled(-1)
	}
	if innerMeet {
		s.lineTo(-outer, v.at.Minus(tip))
	} else {
		// A leg is too short to be cut. Going through the vertex makes the two overlap instead.
		s.lineTo(-outer, s.beside(v.at, in.direction, -outer))
		s.lineTo(-outer, v.at)
		s.lineTo(-outer, s.beside(v.at, out.direction, -outer))
	}
	if outerMeet {
		s.lineTo(outer, v.at.Plus(tip))
		return
	}
	s.lineTo(outer, s.beside(v.at, in.direction, outer))
	if join == RoundJoin {
		s.round(outer, v.at, quarterTurn(in.direction, float64(outer)), quarterTurn(out.direction, float64(outer)), mostArcHalvings)
	}
	s.lineTo(outer, s.beside(v.at, out.direction, outer))
}

// mostArcHalvings is enough for a round cap whose radius is a thousand million pixels.
const mostArcHalvings = 18

// round takes a side along an arc about a point, up to but not including its end.
// The arc is given by two unit vectors, and is at most half a turn.
func (s *stroker) round(on side, centre, from, to geom.Vec, halvings int) {
	// An arc strays from its chord by about an eighth of the chord's square over its radius.
	chord := to.Minus(from)
	if halvings == 0 || !(float64(chord.Dot(chord)*s.half) > 8*s.tolerance) {
		return
	}
	middle := arcMiddle(from, to, -float64(on))
	at := centre.Plus(middle.Scaled(s.half))
	const shortArcs = mostArcHalvings - 4
	if halvings < shortArcs && s.outOfSight(at, chord) {
		return
	}
	s.round(on, centre, from, middle, halvings-1)
	s.lineTo(on, at)
	s.round(on, centre, middle, to, halvings-1)
}

// outOfSight reports whether a short arc, given by its middle and its unit chord, misses the window.
func (s *stroker) outOfSight(middle, chord geom.Vec) bool {
	pixel, window := s.window.Place(middle), geom.AreaOf(image.Rectangle{Max: s.window.Size})
	radius := float64(chord.Length()*s.half) * (flatness / s.tolerance)
	return geom.Between(pixel, pixel).Padded(float64(radius)).Apart(window)
}
