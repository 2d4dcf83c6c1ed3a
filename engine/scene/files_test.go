package scene_test

import (
	"fmt"
	"image/color"
	"path/filepath"
	"strings"
	"testing"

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

func TestImageGrowsAfterOpen(t *testing.T) {
	path := writeScene(t, showing("art.png", 8, 6))
	player := must(scene.Open(path)).Play(drawable.NewSystem())
	writeBeside(path, "art.png", encodePNG(flat(color.White, 9, 9)))
	wantError(t, player.Load(), path, "its size has changed")
}
