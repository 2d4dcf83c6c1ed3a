package rendertest

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/multiplane2d/multiplane/render"
)

// The prefix keeps the flag clear of the -update that many tests define themselves.
var update = flag.Bool("rendertest.update", false, "write the expected screenshots that are missing or differ")

// AssertImage fails the test unless got is exactly the picture in the PNG file at
// path. It then reports how many pixels differ and where, and saves the expected
// picture, the actual one and their difference in a folder that it names.
//
// With the flag -rendertest.update it writes the file instead of failing.
func AssertImage(t testing.TB, got image.Image, path string) {
	t.Helper()
	AssertImageWithin(t, got, path, 0)
}

// AssertImageWithin is [AssertImage] that lets each premultiplied channel of each
// pixel be off by tolerance, out of 255.
func AssertImageWithin(t testing.TB, got image.Image, path string, tolerance uint8) {
	t.Helper()
	// A Screenshot that failed returns a nil pointer.
	if got == nil || got == (*image.RGBA)(nil) || got.Bounds().Empty() {
		t.Errorf("%s: the picture to compare with it is empty", path)
		return
	}
	actual := toRGBA(got)
	expected, err := readPNG(path)
	var d *difference
	if err == nil && expected.Rect == actual.Rect {
		d = compare(actual, expected, within(int(tolerance)))
		if d == nil {
			return
		}
	}
	const advice = "if the actual picture is right, run the test with -rendertest.update"
	switch {
	case *update:
		if err := writePNG(path, actual); err != nil {
			t.Errorf("%s: %v", path, err)
			return
		}
		t.Logf("wrote %s", path)
	case errors.Is(err, fs.ErrNotExist):
		t.Errorf("%s does not exist\n%s\n%s", path, saveEvidence(t, actual, nil, nil), advice)
	case err != nil:
		t.Errorf("%s: %v", path, err)
	case d == nil:
		t.Errorf("%s: the picture is %dx%d, want %dx%d\n%s\n%s", path, actual.Rect.Dx(), actual.Rect.Dy(),
			expected.Rect.Dx(), expected.Rect.Dy(), saveEvidence(t, actual, expected, nil), advice)
	default:
		t.Errorf("%s: %v\n%s\n%s", path, d, saveEvidence(t, actual, expected, d), advice)
	}
}

// toRGBA returns img with its top left pixel at (0, 0). It rounds to nearest, as
// drawing does, so that a picture comes back from a PNG file unchanged.
func toRGBA(img image.Image) *image.RGBA {
	out := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	if straight, ok := img.(*image.NRGBA); ok {
		pix := make([]render.Pixel, 0, len(out.Pix)/4)
		for y := straight.Rect.Min.Y; y < straight.Rect.Max.Y; y++ {
			for x := straight.Rect.Min.X; x < straight.Rect.Max.X; x++ {
				pix = append(pix, render.Premultiply(straight.NRGBAAt(x, y)))
			}
		}
		copy(out.Pix, render.Bytes(pix))
	} else {
		draw.Draw(out, out.Rect, img, img.Bounds().Min, draw.Src)
	}
	return out
}

// toNRGBA is the inverse of toRGBA.
func toNRGBA(img *image.RGBA) *image.NRGBA { return render.Straighten(toRGBA(img)) }

func readPNG(path string) (*image.RGBA, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	header, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := render.CheckImageSize(header.Width, header.Height); err != nil {
		return nil, err
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return toRGBA(img), nil
}

func writePNG(path string, img *image.RGBA) error {
	var data bytes.Buffer
	if err := png.Encode(&data, toNRGBA(img)); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data.Bytes(), 0o666)
}

// saveEvidence writes the pictures that exist to a new folder that outlives the
// test, and returns a line that says where they are.
func saveEvidence(t testing.TB, actual, expected *image.RGBA, d *difference) string {
	parent := "" // the system's temporary folder
	if f := flag.Lookup("test.artifacts"); f != nil && f.Value.String() == "true" {
		parent = t.ArtifactDir()
	}
	dir, err := os.MkdirTemp(parent, "rendertest-")
	if err == nil {
		err = writePNG(filepath.Join(dir, "actual.png"), actual)
	}
	if err == nil && expected != nil {
		err = writePNG(filepath.Join(dir, "expected.png"), expected)
	}
	if err == nil && d != nil {
		err = writePNG(filepath.Join(dir, "difference.png"), d.picture)
	}
	if err != nil {
		return fmt.Sprintf("the pictures could not be saved: %v", err)
	}
	return "the pictures are in " + dir
}
