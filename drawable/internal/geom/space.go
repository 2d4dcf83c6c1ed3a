package geom

import "image"

// Space takes points to the screen: screen = M*(point - Near) + At. Near is a point
// close to the camera, and subtracting it first keeps far-off worlds exact.
type Space struct {
	M        Matrix
	Near, At Vec
}

// ToScreen returns where p lies on the screen.
func (s *Space) ToScreen(p Vec) Vec { return s.M.Apply(p.Minus(s.Near)).Plus(s.At) }

// FromScreen returns the point that lies at p on the screen.
func (s *Space) FromScreen(p Vec) Vec { return s.M.Undo(p.Minus(s.At)).Plus(s.Near) }

// Reach returns an area of the space that holds all that can touch the given pixels.
func (s *Space) Reach(pixels image.Rectangle) Area { return s.Under(AreaOf(pixels).Padded(1)) }

// Under returns the box round the part of the space that lies under an area of the screen.
func (s *Space) Under(screen Area) Area {
	corners := screen.Corners()
	for i, c := range corners {
		corners[i] = s.FromScreen(c)
	}
	return Around(&corners)
}

// Pose takes a drawable's own points to its parent's: Position + (M*point + Shift).
type Pose struct {
	M               Matrix
	Position, Shift Vec
}

// Base returns where the drawable's own (0, 0) lies, measured from its parent's near point.
func (o *Pose) Base(parent *Space) Vec { return o.Position.Minus(parent.Near).Plus(o.Shift) }

// Corners sets c to where the corners of a lie on the screen. They are worked out in the
// parent's space first, so that siblings that share a corner agree about it.
func (o *Pose) Corners(c *[4]Vec, a Area, parent *Space) {
	own, outer, base, at := o.M, parent.M, o.Base(parent), parent.At
	c[0] = outer.Apply(own.Apply(Vec{a.X0, a.Y0}).Plus(base)).Plus(at)
	c[1] = outer.Apply(own.Apply(Vec{a.X1, a.Y0}).Plus(base)).Plus(at)
	c[2] = outer.Apply(own.Apply(Vec{a.X1, a.Y1}).Plus(base)).Plus(at)
	c[3] = outer.Apply(own.Apply(Vec{a.X0, a.Y1}).Plus(base)).Plus(at)
}

// Within returns the drawable's own space.
func (o *Pose) Within(parent *Space) Space {
	if o.M == Identity() {
		return Space{M: parent.M, Near: parent.Near.Minus(o.Position).Minus(o.Shift), At: parent.At}
	}
	return Space{M: parent.M.After(o.M), At: parent.M.Apply(o.Base(parent)).Plus(parent.At)}
}

// Bounds returns the box round a in the parent's space.
func (o *Pose) Bounds(a Area) Area {
	if a.Empty() {
		return Area{}
	}
	var corners [4]Vec
	o.Corners(&corners, a, &Space{M: Identity()})
	return Around(&corners)
}
