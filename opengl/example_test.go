//go:build cgo

package opengl_test

import (
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
)

func Example() {
	must := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	// Any OpenGL 3.3 context will do. This one needs no display.
	context, err := window.NewOffscreenContext()
	must(err)
	r, err := opengl.New()
	must(err)

	sys := drawable.NewSystem()
	dot := image.NewRGBA(image.Rect(0, 0, 1, 1))
	dot.Set(0, 0, color.RGBA{R: 255, A: 255})
	red, err := sys.AddImage(dot)
	must(err)
	must(sys.Set(sys.Acquire(), drawable.Props{Image: red, X: 3, Y: 2}))

	frame, err := sys.Frame(drawable.Screen{Width: 8, Height: 8})
	must(err)
	shot, err := render.Screenshot(r, frame)
	must(err)
	fmt.Println(shot.At(3, 2), "in", r.Stats().DrawCalls, "draw call")

	must(r.Close())
	must(context.Close())
}
