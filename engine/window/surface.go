//go:build cgo

package window

import (
	"fmt"
	"image"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/software"
)

// surfacePresenter shows a software renderer's picture by scaling it straight
// into the memory of a window.
type surfacePresenter struct {
	window   *sdl.Window
	renderer *software.Renderer
	output   software.Output
	written  []sdl.Rect
	cleared  bool // so the bars must be sent too
}

func newSurfacePresenter() (*surfacePresenter, error) {
	video.Lock()
	defer video.Unlock()
	window, err := createWindow(0)
	if err != nil {
		return nil, fmt.Errorf("the window cannot open: %w", err)
	}
	return &surfacePresenter{window: window}, nil
}

func (p *surfacePresenter) sdlWindow() *sdl.Window { return p.window }

func (p *surfacePresenter) prepare(engine.Window) (image.Point, error) {
	surface, err := p.window.GetSurface()
	if err != nil {
		return image.Point{}, fmt.Errorf("the window has no surface: %w", err)
	}
	p.output = software.Output{Pix: surface.Pixels(), Stride: int(surface.Pitch)}
	switch format := surface.Format.Format; format {
	case sdl.PIXELFORMAT_RGB888, sdl.PIXELFORMAT_ARGB8888: // SDL names the high byte first
		p.output.BGRA = true
	case sdl.PIXELFORMAT_BGR888, sdl.PIXELFORMAT_ABGR8888:
	default:
		return image.Point{}, fmt.Errorf("the display's pixels are %s: the software renderer needs 8 bits a channel", sdl.GetPixelFormatName(uint(format)))
	}
	p.cleared = true
	return image.Pt(int(surface.W), int(surface.H)), surface.FillRect(nil, sdl.MapRGB(surface.Format, 0, 0, 0))
}

func (p *surfacePresenter) present(l layout, stale []image.Rectangle) error {
	p.output.Rect, p.written = l.rect, p.written[:0]
	for _, area := range stale {
		r, err := p.renderer.Present(p.output, area)
		if err != nil {
			return err
		}
		if !r.Empty() {
			p.written = append(p.written, sdl.Rect{X: int32(r.Min.X), Y: int32(r.Min.Y), W: int32(r.Dx()), H: int32(r.Dy())})
		}
	}
	if p.cleared {
		p.cleared = false
		return p.window.UpdateSurface()
	}
	if len(p.written) == 0 {
		return nil
	}
	return p.window.UpdateSurfaceRects(p.written)
}

func (p *surfacePresenter) close() {
	video.Lock()
	defer video.Unlock()
	destroyWindow(p.window)
}
