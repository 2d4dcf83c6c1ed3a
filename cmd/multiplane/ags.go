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
	screen := flags.Bool("screen", false, "with -o, save the game's screen with its GUIs in place of the whole room")

	show := func(dir string) error {
		if info, err := os.Stat(dir); err == nil && !info.IsDir() {
			return errors.New("this is a file: name the project's folder")
		}
		project, err := ags.Open(os.DirFS(dir))
		if err != nil {
			return err
		}
		if !flags.Changed("room") {
			*room = project.StartingRoom()
		}
		if missing := len(project.MissingSprites()); missing > 0 {
			c.complain(fmt.Errorf("%s: there is no acsprset.spr, and %d of %d sprites have no source image either, so they are left out",
				dir, missing, missing+len(project.Sprites())))
		}
		if flags.Changed("output") {
			newStill := agsview.NewStill
			if *screen {
				newStill = agsview.NewScreen
			}
			still, err := newStill(project, *room)
			if err != nil {
				return err
			}
			return photograph(c, still, *options, 1, *output)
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
		if *screen && !flags.Changed("output") {
			return usageError("--screen needs -o")
		}
		if flags.Changed("output") {
			if err := checkPicturePath(*output); err != nil {
				return err
			}
		}
		if err := show(dir); err != nil {
			return fmt.Errorf("%s: %w", dir, err)
		}
		return nil
	}
}
