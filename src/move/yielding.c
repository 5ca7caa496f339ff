/* Making way. Behind each push is an usher: the one whose own path is blocked. All who are pushed on its behalf get off
 * that path where there is room, and otherwise go along it ahead of the usher. */
#include "move/crowd.h"

static const float KEEP_SIDE = 0.04f;

static wits_vec3 nearest_on(wits_vec3 a, wits_vec3 b, wits_vec3 point)
{
    const wits_vec3 leg = wt_flat(wt_sub(b, a));
    return wt_along(a, leg, wt_clamp(wt_dot(wt_sub(point, a), leg) / wt_max(wt_dot(leg, leg), 1e-8f), 0, 1));
}

wt_way_spot wt_spot_on_way(const wt_crowd *crowd, uint32_t usher, wits_vec3 point)
{
    const wt_lookahead *way = &crowd->ways[usher];
    wits_vec3 from = crowd->figurants[usher].position;
    wt_way_spot spot = {from, {0, 0, 0}, WT_MAX_COORDINATE};
    for (uint32_t i = 0; i < way->count; i++) {
        const wits_vec3 to = {way->points[i][0], from.y, way->points[i][1]}, nearest = nearest_on(from, to, point);
        const float distance = wt_flat_distance(nearest, point);
        /* Round a corner, the later leg is the one to take. */
        if (distance <= spot.distance + WT_BERTH && wt_flat_distance(from, to) > WT_REACHED)
            spot = (wt_way_spot){nearest, wt_unit(wt_sub(to, from)), wt_min(distance, spot.distance)};
        from = to;
    }
    if (wt_flat_distance(spot.nearest, crowd->figurants[usher].position) == 0)
        spot.distance = WT_MAX_COORDINATE;
    return spot;
}

static bool has_room(const wits_call *call, const wt_stride *s, uint32_t usher, wits_vec3 step, float clearance)
{
    const wits_vec3 end = wt_add(s->at.position, step);
    return !s->mesh || (wits_navmesh_walk(s->mesh, s->at, end, NULL) &&
                        wt_spot_on_way(call->sim->crowd, usher, end).distance > clearance - WT_BERTH);
}

wits_vec3 wt_make_way(const wits_call *call, const wt_stride *s, const wt_huddle *h, uint32_t pusher)
{
    const wt_crowd *crowd = call->sim->crowd;
    const wt_figurant *other = &crowd->figurants[h->slots[pusher]];
    const wits_vec3 own = s->at.position, push = {other->intent[0], 0, other->intent[1]};
    const wt_way_spot spot = wt_spot_on_way(crowd, other->usher, own);
    const float speed = wt_min(wt_max(wt_length(push), s->speed / 2), s->speed);
    const float clearance = wt_archetype_of(call)->radius + crowd->figurants[other->usher].radius + WT_BERTH;
    if (spot.distance >= clearance - WT_BERTH / 2)
        return wt_scale(wt_unit(wt_along((wits_vec3){-h->x[pusher], 0, -h->z[pusher]}, wt_unit(push), 0.3f)),
                        speed / 2);
    const wits_vec3 left = {-spot.onward.z, 0, spot.onward.x};
    const float offset = wt_dot(wt_sub(own, spot.nearest), left),
                haste = 1 - wt_clamp(h->gap[pusher] / WT_PUSH_GAP, 0, 1);
    for (int i = 0; i < 2; i++) {
        const float side = (offset > KEEP_SIDE) == (i == 0) ? 1 : -1;
        const wits_vec3 aside = wt_scale(left, side);
        if (has_room(call, s, other->usher, wt_scale(aside, clearance - side * offset), clearance))
            return wt_scale(wt_unit(wt_along(aside, spot.onward, i == 0 ? haste : 1.5f)), speed);
    }
    const wits_vec3 ahead = wt_along(spot.nearest, spot.onward, clearance);
    return wt_scale(wt_unit(wt_flat(wt_sub(ahead, own))), speed);
}
