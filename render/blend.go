package render

import (
	"fmt"
	"slices"
	"strings"
)

// Blend is the way that a source pixel combines with the one below it. The
// zero Blend is source-over.
type Blend uint8

// The modes from Normal to Exclusion are the separable ones of W3C Compositing
// and Blending Level 1. Like Subtract and LinearBurn, they are right on
// translucent destinations too.
const (
	Normal Blend = iota
	Multiply
	Screen
	Overlay
	Darken
	Lighten
	ColorDodge
	ColorBurn
	HardLight
	SoftLight
	Difference
	Exclusion
	Subtract   // the W3C formula with B = max(0, D-S)
	LinearBurn // the W3C formula with B = max(0, S+D-1)
	Add        // saturating sum of all four channels
	Erase      // the destination, times one minus the source's alpha
	Keep       // the destination, times the source's alpha
	Copy       // the source
	CopyRGB    // the source's straight colour with the destination's alpha
	CopyAlpha  // the destination's straight colour with the source's alpha

	// BlendCount is the number of modes.
	BlendCount = iota
)

var blendNames = [BlendCount]string{
	"normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn",
	"hard-light", "soft-light", "difference", "exclusion", "subtract", "linear-burn",
	"add", "erase", "keep", "copy", "copy-rgb", "copy-alpha",
}

// IgnoresClear reports whether a clear source pixel leaves the destination as
// it was. The modes for which it does not act on the whole of a quad.
func (b Blend) IgnoresClear() bool { return b < Keep }

// String returns the mode's name, which for the W3C modes is the one in CSS.
func (b Blend) String() string {
	if b >= BlendCount {
		return fmt.Sprintf("Blend(%d)", uint8(b))
	}
	return blendNames[b]
}

// MarshalText returns the mode's name.
func (b Blend) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText sets b to the mode of the given name.
func (b *Blend) UnmarshalText(name []byte) error {
	i := slices.Index(blendNames[:], string(name))
	if i < 0 {
		return fmt.Errorf("unknown blend mode %q (want one of %s)", name, strings.Join(blendNames[:], ", "))
	}
	*b = Blend(i)
	return nil
}
