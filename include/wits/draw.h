/* Debug drawing through the game's own renderer. */
#ifndef WITS_DRAW_H
#define WITS_DRAW_H

#include "wits/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wits_layer {
    WITS_LAYER_BODIES = 1, /* a ring at the feet, the facing, and the innermost named branch as text */
    WITS_LAYER_SENSES = 2, /* each shaped sensor's range and angle, as a level outline */
    WITS_LAYER_MEMORY = 4, /* a line to each remembered place, and there the sense that told of it */
    WITS_LAYER_PATHS = 8,
    WITS_LAYER_SPOTS = 16,   /* those that queries have given */
    WITS_LAYER_RAYS = 32,    /* those that wits_get_sight_line lists, to where they stopped, and there the reason */
    WITS_LAYER_STIMULI = 64, /* a ring at the range of each that lasts; for one entity, those that it made */
    WITS_LAYER_ALL = 0x7fffffff
} wits_layer;

typedef struct wits_stroke {
    wits_entity entity; /* whom it is about, or 0 */
    const char *text;   /* if not NULL, it is this label at `from`, and no line */
    wits_vec3 from, to;
    uint32_t layer;  /* one wits_layer */
    uint32_t colour; /* a suggestion, as 0xRRGGBB */
    uint32_t spare[4];
} wits_stroke;

typedef void wits_draw_fn(void *user, const wits_stroke *stroke);

/* Draws one entity, or with 0 all that have a body. `layers` is wits_layer bits. It allocates nothing. */
wits_result wits_draw(const wits_world *world, wits_entity entity, uint32_t layers, wits_draw_fn *draw, void *user);

#ifdef __cplusplus
}
#endif
#endif
