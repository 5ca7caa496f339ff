/* What each body shows of itself to those who steer round it. */
#include "move/crowd.h"

#include "core/memory.h"
#include "facts/expression.h"
#include "move/craft.h"
#include "move/lag.h"

static bool is_solid(const wt_archetype *a)
{
    return (a->flags & (WT_HAS_BODY | WT_INSUBSTANTIAL)) == WT_HAS_BODY;
}

/* Nobody knows a player's mind. He is taken to be going where he goes, and to have set out first. */
static void describe_player(wt_figurant *f, wt_lookahead *way, uint32_t *nudges, const wits_pose *pose)
{
    const bool moves = pose->velocity.x != 0 || pose->velocity.z != 0;
    wt_put_xz(f->intent, pose->velocity);
    wt_put_xz(f->far, wt_along(pose->position, wt_unit(pose->velocity), 20));
    f->rank = f->urge = ((uint64_t)(WT_RANK_ZERO + 1) << WT_RANK_SHIFT) - 1;
    f->flags = moves ? WT_PRESSES : 0;
    f->corners = moves;
    *way = (wt_lookahead){.corners = {{f->far[0], f->far[1]}}};
    nudges[0] = moves ? WT_NONE : 0;
}

static void describe_walker(const wits_call *call, wt_figurant *f, wt_lookahead *way)
{
    const wt_sim *sim = call->sim;
    const wt_mover *mover = wt_mover_of(call);
    const wt_manners *manners = &mover->manners;
    wt_put_xz(way->goal, mover->trip.goal.point);
    if (mover->crossing.active && !mover->crossing.is_door)
        return;
    uint32_t flags = (manners->wary > 0) * WT_WARY | (mover->arrival != WT_NOT_ARRIVED) * WT_RESTS;
    if (call->agent->wake[WT_PHASE_STEER] <= sim->clock.now) {
        flags |= WT_STEERS | (manners->yielding != 0) * WT_YIELDS | (manners->pressing > 0) * WT_PRESSES;
        wt_put_xz(f->velocity, mover->velocity);
        wt_put_xz(f->intent, manners->intent);
        if (manners->yielding && manners->usher < sim->clock.slot_count && wt_has_body(sim, manners->usher))
            f->usher = manners->usher;
        const wt_path *path = &mover->path;
        const uint32_t most = manners->wary > 0 ? WT_COUNT(way->corners) : 1,
                       left = path->count > path->next ? path->count - path->next : 0,
                       count = left < most ? left : most;
        for (uint32_t i = 0; i < count; i++)
            wt_put_xz(way->corners[i], path->points[path->next + i]);
        f->corners = (uint8_t)count;
    } else if (!(wt_archetype_of(call)->flags & WT_STANDS_FIRM)) {
        flags |= WT_DORMANT;
    }
    wt_put_xz(f->far, manners->far);
    f->rank = manners->rank;
    f->urge = manners->urge;
    f->flags = (uint8_t)flags;
}

static bool has_moving_player(const wt_sim *sim)
{
    for (const wt_pool *pool = sim->pools; pool < sim->pools + sim->tables.count.archetypes; pool++)
        for (uint32_t row = 0; !pool->layout.at[WT_PART_MOVER] && is_solid(pool->layout.archetype) && row < pool->count;
             row++) {
            const wits_pose *pose = (const wits_pose *)(wt_pool_record(pool, row) + pool->layout.at[WT_PART_BODY]);
            if (pose->velocity.x != 0 || pose->velocity.z != 0)
                return true;
        }
    return false;
}

bool wt_crowd_matters(const wt_sim *sim, bool anyone_due)
{
    return sim->tables.count.gaits > 0 && (anyone_due || has_moving_player(sim));
}

bool wt_crowd_reset(wt_sim *sim)
{
    wt_crowd *crowd = sim->crowd;
    crowd->grid.count = 0;
    if (sim->tables.count.gaits == 0)
        return true;
    const wits_allocator *allocator = &sim->allocator;
    return wt_reserve(allocator, &crowd->figurants, &crowd->figurant_capacity, sim->slot_capacity,
                      sizeof *crowd->figurants) &&
           wt_reserve(allocator, &crowd->ways, &crowd->way_capacity, sim->slot_capacity, sizeof *crowd->ways) &&
           wt_reserve(allocator, &crowd->nudges, &crowd->nudge_capacity, sim->slot_capacity, sizeof *crowd->nudges) &&
           wt_reserve(allocator, &crowd->spots, &crowd->spot_capacity, sim->slot_capacity, sizeof *crowd->spots) &&
           wt_throng_reset(&crowd->grid, allocator, wt_body_capacity(sim));
}

static void gather_one(const wt_sim *sim, uint32_t slot)
{
    const wt_crowd *crowd = sim->crowd;
    wits_call call;
    wt_call_open(&call, sim, slot, NULL);
    const wt_archetype *a = wt_archetype_of(&call);
    const wits_pose *pose = wt_pose_of(&call);
    wt_figurant *f = &crowd->figurants[slot];
    *f = (wt_figurant){.archetype = sim->slots[slot].archetype, .usher = slot};
    wt_crowd_spot *spot = &crowd->spots[slot];
    spot->is_solid = is_solid(a) && !wt_is_craft(&call) && (a->fallen == WT_NONE || !wt_holds(&call, a->fallen));
    if (!spot->is_solid)
        return;
    wits_pose ahead, world;
    if (wt_lags(&call)) {
        ahead = wt_footing_ahead(&call).pose;
        pose = &ahead;
    }
    wt_put_xz(spot->place, pose->position);
    if (pose->frame != 0) {
        world = wt_world_pose(sim, pose);
        wt_put_xz(spot->place, world.position);
        pose = wt_ground_at(sim, a->gait == WT_NONE ? 0 : a->gait, pose->frame) ? pose : &world;
    }
    f->position = pose->position;
    f->frame = (uint16_t)pose->frame;
    wt_put_xz(f->velocity, pose->velocity);
    if (!wt_has_part(&call, WT_PART_MOVER) || call.agent->asleep || call.agent->possessed || (a->flags & WT_OMNISCIENT))
        describe_player(f, &crowd->ways[slot], crowd->nudges[slot], pose);
    else
        describe_walker(&call, f, &crowd->ways[slot]);
}

void wt_crowd_gather(const wt_sim *sim, uint32_t from, uint32_t to)
{
    for (uint32_t i = wt_next_body(sim, from); i < to; i = wt_next_body(sim, i + 1)) {
        if (wt_outgrows_cache(sim) && i + WT_AHEAD / 2 < to && wt_has_body(sim, i + WT_AHEAD / 2))
            wt_prefetch_record(sim, i + WT_AHEAD / 2, WT_READS_LEGS);
        gather_one(sim, i);
    }
}

void wt_crowd_index(wt_sim *sim)
{
    wt_crowd *crowd = sim->crowd;
    crowd->widest = 0;
    for (const wt_pool *pool = sim->pools; pool < sim->pools + sim->tables.count.archetypes; pool++) {
        const wt_archetype *a = pool->layout.archetype;
        if (pool->count > 0 && is_solid(a) && (a->medium == WITS_MEDIUM_LAND || a->gait != WT_NONE))
            crowd->widest = wt_max(crowd->widest, a->radius);
    }
    /* By slot, so that ties fall the same way after a load. */
    for (uint32_t i = wt_next_body(sim, 0); i != WT_NONE; i = wt_next_body(sim, i + 1))
        if (crowd->spots[i].is_solid)
            wt_throng_add(&crowd->grid, wt_at_xz(crowd->spots[i].place), i);
    wt_throng_build(&crowd->grid);
}

static void wake(wt_sim *sim, uint32_t slot)
{
    wits_call call;
    wt_call_open(&call, sim, slot, NULL);
    wt_wake_phase(&call, WT_PHASE_STEER);
    wt_sim_schedule(sim, call.agent);
}

typedef struct approach {
    wt_sim *sim;
    const wt_figurant *player;
    float radius;
} approach;

static void wake_for_player(void *context, const uint32_t *slots, uint32_t count)
{
    const approach *a = context;
    for (uint32_t i = 0; i < count; i++) {
        const wt_figurant *other = &a->sim->crowd->figurants[slots[i]];
        if (other->flags & WT_DORMANT && wt_flat_distance(other->position, a->player->position) <
                                             wt_radius_of(a->sim, other) + a->radius + WT_PUSH_GAP)
            wake(a->sim, slots[i]);
    }
}

void wt_crowd_nudge(wt_sim *sim)
{
    wt_crowd *crowd = sim->crowd;
    for (uint32_t i = 0; i < crowd->grid.count; i++) {
        const wt_throng_point *body = &crowd->grid.added[i];
        uint32_t *nudges = crowd->nudges[body->id];
        if (nudges[0] == WT_NONE) {
            approach a = {sim, &crowd->figurants[body->id], wt_radius_of(sim, &crowd->figurants[body->id])};
            wt_throng_visit(&crowd->grid, (wits_vec3){body->x, 0, body->z}, a.radius + crowd->widest + WT_PUSH_GAP,
                            wake_for_player, &a);
            nudges[0] = 0;
        }
        for (int k = 0; k < WT_NUDGES && nudges[k] != 0; nudges[k++] = 0)
            wake(sim, nudges[k] - 1);
    }
}

void wt_crowd_release(wt_sim *sim)
{
    wt_release(&sim->allocator, sim->crowd->figurants);
    wt_release(&sim->allocator, sim->crowd->ways);
    wt_release(&sim->allocator, sim->crowd->spots);
    wt_release(&sim->allocator, (void *)sim->crowd->nudges);
    wt_throng_release(&sim->crowd->grid, &sim->allocator);
}
