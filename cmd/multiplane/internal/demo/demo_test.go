package demo

import (
	"errors"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/engine"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t testing.TB, o engine.Options) (*Game, *engine.Engine) {
	t.Helper()
	g, err := New()
	check(t, err)
	o.Report = func(err error) { t.Error(err) }
	e, err := engine.New(g, o)
	check(t, err)
	t.Cleanup(func() { check(t, e.Close()) })
	return g, e
}

func picture(t *testing.T, e *engine.Engine) []byte {
	img, err := e.Screenshot()
	check(t, err)
	return img.Pix
}

func TestSameStepsSamePicture(t *testing.T) {
	_, a := start(t, engine.Options{})
	_, b := start(t, engine.Options{})
	first := picture(t, a)
	check(t, errors.Join(a.Step(200), b.Step(200)))
	if !slices.Equal(picture(t, a), picture(t, b)) {
		t.Error("two runs differ")
	}
	if slices.Equal(picture(t, a), first) {
		t.Error("nothing moved")
	}
}

func TestStrollVisitsEverySight(t *testing.T) {
	g, e := start(t, engine.Options{StepsPerSecond: 10})
	smallest, largest := 100, 0
	for _, sight := range sights {
		for steps := 0; g.walker.X != sight.x || g.walker.Y != sight.y; steps++ {
			if check(t, e.Step(1)); steps > 200 {
				t.Fatalf("at (%v, %v), never reaching %v", g.walker.X, g.walker.Y, sight)
			}
			smallest, largest = min(smallest, g.walker.Zoom()), max(largest, g.walker.Zoom())
		}
	}
	if smallest > 40 || largest < 100 {
		t.Errorf("the zoom went from %d to %d", smallest, largest)
	}
}

func TestPlayerTakesOver(t *testing.T) {
	g, e := start(t, engine.Options{StepsPerSecond: 10})
	check(t, e.Step(20))
	if !g.walker.Walking() {
		t.Fatal("she has not set off")
	}
	e.Input.Press(engine.KeyLeft)
	e.Input.Release(engine.KeyLeft)
	check(t, e.Step(2))
	x, y := g.walker.X, g.walker.Y
	if check(t, e.Step(100)); g.walker.X != x || g.walker.Y != y {
		t.Error("she strolled on")
	}
	e.Input.Press(engine.KeyEscape)
	if err := e.Step(1); !errors.Is(err, engine.ErrQuit) {
		t.Errorf("Esc gave %v", err)
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	_, e := start(t, engine.Options{})
	check(t, e.Step(100))
	if allocs := testing.AllocsPerRun(100, func() { check(t, e.Step(1)) }); allocs != 0 {
		t.Errorf("%v allocations a frame", allocs)
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		_, err := New()
		check(b, err)
	}
}

func BenchmarkFrame(b *testing.B) {
	_, e := start(b, engine.Options{})
	b.ReportAllocs()
	for b.Loop() {
		check(b, e.Step(1))
	}
}
