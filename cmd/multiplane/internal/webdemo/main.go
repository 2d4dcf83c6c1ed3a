// Webdemo is the demo with nothing else of the multiplane command, which keeps its web page small.
package main

import (
	"flag"
	"log"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/demo"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window"
)

func main() {
	var options engine.Options
	options.AddFlags(flag.CommandLine)
	flag.Parse()

	game, err := demo.New()
	if err != nil {
		log.Fatal(err)
	}
	if err := window.Run(game, options); err != nil {
		log.Fatal(err)
	}
}
