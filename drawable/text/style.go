package text

import (
	"fmt"
	"image/color"
	"math"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// Limits. Errors about them match render.ErrLimit.
const (
	MaxLength     = 1 << 16 // bytes in one string, or in the runs of one text
	MaxSize       = 1024    // Style.Size, and Style.LineGap either way
	MaxOutline    = 32      // Style.Outline
	MaxGlyphSide  = 4096    // pixels, for fonts whose glyphs reach far past the em
	MaxShownBytes = 1 << 28 // the glyph images that the texts of one cache show
	MaxFontBytes  = 1 << 28 // a font file
)

const defaultSize = 16

// Align is where lines sit in the width of the box.
type Align uint8

// Start is Left, or Right for a paragraph that reads from right to left.
const (
	Start Align = iota
	Left
	Center
	Right
)

// Style is how a string is laid out and painted. All lengths are in pixels.
type Style struct {
	// Font is the built-in font, Go Regular, if nil.
	Font *Font
	// Size is the height of the em, 16 if zero. A bitmap font, or one from [FromFace], has its own.
	Size float64
	// Wrap is the width at which lines break. With zero, only newlines break them.
	Wrap float64
	// Width is that of the box in which lines are aligned, and which a longer one
	// overflows. With zero, the box is as wide as the longest line.
	Width int
	Align Align
	// LineGap is added to the font's distance between lines, and may be negative.
	LineGap int
	// Color fills the letters, or multiplies those that have colours of their own. Its zero value is white.
	Color drawable.Color
	// Outline is the thickness of a border round the letters. It does not move
	// them, and lies outside the measured box.
	Outline int
	// OutlineColor is opaque black if it is the zero value.
	OutlineColor color.NRGBA
	// Aliased makes each pixel solid or clear and each advance whole, for pixel art.
	Aliased bool
}

// check refuses a style that cannot be laid out.
func (st *Style) check() error {
	switch {
	case !(st.Size >= 0) || !(st.Wrap >= 0) || st.Width < 0 || st.Outline < 0:
		return fmt.Errorf("text: %w style: size %v, wrap %v, width %d and outline %d must each be 0 or more",
			drawable.ErrInvalid, st.Size, st.Wrap, st.Width, st.Outline)
	case st.Align > Right:
		return fmt.Errorf("text: %w style: unknown alignment %d", drawable.ErrInvalid, st.Align)
	case st.Font != nil && len(st.Font.sources) == 0:
		return fmt.Errorf("text: %w style: its font is empty; use Load, Parse or FromFace", drawable.ErrInvalid)
	case st.Size > MaxSize:
		return overLimit("size", st.Size, MaxSize)
	case st.Outline > MaxOutline:
		return overLimit("outline", float64(st.Outline), MaxOutline)
	case st.LineGap > MaxSize || st.LineGap < -MaxSize:
		return overLimit("line gap", float64(st.LineGap), MaxSize)
	}
	return nil
}

func overLimit(what string, value float64, limit int) error {
	return fmt.Errorf("text: %s is %.10g, limit %d: %w", what, value, limit, render.ErrLimit)
}

// unit is a 64th of a pixel. Layout is in whole units so that no processor rounds
// it differently.
type unit int64

const pixel unit = 64

func (u unit) floor() int  { return int(u >> 6) }
func (u unit) ceil() int   { return (u + pixel - 1).floor() }
func (u unit) whole() unit { return (u + pixel/2) &^ (pixel - 1) }

// fraction returns what floor leaves out.
func (u unit) fraction() unit { return u - unit(u.floor())*pixel }

func (st *Style) em() unit {
	if st.Size == 0 {
		return defaultSize * pixel
	}
	return unit(math.Ceil(st.Size * float64(pixel)))
}

func (st *Style) wrap() unit {
	if st.Wrap == 0 || st.Wrap > math.MaxInt32 {
		return math.MaxInt64
	}
	return unit(st.Wrap * float64(pixel))
}

func (st *Style) advance(g shaped) unit {
	if st.Aliased {
		return g.advance.whole()
	}
	return g.advance
}

func (st *Style) outlineColor() drawable.Color {
	return colorOr(st.OutlineColor, drawable.RGB(0, 0, 0))
}
