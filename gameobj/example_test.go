package gameobj_test

import (
	"fmt"
	"image"
	"log"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
)

func Example() {
	background := image.NewGray(image.Rect(0, 0, 640, 200))
	sprite := image.NewGray(image.Rect(0, 0, 20, 40))

	floor, pillar := gameobj.NewMask(640, 200), gameobj.NewMask(640, 200)
	floor.Paint(1, gameobj.Polygon{{100, 120}, {540, 120}, {640, 200}, {0, 200}})
	floor.Paint(0, image.Rect(300, 150, 340, 160)) // the pillar's foot
	pillar.Paint(1, image.Rect(300, 0, 340, 160))

	sys := drawable.NewSystem()
	room, err := gameobj.NewRoom(sys, gameobj.Scenery{Backgrounds: []image.Image{background}, Walkable: floor, WalkBehinds: pillar})
	if err != nil {
		log.Fatal(err)
	}
	defer room.Close()
	room.Areas[1] = gameobj.Area{TopZoom: 40, BottomZoom: 100}

	pose, err := sys.AddImage(sprite) // the system's, so that it outlives the room
	if err != nil {
		log.Fatal(err)
	}
	walk := gameobj.NewLoop(100*time.Millisecond, pose, pose, pose)
	hero := gameobj.NewCharacter(gameobj.View{gameobj.Right: walk, gameobj.Left: walk.Mirrored()}, 100, 190)
	if err := room.Add(hero); err != nil {
		log.Fatal(err)
	}
	camera := gameobj.Camera{Viewport: image.Rect(0, 0, 320, 200), Follow: hero}

	for hero.WalkTo(500, 120); hero.Walking(); {
		if err := room.Update(time.Second / 60); err != nil {
			log.Fatal(err)
		}
	}
	screen := drawable.Screen{Width: 320, Height: 200, Views: []drawable.View{camera.View(room)}}
	x, y := screen.ToScreen(screen.Views[0], hero.X, hero.Y)
	fmt.Printf("facing %v at %d%%, at (%v, %v) on the screen\n", hero.Facing, hero.Zoom(), x, y)
	// Output: facing right at 40%, at (180, 120) on the screen
}
