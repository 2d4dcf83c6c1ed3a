//go:build cgo

package opengl

import (
	"fmt"

	"github.com/multiplane2d/multiplane/opengl/internal/gl"
)

// New returns a renderer with the default options, in the current context.
func New() (*Renderer, error) { return Options{}.New() }

// New returns a renderer with these options in the current context, which is of OpenGL 3.3 or
// OpenGL ES 3.0, or later.
func (o Options) New() (*Renderer, error) {
	return o.newRenderer(func() (*gl.Context, error) {
		context, err := gl.Open(o.ProcAddress)
		if err != nil {
			return nil, fmt.Errorf("opengl: %w", err)
		}
		return context, nil
	})
}
