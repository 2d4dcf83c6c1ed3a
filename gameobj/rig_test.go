package gameobj_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
)

func newRig() *gameobj.Rig { return gameobj.NewRig(image.Rect(100, 0, 300, 100)) }

func centreOf(r *gameobj.Rig) [2]float64 {
	x, y, _ := r.View().Center.Point()
	return [2]float64{x, y}
}

func follow(r *gameobj.Rig, x, y float64, dt time.Duration) [2]float64 {
	r.Follow(x, y)
	r.Update(dt)
	return centreOf(r)
}

func TestRigMovesOnlyAsFarAsItsDeadZoneNeeds(t *testing.T) {
	r := newRig()
	r.DeadZone = image.Pt(40, 20)
	equal(t, "inside", follow(r, 20, -10, tick), [2]float64{0, 0})
	equal(t, "outside", follow(r, 50, -11, tick), [2]float64{30, -1})
	equal(t, "turning back", follow(r, 15, 0, tick), [2]float64{30, -1})
	r.Zoom = drawable.Times(2)
	equal(t, "zoomed in", follow(r, 15, 0, tick), [2]float64{25, -1})
}

func TestRigHalvesItsDistanceAtAnyTickRate(t *testing.T) {
	for _, ticks := range []time.Duration{1, 2, 3, 60, 240} {
		r := newRig()
		r.HalfLife = 120 * time.Millisecond
		for range ticks {
			follow(r, 800, 0, 3*r.HalfLife/ticks)
		}
		if ticks == 1 && r.X != 700 || math.Abs(r.X-700) > 1e-6 {
			t.Errorf("three half-lives in %d ticks end at %v, want 700", ticks, r.X)
		}
		before := r.X
		r.Update(time.Second)
		equal(t, "with nothing to follow", r.X, before)
		equal(t, "at rest", follow(r, 800, 0, 3*time.Second), [2]float64{800, 0})
	}
}

func TestRigStaysInItsBounds(t *testing.T) {
	r, random := newRig(), rand.New(rand.NewPCG(1, 1))
	r.Bounds, r.HalfLife = image.Rect(-50, 10, 450, 400), tick
	for range 500 {
		r.ZoomAbout(100+200*random.Float64(), 100*random.Float64(), 0.5+3*random.Float64())
		follow(r, 900*random.NormFloat64(), 900*random.NormFloat64(), tick)
		left, top := r.ToWorld(100, 0)
		right, bottom := r.ToWorld(300, 100)
		if min(left+50, top-10, 450-right, 400-bottom) < -1e-9 {
			t.Fatalf("it shows from (%v, %v) to (%v, %v)", left, top, right, bottom)
		}
	}
	r.Zoom, r.X, r.Y = drawable.Times(0.25), -999, 999
	equal(t, "a world that is too small", centreOf(r), [2]float64{200, 205})
}

func TestRigZoomsAboutAPoint(t *testing.T) {
	r := newRig()
	for _, zoom := range []float64{2, 8, 0.25, 0, -1, math.NaN(), math.Inf(1)} {
		r.ZoomAbout(260, 10, zoom)
		x, y := r.ToWorld(260, 10)
		equal(t, "what lies under the point", [2]float64{x, y}, [2]float64{60, -40})
	}
	equal(t, "zoom", r.Zoom.Value(), 0.25)
	before := centreOf(r)
	equal(t, "after following NaN", follow(r, math.NaN(), 0, tick), before)
}

func TestRigShakeDiesAway(t *testing.T) {
	r := newRig()
	r.Zoom = drawable.Times(2)
	r.Shake(8, 50*tick)
	r.Shake(1, tick)
	var low, high [2]float64
	for i := range 50 {
		for axis, offset := range centreOf(r) {
			if most := 4 * float64(50-i) / 50; math.Abs(offset) > most {
				t.Errorf("tick %d is off by %v, want at most %v", i, offset, most)
			}
			low[axis], high[axis] = min(low[axis], offset), max(high[axis], offset)
		}
		r.Update(tick)
	}
	if max(low[0], low[1]) > -1 || min(high[0], high[1]) < 1 {
		t.Errorf("it shook only from %v to %v", low, high)
	}
	equal(t, "afterwards", centreOf(r), [2]float64{0, 0})
}

func TestRigIsExactAndAllocatesNothing(t *testing.T) {
	r := newRig()
	r.HalfLife = 130 * time.Millisecond
	r.Shake(5, time.Minute)
	equal(t, "allocations", testing.AllocsPerRun(9, func() { follow(r, 333, -77, tick) }), 0)
	equal(t, "centre", centreOf(r), [2]float64{213.595773607768, -52.74868144535395})
}
