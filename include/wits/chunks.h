/* Whole parts of a level that come and go under live agents. docs/movement.md explains the model. */
#ifndef WITS_CHUNKS_H
#define WITS_CHUNKS_H

#include "wits/movement.h"
#include "wits/tactics.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Any part may be empty. All is in the level's coordinates, and is copied into the world's state. Each tile, fixture
 * and route must have come from its defaults call. */
typedef struct wits_chunk {
    uint32_t size; /* set by the defaults call */
    uint32_t tile_count, fixture_count, cover_count, route_count;
    const wits_tile *tiles;       /* its navmesh, such as one for each size of body */
    const wits_fixture *fixtures; /* occluders, rooms, portals, lights, links, objects and the rest */
    const wits_cover *covers;     /* for all who can stand at them. Their `fixture` is ignored */
    const wits_route *routes;     /* no other chunk, and no call of the game's, may have set one of these names */
} wits_chunk;

void wits_chunk_defaults(wits_chunk *chunk, size_t size);

/* 0 on failure, which changes nothing. The handle is also the `fixture` of the chunk's covers, and of spots there. */
wits_handle wits_attach_chunk(wits_world *world, const wits_chunk *chunk);

/* Takes away whatever is left of all that the chunk brought. WITS_ERROR_GONE if it is not attached. */
wits_result wits_detach_chunk(wits_world *world, wits_handle chunk);

#ifdef __cplusplus
}
#endif
#endif
