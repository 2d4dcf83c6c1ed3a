package menuinput_test

import (
	"errors"
	"image"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/menuinput"
	"github.com/multiplane2d/multiplane/gameobj"
)

// game is a column of buttons, and the name of the last one to be clicked.
type game struct {
	*gameobj.Stage
	clicked string
}

func (g *game) Update(e *engine.Engine) error {
	if aim := menuinput.Work(g.Stage, &e.Input); aim.Clicked {
		g.clicked = aim.Name
	}
	return g.Stage.Update(e.StepTime())
}

func TestEveryDeviceWorksAMenu(t *testing.T) {
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	stage, err := gameobj.NewStage(drawable.NewSystem(), 40, 60)
	check(err)
	gui := gameobj.NewGUI(stage.Bounds(), gameobj.Panel{})
	for row, name := range []string{"a", "b", "c"} {
		button := gameobj.NewButton(image.Rect(0, 20*row, 40, 20*row+20), "")
		button.Name = name
		check(gui.Add(button))
	}
	g := &game{Stage: stage}
	e, err := engine.New(g, engine.Options{})
	check(errors.Join(err, stage.Add(gui)))
	defer e.Close()
	stage.Focus(gui.Controls()[0])

	tap := func(buttons ...engine.Button) {
		for _, b := range buttons {
			e.Input.Press(b)
			check(e.Step(1))
			e.Input.Release(b)
			check(e.Step(1))
		}
	}
	want := func(device, name string) {
		t.Helper()
		if g.clicked != name {
			t.Errorf("%s clicked %q, want %q", device, g.clicked, name)
		}
	}
	tap(engine.KeyDown, engine.KeyTab, engine.KeyEnter)
	want("an arrow and Tab", "c")
	e.Input.Press(engine.KeyLeftShift)
	tap(engine.KeyTab, engine.KeypadEnter)
	want("Shift+Tab", "b")

	pad := e.Input.Gamepad(1)
	pad.Connect()
	pad.Move(engine.LeftStickY, -1)
	check(e.Step(1))
	pad.Press(engine.PadA)
	check(e.Step(1))
	want("the second gamepad", "a")

	e.Input.MoveMouse(5, 45, true)
	tap(engine.MouseLeft)
	want("the mouse", "c")
	if n := testing.AllocsPerRun(10, func() { menuinput.Work(stage, &e.Input) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
