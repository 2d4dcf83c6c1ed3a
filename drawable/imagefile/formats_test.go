package imagefile_test

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"os"
	"testing"
	"testing/fstest"

	"golang.org/x/image/bmp"

	"github.com/multiplane2d/multiplane/drawable/imagefile"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func load(data []byte) (image.Image, error) {
	return imagefile.Load(fstest.MapFS{"picture": {Data: data}}, "picture")
}

func wantColor(t *testing.T, img image.Image, x, y int, c color.Color, tolerance int) {
	t.Helper()
	got, want := color.RGBAModel.Convert(img.At(x, y)).(color.RGBA), color.RGBAModel.Convert(c).(color.RGBA)
	far := func(a, b uint8) bool { return int(max(a, b)-min(a, b)) > tolerance }
	if far(got.R, want.R) || far(got.G, want.G) || far(got.B, want.B) || far(got.A, want.A) {
		t.Errorf("pixel (%d, %d) is %v, want %v", x, y, got, want)
	}
}

func TestImageFormats(t *testing.T) {
	// The WebP files in testdata hold the same four squares.
	colors := color.Palette{color.RGBA{A: 255}, color.RGBA{255, 255, 255, 255}, color.RGBA{200, 50, 20, 255}, color.RGBA{20, 100, 200, 255}}
	squares := image.NewPaletted(image.Rect(0, 0, 64, 16), colors)
	for i := range squares.Pix {
		squares.Pix[i] = uint8(i % 64 / 16)
	}
	var asPNG, asJPEG, asGIF, asBMP bytes.Buffer
	check(png.Encode(&asPNG, squares))
	check(jpeg.Encode(&asJPEG, squares, &jpeg.Options{Quality: 100}))
	check(gif.Encode(&asGIF, squares, nil))
	check(bmp.Encode(&asBMP, squares))
	for name, c := range map[string]struct {
		data      []byte
		tolerance int // for a trip through YCbCr
	}{
		"PNG": {asPNG.Bytes(), 0}, "JPEG": {asJPEG.Bytes(), 2}, "GIF": {asGIF.Bytes(), 0}, "BMP": {asBMP.Bytes(), 0},
		"lossless WebP": {must(os.ReadFile("testdata/lossless.webp")), 0},
		"lossy WebP":    {must(os.ReadFile("testdata/lossy.webp")), 2},
	} {
		t.Run(name, func(t *testing.T) {
			got := must(load(c.data))
			for i, want := range colors {
				wantColor(t, got, 16*i+8, 8, want, c.tolerance)
			}
			if _, err := load(c.data[:len(c.data)/2]); err == nil {
				t.Error("half the file loads")
			}
		})
	}
}

func TestGIFFrameSmallerThanItsCanvas(t *testing.T) {
	part := image.NewPaletted(image.Rect(3, 2, 5, 4), color.Palette{color.White, color.Black})
	var data bytes.Buffer
	check(gif.EncodeAll(&data, &gif.GIF{Image: []*image.Paletted{part}, Delay: []int{0}, Config: image.Config{Width: 8, Height: 6}}))
	got := must(load(data.Bytes()))
	if got.Bounds() != image.Rect(0, 0, 8, 6) {
		t.Fatalf("the bounds are %v, want the canvas", got.Bounds())
	}
	for i := range 8 * 6 {
		want := color.Transparent
		if image.Pt(i%8, i/8).In(part.Rect) {
			want = color.Opaque
		}
		wantColor(t, got, i%8, i/8, want, 0)
	}
}
