// Arena is a twin-stick shooter for one or two players. docs/action-games.md has its controls.
package main

import (
	"flag"
	"log"

	"github.com/multiplane2d/multiplane/cmd/examples/arena/game"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window"
)

func main() {
	options := engine.Options{Window: engine.Window{Title: "Arena", Scaling: engine.Proportional}}
	options.AddFlags(flag.CommandLine)
	flag.Parse()
	g, err := game.New()
	if err == nil {
		err = window.Run(g, options)
	}
	if err != nil {
		log.Fatal(err)
	}
}
