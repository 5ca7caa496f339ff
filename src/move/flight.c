/* Landing and taking off, and what a brain can read of water and air. */
#include "move/craft.h"
#include "sense/sensing.h"

static const float SOUNDING = 1000; /* metres down that ground is looked for */

/* How far over the ground a flyer is in open voxels. */
static float safe_height(const wits_octree *octree)
{
    return octree->bulk.headroom + octree->bulk.radius + octree->cell.y;
}

/* How far up, to `most`, the body can rise from the ground. */
static float room_overhead(const wits_octree *octree, wits_vec3 ground, float most)
{
    const wits_bulk *bulk = &octree->bulk;
    const float low = bulk->headroom + bulk->radius, stride = wt_max(bulk->above, most / 64);
    float height = 0;
    for (int i = 0; height < most; i++) {
        const float next = wt_min(low + stride * (float)i, most);
        if (wt_room_at(octree, (wits_vec3){ground.x, ground.y + next, ground.z}, 1) < 0.5f)
            break;
        height = next;
    }
    return height;
}

bool wt_lift_off(wits_call *call, float height)
{
    const wits_octree *octree = wt_octree_of(call);
    const wits_pose pose = wt_world_pose(call->sim, wt_pose_of(call));
    const float rise = room_overhead(octree, pose.position, wt_clamp(height, safe_height(octree), SOUNDING));
    wt_pilot *pilot = wt_pilot_of(call);
    wt_mover *mover = wt_mover_of(call);
    if (rise == 0 || mover->crossing.active)
        return false;
    pilot->stage = WT_LIFTING;
    pilot->motion = (wt_motion){pose.position, wits_direction_heading(pose.forward)};
    pilot->spot = (wits_vec3){pose.position.x, pose.position.y + rise, pose.position.z};
    mover->manners = (wt_manners){0};
    wt_halt(call);
    wt_wake_phase(call, WT_PHASE_STEER);
    return true;
}

static bool flies(wits_call *call)
{
    if (wt_archetype_of(call)->medium != WITS_MEDIUM_AIR)
        return false;
    wt_launch(call);
    return true;
}

static wits_status take_off_tick(void *user, wits_call *call)
{
    (void)user;
    if (!flies(call))
        return WITS_SUCCESS;
    if (wt_pilot_of(call)->stage == WT_ALIGHTED && !wt_mover_of(call)->crossing.active &&
        !wt_lift_off(call, wt_argument(call, 0).number))
        return wt_fail_because(call, WITS_REASON_STRANDED);
    if (wt_mover_of(call)->failure != WITS_REASON_NONE)
        return wt_fail_because(call, wt_mover_of(call)->failure);
    return wt_pilot_of(call)->stage == WT_AT_LARGE ? WITS_SUCCESS : WITS_RUNNING;
}

static wits_status take_off_start(void *user, wits_call *call)
{
    wt_take_legs(call);
    return take_off_tick(user, call);
}

typedef struct landing {
    wits_vec3 ground;
    float approach; /* metres over it */
} landing;

static wits_reason find_landing(wits_call *call, wits_vec3 place, landing *l)
{
    const wits_octree *octree = wt_octree_of(call);
    const wt_ground *ground = wt_ground_at(call->sim, wt_archetype_of(call)->gait, 0);
    wits_hit hit;
    wits_nav_point footing;
    float level;
    place.y += 0.25f;
    if (wt_is_buried(octree, place, false))
        return WITS_REASON_BURIED;
    if (!wits_geometry_cast(octree->geometry, place, (wits_vec3){place.x, place.y - SOUNDING, place.z}, &hit) ||
        (wt_water_level(call->sim, &level) && hit.point.y < level))
        return WITS_REASON_NO_GROUND;
    if (ground && !wits_navmesh_locate(ground->mesh, hit.point, WITS_SNAP_DISTANCE, &footing))
        return WITS_REASON_GOAL_OFF_MESH;
    l->ground = ground ? footing.position : hit.point;
    l->approach = room_overhead(octree, l->ground, safe_height(octree) + octree->bulk.radius);
    return l->approach > 0 ? WITS_REASON_NONE : WITS_REASON_TOO_LARGE;
}

static wits_status land_tick(void *user, wits_call *call)
{
    (void)user;
    const landing *l = wt_action_state(call);
    wt_pilot *pilot = wt_pilot_of(call);
    if (pilot->stage == WT_ALIGHTED)
        return WITS_SUCCESS;
    if (pilot->stage == WT_ALIGHTING)
        return WITS_RUNNING;
    const wits_place over = {{l->ground.x, l->ground.y + l->approach, l->ground.z}, 0};
    const wits_status status =
        wt_go(call, (wt_trip){over, 0.25f, wt_argument(call, 1).number, WT_TRIP_LANDING | WT_TRIP_EXACT});
    if (status != WITS_SUCCESS)
        return status;
    wt_halt(call);
    pilot->stage = WT_ALIGHTING;
    pilot->spot = l->ground;
    return WITS_RUNNING;
}

static wits_status land_start(void *user, wits_call *call)
{
    const wits_place place = wt_resolve(call->sim, wt_argument(call, 0).place);
    if (!flies(call) || wt_pilot_of(call)->stage == WT_ALIGHTED)
        return WITS_SUCCESS;
    const wits_reason reason =
        place.frame == WITS_NOWHERE ? WITS_REASON_NOWHERE : find_landing(call, place.point, wt_action_state(call));
    if (reason != WITS_REASON_NONE)
        return wt_fail_because(call, reason);
    wt_take_legs(call);
    return land_tick(user, call);
}

static void read_flying(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    const bool piloted = wt_has_part(call, WT_PART_PILOT) && wt_archetype_of(call)->medium == WITS_MEDIUM_AIR;
    if (piloted && call->lane)
        wt_launch(call);
    value->number = piloted && wt_pilot_of(call)->stage != WT_ALIGHTED;
}

static void read_water_level(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    wt_wake_by(call, WT_NOW);
    wt_water_level(call->sim, &value->number);
}

static void read_water_depth(void *user, wits_call *call, wits_payload *value)
{
    const wits_place place = value->place;
    const wits_geometry *geometry = call->sim->sensing->terrain.geometry;
    read_water_level(user, call, value);
    const float level = value->number;
    wits_hit hit;
    wits_geometry_cast(geometry, (wits_vec3){place.point.x, wt_max(place.point.y, level) + 0.1f, place.point.z},
                       (wits_vec3){place.point.x, level - SOUNDING, place.point.z}, &hit);
    value->number = place.frame == WITS_NOWHERE ? 0 : wt_max(level - hit.point.y, 0);
}

static const wt_fact_kind FACTS[] = {
    {"flying", WT_SCOPE_SELF, WITS_TYPE_BOOL, read_flying, WT_HELP("Whether it is a flyer, and off the ground.")},
    {"water_level", WT_SCOPE_COMMON, WITS_TYPE_NUMBER, read_water_level, WT_HELP("The height of the water's surface.")},
    {"water_depth", WT_SCOPE_PLACE, WITS_TYPE_NUMBER, read_water_depth,
     WT_HELP("Metres of water over the ground under it, up to 1000; 0 on land."), .habitat = WT_ANYWHERE},
    {0},
};

enum {
    LEGS = WT_NEEDS_BODY | WT_NEEDS_LEGS
};

static const wt_action_kind ACTIONS[] = {
    {"take_off", take_off_start, take_off_tick, LEGS, 0, 1,
     WT_HELP("A flyer rises straight up from the ground, by `height` if there is room. Any other succeeds at once."),
     WT_PARAMETERS({"height", WITS_TYPE_NUMBER, "2"})},
    {"land", land_start, land_tick, LEGS, sizeof(landing), 1,
     WT_HELP(
         "A flyer comes down on the ground under a place. Any other, or one that is down already, succeeds at once."),
     WT_PARAMETERS({"at", WITS_TYPE_PLACE, "self.position"}, {"pace", WITS_TYPE_NUMBER, "1", .most = 1})},
    {0},
};

const wt_vocabulary wt_craft_vocabulary = {FACTS, ACTIONS};
