// main.go

package main

import (
	"flag"
	"log"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window"
)

func main() {
	options := engine.Options{Window: engine.Window{Title: "Walk"}}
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
