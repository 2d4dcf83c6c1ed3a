package drawable

import (
	"fmt"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

var errFeedback = fmt.Errorf("%w feedback: it shows a render target inside that target", ErrInvalid)

// canvas is a [Screen] that is being drawn: the frame's own or a render target's.
type canvas struct {
	screen  Screen
	image   uint32 // its slot among the images; 0 for the frame's own
	cameras []*camera
	pass    pass
	whole   nodeState // if the screen has a material, for the picture that it reads
	inner   []*pass   // of the groups composed in it, innermost first
	needs   []*canvas // the targets that it shows

	queued, published uint32 // builds
	searched          uint64
}

// AddTarget returns an image whose pixels are what screen shows of the system's
// drawables, in each frame that uses it. To draw things only there, put them in an
// Offstage layer and name it in a view's Layers.
//
// A target starts from its background every time, and is drawn again only where
// something in it changed. A drawable that would show it inside itself is a fault.
func (s *System) AddTarget(screen Screen) (Image, error) {
	if err := checkTarget(&screen); err != nil {
		return Image{}, err
	}
	h := s.images.add(&bitmap{})
	return h, s.SetTarget(h, screen)
}

func checkTarget(screen *Screen) error {
	if err := screen.check(); err != nil {
		return err
	}
	return render.CheckImageSize(screen.Width, screen.Height)
}

// SetTarget changes what a render target shows, or makes any image a target.
func (s *System) SetTarget(h Image, screen Screen) error {
	e, err := s.entry(h)
	if err != nil {
		return err
	}
	if err := checkTarget(&screen); err != nil {
		return err
	}
	if e.bitmap != nil && e.bitmap.target != nil && !e.bitmap.target.screen.assign(&screen) {
		return nil
	}
	size := screen.bounds().Size()
	s.beforeResize(e, size)
	c := s.images.own(h.slot).target
	if c == nil {
		c = &canvas{image: h.slot}
		c.screen.assign(&screen)
		s.images.queue(h.slot)
	}
	s.images.resize(h.slot, size, c)
	return nil
}

// Target returns what a render target shows, and false if h is not one.
func (s *System) Target(h Image) (screen Screen, ok bool) {
	c := s.canvasOf(h)
	if c != nil {
		screen.assign(&c.screen)
	}
	return screen, c != nil
}

func (s *System) canvasOf(h Image) *canvas {
	if e := s.images.find(h); e != nil && e.bitmap != nil {
		return e.bitmap.target
	}
	return nil
}

// Snapshot draws a render target with r and makes it an ordinary image of those
// pixels, which no longer depends on any drawable. It builds a frame to do so,
// which takes the place of the last one, in the system and on r.
func (s *System) Snapshot(target Image, r render.Renderer) error {
	if _, err := s.entry(target); err != nil {
		return err
	}
	c := s.canvasOf(target)
	if c == nil {
		return fmt.Errorf("%w use of %v: it is not a render target", ErrInvalid, target)
	}
	s.frames.build(c)
	shot, err := render.Screenshot(r, &s.frames.frame)
	if err != nil {
		return fmt.Errorf("snapshot of %v: %w", target, err)
	}
	return s.ReplaceImage(target, shot)
}

func (b *frameBuilder) enqueue(c *canvas) {
	if c.queued != b.s.build {
		clear(c.needs)
		clear(c.inner)
		c.queued, c.needs, c.inner = b.s.build, c.needs[:0], c.inner[:0]
		b.canvases = append(b.canvases, c)
	}
}

// depend records that c shows target, unless that would close a loop.
func (b *frameBuilder) depend(c, target *canvas) bool {
	if slices.Contains(c.needs, target) {
		return true
	}
	b.enqueue(target)
	if target.leadsTo(c, b.newVersion()) {
		return false
	}
	c.needs = append(c.needs, target)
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
