package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/spf13/pflag"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/demo"
	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/render"
)

// With no window and no flags, the demo saves this frame to this file.
const (
	demoFrames = 120
	demoFile   = "demo.png"
)

func defineDemo(c console, flags *pflag.FlagSet) func(string) error {
	options := engineOptions(c, flags)
	frames := flags.Int("frames", 0, "stop after `N` frames (default: 120 with no window)")
	output := flags.StringP("output", "o", "", "save the last frame to this PNG `file` and open no window")
	scale := flags.Int("scale", 1, "draw the saved picture `N` times as large")

	return func(string) error {
		if most := render.MaxOutputSide / demo.Width; *scale < 1 || *scale > most {
			return usageError(fmt.Sprintf("--scale must be from 1 to %d", most))
		}
		if flags.Changed("frames") && *frames < 1 {
			return usageError("--frames must be at least 1")
		}
		game, err := demo.New()
		if err != nil {
			return err
		}
		if flags.Changed("output") {
			return photograph(c, enlarged{game, *scale}, *options, cmp.Or(*frames, demoFrames), *output)
		}
		options.Window.Title = "Multiplane"
		noWindow := play(c, game, *options, demo.Help, *frames)
		if !errors.Is(noWindow, window.ErrNoDisplay) {
			return noWindow
		}
		if err := photograph(c, enlarged{game, *scale}, *options, cmp.Or(*frames, demoFrames), demoFile); err != nil {
			return err
		}
		c.say("Saved %s, as there is %v", demoFile, noWindow)
		return nil
	}
}

// enlarged is a game drawn a whole number of times as large.
type enlarged struct {
	engine.Game
	times int
}

func (g enlarged) Scene() (*drawable.System, drawable.Screen) {
	sys, screen := g.Game.Scene()
	large := screen
	large.Width, large.Height, large.Views = screen.Width*g.times, screen.Height*g.times, slices.Clone(screen.Views)
	for i, v := range screen.Views {
		port := cmp.Or(v.Viewport, image.Rect(0, 0, screen.Width, screen.Height))
		middle := port.Min.Add(port.Max)
		v.Center = drawable.At(screen.ToWorld(v, float64(middle.X)/2, float64(middle.Y)/2))
		v.Viewport = image.Rectangle{Min: port.Min.Mul(g.times), Max: port.Max.Mul(g.times)}
		v.Zoom = drawable.Times(v.Zoom.Value() * float64(g.times))
		large.Views[i] = v
	}
	return sys, large
}
