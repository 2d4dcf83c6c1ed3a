//go:build cgo && blend2d

package main

/*
#cgo LDFLAGS: -lblend2d -lm
#include <blend2d/blend2d.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
	double x, y, degrees, points[13][2];
	int32_t kind;
	uint32_t color;
} path;

typedef struct {
	BLContextCore context;
	BLImageCore image;
	int count, built;
	BLPathCore paths[];
} peer;

static peer *open_peer(void *pixels, int width, int height, int count, int threads, double stroke_width) {
	peer *p = calloc(1, sizeof *p + count * sizeof p->paths[0]);
	p->count = count;
	for (int i = 0; i < count; i++)
		bl_path_init(&p->paths[i]);
	bl_image_init_as_from_data(&p->image, width, height, BL_FORMAT_PRGB32, pixels, 4 * width, BL_DATA_ACCESS_RW, NULL, NULL);
	bl_context_init_as(&p->context, &p->image, &(BLContextCreateInfo){.thread_count = threads});
	bl_context_set_stroke_width(&p->context, stroke_width);
	bl_context_set_stroke_join(&p->context, BL_STROKE_JOIN_ROUND);
	return p;
}

static void build(BLPathCore *to, const path *from) {
	const double (*at)[2] = from->points;
	bl_path_clear(to);
	bl_path_move_to(to, at[0][0], at[0][1]);
	for (int i = 1; from->kind == 0 && i < 10; i++)
		bl_path_line_to(to, at[i][0], at[i][1]);
	for (int i = 1; from->kind != 0 && i < 13; i += 3)
		bl_path_cubic_to(to, at[i][0], at[i][1], at[i+1][0], at[i+1][1], at[i+2][0], at[i+2][1]);
	bl_path_close(to);
}

static BLResult draw_peer(peer *p, const path *paths, int turns, int reshapes) {
	BLResult failed = bl_context_fill_all_rgba32(&p->context, 0xff000000);
	for (int i = 0; i < p->count; i++) {
		const path *from = &paths[i];
		if (reshapes || !p->built)
			build(&p->paths[i], from);
		BLPoint origin = {from->x, from->y};
		if (turns) {
			double s = sin(from->degrees * M_PI / 180), c = cos(from->degrees * M_PI / 180);
			failed |= bl_context_apply_transform_op(&p->context, BL_TRANSFORM_OP_ASSIGN, (double[6]){c, s, -s, c, from->x, from->y});
			origin = (BLPoint){0, 0};
		}
		if (from->kind == 2)
			failed |= bl_context_stroke_path_d_rgba32(&p->context, &origin, &p->paths[i], from->color);
		else
			failed |= bl_context_fill_path_d_rgba32(&p->context, &origin, &p->paths[i], from->color);
	}
	p->built = 1;
	return failed | bl_context_flush(&p->context, BL_CONTEXT_FLUSH_SYNC);
}

static void close_peer(peer *p) {
	bl_context_destroy(&p->context);
	bl_image_destroy(&p->image);
	for (int i = 0; i < p->count; i++)
		bl_path_destroy(&p->paths[i]);
	free(p);
}
*/
import "C"

import (
	"errors"
	"image"
	"unsafe"
)

// blend2d repaints everything in each frame, and is entered once for it.
type blend2d struct {
	peer   *C.peer
	pixels unsafe.Pointer
}

// newBlend2D returns one that queues its work for so many threads or, with 0, draws at once.
func newBlend2D(s *scene, threads int) *blend2d {
	pixels := C.calloc(width*height, 4)
	return &blend2d{C.open_peer(pixels, width, height, C.int(len(s.paths)), C.int(threads), strokeWidth), pixels}
}

func (b *blend2d) draw(s *scene) error {
	flag := map[bool]C.int{true: 1}
	if C.draw_peer(b.peer, (*C.path)(unsafe.Pointer(&s.paths[0])), flag[s.turns], flag[s.reshapes]) != 0 {
		return errors.New("a call to Blend2D was refused")
	}
	return nil
}

func (b *blend2d) picture() (*image.RGBA, error) {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	copy(img.Pix, unsafe.Slice((*byte)(b.pixels), len(img.Pix)))
	for i := 0; i < len(img.Pix); i += 4 {
		img.Pix[i], img.Pix[i+2] = img.Pix[i+2], img.Pix[i]
	}
	return img, nil
}

func (b *blend2d) close() {
	C.close_peer(b.peer)
	C.free(b.pixels)
}
