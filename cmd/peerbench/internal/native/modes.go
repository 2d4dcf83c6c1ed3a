//go:build cgo

package native

// #include "native.h"
import "C"

import (
	"slices"

	"github.com/multiplane2d/multiplane/cmd/internal/workload"
	"github.com/multiplane2d/multiplane/render"
)

func blendsWith(p *workload.Plan, modes ...render.Blend) bool {
	return slices.ContainsFunc(p.Blends, func(b render.Blend) bool { return slices.Contains(modes, b) })
}

func isMain(s *workload.Scene, _ *workload.Plan) bool { return !s.Feature }

// Pixman returns pixman's modes, which draw the features too.
func Pixman() []Mode {
	hasOperators := func(_ *workload.Scene, p *workload.Plan) bool {
		return !blendsWith(p, render.Subtract, render.LinearBurn, render.CopyRGB, render.CopyAlpha)
	}
	staysOpaque := func(s *workload.Scene, p *workload.Plan) bool {
		return hasOperators(s, p) && !blendsWith(p, render.Erase, render.Keep, render.Copy)
	}
	return []Mode{
		{"argb", &C.pixman_driver, C.canvas{}, hasOperators},
		{"xrgb", &C.pixman_driver, C.canvas{no_alpha: true}, staysOpaque},
	}
}

// SDL returns the ways to draw on the CPU with SDL2.
func SDL() []Mode {
	upright := func(s *workload.Scene, p *workload.Plan) bool { return !s.Feature && len(p.Transforms) == 0 }
	// Its triangles ignore the filter, and gain nothing on upright sprites.
	turnedNearest := func(s *workload.Scene, p *workload.Plan) bool {
		return !s.Feature && slices.ContainsFunc(p.Ops(), func(op workload.Op) bool { return op.Kind == workload.Warp && !op.Linear })
	}
	return []Mode{
		{"blit", &C.sdl_blit_driver, C.canvas{no_alpha: true}, upright},
		{"blit-rle", &C.sdl_blit_driver, C.canvas{no_alpha: true, rle: true}, upright},
		{"copy", &C.sdl_render_driver, C.canvas{no_alpha: true}, isMain},
		{"geometry", &C.sdl_render_driver, C.canvas{no_alpha: true, geometry: true}, turnedNearest},
	}
}

// SDLOpenGL returns the modes of SDL2's OpenGL renderer. Use a canvas on one
// thread, in a process that has no other use for SDL.
func SDLOpenGL() []Mode {
	return []Mode{
		{"copy", &C.sdl_render_driver, C.canvas{no_alpha: true, gl: true}, isMain},
		{"copy-atlas", &C.sdl_render_driver, C.canvas{no_alpha: true, gl: true, atlas: true}, isMain},
		{"geometry-atlas", &C.sdl_render_driver, C.canvas{no_alpha: true, gl: true, atlas: true, geometry: true}, isMain},
	}
}
