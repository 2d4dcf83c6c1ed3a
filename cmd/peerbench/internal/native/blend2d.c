//go:build cgo && blend2d

#include <blend2d/blend2d.h>
#include <stdio.h>
#include <stdlib.h>

#include "native.h"

typedef struct {
	BLContextCore context;
	BLImageCore images[];
} state;

static const char *open_blend2d(canvas *c) {
	state *s = c->state = calloc(1, sizeof *s + c->surface_count * sizeof s->images[0]);
	BLResult failed = 0;
	for (int i = 0; i < c->surface_count; i++) {
		surface *from = &c->surfaces[i];
		failed |= bl_image_init_as_from_data(&s->images[i], from->w, from->h, from->solid ? BL_FORMAT_XRGB32 : BL_FORMAT_PRGB32,
			from->pix, 4 * from->w, BL_DATA_ACCESS_RW, NULL, NULL);
	}
	BLContextCreateInfo info = {.thread_count = c->threads};
	failed |= bl_context_init_as(&s->context, &s->images[0], &info);
	return failed ? "Blend2D cannot make a context" : NULL;
}

static const char *draw_blend2d(canvas *c, const op *ops, int count, const transform *transforms) {
	state *s = c->state;
	BLContextCore *context = &s->context;
	BLResult failed = bl_context_apply_transform_op(context, BL_TRANSFORM_OP_RESET, NULL);
	const op *last = NULL;
	for (const op *o = ops; o < ops + count; last = o++) {
		if (!last || o->blend != last->blend)
			failed |= bl_context_set_comp_op(context, o->blend == COPY ? BL_COMP_OP_SRC_COPY : o->blend == ADD ? BL_COMP_OP_PLUS : BL_COMP_OP_SRC_OVER);
		if (!last || o->color != last->color)
			failed |= bl_context_set_global_alpha(context, (o->color >> 24) / 255.0);
		if (!last || o->linear != last->linear)
			failed |= bl_context_set_hint(context, BL_CONTEXT_HINT_PATTERN_QUALITY, o->linear ? BL_PATTERN_QUALITY_BILINEAR : BL_PATTERN_QUALITY_NEAREST);

		if (o->kind == WARP) {
			const double *m = transforms[o->transform].forward, columns[6] = {m[0], m[3], m[1], m[4], m[2], m[5]};
			failed |= bl_context_apply_transform_op(context, BL_TRANSFORM_OP_ASSIGN, columns);
			failed |= bl_context_blit_image_d(context, &(BLPoint){0, 0}, &s->images[o->image], NULL);
			continue;
		}
		if (last && last->kind == WARP)
			failed |= bl_context_apply_transform_op(context, BL_TRANSFORM_OP_RESET, NULL);
		failed |= bl_context_blit_image_i(context, &(BLPointI){o->x - o->src_x, o->y - o->src_y}, &s->images[o->image], NULL);
	}
	failed |= bl_context_flush(context, BL_CONTEXT_FLUSH_SYNC);
	return failed ? "Blend2D refused a call" : NULL;
}

static void close_blend2d(canvas *c) {
	state *s = c->state;
	bl_context_destroy(&s->context);
	for (int i = 0; i < c->surface_count; i++)
		bl_image_destroy(&s->images[i]);
	free(s);
}

static const char *version(void) {
	static char text[64];
	BLRuntimeBuildInfo info;
	bl_runtime_query_info(BL_RUNTIME_INFO_TYPE_BUILD, &info);
	snprintf(text, sizeof text, "Blend2D %u.%u.%u%s", info.major_version, info.minor_version, info.patch_version,
		info.build_type == BL_RUNTIME_BUILD_TYPE_RELEASE ? "" : " (debug build)");
	return text;
}

const driver blend2d_driver = {open_blend2d, draw_blend2d, NULL, close_blend2d, version};
