package engine_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/engine"
)

// pacedDesk refreshes at a rate of its own, and tells the time of each refresh up to a millisecond wrong.
type pacedDesk struct {
	desk
	hertz     float64
	refreshes int
	jitter    *rand.Rand
	// before is called before each refresh, and says whether the game has been paused.
	before  func() (resumed bool)
	resumed bool
}

func newPacedDesk(hertz float64, quitAt time.Duration) *pacedDesk {
	return &pacedDesk{desk: desk{quitAt: quitAt}, hertz: hertz, jitter: rand.New(rand.NewPCG(1, 2)), before: func() bool { return false }}
}

func (d *pacedDesk) AwaitRefresh() time.Duration {
	d.resumed = d.before()
	d.now = time.Duration(float64(d.refreshes) / d.hertz * float64(time.Second))
	d.refreshes++
	return time.Duration(d.jitter.Int64N(int64(time.Millisecond)))
}

func (d *pacedDesk) Poll(in *engine.Input) engine.DisplayState {
	state := d.desk.Poll(in)
	state.Resumed = d.resumed
	return state
}

func TestStepsKeepEvenOnADisplayOfNearlyTheirRate(t *testing.T) {
	// A display that is a thousandth off must gain or lose 3.6 steps a minute.
	for hertz, mostUneven := range map[float64]int{60: 0, 59.94: 4, 60.06: 4} {
		d, g := newPacedDesk(hertz, time.Minute), newDot(t)
		uneven := 0
		stepsBefore := -1
		d.before = func() bool {
			if g.steps != stepsBefore+1 {
				uneven++
			}
			stepsBefore = g.steps
			return false
		}
		must(t, start(t, g, engine.Options{Host: d, Clock: d}).Run())
		if uneven > mostUneven || g.steps < 3599 || g.steps > 3601 || d.slept != 0 {
			t.Errorf("at %v Hz, %d frames had other than one step, in %d steps and %v of sleep", hertz, uneven, g.steps, d.slept)
		}
	}
}

func TestAFastDisplayGetsOneFrameAStep(t *testing.T) {
	d, g := newPacedDesk(144, 10*time.Second), newDot(t)
	must(t, start(t, g, engine.Options{Host: d, Clock: d}).Run())
	if g.steps < 599 || g.steps > 601 || d.shown != g.steps {
		t.Errorf("%d steps and %d frames", g.steps, d.shown)
	}
}

func TestAPauseIsNotMadeUpFor(t *testing.T) {
	d, g := newPacedDesk(60, 10*time.Second), newDot(t)
	d.before = func() bool {
		if d.refreshes != 60 {
			return false
		}
		d.refreshes = 540
		return true
	}
	must(t, start(t, g, engine.Options{Host: d, Clock: d}).Run())
	if g.steps != 120 {
		t.Errorf("two seconds in view had %d steps", g.steps)
	}
}
