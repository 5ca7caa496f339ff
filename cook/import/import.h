/* What the readers of level files share. */
#ifndef WT_COOK_IMPORT_H
#define WT_COOK_IMPORT_H

#include "wits/level.h"

enum {
    WT_MOST_TRIANGLES = 10000000, /* of one file, with each instance counted */
    WT_MOST_CORNERS = 2048        /* of one face */
};

wits_result wt_check_triangle_count(uint64_t count, wits_error *error);
#define WT_TOO_MANY_CORNERS "a face has over 2048 corners; export the level with its faces cut into triangles"

/* Three rows of an affine map. Doubles, so that nested nodes far from the origin round only once. */
typedef struct wt_placement {
    double rows[3][4];
} wt_placement;

/* The map from a file's space to ours, for its up axis and the metres in one of its units. */
wt_placement wt_placement_of_file(wits_axis up, double unit);

/* The map that applies `inner` and then `outer`. */
wt_placement wt_placement_join(const wt_placement *outer, const wt_placement *inner);

bool wt_placement_mirrors(const wt_placement *placement);

/* False if the result is not a number or is too far from the origin. */
bool wt_placement_apply(const wt_placement *placement, const double point[3], wits_vec3 *placed);

/* A level is built a face at a time: its corners in order, then its end. False means out of memory. Corners at the
 * same position become one vertex. */
wits_level *wt_level_create(void);
bool wt_level_add_corner(wits_level *level, wits_vec3 position);
bool wt_level_end_face(wits_level *level);

/* Writes count - 2 triangles that cover a face, convex or not, and keep its winding. False means out of memory. */
bool wt_triangulate(const wits_vec3 *vertices, const uint32_t *corners, uint32_t count, uint32_t *triangles);

typedef struct wt_level_file {
    const wits_import_def *def;
    const char *bytes; /* followed by a zero */
    size_t size;
} wt_level_file;

wits_result wt_read_obj(const wt_level_file *file, wits_level *level, wits_error *error);
wits_result wt_read_gltf(const wt_level_file *file, wits_level *level, wits_error *error);
wits_result wt_read_fbx(const wt_level_file *file, wits_level *level, wits_error *error);

#endif
