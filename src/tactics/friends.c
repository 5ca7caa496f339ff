/* This reads only poses, which no decision changes. Friends who are many are found in the grids of the step's looks. */
#include "tactics/friends.h"

#include "core/maths.h"
#include "core/value.h"
#include "mind/nodes.h"
#include "sense/sensing.h"

static const float BERTH = 0.15f; /* metres that a shot leaves to a friend */
static const float STRETCH = 12;  /* metres of a shot that one look into the grids covers */

enum {
    MANY = 64, /* of one archetype */
    MOST_STRETCHES = 32
};

typedef struct roll_call {
    const wits_call *call;
    float (*measure)(const struct roll_call *r, const wt_archetype *body, wits_vec3 feet);
    wits_vec3 from, to;
    float least;    /* of the measures so far */
    uint32_t camps; /* a bit for each that has friends who are left to the grids */
} roll_call;

static bool minds_friends(const wt_tables *tables, const wt_archetype *a)
{
    const wt_node *nodes = tables->nodes + a->nodes.first;
    bool minds = a->queries.count > 0;
    for (uint32_t i = 0; i < a->nodes.count && !minds; i++)
        minds = wt_runs_built_in(tables, &nodes[i], "shoot") || wt_runs_built_in(tables, &nodes[i], "lob");
    return minds;
}

void wt_watch_friends(wt_sim *sim)
{
    const wt_tables *tables = &sim->tables;
    const size_t count = tables->count.archetypes;
    for (size_t i = 0; i < count; i++) {
        if (!minds_friends(tables, &tables->archetypes[i]))
            continue;
        for (size_t k = 0; k < count; k++)
            sim->sensing->watched[k] |=
                (tables->archetypes[k].flags & WT_HAS_BODY) && sim->sensing->attitudes[i * count + k] == WT_FRIENDLY;
    }
}

static bool is_friend(const wits_call *call, uint32_t archetype)
{
    return (call->sim->tables.archetypes[archetype].flags & WT_HAS_BODY) &&
           wt_attitude_to(call, archetype) == WT_FRIENDLY;
}

static void call_from_pools(roll_call *r, bool leaves_many)
{
    const wt_sim *sim = r->call->sim;
    for (uint32_t i = 0; i < sim->tables.count.archetypes; i++) {
        const wt_pool *pool = &sim->pools[i];
        if (!is_friend(r->call, i))
            continue;
        if (leaves_many && pool->count >= MANY && sim->sensing->gathered && sim->sensing->watched[i]) {
            r->camps |= 1u << sim->sensing->campings[i].own;
            continue;
        }
        for (uint32_t row = 0; row < pool->count; row++) {
            const uint32_t *record = wt_pool_record(pool, row);
            const wits_pose pose = wt_world_pose(sim, (const wits_pose *)(record + pool->layout.at[WT_PART_BODY]));
            if (record != (const uint32_t *)r->call->agent)
                r->least = wt_min(r->least, r->measure(r, pool->layout.archetype, pose.position));
        }
    }
}

static void answer(void *context, const uint32_t *slots, uint32_t count)
{
    roll_call *r = context;
    const wt_sim *sim = r->call->sim;
    for (const uint32_t *slot = slots; slot < slots + count; slot++) {
        const uint32_t archetype = sim->slots[*slot].archetype;
        if (*slot != r->call->agent->index && is_friend(r->call, archetype))
            r->least =
                wt_min(r->least, r->measure(r, &sim->tables.archetypes[archetype],
                                            wt_world_pose(sim, &wt_figure_at(sim, *slot)->report.pose).position));
    }
}

/* At least all whose skins are within `radius`. The grids have a body's first point, and not its feet. */
static void call_from_grids(roll_call *r, wits_vec3 centre, float radius)
{
    const wt_sensing *sensing = r->call->sim->sensing;
    for (uint32_t camps = r->camps; camps != 0; camps &= camps - 1)
        wt_throng_visit(&sensing->camps[wt_lowest_bit(camps)], centre, radius + 2 * sensing->tallest, answer, r);
}

/* 0 if it is in the way. */
static float clearance_of(const roll_call *r, const wt_archetype *body, wits_vec3 feet)
{
    const wits_vec3 way = wt_sub(r->to, r->from), flat = wt_flat(way);
    const float share = wt_dot(wt_sub(feet, r->from), flat) / wt_max(wt_dot(flat, flat), 1e-6f);
    const wits_vec3 nearest = wt_along(r->from, way, wt_min(share, 1));
    return !(share > 0 && wt_flat_distance(nearest, feet) < body->radius + BERTH && nearest.y > feet.y - BERTH &&
             nearest.y < feet.y + body->height + BERTH);
}

bool wt_endangers_a_friend(const wits_call *call, wits_vec3 from, wits_vec3 to)
{
    roll_call r = {call, clearance_of, from, to, 1};
    call_from_pools(&r, true);
    const float length = wt_flat_distance(from, to);
    const uint32_t stretches = (uint32_t)wt_clamp(length / STRETCH + 1, 1, MOST_STRETCHES);
    for (uint32_t i = 0; r.camps != 0 && r.least > 0 && i < stretches; i++)
        call_from_grids(&r, wt_along(from, wt_sub(to, from), ((float)i + 0.5f) / (float)stretches),
                        length / (float)(2 * stretches) + BERTH);
    return r.least == 0;
}

static float distance_of(const roll_call *r, const wt_archetype *body, wits_vec3 feet)
{
    const wits_vec3 core = {feet.x, wt_clamp(r->from.y, feet.y, feet.y + body->height), feet.z};
    return wt_max(wt_distance(core, r->from) - body->radius, 0);
}

float wt_nearest_friend(const wits_call *call, wits_vec3 point)
{
    static const float reaches[] = {2, 12, 60};
    roll_call r = {call, distance_of, point, .least = WT_FAR};
    call_from_pools(&r, true);
    for (size_t i = 0; i < WT_COUNT(reaches); i++) {
        call_from_grids(&r, point, reaches[i]);
        if (r.camps == 0 || r.least <= reaches[i])
            return r.least;
    }
    call_from_pools(&r, false);
    return r.least;
}
