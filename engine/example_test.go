package engine_test

import (
	"fmt"
	"log"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
)

type slider struct {
	sys *drawable.System
	box drawable.ID
	x   float64
}

func (g *slider) Update(e *engine.Engine) error {
	if e.Input.Down(engine.KeyRight) {
		g.x++
	}
	return g.sys.Set(g.box, drawable.Props{X: g.x, Color: drawable.RGB(255, 128, 0)})
}

func (g *slider) Scene() (*drawable.System, drawable.Screen) {
	return g.sys, drawable.Screen{Width: 320, Height: 200}
}

// A game is played and looked at with no display.
func Example() {
	sys := drawable.NewSystem()
	game := &slider{sys: sys, box: sys.Acquire()}
	if err := sys.SetShape(game.box, drawable.Rect{Width: 8, Height: 8}); err != nil {
		log.Fatal(err)
	}
	e, err := engine.New(game, engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer e.Close()

	e.Input.Press(engine.KeyRight)
	if err := e.Step(60); err != nil {
		log.Fatal(err)
	}
	shot, err := e.Screenshot()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(e.Time(), shot.At(59, 0), shot.At(60, 0))
	// Output: 1s {0 0 0 0} {255 128 0 255}
}
