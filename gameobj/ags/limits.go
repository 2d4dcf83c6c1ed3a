package ags

import (
	"errors"
	"fmt"
)

// ErrTooLarge matches the refusal of a file that exceeds a limit, or that
// claims more pixels than its packed data could hold.
var ErrTooLarge = errors.New("too large")

const (
	maxImageSide   = 32767
	maxImagePixels = 1 << 27
	maxSpriteSlots = 1 << 24
	maxXMLDepth    = 256
	maxXMLBytes    = 256 << 20
	maxFileBytes   = 1 << 30 // of any other file that is read whole
)

func checkImageSize(width, height int) error {
	switch {
	case width < 1 || height < 1:
		return fmt.Errorf("invalid image size %dx%d", width, height)
	case width > maxImageSide || height > maxImageSide:
		return fmt.Errorf("%w: %dx%d image, the limit is %d a side", ErrTooLarge, width, height, maxImageSide)
	case width*height > maxImagePixels:
		return fmt.Errorf("%w: %dx%d image, the limit is %d pixels", ErrTooLarge, width, height, maxImagePixels)
	}
	return nil
}

// checkExpansion refuses an unpacked size that no valid stream of the packed
// size reaches. Calling it first keeps a tiny file from reserving gigabytes.
func checkExpansion(packed int, unpacked, maxRatio int64) error {
	if limit := int64(packed) * maxRatio; unpacked > limit {
		return fmt.Errorf("%w: claims %d bytes of pixels, the limit for %d packed bytes is %d", ErrTooLarge, unpacked, packed, limit)
	}
	return nil
}
