package main

import (
	"flag"

	"github.com/spf13/pflag"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/render/safefile"
)

// engineOptions adds --renderer and the flags for nodes, and returns the options that they set.
func engineOptions(c console, flags *pflag.FlagSet) *engine.Options {
	o := &engine.Options{Host: window.Offscreen{}, Report: c.complain, Node: newDialer(flags).dial}
	standard := flag.NewFlagSet("", flag.ContinueOnError)
	o.AddFlags(standard)
	flags.AddGoFlagSet(standard)
	return o
}

// windowed is a game with what the command adds to it in a window.
type windowed struct {
	engine.Game
	greet        func() // called once the window is sure to open
	steps, limit int    // with a limit of 0 the game goes on until the player quits
}

func (w *windowed) Update(e *engine.Engine) error {
	switch w.steps {
	case 0:
		w.greet()
	case w.limit:
		return engine.ErrQuit
	}
	w.steps++
	if e.Input.Pressed(engine.KeyF11) {
		e.Window.Fullscreen = !e.Window.Fullscreen
	}
	return w.Game.Update(e)
}

// play runs game in a window, for a number of steps or, if that is 0, to its end.
func play(c console, game engine.Game, o engine.Options, controls string, steps int) error {
	greet := func() { c.say("%s; F11: fullscreen", controls) }
	return window.Run(&windowed{Game: game, greet: greet, limit: steps}, o)
}

// photograph runs game for a number of steps with no display, and saves the last frame.
func photograph(c console, game engine.Game, o engine.Options, steps int, path string) error {
	if err := checkPicturePath(path); err != nil {
		return err
	}
	e, err := engine.New(game, o)
	if err != nil {
		return err
	}
	defer e.Close()
	if err := e.Step(steps); err != nil {
		return err
	}
	picture, err := lastFrameAsPNG(e, game)
	if err != nil {
		return err
	}
	return write(c.out, safefile.File{Path: path, Data: picture})
}
