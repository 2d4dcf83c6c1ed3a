package workload_test

import (
	"fmt"
	"image"
	"log"

	"github.com/multiplane2d/multiplane/cmd/internal/workload"
)

func Example() {
	bunnies := workload.Main()[0]
	scene, err := bunnies.New(workload.Options{Size: image.Pt(320, 180), Count: 0.01})
	if err != nil {
		log.Fatal(err)
	}
	peer, err := workload.NewGoDraw(scene)
	if err != nil {
		log.Fatal(err)
	}

	scene.Seek(10)
	peer.Prepare()
	peer.Draw() // the part to time

	picture := scene.NewPicture()
	peer.Read(picture)
	difference, err := workload.Judge(scene, picture, workload.Subpixel)
	fmt.Println(scene.Name, scene.Moving(), difference.Wrong, err)
	// Output: bunnies 100 0 <nil>
}
