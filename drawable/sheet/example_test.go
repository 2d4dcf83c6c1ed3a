package sheet_test

import (
	"fmt"
	"image"
	"log"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/sheet"
)

func Example() {
	sys := drawable.NewSystem()
	hero, err := sheet.Grid{CellWidth: 16, CellHeight: 24}.Cut(sys, image.NewRGBA(image.Rect(0, 0, 48, 24)))
	if err != nil {
		log.Fatal(err)
	}
	defer hero.Release()
	walk := sheet.NewAnimation(hero.Frames, 125*time.Millisecond)
	walk.Direction = sheet.PingPong

	id := sys.Acquire()
	for now := time.Duration(0); now < time.Second; now += 125 * time.Millisecond {
		frame := walk.At(now)
		if err := sys.Set(id, drawable.Props{Image: frame.Image, X: 40, Flip: drawable.FlipX}); err != nil {
			log.Fatal(err)
		}
		fmt.Print(frame.Name)
	}
	// Output: 01210121
}
