package scene_test

import (
	"image/color"
	"testing"

	d "github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
)

func TestCaptureKeepsZoomedTextSharp(t *testing.T) {
	sys := d.NewSystem()
	check(text.NewCache(sys).New().Set("Sharp é", text.Style{Size: 13.3, Outline: 1, OutlineColor: color.NRGBA{R: 200, A: 255}}))
	wantCaptured(t, sys, d.Screen{Width: 200, Height: 80, Views: []d.View{{Zoom: d.Times(3.3), Center: d.At(25, 8)}}})
}

func TestImagePathsAreRefusedWhereTheyCannotApply(t *testing.T) {
	const dot = `{"fill": "#ffffff", "size": [2, 2], "path": {"d": "M0 0 h2 v2 z", "fill": "#ffffff"}}`
	for want, rest := range map[string]string{
		`"path" goes only with`:   `"images": {"a": {"target": {"size": [2, 2]}, "path": {"d": "M0 0"}}}`,
		"cannot replace an image": `"images": {"a": ` + dot + `}, "frames": [{}, {"images": {"a": ` + dot + `}}]`,
	} {
		path := writeScene(t, `{"size": [4, 4], `+rest+`}`)
		_, _, err := tryPlay(path, d.NewSystem())
		wantError(t, err, path, want)
	}
}
