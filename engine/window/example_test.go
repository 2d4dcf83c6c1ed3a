package window_test

import (
	"flag"
	"log"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window"
)

type follower struct {
	sys *drawable.System
	box drawable.ID
}

func (g follower) Update(e *engine.Engine) error {
	x, y, _ := e.Input.Mouse()
	return g.sys.Set(g.box, drawable.Props{X: x, Y: y, Rotation: 90 * e.Time().Seconds()})
}

func (g follower) Scene() (*drawable.System, drawable.Screen) {
	return g.sys, drawable.Screen{Width: 320, Height: 200}
}

// A square turns about the pointer.
func Example() {
	options := engine.Options{Window: engine.Window{Title: "First window"}}
	options.AddFlags(flag.CommandLine)
	flag.Parse()

	sys := drawable.NewSystem()
	game := follower{sys, sys.Acquire()}
	if err := sys.SetShape(game.box, drawable.Rect{Width: 16, Height: 16}); err != nil {
		log.Fatal(err)
	}
	if err := window.Run(game, options); err != nil {
		log.Fatal(err)
	}
}
