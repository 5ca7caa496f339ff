/* The actions that move with regard to another: pursuing, fleeing and keeping a place in a formation. */
#include "core/claims.h"
#include "core/value.h"
#include "facts/memory.h"
#include "move/craft.h"
#include "nav/flood.h"
#include "nav/mesh.h"

/* Another's pose as the agent knows it, in the frame of its own footing. */
static bool known_pose(wits_call *call, wits_entity entity, wits_pose *pose)
{
    const wt_sim *sim = call->sim;
    const wt_recollection *known = wt_recall(call, entity);
    wits_call truth;
    wt_wake_by(call, WT_NOW);
    if ((wt_archetype_of(call)->flags & WT_OMNISCIENT) && wt_call_peek(&truth, sim, entity)) {
        *pose = *wt_pose_of(&truth);
    } else if (known && wt_frame_exists(sim, known->pose.frame)) {
        /* Between looks it is taken to go on as it was. */
        *pose = known->pose;
        pose->velocity = known->visible ? pose->velocity : (wits_vec3){0, 0, 0};
        pose->position =
            wt_along(pose->position, pose->velocity, wt_min(wt_seconds(sim->clock.now - known->seen_at), 1));
    } else {
        return false;
    }
    const uint32_t frame = wt_footing_at(call, wt_pose_of(call)).pose.frame;
    const wits_pose world = wt_world_pose(sim, pose);
    if (pose->frame != frame)
        *pose =
            (wits_pose){wt_point_in(sim, (wits_place){world.position, 0}, frame),
                        wt_direction_in(sim, world.forward, frame), wt_direction_in(sim, world.velocity, frame), frame};
    return true;
}

static wits_place reach_from(wits_call *call, const wits_pose *pose, wits_vec3 way)
{
    return wt_reach(call, (wits_place){pose->position, pose->frame}, wt_resolve_direction(call->sim, way, pose->frame));
}

/* How soon a body of some speed can meet one at `offset`, or `most` if that is sooner. */
static float time_to_meet(wits_vec3 offset, wits_vec3 velocity, float speed, float most)
{
    const float receding = wt_dot(offset, velocity), square = wt_dot(offset, offset);
    const float spread = receding * receding + (speed * speed - wt_dot(velocity, velocity)) * square;
    const float closing = spread >= 0 ? sqrtf(spread) - receding : 0;
    if (square == 0)
        return 0;
    return closing * most > square ? square / closing : most;
}

static wits_status pursue_tick(void *user, wits_call *call)
{
    (void)user;
    wits_pose quarry;
    if (!known_pose(call, wt_argument(call, 0).entity, &quarry))
        return wt_fail_because(call, WITS_REASON_NOWHERE);
    const float within = wt_argument(call, 1).number, pace = wt_clamp(wt_argument(call, 2).number, 0, 1);
    const wits_vec3 offset = wt_sub(quarry.position, wt_footing_at(call, wt_pose_of(call)).pose.position);
    /* It leads only by as much as it is out of reach, so that reaching its goal is reaching its quarry. */
    const float distance = wt_length(offset), apart = distance > within ? 1 - within / distance : 0;
    const float lead = time_to_meet(wt_scale(offset, apart), quarry.velocity, wt_top_speed(call) * pace,
                                    wt_clamp(wt_argument(call, 3).number, 0, 60));
    const wits_status status =
        wt_go(call, (wt_trip){reach_from(call, &quarry, wt_scale(quarry.velocity, lead)), within, pace,
                              WT_TRIP_EXACT | WT_TRIP_THROUGH, wt_entity_index(wt_argument(call, 0).entity) + 1});
    return status == WITS_SUCCESS && distance > within + 0.1f && lead * wt_length(quarry.velocity) > 0.1f ? WITS_RUNNING
                                                                                                          : status;
}

static wits_status pursue_start(void *user, wits_call *call)
{
    wt_take_legs(call);
    return pursue_tick(user, call);
}

typedef struct flight {
    uint64_t rethink_at;
    wits_place refuge;
    wits_place from; /* with `distance`, as they last were while the place was anywhere */
    float distance;
} flight;

typedef struct refuge_search {
    wits_vec3 threat, own, kept;
    float far_enough;
    float best;
    wits_vec3 found;
} refuge_search;

/* The farther from the threat the better, but not if the way there leads past it. */
static bool weigh_refuge(void *context, wits_nav_point point, float walk)
{
    refuge_search *r = context;
    const float apart = wt_distance(point.position, r->threat), now = wt_distance(r->own, r->threat);
    const wits_vec3 way = wt_sub(point.position, r->own);
    const float share = wt_clamp(wt_dot(wt_sub(r->threat, r->own), way) / wt_max(wt_dot(way, way), 1e-6f), 0, 1);
    const float brush = now - wt_distance(wt_along(r->own, way, share), r->threat);
    const float worth = wt_min(apart, r->far_enough) - 2 * brush - 0.2f * walk - 0.5f * (walk - wt_length(way)) +
                        (wt_distance(point.position, r->kept) < 3 ? 0.5f : 0);
    if (worth > r->best && apart > now + 0.5f) {
        r->best = worth;
        r->found = point.position;
    }
    return true;
}

/* Straight runs first. Only where none gets far enough is it worth looking round corners. */
static void look_for_refuge(const wits_navmesh *mesh, wits_nav_point start, float heading, float range,
                            refuge_search *r)
{
    for (int i = -5; i <= 5; i++) {
        wits_nav_point end;
        wits_navmesh_walk(mesh, start, wt_along(start.position, wits_heading_direction(heading + 20 * (float)i), range),
                          &end);
        weigh_refuge(r, end, wt_distance(end.position, start.position));
    }
    if (wt_distance(r->found, r->threat) < r->far_enough)
        wt_nav_flood(mesh, start, range, range / 4, weigh_refuge, r);
}

static void look_round(wits_call *call, refuge_search *r, float range)
{
    for (int i = 0; i < 16; i++) {
        const wits_vec3 end =
            wt_reach(call, (wits_place){r->own, 0}, wt_scale(wits_heading_direction(22.5f * (float)i), range)).point;
        weigh_refuge(r, (wits_nav_point){end}, wt_distance(r->own, end));
    }
}

static bool find_refuge(wits_call *call, const wt_footing *footing, wits_vec3 threat, float distance,
                        wits_place *refuge)
{
    const wits_vec3 own = footing->pose.position, away = wt_unit(wt_flat(wt_sub(own, threat)));
    const float range = wt_clamp(distance + 2, 4, 30);
    refuge_search r = {threat, own, refuge->point, distance + 2, -WT_MAX_COORDINATE, own};
    wits_nav_point start;
    if (wt_is_craft(call))
        look_round(call, &r, wt_max(wt_min(distance + 2, 1e4f), 2 * wt_craft_of(call).circle));
    else if (!footing->ground)
        r.found = wt_along(own, wt_dot(away, away) > 0 ? away : footing->pose.forward, range);
    else if (wits_navmesh_locate(footing->ground->mesh, own, WT_RECOVERY_DISTANCE, &start))
        look_for_refuge(footing->ground->mesh, start, wits_direction_heading(away), range, &r);
    *refuge = (wits_place){r.found, footing->pose.frame};
    return wt_distance(r.found, own) > 0;
}

static wits_status flee_tick(void *user, wits_call *call)
{
    (void)user;
    flight *f = wt_action_state(call);
    const wits_place place = wt_argument(call, 0).place;
    if (wt_resolve(call->sim, place).frame != WITS_NOWHERE) {
        f->from = place;
        f->distance = wt_argument(call, 1).number;
    }
    if (wt_resolve(call->sim, f->from).frame == WITS_NOWHERE || !wt_in_range(f->from.point))
        return wt_fail_because(call, WITS_REASON_NOWHERE);
    const wt_footing footing = wt_footing_at(call, wt_pose_of(call));
    const wits_vec3 threat = wt_point_in(call->sim, f->from, footing.pose.frame);
    const float distance = f->distance;
    if (wt_distance(footing.pose.position, threat) >= distance)
        return WITS_SUCCESS;
    if (call->sim->clock.now >= f->rethink_at) {
        f->rethink_at = wt_deadline(call->sim, 1);
        if (!find_refuge(call, &footing, threat, distance, &f->refuge))
            return wt_fail_because(call, WITS_REASON_CORNERED);
    }
    const wits_status status = wt_go(call, (wt_trip){f->refuge, 0.4f, wt_argument(call, 2).number, WT_TRIP_THROUGH});
    f->rethink_at = status == WITS_SUCCESS ? 0 : f->rethink_at;
    call->rest = WT_NOW;
    return status == WITS_FAILURE ? status : WITS_RUNNING;
}

static wits_status flee_start(void *user, wits_call *call)
{
    wt_take_legs(call);
    ((flight *)wt_action_state(call))->from = WT_NO_PLACE;
    return flee_tick(user, call);
}

/* In spacings to the left of and ahead of the leader. Slots count from 1. */
static wits_vec3 slot_in(wits_name shape, uint32_t slot)
{
    const float rank = (float)((slot + 1) >> 1), side = slot % 2 == 1 ? rank : -rank;
    if (shape == wits_name_of("column"))
        return (wits_vec3){0, 0, -(float)slot};
    if (shape == wits_name_of("line"))
        return (wits_vec3){side, 0, 0};
    if (shape != wits_name_of("ring"))
        return (wits_vec3){side, 0, -rank};
    uint32_t ring = 1;
    for (; slot > 6 * ring; ring++)
        slot -= 6 * ring;
    return wt_scale(wits_heading_direction(180 + 60 * (float)(slot - 1) / (float)ring), (float)ring);
}

static wits_status follow_tick(void *user, wits_call *call)
{
    (void)user;
    /* Seconds. A craft cannot step aside, so it makes for a point well ahead of its slot. */
    const float lead = wt_is_craft(call) ? wt_craft_of(call).horizon : 0.5f, catches_up_in = 1.4f * lead;
    wits_pose leader;
    if (!known_pose(call, wt_argument(call, 0).entity, &leader))
        return wt_fail_because(call, WITS_REASON_NOWHERE);
    const wits_vec3 slot =
        wt_scale(slot_in(wt_argument(call, 1).name, (uint32_t)wt_clamp(wt_argument(call, 2).number, 1, 1000)),
                 wt_clamp(wt_argument(call, 3).number, 0, 1000));
    const wits_vec3 ahead = wt_unit(wt_flat(leader.forward)), left = {ahead.z, 0, -ahead.x};
    const wits_vec3 offset = wt_along(wt_scale(left, slot.x), ahead, slot.z);
    const wits_vec3 lag = wt_sub(wt_add(leader.position, offset), wt_footing_at(call, wt_pose_of(call)).pose.position);
    const float speed = wt_length(wt_flat(wt_along(leader.velocity, lag, 1 / catches_up_in)));
    const wits_status status =
        wt_go(call, (wt_trip){reach_from(call, &leader, wt_along(offset, leader.velocity, lead)), 0.15f,
                              wt_max(speed / wt_max(wt_top_speed(call), 1e-3f), 0.2f), WT_TRIP_PARTIAL});
    wt_mover_of(call)->facing = wt_resolve_direction(call->sim, ahead, leader.frame);
    return status == WITS_FAILURE ? status : WITS_RUNNING;
}

static wits_status follow_start(void *user, wits_call *call)
{
    wt_take_legs(call);
    return follow_tick(user, call);
}

enum {
    LEGS = WT_NEEDS_BODY | WT_NEEDS_LEGS
};

static const wt_action_kind ACTIONS[] = {
    {"pursue", pursue_start, pursue_tick, LEGS, 0, 1,
     WT_HELP(
         "Heads for where it will meet another, looking at most `lead` ahead, until it is `within` reach of that one."),
     WT_PARAMETERS({"who", WITS_TYPE_ENTITY, "target"}, {"within", WITS_TYPE_NUMBER, "1"},
                   {"pace", WITS_TYPE_NUMBER, "1", .most = 1}, {"lead", WITS_TYPE_NUMBER, "2", "seconds"})},
    {"flee", flee_start, flee_tick, LEGS, sizeof(flight), 1,
     WT_HELP("Runs until a place, which may move, is `distance` away, and keeps to the last of both if the place "
             "becomes nowhere. It fails when it is cornered."),
     WT_PARAMETERS({"from", WITS_TYPE_PLACE}, {"distance", WITS_TYPE_NUMBER, "15"},
                   {"pace", WITS_TYPE_NUMBER, "1", .most = 1})},
    {"follow", follow_start, follow_tick, LEGS, 0, 1,
     WT_HELP("Keeps a `slot`, from 1, in a `wedge`, `line`, `column` or `ring` round another, for as long as it knows "
             "where that one is."),
     WT_PARAMETERS({"who", WITS_TYPE_ENTITY}, {"shape", WITS_TYPE_NAME, "'wedge'", "formation"},
                   {"slot", WITS_TYPE_NUMBER, "1"}, {"spacing", WITS_TYPE_NUMBER, "1.5"})},
    {0},
};

static const wt_fact_kind FACTS[] = {{0}};

const wt_vocabulary wt_pursuit_vocabulary = {FACTS, ACTIONS};
