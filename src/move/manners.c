/* Looking for room: veering, making way, and settling beside those who have arrived. */
#include "core/hash.h"
#include "core/quad.h"
#include "facts/expression.h"
#include "move/crowd.h"
#include "sense/sensing.h"

static const float HORIZON = 1.5f;     /* seconds ahead that it veers for */
static const float ELBOW_ROOM = 0.12f; /* metres that it leaves in passing */
static const float KEEP_SIDE = 0.04f;  /* so that two who meet head on pick the same hand */
static const float SMOOTHING = 0.1f;   /* seconds over which it veers */
static const float FILE_GAP = 1.5f;    /* metres within which it is one of a file */
static const float CLOSE = 0.2f;
static const float SETTLES_AFTER = 0.4f; /* seconds */
static const float SAME_GOAL = 1;

enum {
    HOPS = 31 /* through how many a right of way is lent */
};

static uint64_t own_rank(wits_call *call, bool has_goal)
{
    const uint64_t priority = (uint64_t)(wt_clamp(wt_trait(call, WT_AMOUNT_right_of_way), -100, 100) + WT_RANK_ZERO);
    const uint64_t seniority = 1ull << 30 | (~wt_mover_of(call)->manners.since & 0x3fffffffu);
    return priority << WT_RANK_SHIFT | (has_goal ? seniority << 25 | (call->agent->index & 0xfffffu) << 5 | HOPS : 0);
}

/* Turns places into directions and gaps, and sums the sidesteps that would clear everyone by ELBOW_ROOM. */
static wits_vec3 veer(wt_huddle *h, wits_vec3 wish, float seconds_left)
{
    const wt_quad zero = wt_quad_of(0), one = wt_quad_of(1), tiny = wt_quad_of(1e-8f);
    const wt_quad urgency_a_second = wt_quad_of(1 / wt_clamp(seconds_left, 0.05f, HORIZON));
    wt_quad sum_x = zero, sum_z = zero;
    for (uint32_t i = 0; i < h->count; i += 4) {
        const wt_quad x = wt_quad_load(h->x + i), z = wt_quad_load(h->z + i), touch = wt_quad_load(h->touch + i);
        const wt_quad distance = wt_quad_root(wt_quad_dot(x, x, z, z), tiny), inverse = wt_quad_div(one, distance);
        wt_quad_store(h->gap + i, wt_quad_sub(distance, touch));
        wt_quad_store(h->x + i, wt_quad_mul(x, inverse));
        wt_quad_store(h->z + i, wt_quad_mul(z, inverse));
        const wt_quad rx = wt_quad_sub(wt_quad_of(wish.x), wt_quad_load(h->vx + i));
        const wt_quad rz = wt_quad_sub(wt_quad_of(wish.z), wt_quad_load(h->vz + i));
        const wt_quad slowness = wt_quad_div(one, wt_quad_root(wt_quad_dot(rx, rx, rz, rz), tiny));
        const wt_quad ahead = wt_quad_mul(wt_quad_dot(x, rx, z, rz), slowness);
        const wt_quad beside = wt_quad_mul(wt_quad_sub(wt_quad_mul(rx, z), wt_quad_mul(rz, x)), slowness);
        const wt_quad hand = wt_quad_sub(beside, wt_quad_of(KEEP_SIDE));
        const wt_quad room = wt_quad_add(touch, wt_quad_of(ELBOW_ROOM));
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

/* Whether another stands where the agent is going, or has come to rest on its way to the same place. */
static bool holds_goal(const wits_call *call, const wt_figurant *other, float touch)
{
    const wt_trip *trip = &wt_mover_of(call)->trip;
    const bool gives_way = other->flags & (WT_STEERS | WT_DORMANT) && !(other->flags & WT_RESTS);
    if (other->flags & WT_RESTS &&
        wt_flat_distance(trip->goal.point, (wits_vec3){other->goal[0], 0, other->goal[1]}) <= SAME_GOAL)
        return true;
    const bool hostile = wt_attitude_to(call, other->archetype) == WT_HOSTILE;
    return (hostile || !gives_way) && (hostile || !(other->flags & WT_DORMANT)) &&
           wt_flat_distance(trip->goal.point, other->position) < touch;
}

/* What one look round has shown. */
typedef struct encounter {
    uint64_t rank;    /* its own, or the best that it can borrow */
    uint32_t holders; /* a bit for each who holds its goal */
    uint32_t pushers; /* and for each who needs it to move */
    wits_vec3 apart;  /* from those that it overlaps */
    bool hemmed;
} encounter;

static void share_out(const wits_call *call, const wt_stride *s, wt_huddle *h, encounter *e)
{
    const wt_figurant *figurants = call->sim->crowd->figurants;
    const bool near_goal = s->left > 0 && s->left < 12;
    for (uint32_t i = 0; i < h->count; i++) {
        const wt_figurant *other = &figurants[h->slots[i]];
        const int deference = (int)(other->rank >> WT_RANK_SHIFT) - (int)(e->rank >> WT_RANK_SHIFT);
        if ((near_goal || other->flags & WT_RESTS) && s->left > 0 && holds_goal(call, other, h->touch[i]))
            e->holders |= 1u << i;
        const bool moves = other->intent[0] != 0 || other->intent[1] != 0;
        /* It queues behind one who is held up on the same way. */
        const bool queues =
            other->flags & WT_PRESSES && other->intent[0] * s->wish.x + other->intent[1] * s->wish.z > 0;
        h->share[i] *= queues || e->holders >> i & 1 ? 0
                       : !moves || deference > 0     ? 1.2f
                       : deference < 0               ? 0.25f
                                                     : 0.7f;
    }
}

static void borrow(encounter *e, const wt_figurant *other)
{
    if ((other->rank & HOPS) > 0 && other->rank - 1 > e->rank)
        e->rank = other->rank - 1;
}

static void nudge(const wits_call *call, uint32_t slot)
{
    uint32_t *nudges = call->sim->crowd->nudges[call->agent->index];
    for (int i = 0; i < WT_NUDGES; i++)
        if (nudges[i] == 0) {
            nudges[i] = slot + 1;
            return;
        }
}

/* Two on one spot part along a line that both work out alike. */
static wits_vec3 parting_from(const wits_call *call, const wt_huddle *h, uint32_t i)
{
    const uint32_t own = call->agent->index, other = h->slots[i];
    if (h->gap[i] + h->touch[i] > 1e-3f)
        return (wits_vec3){-h->x[i], 0, -h->z[i]};
    const wits_vec3 line = wits_heading_direction((float)(wt_mix(own < other ? own : other, own ^ other) % 360));
    return wt_scale(line, own < other ? 1 : -1);
}

static void meet(wits_call *call, const wt_stride *s, const wt_huddle *h, uint32_t i, encounter *e)
{
    const wt_mover *mover = wt_mover_of(call);
    const wt_figurant *other = &call->sim->crowd->figurants[h->slots[i]];
    const wits_vec3 towards = {h->x[i], 0, h->z[i]}, intent = {other->intent[0], 0, other->intent[1]};
    const float gap = h->gap[i], wish = wt_length(s->wish), haste = wt_length(intent);
    const bool ahead = wt_dot(s->wish, towards) > 0.2f * wish, holds = e->holders >> i & 1;
    if (gap < -WT_REACHED)
        e->apart = wt_along(e->apart, parting_from(call, h, i), -gap);
    e->hemmed |= holds && gap < CLOSE && wt_dot(wt_sub(mover->trip.goal.point, s->footing.pose.position), towards) > 0;
    const bool needs_room = wt_dot(mover->manners.intent, towards) > 0 && gap < WT_PUSH_GAP + 0.1f && !holds;
    if (other->flags & WT_DORMANT && (needs_room || gap < -WT_REACHED))
        nudge(call, h->slots[i]);
    if (haste == 0 || wt_attitude_to(call, other->archetype) == WT_HOSTILE)
        return;
    if (ahead && wt_dot(s->wish, intent) > 0.7f * wish * haste)
        borrow(e, other);
    const float distance = gap + h->touch[i], closing = -wt_dot(intent, towards);
    const float beside = fabsf(intent.x * towards.z - intent.z * towards.x) * distance;
    const bool shares_goal =
        mover->arrival != WT_NOT_ARRIVED &&
        wt_flat_distance(mover->trip.goal.point, (wits_vec3){other->goal[0], 0, other->goal[1]}) <= SAME_GOAL;
    if (gap > WT_PUSH_GAP || closing <= 0.1f * haste || beside > (h->touch[i] + 0.03f) * haste || shares_goal ||
        !(other->flags & WT_PRESSES || mover->manners.yielding || wish == 0))
        return;
    borrow(e, other);
    const wt_way_spot spot = wt_spot_on_way(call->sim->crowd, other->usher, s->at.position);
    const bool leads = wish > 0.5f * haste && wt_dot(s->wish, spot.onward) > 0.5f * wish && !ahead;
    if (!leads && other->usher != call->agent->index && -wt_dot(s->wish, towards) < 0.8f * closing)
        e->pushers |= 1u << i;
}

/* The one with most right of those who need it to move, if that is more than its own. */
static uint32_t chief_pusher(const wits_call *call, const wt_huddle *h, const encounter *e)
{
    uint32_t chief = WT_NONE, slot = call->agent->index;
    uint64_t rank = e->rank;
    for (uint32_t i = 0; e->pushers >> i != 0; i++) {
        const uint64_t other = call->sim->crowd->figurants[h->slots[i]].rank;
        if (e->pushers >> i & 1 && (other > rank || (other == rank && h->slots[i] > slot))) {
            chief = i;
            rank = other;
            slot = h->slots[i];
        }
    }
    return chief;
}

static void settle(wits_call *call, const wt_stride *s, bool hemmed)
{
    wt_mover *mover = wt_mover_of(call);
    const bool held = hemmed && wt_dot(mover->velocity, s->wish) < 0.3f * wt_dot(s->wish, s->wish) + 1e-6f;
    mover->manners.hemmed = held ? mover->manners.hemmed + s->seconds : wt_max(mover->manners.hemmed - s->seconds, 0);
    if (!held || mover->manners.hemmed < SETTLES_AFTER || (mover->trip.flags & WT_TRIP_EXACT))
        return;
    mover->arrival = WT_SETTLED;
    mover->rested = s->footing.pose.position;
    mover->manners.hemmed = 0;
    wt_wake_brain(call);
}

wits_vec3 wt_find_room(wits_call *call, wt_stride *s, wt_huddle *h)
{
    wt_manners *manners = &wt_mover_of(call)->manners;
    const float wish = wt_length(s->wish);
    wt_huddle_up(call, s, wish > 0 ? wt_clamp(0.8f * wish, FILE_GAP, 6) : WT_PUSH_GAP + 0.1f, h);
    encounter e = {own_rank(call, s->left > 0)};
    share_out(call, s, h, &e);
    const wits_vec3 sidestep = veer(h, s->wish, wish > 0 ? s->left / wish : 0);
    for (uint32_t i = 0; i < h->count; i++)
        if (h->gap[i] < FILE_GAP)
            meet(call, s, h, i, &e);
    const uint32_t chief = wt_archetype_of(call)->flags & WT_STANDS_FIRM ? WT_NONE : chief_pusher(call, h, &e);
    manners->dodge = wish > 0 ? wt_along(manners->dodge, wt_sub(wt_limit(sidestep, 2 * wish), manners->dodge),
                                         wt_min(s->seconds / SMOOTHING, 1))
                              : (wits_vec3){0, 0, 0};
    manners->dodge = wt_dot(manners->dodge, manners->dodge) > 1e-6f ? manners->dodge : (wits_vec3){0, 0, 0};
    wits_vec3 wanted =
        chief == WT_NONE ? wt_limit(wt_add(s->wish, manners->dodge), wish) : wt_make_way(call, s, h, chief);
    if (chief != WT_NONE && !manners->yielding)
        wt_note_about(call, WITS_TRACE_YIELDED, WITS_REASON_NONE, 0, wt_entity_at(call->sim, h->slots[chief]),
                      (wits_place){.frame = WITS_NOWHERE});
    settle(call, s, e.hemmed);
    manners->yielding = chief != WT_NONE;
    manners->rank = e.rank;
    manners->usher = manners->yielding ? call->sim->crowd->figurants[h->slots[chief]].usher : 0;
    manners->intent = manners->yielding ? wanted : s->wish;
    s->crowded = manners->yielding;
    if (!(wt_archetype_of(call)->flags & WT_STANDS_FIRM))
        wanted = wt_limit(wt_along(wanted, e.apart, wt_min(6, 0.5f / s->seconds)), s->speed);
    return wanted;
}
