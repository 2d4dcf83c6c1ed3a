package bench

import (
	"errors"
	"image"
	"os"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/cmd/internal/workload"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/testenv"
	"github.com/multiplane2d/multiplane/software"
)

// settling is how many frames buffers and caches get to reach their size.
const settling = 16

func check(tb testing.TB, err error) {
	if err != nil {
		tb.Helper()
		tb.Fatal(err)
	}
}

func newScene(tb testing.TB, w workload.Workload, o workload.Options) *workload.Scene {
	scene, err := w.New(o)
	check(tb, err)
	return scene
}

func newSoftware(tb testing.TB, o software.Options) *software.Renderer {
	r := o.New()
	tb.Cleanup(func() { check(tb, r.Close()) })
	return r
}

// play returns a function that draws the scene with r.
func play(tb testing.TB, scene *workload.Scene, r render.Renderer) func() render.Stats {
	player, err := workload.NewPlayer(scene, r)
	check(tb, err)
	return func() render.Stats {
		stats, err := player.Draw()
		check(tb, err)
		return stats
	}
}

// timeFrames reports the time that draw takes, after some frames to warm up. It
// keeps its own clock, since stopping the benchmark's for each move stops the world.
func timeFrames(b *testing.B, warmUp int, move func(frame int), draw func()) {
	for frame := range warmUp {
		move(frame)
		draw()
	}
	b.ReportAllocs()
	var total time.Duration
	for frame := warmUp; b.Loop(); frame++ {
		move(frame)
		start := time.Now()
		draw()
		total += time.Since(start)
	}
	b.ReportMetric(float64(total)/float64(b.N), "ns/op")
}

func timeSoftware(b *testing.B, w workload.Workload, o workload.Options, renderer software.Options) {
	scene := newScene(b, w, o)
	draw := play(b, scene, newSoftware(b, renderer))
	timeFrames(b, settling, scene.Seek, func() { draw() })
}

// BenchmarkWorkloads has Go's image/draw and x/image/draw beside each workload
// that they can draw.
func BenchmarkWorkloads(b *testing.B) {
	for _, w := range workload.Main() {
		b.Run(w.Name+"/software", func(b *testing.B) { timeSoftware(b, w, workload.Options{}, software.Options{}) })
		b.Run(w.Name+"/go-draw", func(b *testing.B) {
			scene := newScene(b, w, workload.Options{})
			peer, err := workload.NewGoDraw(scene)
			if errors.Is(err, errors.ErrUnsupported) {
				b.Skip("Go's draw packages cannot draw this")
			}
			check(b, err)
			timeFrames(b, 1, func(frame int) { scene.Seek(frame); peer.Prepare() }, peer.Draw)
		})
	}
}

func BenchmarkVariants(b *testing.B) {
	for _, w := range workload.Main() {
		run := func(name string, o workload.Options, renderer software.Options) {
			b.Run(w.Name+"/"+name, func(b *testing.B) { timeSoftware(b, w, o, renderer) })
		}
		run("odd-sizes", workload.Options{Sprite: image.Pt(37, 27)}, software.Options{})
		run("a-tenth", workload.Options{Count: 0.1}, software.Options{})
		run("ten-times", workload.Options{Count: 10}, software.Options{})
		run("one-thread", workload.Options{}, software.Options{Threads: 1})
		b.Run(w.Name+"/real-art", func(b *testing.B) {
			art, err := workload.LoadArt(os.DirFS(testenv.Data(b, "data", "ags")))
			check(b, err)
			timeSoftware(b, w, workload.Options{Art: art}, software.Options{})
		})
	}
}

func BenchmarkFeatures(b *testing.B) {
	for _, w := range workload.Features() {
		b.Run(w.Name, func(b *testing.B) { timeSoftware(b, w, workload.Options{}, software.Options{}) })
	}
}

func smallScene(t *testing.T, w workload.Workload) *workload.Scene {
	return newScene(t, w, workload.Options{Size: image.Pt(256, 144), Sprite: image.Pt(12, 12), Count: 0.1})
}

// checkSteadyFrames goes back and forth over a few frames, so that after the
// first trips nothing has to grow.
func checkSteadyFrames(t *testing.T, scene *workload.Scene, r render.Renderer) {
	draw := play(t, scene, r)
	frames := [...]int{0, 1, 2, 1}
	trip := func() {
		for _, frame := range frames {
			scene.Seek(frame)
			draw()
		}
	}
	for range settling / len(frames) {
		trip()
	}
	// The average is rounded down, which forgives the runtime a stray allocation
	// but not one that comes back on every trip.
	if n := testing.AllocsPerRun(5, trip); n != 0 {
		t.Errorf("%s: %v allocations in %d steady frames, want 0", scene.Name, n, len(frames))
	}
}

func TestSteadySoftwareFramesAllocateNothing(t *testing.T) {
	for _, w := range workload.All() {
		t.Run(w.Name, func(t *testing.T) {
			checkSteadyFrames(t, smallScene(t, w), newSoftware(t, software.Options{Threads: 2}))
		})
	}
}
