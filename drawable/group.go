package drawable

import (
	"fmt"

	"github.com/multiplane2d/multiplane/render"
)

// Group is what only groups have, beside their [Props].
//
// A group's transform and clip apply to its children, whose Z is local to it. It
// has no size, so its origin is its own (0, 0). With an opacity below 1, a
// colour, an effect, a blend mode, a mask or a material it is composed on its own and
// drawn as one image. Otherwise its children draw straight onto what lies below.
//
// A layer is a group at the top level.
type Group struct {
	Clip Clip
	// Mask multiplies the group by an image's alpha, and hides all outside it. Its
	// top left corner is at MaskX, MaskY in the group's space.
	Mask         Image
	MaskX, MaskY float64
	// Margin is the pixels added round the composed picture, for a shader that draws outside it.
	Margin uint16
	// Flatten promises that the group overlaps no sibling that also has Flatten, so
	// that a GPU may draw their parts together without testing for that. If they do
	// overlap, they may be drawn there in the wrong order.
	Flatten bool

	// ParallaxX and ParallaxY draw a layer as if the camera's centre were that
	// many times what it is.
	ParallaxX, ParallaxY Factor
	// Fixed places a layer relative to the viewport, whatever the camera does.
	Fixed bool
	// Offstage keeps a layer out of every view that does not name it in Layers.
	Offstage bool
}

func (g *Group) layerOnly() bool {
	return g.Fixed || g.Offstage || g.ParallaxX.bits|g.ParallaxY.bits != 0
}

// Clip is a rectangle in a group's own space, outside which nothing is drawn or
// hit. The zero Clip is none.
type Clip struct {
	x, y, width, height float64
	set                 bool
}

// ClipTo returns the Clip of the given rectangle. An empty one hides everything.
func ClipTo(x, y, width, height float64) Clip { return Clip{x, y, width, height, true} }

// Rect returns the rectangle, and false for the zero Clip.
func (c Clip) Rect() (x, y, width, height float64, ok bool) {
	return c.x, c.y, c.width, c.height, c.set
}

func (c Clip) area() area { return area{c.x, c.y, c.x + c.width, c.y + c.height} }

// node is what a group or a shaped drawable has beyond its slot.
type node struct {
	family *family // for a group
	form   form    // for a shape
	single bool    // the form has one part, and so is kept track of as a sprite is
	meshed bool    // the form is a mesh
	edited uint32  // the first build that sees the form's latest change
	states []*nodeState
}

// family is a group's children.
type family struct {
	Group
	// seats gives each child a small number that lasts while it is a child, so
	// that what views keep about it can be in a dense slice. 0 is an empty seat.
	seats     []uint32
	freeSeats []uint32

	order    []entry // the listed children, back to front
	arrivals []entry // children waiting to be merged into order
	unsorted bool    // it is in System.unsorted
	resting  restingIndex
	// roamers is the plain sprites that keep moving far from every camera. They are not
	// worth sorting or indexing, and are only looked over. It may list some that have left.
	roamers []uint32
	crowded uint32 // the last build that put it in frameBuilder.crowded
}

func (f *family) size() int { return len(f.seats) - len(f.freeSeats) }

func (f *family) children(yield func(uint32) bool) {
	for _, child := range f.seats {
		if child != 0 && !yield(child) {
			return
		}
	}
}

// familyOf returns nil unless slot i is a group or the root.
func (s *System) familyOf(i uint32) *family {
	if n := s.nodes[s.slots[i].node]; n != nil {
		return n.family
	}
	return nil
}

func (s *System) addNode(i uint32, n *node) {
	d := &s.slots[i]
	if last := len(s.unused) - 1; last >= 0 {
		d.node, s.unused = s.unused[last], s.unused[:last]
		s.nodes[d.node] = n
	} else {
		d.node = uint32(len(s.nodes))
		s.nodes = append(s.nodes, n)
	}
	d.classify()
}

func (s *System) dropNode(i uint32) {
	if d := &s.slots[i]; d.node != 0 {
		s.dropForm(s.nodes[d.node])
		s.nodes[d.node] = nil
		s.unused = append(s.unused, d.node)
		d.node = 0
		d.classify()
	}
}

func (s *System) join(i, parent uint32) {
	d, f := &s.slots[i], s.familyOf(parent)
	d.parent = parent
	if last := len(f.freeSeats) - 1; last >= 0 {
		d.seat, f.freeSeats = f.freeSeats[last], f.freeSeats[:last]
		f.seats[d.seat] = i
	} else {
		d.seat = uint32(len(f.seats))
		f.seats = append(f.seats, i)
	}
	d.flags |= watched // its new ancestors may be resting on bounds that leave it out
	s.reshape(i)
}

func (s *System) leave(i uint32) {
	d := &s.slots[i]
	f := s.familyOf(d.parent)
	s.unindex(i)
	f.seats[d.seat] = 0
	f.freeSeats = append(f.freeSeats, d.seat)
	if d.flags&listed != 0 {
		s.markUnsorted(f)
	}
	d.flags &^= listed | roaming
	s.reshape(i)
}

// reshape records a change to slot i that may move its bounds or its place in the order.
func (s *System) reshape(i uint32) {
	s.dirty.add(i)
	s.touch(&s.slots[i])
}

// AcquireGroup is [System.Acquire] for a drawable that holds others.
func (s *System) AcquireGroup() ID {
	id := s.Acquire()
	if id != overLimit {
		s.addNode(id.slot, &node{family: &family{}})
		s.groups++
	}
	return id
}

func (s *System) group(id ID) (*family, error) {
	if !s.Alive(id) {
		return nil, stale(id)
	}
	if f := s.familyOf(id.slot); f != nil {
		return f, nil
	}
	return nil, fmt.Errorf("%w use of %v: it is not a group", ErrInvalid, id)
}

func (s *System) checkLayer(id ID) error {
	_, err := s.group(id)
	if err == nil && s.slots[id.slot].parent != 0 {
		return fmt.Errorf("%w use of %v: it is not at the top level", ErrInvalid, id)
	}
	return err
}

// SetGroup sets a group's clip, mask and layer settings. It refuses values that
// are not finite, and layer settings on a group that has a parent.
func (s *System) SetGroup(id ID, g Group) error {
	f, err := s.group(id)
	if err != nil || f.Group == g {
		return err
	}
	c := g.Clip
	switch {
	case !allFinite(c.x, c.y, c.width, c.height, g.MaskX, g.MaskY, g.ParallaxX.Value(), g.ParallaxY.Value()):
		return invalid(id, "its clip, mask position or parallax is not finite")
	case g.layerOnly() && s.slots[id.slot].parent != 0:
		return invalid(id, layerProblem)
	}
	f.Group = g
	s.reshape(id.slot)
	return nil
}

const layerProblem = "only a group at the top level can be fixed, offstage or have parallax"

// Group returns a group's settings, and false if id is not a live group.
func (s *System) Group(id ID) (Group, bool) {
	if !s.Alive(id) || s.familyOf(id.slot) == nil {
		return Group{}, false
	}
	return s.familyOf(id.slot).Group, true
}

// SetParent moves id into a group, or to the top level if parent is the zero ID.
// Its Props stay as they are, and now count in the new parent's space.
func (s *System) SetParent(id, parent ID) error {
	if !s.Alive(id) {
		return stale(id)
	}
	if parent != (ID{}) {
		if _, err := s.group(parent); err != nil {
			return err
		}
	}
	if s.slots[id.slot].parent == parent.slot {
		return nil
	}
	if f := s.familyOf(id.slot); f != nil {
		if f.layerOnly() {
			return invalid(id, layerProblem)
		}
		depth := s.height(id.slot)
		for above := parent.slot; above != 0; above = s.slots[above].parent {
			if above == id.slot {
				return fmt.Errorf("%w parent for %v: a group cannot be inside itself", ErrInvalid, id)
			}
			depth++
		}
		if depth > MaxGroupDepth {
			return fmt.Errorf("%v: group depth %d is %w of %d", id, depth, render.ErrLimit, MaxGroupDepth)
		}
	}
	s.leave(id.slot)
	s.join(id.slot, parent.slot)
	return nil
}

// height counts the levels of groups from slot i downward.
func (s *System) height(i uint32) int {
	f := s.familyOf(i)
	if f == nil {
		return 0
	}
	below := 0
	for child := range f.children {
		below = max(below, s.height(child))
	}
	return below + 1
}

// Parent returns the group that holds id, or the zero ID if there is none.
func (s *System) Parent(id ID) ID {
	if !s.Alive(id) || s.slots[id.slot].parent == 0 {
		return ID{}
	}
	return s.idAt(s.slots[id.slot].parent)
}
