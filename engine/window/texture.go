//go:build cgo

package window

import (
	"errors"
	"image"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/multiplane2d/multiplane/software"
)

const bytesPerPixel = 4

// windowTexture is the canvas on Wayland and macOS, where pixels reach a window only
// through a texture. SDL would make one behind a window's surface, but before 2.28 that
// has one pixel for each point, which a dense display blurs.
type windowTexture struct {
	renderer *sdl.Renderer
	texture  *sdl.Texture // nil before the first reset
	pix      []byte
	size     image.Point
}

// newWindowTexture must come before the window is first shown, as SDL may make the window anew.
func newWindowTexture(window *sdl.Window) (*windowTexture, error) {
	renderer, err := sdl.CreateRenderer(window, -1, 0)
	if err != nil {
		return nil, err
	}
	return &windowTexture{renderer: renderer}, nil
}

func (t *windowTexture) reset() (software.Output, image.Point, error) {
	width, height, err := t.renderer.GetOutputSize()
	if err != nil {
		return software.Output{}, image.Point{}, err
	}
	if size := image.Pt(int(width), int(height)); size != t.size {
		texture, err := t.renderer.CreateTexture(sdl.PIXELFORMAT_RGB888, sdl.TEXTUREACCESS_STREAMING, width, height)
		if err != nil {
			return software.Output{}, image.Point{}, err
		}
		t.dropTexture()
		t.texture, t.size = texture, size
		t.pix = make([]byte, bytesPerPixel*size.X*size.Y)
	}
	clear(t.pix)
	return software.Output{Pix: t.pix, Stride: t.stride(), BGRA: true}, t.size, nil
}

func (t *windowTexture) stride() int { return bytesPerPixel * t.size.X }

func (t *windowTexture) show(parts []sdl.Rect) error {
	for i := range parts {
		part := &parts[i]
		corner := &t.pix[int(part.Y)*t.stride()+int(part.X)*bytesPerPixel]
		if err := t.texture.Update(part, unsafe.Pointer(corner), t.stride()); err != nil {
			return err
		}
	}
	// The viewport is set anew because SDL follows a change of size, but not one of density.
	if err := errors.Join(t.renderer.SetViewport(nil), t.renderer.Copy(t.texture, nil, nil)); err != nil {
		return err
	}
	t.renderer.Present()
	return nil
}

func (t *windowTexture) dropTexture() {
	if t.texture != nil {
		_ = t.texture.Destroy() // it cannot fail, but returns any message that SDL left on the way
	}
}

func (t *windowTexture) close() {
	t.dropTexture()
	_ = t.renderer.Destroy() // likewise
}
