#include "group/views.h"

#include "core/maths.h"
#include "sense/level.h"
#include "sense/sensing.h"

static const float TURN = 10; /* degrees added to each side, for the frames until the game has made the body */

uint32_t wt_next_player(const wt_sim *sim, uint32_t from)
{
    uint32_t next = WT_NONE;
    for (const wt_pool *pool = sim->pools; pool < sim->pools + sim->tables.count.archetypes; pool++)
        for (uint32_t row = 0; (pool->layout.archetype->flags & WT_VIEWS) && row < pool->count; row++) {
            const uint32_t index = ((const wt_agent *)wt_pool_record(pool, row))->index;
            next = index >= from && index < next ? index : next;
        }
    return next;
}

static wt_viewer_cone cone_of(const wt_sim *sim, uint32_t index)
{
    wits_call call = wt_peek_at(sim, index);
    wits_pose pose = wt_world_pose(sim, wt_pose_of(&call));
    pose.position.y += wt_archetype_of(&call)->eye_height;
    return (wt_viewer_cone){pose.position,
                            pose.forward,
                            wt_trait(&call, WT_AMOUNT_view_angle) / 2 + TURN,
                            wt_trait(&call, WT_AMOUNT_view_range),
                            wt_trait(&call, WT_AMOUNT_view_near),
                            index};
}

/* Its angle is measured as seen from above, since a player looks up and down freely. */
static bool sees(const wt_sim *sim, const wt_viewer_cone *view, wits_vec3 feet, float height, float radius)
{
    const wits_vec3 way = wt_sub(feet, view->eyes), flat = wt_flat(way);
    const float distance = wt_length(way);
    if (distance - radius > view->range ||
        (wt_length(flat) - radius > view->near &&
         wt_angle(wt_flat(view->forward), flat) - wt_atan2(radius, wt_length(flat)) > view->half_angle))
        return false;
    const wits_vec3 across = wt_scale(wt_unit((wits_vec3){way.z, 0, -way.x}), radius);
    const wits_vec3 top = {feet.x, feet.y + height, feet.z}, knees = {feet.x, feet.y + height / 4, feet.z};
    const wits_vec3 points[] = {top, wt_add(top, across), wt_sub(top, across), knees};
    for (size_t i = 0; i < WT_COUNT(points); i++)
        if (!wt_level_blocks(sim, view->eyes, points[i], WITS_RAY_SIGHT))
            return true;
    return false;
}

bool wt_is_watched(const wt_sim *sim, wits_vec3 feet, float height, float radius)
{
    for (uint32_t p = wt_next_player(sim, 0); p != WT_NONE; p = wt_next_player(sim, p + 1))
        if (sees(sim, (wt_viewer_cone[]){cone_of(sim, p)}, feet, height, radius))
            return true;
    return false;
}

float wt_distance_to_players(const wt_sim *sim, wits_vec3 point)
{
    float nearest = WT_FAR;
    for (uint32_t p = wt_next_player(sim, 0); p != WT_NONE; p = wt_next_player(sim, p + 1))
        nearest = wt_min(nearest, wt_distance(wt_position_at(sim, p), point));
    return nearest;
}

bool wt_gather_views(wt_sim *sim)
{
    wt_list *views = &sim->society->views;
    views->count = 0;
    for (uint32_t p = wt_next_player(sim, 0); p != WT_NONE; p = wt_next_player(sim, p + 1)) {
        if (!wt_make_room(sim, views, 1))
            return false;
        *(wt_viewer_cone *)wt_list_at(views, views->count++) = cone_of(sim, p);
    }
    return true;
}

bool wt_would_be_seen(const wt_sim *sim, wits_vec3 feet, const wt_archetype *body)
{
    const wt_list *views = &sim->society->views;
    for (uint32_t i = 0; !wt_register_of(sim)->curtained && i < views->count; i++)
        if (sees(sim, wt_list_at(views, i), feet, body->height, body->radius))
            return true;
    return false;
}

float wt_distance_to_views(const wt_sim *sim, wits_vec3 point)
{
    const wt_viewer_cone *views = sim->society->views.items;
    float nearest = WT_FAR * WT_FAR;
    for (uint32_t i = 0; i < sim->society->views.count; i++) {
        const wits_vec3 way = wt_sub(views[i].eyes, point);
        nearest = wt_min(nearest, wt_dot(way, way));
    }
    return sqrtf(nearest);
}
