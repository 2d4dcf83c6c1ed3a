// What SDL's two drivers share.
#include <SDL.h>

#include "native.h"

static inline SDL_BlendMode blend_mode(const op *o) {
	return o->blend == COPY ? SDL_BLENDMODE_NONE : o->blend == ADD ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND;
}

static inline SDL_Surface *wrap(const surface *s) {
	return SDL_CreateRGBSurfaceWithFormatFrom(s->pix, s->w, s->h, 32, 4 * s->w, s->solid ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888);
}

// unpremultiply gives the images straight alpha, which SDL2's blend modes expect.
static inline void unpremultiply(canvas *c) {
	for (surface *s = c->surfaces + 1; s < c->surfaces + c->surface_count; s++)
		for (uint8_t *p = (uint8_t *)s->pix; p < (uint8_t *)(s->pix + s->w * s->h); p += 4)
			for (int i = 0; i < 3 && p[3]; i++)
				p[i] = (p[i] * 255 + p[3] / 2) / p[3];
}

static inline const char *sdl_version(void) {
	static char text[32];
	SDL_version v;
	SDL_GetVersion(&v);
	SDL_snprintf(text, sizeof text, "SDL %d.%d.%d", v.major, v.minor, v.patch);
	return text;
}
