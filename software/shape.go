package software

import "github.com/multiplane2d/multiplane/render"

// margin is a number of pixels on each side of a rectangle.
type margin struct{ left, top, right, bottom uint16 }

// shape is what is known about the alpha of a quad's texels. Most art is cut from a grid of
// equal cells and has hard edges, so it has wide clear margins and needs no blending.
type shape struct {
	margin margin // all clear
	// Inside the margin, the texels are all opaque, or each either opaque or clear.
	opaque, cutout bool
	solidShare     float32 // of opaque texels inside the margin, or unknownShare
}

const unknownShare = -1

// unmeasured returns the shape of any part of src.
func unmeasured(src *source) shape { return shape{opaque: src.opaque, solidShare: unknownShare} }

// measure returns the shape of a part of src, as a quad with a blend mode draws it.
func measure(src *source, part render.Box, blend render.Blend) shape {
	if src.opaque || !blend.IgnoresClear() {
		return unmeasured(src)
	}
	width, height := part.Dx(), part.Dy()
	left, top, right, bottom := width, height, 0, 0
	var visible, solid int
	for y := range height {
		row := src.pix[(int(part.Y0)+y)*src.stride:][part.X0:part.X1]
		start, end := visibleSpan(row)
		if start == end {
			continue
		}
		left, top, right, bottom = min(left, start), min(top, y), max(right, end), y+1
		for _, p := range row[start:end] {
			visible += int(min(p.Alpha(), 1))
			solid += int(p.Alpha()+1) / 256
		}
	}
	if visible == 0 { // one clear texel stands for them all, since an item cannot be empty
		left, top, right, bottom = 0, 0, 1, 1
	}
	area := (right - left) * (bottom - top)
	return shape{
		margin: margin{uint16(left), uint16(top), uint16(width - right), uint16(height - bottom)},
		opaque: solid == area, cutout: solid == visible, solidShare: float32(solid) / float32(area),
	}
}

// visibleSpan returns the part of a row that is left without the clear pixels at its ends.
func visibleSpan(row []render.Pixel) (start, end int) {
	end = len(row)
	for end > 0 && row[end-1] == 0 {
		end--
	}
	for start < end && row[start] == 0 {
		start++
	}
	return start, end
}
