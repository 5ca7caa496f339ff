/* Which storey a picture shows at each place: the one that the nearest track is on. */
#ifndef CLI_TOOLS_PICTURE_STOREYS_H
#define CLI_TOOLS_PICTURE_STOREYS_H

#include "cli/tools/picture/page.h"

/* For each pixel of the map, row by row, the height of the nearest subject's feet; with no subjects, that of the
 * level's main floor. To be freed with free(); NULL means out of memory. */
float *cli_find_storeys(const cli_page *page);

/* The height under which the lowest storey of the page's subjects ends, if others pass over it, or else INFINITY. */
float cli_find_ceiling(const cli_page *page);

/* The unit normal of one of the level's triangles, whose corners it also fetches. False if it has no area. */
bool cli_level_face(const wits_triangles *level, size_t triangle, wits_vec3 corners[3], wits_vec3 *normal, float *area);

#endif
