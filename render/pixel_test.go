package render_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/multiplane2d/multiplane/render"
)

func TestProductsRoundToNearest(t *testing.T) {
	product := func(x, y uint32) uint32 { return uint32(math.Round(float64(x*y) / 255)) }
	for x := range uint32(256) {
		for y := range uint32(256) {
			if got := render.Mul(x, y); got != product(x, y) {
				t.Fatalf("Mul(%d, %d) = %d, want %d", x, y, got, product(x, y))
			}
			p := render.Pack(x, 255-x, x/2, 255)
			if got, want := p.Scale(y), render.Pack(product(x, y), product(255-x, y), product(x/2, y), y); got != want {
				t.Fatalf("%08x scaled by %d is %08x, want %08x", p, y, got, want)
			}
			if got, want := p.Times(render.Pack(y, y/2, y/3, y)), render.Pack(product(x, y), product(255-x, y/2), product(x/2, y/3), y); got != want {
				t.Fatalf("%08x times %d is %08x, want %08x", p, y, got, want)
			}
		}
	}
}

func TestLerpMixesEachChannelAlone(t *testing.T) {
	for weight := range uint32(257) {
		mix := func(a, b uint32) uint32 {
			return uint32(math.Floor(float64(a) + (float64(b)-float64(a))*float64(weight)/256 + 0.5))
		}
		for x := range uint32(256) {
			got := render.Lerp(render.Pack(x, 0, 255, x), render.Pack(255-x, x, x, 255), weight)
			if want := render.Pack(mix(x, 255-x), mix(0, x), mix(255, x), mix(x, 255)); got != want {
				t.Fatalf("x %d, weight %d: %08x, want %08x", x, weight, got, want)
			}
		}
	}
}

func TestStraightenIsUndoneExactly(t *testing.T) {
	all := image.NewRGBA(image.Rect(-1, -1, 257, 257))
	for a := range 256 {
		for c := range a + 1 {
			all.SetRGBA(c, a, color.RGBA{uint8(c), uint8(a - c), uint8(c / 2), uint8(a)})
		}
	}
	outside := color.RGBA{1, 2, 3, 4}
	all.SetRGBA(256, 9, outside)
	straight := render.Straighten(all.SubImage(image.Rect(0, 0, 256, 256)).(*image.RGBA))
	for a := range uint32(256) {
		for c := range a + 1 {
			if got, want := render.Premultiply(straight.NRGBAAt(int(c), int(a))), render.Pack(c, a-c, c/2, a); got != want {
				t.Fatalf("%08x came back as %08x", want, got)
			}
		}
	}
	if got := all.RGBAAt(256, 9); got != outside {
		t.Errorf("a pixel outside the sub-image became %v", got)
	}
}

func TestPixelsLieAsInImageRGBA(t *testing.T) {
	pix := []render.Pixel{render.Premultiply(color.NRGBA{255, 100, 5, 51}), render.White}
	if got, want := render.Bytes(pix), []byte{51, 20, 1, 51, 255, 255, 255, 255}; !bytes.Equal(got, want) {
		t.Errorf("the bytes are %v, want %v", got, want)
	}
}
