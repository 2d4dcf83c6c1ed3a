package main

import (
	"cmp"
	"errors"

	"github.com/spf13/pflag"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/demo"
	"github.com/multiplane2d/multiplane/engine/window"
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

	return func(string) error {
		if flags.Changed("frames") && *frames < 1 {
			return usageError("--frames must be at least 1")
		}
		game, err := demo.New()
		if err != nil {
			return err
		}
		if flags.Changed("output") {
			return photograph(game, *options, cmp.Or(*frames, demoFrames), *output)
		}
		options.Window.Title = "Multiplane"
		noWindow := play(c, game, *options, demo.Help, *frames)
		if !errors.Is(noWindow, window.ErrNoDisplay) {
			return noWindow
		}
		if err := photograph(game, *options, cmp.Or(*frames, demoFrames), demoFile); err != nil {
			return err
		}
		c.say("Saved %s, as there is %v", demoFile, noWindow)
		return nil
	}
}
