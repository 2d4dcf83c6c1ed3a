//go:build cgo

// Ownloop uses the registry and the software renderer inside a plain SDL program, which
// keeps its own window, events and timing. A click drops a ball.
package main

import (
	"errors"
	"image"
	"image/color"
	"log"
	"math"
	"runtime"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/software"
)

const width, height, radius = 640, 400, 16

type ball struct {
	id       drawable.ID
	x, y, dy float64
}

func init() { runtime.LockOSThread() } // SDL wants the main thread

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if err := sdl.Init(sdl.INIT_VIDEO); err != nil {
		return err
	}
	defer sdl.Quit()
	window, err := sdl.CreateWindow("Click to drop a ball", sdl.WINDOWPOS_CENTERED, sdl.WINDOWPOS_CENTERED, width, height, 0)
	if err != nil {
		return err
	}
	// A surface in the renderer's byte order. SDL converts it to the window's.
	canvas, err := sdl.CreateRGBSurfaceWithFormat(0, width, height, 32, uint32(sdl.PIXELFORMAT_RGBA32))
	if err != nil {
		return err
	}
	defer canvas.Free()
	pixels := &image.RGBA{Pix: canvas.Pixels(), Stride: int(canvas.Pitch), Rect: image.Rect(0, 0, width, height)}

	sys, renderer := drawable.NewSystem(), software.New()
	defer renderer.Close()
	disc, err := sys.AddImage(paintDisc())
	if err != nil {
		return err
	}
	balls := []ball{{id: sys.Acquire(), x: width / 2}}

	for ; ; sdl.Delay(16) {
		for event := sdl.PollEvent(); event != nil; event = sdl.PollEvent() {
			switch e := event.(type) {
			case *sdl.QuitEvent:
				return nil
			case *sdl.MouseButtonEvent:
				if e.State == sdl.PRESSED {
					balls = append(balls, ball{id: sys.Acquire(), x: float64(e.X), y: float64(e.Y)})
				}
			}
		}

		// Multiplane's part is these four calls: Set, Frame, Draw and Read.
		for i := range balls {
			b := &balls[i]
			b.fall()
			if err := sys.Set(b.id, drawable.Props{Image: disc, X: b.x, Y: b.y, OriginX: 0.5, OriginY: 0.5}); err != nil {
				return err
			}
		}
		frame, err := sys.Frame(drawable.Screen{Width: width, Height: height, Background: color.NRGBA{R: 20, G: 30, B: 50, A: 255}})
		if err != nil {
			return err
		}
		if _, err := renderer.Draw(frame); err != nil {
			return err
		}
		if err := renderer.Read(pixels); err != nil {
			return err
		}

		surface, err := window.GetSurface()
		if err == nil {
			err = errors.Join(canvas.Blit(nil, surface, nil), window.UpdateSurface())
		}
		if err != nil {
			return err
		}
	}
}

func (b *ball) fall() {
	b.dy += 0.5
	b.y += b.dy
	if b.y > height-radius {
		b.y = height - radius
		b.dy *= -0.7
	}
}

func paintDisc() image.Image {
	img := image.NewNRGBA(image.Rect(0, 0, 2*radius, 2*radius))
	for y := range 2 * radius {
		for x := range 2 * radius {
			inside := radius - math.Hypot(float64(x)+0.5-radius, float64(y)+0.5-radius)
			img.SetNRGBA(x, y, color.NRGBA{R: 255, G: 160, A: uint8(255 * min(max(inside, 0), 1))})
		}
	}
	return img
}
