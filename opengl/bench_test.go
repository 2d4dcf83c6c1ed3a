//go:build cgo

package opengl_test

import (
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
)

type workload struct {
	name                string
	width, height       int
	count, moving, side int
	style               func(i int, p *drawable.Props)
}

var workloads = []workload{
	{"bunnies", 1280, 720, 10_000, 10_000, 32, func(int, *drawable.Props) {}},
	{"translucent", 1280, 720, 10_000, 10_000, 32, func(_ int, p *drawable.Props) { p.Opacity = drawable.Times(0.5) }},
	{"mixed", 1280, 720, 10_000, 10_000, 32, func(i int, p *drawable.Props) { p.Blend = render.Add * render.Blend(i%2) }},
	{"rotozoom", 1280, 720, 2000, 2000, 64, func(i int, p *drawable.Props) { p.Rotation = float64(i) }},
	{"smooth", 1280, 720, 2000, 2000, 64, func(i int, p *drawable.Props) { p.Rotation, p.Filter = float64(i), drawable.Linear }},
	{"regrouped", 1280, 720, 3000, 3000, 16, func(i int, p *drawable.Props) { p.Blend = render.Overlay * render.Blend(i%2) }},
	{"sparse", 1280, 720, 10_000, 100, 32, func(int, *drawable.Props) {}},
	{"room", 1920, 1080, 205, 5, 128, func(int, *drawable.Props) {}},
}

// start returns a function that pushes and draws the next frame.
func (w workload) start(b *testing.B) func() render.Stats {
	s := newStage(b, opengl.Options{}, w.width, w.height)
	s.add(drawable.Props{Image: s.image(w.width, w.height)})
	sprite := s.image(w.side, w.side)
	ids, props := make([]drawable.ID, w.count), make([]drawable.Props, w.count)
	for i := range ids {
		props[i] = drawable.Props{Image: sprite, X: float64(s.rng.IntN(w.width - w.side)), Y: float64(s.rng.IntN(w.height - w.side))}
		w.style(i, &props[i])
		ids[i] = s.add(props[i])
	}
	next := func() render.Stats {
		for i, id := range ids[:w.moving] {
			nudge(&props[i])
			if err := s.Set(id, props[i]); err != nil {
				b.Fatal(err)
			}
		}
		return s.draw().Stats
	}
	for range 3 {
		next()
	}
	gl.Finish()
	return next
}

func runWorkloads(b *testing.B, setUp, afterFrame func()) {
	for _, w := range workloads {
		b.Run(w.name, func(b *testing.B) {
			next := w.start(b)
			setUp()
			b.ReportAllocs()
			var stats render.Stats
			for b.Loop() {
				stats = next()
				afterFrame()
			}
			b.ReportMetric(float64(stats.DrawCalls), "calls/op")
			b.ReportMetric(float64(stats.UploadBytes), "sent-B/op")
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*w.moving), "ns/moving")
		})
	}
}

// BenchmarkFrame times a frame from the first push to finished pixels.
func BenchmarkFrame(b *testing.B) { runWorkloads(b, func() {}, gl.Finish) }

// BenchmarkSubmit times the CPU's share of a frame: the driver skips every draw
// call, because it is conditional on a query that counted nothing.
func BenchmarkSubmit(b *testing.B) {
	runWorkloads(b, func() {
		query := generate(gl.GenQueries)
		gl.BeginQuery(gl.SAMPLES_PASSED, query)
		gl.EndQuery(gl.SAMPLES_PASSED)
		gl.BeginConditionalRender(query, gl.QUERY_WAIT)
	}, func() {})
}

// BenchmarkFirstFrame times the start of a renderer, which is mostly the compiling of shaders.
func BenchmarkFirstFrame(b *testing.B) {
	s := newStage(b, opengl.Options{}, 64, 64)
	for b.Loop() {
		check(b, s.r.Reset())
		s.draw()
		gl.Finish()
	}
}
