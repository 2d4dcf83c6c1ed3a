//go:build cgo

#include <pixman.h>
#include <stdlib.h>

#include "native.h"

static const pixman_op_t operators[BLEND_COUNT] = {
	[NORMAL] = PIXMAN_OP_OVER, [MULTIPLY] = PIXMAN_OP_MULTIPLY, [SCREEN] = PIXMAN_OP_SCREEN,
	[OVERLAY] = PIXMAN_OP_OVERLAY, [DARKEN] = PIXMAN_OP_DARKEN, [LIGHTEN] = PIXMAN_OP_LIGHTEN,
	[COLOR_DODGE] = PIXMAN_OP_COLOR_DODGE, [COLOR_BURN] = PIXMAN_OP_COLOR_BURN,
	[HARD_LIGHT] = PIXMAN_OP_HARD_LIGHT, [SOFT_LIGHT] = PIXMAN_OP_SOFT_LIGHT,
	[DIFFERENCE] = PIXMAN_OP_DIFFERENCE, [EXCLUSION] = PIXMAN_OP_EXCLUSION, [ADD] = PIXMAN_OP_ADD,
	[ERASE] = PIXMAN_OP_OUT_REVERSE, [KEEP] = PIXMAN_OP_IN_REVERSE, [COPY] = PIXMAN_OP_SRC,
};

// A surface has an image for each kind of use, so that no setting changes between
// calls and pixman need not validate it again.
typedef struct {
	pixman_image_t *by_kind[POLYGON + 1];
	pixman_image_t *alpha; // as a mask, made on first use
} views;

enum { SOLID_BITS = 8 };

typedef struct {
	struct { uint32_t color; pixman_image_t *image; } solids[1 << SOLID_BITS];
	pixman_image_t *scratch;
	views surfaces[];
} state;

static const char *open_pixman(canvas *c) {
	state *s = c->state = calloc(1, sizeof *s + c->surface_count * sizeof s->surfaces[0]);
	for (int i = 0; i < c->surface_count; i++) {
		surface *from = &c->surfaces[i];
		// A copy is a plain move of memory only between like formats.
		pixman_format_code_t format = from->solid && c->no_alpha ? PIXMAN_x8r8g8b8 : PIXMAN_a8r8g8b8;
		for (int kind = 0; kind <= POLYGON; kind++)
			if (!(s->surfaces[i].by_kind[kind] = pixman_image_create_bits(format, from->w, from->h, from->pix, 4 * from->w)))
				return "pixman cannot make an image";
		pixman_image_set_repeat(s->surfaces[i].by_kind[REPEAT], PIXMAN_REPEAT_NORMAL);
		pixman_image_set_repeat(s->surfaces[i].by_kind[POLYGON], PIXMAN_REPEAT_PAD);
	}
	s->scratch = pixman_image_create_bits(PIXMAN_a8r8g8b8, c->surfaces[0].w, c->surfaces[0].h, NULL, 0);
	return s->scratch ? NULL : "pixman cannot make an image";
}

static pixman_color_t wide(uint32_t c) {
	return (pixman_color_t){(c >> 16 & 255) * 257, (c >> 8 & 255) * 257, (c & 255) * 257, (c >> 24) * 257};
}

static bool is_opacity(uint32_t color) { return color == (color >> 24) * 0x01010101u; }

static pixman_image_t *solid(state *s, uint32_t color) {
	uint32_t slot = color * 0x9e3779b1u >> (32 - SOLID_BITS);
	if (!s->solids[slot].image || s->solids[slot].color != color) {
		if (s->solids[slot].image)
			pixman_image_unref(s->solids[slot].image);
		pixman_color_t value = wide(color);
		s->solids[slot].color = color;
		s->solids[slot].image = pixman_image_create_solid_fill(&value);
		pixman_image_set_component_alpha(s->solids[slot].image, !is_opacity(color));
	}
	return s->solids[slot].image;
}

static pixman_image_t *alpha(views *v, const surface *from) {
	if (!v->alpha) {
		v->alpha = pixman_image_create_bits(PIXMAN_a8, from->w, from->h, NULL, 0);
		pixman_image_composite32(PIXMAN_OP_SRC, v->by_kind[BLIT], NULL, v->alpha, 0, 0, 0, 0, 0, 0, from->w, from->h);
	}
	return v->alpha;
}

// aim maps o's top left corner, as (0, 0), into source. Counting from there keeps
// the rounding of 16.16 steps from adding up across the screen.
static void aim(pixman_image_t *source, const op *o, const double *m) {
	pixman_transform_t fixed = {{
		{pixman_double_to_fixed(m[0]), pixman_double_to_fixed(m[1]), pixman_double_to_fixed(m[0] * o->x + m[1] * o->y + m[2])},
		{pixman_double_to_fixed(m[3]), pixman_double_to_fixed(m[4]), pixman_double_to_fixed(m[3] * o->x + m[4] * o->y + m[5])},
		{0, 0, pixman_fixed_1},
	}};
	pixman_image_set_transform(source, &fixed);
	pixman_image_set_filter(source, o->linear ? PIXMAN_FILTER_BILINEAR : PIXMAN_FILTER_NEAREST, NULL, 0);
}

static void polygon(const op *o, const transform *t, pixman_image_t *source, pixman_image_t *target) {
	pixman_point_fixed_t p[4];
	for (int i = 0; i < 4; i++)
		p[i] = (pixman_point_fixed_t){pixman_double_to_fixed(t->corners[i][0]), pixman_double_to_fixed(t->corners[i][1])};
	pixman_triangle_t triangles[2] = {{p[0], p[1], p[2]}, {p[0], p[2], p[3]}};
	// A one-bit mask gives hard edges, as Multiplane's are.
	pixman_composite_triangles(operators[o->blend], source, target, PIXMAN_a1, -o->x, -o->y, 0, 0, t->sides - 2, triangles);
}

static const char *draw_pixman(canvas *c, const op *ops, int count, const transform *transforms) {
	state *s = c->state;
	for (const op *o = ops; o < ops + count; o++) {
		pixman_image_t *target = s->surfaces[o->target].by_kind[BLIT], *mask = NULL;
		if (o->kind == FILL && (o->blend == COPY || o->color >> 24 == 255)) {
			if (!pixman_fill(c->surfaces[o->target].pix, c->surfaces[o->target].w, 32, o->x, o->y, o->w, o->h, o->color))
				return "pixman cannot fill";
			continue;
		}
		pixman_image_t *source = o->image ? s->surfaces[o->image].by_kind[o->kind] : solid(s, o->color);
		int x = o->src_x, y = o->src_y;
		if (o->image && (o->kind == WARP || o->kind == POLYGON)) {
			aim(source, o, transforms[o->transform].inverse);
			x = y = 0;
		}
		if (o->kind == POLYGON) {
			polygon(o, &transforms[o->transform], source, target);
			continue;
		}
		if (o->mask)
			mask = alpha(&s->surfaces[o->mask], &c->surfaces[o->mask]);
		else if (o->image && o->color != WHITE)
			mask = solid(s, o->color);
		if (o->image && !is_opacity(o->color)) {
			// Used in one step, a coloured mask would also let the backdrop through.
			pixman_image_composite32(PIXMAN_OP_SRC, source, mask, s->scratch, x, y, 0, 0, 0, 0, o->w, o->h);
			source = s->scratch, mask = NULL, x = y = 0;
		}
		pixman_image_composite32(operators[o->blend], source, mask, target, x, y, x, y, o->x, o->y, o->w, o->h);
	}
	return NULL;
}

static void release(pixman_image_t *image) {
	if (image)
		pixman_image_unref(image);
}

static void close_pixman(canvas *c) {
	state *s = c->state;
	for (int i = 0; i < c->surface_count; i++) {
		for (int kind = 0; kind <= POLYGON; kind++)
			release(s->surfaces[i].by_kind[kind]);
		release(s->surfaces[i].alpha);
	}
	for (int i = 0; i < 1 << SOLID_BITS; i++)
		release(s->solids[i].image);
	release(s->scratch);
	free(s);
}

static const char *version(void) { return "pixman " PIXMAN_VERSION_STRING; }

const driver pixman_driver = {open_pixman, draw_pixman, NULL, close_pixman, version};
