package engine_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/render"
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

// runner is a dot that moves 12 pixels a step, on a display that notes where each frame has it.
type runner struct {
	*dot
	*desk
	t        *testing.T
	interval time.Duration
	places   []int
}

func (r *runner) Update(e *engine.Engine) error {
	r.steps++
	if err := r.sys.Set(r.id, drawable.Props{X: float64(12 * r.steps)}); err != nil || r.during == nil {
		return err
	}
	return r.during(e)
}

func (r *runner) Scene() (*drawable.System, drawable.Screen) {
	return r.sys, drawable.Screen{Width: 100, Height: 1}
}

func (r *runner) Poll(in *engine.Input) engine.DisplayState {
	state := r.desk.Poll(in)
	state.FrameInterval = r.interval
	return state
}

func (r *runner) Show(source render.Renderer, f *render.Frame, _ image.Point, _ engine.Window) error {
	picture := image.NewRGBA(f.Region)
	must(r.t, source.Read(picture))
	r.places = append(r.places, slices.Index(picture.Pix, 255)/4)
	return nil
}

func TestFramesBetweenSteps(t *testing.T) {
	const ms = time.Millisecond
	inStep3 := func(r *runner, f func(*engine.Engine)) {
		r.during = func(e *engine.Engine) error {
			if r.steps == 3 {
				f(e)
			}
			return nil
		}
	}
	for name, c := range map[string]struct {
		setUp func(*runner)
		want  []int
	}{
		"gliding":          {func(*runner) {}, []int{12, 12, 12, 12, 16, 20, 24, 28, 32, 36, 40, 44}},
		"a slower display": {func(r *runner) { r.interval = 80 * ms / 3 }, []int{12, 16, 32}},
		"no known refresh": {func(r *runner) { r.interval = 0 }, []int{12, 24, 36, 48}},
		"a cut": {
			func(r *runner) { inStep3(r, (*engine.Engine).Cut) },
			[]int{12, 12, 12, 12, 16, 20, 36, 36, 36, 36, 40, 44},
		},
		"turned off": {
			func(r *runner) { inStep3(r, func(e *engine.Engine) { e.Window.Interpolate = false }) },
			[]int{12, 12, 12, 12, 16, 20, 36, 48},
		},
		"a screenshot": {
			func(r *runner) {
				inStep3(r, func(e *engine.Engine) {
					shot, err := e.Screenshot()
					must(t, err)
					r.places = append(r.places, -slices.Index(shot.Pix, 255)/4)
				})
			},
			[]int{12, 12, 12, 12, 16, 20, -36, 24, 28, 32, 36, 40, 44},
		},
	} {
		r := &runner{dot: newDot(t), desk: &desk{quitAt: 75 * ms}, t: t, interval: 20 * ms / 3}
		r.interval++ // so that three frames are no less than a step
		c.setUp(r)
		must(t, start(t, r, engine.Options{Host: r, Clock: r, StepsPerSecond: 50, Window: engine.Window{Interpolate: true}}).Run())
		if !slices.Equal(r.places, c.want) {
			t.Errorf("%s: the frames had the dot at %v, want %v", name, r.places, c.want)
		}
	}
}

func TestStepIsExactWhateverTheWindowAsks(t *testing.T) {
	e := start(t, newDot(t), engine.Options{Window: engine.Window{Interpolate: true}})
	must(t, e.Step(5))
	wantDotAt(t, e, 5)
}

func TestAFastDisplayGetsAFrameARefresh(t *testing.T) {
	d, g := newPacedDesk(144, 10*time.Second), newDot(t)
	must(t, start(t, g, engine.Options{Host: d, Clock: d, Window: engine.Window{Interpolate: true}}).Run())
	if g.steps != 600 || d.shown != 1440 {
		t.Errorf("%d steps and %d frames", g.steps, d.shown)
	}
}
