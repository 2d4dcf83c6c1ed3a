package rendertest

import (
	"image/color"
	"math"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// The formulas here are those of the specifications, in float64 and on straight
// colour. They share no code or method with any renderer.

// realColor is a straight colour and its alpha, each from 0 to 1.
type realColor struct {
	rgb   [3]float64
	alpha float64
}

func realOf(c color.RGBA) realColor {
	a := float64(max(c.A, 1)) // a clear pixel is black
	return realColor{[3]float64{float64(c.R) / a, float64(c.G) / a, float64(c.B) / a}, float64(c.A) / 255}
}

func straight(c color.NRGBA) realColor {
	return realColor{[3]float64{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255}, float64(c.A) / 255}
}

func (c realColor) rounded() color.RGBA {
	channel := func(x float64) uint8 { return uint8(math.Round(255 * x * c.alpha)) }
	return color.RGBA{channel(c.rgb[0]), channel(c.rgb[1]), channel(c.rgb[2]), channel(1)}
}

// toward returns c with its colour moved part of the way to another.
func (c realColor) toward(rgb [3]float64, part float64) realColor {
	for i := range c.rgb {
		c.rgb[i] += (rgb[i] - c.rgb[i]) * part
	}
	return c
}

// blended returns source s drawn over backdrop b.
func blended(mode render.Blend, s, b realColor) realColor {
	switch mode {
	case render.Erase:
		return realColor{b.rgb, b.alpha * (1 - s.alpha)}
	case render.Keep:
		return realColor{b.rgb, b.alpha * s.alpha}
	case render.Copy:
		return s
	case render.CopyRGB:
		return realColor{s.rgb, b.alpha}
	case render.CopyAlpha:
		return realColor{b.rgb, s.alpha}
	default:
	}
	out := realColor{alpha: s.alpha + b.alpha*(1-s.alpha)}
	if mode == render.Add {
		out.alpha = min(s.alpha+b.alpha, 1)
	}
	for i, cs := range s.rgb {
		cb := b.rgb[i]
		sum := s.alpha*((1-b.alpha)*cs+b.alpha*mix(mode, cb, cs)) + (1-s.alpha)*b.alpha*cb
		if mode == render.Add {
			sum = min(s.alpha*cs+b.alpha*cb, 1)
		}
		if out.alpha > 0 {
			out.rgb[i] = sum / out.alpha
		}
	}
	return out
}

// mix is the function B of W3C Compositing and Blending Level 1.
func mix(mode render.Blend, cb, cs float64) float64 {
	switch mode {
	case render.Multiply:
		return cb * cs
	case render.Screen:
		return cb + cs - cb*cs
	case render.Overlay:
		return mix(render.HardLight, cs, cb)
	case render.Darken:
		return min(cb, cs)
	case render.Lighten:
		return max(cb, cs)
	case render.ColorDodge:
		if cb == 0 {
			return 0
		}
		return min(1, cb/(1-cs))
	case render.ColorBurn:
		if cb == 1 {
			return 1
		}
		return 1 - min(1, (1-cb)/cs)
	case render.HardLight:
		if cs <= 0.5 {
			return mix(render.Multiply, cb, 2*cs)
		}
		return mix(render.Screen, cb, 2*cs-1)
	case render.SoftLight:
		return softLight(cb, cs)
	case render.Difference:
		return math.Abs(cb - cs)
	case render.Exclusion:
		return cb + cs - 2*cb*cs
	case render.Subtract:
		return max(0, cb-cs)
	case render.LinearBurn:
		return max(0, cb+cs-1)
	default:
		return cs
	}
}

func softLight(cb, cs float64) float64 {
	if cs <= 0.5 {
		return cb - (1-2*cs)*cb*(1-cb)
	}
	d := math.Sqrt(cb)
	if cb <= 0.25 {
		d = ((16*cb-12)*cb + 4) * cb
	}
	return cb + (2*cs-1)*(d-cb)
}

// styled returns c with the colour effects and the opacity of p.
func styled(c realColor, p drawable.Props) realColor {
	switch level := float64(p.Light); {
	case p.Tint.Amount > 0:
		c = tinted(c, p.Tint)
	case level < 0:
		c = c.toward(straight(color.NRGBA{8, 8, 8, 0}).rgb, (1-2*level)/256)
	case level > 0:
		c = c.toward(straight(color.NRGBA{248, 248, 248, 0}).rgb, (1+2*level)/256)
	}
	flash, factor := straight(p.Flash), straight(p.Color.NRGBA())
	c = c.toward(flash.rgb, flash.alpha)
	for i := range c.rgb {
		c.rgb[i] *= factor.rgb[i]
	}
	c.alpha *= factor.alpha * math.Floor(255*min(max(p.Opacity.Value(), 0), 1)+0.5) / 255
	return c
}

// tinted is the tint of Adventure Game Studio's software renderer, whose
// percentages become 0 to 250 by whole-number division.
func tinted(c realColor, t drawable.Tint) realColor {
	luminance, part := float64((100-int(t.Dim))*25/10)/250, float64(int(t.Amount)*25/10+1)/256
	if t.Amount == 100 {
		part = 1
	}
	value := max(0, max(c.rgb[0], c.rgb[1], c.rgb[2])-(1-luminance))
	// Keeping hue and saturation while setting the value scales all three channels alike.
	shade := [3]float64{value, value, value}
	if brightest := float64(max(t.R, t.G, t.B)); brightest > 0 {
		shade = [3]float64{value * float64(t.R) / brightest, value * float64(t.G) / brightest, value * float64(t.B) / brightest}
	}
	return c.toward(shade, part)
}

// firstCenter returns the first pixel whose centre is at or after an edge at x,
// once that is snapped to 1/256.
func firstCenter(x float64) int { return int(math.Ceil(math.Floor(256*x+0.5)/256 - 0.5)) }

// bilinear samples img at (u, v), clamped to its edges, with weights of 8 bits.
func bilinear(img sketch, u, v float64) color.RGBA {
	axis := func(at float64, size int) (texels [2]int, weights [2]float64) {
		at = min(max(math.Floor((at-0.5)*256+1e-6)/256, 0), float64(size-1))
		first, rest := math.Modf(at)
		return [2]int{int(first), min(int(first)+1, size-1)}, [2]float64{1 - rest, rest}
	}
	xs, across := axis(u, img.Rect.Dx())
	ys, down := axis(v, img.Rect.Dy())
	sum := [4]float64{0.5, 0.5, 0.5, 0.5}
	for i := range 4 {
		for c, value := range img.Pix[img.PixOffset(xs[i%2], ys[i/2]):][:4] {
			sum[c] += across[i%2] * down[i/2] * float64(value)
		}
	}
	return color.RGBA{uint8(sum[0]), uint8(sum[1]), uint8(sum[2]), uint8(sum[3])}
}
