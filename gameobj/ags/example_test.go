package ags_test

import (
	"fmt"
	"log"
	"os"

	"github.com/multiplane2d/multiplane/gameobj/ags"
)

func Example() {
	project, err := ags.Open(os.DirFS("MyGame"))
	if err != nil {
		log.Fatal(err)
	}
	for _, number := range project.Rooms() {
		room, err := project.Room(number)
		if err != nil {
			log.Fatal(err)
		}
		for _, object := range room.Objects {
			sprite, err := project.Sprite(object.Sprite, room)
			if err != nil {
				log.Fatal(err)
			}
			fmt.Println(number, object.Name, object.X, object.Y, sprite.Bounds().Size())
		}
	}
}
