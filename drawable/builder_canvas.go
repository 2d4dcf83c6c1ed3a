package drawable

import (
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/drawlist"
)

// canvas is a [Screen] that is being drawn: the frame's own or a render target's.
type canvas struct {
	screen *Screen
	image  uint32   // its slot among the images, which is 0 for the frame's own
	views  []uint32 // for each, the number of the state of its top level
	pass   drawlist.Pass
	whole  composition // If the screen has a material, this is the picture that it reads.

	inner []*drawlist.Pass // of the groups composed in it, innermost first
	needs []*canvas        // the targets that it shows
	// neededBy is the last canvas of this build to show it. Each is drawn whole before the next.
	neededBy *canvas

	queued, published uint64 // builds
	searched          uint64
}

// canvasSet is the canvases that a build needs, each of which may turn out to need more.
type canvasSet struct {
	resources *resources
	byImage   map[uint32]*canvas
	build     uint64
	searches  uint64

	now, before []*canvas // those of this build and of the last
	drawn       int       // of now
}

func (s *canvasSet) init(r *resources) {
	s.resources = r
	s.byImage = map[uint32]*canvas{}
}

func (s *canvasSet) start(build uint64) {
	s.build, s.drawn = build, 0
	s.now, s.before = s.before[:0], s.now
}

// screenBuiltIn reports whether a build was of the frame's own screen.
func (s *canvasSet) screenBuiltIn(build uint64) bool {
	return len(s.now) > 0 && s.now[0].image == 0 && s.now[0].pass.FinishedIn(build)
}

// show returns the canvas of an image, and has this build draw it.
func (s *canvasSet) show(image uint32, screen *Screen) *canvas {
	c := s.byImage[image]
	if c == nil {
		c = &canvas{image: image}
		s.byImage[image] = c
	}
	if c.queued != s.build {
		c.queued, c.screen, c.neededBy = s.build, screen, nil
		clear(c.needs)
		clear(c.inner)
		c.needs, c.inner = c.needs[:0], c.inner[:0]
		s.now = append(s.now, c)
	}
	return c
}

// next returns a canvas that has yet to be drawn, or nil.
func (s *canvasSet) next() *canvas {
	if s.drawn == len(s.now) {
		return nil
	}
	s.drawn++
	return s.now[s.drawn-1]
}

// finish passes the canvases that are no longer needed to release.
func (s *canvasSet) finish(release func(*canvas)) {
	for _, c := range s.before {
		if c.queued == s.build {
			continue
		}
		release(c)
		if c.image != 0 && s.resources.target(c.image) == nil {
			delete(s.byImage, c.image)
		}
	}
	clear(s.before)
}

// clear passes every canvas in use to release, and forgets them all.
func (s *canvasSet) clear(release func(*canvas)) {
	for _, c := range s.now {
		release(c)
	}
	s.now, s.before = nil, nil
	s.byImage = map[uint32]*canvas{}
}

// depend records that c shows the target in a slot. It returns false if that would close a loop.
func (s *canvasSet) depend(c *canvas, image uint32) bool {
	target := s.show(image, s.resources.target(image))
	if target.neededBy == c {
		return true
	}
	s.searches++
	if target.leadsTo(c, s.searches) {
		return false
	}
	c.needs, target.neededBy = append(c.needs, target), c
	return true
}

func (c *canvas) leadsTo(goal *canvas, search uint64) bool {
	if c == goal {
		return true
	}
	if c.searched == search {
		return false
	}
	c.searched = search
	return slices.ContainsFunc(c.needs, func(next *canvas) bool { return next.leadsTo(goal, search) })
}
