//go:build js

package opengl

import (
	"errors"
	"fmt"
	"syscall/js"

	"github.com/multiplane2d/multiplane/opengl/internal/gl"
)

// NewWebGL returns a renderer with these options, in what a canvas's getContext("webgl2") gave.
//
// Until it is closed, the renderer asks the browser to restore the context whenever it is lost.
// Call [Renderer.Reset] once the canvas has had its webglcontextrestored event.
func (o Options) NewWebGL(webgl js.Value) (*Renderer, error) {
	return o.newRenderer(func() (*gl.Context, error) {
		context, err := gl.Open(webgl)
		if errors.Is(err, gl.ErrLost) {
			return nil, ErrContextLost
		}
		if err != nil {
			return nil, fmt.Errorf("opengl: %w", err)
		}
		return context, nil
	})
}
