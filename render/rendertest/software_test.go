package rendertest_test

import (
	"testing"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/software"
)

func TestSoftware(t *testing.T) {
	rendertest.Run(t, func(*testing.T) render.Renderer { return software.New() }, rendertest.Options{})
}
