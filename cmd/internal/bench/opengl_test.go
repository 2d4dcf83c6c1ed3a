//go:build cgo

package bench

import (
	"image"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/cmd/internal/workload"
	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/testenv"
)

// newOpenGL returns a renderer in a context of its own.
func newOpenGL(tb testing.TB) *opengl.Renderer {
	context, err := window.NewOffscreenContext()
	if err != nil {
		testenv.Missing(tb, err.Error())
	}
	tb.Cleanup(func() { check(tb, context.Close()) })
	r, err := opengl.Options{Exclusive: true}.New()
	check(tb, err)
	tb.Cleanup(func() { check(tb, r.Close()) })
	return r
}

func BenchmarkOpenGL(b *testing.B) {
	for _, w := range workload.Main() {
		b.Run(w.Name, func(b *testing.B) {
			scene := newScene(b, w, workload.Options{})
			draw := play(b, scene, newOpenGL(b))
			var stats render.Stats
			timeFrames(b, 3, scene.Seek, func() { stats = draw(); gl.Finish() })
			b.ReportMetric(float64(stats.DrawCalls), "draw-calls")
			b.ReportMetric(float64(stats.UploadBytes), "uploaded-B")
		})
	}
}

func TestSteadyOpenGLFramesAllocateNothing(t *testing.T) {
	// Subtests would each need a context, and to compile the shaders again.
	r := newOpenGL(t)
	for _, w := range workload.All() {
		if scene := smallScene(t, w); scene.Window == (image.Point{}) {
			checkSteadyFrames(t, scene, r)
		}
	}
}

func TestCrowdsTakeAtMostTwoDrawCalls(t *testing.T) {
	crowds, err := workload.Select("bunnies", "mixed")
	check(t, err)
	r := newOpenGL(t)
	for _, w := range crowds {
		scene := newScene(t, w, workload.Options{})
		draw := play(t, scene, r)
		for frame := range 2 {
			scene.Seek(frame)
			if calls := draw().DrawCalls; calls < 1 || calls > 2 {
				t.Errorf("%s: frame %d takes %d draw calls, want 1 or 2", w.Name, frame, calls)
			}
		}
	}
}
