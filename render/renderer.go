package render

import (
	"fmt"
	"image"
)

// Renderer turns frames into pixels. Whatever it keeps is a cache, so one can
// take over from another at any frame. Use it from one goroutine at a time.
type Renderer interface {
	// Caps returns what the renderer can draw.
	Caps() Caps
	// Draw draws the Region of f and says how much work that took.
	Draw(f *Frame) (Stats, error)
	// Read copies the pixels at dst.Rect, which must lie in the region last drawn.
	Read(dst *image.RGBA) error
	// Close frees the renderer's memory, threads and GL objects.
	Close() error
}

// Stats is the work that one frame took.
type Stats struct {
	DrawCalls       int
	UploadBytes     int // buffers and textures
	RepaintedPixels int // of the screen and of targets
}

// Screenshot draws f and returns its Region as a new image.
func Screenshot(r Renderer, f *Frame) (*image.RGBA, error) {
	if _, err := r.Draw(f); err != nil {
		return nil, err
	}
	shot := image.NewRGBA(f.Region)
	if err := r.Read(shot); err != nil {
		return nil, err
	}
	return shot, nil
}

// CheckRead returns the error that [Renderer.Read] owes when the rectangle
// wanted is not inside the region that was drawn.
func CheckRead(wanted, drawn image.Rectangle) error {
	if !wanted.In(drawn) {
		return fmt.Errorf("cannot read %v: the region last drawn is %v", wanted, drawn)
	}
	return nil
}
