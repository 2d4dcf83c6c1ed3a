//go:build cgo && !nogl

package scene_test

import (
	"testing"

	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/testenv"
)

func newOpenGL(t testing.TB) (_ render.Renderer, done func()) {
	context, err := window.NewOffscreenContext()
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	r := must(opengl.New())
	return r, func() {
		check(r.Close())
		check(context.Close())
	}
}
