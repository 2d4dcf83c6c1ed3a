// What each C library's driver is given. The structs and enums mirror package
// workload, and layout.go fails to compile if they drift apart.
#ifndef NATIVE_H
#define NATIVE_H

#include <stdbool.h>
#include <stdint.h>

enum kind { BLIT, WARP, REPEAT, FILL, POLYGON };

enum blend {
	NORMAL, MULTIPLY, SCREEN, OVERLAY, DARKEN, LIGHTEN, COLOR_DODGE, COLOR_BURN, HARD_LIGHT, SOFT_LIGHT,
	DIFFERENCE, EXCLUSION, SUBTRACT, LINEAR_BURN, ADD, ERASE, KEEP, COPY, COPY_RGB, COPY_ALPHA, BLEND_COUNT
};

#define WHITE 0xffffffffu

typedef struct {
	int32_t x, y, w, h, src_x, src_y;
	int32_t target, image, mask, transform;
	uint32_t color;
	uint8_t kind, blend;
	bool linear;
} op;

typedef struct {
	double forward[6], inverse[6], corners[4][2];
	int64_t sides;
	double scale, rotation;
} transform;

// Pixels are premultiplied and their rows have no gaps. Red is in the low byte,
// where these libraries keep blue. No operation tells the two apart, so the
// pixels are passed as each library's own ARGB and never converted.
typedef struct {
	uint32_t *pix;
	int w, h;
	bool solid;
} surface;

typedef struct {
	surface *surfaces; // the first is the screen
	int surface_count;
	bool no_alpha; // the screen's alpha is not kept
	int threads;   // Blend2D
	bool rle, geometry, atlas, gl; // SDL
	void *state;   // the driver's own
} canvas;

// Each call returns NULL or a reason. close follows even a failed open.
typedef struct {
	const char *(*open)(canvas *);
	const char *(*draw)(canvas *, const op *, int count, const transform *);
	const char *(*read)(canvas *); // into the first surface; NULL if draw paints there
	void (*close)(canvas *);
	const char *(*version)(void);
} driver;

extern const driver pixman_driver, sdl_blit_driver, sdl_render_driver, blend2d_driver;

#endif
