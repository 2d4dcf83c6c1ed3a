package imagefile_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"log"
	"testing"
	"testing/fstest"

	"github.com/multiplane2d/multiplane/drawable/imagefile"
	"github.com/multiplane2d/multiplane/render"
)

func blankPNG(width, height int) []byte {
	var data bytes.Buffer
	if err := png.Encode(&data, image.NewGray(image.Rect(0, 0, width, height))); err != nil {
		panic(err)
	}
	return data.Bytes()
}

func Example() {
	assets := fstest.MapFS{"hero.png": {Data: blankPNG(16, 24)}} // or os.DirFS, or an embed.FS
	img, err := imagefile.Load(assets, "hero.png")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(img.Bounds())
	// Output: (0,0)-(16,24)
}

func TestErrorsNameTheFileAndTheCause(t *testing.T) {
	fsys := fstest.MapFS{
		"text":     {Data: []byte("hello")},
		"cut":      {Data: blankPNG(8, 8)[:20]},
		"boastful": {Data: blankPNG(1024, 1024)[:40]},
		"huge":     {Data: []byte("GIF89a\xff\x7f\xff\x7f\x00\x00\x00")},
	}
	for name, want := range map[string]string{
		"text": "not a PNG, JPEG, GIF, BMP or WebP image", "cut": "the file is cut off", "boastful": "the file is cut off", ".": "not a regular file",
	} {
		if _, err := imagefile.ReadHeader(fsys, name); err == nil || err.Error() != "read "+name+": "+want {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
	for name, want := range map[string]error{"huge": render.ErrLimit, "lost": fs.ErrNotExist} {
		if _, err := imagefile.Load(fsys, name); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
	if _, err := (imagefile.Header{}).Decode(); !errors.Is(err, fs.ErrInvalid) {
		t.Errorf("the zero Header: got %v", err)
	}
}
