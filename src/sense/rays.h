/* Answers probes within the step's budget of rays. It works in rounds: on one thread it chooses the rays, sharing those
 * that it can, and then jobs cast them and move each probe on. */
#ifndef WT_SENSE_RAYS_H
#define WT_SENSE_RAYS_H

#include "sense/probe.h"

/* A ray that the game has yet to answer, or whose answer may still be shared. Sorted by tick. */
typedef struct wt_asked {
    uint64_t tick, time;
    wits_ray ray;
} wt_asked;

typedef struct wt_rays {
    uint32_t budget;
    float sharing, lifetime;
    bool deferred;
    wits_rays_fn *cast;
    void *user;

    /* Of this step. */
    uint32_t stage, jobs;
    uint32_t first_new; /* of this round's rays */
    uint32_t table_mask;
    bool sorted, linked;
    wt_list table;  /* a hash table of rays, counted from 1; the bits above the mask are of the hash */
    wt_list active; /* sort keys whose low half is a probe */
    wt_list tasks, batch, lines;
    wt_list heads, links; /* each observer's probes */
    uint32_t mesh_tests[WT_LANES];
} wt_rays;

void wt_rays_init(wt_rays *rays, const wits_world_def *def);
void wt_rays_release(wt_sim *sim);

/* Makes room for so many probes at once, each with a ray. */
bool wt_rays_reserve(wt_sim *sim, uint32_t probes);
void wt_rays_begin(wt_rays *rays);

/* Call this and run that many jobs, until there are none. Observers with news are then awake. False when out of memory.
 */
bool wt_rays_next(wt_sim *sim, uint32_t *jobs);
void wt_rays_job(wt_sim *sim, uint32_t index);

/* Lists an observer's probes after that; pass NULL for the first. */
wt_probe *wt_next_probe(const wits_call *call, const wt_probe *probe);
void wt_prefetch_probes(const wt_sim *sim, uint32_t observer);

/* Drops the probes that have been taken in. */
void wt_rays_end(wt_sim *sim);

/* The rays that the last step left to the game. NULL past the last. */
wits_ray *wt_deferred_ray(const wt_sim *sim, uint32_t index);

#endif
