// Package agsview is the games behind "multiplane ags": a [Walk] about the rooms
// of an Adventure Game Studio project, and a [Still] of one of them.
package agsview

import (
	"fmt"
	"image/color"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/gameobj/ags"
	"github.com/multiplane2d/multiplane/render"
)

// Still is a picture of a project as AGS would first draw it.
type Still struct {
	sys    *drawable.System
	screen drawable.Screen
}

// NewScreen shows the game's screen in a room, with the GUIs that start visible.
func NewScreen(project *ags.Project, room int) (*Still, error) {
	stage, err := project.Stage(drawable.NewSystem(), room)
	if err == nil {
		err = stage.Update(0)
	}
	if err != nil {
		return nil, err
	}
	sys, screen := stage.Scene()
	return &Still{sys, screen}, nil
}

// NewStill shows a whole room at its own size, with its objects and the characters who start there.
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
	view := drawable.View{Layers: []drawable.ID{stage.Room.Layer()}}
	return &Still{sys, drawable.Screen{Width: size.X, Height: size.Y, Background: color.NRGBA{A: 255}, Views: []drawable.View{view}}}, nil
}

// Update implements [engine.Game]. Nothing moves.
func (*Still) Update(*engine.Engine) error { return nil }

// Scene implements [engine.Game].
func (s *Still) Scene() (*drawable.System, drawable.Screen) { return s.sys, s.screen }
