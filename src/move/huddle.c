/* Who is near a walker, and the sums over them all. */
#include "core/memory.h"
#include "core/quad.h"
#include "facts/memory.h"
#include "move/crowd.h"
#include "sense/sensing.h"

static const float HORIZON = 1.5f; /* seconds ahead that it veers for */
static const float BRUSH = 0.05f;  /* metres at which a body is felt */

typedef struct muster {
    const wits_call *call;
    const wits_pose *pose;
    float reach, felt;
    wt_huddle *huddle;
} muster;

/* Those of one archetype, or of no faction, are taken to be allies. */
static bool knows_of(const wits_call *call, uint32_t archetype, uint32_t slot)
{
    const wt_archetype *own = wt_archetype_of(call);
    if (wt_attitude_to(call, archetype) == WT_FRIENDLY || (own->flags & WT_OMNISCIENT) ||
        (own->faction == 0 && call->sim->tables.archetypes[archetype].faction == 0))
        return true;
    const wt_recollection *known = wt_recall(call, wt_entity_at(call->sim, slot));
    return known && known->visible;
}

static uint32_t farthest_of(const wt_huddle *h)
{
    uint32_t at = 0;
    for (uint32_t i = 1; i < WT_HUDDLE; i++)
        at = h->gap[i] > h->gap[at] ? i : at;
    return at;
}

static void enlist(void *context, const uint32_t *slots, uint32_t count)
{
    const muster m = *(const muster *)context;
    if (count == 1 && slots[0] == m.call->agent->index)
        return;
    const wt_figurant *figurants = m.call->sim->crowd->figurants;
    const wt_archetype *own = wt_archetype_of(m.call), *archetypes = m.call->sim->tables.archetypes;
    const wits_vec3 position = m.pose->position;
    const uint32_t self = m.call->agent->index, frame = m.pose->frame;
    wt_huddle *h = m.huddle;
    for (uint32_t i = 0; i < count; i++)
        wt_prefetch(&figurants[slots[i]], 1);
    for (const uint32_t *slot = slots; slot < slots + count; slot++) {
        const wt_figurant *other = &figurants[*slot];
        const wt_archetype *a = &archetypes[other->archetype];
        const wits_vec3 offset = wt_sub(other->position, position);
        const float touch = own->radius + a->radius, square = offset.x * offset.x + offset.z * offset.z;
        const bool is_felt = square <= (touch + m.felt) * (touch + m.felt);
        /* The rest is without branches, since which of them is the agent itself cannot be guessed. */
        bool joins = (square <= (touch + m.reach) * (touch + m.reach)) & (*slot != self) & (other->frame == frame) &
                     (offset.y < own->height) & (-offset.y < a->height);
        const bool known = a == own || knows_of(m.call, other->archetype, *slot);
        joins &= known | is_felt;
        size_t at = h->count;
        if (at == WT_HUDDLE) {
            at = farthest_of(h);
            if (!joins || square - touch * touch >= h->gap[at])
                continue;
        } else {
            h->count += joins;
        }
        h->x[at] = offset.x;
        h->z[at] = offset.z;
        h->vx[at] = other->velocity[0];
        h->vz[at] = other->velocity[1];
        h->touch[at] = touch;
        h->share[at] = known;
        h->lean[at] = 0;
        h->gap[at] = square - touch * touch;
        h->slots[at] = *slot;
    }
}

void wt_huddle_up(const wits_call *call, const wt_stride *s, float reach, float speed, wt_huddle *huddle)
{
    const wt_sim *sim = call->sim;
    const wt_archetype *a = wt_archetype_of(call);
    const wits_pose *pose = &s->footing.pose;
    const float felt = BRUSH + 2 * speed * s->seconds;
    muster m = {call, pose, wt_max(reach, felt), felt, huddle};
    const float touch = a->radius + sim->crowd->widest;
    huddle->count = 0;
    if (sim->crowd->grid.count > 0 && sim->crowd->spots[call->agent->index].is_solid)
        wt_throng_visit(&sim->crowd->grid, pose->frame == 0 ? pose->position : wt_world_pose(sim, pose).position,
                        m.reach + touch, enlist, &m);
    if (huddle->count == 0)
        return;
    float *const ones[] = {huddle->x, huddle->z}, *const zeros[] = {huddle->vx, huddle->vz, huddle->touch,
                                                                    huddle->share, huddle->lean};
    for (size_t i = 0; i < WT_COUNT(ones); i++)
        wt_quad_store(ones[i] + huddle->count, wt_quad_of(1));
    for (size_t i = 0; i < WT_COUNT(zeros); i++)
        wt_quad_store(zeros[i] + huddle->count, wt_quad_of(0));
}

void wt_huddle_measure(wt_huddle *h)
{
    for (uint32_t i = 0; i < h->count; i += 4) {
        const wt_quad x = wt_quad_load(h->x + i), z = wt_quad_load(h->z + i);
        const wt_quad distance = wt_quad_root(wt_quad_dot(x, x, z, z), wt_quad_of(1e-8f)),
                      inverse = wt_quad_div(wt_quad_of(1), distance);
        wt_quad_store(h->gap + i, wt_quad_sub(distance, wt_quad_load(h->touch + i)));
        wt_quad_store(h->x + i, wt_quad_mul(x, inverse));
        wt_quad_store(h->z + i, wt_quad_mul(z, inverse));
    }
}

wits_vec3 wt_huddle_veer(const wt_huddle *h, wits_vec3 wish, float seconds_left)
{
    const wt_quad zero = wt_quad_of(0), one = wt_quad_of(1), tiny = wt_quad_of(1e-8f);
    const wt_quad urgency_a_second = wt_quad_of(1 / wt_clamp(seconds_left, 0.05f, HORIZON));
    wt_quad sum_x = zero, sum_z = zero;
    for (uint32_t i = 0; i < h->count; i += 4) {
        const wt_quad x = wt_quad_load(h->x + i), z = wt_quad_load(h->z + i), touch = wt_quad_load(h->touch + i);
        const wt_quad rx = wt_quad_sub(wt_quad_of(wish.x), wt_quad_load(h->vx + i));
        const wt_quad rz = wt_quad_sub(wt_quad_of(wish.z), wt_quad_load(h->vz + i));
        const wt_quad slowness = wt_quad_div(one, wt_quad_root(wt_quad_dot(rx, rx, rz, rz), tiny));
        const wt_quad ahead = wt_quad_mul(wt_quad_dot(x, rx, z, rz), slowness);
        const wt_quad beside = wt_quad_mul(wt_quad_sub(wt_quad_mul(rx, z), wt_quad_mul(rz, x)), slowness);
        const wt_quad hand = wt_quad_sub(beside, wt_quad_add(wt_quad_of(WT_KEEP_SIDE), wt_quad_load(h->lean + i)));
        const wt_quad room = wt_quad_add(touch, wt_quad_of(WT_ELBOW_ROOM));
        const wt_quad lack = wt_quad_max(wt_quad_sub(room, wt_quad_signed_by(beside, hand)), zero);
        const wt_quad chord = wt_quad_root(wt_quad_sub(wt_quad_mul(room, room), wt_quad_mul(beside, beside)), zero);
        const wt_quad time = wt_quad_mul(wt_quad_max(wt_quad_sub(ahead, chord), zero), slowness);
        const wt_quad urgency = wt_quad_max(wt_quad_sub(one, wt_quad_mul(time, urgency_a_second)), zero);
        const wt_quad weight = wt_quad_mul(wt_quad_mul(urgency, wt_quad_less(zero, ahead)), wt_quad_load(h->share + i));
        const wt_quad slope = wt_quad_div(lack, wt_quad_max(ahead, wt_quad_mul(room, wt_quad_of(0.7f))));
        const wt_quad amount = wt_quad_signed_by(wt_quad_mul(weight, slope), hand);
        sum_x = wt_quad_add(sum_x, wt_quad_mul(rz, amount));
        sum_z = wt_quad_sub(sum_z, wt_quad_mul(rx, amount));
    }
    float xs[4], zs[4];
    wt_quad_store(xs, sum_x);
    wt_quad_store(zs, sum_z);
    return (wits_vec3){(xs[0] + xs[1]) + (xs[2] + xs[3]), 0, (zs[0] + zs[1]) + (zs[2] + zs[3])};
}
