//go:build cgo || js

package window

import (
	"bytes"
	"fmt"
	"image"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// selfTest has r draw one sprite, and checks the pixels. A driver may give a context and
// then refuse the shaders, or take them and draw nothing.
func selfTest(r render.Renderer) error {
	sprite := image.NewRGBA(image.Rect(0, 0, 2, 1))
	copy(sprite.Pix, []byte{255, 128, 0, 255, 0, 64, 255, 255})
	sys := drawable.NewSystem()
	handle, err := sys.AddImage(sprite)
	if err != nil {
		return err
	}
	if err := sys.Set(sys.Acquire(), drawable.Props{Image: handle}); err != nil {
		return err
	}
	f, err := sys.Frame(drawable.Screen{Width: sprite.Rect.Dx(), Height: sprite.Rect.Dy()})
	if err != nil {
		return err
	}
	drawn, err := render.Screenshot(r, f)
	if err != nil {
		return err
	}
	if !bytes.Equal(drawn.Pix, sprite.Pix) {
		return fmt.Errorf("the driver draws the pixels %v as %v", sprite.Pix, drawn.Pix)
	}
	return nil
}
