package kernel

import "github.com/multiplane2d/multiplane/render"

// blendPixels is [Blend] for a row. The modes that games use most have loops of their own, in whole numbers.
func blendPixels(mode render.Blend, dst, src []render.Pixel) {
	dst = dst[:len(src)]
	switch mode {
	case render.Copy:
		copy(dst, src)
	case render.Normal:
		for i, s := range src {
			if s.Alpha() == 255 {
				dst[i] = s
			} else if s != 0 {
				dst[i] = over(s, dst[i])
			}
		}
	case render.Add:
		for i, s := range src {
			dst[i] = add(s, dst[i])
		}
	case render.Erase:
		for i, s := range src {
			dst[i] = dst[i].Scale(255 - s.Alpha())
		}
	case render.Keep:
		for i, s := range src {
			dst[i] = dst[i].Scale(s.Alpha())
		}
	case render.Multiply:
		blendMultiply(dst, src)
	case render.Screen:
		for i, s := range src {
			dst[i] = s + rounded(products(dst[i], render.White-s))
		}
	case render.HardLight:
		for i, s := range src {
			dst[i] = hardLight(s, dst[i])
		}
	case render.Overlay:
		for i, s := range src {
			dst[i] = hardLight(dst[i], s)
		}
	default:
		for i, s := range src {
			if s != 0 || !mode.IgnoresClear() {
				dst[i] = Blend(mode, s, dst[i])
			}
		}
	}
}

func blendMultiply(dst, src []render.Pixel) {
	for i, s := range src {
		d, overWhite := dst[i], s+gray(255-s.Alpha())
		dst[i] = rounded(products(d, overWhite) + spread(s)*uint64(255-d.Alpha()))
	}
}

func hardLight(s, d render.Pixel) render.Pixel {
	sr, sg, sb, sa := s.Channels()
	dr, dg, db, da := d.Channels()
	mix := func(s, d uint32) uint32 {
		dark, light := 2*s*d, sa*da-2*(da-d)*(sa-s)
		if s+s <= sa {
			return dark
		}
		return light
	}
	alone := spread(s)*uint64(255-da) + spread(d)*uint64(255-sa)
	return rounded(alone + inLanes(mix(sr, dr), mix(sg, dg), mix(sb, db), sa*da))
}

// gray returns the pixel that has the same level in all four channels.
func gray(level uint32) render.Pixel { return render.Pixel(level * 0x01010101) }

// inLanes puts a number of up to 16 bits for each channel where spread puts that channel.
func inLanes(r, g, b, a uint32) uint64 { return uint64(r|b<<16) | uint64(g|a<<16)<<32 }

// products multiplies two pixels channel by channel, into lanes.
func products(p, q render.Pixel) uint64 {
	return inLanes(uint32(p&255*(q&255)), uint32(p>>8&255*(q>>8&255)), uint32(p>>16&255*(q>>16&255)), uint32(p>>24*(q>>24)))
}

// rounded divides lanes of up to 255*255 by 255, to nearest, and makes a pixel of them.
func rounded(x uint64) render.Pixel {
	x += halves
	x = (x + x>>8&lanes) >> 8 & lanes
	return render.Pixel(x | x>>24)
}
