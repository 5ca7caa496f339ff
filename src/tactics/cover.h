/* Cover, and the lines of fire that it is judged by. */
#ifndef WT_TACTICS_COVER_H
#define WT_TACTICS_COVER_H

#include "sense/scenery.h"
#include "wits/nav.h"
#include "wits/tactics.h"

/* Metres above the ground that an obstacle must reach to hide one who ducks, and that a shot leaves from one who
 * stands, as shares of the body's height. */
#define WT_DUCKED 0.56f
#define WT_RAISED 0.85f

/* Metres between a body and the box or the cell that it hides behind. */
#define WT_STAND_OFF 0.2f

/* Metres between covers along a wall. */
#define WT_COVER_SPACING 1.2f

/* The names of a wits_cover_kind, and of a query's common trials; the list ends with NULL. */
extern const char *const wt_cover_words[];

typedef void wt_cover_fn(void *context, const wt_cover *cover, wits_handle fixture);

/* Visits the covers of an archetype whose hide points are within `radius` of a point: the level's, the tile map's,
 * each chunk's and each solid box's. `mesh` is its ground, and may be NULL. */
void wt_covers_visit(const wt_sim *sim, const wt_archetype *archetype, const wits_navmesh *mesh, wits_vec3 centre,
                     float radius, wt_cover_fn *visit, void *context);

/* The part of that which is the tile map's, and whether the wall of such a cover is there. Both need a tile map. */
void wt_tile_covers_visit(const wt_sim *sim, const wt_archetype *archetype, const wits_navmesh *mesh, wits_vec3 centre,
                          float radius, wt_cover_fn *visit, void *context);
bool wt_tile_cover_stands(const wt_sim *sim, float radius, wits_vec3 hide, wits_vec3 facing);

/* Whether the level or a fixture stops a ray of some purpose. No body does, since the agent may not know of it. */
bool wt_is_stopped(const wt_sim *sim, wits_vec3 from, wits_vec3 to, wits_ray_purpose purpose);

/* The height of an archetype's eyes in its lowest stance, short of lying down. */
float wt_ducked_eyes(const wt_tables *tables, const wt_archetype *archetype);

/* The direction in which to throw at a speed, so as to hit a point by an arc that nothing stops. False if none does. */
bool wt_find_arc(const wt_sim *sim, wits_vec3 from, wits_vec3 to, float speed, wits_vec3 *direction);

#endif
