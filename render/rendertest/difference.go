package rendertest

import (
	"fmt"
	"image"
	"image/color"
)

// difference is where two pictures with the same bounds disagree by more than is allowed.
type difference struct {
	count int
	box   image.Rectangle
	// The pixel that is furthest off.
	worst     image.Point
	by        int
	got, want color.RGBA
	// picture is red where they disagree, over a faint copy of the wanted one.
	picture *image.RGBA
}

func distance(a, b color.RGBA) int {
	apart := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B), apart(a.A, b.A))
}

// compare returns nil if each pixel is within what is allowed there.
func compare(got, want *image.RGBA, allowed func(x, y int) int) *difference {
	var d *difference
	for y := want.Rect.Min.Y; y < want.Rect.Max.Y; y++ {
		for x := want.Rect.Min.X; x < want.Rect.Max.X; x++ {
			g, w := got.RGBAAt(x, y), want.RGBAAt(x, y)
			if g == w || distance(g, w) <= allowed(x, y) {
				continue
			}
			if d == nil {
				d = &difference{picture: faint(want)}
			}
			d.count++
			d.box = d.box.Union(image.Rect(x, y, x+1, y+1))
			d.picture.SetRGBA(x, y, color.RGBA{R: 255, A: 255})
			if by := distance(g, w); by > d.by {
				d.worst, d.by, d.got, d.want = image.Pt(x, y), by, g, w
			}
		}
	}
	return d
}

func within(tolerance int) func(x, y int) int { return func(int, int) int { return tolerance } }

func faint(img *image.RGBA) *image.RGBA {
	out := image.NewRGBA(img.Rect)
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			grey := 192 + color.GrayModel.Convert(img.RGBAAt(x, y)).(color.Gray).Y/4
			out.SetRGBA(x, y, color.RGBA{grey, grey, grey, 255})
		}
	}
	return out
}

func (d *difference) String() string {
	size := d.picture.Rect.Size()
	return fmt.Sprintf("%d of %d pixels differ, within %v; furthest is %v, which is %v and should be %v",
		d.count, size.X*size.Y, d.box, d.worst, d.got, d.want)
}
