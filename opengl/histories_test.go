//go:build cgo

package opengl_test

import (
	"testing"

	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
)

func TestMixedHistories(t *testing.T) {
	rendertest.Histories(t, 100, func(t *testing.T) render.Renderer { return newRenderer(t, opengl.Options{}) }, hardware, nil)
}
