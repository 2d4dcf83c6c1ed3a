// Package agsview is the games behind "multiplane ags": a [Walk] about the rooms
// of an Adventure Game Studio project, and a [Still] of one of them.
package agsview

import (
	"errors"
	"fmt"
	"image/color"
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/gameobj/ags"
	"github.com/multiplane2d/multiplane/render"
)

var black = color.NRGBA{A: 255}

// StartingRoom returns the room where the player starts. Scripts often move the
// player out of a room that does not exist, so it falls back on the first one.
func StartingRoom(project *ags.Project) (int, error) {
	rooms := project.Rooms()
	if len(rooms) == 0 {
		return 0, errors.New("the project has no rooms")
	}
	if project.Player >= 0 && slices.Contains(rooms, project.Characters[project.Player].Room) {
		return project.Characters[project.Player].Room, nil
	}
	return rooms[0], nil
}

// Still is a whole room at its own size, as AGS would first draw it.
type Still struct {
	sys    *drawable.System
	screen drawable.Screen
}

// NewStill stages a room with its objects and the characters who start there.
func NewStill(project *ags.Project, room int) (*Still, error) {
	sys := drawable.NewSystem()
	stage, err := project.Stage(sys, room)
	if err != nil {
		return nil, err
	}
	size := stage.Room.Bounds().Size()
	if err := render.CheckOutputSize(size.X, size.Y); err != nil {
		return nil, fmt.Errorf("room %d: %w", room, err)
	}
	return &Still{sys, drawable.Screen{Width: size.X, Height: size.Y, Background: black}}, nil
}

// Update implements [engine.Game]. Nothing moves.
func (*Still) Update(*engine.Engine) error { return nil }

// Scene implements [engine.Game].
func (s *Still) Scene() (*drawable.System, drawable.Screen) { return s.sys, s.screen }
