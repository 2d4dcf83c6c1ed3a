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
	maxFontBytes   = 64 << 20
	maxFontSize    = 512 // pixels
	maxFontScale   = 16  // of the size multiplier, and of an outline's thickness
	maxGlyphSide   = 2048
	maxTextBytes   = 3000 // of a line of speech or a label; the rest is left out, as in AGS
	maxPaintedSide = 4096 // of a GUI, a control or speech; the rest is left out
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

var errFontTooLarge = fmt.Errorf("%w of %d pixels in size, and %d in multiplier and outline", render.ErrLimit, maxFontSize, maxFontScale)
