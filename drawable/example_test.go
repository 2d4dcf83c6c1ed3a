package drawable_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"log"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

func Example() {
	red := image.NewRGBA(image.Rect(0, 0, 16, 16))
	draw.Draw(red, red.Rect, image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, draw.Src)

	sys := drawable.NewSystem()
	hero, err := sys.AddImage(red)
	if err != nil {
		log.Fatal(err)
	}
	id := sys.Acquire()
	if err := sys.Set(id, drawable.Props{Image: hero, X: 40, Y: 80, Z: 80}); err != nil {
		log.Fatal(err)
	}
	frame, err := sys.Frame(drawable.Screen{Width: 320, Height: 200})
	if err != nil {
		log.Fatal(err)
	}
	shot, err := render.Screenshot(software.New(), frame)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(shot.RGBAAt(40, 80), shot.RGBAAt(39, 80))
	// Output: {255 0 0 255} {0 0 0 0}
}
