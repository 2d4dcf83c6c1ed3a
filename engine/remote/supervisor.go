package remote

import (
	"context"
	"image"
	"sync"
	"time"

	"github.com/multiplane2d/multiplane/render"
)

// supervisor times the calls to one client's renderers, and refuses them once the client has left.
type supervisor struct {
	ctx context.Context // the client's stream's

	mu    sync.Mutex
	since time.Time // when the present call began; zero between calls
}

// busyFor returns how long the present call has lasted, or 0 between calls.
func (s *supervisor) busyFor() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.since.IsZero() {
		return 0
	}
	return time.Since(s.since)
}

func (s *supervisor) setSince(t time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.since = t
}

func (s *supervisor) timed(call func() error) error {
	s.setSince(time.Now())
	defer s.setSince(time.Time{})
	return call()
}

// whileWanted is timed, except that it does not make the call for a client that has left.
func (s *supervisor) whileWanted(call func() error) error {
	if err := s.ctx.Err(); err != nil {
		return err
	}
	return s.timed(call)
}

// start returns a new renderer that is under supervision.
func (s *supervisor) start(newRenderer func() (render.Renderer, error)) (render.Renderer, error) {
	r := supervised{by: s}
	err := s.whileWanted(func() (err error) {
		r.Renderer, err = newRenderer()
		return err
	})
	return r, err
}

type supervised struct {
	render.Renderer
	by *supervisor
}

func (r supervised) Draw(f *render.Frame) (stats render.Stats, err error) {
	err = r.by.whileWanted(func() (err error) {
		stats, err = r.Renderer.Draw(f)
		return err
	})
	return stats, err
}

func (r supervised) Read(dst *image.RGBA) error {
	return r.by.whileWanted(func() error { return r.Renderer.Read(dst) })
}

func (r supervised) Close() error { return r.by.timed(r.Renderer.Close) }
