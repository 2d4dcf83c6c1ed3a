package channel_test

import (
	"fmt"
	"log"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/channel"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

func Example() {
	shared, err := channel.New(software.New(), software.New(), software.New())
	if err != nil {
		log.Fatal(err)
	}
	defer shared.Close()

	view := shared.Views()[0]
	view.SetRequired(render.CapTransforms)
	if err := view.SetDesired(render.CapLinearFilter | render.CapColorEffects); err != nil {
		log.Fatal(err)
	}
	shared.Channels()[1].SetMask(render.CapsDrawing &^ render.CapLinearFilter)
	shared.Channels()[2].SetMask(render.CapsDrawing &^ render.CapTransforms)

	frame, err := drawable.NewSystem().Frame(drawable.Screen{Width: 320, Height: 200})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := shared.Draw(frame); err != nil {
		log.Fatal(err)
	}
	fmt.Println("consensus:", view.Consensus())
	for _, s := range shared.AppendStatus(nil) {
		fmt.Println(s.Channel.Name, s.State, s.Region)
	}
	// Output:
	// consensus: transforms, color-effects
	// channel 1 running (0,0)-(320,100)
	// channel 2 running (0,100)-(320,200)
	// channel 3 lacking (0,0)-(0,0)
}
