package render

import (
	"errors"
	"fmt"
)

// Size limits, the same for every renderer.
const (
	MaxImageSide   = 32767
	MaxImagePixels = 1 << 27
	MaxOutputSide  = 16384
)

var (
	// ErrLimit is matched by every error about input past a stated limit.
	ErrLimit = errors.New("over the limit")
	// ErrUnsupported is matched when a frame needs a capability that its renderer lacks.
	ErrUnsupported = errors.New("missing capability")
	// ErrClosed is matched when a renderer is used after Close.
	ErrClosed = errors.New("renderer is closed")
)

// CheckImageSize refuses a size that no image may have. Decoders call it with
// the size in a file's header, before they take memory for the pixels.
func CheckImageSize(width, height int) error {
	switch {
	case width < 0 || height < 0:
		return fmt.Errorf("image size %dx%d is negative", width, height)
	case width > MaxImageSide || height > MaxImageSide:
		return fmt.Errorf("image size %dx%d is %w of %d a side", width, height, ErrLimit, MaxImageSide)
	case width*height > MaxImagePixels:
		return fmt.Errorf("image size %dx%d is %w of %d pixels", width, height, ErrLimit, MaxImagePixels)
	}
	return nil
}

// CheckOutputSize refuses a size that no screen or render target may have.
func CheckOutputSize(width, height int) error {
	switch {
	case width < 0 || height < 0:
		return fmt.Errorf("output size %dx%d is negative", width, height)
	case width > MaxOutputSide || height > MaxOutputSide:
		return fmt.Errorf("output size %dx%d is %w of %d a side", width, height, ErrLimit, MaxOutputSide)
	}
	return nil
}
