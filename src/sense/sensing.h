/* What the agents of a world share while they sense. All of it is derived from the pack and the state.
 *
 * In a step, stimuli are dealt out and agents look; both make probes (probe.h). Rays answer the probes (rays.h), and
 * then agents take in the results (perceive.h), which is the only way that they learn of others. */
#ifndef WT_SENSE_SENSING_H
#define WT_SENSE_SENSING_H

#include "sense/figures.h"
#include "sense/rays.h"
#include "sense/scenery.h"
#include "sense/solid.h"
#include "space/throng.h"

/* A shape of the game's own. */
typedef struct wt_shape_test {
    wits_shape_fn *test;
    void *user;
} wt_shape_test;

/* What a pack has prepared. */
typedef struct wt_terrain {
    const wits_geometry *geometry;
    wits_geometry *const *details;
    wits_navmesh *const *meshes;
} wt_terrain;

/* A gait's uncut ground, while tiles or a tile map make it more than the pack's. */
typedef struct wt_live_ground {
    const wits_navmesh *mesh; /* NULL at other times */
    wits_search *echo;        /* if anyone hears */
} wt_live_ground;

/* Which sensors of one archetype look for another, as bits. */
typedef struct wt_interest {
    uint16_t standing, fallen;
} wt_interest;

/* Each faction's bodies have a grid of their own, so that a look need not wade through friends. Later factions share.
 */
enum {
    WT_CAMPS = 8
};

typedef struct wt_camping {
    uint8_t own;          /* the camp of an archetype's bodies */
    uint8_t sought;       /* a bit for each camp in which it looks */
    uint32_t first_point; /* of its bodies, in this step */
} wt_camping;

typedef struct wt_sensing {
    wt_terrain terrain;
    wits_simd simd;
    uint8_t *attitudes;     /* of each archetype to each */
    wt_interest *interests; /* the same */
    wt_camping *campings;   /* for each archetype */
    bool *watched;          /* whether an archetype's bodies have figures */
    uint8_t *ways;          /* for each kind of stimulus, a bit for each wt_sense_kind that takes it */
    wt_solid *solids;       /* for each sensor; see wt_fixed_solid */
    wt_shape_test *tests;   /* for each sensor */
    wits_search **echoes;   /* for each navmesh, if anyone hears */
    wt_live_ground *live;   /* for each gait; the grounds keep them up to date */
    bool hears;
    float tallest;  /* no point of a body is farther from another, or from its feet */
    float spread;   /* the same as `tallest`, or 0 if no watched body has a second point */
    float sharpest; /* no acuity is higher */
    uint64_t room;  /* the size of the world when room was last made for a look */

    /* Of this step. */
    bool gathered; /* the figures are, and no body can have moved, come or gone since */
    bool prepared;
    wt_scenery scenery;
    wt_throng camps[WT_CAMPS];
    wt_neighbours listeners;
    wt_neighbours traces; /* the stimuli that last */
    float widest_trace;
    wt_list figures;   /* for each slot */
    wt_list marks;     /* the same */
    wt_list points;    /* of those */
    wt_list nearby;    /* sort keys */
    wt_list itinerary; /* room to sort observers in */
    wt_list doorways;
    uint32_t spare_hunts; /* that may still begin */
    wt_rays rays;
    wits_sense_counts counts;
} wt_sensing;

enum {
    WT_MOST_ACUITY = 4
};

bool wt_sensing_init(wt_sim *sim, wt_terrain terrain, const wits_world_def *def);
void wt_sensing_release(wt_sim *sim);

/* Whether a pack's senses are safe to run. */
bool wt_senses_fit(const wt_tables *tables, const wt_archetype *archetype);

/* Whether the loaded lists can be used. It drops what the pack no longer declares. */
bool wt_sensing_settle(wt_sim *sim);

/* Ends what has run out, and deals out the stimuli that are due. */
bool wt_sensing_begin(wt_sim *sim);

/* Makes the room that the next function would. */
bool wt_sensing_reserve(wt_sim *sim);

/* Places bodies and fixtures, once in a step that needs them. */
bool wt_sensing_prepare(wt_sim *sim);

uint32_t wt_attitude_between(const wt_tables *tables, wits_name from, wits_name to);

/* How an agent regards an archetype. */
static inline uint32_t wt_attitude_to(const wits_call *call, uint32_t archetype)
{
    const wt_sim *sim = call->sim;
    return sim->sensing->attitudes[(size_t)(call->pool - sim->pools) * sim->tables.count.archetypes + archetype];
}

/* For a body that is watched, after wt_sensing_prepare. */
static inline const wt_figure *wt_figure_at(const wt_sim *sim, uint32_t index)
{
    return (const wt_figure *)sim->sensing->figures.items + index;
}

static inline const wt_mark *wt_mark_at(const wt_sim *sim, uint32_t index)
{
    return (const wt_mark *)sim->sensing->marks.items + index;
}

static inline const wits_vec3 *wt_points_at(const wt_sim *sim, uint32_t index)
{
    const wt_mark *mark = wt_mark_at(sim, index);
    return mark->count == 1 ? &mark->point
                            : (const wits_vec3 *)sim->sensing->points.items + wt_figure_at(sim, index)->first_point;
}

static inline wits_handle wt_new_handle(wt_sim *sim)
{
    return ++sim->clock.handles * WT_HANDLE_STEP;
}

/* When something that lasts so long from now ends. */
static inline uint64_t wt_expiry(const wt_sim *sim, float lasts)
{
    return lasts >= WITS_FOREVER ? WT_NEVER : wt_deadline(sim, lasts);
}

/* From outside the agent's own visit. */
void wt_wake_to_perceive(wt_sim *sim, uint32_t index);

#endif
