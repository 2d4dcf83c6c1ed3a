// Splitscreen is a race to the right for two players, each with a camera on one world
// of tiles, parallax hills and particles. One flies with W, A and D, the other with the
// arrow keys. F3 shows the debug overlay.
package main

import (
	"errors"
	"flag"
	"image"
	"image/color"
	"log"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window"
)

const width, height, half = 480, 320, height / 2

type game struct {
	sys     *drawable.System
	players [2]player
	views   [2]drawable.View
}

func newGame() (*game, error) {
	g := &game{sys: drawable.NewSystem()}
	g.players = [2]player{
		{left: engine.KeyA, right: engine.KeyD, up: engine.KeyW, color: drawable.RGB(255, 150, 50), x: 300},
		{left: engine.KeyLeft, right: engine.KeyRight, up: engine.KeyUp, color: drawable.RGB(80, 220, 255), x: 340},
	}
	for i := range g.players {
		if err := g.players[i].join(g.sys); err != nil {
			return nil, err
		}
	}
	return g, errors.Join(addGround(g.sys),
		addHills(g.sys, 0.2, drawable.RGB(86, 70, 130)),
		addHills(g.sys, 0.5, drawable.RGB(58, 52, 104)))
}

func (g *game) Update(e *engine.Engine) error {
	if e.Input.Pressed(engine.KeyF3) {
		e.Overlay.On = !e.Overlay.On
	}
	for i := range g.players {
		p := &g.players[i]
		p.move(&e.Input)
		if err := p.push(g.sys); err != nil {
			return err
		}
		// Both views show the same drawables. Each culls, and scrolls the hills, for itself.
		g.views[i] = drawable.View{
			Viewport: image.Rect(0, i*(half+1), width, i*(half+1)+half-1),
			Center:   drawable.At(p.x, p.y-20),
			Snap:     true,
		}
	}
	return nil
}

func (g *game) Scene() (*drawable.System, drawable.Screen) {
	return g.sys, drawable.Screen{Width: width, Height: height, Background: color.NRGBA{R: 150, G: 104, B: 150, A: 255}, Views: g.views[:]}
}

func main() {
	options := engine.Options{Window: engine.Window{Title: "Split screen: W A D against the arrow keys"}}
	options.AddFlags(flag.CommandLine)
	flag.Parse()
	g, err := newGame()
	if err == nil {
		err = window.Run(g, options)
	}
	if err != nil {
		log.Fatal(err)
	}
}
