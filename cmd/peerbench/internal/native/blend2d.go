//go:build cgo && blend2d

package native

// #cgo LDFLAGS: -lblend2d
// #include "native.h"
import "C"

// Blend2D returns Blend2D's modes for a number of threads.
func Blend2D(threads int) []Mode {
	modes := []Mode{
		{"queued-prgb", &C.blend2d_driver, C.canvas{threads: C.int(threads)}, isMain},
		{"queued-xrgb", &C.blend2d_driver, C.canvas{threads: C.int(threads), no_alpha: true}, isMain},
	}
	if threads == 1 {
		modes = append(modes,
			Mode{"direct-prgb", &C.blend2d_driver, C.canvas{}, isMain},
			Mode{"direct-xrgb", &C.blend2d_driver, C.canvas{no_alpha: true}, isMain})
	}
	return modes
}
