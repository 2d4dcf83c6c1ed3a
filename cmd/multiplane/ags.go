package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/agsview"
	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/gameobj/ags"
)

func defineAGS(c console, flags *pflag.FlagSet) func(string) error {
	options := engineOptions(c, flags)
	room := flags.Int("room", 0, "number `N` of the room (default: where the player starts)")
	output := flags.StringP("output", "o", "", "save the whole room to this PNG `file` and open no window")

	show := func(dir string) error {
		if info, err := os.Stat(dir); err == nil && !info.IsDir() {
			return errors.New("this is a file: name the project's folder")
		}
		project, err := ags.Open(os.DirFS(dir))
		if err == nil && !flags.Changed("room") {
			*room, err = agsview.StartingRoom(project)
		}
		if err != nil {
			return err
		}
		if flags.Changed("output") {
			still, err := agsview.NewStill(project, *room)
			if err != nil {
				return err
			}
			return photograph(still, *options, 1, *output)
		}
		walk, err := agsview.NewWalk(project, *room)
		if err != nil {
			return err
		}
		err = play(c, walk, *options, agsview.Help, 0)
		if errors.Is(err, window.ErrNoDisplay) {
			return fmt.Errorf("%w; -o room.png saves a picture without one", err)
		}
		return err
	}
	return func(dir string) error {
		if err := show(dir); err != nil {
			return fmt.Errorf("%s: %w", dir, err)
		}
		return nil
	}
}
