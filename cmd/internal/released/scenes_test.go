package released

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/scene"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/software"
)

func TestScenesDrawTheirPictures(t *testing.T) {
	paths, err := filepath.Glob("testdata/scenes/*.json")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no scenes: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { assertFrames(t, path) })
	}
}

// assertFrames holds each frame of a scene to its picture.
func assertFrames(t *testing.T, path string) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	s, err := scene.Open(path)
	check(err)
	renderer := software.New()
	defer renderer.Close()
	sys := drawable.NewSystem()
	player := s.Play(sys)
	for i := range s.Frames() {
		screen, err := player.Step()
		check(err)
		frame, err := sys.Frame(screen)
		check(err)
		shot, err := render.Screenshot(renderer, frame)
		check(err)
		rendertest.AssertImage(t, shot, fmt.Sprintf("%s.%d.png", strings.TrimSuffix(path, ".json"), i))
	}
}
