/* Making way. Behind each push is an usher: the one whose own path is blocked. All who are pushed on its behalf get off
 * that path where there is room, and otherwise go along it ahead of the usher. */
#include "move/crowd.h"

wt_way_spot wt_spot_on_way(const wt_crowd *crowd, uint32_t usher, wits_vec3 point)
{
    const wt_figurant *f = &crowd->figurants[usher];
    float from_x = f->position.x, from_z = f->position.z;
    wt_way_spot spot = {from_x, from_z, 0, 0, WT_MAX_COORDINATE};
    for (uint32_t i = 0; i < f->corners; i++) {
        const float *to = crowd->ways[usher].corners[i];
        const float leg_x = to[0] - from_x, leg_z = to[1] - from_z, square = leg_x * leg_x + leg_z * leg_z;
        const float share =
            wt_clamp(((point.x - from_x) * leg_x + (point.z - from_z) * leg_z) / wt_max(square, 1e-8f), 0, 1);
        const float x = from_x + leg_x * share, z = from_z + leg_z * share;
        const float distance = wt_flat_distance((wits_vec3){x, 0, z}, point);
        /* Round a corner, the later leg is the one to take. */
        if ((distance <= spot.distance + WT_BERTH) & (square > WT_REACHED * WT_REACHED))
            spot = (wt_way_spot){x, z, leg_x, leg_z, wt_min(distance, spot.distance)};
        from_x = to[0];
        from_z = to[1];
    }
    if (spot.x == f->position.x && spot.z == f->position.z)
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
    const float clearance =
        wt_archetype_of(call)->radius + wt_radius_of(call->sim, &crowd->figurants[other->usher]) + WT_BERTH;
    if (spot.distance >= clearance - WT_BERTH / 2)
        return wt_scale(wt_unit(wt_along((wits_vec3){-h->x[pusher], 0, -h->z[pusher]}, wt_unit(push), 0.3f)),
                        speed / 2);
    const wits_vec3 nearest = {spot.x, own.y, spot.z}, onward = wt_unit((wits_vec3){spot.leg_x, 0, spot.leg_z}),
                    left = {-onward.z, 0, onward.x};
    const float offset = wt_dot(wt_sub(own, nearest), left), haste = 1 - wt_clamp(h->gap[pusher] / WT_PUSH_GAP, 0, 1);
    for (int i = 0; i < 2; i++) {
        const float side = (offset > WT_KEEP_SIDE) == (i == 0) ? 1 : -1;
        const wits_vec3 aside = wt_scale(left, side);
        if (has_room(call, s, other->usher, wt_scale(aside, clearance - side * offset), clearance))
            return wt_scale(wt_unit(wt_along(aside, onward, i == 0 ? haste : 1.5f)), speed);
    }
    const wits_vec3 ahead = wt_along(nearest, onward, clearance);
    return wt_scale(wt_unit(wt_flat(wt_sub(ahead, own))), speed);
}
