package trials

import (
	"bytes"
	"flag"
	"image"
	"maps"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

var soakFrames = flag.Int("soak.frames", 4000, "how many frames each renderer is soaked for")

// A gauge reads something that a long run must not use up.
type gauge struct {
	read func() int
	// slack is how far the second half of a run may go past the peak of the first.
	slack int
}

func liveHeap() int {
	runtime.GC()
	runtime.GC() // the first only moves pools to their victim lists
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// restingGoroutines gives those that have finished their work a moment to end.
func restingGoroutines() int {
	time.Sleep(5 * time.Millisecond)
	return runtime.NumGoroutine()
}

// soak draws a churning world with r. At each of its samples it compares the picture
// with the plain path's, and reads the gauges. With inexact, the frames that it compares
// keep to what OpenGL draws exactly.
func soak(t *testing.T, r render.Renderer, inexact bool, gauges map[string]gauge) {
	frames := *soakFrames
	samples := max(10, frames/1000)
	world := newChurn(drawable.NewSystem(), propLife, false)
	gauges["heap bytes"] = gauge{liveHeap, 64 << 10}
	gauges["goroutines"] = gauge{read: restingGoroutines}
	gauges["slots"] = gauge{read: func() int { return world.sys.Usage().Slots }}
	readings := map[string][]int{}
	for name := range gauges {
		readings[name] = make([]int, samples)
	}

	frame := propLife
	for sample := range samples {
		var last *render.Frame
		for left := frames / samples; left > 0; left-- {
			frame++
			// Damage carries over, so a compared frame is not the first opaque one.
			world.opaque = inexact && left <= actorLife
			world.advance(frame)
			last = world.draw(r, frame)
		}
		got, want := image.NewRGBA(last.Region), image.NewRGBA(last.Region)
		check(r.Read(got))
		plain := software.Options{Plain: true}.New()
		newChurn(drawable.Options{Plain: true}.NewSystem(), frame, inexact).draw(plain, frame)
		check(plain.Read(want))
		if !bytes.Equal(got.Pix, want.Pix) {
			t.Fatalf("frame %d differs from the plain path's", frame-propLife)
		}
		for name, g := range gauges {
			readings[name][sample] = g.read()
		}
	}

	t.Logf("%d frames, of which %d were compared with the plain path", frame-propLife, samples)
	for _, name := range slices.Sorted(maps.Keys(gauges)) {
		all := readings[name]
		early, late := slices.Max(all[:samples/2]), slices.Max(all[samples/2:])
		t.Logf("%s: at most %d in the first half, %d in the second", name, early, late)
		if late > early+gauges[name].slack {
			t.Errorf("%s keep growing: %v", name, all)
		}
	}
}

func TestSoakSoftware(t *testing.T) {
	r := software.Options{PreparedBytes: 64 << 10}.New() // rounded up to the least there is
	defer r.Close()
	soak(t, r, false, map[string]gauge{
		"prepared bytes": {read: func() int { return int(r.Usage().PreparedBytes) }},
	})
	if usage := r.Usage(); usage.PreparedBytes == 0 || usage.PreparedEvictions == 0 {
		t.Errorf("the prepared cache never filled: %+v", usage)
	}
}
