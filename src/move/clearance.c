/* Keeping clear: each body and wall that is near bounds the velocity to a half-plane. Standing still is inside them
 * all, so there is always an answer. */
#include "move/crowd.h"
#include "nav/mesh.h"

static const float SKIN = 0.005f;
static const float DEEP = 0.05f;       /* a share of overlap beyond which one presses into others to get free */
static const float PATIENT_FOR = 0.5f; /* seconds of being slowed that are no jam yet */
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

wits_vec3 wt_keep_clear(wits_call *call, wt_stride *s, const wt_huddle *h, wits_vec3 wanted)
{
    wt_manners *manners = &wt_mover_of(call)->manners;
    const float rate = 0.5f / s->seconds, speed = wt_length(wanted);
    bound bounds[WT_HUDDLE + WALLS];
    uint32_t count = 0;
    wits_vec3 velocity = wanted;
    bool buried = false;
    for (uint32_t i = 0; i < h->count; i++)
        buried |= h->gap[i] < (s->left > 0 || manners->yielding ? -DEEP * h->touch[i] : -WT_REACHED);
    for (uint32_t i = 0; i < h->count; i++) {
        const float most = wt_max(h->gap[i] - SKIN, 0) * rate;
        if (most >= speed || h->gap[i] < -DEEP * h->touch[i] ||
            (buried && call->sim->crowd->figurants[h->slots[i]].flags & (WT_STEERS | WT_DORMANT)))
            continue;
        bounds[count] = (bound){h->x[i], h->z[i], most};
        velocity = obey(bounds, count++, wanted, velocity);
    }
    /* Alone and on its path it needs no walls. Otherwise only those that it runs into are added. */
    const bool deflected = count > 0 || s->crowded || wt_dot(manners->dodge, manners->dodge) > 0;
    for (int i = 0; i < WALLS && deflected && s->mesh; i++) {
        const wits_vec3 aim = wt_along(s->at.position, velocity, s->seconds);
        if (wt_nav_contains(s->mesh, s->at.polygon, wt_xz_of(aim)))
            break;
        const wits_vec3 end = wits_navmesh_slide(s->mesh, s->at, aim).position, through = wt_flat(wt_sub(aim, end));
        if (wt_dot(through, through) < SKIN * SKIN / 16)
            break;
        const wits_vec3 normal = wt_unit(through);
        bounds[count] =
            (bound){normal.x, normal.z, wt_max(wt_dot(wt_sub(end, s->at.position), normal), 0) / s->seconds};
        velocity = obey(bounds, count++, wanted, velocity);
    }
    const wits_vec3 aim = manners->yielding ? wanted : s->wish;
    const bool slowed = (count > 0 || s->crowded) && wt_dot(velocity, aim) < 0.5f * wt_dot(aim, aim);
    manners->held = slowed ? manners->held + s->seconds : wt_max(manners->held - s->seconds, 0);
    manners->held = wt_min(manners->held, 2 * PATIENT_FOR);
    const bool held_up = slowed && (manners->held > PATIENT_FOR || manners->wary > 0);
    manners->pressing = held_up || manners->yielding ? PRESSES_FOR : wt_max(manners->pressing - s->seconds, 0);
    manners->wary = held_up || manners->deferring ? WARY_FOR : wt_max(manners->wary - s->seconds, 0);
    s->crowded = slowed || manners->yielding;
    return velocity;
}
