package imagefile

import "image"

// widenRange mends the colours of a lossy WebP. Its luma runs from 16 to 235 and
// its chroma from 16 to 240, but the decoder returns an image.YCbCr, in which both
// run from 0 to 255. Left alone, black and white would come out grey.
func widenRange(img image.Image) {
	var planes *image.YCbCr
	switch img := img.(type) {
	case *image.YCbCr:
		planes = img
	case *image.NYCbCrA:
		planes = &img.YCbCr
	default:
		return
	}
	widen := func(plane []uint8, low, high, lowTo, highTo int) {
		var table [256]uint8
		for i := range table {
			scaled := lowTo*(high-low) + (i-low)*(highTo-lowTo)
			table[i] = uint8(min(max((2*scaled+high-low)/(2*(high-low)), 0), 255))
		}
		for i, v := range plane {
			plane[i] = table[v]
		}
	}
	widen(planes.Y, 16, 235, 0, 255)
	widen(planes.Cb, 128, 128+224, 128, 128+255)
	widen(planes.Cr, 128, 128+224, 128, 128+255)
}
