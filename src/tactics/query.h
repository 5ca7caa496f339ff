/* Position queries. A generator makes candidates, and trials filter and score them. Only the cheap trials are run on
 * all: after them, the candidate with the best possible score takes its next trial, until the best has none left. */
#ifndef WT_TACTICS_QUERY_H
#define WT_TACTICS_QUERY_H

#include "move/ground.h"
#include "tactics/station.h"

enum {
    WT_COMMON_TRIALS = 2, /* come before a query's own: the bounds of the encounter, and the spots of others */
    WT_MAX_CANDIDATES = 2048,
    WT_TRACED_CANDIDATES = 512
};

/* `fire` and `facing` are in the frame of `place`. */
typedef struct wt_spot {
    wits_handle fixture;
    wits_entity who;
    wits_place place;
    wits_vec3 fire, facing;
    uint32_t cover; /* a wits_cover_kind */
    float score;    /* from the trials so far */
} wt_spot;

typedef struct wt_candidate {
    wt_spot spot;
    float bound;   /* no score that it may end with is higher */
    uint32_t next; /* its next trial, or the one that removed it */
    uint32_t removed, padding;
} wt_candidate;

typedef enum wt_finding_state {
    WT_FINDING_NONE,
    WT_FINDING_ASKED,
    WT_FINDING_FOUND,
    WT_FINDING_FAILED,
    WT_FINDING_TAKEN
} wt_finding_state;

/* How a spot lies to its fixture, so that its holder can tell when that has been moved or scaled. */
typedef struct wt_mooring {
    wits_vec3 offset; /* in the fixture's axes */
    float size;
} wt_mooring;

/* The memo of a `find` node. */
typedef struct wt_finding {
    wt_spot spot;
    wt_lease reserved; /* besides for as long as the node holds it */
    wt_lease answered;
    uint64_t asked; /* a tick */
    uint32_t state;
    wits_name culprit; /* the trial that removed the last candidates, or 0 if there were none */
    uint32_t told;     /* that failure has been reported */
    wt_mooring mooring;
    uint32_t padding;
} wt_finding;

/* Whom or what the trials are about, in world space. */
typedef struct wt_threat {
    wits_vec3 feet, eyes, forward;
    uint32_t exists;
} wt_threat;

/* The query that is under way; the world has at most one, since the oldest is always served first. */
typedef struct wt_inquest {
    wits_entity entity;
    uint64_t asked;
    wt_threat threat;
    wits_vec3 origin; /* of its paths */
    float longest_path;
    uint32_t node;
    uint32_t screened; /* how many candidates have had their cheap trials */
} wt_inquest;

/* What facts can read while a query runs. */
typedef struct wt_inquiry {
    const wt_query *query;
    wt_inquest *inquest;
    const wt_spot *spot;
    wt_footing footing;
    uint32_t work;
    bool flooding;
} wt_inquiry;

/* Where another has a spot, in world space. */
typedef struct wt_reservation {
    wits_vec3 position;
    float room;
    uint32_t index;
} wt_reservation;

static inline const wt_query *wt_query_at(const wits_call *call, uint32_t which)
{
    return &call->sim->tables.queries[wt_archetype_of(call)->queries.first + which];
}

static inline wt_finding *wt_finding_of(const wits_call *call, const wt_query *query)
{
    return (wt_finding *)((uint32_t *)wt_part_of(call, WT_PART_MEMO) + call->sim->tables.nodes[query->node].memo);
}

/* The query behind a claim, or NULL if that is not of a spot. */
const wt_query *wt_query_of_claim(const wits_call *call, const wt_claim *claim);

/* False if the spot has no fixture, or that is gone or switched off. */
bool wt_mooring_of(const wt_sim *sim, const wt_spot *spot, wt_mooring *mooring);

/* The agent's query that has waited longest, or NULL. */
const wt_query *wt_oldest_query(const wits_call *call);

/* Lists the reservations of all agents, and makes room for candidates. */
bool wt_queries_prepare(wt_sim *sim);

/* Works on the agent's queries while the step's budget lasts. */
void wt_queries_serve(wits_call *call);

/* Adds a query's candidates to the world's list. */
void wt_generate(wits_call *call, wt_inquiry *inquiry);

/* A query's `against`, or with NULL the agent's target. */
wt_threat wt_threat_of(wits_call *call, const wt_query *query);

/* Metres to the nearest spot that another has reserved, and whether that leaves both their room. */
float wt_spacing_at(const wits_call *call, wits_vec3 position, float room, bool *is_free);

/* Metres that the walk from the inquest's origin cannot be less than. */
float wt_least_path_to(const wits_call *call, wits_vec3 position);

#endif
