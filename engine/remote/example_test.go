package remote_test

import (
	"fmt"
	"image/color"
	"log"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/remote"
	"github.com/multiplane2d/multiplane/render"
)

func Example() {
	node, err := remote.Listen("127.0.0.1:0") // as a rule, in another process
	if err != nil {
		log.Fatal(err)
	}
	defer node.Close()

	client, err := remote.Dial(node.Addr())
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()

	frame, err := drawable.NewSystem().Frame(drawable.Screen{Width: 64, Height: 48, Background: color.NRGBA{B: 255, A: 255}})
	if err != nil {
		log.Fatal(err)
	}
	shot, err := render.Screenshot(client, frame)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(shot.At(10, 10))
	// Output: {0 0 255 255}
}
