package gameobj_test

import (
	"fmt"
	"hash/crc32"
	"image/color"
	"math"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
)

func TestAnglesAgreeWithPackageMath(t *testing.T) {
	for degrees := -179.75; degrees <= 180; degrees += 0.25 {
		x, y := gameobj.UnitVector(degrees)
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		if !(math.Hypot(x-cos, y-sin) < 1e-12) {
			t.Errorf("UnitVector(%v) = %v, %v", degrees, x, y)
		}
		for _, length := range []float64{1e-200, 3, 1e200} {
			if got := gameobj.AngleOf(length*cos, length*sin); !(math.Abs(got-degrees) < 1e-10) {
				t.Errorf("AngleOf at %v degrees = %v", degrees, got)
			}
		}
	}
	got := [...]float64{gameobj.AngleOf(0, 0), gameobj.AngleOf(0, 2), gameobj.AngleOf(-2, 0), gameobj.AngleOf(0, -2)}
	equal(t, "quarter turns", got, [...]float64{0, 90, 180, -90})
}

func TestEmitterThrowsAlongAParabolaAtAnyTickRate(t *testing.T) {
	for _, ticks := range []time.Duration{1, 4, 32} {
		e := gameobj.Emitter{Life: 2 * time.Second, Speed: 64, Angle: -90, GravityX: 8, GravityY: 32, Aligned: true}
		e.Burst(10, 20, 1)
		for range ticks {
			e.Update(time.Second / ticks)
		}
		equal(t, "particle", e.Particles().List[0], drawable.Particle{X: 14, Y: -28, Rotation: -90})
		e.Update(time.Second)
		equal(t, "alive at the end of its life", e.Len(), 0)
	}
}

func TestEmitterBearsEvenlyAtAnyTickRate(t *testing.T) {
	for _, ticks := range []time.Duration{1, 5, 100} {
		e := gameobj.Emitter{Rate: 8, Speed: 80, Life: time.Minute}
		for range ticks {
			e.Update(time.Second / ticks)
		}
		equal(t, "born in a second", e.Len(), 8)
		for i, p := range e.Particles().List {
			if want := float64(70 - 10*i); math.Abs(p.X-want) > 1e-9 {
				t.Errorf("in %d ticks particle %d reaches %v, want %v", ticks, i, p.X, want)
			}
		}
	}
}

func TestEmitterChangesSizeAndColourOverLife(t *testing.T) {
	e := gameobj.Emitter{Sizes: []float64{1, 3, 0}, Colors: []color.NRGBA{{R: 200, A: 255}, {G: 100, A: 255}, {}}}
	e.Burst(0, 0, 1)
	for _, want := range []drawable.Particle{
		{Scale: drawable.Times(1), Color: drawable.RGB(200, 0, 0)},
		{Scale: drawable.Times(2), Color: drawable.RGB(100, 50, 0)},
		{Scale: drawable.Times(3), Color: drawable.RGB(0, 100, 0)},
		{Scale: drawable.Times(1.5), Color: drawable.RGBA(0, 100, 0, 128)},
	} {
		equal(t, "particle", e.Particles().List[0], want)
		e.Update(time.Second / 4)
	}
}

func TestEmitterFillsItsSpreadsEvenly(t *testing.T) {
	const count = 4000
	// share returns the fraction of a burst that is alive after a second, and that passes a test.
	share := func(e gameobj.Emitter, passes func(x, y float64) bool) float64 {
		e.Life = max(e.Life, time.Second+1)
		e.Burst(0, 0, count)
		e.Update(time.Second)
		e.RemoveFunc(func(x, y float64) bool { return !passes(x, y) })
		return float64(e.Len()) / count
	}
	fan := gameobj.Emitter{Speed: 10, SpeedSpread: 4, Angle: 90, AngleSpread: 45}
	equal(t, "inside the fan", share(fan, func(x, y float64) bool { return y >= math.Abs(x) && math.Abs(math.Hypot(x, y)-10) <= 4 }), 1)
	for name, got := range map[string]float64{
		"angle":  share(fan, func(x, y float64) bool { return x > y*math.Tan(math.Pi/8) }),
		"speed":  share(fan, func(x, y float64) bool { return math.Hypot(x, y) > 12 }),
		"both":   share(fan, func(x, y float64) bool { return x > 0 && math.Hypot(x, y) > 10 }),
		"radius": share(gameobj.Emitter{Radius: 10}, func(x, y float64) bool { return math.Hypot(x, y) < 5 }),
		"life":   1 - share(gameobj.Emitter{Life: 1500 * time.Millisecond, LifeSpread: time.Second}, func(_, _ float64) bool { return true }),
	} {
		if math.Abs(got-0.25) > 0.025 {
			t.Errorf("%s: a quarter of the range holds %v of the particles", name, got)
		}
	}
}

func TestEmitterKeepsToItsMax(t *testing.T) {
	e := gameobj.Emitter{Rate: math.Inf(1)}
	e.Update(1000 * time.Hour)
	equal(t, "at an endless rate", e.Len(), gameobj.DefaultMaxParticles)
	e.Clear()
	e.Rate, e.Max = math.NaN(), 5
	e.Update(tick)
	e.Burst(0, 0, -1)
	equal(t, "at no rate", e.Len(), 0)
	e.Burst(0, 0, math.MaxInt)
	equal(t, "after a burst", e.Len(), 5)
}

func TestEmitterIsExactAndAllocatesNothing(t *testing.T) {
	run := func(seed uint64) uint32 {
		sys := drawable.NewSystem()
		id := sys.Acquire()
		e := gameobj.Emitter{
			Seed: seed, Rate: 333, Max: 200, Radius: 3, LifeSpread: time.Second / 3, Speed: 70, SpeedSpread: 30, AngleSpread: 180,
			GravityY: 98.1, Sizes: []float64{1, 0.3}, Colors: []color.NRGBA{{R: 255, A: 255}, {B: 99, A: 7}},
		}
		second := func() {
			for range time.Second / tick {
				e.Update(tick)
				check(t, sys.SetShape(id, e.Particles()))
			}
		}
		equal(t, "allocations", testing.AllocsPerRun(1, second), 0)
		sum := crc32.NewIEEE()
		for _, p := range e.Particles().List {
			fmt.Fprintln(sum, p.X, p.Y, p.Scale.Value(), p.Color.NRGBA())
		}
		return sum.Sum32()
	}
	equal(t, "checksum", run(1), 3720106465)
	if run(1) == run(2) {
		t.Error("the seed changes nothing")
	}
}

// On arm64 the compiler fuses a product and a sum wherever Go allows it, which rounds differently.
func TestRigsAndEmittersFuseNoProducts(t *testing.T) {
	if runtime.GOARCH == "wasm" || testing.Short() {
		t.Skip("needs to run the Go compiler")
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-S", ".")
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	listing, err := build.CombinedOutput()
	check(t, err)
	equal(t, "the listing has products", strings.Contains(string(listing), "\tFMULD\t"), true)
	for _, fused := range regexp.MustCompile(`/(rig|emitter|focus|vec)\w*\.go:\d+\)\tFN?M(ADD|SUB)D`).FindAll(listing, -1) {
		t.Errorf("wrap the product in float64(): %s", fused)
	}
}
