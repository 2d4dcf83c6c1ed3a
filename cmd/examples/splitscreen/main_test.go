package main

import (
	"bytes"
	"testing"

	"github.com/multiplane2d/multiplane/engine"
)

func TestEachPlayerHasACamera(t *testing.T) {
	// halves returns the two views after one player has held some keys.
	halves := func(keys ...engine.Button) (top, bottom []byte) {
		g, err := newGame()
		if err != nil {
			t.Fatal(err)
		}
		g.players[1].x = 4000 // out of the other's sight
		e, err := engine.New(g, engine.Options{Report: func(err error) { t.Error(err) }})
		if err != nil {
			t.Fatal(err)
		}
		defer e.Close()
		for _, key := range keys {
			e.Input.Press(key)
		}
		if err := e.Step(60); err != nil {
			t.Fatal(err)
		}
		shot, err := e.Screenshot()
		if err != nil {
			t.Fatal(err)
		}
		return shot.Pix[:half*shot.Stride], shot.Pix[half*shot.Stride:]
	}
	idleTop, idleBottom := halves()
	if top, bottom := halves(engine.KeyD, engine.KeyW); bytes.Equal(top, idleTop) || !bytes.Equal(bottom, idleBottom) {
		t.Error("W and D should change the top view alone")
	}
	if top, bottom := halves(engine.KeyLeft, engine.KeyUp); !bytes.Equal(top, idleTop) || bytes.Equal(bottom, idleBottom) {
		t.Error("the arrow keys should change the bottom view alone")
	}
}
