package drawable

import (
	"image"
	"math"
	"slices"
)

// camera is one view of one screen.
type camera struct {
	screen Screen // without its views
	view   View
	top    nodeState // of the top level
}

// scope is how one camera sees the inside of one group. Drawing and hit-testing
// both descend through scopes, which is why they agree.
type scope struct {
	space space
	clip  image.Rectangle
	// turned is the group's own clip if that is not upright; its count is 0 otherwise.
	turned outline
	// offset is subtracted from the anchors of quads. Any value gives the same
	// picture; one that follows the camera keeps them the same as it pans.
	offsetX, offsetY int32
	snap             bool
}

func (c *camera) aim(screen *Screen, i int) {
	c.screen, c.view = Screen{Width: screen.Width, Height: screen.Height}, screen.view(i)
}

// scope returns the scope that a layer's own position counts in.
func (c *camera) scope(layer *Group) scope {
	sc := scope{
		space: c.screen.spaceOf(&c.view, layer),
		clip:  c.screen.viewport(&c.view).Intersect(c.screen.bounds()),
		snap:  c.view.Snap,
	}
	if zero := sc.space.toScreen(vec{}); math.Abs(zero.x)+math.Abs(zero.y) < 1<<62 {
		sc.offsetX, sc.offsetY = int32(int64(firstPixel(zero.x))), int32(int64(firstPixel(zero.y)))
	}
	return sc
}

// shows reports whether the camera's choice of layers takes in top-level slot i.
func (c *camera) shows(s *System, i uint32) bool {
	f := s.familyOf(i)
	if c.view.Layers == nil {
		return f == nil || !f.Offstage
	}
	return f != nil && slices.Contains(c.view.Layers, s.idAt(i))
}

// reach returns an area of the scope's space that holds all that can touch the pixels r.
func (sp *space) reach(r image.Rectangle) area {
	corners := areaOf(r).padded(1).corners()
	for i, c := range corners {
		corners[i] = sp.fromScreen(c)
	}
	return around(corners[:])
}

// enter returns the scope inside group i. It returns false if nothing in it can show.
func (s *System) enter(i uint32, c *camera, outer *scope) (scope, bool, error) {
	d, f := &s.slots[i], s.familyOf(i)
	sc := *outer
	if d.flags&custom != 0 {
		if _, err := s.usable(s.materialOf[i], false, false); err != nil {
			return sc, false, err
		}
	}
	if f.layerOnly() {
		sc = c.scope(&f.Group)
	}
	var own pose
	own.set(&d.props, vec{}, sc.snap)
	parent := sc.space
	sc.space, sc.turned = own.within(&parent), outline{}
	if sc.space.m.determinant() == 0 {
		return sc, false, nil
	}

	limit, err := s.limit(f)
	if !d.blend.IgnoresClear() {
		limit = limit.intersect(s.contents(f, measure{snap: sc.snap}))
	}
	if err != nil || limit == everywhere || limit.empty() {
		return sc, err == nil && !limit.empty(), err
	}
	var cut outline
	var corners [4]vec
	own.corners(&corners, limit, &parent)
	if ok, err := cut.trace(&corners, &sc.clip); !ok {
		return sc, false, err
	}
	sc.clip = sc.clip.Intersect(cut.box)
	if !cut.upright() {
		sc.turned = cut
	}
	return sc, true, nil
}

// limit returns the part of a group's space that its clip and mask leave.
func (s *System) limit(f *family) (area, error) {
	limit := everywhere
	if f.Clip.set {
		limit = f.Clip.area()
	}
	if f.Mask != (Image{}) {
		e, err := s.entry(f.Mask)
		if err != nil {
			return area{}, err
		}
		limit = limit.intersect(f.maskArea(e))
	}
	return limit, nil
}

func (g *Group) maskArea(mask *imageEntry) area {
	size := mask.extent()
	return area{g.MaskX, g.MaskY, g.MaskX + size.x, g.MaskY + size.y}
}
