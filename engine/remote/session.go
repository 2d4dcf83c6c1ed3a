package remote

import (
	"errors"
	"image"
	"math"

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
	s.in.skip()
	if s.in.broken != nil {
		return s.in.broken
	}
	result := outcome{RepaintedPixels: uint64(stats.RepaintedPixels), DrawCalls: uint32(stats.DrawCalls), Cause: flag(err != nil)}
	for i, cause := range causes() {
		if errors.Is(err, cause) {
			result.Cause = uint32(i + 1)
		}
	}
	put(&s.out, run{})
	put(&s.out, result)
	if err != nil {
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
	stats, err := s.drawInParts(f, load.work)
	if err != nil {
		s.dropRenderer() // it may have lost its context
	}
	return stats, err
}

// partWork is the most pixels that one call to the renderer is meant to paint. It is over
// a hundred screens of 1080p, so an ordinary frame is one part.
const partWork = 1 << 28

// drawInParts cuts a heavy frame into strips. A renderer cannot be interrupted, so only
// between two strips can the work for a client that has left be given up.
func (s *session) drawInParts(f *render.Frame, work int64) (render.Stats, error) {
	screen := f.Screen()
	s.picture.prepare(screen.Bounds.Size(), screen.Scroll)

	var changed image.Rectangle
	var changedPixels int64
	for _, stale := range s.store.screenDamage() {
		stale = stale.Intersect(f.Region)
		changed = changed.Union(stale)
		changedPixels += area(stale)
	}
	share := float64(changedPixels) / float64(max(area(f.Region), 1))
	parts := int(min(math.Ceil(share*float64(work)/partWork), float64(changed.Dy())))
	if parts <= 1 {
		return s.drawRegion(f)
	}
	var total render.Stats
	for i := range parts {
		f.Region = changed
		f.Region.Min.Y = changed.Min.Y + changed.Dy()*i/parts
		f.Region.Max.Y = changed.Min.Y + changed.Dy()*(i+1)/parts
		stats, err := s.drawRegion(f)
		if err != nil {
			return total, err
		}
		total.DrawCalls += stats.DrawCalls
		total.RepaintedPixels += stats.RepaintedPixels
	}
	return total, nil
}

// drawRegion draws the Region of f, and sends what has changed in it.
func (s *session) drawRegion(f *render.Frame) (render.Stats, error) {
	stats, err := s.renderer.Draw(f)
	if err != nil {
		return stats, err
	}
	for _, stale := range s.store.screenDamage() {
		if err := s.sendPixels(stale.Intersect(f.Region)); err != nil {
			return stats, err
		}
	}
	return stats, nil
}

// bandPixels are read from the renderer at a time, so that they are compared while still in the cache.
const bandPixels = 1 << 17

func (s *session) sendPixels(stale image.Rectangle) error {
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
	return nil
}
