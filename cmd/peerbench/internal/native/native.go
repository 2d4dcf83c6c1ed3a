//go:build cgo

// Package native draws workloads with C libraries. A frame is one cgo call, so
// that the libraries do not pay for being called from Go.
package native

/*
#cgo pkg-config: pixman-1 sdl2
#cgo LDFLAGS: -lm
#include <stdlib.h>
#include "native.h"

static const char *call_open(const driver *d, canvas *c) { return d->open(c); }
static const char *call_read(const driver *d, canvas *c) { return d->read ? d->read(c) : NULL; }
static const char *call_version(const driver *d) { return d->version(); }
static void call_close(const driver *d, canvas *c) { d->close(c); }
static const char *call_draw(const driver *d, canvas *c, const op *ops, int count, const transform *t) {
	return d->draw(c, ops, count, t);
}
*/
import "C"

import (
	"errors"
	"image"
	"unsafe"

	"github.com/multiplane2d/multiplane/cmd/internal/workload"
)

// Mode is one way to use a library.
type Mode struct {
	Name     string
	driver   *C.driver
	settings C.canvas
	draws    func(*workload.Scene, *workload.Plan) bool
}

// Version returns the library's name and version.
func (m Mode) Version() string { return C.GoString(C.call_version(m.driver)) }

// Canvas is a library with a scene's images loaded.
type Canvas struct {
	*workload.Plan
	driver   *C.driver
	canvas   *C.canvas
	surfaces []C.surface
}

// Open returns a canvas for s. The error matches [errors.ErrUnsupported] if the
// mode cannot draw it.
func (m Mode) Open(s *workload.Scene) (*Canvas, error) {
	plan, err := workload.NewPlan(s)
	if err != nil || !m.draws(s, plan) {
		return nil, errors.ErrUnsupported
	}
	c := &Canvas{Plan: plan, driver: m.driver, canvas: (*C.canvas)(C.calloc(1, C.sizeof_canvas))}
	*c.canvas = m.settings
	c.canvas.surface_count = C.int(len(plan.Surfaces))
	c.canvas.surfaces = (*C.surface)(C.calloc(C.size_t(len(plan.Surfaces)), C.sizeof_surface))
	c.surfaces = unsafe.Slice(c.canvas.surfaces, len(plan.Surfaces))
	for i, from := range plan.Surfaces {
		const cacheLine = 64
		pix := C.aligned_alloc(cacheLine, C.size_t(len(from.Pix)/cacheLine+1)*cacheLine)
		c.surfaces[i] = C.surface{pix: (*C.uint32_t)(pix), w: C.int(from.Rect.Dx()), h: C.int(from.Rect.Dy()), solid: C.bool(from.Solid)}
		copy(c.pixels(i), from.Pix)
	}
	c.surfaces[0].solid = c.canvas.no_alpha
	if err := failure(C.call_open(c.driver, c.canvas)); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func failure(reason *C.char) error {
	if reason == nil {
		return nil
	}
	return errors.New(C.GoString(reason))
}

func (c *Canvas) pixels(surface int) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(c.surfaces[surface].pix)), len(c.Surfaces[surface].Pix))
}

// Draw draws the frame that was prepared, and returns when its pixels are finished.
func (c *Canvas) Draw() error {
	ops := c.Ops()
	first, transforms := (*C.op)(unsafe.Pointer(unsafe.SliceData(ops))), (*C.transform)(unsafe.Pointer(unsafe.SliceData(c.Transforms)))
	return failure(C.call_draw(c.driver, c.canvas, first, C.int(len(ops)), transforms))
}

// Read copies the picture last drawn into dst, which has its size.
func (c *Canvas) Read(dst *image.RGBA) error {
	if err := failure(C.call_read(c.driver, c.canvas)); err != nil {
		return err
	}
	copy(dst.Pix, c.pixels(0))
	for i := 3; c.canvas.no_alpha && i < len(dst.Pix); i += 4 {
		dst.Pix[i] = 255
	}
	return nil
}

// Close frees all that the canvas and its library hold.
func (c *Canvas) Close() error {
	C.call_close(c.driver, c.canvas)
	for _, s := range c.surfaces {
		C.free(unsafe.Pointer(s.pix))
	}
	C.free(unsafe.Pointer(c.canvas.surfaces))
	C.free(unsafe.Pointer(c.canvas))
	return nil
}
