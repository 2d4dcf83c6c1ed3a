package geom

import (
	"image"
	"math"

	"github.com/multiplane2d/multiplane/render"
)

// Corners are rounded to a grid of Subpixels to the pixel.
const (
	SubpixelBits = 8
	Subpixels    = 1 << SubpixelBits
)

// Whole returns a whole number of less than 2^51 in size as an integer. Anything else, even
// NaN, gives an integer at least that large. A conversion would give different ones on
// different processors, and takes a browser several times as long.
func Whole(x float64) int64 {
	// From 2^52 to 2^53, consecutive whole numbers have consecutive bits. This is the middle.
	const middle, bitsOfMiddle = 3 << 51, 0x4338 << 48
	return int64(math.Float64bits(x+middle) - bitsOfMiddle)
}

// Snapped returns x in whole sub-pixels.
func Snapped(x float64) float64 { return math.Floor(float64(x*Subpixels) + 0.5) }

// FirstPixel returns the first pixel whose centre is at or after x, once x is snapped.
func FirstPixel(x float64) float64 { return firstCentre(Snapped(x)) }

func firstCentre(subpixel float64) float64 { return math.Ceil((subpixel - Subpixels/2) / Subpixels) }

// PixelFrom returns the first pixel whose centre is at or after a sub-pixel.
func PixelFrom(subpixel int) int { return (subpixel + Subpixels/2 - 1) >> SubpixelBits }

// Centre returns the sub-pixel at the centre of a pixel.
func Centre(pixel int) int { return pixel*Subpixels + Subpixels/2 }

// NearLimit is further from every screen than any image is wide.
const NearLimit = 1 << 17

// NearScreen reports whether p is finite, and small enough for whole-number arithmetic.
func NearScreen(p Vec) bool { return float64(p.X*p.X)+float64(p.Y*p.Y) < NearLimit*NearLimit }

// PixelBias is what [PixelAfter] adds.
const PixelBias = NearLimit + (Subpixels/2-0.5)/Subpixels

// PixelAfter is [FirstPixel] for a coordinate that is near the screen. It is one sum and
// one conversion: adding NearLimit makes the number positive, so that truncating floors it.
func PixelAfter(x float64) int {
	return int(x+PixelBias) - NearLimit
}

// Reaches reports whether a rectangle overlaps clip. It branches once, on the signs of
// all four differences, since which side a sprite is off cannot be predicted.
func Reaches(x, y, width, height int, clip *image.Rectangle) bool {
	return (x-clip.Max.X)&(y-clip.Max.Y)&(clip.Min.X-x-width)&(clip.Min.Y-y-height) < 0
}

// Clipped returns the part of a rectangle that is inside clip, which it must reach.
// Coordinates below zero wrap round, and [Unwrapped] recovers them.
func Clipped(x, y, width, height int, clip *image.Rectangle) render.Box {
	return render.Box{
		X0: uint16(max(x, clip.Min.X)), Y0: uint16(max(y, clip.Min.Y)),
		X1: uint16(min(x+width, clip.Max.X)), Y1: uint16(min(y+height, clip.Max.Y)),
	}
}

// Unwrapped returns the rectangle of a box that may reach above or left of the screen.
func Unwrapped(b render.Box) image.Rectangle {
	return image.Rectangle{
		Min: image.Point{X: int(int16(b.X0)), Y: int(int16(b.Y0))},
		Max: image.Point{X: int(int16(b.X1)), Y: int(int16(b.Y1))},
	}
}

// FixedPointNoise is more than the rounding error of a term, which must not round it up.
const FixedPointNoise = 1.0 / 4096

// FixedPoint gives a term of a [render.Plane], in which 1 is unit. Each term rounds up, and
// offsets from the anchor are never negative, so a pixel centre that lies exactly between
// two texels takes the later one, as it would with real numbers.
func FixedPoint(x, unit float64) int32 {
	x = roundedTerm(x, unit)
	if x > -1<<62 && x < 1<<62 {
		return int32(int64(x))
	}
	return 0 // The conversion would differ between processors.
}

// SmallFixedPoint is [FixedPoint] for a term that is known to come to less than 2^51.
func SmallFixedPoint(x, unit float64) int32 { return int32(Whole(roundedTerm(x, unit))) }

func roundedTerm(x, unit float64) float64 { return math.Ceil(float64(x*unit) - FixedPointNoise) }
