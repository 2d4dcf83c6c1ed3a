package render_test

import (
	"fmt"
	"image/color"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

func ExampleScreenshot() {
	frame, err := drawable.NewSystem().Frame(drawable.Screen{Width: 320, Height: 200, Background: color.NRGBA{B: 255, A: 255}})
	if err != nil {
		fmt.Println(err)
		return
	}
	r := software.New()
	defer r.Close()
	shot, err := render.Screenshot(r, frame)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(shot.Rect, shot.At(0, 0))
	// Output: (0,0)-(320,200) {0 0 255 255}
}
