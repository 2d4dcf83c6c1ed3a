package game

import (
	"bytes"
	"errors"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/render/rendertest"
)

// session is a game with no display.
type session struct {
	*Game
	e *engine.Engine
	t *testing.T
}

func start(t *testing.T) session {
	g, err := New()
	if err != nil {
		t.Fatal(err)
	}
	e, err := engine.New(g, engine.Options{Report: func(err error) { t.Error(err) }})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = e.Close() })
	return session{g, e, t}
}

// hold holds some buttons for a number of steps, and lets go of them for one more.
func (s session) hold(steps int, buttons ...engine.Button) {
	s.t.Helper()
	for _, b := range buttons {
		s.e.Input.Press(b)
	}
	err := s.e.Step(steps)
	for _, b := range buttons {
		s.e.Input.Release(b)
	}
	if err := errors.Join(err, s.e.Step(1)); err != nil {
		s.t.Fatal(err)
	}
}

func (s session) screenshot() *image.RGBA {
	s.t.Helper()
	shot, err := s.e.Screenshot()
	if err != nil {
		s.t.Fatal(err)
	}
	return shot
}

func TestScreenshots(t *testing.T) {
	s := start(t)
	s.hold(50, engine.KeyA, engine.KeyW)
	s.hold(110)
	s.e.Input.MoveMouse(100, 120, true)
	s.hold(50, engine.MouseLeft)
	rendertest.AssertImage(t, s.screenshot(), "testdata/play.png")

	for _, key := range []engine.Button{engine.KeyEscape, engine.KeyDown, engine.KeyEnter} {
		s.hold(1, key)
	}
	paused := s.screenshot()
	rendertest.AssertImage(t, paused, "testdata/paused.png")
	s.hold(20, engine.KeyD, engine.KeySpace)
	if !bytes.Equal(paused.Pix, s.screenshot().Pix) {
		t.Error("the game goes on under its menu")
	}

	s.hold(1, engine.KeyEscape)
	s.hold(40, engine.KeyRight, engine.KeyPeriod, engine.KeySpace)
	rendertest.AssertImage(t, s.screenshot(), "testdata/split.png")
}

func TestAGamepadPlaysAndQuits(t *testing.T) {
	s := start(t)
	pad, player := s.e.Input.Gamepad(0), s.ships[0]
	pad.Connect()
	pad.Move(engine.LeftStickY, -1)
	pad.Move(engine.RightStickX, -1)
	s.hold(60)
	if player.y != 234 || player.angle != 180 || s.Bolts.Len() == 0 {
		t.Errorf("the ship is at %v and faces %v with %d bolts, want it firing left from the hole's edge", player.y, player.angle, s.Bolts.Len())
	}
	for _, b := range []engine.PadButton{engine.PadStart, engine.PadUp} {
		pad.Press(b)
		pad.Release(b)
		s.hold(1)
	}
	pad.Press(engine.PadA)
	if err := s.e.Step(1); !errors.Is(err, engine.ErrQuit) {
		t.Errorf("choosing Quit gives %v", err)
	}
}

func TestWavesAreWonAndLost(t *testing.T) {
	s := start(t)
	for _, a := range s.drones {
		s.Bolts.Burst(a.x, a.y, fullHealth)
	}
	s.hold(1)
	if s.wave != 2 {
		t.Errorf("with every drone shot, the wave is %d", s.wave)
	}
	s.Orbs.Burst(s.ships[0].x, s.ships[0].y, fullHealth)
	s.hold(1)
	if s.wave != 1 || s.ships[0].health != fullHealth {
		t.Errorf("after a defeat the wave is %d and the health %d", s.wave, s.ships[0].health)
	}
}

func TestTheGameIsShort(t *testing.T) {
	const mostLines = 300
	here, _ := filepath.Glob("*.go")
	lines := 0
	for _, file := range append(here, "../main.go") {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if file != "game_test.go" {
			lines += bytes.Count(source, []byte("\n"))
		}
	}
	if lines > mostLines {
		t.Errorf("the game has %d lines, and its page promises at most %d", lines, mostLines)
	}
}
