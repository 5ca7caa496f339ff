/* Level files and navmesh baking. Part of the cook library. */
#ifndef WITS_LEVEL_H
#define WITS_LEVEL_H

#include "wits/nav.h"
#include "wits/space.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wits_axis {
    WITS_AXIS_AUTO = 0, /* what the file states, or else Y */
    WITS_AXIS_Y = 1,
    WITS_AXIS_Z = 2
} wits_axis;

typedef struct wits_import_def {
    uint32_t size;       /* set by the defaults call */
    uint32_t up;         /* a wits_axis: the file's up */
    const char *path;    /* an OBJ, glTF, GLB or FBX file; UTF-8 */
    float unit;          /* metres in one unit of the file; 0 takes what the file states, or else 1 */
    uint32_t no_markers; /* 1 keeps the faces of glTF nodes that are named as markers, such as zone_vault */
} wits_import_def;

/* The faces of a level file, in metres with Y up. */
typedef struct wits_level wits_level;

void wits_import_defaults(wits_import_def *def, size_t size);

/* NULL on failure. */
wits_level *wits_level_import(const wits_import_def *def, wits_error *error);
void wits_level_destroy(wits_level *level);

/* The faces cut into triangles, and the faces as written. Both live as long as the level. */
wits_triangles wits_level_triangles(const wits_level *level);
wits_polygons wits_level_faces(const wits_level *level);

/* The body that a navmesh is baked for. */
typedef struct wits_walker {
    float radius; /* metres; default 0.4 */
    float height; /* metres; default 1.8 */
    float step;   /* the highest step that it climbs, in metres; default 0.4 */
    float slope;  /* the steepest ground that it walks, in degrees; default 45 */
} wits_walker;

/* Reports baked tiles, on the thread that called the bake. */
typedef void wits_progress_fn(void *user, uint32_t done, uint32_t total);

typedef struct wits_bake_def {
    uint32_t size; /* set by the defaults call */
    wits_walker walker;
    wits_triangles triangles;
    wits_tasks tasks;           /* the result does not depend on it */
    wits_progress_fn *progress; /* may be NULL */
    void *progress_user;
} wits_bake_def;

/* A baked navmesh, ready for wits_navmesh_create. */
typedef struct wits_baked wits_baked;

void wits_bake_defaults(wits_bake_def *def, size_t size);

/* NULL on failure. A level with nowhere to stand is WITS_ERROR_LEVEL, and the message names the likely cause. */
wits_baked *wits_bake(const wits_bake_def *def, wits_error *error);
void wits_baked_destroy(wits_baked *baked);

/* A copy of what lies between `low` and `high` as seen from above, which may be nothing. Pieces cut to a grid of boxes
 * join again when their polygons are in one navmesh. They may be of different bakes for the same body, if each had the
 * triangles for some way round its box; see docs/navigation.md. NULL on failure. */
wits_baked *wits_baked_crop(const wits_baked *baked, wits_vec3 low, wits_vec3 high, wits_error *error);

/* Lives as long as `baked`. */
wits_polygons wits_baked_polygons(const wits_baked *baked);

/* A doubt about a level that did bake, such as one that looks like centimetres or Z up, or NULL. */
const char *wits_baked_warning(const wits_baked *baked);

#ifdef __cplusplus
}
#endif
#endif
