//go:build cgo

#include "sdl_shared.h"

// An image has a surface for each blend mode, because changing the mode throws
// away the choice of blitter and the run-length encoding.
typedef SDL_Surface *by_blend[BLEND_COUNT];

static const char *open_blit(canvas *c) {
	by_blend *surfaces = c->state = SDL_calloc(c->surface_count, sizeof *surfaces);
	unpremultiply(c);
	return (surfaces[0][0] = wrap(c->surfaces)) ? NULL : SDL_GetError();
}

static const char *draw_blit(canvas *c, const op *ops, int count, const transform *unused) {
	by_blend *surfaces = c->state;
	for (const op *o = ops; o < ops + count; o++) {
		SDL_Surface **source = &surfaces[o->image][o->blend];
		if (!*source) {
			if (!(*source = wrap(&c->surfaces[o->image])))
				return SDL_GetError();
			SDL_SetSurfaceBlendMode(*source, blend_mode(o));
			SDL_SetSurfaceRLE(*source, c->rle && o->blend != COPY);
		}
		SDL_SetSurfaceAlphaMod(*source, o->color >> 24);
		if (SDL_LowerBlit(*source, &(SDL_Rect){o->src_x, o->src_y, o->w, o->h}, surfaces[0][0], &(SDL_Rect){o->x, o->y, o->w, o->h}))
			return SDL_GetError();
	}
	return NULL;
}

static void close_blit(canvas *c) {
	by_blend *surfaces = c->state;
	for (int i = c->surface_count - 1; i >= 0; i--)
		for (int blend = 0; blend < BLEND_COUNT; blend++)
			SDL_FreeSurface(surfaces[i][blend]);
	SDL_free(surfaces);
}

const driver sdl_blit_driver = {open_blit, draw_blit, NULL, close_blit, sdl_version};
