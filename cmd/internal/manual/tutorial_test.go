//go:build !js

package manual

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/multiplane2d/multiplane/cmd/internal/tutorial"
	"github.com/multiplane2d/multiplane/drawable/imagefile"
	"github.com/multiplane2d/multiplane/render/rendertest"
)

func TestTutorialWithoutCgo(t *testing.T) {
	dir := tutorial.Follow(t, checkout, "CGO_ENABLED=0")
	assertFile(t, filepath.Join(dir, "testdata", "behind.png"), "docs/pictures/tutorial.png")
}

// assertFile holds the image in a file to a picture of the manual, which has a path in the checkout.
func assertFile(t *testing.T, file, picture string) {
	t.Helper()
	got, err := imagefile.Load(os.DirFS(filepath.Dir(file)), filepath.Base(file))
	check(t, err)
	rendertest.AssertImage(t, got, filepath.Join(checkout, picture))
}
