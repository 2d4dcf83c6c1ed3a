package sheet_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// art has no two pixels alike, and some that are translucent.
func art(width, height int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetNRGBA(x, y, color.NRGBA{uint8(7 * x), uint8(7 * y), 200, uint8(255 - (x+y)%3*50)})
		}
	}
	return img
}

func pngFile(img image.Image) *fstest.MapFile {
	var data bytes.Buffer
	check(png.Encode(&data, img))
	return &fstest.MapFile{Data: data.Bytes()}
}

func textFile(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }

// folder holds text as a.json, beside a 32x32 a.png.
func folder(text string) fstest.MapFS {
	return fstest.MapFS{"a.json": textFile(text), "a.png": pngFile(art(32, 32))}
}

const cell = `{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}`

func picture(sys *drawable.System, width, height int) *image.RGBA {
	r := software.New()
	defer r.Close()
	return must(render.Screenshot(r, must(sys.Frame(drawable.Screen{Width: width, Height: height}))))
}

func wantSame(t *testing.T, what string, got, want *image.RGBA) {
	t.Helper()
	if got.Rect != want.Rect || !bytes.Equal(got.Pix, want.Pix) {
		t.Errorf("%s: the pixels differ", what)
	}
}

// pixelsOf returns img as a system stores it.
func pixelsOf(img image.Image) *image.RGBA {
	sys := drawable.NewSystem()
	return must(sys.Pixels(must(sys.AddImage(img))))
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got error %v, want one line with %q", err, text)
	}
}

func wantNoImages(t *testing.T, sys *drawable.System) {
	t.Helper()
	if left := sys.Images(); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
