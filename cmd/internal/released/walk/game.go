// game.go

package main

import (
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/gameobj"
)

type game struct {
	sys  *drawable.System
	room *gameobj.Room
	hero *gameobj.Character
}

func newGame() (*game, error) {
	sys := drawable.NewSystem()
	room, err := gameobj.NewRoom(sys, scenery())
	if err != nil {
		return nil, err
	}
	room.Areas[1] = gameobj.Area{TopZoom: 60, BottomZoom: 110} // smaller in the distance

	var poses []drawable.Image // standing, and then the walk
	for _, stride := range []int{0, 2, 4, 2, 0} {
		pose, err := room.AddImage(figure(stride))
		if err != nil {
			return nil, err
		}
		poses = append(poses, pose)
	}
	walk := gameobj.NewLoop(120*time.Millisecond, poses...)
	hero := gameobj.NewCharacter(gameobj.View{gameobj.Right: walk, gameobj.Left: walk.Mirrored()}, 60, 180)
	return &game{sys, room, hero}, room.Add(hero)
}

func (g *game) Update(e *engine.Engine) error {
	if x, y, inside := e.Input.Mouse(); inside && e.Input.Pressed(engine.MouseLeft) {
		g.hero.WalkTo(x, y)
	}
	if e.Input.Pressed(engine.KeyF3) {
		e.Overlay.On = !e.Overlay.On
	}
	return g.room.Update(e.StepTime())
}

func (g *game) Scene() (*drawable.System, drawable.Screen) {
	return g.sys, drawable.Screen{Width: 320, Height: 200}
}
