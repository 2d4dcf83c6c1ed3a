//go:build cgo

package main

import (
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/render/rendertest"
)

func TestListsOfLocalRenderers(t *testing.T) {
	needGL(t)
	testSharedScenes(t, "--renderer", "software,opengl")
	demo := []string{"demo", "--frames", "20", "--renderer"}
	want := saved(t, append(demo, "software")...)
	rendertest.AssertImage(t, readPNG(t, saved(t, append(demo, "software,software,software")...)), want)
	rendertest.AssertImageWithin(t, readPNG(t, saved(t, append(demo, "opengl,software,opengl")...)), want, 2)
}

func TestAShaderDecidesTheRenderer(t *testing.T) {
	needGL(t)
	workIn(t, map[string]string{
		"red.json": `{"size": [4, 4], "background": "#ff0000"}`,
		"s.json": `{"size": [4, 4], "images": {"w": {"fill": "#ffffff", "size": [4, 4]}},
			"shaders": {"red": {"glsl": "vec4 shade(Fragment f) { return vec4(1, dFdx(f.scale), 0, 1); }"}},
			"materials": {"red": {"shader": "red"}}, "drawables": [{"image": "w", "material": "red"}]}`,
	})
	red := saved(t, "render", "red.json", "--renderer", "software")
	fails(t, 1, strings.Fields("render s.json -o a.png --renderer software"), "s.json", "software", "glsl")
	fails(t, 1, strings.Fields("render s.json -o a.png --renderer software,software"), "s.json", "glsl")
	rendertest.AssertImage(t, readPNG(t, saved(t, "render", "s.json", "--renderer", "software,opengl")), red)

	// With --plain, auto starts on software even where there is a GPU.
	status, _, said := multiplane("render", "s.json", "-o", "a.png", "--plain")
	if status != 0 || strings.Count(said, "\n") != 1 || !strings.Contains(said, "glsl, so auto has moved to opengl") {
		t.Fatalf("status %d: %s", status, said)
	}
	rendertest.AssertImage(t, readPNG(t, "a.png"), red)
}
