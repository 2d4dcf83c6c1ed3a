package released

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/cmd/internal/manual"
	"github.com/multiplane2d/multiplane/render/rendertest"
)

func TestScenesDrawTheirPictures(t *testing.T) {
	paths, err := filepath.Glob("testdata/scenes/*.json")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no scenes: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			shots, err := manual.DrawScene(path)
			if err != nil {
				t.Fatal(err)
			}
			for i, shot := range shots {
				rendertest.AssertImage(t, shot.Picture, fmt.Sprintf("%s.%d.png", strings.TrimSuffix(path, ".json"), i))
			}
		})
	}
}
