// Firstwindow opens a window in which a turning square follows the mouse.
package main

import (
	"log"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window"
)

type game struct {
	sys *drawable.System
	box drawable.ID
}

func (g game) Update(e *engine.Engine) error {
	x, y, _ := e.Input.Mouse()
	return g.sys.Set(g.box, drawable.Props{X: x, Y: y, OriginX: 0.5, OriginY: 0.5, Rotation: 90 * e.Time().Seconds(), Color: drawable.RGB(255, 160, 0)})
}

func (g game) Scene() (*drawable.System, drawable.Screen) {
	return g.sys, drawable.Screen{Width: 320, Height: 200}
}

func main() {
	sys := drawable.NewSystem()
	g := game{sys, sys.Acquire()}
	if err := sys.SetShape(g.box, drawable.Rect{Width: 40, Height: 40}); err != nil {
		log.Fatal(err)
	}
	if err := window.Run(g, engine.Options{Window: engine.Window{Title: "First window"}}); err != nil {
		log.Fatal(err)
	}
}
