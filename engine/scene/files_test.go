package scene_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/scene"
)

func showing(file string, width, height int) string {
	return fmt.Sprintf("{\"size\": [%d, %d], \"background\": \"#00000000\",\n\"images\": {\"a\": {\"file\": %q}},\n\"drawables\": [{\"image\": \"a\"}]}\n", width, height, file)
}

func TestTextAsEditorsSaveIt(t *testing.T) {
	const file = "mes décors/héros.png"
	clean := showing(file, 8, 6)
	utf16 := func(order unicode.Endianness) string {
		return must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean))
	}
	want := lastPicture(t, writeScene(t, showing("art.png", 8, 6)))
	for name, text := range map[string]string{
		"UTF-8":       clean,
		"UTF-8 mark":  "\ufeff" + clean,
		"UTF-16 LE":   utf16(unicode.LittleEndian),
		"UTF-16 BE":   utf16(unicode.BigEndian),
		"CRLF":        strings.ReplaceAll(clean, "\n", "\r\n"),
		"escapes":     strings.NewReplacer("é", `\u00e9`, "/", `\/`, "size", `s\u0069ze`).Replace(clean),
		"backslashes": showing(`.\mes décors\héros.png`, 8, 6),
		"absolute":    showing(filepath.Join(filepath.Dir(writeScene(t, "")), "art.png"), 8, 6),
	} {
		t.Run(name, func(t *testing.T) {
			path := writeScene(t, text)
			writeBeside(path, file, encodePNG(art()))
			wantClose(t, lastPicture(t, path), want, 0)
		})
	}
}

func TestAccentsInNamesMayBeSpeltEitherWay(t *testing.T) {
	sys := drawable.NewSystem()
	player, screen := play(t, writeScene(t, `{"size": [1, 1], "images": {"\u00e9": {"fill": "#ffffff", "size": [1, 1]}},
		"drawables": [{"name": "\u00e9", "image": "e\u0301"}]}`), sys)
	wantClose(t, picture(sys, screen), flat(color.White, 1, 1), 0)
	if !sys.Alive(player.ID("e\u0301")) {
		t.Error("ID does not find the other spelling")
	}
}

func TestImageFormats(t *testing.T) {
	// The WebP files in testdata hold the same four squares.
	colors := color.Palette{color.RGBA{A: 255}, color.RGBA{255, 255, 255, 255}, color.RGBA{200, 50, 20, 255}, color.RGBA{20, 100, 200, 255}}
	squares := image.NewPaletted(image.Rect(0, 0, 64, 16), colors)
	for i := range squares.Pix {
		squares.Pix[i] = uint8(i % 64 / 16)
	}
	var asJPEG, asGIF, asBMP bytes.Buffer
	check(jpeg.Encode(&asJPEG, squares, &jpeg.Options{Quality: 100}))
	check(gif.Encode(&asGIF, squares, nil))
	check(bmp.Encode(&asBMP, squares))
	for name, c := range map[string]struct {
		data      []byte
		tolerance int // for a trip through YCbCr
	}{
		"PNG": {encodePNG(squares), 0}, "JPEG": {asJPEG.Bytes(), 2}, "GIF": {asGIF.Bytes(), 0}, "BMP": {asBMP.Bytes(), 0},
		"lossless WebP": {must(os.ReadFile("testdata/lossless.webp")), 0},
		"lossy WebP":    {must(os.ReadFile("testdata/lossy.webp")), 2},
	} {
		t.Run(name, func(t *testing.T) {
			path := writeScene(t, showing("picture", 64, 16))
			writeBeside(path, "picture", c.data)
			got := lastPicture(t, path)
			for i, want := range colors {
				wantClose(t, flat(got.At(16*i+8, 8), 1, 1), flat(want, 1, 1), c.tolerance)
			}

			writeBeside(path, "picture", c.data[:len(c.data)/2])
			_, _, err := tryPlay(path, drawable.NewSystem())
			wantError(t, err, path, `images.a.file: "picture": `)
		})
	}
}

func TestGIFFrameSmallerThanItsCanvas(t *testing.T) {
	part := image.NewPaletted(image.Rect(3, 2, 5, 4), color.Palette{color.White, color.Black})
	var data bytes.Buffer
	check(gif.EncodeAll(&data, &gif.GIF{Image: []*image.Paletted{part}, Delay: []int{0}, Config: image.Config{Width: 8, Height: 6}}))
	path := writeScene(t, showing("a.gif", 8, 6))
	writeBeside(path, "a.gif", data.Bytes())
	want := flat(color.Transparent, 8, 6)
	draw.Draw(want, part.Rect, image.White, image.Point{}, draw.Src)
	wantClose(t, lastPicture(t, path), want, 0)
}

func TestImageGrowsAfterOpen(t *testing.T) {
	path := writeScene(t, showing("art.png", 8, 6))
	player := must(scene.Open(path)).Play(drawable.NewSystem())
	writeBeside(path, "art.png", encodePNG(flat(color.White, 9, 9)))
	wantError(t, player.Load(), path, "its size has changed")
}
