package engine_test

import (
	"fmt"
	"testing"

	"github.com/multiplane2d/multiplane/engine"
)

// watch runs one step after each feed and returns what see made of each.
func watch(t *testing.T, see func(*engine.Input) string, feeds ...func(*engine.Input)) (seen string) {
	g := newDot(t)
	g.during = func(e *engine.Engine) error {
		seen += "[" + see(&e.Input) + "]"
		return nil
	}
	e := start(t, g, engine.Options{})
	for _, feed := range feeds {
		feed(&e.Input)
		must(t, e.Step(1))
	}
	return seen
}

func nothing(*engine.Input) {}

type buttons[B any] interface {
	Press(B)
	Release(B)
	Down(B) bool
	Pressed(B) bool
	Released(B) bool
}

func testEdges[B any](t *testing.T, b B, of func(*engine.Input) buttons[B]) {
	see := func(in *engine.Input) (s string) {
		for i, on := range []bool{of(in).Pressed(b), of(in).Down(b), of(in).Released(b)} {
			if on {
				s += "PDR"[i : i+1]
			}
		}
		return s
	}
	press := func(in *engine.Input) { of(in).Press(b) }
	release := func(in *engine.Input) { of(in).Release(b) }
	tap := func(in *engine.Input) { press(in); release(in) }
	if got, want := watch(t, see, press, nothing, press, release, release, tap, nothing), "[PD][D][D][R][][PDR][]"; got != want {
		t.Errorf("button %v: %s, want %s", b, got, want)
	}
}

func TestEdges(t *testing.T) {
	for _, b := range []engine.Button{engine.KeyA, engine.MouseForward} {
		testEdges(t, b, func(in *engine.Input) buttons[engine.Button] { return in })
	}
	testEdges(t, engine.PadRight, func(in *engine.Input) buttons[engine.PadButton] { return in.Gamepad(engine.MaxGamepads - 1) })
}

func TestTextAndWheelLastOneStep(t *testing.T) {
	got := watch(t, func(in *engine.Input) string {
		wheelX, wheelY := in.Wheel()
		x, y, inside := in.Mouse()
		return fmt.Sprint(string(in.Text()), wheelX, wheelY, x, y, inside)
	}, func(in *engine.Input) {
		in.Type("né")
		in.Type("e")
		in.Scroll(0, 1)
		in.Scroll(-1, 2)
		in.MoveMouse(3.5, 4, true)
	}, nothing)
	if want := "[née-1 3 3.5 4 true][0 0 3.5 4 true]"; got != want {
		t.Errorf("%s, want %s", got, want)
	}
}

func TestAxis(t *testing.T) {
	var pad engine.Gamepad
	for position, want := range map[float64]string{0.1: "0.00", -0.15: "0.00", 0.575: "0.50", -1.01: "-1.00", 1: "1.00"} {
		pad.Move(engine.LeftStickY, position)
		if got := fmt.Sprintf("%.2f", pad.Axis(engine.LeftStickY)); got != want {
			t.Errorf("at %v the axis is %s, want %s", position, got, want)
		}
	}
}

func TestUnknownInputIsIgnored(t *testing.T) {
	var in engine.Input
	in.Press(60000)
	in.Gamepad(-1).Connect()
	in.Gamepad(0).Press(200)
	in.Gamepad(0).Move(200, 1)
	if in.Down(60000) || in.Gamepad(-1).Connected() || in.Gamepad(engine.MaxGamepads).Connected() || in.Gamepad(0).Down(200) || in.Gamepad(0).Axis(200) != 0 {
		t.Error("input that does not exist was seen")
	}
}
