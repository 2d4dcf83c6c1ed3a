package drawable

import (
	"math"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/render"
)

// Frame returns the picture that screen shows of the drawables as they are now.
// It stays unchanged until the next call, whatever is pushed or edited meanwhile.
//
// Only a screen that cannot be drawn is an error. A drawable that cannot is left
// out and listed in [System.Faults].
//
// Its cost follows what is visible and what changed, and if nothing did it is a comparison of screen. A
// steady frame allocates nothing: that is one with no faults, in which nothing grows, and nothing
// enters or leaves the index of resting drawables. What was built for a burst of drawables is freed
// within 512 frames of its end.
func (s *System) Frame(screen Screen) (*render.Frame, error) {
	if err := screen.check(); err != nil {
		return nil, err
	}
	// A vector that has stopped growing needs no room to grow into.
	if slots := s.model.slots.len(); !assignValue(&s.slotsAtLast, slots) {
		s.model.slots.fit()
		s.model.tree.fit()
	}
	f := s.builder.screenFrame(&screen)

	s.faults = grow.Shrunk(append(s.faults[:0], s.builder.faults()...))
	built := len(s.faults)
	s.faults = s.model.slots.drainRefusals(s.faults)
	if len(s.faults) > built {
		s.faults = sortFaults(s.faults)
	}
	return f, nil
}

// Faults returns what the last frame could not draw, and the pushes that were refused since
// the frame before it. There is one for each drawable, in the order of slots. The slice is
// reused by the next frame. A fault inside a hidden group, or far from every camera, may go
// unlisted until the drawable would show.
func (s *System) Faults() []Fault { return s.faults }

// Hit returns the topmost drawable at a point of screen, as a frame built now
// would draw it. It finds nothing that is hidden, wholly faded out, clipped away,
// faulty or Passthrough.
func (s *System) Hit(screen Screen, x, y float64, mode HitMode) (Hit, bool) {
	s.culler.settle()
	hits := s.hits.run(&screen, geom.V(x, y), mode, 1)
	if len(hits) == 0 {
		return Hit{}, false
	}
	return hits[0], true
}

// AppendHits appends to hits all that [System.Hit] would find, topmost first.
func (s *System) AppendHits(hits []Hit, screen Screen, x, y float64, mode HitMode) []Hit {
	s.culler.settle()
	return append(hits, s.hits.run(&screen, geom.V(x, y), mode, math.MaxInt)...)
}

// ToLocal returns a point of the screen in id's own space, as view v shows it,
// whether or not the point is on the drawable. It is what dragging needs.
func (s *System) ToLocal(screen Screen, v View, id ID, x, y float64) (localX, localY float64, err error) {
	if !s.Alive(id) {
		return 0, 0, stale(id)
	}
	own := spaceInView(&s.model, id.slot(), screen.bounds(), &v)
	p := own.FromScreen(geom.V(x, y))
	if !geom.AllFinite(p.X, p.Y) {
		return 0, 0, invalid(id, "it has no local point there, as when it is scaled to nothing")
	}
	return p.X, p.Y, nil
}

// Explain says why no pixel of id shows on screen, or that one does. Of several
// views it answers for the one in which id comes nearest to showing. To ask about
// the inside of a render target, pass the screen from [System.Target].
//
// It changes no frame. It looks at every pixel, and is meant for debugging and tests.
//
// A group is visible if any child is. A render target counts as translucent, so it never covers
// anything. Blend modes are not worked through, so black that is added to the picture counts as
// visible.
func (s *System) Explain(screen Screen, id ID) Explanation {
	if err := screen.check(); err != nil {
		return Explanation{ID: id, Cause: Faulty, By: id, Err: err}
	}
	if !s.Alive(id) {
		return Explanation{ID: id, Cause: Stale, By: id}
	}
	e := s.newTracer(&screen).explain(id.slot())
	e.ID = id
	return e
}

// AppendDrawList appends to list what a frame of screen built now would draw,
// covered or not. It does not look inside render targets, and changes no frame.
func (s *System) AppendDrawList(list DrawList, screen Screen) DrawList {
	if screen.check() != nil {
		return list
	}
	return s.newTracer(&screen).appendDrawList(list)
}

func (s *System) newTracer(screen *Screen) *tracer {
	s.culler.settle()
	return newTracer(&s.model, s.shapes, &s.culler, s.tuning.plain, screen)
}
