package ags

import (
	"fmt"

	"github.com/multiplane2d/multiplane/render"
)

const (
	maxSpriteSlots = 1 << 24
	maxXMLDepth    = 256
	maxXMLBytes    = 256 << 20
	maxFileBytes   = 1 << 30 // of any other file that is read whole
)

// checkImageSize is the library's own check, except that AGS has no empty images.
func checkImageSize(width, height int) error {
	if width < 1 || height < 1 {
		return fmt.Errorf("invalid image size %dx%d", width, height)
	}
	return render.CheckImageSize(width, height)
}

// checkExpansion refuses an unpacked size that no valid stream of the packed
// size reaches. Calling it first keeps a tiny file from reserving gigabytes.
func checkExpansion(packed int, unpacked, maxRatio int64) error {
	if limit := int64(packed) * maxRatio; unpacked > limit {
		return fmt.Errorf("claims %d bytes of pixels, %w, which for %d packed bytes is %d", unpacked, render.ErrLimit, packed, limit)
	}
	return nil
}
