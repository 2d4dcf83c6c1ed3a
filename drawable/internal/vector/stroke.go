package vector

import (
	"math"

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

// placement takes lines from an outline's own space to a rasterizer.
type placement struct {
	rasterizer Rasterizer
	matrix     geom.Matrix
	origin     geom.Vec
}

func (p *placement) pixel(at geom.Vec) geom.Vec { return p.matrix.Apply(at).Plus(p.origin) }

// stroker gives a rasterizer the border of a stroke. It goes along both sides at once, and
// the lines of the left side point backward, so that together they are closed.
type stroker struct {
	pen       Pen
	half      float64 // of the width
	tolerance float64
	out       *placement

	left, right geom.Vec // the pixels that each side has reached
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
	pixel := s.out.pixel(to)
	if on == rightSide {
		s.out.rasterizer.Line(s.right, pixel)
		s.right = pixel
	} else {
		s.out.rasterizer.Line(pixel, s.left)
		s.left = pixel
	}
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
	s.right = s.out.pixel(s.beside(first.at, backward, rightSide))
	s.left = s.right
	s.cap(first.at, backward)
	for i := 1; i < len(vertices)-1; i++ {
		out := legBetween(vertices[i].at, vertices[i+1].at)
		s.join(&vertices[i], in, out)
		in = out
	}
	s.lineTo(leftSide, s.beside(last.at, in.direction, leftSide))
	s.lineTo(rightSide, s.beside(last.at, in.direction, rightSide))
	s.cap(last.at, in.direction)
}

// loop strokes a closed contour, from the middle of its closing leg round to there again.
func (s *stroker) loop(vertices []vertex) {
	first, last := vertices[0].at, vertices[len(vertices)-1].at
	closing, middle := legBetween(last, first), last.Toward(first, 0.5)
	left, right := s.beside(middle, closing.direction, leftSide), s.beside(middle, closing.direction, rightSide)
	s.left, s.right = s.out.pixel(left), s.out.pixel(right)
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
	sin, cos := in.direction.Cross(out.direction), in.direction.Dot(out.direction)
	outer := rightSide
	if sin > 0 {
		outer = leftSide
	}
	// The tip is where the outer borders of the two legs meet, and the inner ones meet opposite it.
	tip := quarterTurn(in.direction.Plus(out.direction), float64(outer)*s.half/(1+cos))
	shortening := float64(s.half*math.Abs(sin)) / (1 + cos)
	if cos > -1 && 2*shortening <= min(in.length, out.length) {
		s.lineTo(-outer, v.at.Minus(tip))
	} else {
		// A leg is too short to be cut there. Going through the vertex makes the two overlap instead.
		s.lineTo(-outer, s.beside(v.at, in.direction, -outer))
		s.lineTo(-outer, v.at)
		s.lineTo(-outer, s.beside(v.at, out.direction, -outer))
	}

	// The tip is 1/cos(angle/2) half widths away, and twice the square of that cosine is 1 + cos.
	join := s.pen.Join
	if v.smooth {
		join = RoundJoin
	}
	limit := s.pen.MiterLimit
	if join != MiterJoin {
		limit = 1 + float64(s.tolerance/s.half/2) // Such a tip cannot be told from any other join.
	}
	if float64(limit*limit)*(1+cos) >= 2 {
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
	pixel, window := s.out.pixel(middle), geom.Sized(s.out.rasterizer.limit)
	radius := float64(chord.Length()*s.half) * (flatness / s.tolerance)
	return geom.Between(pixel, pixel).Padded(float64(radius)).Apart(window)
}
