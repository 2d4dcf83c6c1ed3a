//go:build unix

package kernel

import (
	"os"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/multiplane2d/multiplane/render"
)

// fence is memory between two pages that fault when they are touched.
type fence struct{ inside []render.Pixel }

func newFence(t testing.TB) *fence {
	const size = 1 << 16
	page := os.Getpagesize()
	all, err := unix.Mmap(-1, 0, size+2*page, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := unix.Munmap(all); err != nil {
			t.Error(err)
		}
	})
	if err := unix.Mprotect(all[page:][:size], unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return &fence{unsafe.Slice((*render.Pixel)(unsafe.Pointer(&all[page])), size/4)}
}

// pixels returns n pixels that touch the fence at their end, or else at their start.
func (f *fence) pixels(n int, atEnd bool) []render.Pixel {
	if atEnd {
		return f.inside[len(f.inside)-n:]
	}
	return f.inside[:n:n]
}
