package scene_test

import (
	"errors"
	"image/color"

	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/scene"
	"github.com/multiplane2d/multiplane/render"
)

const (
	hugeFill = `{"fill": "#ff0000", "size": [11000, 11000]}`
	// hugeGIF is the header of a file of 11,000 by 11,000 pixels.
	hugeGIF = "GIF89a\xf8\x2a\xf8\x2a\x00\x00\x00"
)

func wantLittleMemory(t *testing.T, job func()) {
	t.Helper()
	if took := allocatedBy(job); took > 8<<20 {
		t.Errorf("it took %d bytes", took)
	}
}

func TestImagesThatNothingShowsCostNothing(t *testing.T) {
	path := writeScene(t, `{"size": [1, 1], "images": {
		"a": `+hugeFill+`, "b": `+hugeFill+`, "c": `+hugeFill+`, "file": {"file": "huge.gif"},
		"part": {"image": "a", "rect": [5, 5, 9000, 9000]}, "target": {"target": {"size": [11000, 11000]}}},
	"frames": [
		{"images": {"b": `+hugeFill+`}, "patch": [{"image": "part", "file": "huge.gif"}]},
		{"release_images": ["c"], "images": {"c": {"fill": "#ffffff", "size": [1, 1]}}, "acquire": [{"image": "c"}]}]}`)
	writeBeside(path, "huge.gif", []byte(hugeGIF))
	wantLittleMemory(t, func() { wantClose(t, lastPicture(t, path), flat(color.White, 1, 1), 0) })
}

func TestAPatchThroughAnUnshownSubImageShows(t *testing.T) {
	path := writeScene(t, `{"size": [1, 1], "drawables": [{"image": "a"}],
		"images": {"a": {"fill": "#ff0000", "size": [2, 2]}, "part": {"image": "a", "rect": [0, 0, 1, 1]}},
		"frames": [{"patch": [{"image": "part", "fill": "#ffffff", "size": [1, 1]}]}]}`)
	wantClose(t, lastPicture(t, path), flat(color.White, 1, 1), 0)
}

func TestThePixelsHeldAtOnceAreLimited(t *testing.T) {
	// Two huge images fit in the limit, and three do not.
	three := func(pattern string) string {
		named := func(name string) string { return strings.ReplaceAll(pattern, "?", name) }
		return named("a") + "," + named("b") + "," + named("c")
	}
	together := func(image string) string {
		return `"images": {` + three(`"?": `+image) + `}, "drawables": [` + three(`{"image": "?"}`) + `]`
	}
	for name, c := range map[string]struct {
		fields  string
		refused bool
	}{
		"fills":       {together(hugeFill), true},
		"targets":     {together(`{"target": {"size": [11000, 11000]}}`), true},
		"cut files":   {together(`{"file": "?.gif", "rect": [0, 0, 1, 1]}`), true},
		"one file":    {together(`{"file": "a.gif", "rect": [0, 0, 1, 1]}`), false},
		"added later": {together(`{"file": "art.png"}`) + `, "frames": [` + three(`{"images": {"?": `+hugeFill+`}}`) + `]`, true},
		"replaced":    {together(`{"file": "art.png"}`) + `, "frames": [` + three(`{"images": {"a": {"file": "?.gif"}}}`) + `]`, false},
		"released": {together(`{"file": "art.png"}`) + `, "frames": [{"images": {"a": ` + hugeFill + `, "b": ` + hugeFill + `}},
			{"release_images": ["a"], "images": {"c": ` + hugeFill + `}}]`, false},
	} {
		path := writeScene(t, `{"size": [1, 1], `+c.fields+`}`)
		for _, file := range []string{"a.gif", "b.gif", "c.gif"} {
			writeBeside(path, file, []byte(hugeGIF))
		}
		wantLittleMemory(t, func() {
			_, err := scene.Open(path)
			if errors.Is(err, render.ErrLimit) != c.refused || (err != nil) != c.refused {
				t.Errorf("%s: got %v", name, err)
			}
		})
	}
}

func TestAnUnshownSubImageMustStillFit(t *testing.T) {
	path := writeScene(t, `{"size": [1, 1], "images": {"a": {"file": "art.png"}, "b": {"image": "a", "rect": [0, 0, 9, 1]}}}`)
	_, _, err := tryPlay(path, drawable.NewSystem())
	wantError(t, err, path, "which is 8x6")
}
