/* Who is near whom. */
#include "move/crowd.h"

#include "core/memory.h"
#include "facts/expression.h"
#include "facts/memory.h"
#include "move/craft.h"
#include "move/lag.h"
#include "sense/sensing.h"

static const float BRUSH = 0.05f; /* metres at which a body is felt */

static wt_figurant figurant_of(wits_call *call, uint32_t archetype, const wits_pose *pose)
{
    const wt_archetype *a = wt_archetype_of(call);
    wt_figurant f = {pose->position,
                     a->radius,
                     a->height,
                     {pose->velocity.x, pose->velocity.z},
                     .archetype = archetype,
                     .frame = (uint16_t)pose->frame,
                     .usher = call->agent->index};
    wt_lookahead *way = &call->sim->crowd->ways[call->agent->index];
    way->count = 0;
    const bool moves = pose->velocity.x != 0 || pose->velocity.z != 0;
    if (!wt_has_part(call, WT_PART_MOVER) || call->agent->asleep || call->agent->possessed ||
        (a->flags & WT_OMNISCIENT)) {
        /* Nobody knows a player's mind. He is taken to be going where he goes, and to have set out first. */
        f.intent[0] = pose->velocity.x;
        f.intent[1] = pose->velocity.z;
        f.rank = f.urge = ((uint64_t)(WT_RANK_ZERO + 1) << WT_RANK_SHIFT) - 1;
        f.flags = moves ? WT_PRESSES : 0;
        const wits_vec3 ahead = wt_along(pose->position, wt_unit(pose->velocity), 20);
        f.far[0] = ahead.x;
        f.far[1] = ahead.z;
        *way = (wt_lookahead){moves, {{ahead.x, ahead.z}}};
        return f;
    }
    const wt_mover *mover = wt_mover_of(call);
    const wt_manners *manners = &mover->manners;
    const bool steers = call->agent->wake[WT_PHASE_STEER] <= call->sim->clock.now;
    if (mover->crossing.active && !mover->crossing.is_door)
        return f;
    if (steers) {
        f.velocity[0] = mover->velocity.x;
        f.velocity[1] = mover->velocity.z;
        f.intent[0] = manners->intent.x;
        f.intent[1] = manners->intent.z;
        f.usher = manners->yielding && manners->usher < call->sim->clock.slot_count ? manners->usher : f.usher;
        const uint32_t most = manners->wary > 0 ? WT_COUNT(way->points) : 1;
        for (uint32_t i = mover->path.next; i < mover->path.count && way->count < most; i++) {
            way->points[way->count][0] = mover->path.points[i].x;
            way->points[way->count++][1] = mover->path.points[i].z;
        }
    }
    f.goal[0] = mover->trip.goal.point.x;
    f.goal[1] = mover->trip.goal.point.z;
    f.far[0] = manners->far.x;
    f.far[1] = manners->far.z;
    f.rank = manners->rank;
    f.urge = manners->urge;
    f.flags = (uint16_t)((steers && manners->yielding ? WT_YIELDS : 0u) | (manners->wary > 0 ? WT_WARY : 0u) |
                         (steers                      ? WT_STEERS
                          : a->flags & WT_STANDS_FIRM ? 0u
                                                      : WT_DORMANT) |
                         (steers && manners->pressing > 0 ? WT_PRESSES : 0u) |
                         (mover->arrival != WT_NOT_ARRIVED ? WT_RESTS : 0u));
    return f;
}

static bool is_solid(const wt_archetype *a)
{
    return (a->flags & (WT_HAS_BODY | WT_INSUBSTANTIAL)) == WT_HAS_BODY;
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

bool wt_crowd_gather(wt_sim *sim, bool anyone_due)
{
    wt_crowd *crowd = sim->crowd;
    const wits_allocator *allocator = &sim->allocator;
    crowd->grid.count = 0;
    crowd->widest = 0;
    if (sim->tables.count.gaits == 0 || (!anyone_due && !has_moving_player(sim)))
        return true;
    if (!wt_reserve(allocator, &crowd->figurants, &crowd->figurant_capacity, sim->slot_capacity,
                    sizeof *crowd->figurants) ||
        !wt_reserve(allocator, &crowd->ways, &crowd->way_capacity, sim->slot_capacity, sizeof *crowd->ways) ||
        !wt_reserve(allocator, &crowd->nudges, &crowd->nudge_capacity, sim->slot_capacity, sizeof *crowd->nudges) ||
        !wt_throng_reset(&crowd->grid, allocator, wt_body_capacity(sim)))
        return false;
    /* By slot, so that ties fall the same way after a load. */
    for (uint32_t i = wt_next_body(sim, 0); i != WT_NONE; i = wt_next_body(sim, i + 1)) {
        const uint32_t archetype = sim->slots[i].archetype;
        if (i + 4 < sim->clock.slot_count && wt_has_body(sim, i + 4))
            wt_prefetch_legs(sim, i + 4);
        crowd->figurants[i].archetype = WT_NONE;
        if (!is_solid(&sim->tables.archetypes[archetype]))
            continue;
        wits_call call;
        wt_call_open(&call, sim, i, NULL);
        const wt_archetype *a = wt_archetype_of(&call);
        if (wt_is_craft(&call) || (a->fallen != WT_NONE && wt_holds(&call, a->fallen)))
            continue;
        const wits_pose *pose = wt_lags(&call) ? (wits_pose[]){wt_footing_ahead(&call).pose} : wt_pose_of(&call);
        const wits_pose world = pose->frame == 0 ? *pose : wt_world_pose(sim, pose);
        const bool aboard = pose->frame != 0 && wt_ground_at(sim, a->gait == WT_NONE ? 0 : a->gait, pose->frame);
        crowd->figurants[i] = figurant_of(&call, archetype, aboard ? pose : &world);
        crowd->widest = wt_max(crowd->widest, a->radius);
        wt_throng_add(&crowd->grid, world.position, i);
    }
    for (uint32_t i = 0; i < crowd->grid.count; i++) {
        wt_figurant *f = &crowd->figurants[crowd->grid.added[i].id];
        f->usher = !wt_has_body(sim, f->usher) || crowd->figurants[f->usher].archetype == WT_NONE
                       ? crowd->grid.added[i].id
                       : f->usher;
    }
    wt_throng_build(&crowd->grid);
    return true;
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
} approach;

static void wake_for_player(void *context, const uint32_t *slots, uint32_t count)
{
    const approach *a = context;
    for (uint32_t i = 0; i < count; i++) {
        const wt_figurant *other = &a->sim->crowd->figurants[slots[i]];
        if (other->flags & WT_DORMANT &&
            wt_flat_distance(other->position, a->player->position) < other->radius + a->player->radius + WT_PUSH_GAP)
            wake(a->sim, slots[i]);
    }
}

void wt_crowd_nudge(wt_sim *sim)
{
    wt_crowd *crowd = sim->crowd;
    for (uint32_t i = 0; i < crowd->grid.count; i++) {
        const wt_throng_point *body = &crowd->grid.added[i];
        const wt_figurant *f = &crowd->figurants[body->id];
        uint32_t *nudges = crowd->nudges[body->id];
        for (int k = 0; k < WT_NUDGES && nudges[k] != 0; nudges[k++] = 0)
            wake(sim, nudges[k] - 1);
        if (f->flags == WT_PRESSES)
            wt_throng_visit(&crowd->grid, (wits_vec3){body->x, 0, body->z}, f->radius + crowd->widest + WT_PUSH_GAP,
                            wake_for_player, &(approach){sim, f});
    }
}

void wt_crowd_release(wt_sim *sim)
{
    wt_release(&sim->allocator, sim->crowd->figurants);
    wt_release(&sim->allocator, sim->crowd->ways);
    wt_release(&sim->allocator, (void *)sim->crowd->nudges);
    wt_throng_release(&sim->crowd->grid, &sim->allocator);
}

typedef struct muster {
    const wits_call *call;
    const wt_figurant *figurants;
    wt_figurant self;
    float reach, felt;
    wt_huddle *huddle;
} muster;

/* Those of one archetype, or of no faction, are taken to be allies. */
static bool knows_of(const muster *m, uint32_t slot)
{
    const wt_sim *sim = m->call->sim;
    const wt_archetype *own = wt_archetype_of(m->call);
    const uint32_t archetype = m->figurants[slot].archetype;
    if (own == &sim->tables.archetypes[archetype] || wt_attitude_to(m->call, archetype) == WT_FRIENDLY ||
        (own->flags & WT_OMNISCIENT) || (own->faction == 0 && sim->tables.archetypes[archetype].faction == 0))
        return true;
    const wt_recollection *known = wt_recall(m->call, wt_entity_at(sim, slot));
    return known && known->visible;
}

static inline void enlist(const muster *m, uint32_t slot)
{
    const wt_figurant *self = &m->self, *other = &m->figurants[slot];
    const float x = other->position.x - self->position.x, z = other->position.z - self->position.z;
    const float rise = other->position.y - self->position.y, touch = self->radius + other->radius,
                square = x * x + z * z;
    if (square > (touch + m->reach) * (touch + m->reach) || slot == m->call->agent->index ||
        other->frame != self->frame || rise >= self->height || -rise >= other->height)
        return;
    const bool known = knows_of(m, slot);
    if (!known && square > (touch + m->felt) * (touch + m->felt))
        return;
    wt_huddle *h = m->huddle;
    uint32_t at = h->count;
    if (at == WT_HUDDLE) {
        at = 0;
        for (uint32_t i = 1; i < WT_HUDDLE; i++)
            at = h->gap[i] > h->gap[at] ? i : at;
        if (square - touch * touch >= h->gap[at])
            return;
    } else {
        h->count++;
    }
    h->x[at] = x;
    h->z[at] = z;
    h->vx[at] = other->velocity[0];
    h->vz[at] = other->velocity[1];
    h->touch[at] = touch;
    h->share[at] = known;
    h->lean[at] = 0;
    h->gap[at] = square - touch * touch;
    h->slots[at] = slot;
}

static void enlist_all(void *context, const uint32_t *slots, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        enlist(context, slots[i]);
}

void wt_huddle_up(const wits_call *call, const wt_stride *s, float reach, wt_huddle *huddle)
{
    const wt_sim *sim = call->sim;
    const wt_archetype *a = wt_archetype_of(call);
    const wits_pose *pose = &s->footing.pose;
    const float felt = BRUSH + 2 * s->speed * s->seconds;
    muster m = {call,
                sim->crowd->figurants,
                {pose->position, a->radius, a->height, .frame = (uint16_t)pose->frame},
                wt_max(reach, felt),
                felt,
                huddle};
    huddle->count = 0;
    if (is_solid(a) && (a->fallen == WT_NONE || !wt_appearance_of((wits_call[]){*call}).fallen))
        wt_throng_visit(&sim->crowd->grid, pose->frame == 0 ? pose->position : wt_world_pose(sim, pose).position,
                        m.reach + a->radius + sim->crowd->widest, enlist_all, &m);
    for (uint32_t i = huddle->count; i % 4 != 0; i++) {
        huddle->x[i] = huddle->z[i] = 1;
        huddle->vx[i] = huddle->vz[i] = huddle->touch[i] = huddle->share[i] = huddle->lean[i] = 0;
    }
}
