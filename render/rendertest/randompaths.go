package rendertest

import "github.com/multiplane2d/multiplane/drawable"

func (s *Scene) path() drawable.Path {
	p := drawable.Path{
		Contours: s.contours(), Rule: drawable.FillRule(s.IntN(2)), HardEdges: s.random.CutOut || s.oneIn(6),
		Width: drawable.Times(s.hundredths(20, 900)), Cap: drawable.Cap(s.IntN(3)), Join: drawable.Join(s.IntN(3)),
	}
	if !s.oneIn(3) {
		p.Fill = s.paint()
	}
	if p.Fill == nil || s.oneIn(3) {
		p.Stroke = s.paint()
	}
	if s.oneIn(4) {
		p.Dash, p.DashOffset = []float64{s.coordinate(0, 9), s.coordinate(1, 9)}, s.coordinate(-9, 9)
	}
	return p
}

// contours often returns the same ones, so that paths share their images, and sometimes
// ones that span several tiles.
func (s *Scene) contours() drawable.Contours {
	switch s.IntN(4) {
	case 0:
		return drawable.Circle(0, 0, 9)
	case 1:
		return drawable.Ring(0, 0, s.coordinate(0, 30), pick(s.dice, 35.0, 300))
	}
	var c drawable.Contours
	x := func() float64 { return s.coordinate(-20, 50) }
	for range s.between(1, 5) {
		switch s.IntN(5) {
		case 0:
			c.CubicTo(x(), x(), x(), x(), x(), x())
		case 1:
			c.Arc(x(), x(), s.coordinate(0, 20), s.angle(), s.angle())
		case 2:
			c.Close()
		default:
			c.LineTo(x(), x())
		}
	}
	return c
}

func (s *Scene) paint() drawable.Paint {
	if s.random.CutOut || !s.oneIn(3) {
		return s.color()
	}
	stops := []drawable.Stop{{At: s.hundredths(0, 50), Color: s.color()}, {At: s.hundredths(50, 100), Color: s.color()}}
	if s.oneIn(2) {
		return drawable.LinearGradient{X1: s.coordinate(-30, 30), Y1: s.coordinate(-30, 30), Stops: stops}
	}
	return drawable.RadialGradient{X: s.coordinate(-9, 9), Radius: s.coordinate(0, 40), Stops: stops}
}

// clipPath returns one that takes in part of what the first camera sees.
func (s *Scene) clipPath() drawable.Path {
	x, y := s.spot()
	return drawable.Path{Contours: drawable.Ring(x, y, s.coordinate(0, 20), s.coordinate(30, 150)), Fill: s.paint()}
}
