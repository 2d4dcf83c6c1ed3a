package kernel

import (
	"math"

	"github.com/multiplane2d/multiplane/render"
)

// Blend returns source pixel s combined with the pixel d below it. It is the
// definition of each mode, which every kernel matches bit for bit.
func Blend(mode render.Blend, s, d render.Pixel) render.Pixel {
	switch mode {
	case render.Normal:
		return over(s, d)
	case render.Add:
		return add(s, d)
	case render.Erase:
		return d.Scale(255 - s.Alpha())
	case render.Keep:
		return d.Scale(s.Alpha())
	case render.Copy:
		return s
	case render.CopyRGB:
		return withAlpha(s, d.Alpha())
	case render.CopyAlpha:
		return withAlpha(d, s.Alpha())
	}
	sa, da := float32(s.Alpha()), float32(d.Alpha())
	alpha := to8(sa*255 + da*(255-sa))
	out := render.Pixel(alpha << 24)
	for shift := 0; shift < 24; shift += 8 {
		sc, dc := float32(s>>shift&255), float32(d>>shift&255)
		c := to8(sc*(255-da) + dc*(255-sa) + mixed(mode, sc, sa, dc, da))
		out |= render.Pixel(min(c, alpha) << shift)
	}
	return out
}

func over(s, d render.Pixel) render.Pixel { return s + d.Scale(255-s.Alpha()) }

func add(s, d render.Pixel) render.Pixel {
	const top = 0x80808080
	sum := (s&^top + d&^top) ^ (s^d)&top
	carried := (s&d | (s|d)&^sum) & top
	return sum | (carried>>7)*255
}

// The modes below work in float32, whose sum, product, quotient and root are the
// same on every processor. A product of two channels is a whole number below 2^24
// and so is exact; any other product that feeds a sum is wrapped in float32(),
// which forbids a fused multiply-add.

// to8 rounds a value in units of 1/255 of a channel step.
func to8(x float32) uint32 { return uint32(int32(float32(x*(1.0/255)) + 0.5)) }

// withAlpha returns p's straight colour with another alpha.
func withAlpha(p render.Pixel, alpha uint32) render.Pixel {
	r, g, b, a := p.Channels()
	scale := func(c uint32) uint32 { return uint32(float32(c*alpha)/float32(max(a, 1)) + 0.5) }
	return render.Pack(scale(r), scale(g), scale(b), alpha)
}

// tiny stands in for a zero divisor, so that dodge and burn need no special case.
const tiny = 1.0 / (1 << 20)

// mixed returns sa * da * B(d/da, s/sa), where B is the mode's W3C mixing function.
func mixed(mode render.Blend, s, sa, d, da float32) float32 {
	switch mode {
	case render.Multiply:
		return s * d
	case render.Screen:
		return s*da + d*sa - s*d
	case render.Overlay:
		return mixed(render.HardLight, d, da, s, sa)
	case render.Darken:
		return min(s*da, d*sa)
	case render.Lighten:
		return max(s*da, d*sa)
	case render.ColorDodge:
		return min(sa*da, d*sa*sa/max(sa-s, tiny))
	case render.ColorBurn:
		return sa*da - min(sa*da, (da-d)*sa*sa/max(s, tiny))
	case render.HardLight:
		if s+s <= sa {
			return 2 * s * d
		}
		return sa*da - 2*(da-d)*(sa-s)
	case render.SoftLight:
		m := d / max(da, 1)
		lift := float32(math.Sqrt(float64(m))) - m
		if m <= 0.25 {
			lift = (float32((float32(16*m)-12)*m) + 3) * m
		}
		if s+s <= sa {
			lift = m * (1 - m)
		}
		return d*sa + float32(da*(s+s-sa)*lift)
	case render.Difference:
		return max(s*da-d*sa, d*sa-s*da)
	case render.Exclusion:
		return s*da + d*sa - 2*s*d
	case render.Subtract:
		return max(d*sa-s*da, 0)
	default: // LinearBurn
		return max(s*da+d*sa-sa*da, 0)
	}
}
