package engine_test

import (
	"fmt"
	"testing"

	"github.com/multiplane2d/multiplane/engine"
)

func TestOnlyTheFirstFingerIsTheMouse(t *testing.T) {
	g := newDot(t)
	var seen string
	g.during = func(e *engine.Engine) error {
		x, y, _ := e.Input.Mouse()
		seen = fmt.Sprint(e.Input.Touches(), " ", x, y, e.Input.Down(engine.MouseLeft))
		return nil
	}
	e := start(t, g, engine.Options{})
	in := &e.Input
	for _, step := range []struct {
		feed func()
		want string
	}{
		{func() { in.Touch(7, 1, 1, true) }, "[{7 1 1 true true false}] 1 1 true"},
		{func() { in.Touch(8, 5, 0, true); in.Touch(7, 2, 1, true) }, "[{7 2 1 true false false} {8 5 0 true true false}] 2 1 true"},
		{func() { in.Lift(7); in.Lift(99) }, "[{7 2 1 true false true} {8 5 0 true false false}] 2 1 false"},
		{func() { in.Touch(8, 6, 0, true); in.Touch(7, 9, 1, true) }, "[{8 6 0 true false false} {7 9 1 true true false}] 2 1 false"},
		{func() { in.Lift(7); in.Lift(8) }, "[{8 6 0 true false true} {7 9 1 true false true}] 2 1 false"},
		{func() { in.Touch(1, 3, 0, true); in.Lift(1); in.Touch(1, 4, 0, true) }, "[{1 3 0 true true true} {1 4 0 true true false}] 3 0 true"},
		{func() {}, "[{1 4 0 true false false}] 4 0 true"},
	} {
		step.feed()
		must(t, e.Step(1))
		if seen != step.want {
			t.Errorf("step %d saw %s, want %s", g.steps, seen, step.want)
		}
	}
}
