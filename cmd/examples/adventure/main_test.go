package main

import (
	"testing"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/render/testenv"
)

func TestLeaveAndRestore(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	g, err := newGame(testenv.Data(t, "data", "ags", "tumbleweed"))
	check(err)
	defer g.Close()
	e, err := engine.New(g, engine.Options{})
	check(err)
	defer e.Close()
	tap := func(b engine.Button, x, y int) {
		e.Input.MoveMouse(float64(x), float64(y), true)
		e.Input.Press(b)
		check(e.Step(1))
		e.Input.Release(b)
		check(e.Step(1))
	}
	tap(engine.KeyF5, 0, 0)
	tap(engine.MouseRight, 160, 135)
	if !g.Dialog.Open() {
		t.Fatalf("a right click on %+v offers nothing", g.At(160, 135))
	}
	tap(engine.MouseLeft, 20, g.Dialog.Bounds.Min.Y+4)
	check(e.Step(120))
	if g.RoomNumber() != 2 || g.Busy() {
		t.Fatalf("in room %d after choosing to go", g.RoomNumber())
	}
	tap(engine.KeyF7, 0, 0)
	if g.RoomNumber() != 1 || g.Player.Room() != g.Room {
		t.Errorf("in room %d after restoring", g.RoomNumber())
	}
}
