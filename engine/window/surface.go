//go:build cgo

package window

import (
	"fmt"
	"image"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/software"
)

// pixelSource is a renderer that scales its picture into memory, as the software renderer does.
type pixelSource interface {
	Present(out software.Output, area image.Rectangle) (written image.Rectangle, err error)
}

// canvas is memory that a window shows.
type canvas interface {
	// reset returns black memory with one pixel for each of the window's, and its size.
	reset() (software.Output, image.Point, error)
	// show sends the given parts to the window. There is at least one.
	show(parts []sdl.Rect) error
	close()
}

// surfacePresenter shows a software renderer's picture by scaling it straight
// into the memory of a window.
type surfacePresenter struct {
	window  *sdl.Window
	canvas  canvas
	source  pixelSource
	output  software.Output
	crisp   crispScaler
	written []sdl.Rect
	cleared bool // so the bars must be sent too
}

func newSurfacePresenter() (*surfacePresenter, error) {
	driver, _ := videoDriver()
	video.Lock()
	defer video.Unlock()
	window, err := createWindow(0)
	if err != nil {
		return nil, err
	}
	if takesPixels(driver) {
		return &surfacePresenter{window: window, canvas: windowSurface{window}}, nil
	}
	texture, err := newWindowTexture(window)
	if err != nil {
		destroyWindow(window)
		return nil, err
	}
	return &surfacePresenter{window: window, canvas: texture}, nil
}

func (p *surfacePresenter) sdlWindow() *sdl.Window { return p.window }

func (p *surfacePresenter) waitsForRefresh() bool { return false }

func (p *surfacePresenter) prepare(engine.Window) (image.Point, error) {
	output, size, err := p.canvas.reset()
	p.output = output
	p.cleared = true
	return size, err
}

func (p *surfacePresenter) present(l layout, size image.Point, stale []image.Rectangle) error {
	p.output.Rect = l.rect
	p.written = p.written[:0]
	for _, area := range stale {
		r, err := p.scale(l, size, area)
		if err != nil {
			return err
		}
		if !r.Empty() {
			p.written = append(p.written, sdlRect(r))
		}
	}
	if p.cleared {
		p.cleared = false
		p.written = append(p.written[:0], sdlRect(image.Rectangle{Max: l.pixels}))
	}
	if len(p.written) == 0 {
		return nil
	}
	return p.canvas.show(p.written)
}

func (p *surfacePresenter) scale(l layout, size image.Point, area image.Rectangle) (written image.Rectangle, err error) {
	if l.mixes(size) {
		return p.crisp.present(p.source, size, p.output, area)
	}
	return p.source.Present(p.output, area)
}

func sdlRect(r image.Rectangle) sdl.Rect {
	return sdl.Rect{X: int32(r.Min.X), Y: int32(r.Min.Y), W: int32(r.Dx()), H: int32(r.Dy())}
}

// close destroys the window. The caller holds the video lock.
func (p *surfacePresenter) close() {
	p.canvas.close()
	destroyWindow(p.window)
}

// windowSurface is the canvas of a video driver that takes pixels directly.
type windowSurface struct{ window *sdl.Window }

func (s windowSurface) reset() (software.Output, image.Point, error) {
	surface, err := s.window.GetSurface()
	if err != nil {
		return software.Output{}, image.Point{}, fmt.Errorf("the window has no surface: %w", err)
	}
	output := software.Output{Pix: surface.Pixels(), Stride: int(surface.Pitch)}
	switch format := surface.Format.Format; format {
	case sdl.PIXELFORMAT_RGB888, sdl.PIXELFORMAT_ARGB8888: // SDL names the high byte first
		output.BGRA = true
	case sdl.PIXELFORMAT_BGR888, sdl.PIXELFORMAT_ABGR8888:
	default:
		name := sdl.GetPixelFormatName(uint(format))
		return software.Output{}, image.Point{}, fmt.Errorf("the display's pixels are %s: the software renderer needs 8 bits a channel", name)
	}
	err = surface.FillRect(nil, sdl.MapRGB(surface.Format, 0, 0, 0))
	return output, image.Pt(int(surface.W), int(surface.H)), err
}

func (s windowSurface) show(parts []sdl.Rect) error { return s.window.UpdateSurfaceRects(parts) }

// close has nothing to do, since the surface goes with its window.
func (windowSurface) close() {}
