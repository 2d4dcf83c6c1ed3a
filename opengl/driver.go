//go:build cgo || js

package opengl

import (
	"slices"
	"strings"

	"github.com/multiplane2d/multiplane/opengl/internal/gl"
)

// Driver is what an OpenGL implementation says of itself. The Version of OpenGL ES begins with
// "OpenGL ES", and that of a browser with "WebGL".
type Driver struct{ Vendor, Renderer, Version string }

func driverOf(c *gl.Context) Driver {
	info := c.Info()
	return Driver{Vendor: info.Vendor, Renderer: info.Renderer, Version: info.Version}
}

// Hardware reports whether a GPU does the drawing. Where none does, package
// software is many times faster.
func (d Driver) Hardware() bool {
	name := strings.ToLower(d.Renderer)
	emulators := []string{"llvmpipe", "softpipe", "lavapipe", "swr", "swiftshader", "software", "gdi generic", "basic render"}
	return !slices.ContainsFunc(emulators, func(e string) bool { return strings.Contains(name, e) })
}

func (d Driver) String() string {
	if strings.HasPrefix(d.Version, "OpenGL") || strings.HasPrefix(d.Version, "WebGL") {
		return d.Renderer + ", " + d.Version
	}
	return d.Renderer + ", OpenGL " + d.Version
}
