package imagefile

import (
	"image"
	"image/draw"
	"io"

	"github.com/bep/imagemeta"
)

// orientation says how stored pixels are moved to stand upright. The flips come first.
type orientation struct{ flipX, flipY, transpose bool }

// readOrientation returns a file's EXIF orientation. Metadata that is missing or
// damaged leaves the picture as it is stored, as it does in a viewer.
func readOrientation(file io.ReadSeeker, format string) orientation {
	container, hasEXIF := map[string]imagemeta.ImageFormat{
		"jpeg": imagemeta.JPEG, "png": imagemeta.PNG, "webp": imagemeta.WebP,
	}[format]
	if !hasEXIF {
		return orientation{}
	}
	var value uint16
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: file, ImageFormat: container, Sources: imagemeta.EXIF,
		// The thumbnail has an orientation of its own, in IFD1.
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Namespace == "IFD0" && tag.Tag == "Orientation" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			value, _ = tag.Value.(uint16)
			return imagemeta.ErrStopWalking
		},
	})
	return map[uint16]orientation{
		2: {flipX: true},
		3: {flipX: true, flipY: true},
		4: {flipY: true},
		5: {transpose: true},
		6: {flipY: true, transpose: true},
		7: {flipX: true, flipY: true, transpose: true},
		8: {flipX: true, transpose: true},
	}[value]
}

func (o orientation) uprightSize(stored image.Point) image.Point {
	if o.transpose {
		return image.Pt(stored.Y, stored.X)
	}
	return stored
}

// upright returns stored, whose top left pixel is (0, 0), the right way up.
func (o orientation) upright(stored Image) Image {
	if o == (orientation{}) {
		return stored
	}
	// Each kind of image goes to one that holds its colours with no rounding.
	bounds := image.Rectangle{Max: o.uprightSize(stored.Bounds().Size())}
	switch stored := stored.(type) {
	case *image.NRGBA:
		out := image.NewNRGBA(bounds)
		o.move(out.Pix, stored.Pix, stored.Stride, stored.Rect.Size(), 4)
		return out
	case *image.RGBA, *image.YCbCr, *image.Gray, *image.CMYK:
		plain, out := image.NewRGBA(stored.Bounds()), image.NewRGBA(bounds)
		draw.Draw(plain, plain.Rect, stored, image.Point{}, draw.Src)
		o.move(out.Pix, plain.Pix, plain.Stride, plain.Rect.Size(), 4)
		return out
	default:
		deep, out := image.NewRGBA64(stored.Bounds()), image.NewRGBA64(bounds)
		draw.Draw(deep, deep.Rect, stored, image.Point{}, draw.Src)
		o.move(out.Pix, deep.Pix, deep.Stride, deep.Rect.Size(), 8)
		return out
	}
}

// move copies the pixels of src, which has the given stride and size, to their places in dst.
func (o orientation) move(dst, src []byte, stride int, size image.Point, pixelBytes int) {
	width := o.uprightSize(size).X
	for y := range size.Y {
		for x := range size.X {
			to := image.Pt(x, y)
			if o.flipX {
				to.X = size.X - 1 - x
			}
			if o.flipY {
				to.Y = size.Y - 1 - y
			}
			if o.transpose {
				to.X, to.Y = to.Y, to.X
			}
			copy(dst[(to.Y*width+to.X)*pixelBytes:], src[y*stride+x*pixelBytes:][:pixelBytes])
		}
	}
}
