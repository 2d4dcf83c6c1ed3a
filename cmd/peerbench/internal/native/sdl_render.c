//go:build cgo

#include <math.h>

#include "sdl_shared.h"

enum { ATLAS_SIDE = 2048, LARGEST_PACKED = 512, BATCH_QUADS = 4096 };

typedef struct {
	SDL_Texture *texture;
	SDL_Rect rect;
	float per_width, per_height; // of the texture
} region;

typedef struct {
	SDL_Window *window;
	SDL_Surface *screen;
	SDL_Renderer *renderer;
	void (*finish)(void);
	SDL_Vertex vertices[4 * BATCH_QUADS];
	int indices[6 * BATCH_QUADS], quads;
	region regions[];
} state;

static bool start_gl(state *s, const surface *screen) {
	SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
	SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1"); // naming a driver turns it off
	if (SDL_VideoInit("offscreen") || !(s->window = SDL_CreateWindow("", 0, 0, 16, 16, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN)))
		return false;
	if (!(s->renderer = SDL_CreateRenderer(s->window, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_TARGETTEXTURE)))
		return false;
	s->finish = SDL_GL_GetProcAddress("glFinish");
	SDL_Texture *target = SDL_CreateTexture(s->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET, screen->w, screen->h);
	return s->finish && target && !SDL_SetRenderTarget(s->renderer, target);
}

static SDL_Texture *new_texture(state *s, bool solid, int w, int h) {
	return SDL_CreateTexture(s->renderer, solid ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, w, h);
}

// load makes the textures. An atlas is packed in shelves, with a clear pixel
// between images for the linear filter.
static bool load(canvas *c, state *s) {
	SDL_Texture *page = NULL;
	int x = 0, y = 0, next_y = 0;
	for (int i = 1; i < c->surface_count; i++) {
		surface *from = &c->surfaces[i];
		region *r = &s->regions[i];
		if (c->atlas && SDL_max(from->w, from->h) <= LARGEST_PACKED) {
			if (x + from->w > ATLAS_SIDE)
				x = 0, y = next_y;
			if (!page || y + from->h > ATLAS_SIDE) {
				void *clear = SDL_calloc(ATLAS_SIDE * ATLAS_SIDE, 4);
				SDL_UpdateTexture(page = new_texture(s, false, ATLAS_SIDE, ATLAS_SIDE), NULL, clear, 4 * ATLAS_SIDE);
				SDL_free(clear);
				x = y = next_y = 0;
			}
			*r = (region){page, {x, y, from->w, from->h}, 1.0f / ATLAS_SIDE, 1.0f / ATLAS_SIDE};
			x += from->w + 1, next_y = SDL_max(next_y, y + from->h + 1);
		} else {
			*r = (region){new_texture(s, from->solid, from->w, from->h), {0, 0, from->w, from->h}, 1.0f / from->w, 1.0f / from->h};
		}
		if (!r->texture || SDL_UpdateTexture(r->texture, &r->rect, from->pix, 4 * from->w))
			return false;
	}
	return true;
}

static const char *open_render(canvas *c) {
	state *s = c->state = SDL_calloc(1, sizeof *s + c->surface_count * sizeof s->regions[0]);
	for (int i = 0; i < 6 * BATCH_QUADS; i++)
		s->indices[i] = i / 6 * 4 + (int[]){0, 1, 2, 0, 2, 3}[i % 6];
	unpremultiply(c);
	bool started = c->gl ? start_gl(s, c->surfaces) : (s->screen = wrap(c->surfaces)) && (s->renderer = SDL_CreateSoftwareRenderer(s->screen));
	return started && load(c, s) ? NULL : SDL_GetError();
}

static int flush_quads(state *s, SDL_Texture *texture) {
	int quads = s->quads;
	s->quads = 0;
	return quads ? SDL_RenderGeometry(s->renderer, texture, s->vertices, 4 * quads, s->indices, 6 * quads) : 0;
}

static SDL_FPoint middle_of(const transform *t) {
	return (SDL_FPoint){(t->corners[0][0] + t->corners[2][0]) / 2, (t->corners[0][1] + t->corners[2][1]) / 2};
}

// add_quad works out the corners from a place, an angle and a scale, as a game must.
static void add_quad(state *s, const op *o, const region *r, const transform *transforms) {
	float w = r->rect.w, h = r->rect.h;
	SDL_FPoint first = {o->x - o->src_x, o->y - o->src_y}, across = {w, 0}, down = {0, h};
	if (o->kind == WARP) {
		const transform *t = &transforms[o->transform];
		float radians = t->rotation * (M_PI / 180), sine = t->scale * sinf(radians), cosine = t->scale * cosf(radians);
		float bias = s->screen ? 0.5f : 0; // the software renderer cuts corners down to whole pixels
		SDL_FPoint middle = middle_of(t);
		across = (SDL_FPoint){w * cosine, w * sine}, down = (SDL_FPoint){-h * sine, h * cosine};
		first = (SDL_FPoint){middle.x + bias - (across.x + down.x) / 2, middle.y + bias - (across.y + down.y) / 2};
	}
	SDL_Color color = {255, 255, 255, o->color >> 24};
	float left = r->rect.x * r->per_width, right = (r->rect.x + w) * r->per_width;
	float top = r->rect.y * r->per_height, bottom = (r->rect.y + h) * r->per_height;
	SDL_Vertex *v = &s->vertices[4 * s->quads++];
	v[0] = (SDL_Vertex){first, color, {left, top}};
	v[1] = (SDL_Vertex){{first.x + across.x, first.y + across.y}, color, {right, top}};
	v[2] = (SDL_Vertex){{first.x + across.x + down.x, first.y + across.y + down.y}, color, {right, bottom}};
	v[3] = (SDL_Vertex){{first.x + down.x, first.y + down.y}, color, {left, bottom}};
}

static int copy(state *s, const op *o, const region *r, const transform *transforms) {
	if (o->kind != WARP)
		return SDL_RenderCopyF(s->renderer, r->texture, &(SDL_Rect){r->rect.x + o->src_x, r->rect.y + o->src_y, o->w, o->h}, &(SDL_FRect){o->x, o->y, o->w, o->h});
	const transform *t = &transforms[o->transform];
	float w = r->rect.w * t->scale, h = r->rect.h * t->scale;
	SDL_FPoint middle = middle_of(t);
	SDL_FRect upright = {middle.x - w / 2, middle.y - h / 2, w, h};
	return SDL_RenderCopyExF(s->renderer, r->texture, &r->rect, &upright, t->rotation, NULL, SDL_FLIP_NONE);
}

static const char *draw_render(canvas *c, const op *ops, int count, const transform *transforms) {
	state *s = c->state;
	SDL_Texture *texture = NULL;
	int failed = 0;
	for (const op *o = ops; o < ops + count; o++) {
		const region *r = &s->regions[o->image];
		if (r->texture != texture || o->blend != o[-1].blend || o->color != o[-1].color || o->linear != o[-1].linear || s->quads == BATCH_QUADS) {
			failed |= flush_quads(s, texture);
			texture = r->texture;
			failed |= SDL_SetTextureBlendMode(texture, blend_mode(o)) | SDL_SetTextureAlphaMod(texture, o->color >> 24);
			// Setting the filter calls GL at once, so it is done only for a change.
			SDL_ScaleMode filter, wanted = o->linear ? SDL_ScaleModeLinear : SDL_ScaleModeNearest;
			if (!SDL_GetTextureScaleMode(texture, &filter) && filter != wanted)
				failed |= SDL_SetTextureScaleMode(texture, wanted);
		}
		if (c->geometry && (c->gl || o->kind == WARP))
			add_quad(s, o, r, transforms);
		else
			failed |= copy(s, o, r, transforms);
	}
	failed |= flush_quads(s, texture);
	failed |= SDL_RenderFlush(s->renderer);
	if (s->finish)
		s->finish();
	return failed ? SDL_GetError() : NULL;
}

static const char *read_render(canvas *c) {
	state *s = c->state;
	bool failed = c->gl && SDL_RenderReadPixels(s->renderer, NULL, SDL_PIXELFORMAT_ARGB8888, c->surfaces[0].pix, 4 * c->surfaces[0].w);
	return failed ? SDL_GetError() : NULL;
}

static void close_render(canvas *c) {
	state *s = c->state;
	if (s->renderer)
		SDL_DestroyRenderer(s->renderer); // and its textures
	if (s->window)
		SDL_DestroyWindow(s->window);
	SDL_FreeSurface(s->screen);
	SDL_free(s);
}

const driver sdl_render_driver = {open_render, draw_render, read_render, close_render, sdl_version};
