package drawable

import "math"

// Rect is a rectangle filled with the drawable's Color.
type Rect struct{ Width, Height float64 }

func (Rect) isShape()                         {}
func (s Rect) problem() string                { return sizeProblem(s.Width, s.Height) }
func (s *Rect) assign(from Rect) bool         { return assignValue(s, from) }
func (s *Rect) shape() Shape                  { return *s }
func (s *Rect) size() vec                     { return vec{s.Width, s.Height} }
func (s *Rect) bounds(*System, *Props) area   { return sized(s.size()) }
func (s *Rect) resolve(r *resolver, _ *Props) { r.rect(0, sized(s.size()), texture{}, sized(s.size())) }

// Line is a straight stroke in the drawable's Color between two points of its own
// space. Its ends are cut square at the points. A line one pixel thick fills a
// row of pixels when it runs through their centres, at y + 0.5.
type Line struct {
	X0, Y0, X1, Y1 float64
	Thickness      Factor // in pixels, so the default is one
}

func (Line) isShape()                 {}
func (s *Line) assign(from Line) bool { return assignValue(s, from) }
func (s *Line) shape() Shape          { return *s }
func (s *Line) size() vec             { return vec{} }

func (s Line) problem() string {
	if !allFinite(s.X0, s.Y0, s.X1, s.Y1) {
		return "an end of its line is not finite"
	}
	return sizeProblem(s.Thickness.Value(), 0)
}

// stroke returns the line as a rectangle along the x axis, and the pose that places it.
func (s *Line) stroke() (area, pose) {
	along := vec{s.X1 - s.X0, s.Y1 - s.Y0}
	length := math.Sqrt(float64(along.x*along.x) + float64(along.y*along.y))
	cos, sin := along.x/length, along.y/length
	half := float64(s.Thickness.Value() * 0.5)
	return area{0, -half, length, half}, pose{m: matrix{cos, -sin, sin, cos}, position: vec{s.X0, s.Y0}}
}

func (s *Line) bounds(*System, *Props) area {
	a, o := s.stroke()
	return o.bounds(a)
}

func (s *Line) resolve(r *resolver, _ *Props) {
	var a area
	r.parent = r.pose.within(&r.parent)
	a, r.pose = s.stroke()
	r.rect(0, a, texture{}, a)
}
