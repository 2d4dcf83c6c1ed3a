//go:build !purego

package vector

import (
	"golang.org/x/sys/cpu"

	"github.com/multiplane2d/multiplane/render"
)

// whiteRowsWide is whiteRows with vector instructions. It returns false if the processor has none.
func whiteRowsWide(pix []render.Pixel, stride int, cells []int32, width, height int) bool {
	if cpu.X86.HasAVX2 {
		whiteRowsAVX2(&pix[0], stride, &cells[0], width, height)
	}
	return cpu.X86.HasAVX2
}

//go:noescape
func whiteRowsAVX2(pix *render.Pixel, stride int, cells *int32, width, height int)
