//go:build cgo

package native

// #include "native.h"
import "C"

import (
	"unsafe"

	"github.com/multiplane2d/multiplane/cmd/internal/workload"
	"github.com/multiplane2d/multiplane/render"
)

// Each line is an index out of range unless Go and native.h agree.
var (
	_ = [1]int{}[unsafe.Sizeof(workload.Op{})-C.sizeof_op]
	_ = [1]int{}[unsafe.Sizeof(workload.Transform{})-C.sizeof_transform]
	_ = [1]int{}[workload.Polygon-C.POLYGON]
	_ = [1]int{}[render.Add-C.ADD]
	_ = [1]int{}[render.Copy-C.COPY]
	_ = [1]int{}[render.BlendCount-C.BLEND_COUNT]
)
