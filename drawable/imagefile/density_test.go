package imagefile_test

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/bmp"

	"github.com/multiplane2d/multiplane/drawable/imagefile"
)

// A blank picture packs as tightly as any, and must still pass for whole.
func TestTheHeaderTellsADenseFileFromAShortOne(t *testing.T) {
	box := image.Rect(0, 0, 1024, 1024)
	tightPNG := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode
	poorJPEG := func(w io.Writer, img image.Image) error { return jpeg.Encode(w, img, &jpeg.Options{Quality: 1}) }
	for name, c := range map[string]struct {
		encode func(io.Writer, image.Image) error
		img    image.Image
		short  int // bytes, which hold the header but could never hold the pixels
	}{
		"indexed PNG": {tightPNG, image.NewPaletted(box, color.Palette{color.Black, color.White}), 100},
		"grey PNG":    {tightPNG, image.NewGray(box), 100},
		"deep PNG":    {tightPNG, image.NewGray16(box), 2000},
		"JPEG":        {poorJPEG, image.NewGray(box), 1000},
		"BMP":         {bmp.Encode, image.NewGray(box), 100_000},
	} {
		var file bytes.Buffer
		if err := c.encode(&file, c.img); err != nil {
			t.Fatal(err)
		}
		fsys := fstest.MapFS{"whole": {Data: file.Bytes()}, "short": {Data: file.Bytes()[:c.short]}}
		if _, err := imagefile.ReadHeader(fsys, "whole"); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if _, err := imagefile.ReadHeader(fsys, "short"); err == nil || !strings.Contains(err.Error(), "cut off") {
			t.Errorf("%s of %d bytes: got %v, want it cut off", name, c.short, err)
		}
	}
}
