package remote

import (
	"errors"
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// session is a node's end of one client's frames.
type session struct {
	out         writer
	in          reader
	store       store
	budget      budget
	caps        func() render.Caps
	mostWork    int64
	newRenderer func() (render.Renderer, error)
	renderer    render.Renderer // nil until it is needed

	picture picture // the client's
	band    []render.Pixel
	window  image.RGBA // onto band
}

func newSession(c conduit, newRenderer func() (render.Renderer, error), caps func() render.Caps, limits Limits) *session {
	s := &session{out: newWriter(c), in: reader{from: c}, caps: caps, mostWork: limits.Work, newRenderer: newRenderer}
	s.budget = budget{limit: limits.Memory, dropRenderer: s.dropRenderer}
	s.forget()
	return s
}

func (s *session) needRenderer() error {
	if s.renderer != nil {
		return nil
	}
	r, err := s.newRenderer()
	if err == nil {
		s.renderer = r
	}
	return err
}

func (s *session) dropRenderer() {
	if s.renderer != nil {
		s.renderer.Close()
	}
	s.renderer = nil
	s.budget.rendererGone()
}

// forget empties the session. To the renderer, what follows is another system.
func (s *session) forget() {
	s.budget.give(s.budget.held)
	s.picture = picture{}
	s.store = store{in: &s.in, budget: &s.budget, version: s.store.version, frame: render.Frame{System: s.store.frame.System + 1}}
}

// serve answers one request. A frame that is refused is no error here; it empties both ends.
func (s *session) serve() error {
	if err := s.in.begin(); err != nil {
		return err
	}
	stats, err := s.draw()
	if s.in.skip(); s.in.broken != nil {
		return s.in.broken
	}
	result := outcome{RepaintedPixels: uint64(stats.RepaintedPixels), DrawCalls: uint32(stats.DrawCalls), Cause: flag(err != nil)}
	for i, cause := range causes() {
		if errors.Is(err, cause) {
			result.Cause = uint32(i + 1)
		}
	}
	put(&s.out, run{})
	if put(&s.out, result); err != nil {
		text := err.Error()
		s.out.text(text[:min(len(text), mostTextBytes)])
		s.forget()
	}
	return s.out.end()
}

func (s *session) draw() (render.Stats, error) {
	header := get[frameHeader](&s.in)
	if header.Fresh != 0 {
		s.forget()
	}
	f, err := s.store.receive(header)
	if err != nil {
		return render.Stats{}, err
	}
	load, err := s.store.check(s.mostWork)
	if err != nil {
		return render.Stats{}, err
	}
	if err := f.Check(s.caps()); err != nil {
		return render.Stats{}, err
	}
	if err := s.budget.carry(load); err != nil {
		return render.Stats{}, err
	}
	if err := s.needRenderer(); err != nil {
		return render.Stats{}, err
	}
	stats, err := s.renderer.Draw(f)
	if err == nil {
		err = s.sendPixels(f)
	}
	if err != nil {
		s.dropRenderer() // it may have lost its context
	}
	return stats, err
}

// bandPixels are read from the renderer at a time, so that they are compared while still in the cache.
const bandPixels = 1 << 17

func (s *session) sendPixels(f *render.Frame) error {
	screen := f.Screen()
	s.picture.prepare(screen.Bounds.Size(), screen.Scroll)
	for _, stale := range s.store.images[0].pass.damage {
		if stale = stale.Intersect(f.Region); stale.Empty() {
			continue
		}
		width := stale.Dx()
		for part := stale; part.Min.Y < stale.Max.Y; part.Min.Y = part.Max.Y {
			part.Max.Y = min(part.Min.Y+bandPixels/width, stale.Max.Y)
			s.band = grown(s.band, width*part.Dy())
			s.window = image.RGBA{Pix: render.Bytes(s.band), Stride: 4 * width, Rect: part}
			if err := s.renderer.Read(&s.window); err != nil {
				return err
			}
			for y := range part.Dy() {
				s.picture.update(&s.out, s.band[y*width:][:width], part.Min.X, part.Min.Y+y)
			}
		}
	}
	return nil
}
