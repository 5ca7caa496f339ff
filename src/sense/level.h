/* The level as it is now: the pack's, with the tile map and the ground that the game has added. */
#ifndef WT_SENSE_LEVEL_H
#define WT_SENSE_LEVEL_H

#include "nav/tilemap.h"
#include "sense/sensing.h"

/* What a cell of the tile map must block to stop a ray. */
static inline uint32_t wt_blocking_for(uint32_t purpose)
{
    return purpose == WITS_RAY_SIGHT || purpose == WITS_RAY_LIGHT ? WITS_BLOCKS_SIGHT : WITS_BLOCKS_BOTH;
}

static inline bool wt_level_blocks(const wt_sim *sim, wits_vec3 from, wits_vec3 to, wits_ray_purpose purpose)
{
    return wits_geometry_blocks(sim->sensing->terrain.geometry, from, to) ||
           (wt_tilemap_of(sim) && wt_tilemap_cast(sim, from, to, wt_blocking_for(purpose)) < 1);
}

/* The uncut ground of an archetype, with a search over it for sounds. Its mesh is NULL if there is none. */
static inline wt_live_ground wt_ground_of_level(const wt_sim *sim, uint32_t gait, uint32_t navmesh)
{
    const wt_sensing *s = sim->sensing;
    if (gait < sim->tables.count.gaits && s->live[gait].mesh)
        return s->live[gait];
    return navmesh < sim->tables.count.meshes && !sim->tables.meshes[navmesh].deck
               ? (wt_live_ground){s->terrain.meshes[navmesh], s->echoes[navmesh]}
               : (wt_live_ground){0};
}

#endif
