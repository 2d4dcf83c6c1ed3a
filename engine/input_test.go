package engine_test

import (
	"fmt"
	"math"
	"strings"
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

func TestEveryTapOfABurstIsSeen(t *testing.T) {
	burst := func(press, release func()) {
		for range 3 {
			press()
			release()
		}
	}
	got := watch(t, func(in *engine.Input) string {
		return fmt.Sprint(in.Pressed(engine.KeySpace), in.Gamepad(0).Pressed(engine.PadA))
	}, func(in *engine.Input) {
		burst(func() { in.Press(engine.KeySpace) }, func() { in.Release(engine.KeySpace) })
		burst(func() { in.Gamepad(0).Press(engine.PadA) }, func() { in.Gamepad(0).Release(engine.PadA) })
	}, nothing, nothing, nothing)
	if want := strings.Repeat("[true true]", 3) + "[false false]"; got != want {
		t.Errorf("%s, want %s", got, want)
	}
}

func TestAShortcutKeepsItsModifier(t *testing.T) {
	got := watch(t, func(in *engine.Input) string {
		return fmt.Sprint(in.Down(engine.KeyLeftControl), in.Pressed(engine.KeyS))
	}, func(in *engine.Input) {
		in.Press(engine.KeyLeftControl)
	}, func(in *engine.Input) {
		in.Press(engine.KeyS)
		in.Release(engine.KeyLeftControl)
	}, nothing)
	if want := "[true false][true true][false false]"; got != want {
		t.Errorf("%s, want %s", got, want)
	}
}

func TestEditingKeepsItsOrderAndRepeats(t *testing.T) {
	var line []rune
	got := watch(t, func(in *engine.Input) string {
		line = append(line, in.Text()...)
		if in.Repeated(engine.KeyBackspace) {
			line = line[:len(line)-1]
		}
		return fmt.Sprint(string(line), " ", in.Pressed(engine.KeyBackspace))
	}, func(in *engine.Input) {
		in.Type("abc")
		in.Press(engine.KeyBackspace)
	}, nothing, func(in *engine.Input) {
		in.Repeat(engine.KeyBackspace)
		in.Release(engine.KeyBackspace)
		in.Type("x")
		in.Repeat(engine.KeyBackspace) // it is no longer held
	}, nothing)
	if want := "[ab true][ab false][a false][ax false]"; got != want {
		t.Errorf("%s, want %s", got, want)
	}
}

func TestTextInput(t *testing.T) {
	g := newDot(t)
	e := start(t, g, engine.Options{})
	for _, c := range []struct {
		mode         engine.TextInput
		reads, wants bool
		text         string
	}{
		{engine.TextWhenRead, true, true, "w"}, {engine.TextWhenRead, false, false, ""},
		{engine.TextOn, false, true, ""}, {engine.TextOff, true, false, ""},
	} {
		text := ""
		g.during = func(e *engine.Engine) error {
			if c.reads {
				text = string(e.Input.Text())
			}
			return nil
		}
		e.Window.TextInput = c.mode
		e.Input.Type("w")
		must(t, e.Step(1))
		if text != c.text || e.Input.WantsText() != c.wants {
			t.Errorf("%+v: read %q, and WantsText is %v", c, text, e.Input.WantsText())
		}
	}
}

func TestAStickKeepsItsAngle(t *testing.T) {
	var pad engine.Gamepad
	for _, stick := range [][2]engine.Axis{{engine.LeftStickX, engine.LeftStickY}, {engine.RightStickX, engine.RightStickY}} {
		for distance, strength := range map[float64]float64{0.14: 0, 0.32: 0.2, 1: 1, 1.3: 1} {
			for degrees := range 360 {
				sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
				pad.Move(stick[0], distance*cos)
				pad.Move(stick[1], distance*sin)
				if x, y := pad.Axis(stick[0]), pad.Axis(stick[1]); math.Hypot(x-strength*cos, y-strength*sin) > 1e-9 {
					t.Fatalf("%v at %d degrees and %v from its middle reads %v, %v", stick, degrees, distance, x, y)
				}
			}
		}
	}
}

func TestButtonsPrintAsTheirNames(t *testing.T) {
	got := fmt.Sprint(engine.KeyA, engine.Key0, engine.KeypadEnter, engine.KeyRightMeta, engine.MouseForward,
		engine.Button(300), engine.Button(60000), engine.PadRight, engine.PadButton(99), engine.RightTrigger)
	if want := "KeyA Key0 KeypadEnter KeyRightMeta MouseForward Button(300) Button(60000) PadRight PadButton(99) RightTrigger"; got != want {
		t.Errorf("%s, want %s", got, want)
	}
	for b := engine.KeyA; b <= engine.KeypadPeriod; b++ {
		if unused := engine.KeyBackslash + 1; b != unused && !strings.HasPrefix(b.String(), "Key") {
			t.Errorf("%v has no name", b)
		}
	}
}
