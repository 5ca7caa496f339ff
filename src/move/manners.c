/* Looking for room: who gives way to whom, and settling beside those who have arrived. */
#include "core/hash.h"
#include "core/memory.h"
#include "facts/expression.h"
#include "move/crowd.h"
#include "move/lag.h"
#include "move/paces.h"
#include "sense/sensing.h"

static const float SMOOTHING = 0.07f;   /* seconds over which it veers */
static const float MOST_VEER = 0.3f;    /* of that in a step; with more, two who pass overcorrect by turns */
static const float LOOK_VEER = 0.66f;   /* the same for WT_LOOK_EVERY */
static const float FILE_GAP = 1.5f;     /* metres within which it is one of a file */
static const float SPACING_TIME = 0.2f; /* seconds in which it opens or closes a gap */
static const float CLOSE = 0.25f;
static const float SETTLES_AFTER = 0.4f; /* seconds */
static const float SAME_GOAL = 1;
static const float NEAR_GOAL = 12;
static const float NEARLY_THERE = 1; /* metres */

static const uint64_t HAS_GOAL = 1ull << 55;

enum {
    MULTITUDE = 256, /* bodies; with fewer, looking for room in every step costs little and is a shade smoother */
    HOPS = 31        /* through how many a right of way is lent; these are a rank's lowest bits */
};

static uint64_t own_rank(wits_call *call, bool has_goal)
{
    const uint64_t priority = (uint64_t)(wt_clamp(wt_trait(call, WT_AMOUNT_right_of_way), -100, 100) + WT_RANK_ZERO);
    const uint64_t seniority = ~wt_mover_of(call)->manners.since & 0x3fffffffu;
    return priority << WT_RANK_SHIFT |
           (has_goal ? HAS_GOAL | seniority << 25 | (call->agent->index & 0xfffffu) << 5 | HOPS : 0);
}

static bool is_within(wits_vec3 a, wits_vec3 b, float metres)
{
    return (a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z) < metres * metres;
}

static bool shares_goal(const wits_call *call, uint32_t slot)
{
    return is_within(wt_mover_of(call)->trip.goal.point, wt_at_xz(call->sim->crowd->ways[slot].goal), SAME_GOAL);
}

/* Whether another stands where the agent is going, or has come to rest on its way to the same place. */
static bool holds_goal(const wits_call *call, const wt_stride *s, uint32_t slot, float touch)
{
    const wt_figurant *other = &call->sim->crowd->figurants[slot];
    const bool rests = other->flags & WT_RESTS;
    if (rests && shares_goal(call, slot))
        return true;
    if (!is_within(wt_mover_of(call)->trip.goal.point, other->position, touch) || !(rests || s->left < NEAR_GOAL))
        return false;
    return wt_attitude_to(call, other->archetype) == WT_HOSTILE ||
           (!(other->flags & WT_DORMANT) && (rests || !(other->flags & WT_STEERS)));
}

/* What one look round has shown. */
typedef struct encounter {
    wits_vec3 position, flow; /* its own, and the unit direction of its far point */
    uint64_t rank;            /* its own, or the best of its flow */
    uint32_t holders;         /* a bit for each who holds its goal */
    uint32_t firsts;          /* for each who is given a berth */
    uint32_t seniors;         /* for each who is given one even while it yields */
    uint32_t rivals;          /* and for each who wants room for another flow */
    wits_vec3 apart;          /* from those that it overlaps */
    bool flows, hemmed;
} encounter;

static bool has_intent(const wt_figurant *f)
{
    return fabsf(f->intent[0]) + fabsf(f->intent[1]) > 0;
}

/* One who stands still and will not make way is passed on the farther hand, if the nearer has no room and that has. */
static float lean_past(const wt_stride *s, const wt_huddle *h, uint32_t i, wits_vec3 dodge)
{
    const wits_vec3 way = wt_unit(s->wish), across = {-way.z, 0, way.x}, offset = {h->x[i], 0, h->z[i]};
    const float ahead = wt_dot(offset, way), beside = wt_dot(offset, across), reach = h->touch[i] + WT_REACHED;
    if (!s->mesh || h->vx[i] != 0 || h->vz[i] != 0 || ahead <= 0 || ahead >= s->left || fabsf(beside) >= reach)
        return 0;
    const wits_vec3 middle = wt_add(s->at.position, offset);
    const float farther = beside < WT_KEEP_SIDE ? -reach : reach;
    /* As it swings out the gap looks wider, so it then asks for more, or it would waver. */
    const float nearer = -farther * (wt_dot(dodge, across) * farther > 0 ? 1 + WT_ELBOW_ROOM / reach : 1);
    const bool goes_round = !wits_navmesh_walk(s->mesh, s->at, wt_along(middle, across, nearer), NULL) &&
                            wits_navmesh_walk(s->mesh, s->at, wt_along(middle, across, farther), NULL);
    return goes_round ? 2 * farther : 0;
}

static void share_out(const wits_call *call, const wt_stride *s, wt_huddle *h, encounter *e)
{
    /* By whether the other has less right, as much or more; then for one who will not move; then for none. */
    static const float shares[2][4] = {{0.25f, 1.1f, 1.2f, 1.2f}, {0}};
    const wt_figurant *figurants = call->sim->crowd->figurants;
    const uint32_t quarry = wt_mover_of(call)->trip.quarry, right = (uint32_t)(e->rank >> WT_RANK_SHIFT);
    for (uint32_t i = 0; i < h->count; i++) {
        const wt_figurant *other = &figurants[h->slots[i]];
        const uint32_t theirs = (uint32_t)(other->rank >> WT_RANK_SHIFT), stands = !has_intent(other);
        const uint32_t holds = holds_goal(call, s, h->slots[i], h->touch[i]) | (h->slots[i] + 1 == quarry);
        e->holders |= holds << i;
        /* It queues behind one who is held up on the same way. */
        const uint32_t queues =
            ((other->flags & (WT_PRESSES | WT_STEERS)) == (WT_PRESSES | WT_STEERS)) &
            ((other->far[0] - other->position.x) * e->flow.x + (other->far[1] - other->position.z) * e->flow.z > 0);
        h->share[i] *= shares[queues | holds][((theirs >= right) + (theirs > right)) | 3 * stands];
        if (stands & (h->share[i] > 0) &
            (!(other->flags & (WT_STEERS | WT_DORMANT)) | (wt_attitude_to(call, other->archetype) == WT_HOSTILE)))
            h->lean[i] = lean_past(s, h, i, wt_mover_of(call)->manners.dodge);
    }
}

static inline bool flows_with(const wits_call *call, const encounter *e, const wt_figurant *other)
{
    const float x = other->far[0] - other->position.x, z = other->far[1] - other->position.z;
    const float along = x * e->flow.x + z * e->flow.z;
    return e->flows & ((other->rank & HAS_GOAL) != 0) & ((other->flags & WT_STEERS) != 0) &
           ((along * fabsf(along) > 0.09f * (x * x + z * z)) |
            is_within(wt_at_xz(other->far), wt_mover_of(call)->manners.far, SAME_GOAL));
}

/* Both work it out from what they published, so they agree. */
static bool is_in_front(const wits_call *call, uint32_t slot)
{
    const wt_figurant *own = &call->sim->crowd->figurants[call->agent->index],
                      *other = &call->sim->crowd->figurants[slot];
    const wits_vec3 mark = wt_scale(wt_add(wt_at_xz(own->far), wt_at_xz(other->far)), 0.5f);
    const float lead = wt_flat_distance(own->position, mark) - wt_flat_distance(other->position, mark);
    return fabsf(lead) > WT_BERTH / 2 ? lead > 0 : slot > call->agent->index;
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
    const wt_figurant *figurants = call->sim->crowd->figurants, *other = &figurants[h->slots[i]];
    const wits_vec3 towards = {h->x[i], 0, h->z[i]};
    const float gap = h->gap[i];
    const bool holds = e->holders >> i & 1;
    /* The deepest overlaps count far more, or a heap would part into clumps. */
    const float depth = -gap / h->touch[i];
    if (gap < -WT_REACHED)
        e->apart = wt_along(e->apart, parting_from(call, h, i), -gap * (1 + 30 * depth * depth * depth));
    e->hemmed |= holds && gap < CLOSE && wt_dot(wt_sub(mover->trip.goal.point, e->position), towards) > 0;
    if (other->flags & WT_DORMANT && (gap < (mover->manners.pressing > 0 && !holds ? 2 * WT_REACHED : -WT_REACHED) ||
                                      (wt_dot(mover->manners.intent, towards) > 0 && gap < WT_PUSH_GAP && !holds)))
        nudge(call, h->slots[i]);
    if (!has_intent(other) || wt_attitude_to(call, other->archetype) == WT_HOSTILE)
        return;
    const bool together = flows_with(call, e, other);
    if (together && (other->rank & HOPS) > 0 && other->rank - 1 > e->rank &&
        other->rank >> WT_RANK_SHIFT == e->rank >> WT_RANK_SHIFT)
        e->rank = other->rank - 1;
    if (gap < WT_PUSH_GAP && s->left > 0 &&
        (other->flags & WT_YIELDS ? !mover->manners.yielding : together && is_in_front(call, h->slots[i])))
        e->firsts |= 1u << i;
    if (gap < WT_PUSH_GAP && other->flags & WT_YIELDS && h->slots[i] > call->agent->index)
        e->seniors |= 1u << i;
    const wt_figurant *usher = &figurants[other->usher];
    const bool jammed = other->flags & WT_PRESSES || mover->manners.deferring ||
                        (s->left > 0 ? mover->manners.pressing > 0 : gap < WT_PUSH_GAP);
    const bool was_first = usher == other && mover->arrival != WT_NOT_ARRIVED && usher->flags & WT_STEERS &&
                           shares_goal(call, other->usher);
    if (jammed && !was_first && other->usher != call->agent->index && (other->urge & HOPS) > 0 &&
        !(usher == other ? together : flows_with(call, e, usher))) {
        e->rivals |= 1u << i;
        wt_prefetch(&call->sim->crowd->ways[other->usher], 1);
    }
}

/* Keeps a velocity from closing on something faster than `most`. */
static wits_vec3 hold_back(wits_vec3 velocity, wits_vec3 towards, float most)
{
    return wt_along(velocity, towards, wt_min(most - wt_dot(velocity, towards), 0));
}

/* Keeps off the ways of rivals with more right. Returns the one with the most whose way it is on, or WT_NONE. */
static uint32_t defer(wits_call *call, const wt_huddle *h, const encounter *e, wits_vec3 *wanted)
{
    const wt_crowd *crowd = call->sim->crowd;
    wt_manners *manners = &wt_mover_of(call)->manners;
    uint32_t chief = WT_NONE;
    manners->urge = e->rank;
    manners->deferring = false;
    for (uint32_t left = wt_archetype_of(call)->flags & WT_STANDS_FIRM ? 0 : e->rivals; left != 0; left &= left - 1) {
        const uint32_t i = wt_lowest_bit(left);
        const wt_figurant *other = &crowd->figurants[h->slots[i]];
        if (other->urge < e->rank || (other->urge == e->rank && other->usher < call->agent->index))
            continue;
        const wt_way_spot spot = wt_spot_on_way(crowd, other->usher, e->position);
        const float spare =
            spot.distance - wt_archetype_of(call)->radius - wt_radius_of(call->sim, &crowd->figurants[other->usher]);
        manners->deferring |= spare < 2 * WT_PUSH_GAP;
        /* Off that way, it may yet be where another who is leaving it must go. */
        const wits_vec3 push = wt_at_xz(other->intent);
        const bool wedged =
            h->gap[i] < 2 * WT_REACHED && wt_dot(wt_at_xz(other->velocity), push) < 0.1f * wt_dot(push, push);
        const bool shoved = (wedged && (other->flags & WT_YIELDS || !(e->rank & HAS_GOAL))) ||
                            (other->flags & WT_YIELDS && h->gap[i] < WT_BERTH &&
                             push.x * h->x[i] + push.z * h->z[i] < -0.3f * wt_length(push));
        if (spot.distance == WT_MAX_COORDINATE && !shoved)
            continue;
        if (spare >= WT_BERTH / 2 && !shoved) {
            *wanted = hold_back(*wanted, wt_unit((wits_vec3){spot.x - e->position.x, 0, spot.z - e->position.z}),
                                (spare - WT_BERTH) / SPACING_TIME);
        } else if (chief == WT_NONE || other->urge > manners->urge + 1) {
            chief = i;
            manners->urge = other->urge - 1;
        }
    }
    return chief;
}

/* The nearer it is to one who comes first, the more it just backs away, since sliding past could wedge them both. */
static wits_vec3 give_berths(const wt_huddle *h, uint32_t firsts, wits_vec3 wanted)
{
    float zeal = 1;
    for (uint32_t left = firsts; left != 0; left &= left - 1) {
        const uint32_t i = wt_lowest_bit(left);
        if (wanted.x * h->x[i] + wanted.z * h->z[i] > 0)
            zeal = wt_min(zeal, wt_max(h->gap[i] / WT_BERTH, 0));
    }
    wanted = wt_scale(wanted, zeal * zeal);
    for (uint32_t left = firsts; left != 0; left &= left - 1) {
        const uint32_t i = wt_lowest_bit(left);
        wanted = hold_back(wanted, (wits_vec3){h->x[i], 0, h->z[i]},
                           (h->gap[i] - WT_BERTH) / SPACING_TIME + 0.8f * (h->vx[i] * h->x[i] + h->vz[i] * h->z[i]));
    }
    return wanted;
}

static void settle(wits_call *call, const wt_stride *s, bool hemmed)
{
    wt_mover *mover = wt_mover_of(call);
    const bool held = hemmed && wt_dot(mover->velocity, s->wish) < 0.3f * wt_dot(s->wish, s->wish) + 1e-6f;
    /* One with fixed speeds is held up by stepping to and fro. */
    const float relief = wt_archetype_of(call)->flags & WT_FIXED_SPEEDS ? s->seconds / 4 : s->seconds;
    mover->manners.hemmed = held ? mover->manners.hemmed + s->seconds : wt_max(mover->manners.hemmed - relief, 0);
    if (!held || mover->manners.hemmed < SETTLES_AFTER || (mover->trip.flags & WT_TRIP_EXACT))
        return;
    mover->arrival = WT_SETTLED;
    mover->rested = s->footing.pose.position;
    mover->manners.hemmed = 0;
    wt_wake_brain(call);
}

/* Whether an answer may serve for some steps. Keeping clear is done in every step, so no overlap can come of this. */
static bool may_coast(const wits_call *call, const wt_stride *s)
{
    const wt_mover *mover = wt_mover_of(call);
    const wt_manners *manners = &mover->manners;
    /* A queue for a door moves faster if each takes up a gap as soon as it opens. */
    const bool queues = manners->pressing > 0 && mover->path.next + 1 < mover->path.count;
    return call->sim->crowd->grid.count >= MULTITUDE &&
           !(wt_archetype_of(call)->flags & (WT_FIXED_SPEEDS | WT_NEVER_STRAFES)) && !wt_lags(call) &&
           (s->left == 0 || (s->left >= NEARLY_THERE && !manners->yielding && !queues)) && !(manners->hemmed > 0);
}

static wits_vec3 coast(const wits_call *call, wt_stride *s, wt_huddle *h)
{
    const wt_mover *mover = wt_mover_of(call);
    const wt_manners *manners = &mover->manners;
    wits_vec3 wanted = wt_add(s->wish, wt_at_xz(manners->swerve));
    /* With the very same wish, this is what it wanted before. */
    if (s->wish.x != manners->wished[0] || s->wish.z != manners->wished[1])
        wanted = wt_limit(wanted, manners->hindered ? s->speed : wt_length(s->wish));
    const float square = wt_max(wt_dot(wanted, wanted), wt_dot(mover->velocity, mover->velocity));
    h->count = 0;
    if (square > 0) {
        wt_huddle_up(call, s, 0, sqrtf(square), h);
        wt_huddle_measure(h);
    }
    s->crowded = manners->hindered;
    return wanted;
}

static wits_vec3 look_for_room(wits_call *call, wt_stride *s, wt_huddle *h, bool coasts)
{
    const float wish = wt_length(s->wish);
    wt_manners *manners = &wt_mover_of(call)->manners;
    wt_huddle_up(call, s, wish > 0 ? wt_clamp(0.8f * wish, FILE_GAP, 6) : WT_PUSH_GAP + 0.1f, s->speed, h);
    const wits_vec3 position = s->footing.pose.position;
    encounter e = {position, s->left > 0 ? wt_unit(wt_flat(wt_sub(manners->far, position))) : s->wish,
                   own_rank(call, s->left > 0)};
    e.flows = wt_dot(e.flow, e.flow) > 0;
    if (s->left > 0)
        share_out(call, s, h, &e);
    const wits_vec3 sidestep = wish > 0 ? wt_huddle_veer(h, s->wish, s->left / wish) : s->wish;
    wt_huddle_measure(h);
    /* One who cannot take a short step is as good as touching whoever is within half of its shortest. */
    const float stride = wt_archetype_of(call)->flags & WT_FIXED_SPEEDS ? wt_least_stride(call) / 2 : 0;
    float gaps[WT_HUDDLE] = {0};
    for (uint32_t i = 0; stride > 0 && i < h->count; i++) {
        gaps[i] = h->gap[i];
        h->gap[i] -= wt_clamp(h->gap[i], 0, stride);
    }
    const float berth = s->left > 0 ? WT_BERTH : WT_PUSH_GAP + 0.1f;
    uint32_t close = 0;
    for (uint32_t i = 0; i < h->count; i++) {
        const bool wary = (manners->wary > 0) | ((call->sim->crowd->figurants[h->slots[i]].flags & WT_WARY) != 0);
        close |= (uint32_t)((h->gap[i] < berth) | (wary & (h->gap[i] < FILE_GAP))) << i;
    }
    for (; close != 0; close &= close - 1)
        meet(call, s, h, wt_lowest_bit(close), &e);
    manners->dodge =
        wish > 0
            ? wt_along(manners->dodge, wt_sub(wt_limit(sidestep, 2 * wish), manners->dodge),
                       coasts && s->seconds < WT_LOOK_EVERY / 2 ? LOOK_VEER : wt_min(s->seconds / SMOOTHING, MOST_VEER))
            : (wits_vec3){0, 0, 0};
    manners->dodge = wt_dot(manners->dodge, manners->dodge) > 1e-6f ? manners->dodge : (wits_vec3){0, 0, 0};
    const wits_vec3 free = wt_limit(wt_add(s->wish, manners->dodge), wish);
    wits_vec3 wanted = free;
    const uint32_t chief = defer(call, h, &e, &wanted);
    const wits_vec3 intent = chief == WT_NONE ? s->wish : wt_make_way(call, s, h, chief);
    wanted = chief == WT_NONE ? give_berths(h, e.firsts, wanted) : give_berths(h, e.seniors, intent);
    if (chief != WT_NONE && !manners->yielding)
        wt_note_about(call, WITS_TRACE_YIELDED, WITS_REASON_NONE, 0, wt_entity_at(call->sim, h->slots[chief]),
                      (wits_place){.frame = WITS_NOWHERE});
    for (uint32_t i = 0; stride > 0 && i < h->count; i++)
        h->gap[i] = gaps[i];
    settle(call, s, e.hemmed);
    manners->yielding = chief != WT_NONE;
    manners->rank = e.rank;
    manners->usher = manners->yielding ? call->sim->crowd->figurants[h->slots[chief]].usher : 0;
    manners->intent = intent;
    s->crowded = wanted.x != free.x || wanted.z != free.z;
    const float parting = wt_archetype_of(call)->flags & WT_STANDS_FIRM ? 0 : wt_min(6, 0.5f / s->seconds);
    wanted = wt_limit(wt_along(wanted, e.apart, parting), s->speed);
    manners->hindered = s->crowded;
    manners->look_at = coasts ? wt_next_beat(call->sim, call->agent->index / 16, WT_LOOK_EVERY) : WT_NOW;
    wt_put_xz(manners->wished, s->wish);
    wt_put_xz(manners->swerve, wt_sub(wanted, s->wish));
    return wanted;
}

wits_vec3 wt_find_room(wits_call *call, wt_stride *s, wt_huddle *h)
{
    const wt_manners *manners = &wt_mover_of(call)->manners;
    const wits_vec3 change = wt_sub(s->wish, wt_at_xz(manners->wished));
    const bool coasts = may_coast(call, s);
    return call->sim->clock.now < manners->look_at && coasts &&
                   wt_dot(change, change) <= 0.09f * wt_dot(s->wish, s->wish)
               ? coast(call, s, h)
               : look_for_room(call, s, h, coasts);
}
