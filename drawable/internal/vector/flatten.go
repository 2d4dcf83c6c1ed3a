package vector

import (
	"math"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
)

// flatness is the most pixels that a line strays from the curve that it stands for.
const flatness = 1.0 / 32

// vertex is a point of a flattened contour.
type vertex struct {
	at geom.Vec
	// detour is how much longer the curve that ends here is than its chord. Only a curve that
	// is out of sight has one, and dashes need it to keep their places.
	detour float64
	smooth bool // It lies within a curve, and is no corner.
}

// flattener turns the contours of an outline into vertices, in the outline's own space.
type flattener struct {
	tolerance float64
	// window holds all that can show. A curve outside it becomes its chord, which winds round
	// the window just as the curve does. So a curve costs what shows of it.
	window geom.Area
	// For a wide stroke the ends of curves are finer, since they aim its caps and joins.
	fineEnds, forDashes bool

	vertices []vertex // of the contour in hand
	budget   int      // of the vertices that curves may still take
}

// mostVertices bounds the time and the memory of one outline. Past it, curves are their chords.
const mostVertices = 1 << 21

// contours passes each contour to take, whose vertices last until it returns.
func (f *flattener) contours(o *Outline, take func(vertices []vertex, closed bool)) {
	f.vertices, f.budget = f.vertices[:0], mostVertices
	finish := func(closed bool) {
		if len(f.vertices) > 1 || closed {
			take(f.vertices, closed)
		}
		f.vertices = f.vertices[:0]
	}
	for verb, p := range o.Segments {
		switch verb {
		case Move:
			finish(false)
			f.vertices = append(f.vertices, vertex{at: p[0]})
		case Line:
			f.vertices = append(f.vertices, vertex{at: p[0]})
		case Cubic:
			const mostHalvings = 24
			f.curve(&cubic{f.vertices[len(f.vertices)-1].at, p[0], p[1], p[2]}, mostHalvings)
			f.vertices[len(f.vertices)-1].smooth = false
		case Close:
			finish(true)
		}
	}
	finish(false)
}

func (f *flattener) curve(c *cubic, halvings int) {
	if c.outside(&f.window) || f.budget <= 0 {
		end := vertex{at: c[3], smooth: true}
		if f.forDashes {
			end.detour = c.length() - c[3].Minus(c[0]).Length()
		}
		f.vertices = append(f.vertices, end)
		return
	}
	// A curve that needs more steps than this is halved, in case a half is out of sight.
	const mostSteps = 32
	steps := math.Ceil(math.Sqrt(c.bend() * straddle / f.tolerance))
	if steps > mostSteps && halvings > 0 {
		first, second := c.halves()
		f.curve(&first, halvings-1)
		f.curve(&second, halvings-1)
		return
	}
	if !(steps <= mostSteps) {
		steps = mostSteps
	}
	f.steps(c, max(int(steps), 2)) // A single line has no vertex to push out.
}

func (f *flattener) steps(c *cubic, steps int) {
	const endStep = 1.0 / 16 // of a whole one
	poly, step := c.polynomial(), 1/float64(steps)
	if f.fineEnds {
		f.vertices = append(f.vertices, vertex{at: poly.at(float64(step * endStep)), smooth: true})
	}
	outer := poly.pushedOut(step)
	for i := 1; i < steps; i++ {
		f.vertices = append(f.vertices, vertex{at: outer.at(float64(float64(i) * step)), smooth: true})
	}
	if f.fineEnds {
		f.vertices = append(f.vertices, vertex{at: poly.at(1 - float64(step*endStep)), smooth: true})
	}
	f.vertices = append(f.vertices, vertex{at: c[3], smooth: true})
	f.budget -= steps + 2
}

// cubic is a Bézier curve: its start, two control points and its end.
type cubic [4]geom.Vec

func (c *cubic) outside(a *geom.Area) bool {
	return c[0].X < a.X0 && c[1].X < a.X0 && c[2].X < a.X0 && c[3].X < a.X0 ||
		c[0].X > a.X1 && c[1].X > a.X1 && c[2].X > a.X1 && c[3].X > a.X1 ||
		c[0].Y < a.Y0 && c[1].Y < a.Y0 && c[2].Y < a.Y0 && c[3].Y < a.Y0 ||
		c[0].Y > a.Y1 && c[1].Y > a.Y1 && c[2].Y > a.Y1 && c[3].Y > a.Y1
}

// bend bounds how far the curve strays from its chord. From n even steps it strays 1/n² as far.
func (c *cubic) bend() float64 {
	first := c[0].Minus(c[1]).Plus(c[2].Minus(c[1]))
	second := c[1].Minus(c[2]).Plus(c[3].Minus(c[2]))
	return 0.75 * math.Sqrt(max(first.Dot(first), second.Dot(second)))
}

func (c *cubic) halves() (first, second cubic) {
	a, b, d := c[0].Toward(c[1], 0.5), c[1].Toward(c[2], 0.5), c[2].Toward(c[3], 0.5)
	before, after := a.Toward(b, 0.5), b.Toward(d, 0.5)
	middle := before.Toward(after, 0.5)
	return cubic{c[0], a, before, middle}, cubic{middle, after, d, c[3]}
}

// length integrates the curve's speed by the two-point Gauss rule, over even panels.
func (c *cubic) length() float64 {
	const panels, offset = 16, 0.28867513459481287 // The nodes are 1/√12 from a panel's middle.
	poly := c.polynomial()
	var sum float64
	for middle := 0.5; middle < panels; middle++ {
		sum += poly.speed(float64((middle-offset)/panels)) + poly.speed(float64((middle+offset)/panels))
	}
	return float64(sum / (2 * panels))
}

// polynomial is a curve by its terms, from the constant to the cube.
type polynomial [4]geom.Vec

func (c *cubic) polynomial() polynomial {
	first, second, third := c[1].Minus(c[0]), c[2].Minus(c[1]), c[3].Minus(c[2])
	return polynomial{c[0], first.Scaled(3), second.Minus(first).Scaled(3), third.Minus(second).Minus(second.Minus(first))}
}

// straddle is how far the vertices of a curve are pushed out, as a share of how far a chord
// would stray. The lines then cut off as much area as they add, and stray by only this share.
const straddle = 2.0 / 3

// pushedOut returns the curve that the vertices lie on, for steps of the given size.
// A chord strays by an eighth of the second derivative times the step's square.
func (p *polynomial) pushedOut(step float64) polynomial {
	push := float64(float64(step*step) * (straddle / 8))
	return polynomial{p[0].Minus(p[2].Scaled(2 * push)), p[1].Minus(p[3].Scaled(6 * push)), p[2], p[3]}
}

func (p *polynomial) at(t float64) geom.Vec {
	return geom.Vec{
		X: float64((float64((float64(p[3].X*t)+p[2].X)*t)+p[1].X)*t) + p[0].X,
		Y: float64((float64((float64(p[3].Y*t)+p[2].Y)*t)+p[1].Y)*t) + p[0].Y,
	}
}

func (p *polynomial) speed(t float64) float64 {
	return p[3].Scaled(3 * t).Plus(p[2].Scaled(2)).Scaled(t).Plus(p[1]).Length()
}
