/* Keeping clear: each body and wall that is near bounds the velocity to a half-plane. Standing still is inside them
 * all, so there is always an answer. */
#include "core/memory.h"
#include "move/crowd.h"
#include "move/paces.h"
#include "nav/mesh.h"

static const float SKIN = 0.005f;
static const float DEEP = 0.05f;       /* a share of overlap beyond which one presses into others to get free */
static const float PATIENT_FOR = 0.5f; /* seconds of being slowed that are no jam yet */
static const float CREEP = 0.03f;      /* the share of its slowest gait that is worth a step */
static const float GRAZE = 0.05f;      /* metres by which such a step may overrun the mesh */
static const float LEEWAY = 0.25f;     /* metres of a gap that one needs beyond its intent */
static const float WARY_FOR = 2;
static const float PRESSES_FOR = 0.4f; /* seconds after it was last held up */

enum {
    WALLS = 2
};

/* The velocity along `x` and `z` may be no more than `most`. */
typedef struct bound {
    float x, z, most;
} bound;

/* The nearest velocity to `wanted` within the first `count` + 1 bounds, given the nearest within the first `count`. */
static wits_vec3 obey(const bound *bounds, uint32_t count, wits_vec3 wanted, wits_vec3 velocity)
{
    const bound *b = &bounds[count];
    if (velocity.x * b->x + velocity.z * b->z <= b->most)
        return velocity;
    float low = -WT_MAX_COORDINATE, high = WT_MAX_COORDINATE;
    for (const bound *earlier = bounds; earlier < b; earlier++) {
        const float slope = earlier->z * b->x - earlier->x * b->z;
        const float spare = earlier->most - b->most * (earlier->x * b->x + earlier->z * b->z);
        if (slope > 1e-5f)
            high = wt_min(high, spare / slope);
        else if (slope < -1e-5f)
            low = wt_max(low, spare / slope);
    }
    const float along = wt_clamp(wanted.z * b->x - wanted.x * b->z, low, high);
    return low > high ? (wits_vec3){0, 0, 0}
                      : (wits_vec3){b->x * b->most - b->z * along, 0, b->z * b->most + b->x * along};
}

static bool can_take(const wt_stride *s, const bound *bounds, uint32_t count, wits_vec3 velocity)
{
    for (const bound *b = bounds; b < bounds + count; b++)
        if (velocity.x * b->x + velocity.z * b->z > b->most + 1e-3f)
            return false;
    if (!s->mesh || wt_flat_distance(s->at.position, s->footing.pose.position) > WT_BERTH)
        return true;
    const wits_vec3 aim = wt_along(s->at.position, velocity, s->seconds);
    return wt_flat_distance(wits_navmesh_slide(s->mesh, s->at, aim).position, aim) < GRAZE;
}

/* For a body with fixed speeds: the nearest to a velocity that it has a gait for and that is clear, or else rest. */
static wits_vec3 keep_to_gaits(const wits_call *call, const wt_stride *s, const bound *bounds, uint32_t count,
                               wits_vec3 velocity)
{
    static const float turns[] = {0, 8, -8, 20, -20, 35, -35, 50, -50, 70, -70, 90, -90};
    const float slowest = wt_speed_within(call, 0), speed = wt_length(velocity);
    wits_vec3 best = {0, 0, 0};
    if (speed < CREEP * slowest)
        return best;
    const wits_vec3 way = wt_unit(velocity), aim = wt_scale(way, wt_max(speed, slowest));
    const size_t most_turns = wt_archetype_of(call)->flags & WT_NEVER_STRAFES ? 3 : WT_COUNT(turns);
    float least = WT_MAX_COORDINATE;
    for (size_t k = 0; k < most_turns && least > 0.05f * speed; k++) {
        const float cosine = wt_cos(turns[k]), sine = wt_sin(turns[k]);
        for (uint32_t i = 0; i < wt_archetype_of(call)->paces.count; i++) {
            const float gait = wt_pace_at(call, i).speed;
            const wits_vec3 tried =
                wt_scale((wits_vec3){way.x * cosine + way.z * sine, 0, way.z * cosine - way.x * sine}, gait);
            if (gait <= wt_max(s->speed * 1.001f, slowest) && wt_distance(tried, aim) < least &&
                can_take(s, bounds, count, tried)) {
                least = wt_distance(tried, aim);
                best = tried;
            }
        }
    }
    return best;
}

/* The metres of the gap to another that are its to take. With long strides half would seldom be room for one, so of two
 * who choose in the same step, the one with more right has what it needs. Both work that out from what they published.
 */
static float share_of_gap(const wits_call *call, const wt_huddle *h, uint32_t i)
{
    const float clip = wt_archetype_of(call)->clip, gap = wt_max(h->gap[i] - SKIN, 0);
    if (clip == 0)
        return gap / 2;
    const wt_figurant *own = &call->sim->crowd->figurants[call->agent->index],
                      *other = &call->sim->crowd->figurants[h->slots[i]];
    if (call->sim->tables.archetypes[other->archetype].clip != clip || !(other->flags & (WT_STEERS | WT_DORMANT)) ||
        own->urge == other->urge)
        return gap / 2;
    const bool first = own->urge > other->urge;
    const float *intent = first ? own->intent : other->intent;
    const float closing = (intent[0] * h->x[i] + intent[1] * h->z[i]) * (first ? clip : -clip);
    const float needed =
        wt_min(gap, wt_max(gap / 2, intent[0] == 0 && intent[1] == 0 ? 0 : wt_max(closing, 0) + LEEWAY));
    return first ? needed : gap - needed;
}

wits_vec3 wt_keep_clear(wits_call *call, wt_stride *s, const wt_huddle *h, wits_vec3 wanted)
{
    wt_manners *manners = &wt_mover_of(call)->manners;
    const bool fixed = wt_archetype_of(call)->flags & WT_FIXED_SPEEDS;
    const float rate = 1 / s->seconds, speed = fixed ? s->speed : wt_length(wanted);
    bound bounds[WT_HUDDLE + WALLS];
    uint32_t count = 0;
    wits_vec3 velocity = wanted;
    bool buried = false;
    for (uint32_t i = 0; i < h->count; i++)
        buried |= h->gap[i] < (s->left > 0 || manners->yielding ? -DEEP * h->touch[i] : -WT_REACHED);
    for (uint32_t i = 0; i < h->count; i++) {
        const float most = share_of_gap(call, h, i) * rate;
        if (most >= speed || h->gap[i] < -DEEP * h->touch[i] ||
            (buried && call->sim->crowd->figurants[h->slots[i]].flags & (WT_STEERS | WT_DORMANT)))
            continue;
        bounds[count] = (bound){h->x[i], h->z[i], most};
        velocity = obey(bounds, count++, wanted, velocity);
    }
    const uint32_t bodies = count;
    /* Alone and on its path it needs no walls. Otherwise only those that it runs into are added. */
    const bool deflected = count > 0 || s->crowded || wt_dot(manners->dodge, manners->dodge) > 0;
    for (int i = 0; i < WALLS && deflected && s->mesh; i++) {
        const wits_vec3 aim = wt_along(s->at.position, velocity, s->seconds);
        if (wt_nav_is_on_level(s->mesh, s->at.polygon, aim) || wt_nav_contains(s->mesh, s->at.polygon, wt_xz_of(aim)))
            break;
        const wits_vec3 end = wits_navmesh_slide(s->mesh, s->at, aim).position, through = wt_flat(wt_sub(aim, end));
        if (wt_dot(through, through) < SKIN * SKIN / 16)
            break;
        const wits_vec3 normal = wt_unit(through);
        bounds[count] =
            (bound){normal.x, normal.z, wt_max(wt_dot(wt_sub(end, s->at.position), normal), 0) / s->seconds};
        velocity = obey(bounds, count++, wanted, velocity);
    }
    if (fixed)
        velocity = keep_to_gaits(call, s, bounds, bodies, velocity);
    const wits_vec3 aim = manners->yielding ? wanted : s->wish;
    const bool slowed = (count > 0 || s->crowded) && wt_dot(velocity, aim) < (fixed ? 0.25f : 0.5f) * wt_dot(aim, aim);
    manners->held = slowed ? manners->held + s->seconds : wt_max(manners->held - s->seconds, 0);
    manners->held = wt_min(manners->held, 2 * PATIENT_FOR);
    /* A jam among those who move in clips takes longer to clear. Only there does deferring make one wary, since in the
     * open that would spread from each to the next, and keep a jam alive. */
    const float slack = 3 * wt_archetype_of(call)->clip;
    const bool held_up = slowed && (manners->held > PATIENT_FOR || manners->wary > 0);
    manners->pressing = held_up || manners->yielding ? PRESSES_FOR + slack : wt_max(manners->pressing - s->seconds, 0);
    manners->wary =
        held_up || (manners->deferring && slack > 0) ? WARY_FOR + 3 * slack : wt_max(manners->wary - s->seconds, 0);
    s->crowded = slowed || manners->yielding;
    return velocity;
}
