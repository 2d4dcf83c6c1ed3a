//go:build !cgo || nogl

package scene_test

import (
	"testing"

	"github.com/multiplane2d/multiplane/render"
)

func newOpenGL(t testing.TB) (_ render.Renderer, done func()) {
	t.Skip("the picture needs OpenGL, and so cgo")
	return nil, nil
}
