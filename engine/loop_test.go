package engine_test

import (
	"errors"
	"image"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/render"
)

// desk is a display with a clock of its own, whose player quits at a given time.
type desk struct {
	host
	now, slept, quitAt time.Duration
	showTakes          func(shown int) time.Duration
	hidden             bool
	polls, shown       int
}

func (d *desk) Now() time.Time        { return time.Unix(0, 0).Add(d.now) }
func (d *desk) Sleep(t time.Duration) { d.now, d.slept = d.now+t, d.slept+t }

func (d *desk) Poll(*engine.Input) engine.DisplayState {
	d.polls++
	return engine.DisplayState{Size: image.Pt(640, 480), Hidden: d.hidden, Closed: d.now >= d.quitAt}
}

func (d *desk) Show(render.Renderer, *render.Frame, image.Point, engine.Window) error {
	d.shown++
	if d.showTakes != nil {
		d.now += d.showTakes(d.shown)
	}
	return nil
}

func (d *desk) options() engine.Options { return engine.Options{Host: d, Clock: d, StepsPerSecond: 50} }

func TestPace(t *testing.T) {
	const ms = time.Millisecond
	always := func(d time.Duration) func(int) time.Duration { return func(int) time.Duration { return d } }
	for name, c := range map[string]struct {
		desk         desk
		steps, shown int
		slept        time.Duration
	}{
		"fast":      {desk{showTakes: always(5 * ms)}, 50, 50, 750 * ms},
		"minimised": {desk{hidden: true}, 50, 0, 1000 * ms},
		"half rate": {desk{showTakes: always(40 * ms)}, 49, 25, 0},
		"too slow":  {desk{showTakes: always(250 * ms)}, 1 + 3*6, 4, 0},
		"one stall": {desk{showTakes: func(n int) time.Duration { return map[int]time.Duration{1: 500 * ms}[n] }}, 1 + 6 + 24, 26, 500 * ms},
	} {
		d, g := &c.desk, newDot(t)
		d.quitAt = time.Second
		must(t, start(t, g, d.options()).Run())
		if g.steps != c.steps || d.shown != c.shown || d.slept != c.slept || d.polls > g.steps+1 {
			t.Errorf("%s: %d steps, %d shown, %d polls, slept %v; want %d, %d and %v", name, g.steps, d.shown, d.polls, d.slept, c.steps, c.shown, c.slept)
		}
	}
}

func TestRunEnds(t *testing.T) {
	broken := errors.New("broken")
	for returned, want := range map[error]error{engine.ErrQuit: nil, broken: broken} {
		d, g := &desk{quitAt: time.Hour}, newDot(t)
		g.during = func(e *engine.Engine) error {
			if e.Time() != d.now || e.WindowSize() != image.Pt(640, 480) {
				t.Errorf("at %v the game's time is %v and its window %v", d.now, e.Time(), e.WindowSize())
			}
			if e.Time() < time.Second {
				return nil
			}
			return returned
		}
		if err := start(t, g, d.options()).Run(); !errors.Is(err, want) || g.steps != 51 {
			t.Errorf("after %d steps Run returned %v, want %v", g.steps, err, want)
		}
	}
}

func TestRunWithNoDisplay(t *testing.T) {
	clock, g := &desk{}, newDot(t)
	g.during = func(*engine.Engine) error { return map[int]error{61: engine.ErrQuit}[g.steps] }
	e := start(t, g, engine.Options{Clock: clock})
	must(t, e.Run())
	if clock.now.Round(time.Millisecond) != time.Second || e.Stats().Drawn != 1 {
		t.Errorf("60 steps took %v and drew %+v", clock.now, e.Stats())
	}
}
