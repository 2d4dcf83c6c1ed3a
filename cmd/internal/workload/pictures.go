package workload

import (
	"image"
	"image/color"
	"image/draw"
	"math"
)

func blank(size image.Point) *image.RGBA { return image.NewRGBA(image.Rectangle{Max: size}) }

// shade returns an opaque colour for a hue, in turns, and a brightness up to 1.
func shade(hue, brightness float64) color.NRGBA {
	channel := func(third float64) uint8 {
		return uint8(255 * brightness * (0.55 + 0.45*math.Cos(2*math.Pi*(hue+third/3))))
	}
	return color.NRGBA{R: channel(0), G: channel(1), B: channel(2), A: 255}
}

// disc returns an ellipse with an opaque inside, a soft edge and clear corners.
// It has no symmetry, so a wrong flip or turn shows.
func disc(size image.Point, hue float64) *image.RGBA {
	const softness = 0.125 // of the radius
	img := blank(size)
	for y := range size.Y {
		for x := range size.X {
			u, v := (2*float64(x)+1)/float64(size.X)-1, (2*float64(y)+1)/float64(size.Y)-1
			c := shade(hue+0.2*u, 0.7-0.3*v)
			c.A = uint8(255 * min(1, max(0, (1-math.Hypot(u, v))/softness)))
			img.Set(x, y, c)
		}
	}
	return img
}

// texture returns an opaque pattern that shows a shift in any direction.
func texture(size image.Point, hue float64) *image.RGBA {
	var palette [64]color.RGBA
	for i := range palette {
		palette[i] = color.RGBA(shade(hue+float64(i%8)/40, 0.3+float64(i/8)/20))
	}
	img := blank(size)
	for y := range size.Y {
		for x := range size.X {
			img.SetRGBA(x, y, palette[y/3%8*8+x/5%8])
		}
	}
	return img
}

// crop returns a copy of part of img, with its corner at (0, 0).
func crop(img image.Image, r image.Rectangle) *image.RGBA {
	part := blank(r.Size())
	draw.Draw(part, part.Rect, img, r.Min, draw.Src)
	return part
}

// larger returns the smallest size that holds both a and b.
func larger(a, b image.Point) image.Point { return image.Pt(max(a.X, b.X), max(a.Y, b.Y)) }
