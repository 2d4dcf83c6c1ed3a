package trials

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// testScaling counts the bytes that each job allocates.
//
// Ten times the work may take twenty times the bytes: a slice that append doubles while
// it is small grows by a quarter when large, and so is copied more. A square would be 100.
func testScaling(t *testing.T, open func(testing.TB) render.Renderer) {
	cost := func(t *testing.T, j job, n int) uint64 {
		r := open(t)
		defer r.Close()
		return allocatedBy(func() { j.run(t, r, n) })
	}
	for _, j := range jobs() {
		t.Run(j.name, func(t *testing.T) {
			usual, tenfold := cost(t, j, j.usual), cost(t, j, 10*j.usual)
			t.Logf("%d bytes at %d, and %.1f times that at ten times the size", usual, j.usual, float64(tenfold)/float64(usual))
			if tenfold > 20*usual {
				t.Error("memory grows faster than the work")
			}
		})
	}
}

// benchmarkScaling reports the time for each unit of a job, which should not grow with its size.
func benchmarkScaling(b *testing.B, open func(testing.TB) render.Renderer) {
	for _, j := range jobs() {
		for _, n := range []int{j.usual, 10 * j.usual} {
			b.Run(fmt.Sprint(j.name, "/", n), func(b *testing.B) {
				r := open(b)
				defer r.Close()
				j.run(b, r, n) // compiles any shaders
				b.ReportAllocs()
				for b.Loop() {
					j.run(b, r, n)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/unit")
			})
		}
	}
}

func TestScalingSoftware(t *testing.T) {
	testScaling(t, func(testing.TB) render.Renderer { return software.Options{Threads: 2}.New() })
}

func BenchmarkScalingSoftware(b *testing.B) {
	benchmarkScaling(b, func(testing.TB) render.Renderer { return software.New() })
}
