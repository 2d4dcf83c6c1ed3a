// game_test.go

package main

import (
	"testing"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/render/rendertest"
)

func TestWalk(t *testing.T) {
	g, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	e, err := engine.New(g, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()

	e.Input.MoveMouse(149, 140, true)
	e.Input.Press(engine.MouseLeft)
	if err := e.Step(180); err != nil {
		t.Fatal(err)
	}
	if g.hero.X != 149 || g.hero.Y != 140 {
		t.Errorf("the hero is at %v, %v", g.hero.X, g.hero.Y)
	}
	shot, err := e.Screenshot()
	if err != nil {
		t.Fatal(err)
	}
	rendertest.AssertImage(t, shot, "testdata/behind.png")
}
