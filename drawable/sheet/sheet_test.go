package sheet_test

import (
	"image"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/sheet"
)

func TestMirroredTurnsAboutThePivot(t *testing.T) {
	const side = 24 // The pivot stands in the middle of a screen of this size.
	sys := drawable.NewSystem()
	frame := sheet.Frame{Image: must(sys.AddImage(art(10, 7))), OriginX: 0.3, OriginY: 6.0 / 7}
	id := sys.Acquire()
	shoot := func(p drawable.Props) *image.RGBA {
		p.X, p.Y = side/2, side/2
		check(sys.Set(id, p))
		return picture(sys, side, side)
	}
	plain := shoot(frame.Props())
	for flip := range drawable.FlipXY + 1 {
		want := image.NewRGBA(plain.Rect)
		for y := range side {
			for x := range side {
				from := image.Pt(x, y)
				if flip&drawable.FlipX != 0 {
					from.X = side - 1 - x
				}
				if flip&drawable.FlipY != 0 {
					from.Y = side - 1 - y
				}
				want.SetRGBA(x, y, plain.RGBAAt(from.X, from.Y))
			}
		}
		wantSame(t, "a mirrored frame", shoot(frame.Mirrored(flip)), want)
	}
}
