#include "move/routing.h"

#include "core/maths.h"
#include "core/memory.h"
#include "core/sort.h"
#include "move/mover.h"
#include "move/shaping.h"
#include "move/traffic.h"
#include "move/wary.h"
#include "nav/mesh.h"
#include "nav/search.h"
#include "sense/dangers.h"
#include "sense/level.h"

enum {
    PATIENT_TICKS = 2, /* that an agent stands while it waits for a path */
    START_COST = 16    /* the work that finding a path's ends counts as */
};

static float gap_to(const wt_change *change, wits_vec3 point)
{
    return wt_flat_distance(point, (wits_vec3){wt_clamp(point.x, change->low.x, change->high.x), 0,
                                               wt_clamp(point.z, change->low.z, change->high.z)});
}

static bool is_walkable(const wits_navmesh *mesh, wits_vec3 from, wits_vec3 to)
{
    wits_nav_point at;
    return wits_navmesh_locate(mesh, from, 0.1f, &at) && wits_navmesh_walk(mesh, at, to, NULL);
}

static bool concerns(const wits_call *call, const wt_footing *footing, const wt_change *change)
{
    const wt_mover *mover = wt_mover_of(call);
    const wt_path *path = &mover->path;
    const float margin = 1.1f * wt_archetype_of(call)->radius;
    wits_vec3 from = footing->pose.position;
    /* No way through it can be shorter than the straight one. */
    const float by_it = gap_to(change, from) + gap_to(change, path->goal) - 2 * margin;
    const bool ends_short = !path->more && wt_distance(path->points[path->count - 1], path->goal) > WITS_SNAP_DISTANCE;
    const float left = wt_path_left(path, from);
    if (!change->only_closes)
        return ends_short || by_it * footing->ground->mesh->least_cost < left;
    for (uint32_t i = path->next; by_it < left && i < path->count; from = path->points[i++]) {
        const wits_vec3 to = path->points[i];
        if (gap_to(change, from) + gap_to(change, to) - 2 * margin <= wt_flat_distance(from, to) &&
            ((path->links >> (i - 1) & 1) || !is_walkable(footing->ground->mesh, from, to)))
            return true;
    }
    return false;
}

void wt_routing_heed_changes(wt_sim *sim)
{
    wt_list *changes = &sim->lists[WT_LIST_CHANGES];
    for (const wt_pool *pool = sim->pools; changes->count > 0 && pool < sim->pools + sim->tables.count.archetypes;
         pool++)
        for (uint32_t row = 0; pool->layout.at[WT_PART_MOVER] && row < pool->count; row++) {
            wits_call call;
            wt_call_open(&call, sim, ((const wt_agent *)wt_pool_record(pool, row))->index, NULL);
            const wt_mover *mover = wt_mover_of(&call);
            if (mover->path.count == 0 || !wt_has_driver(&call))
                continue;
            const wt_footing footing = wt_footing_at(&call, wt_pose_of(&call));
            for (uint32_t i = 0; footing.ground && i < changes->count && !mover->request.pending; i++) {
                const wt_change *change = wt_list_at(changes, i);
                if (change->frame == mover->frame && concerns(&call, &footing, change))
                    wt_request_path(&call);
            }
            if (call.rewoken)
                wt_sim_schedule(sim, call.agent);
        }
    changes->count = 0;
}

static const wt_request *request_at(const wt_sim *sim, uint32_t index)
{
    wits_call call;
    wt_call_open(&call, sim, index, NULL);
    return &wt_mover_of(&call)->request;
}

/* A search under way stays in the lane that holds it; the rest take turns. */
static uint32_t lane_for(const wt_request *request, uint32_t turn)
{
    return (request->work > 0 ? request->lane : turn) % WT_ROUTE_LANES;
}

static bool same_point(wits_vec3 a, wits_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Brings a workspace to where the request left off. After a load, a restore or a change to the ground, that means
 * searching again, uncharged. */
static wits_path_status take_up(wt_workspace *workspace, const wt_request *request, uint32_t partial)
{
    if (request->work > 0 && workspace->work == request->work && same_point(workspace->from, request->from) &&
        same_point(workspace->to, request->to) && workspace->partial == partial)
        return WITS_PATH_SEARCHING;
    *workspace = (wt_workspace){workspace->search, request->from, request->to, 0, partial};
    wits_path_status status =
        (partial ? wits_search_begin_partial : wits_search_begin)(workspace->search, request->from, request->to);
    uint32_t replay = request->work > START_COST ? request->work - START_COST : 0;
    return status == WITS_PATH_SEARCHING && replay > 0 ? wits_search_advance(workspace->search, &replay) : status;
}

static wits_path_status search(wits_call *call, wt_workspace *workspace, wt_request *request, uint32_t *left)
{
    wits_path_status status = take_up(workspace, request, wt_mover_of(call)->trip.flags & WT_TRIP_PARTIAL);
    if (request->work == 0) {
        request->work = START_COST;
        *left -= *left < START_COST ? *left : START_COST;
    }
    if (status == WITS_PATH_SEARCHING && *left > 0) {
        request->work += *left;
        status = wits_search_advance(workspace->search, left);
        request->work -= *left;
    }
    request->lane = call->lane->number;
    workspace->work = status == WITS_PATH_SEARCHING ? request->work : 0;
    if (status == WITS_PATH_SEARCHING)
        *left = 0;
    return status;
}

static wits_reason reason_for(wits_path_status status)
{
    switch (status) {
    case WITS_PATH_FOUND:
    case WITS_PATH_PARTIAL:
        return WITS_REASON_NONE;
    case WITS_PATH_START_OFF_MESH:
        return WITS_REASON_START_OFF_MESH;
    case WITS_PATH_GOAL_OFF_MESH:
        return WITS_REASON_GOAL_OFF_MESH;
    case WITS_PATH_UNREACHABLE:
        return WITS_REASON_UNREACHABLE;
    default:
        return WITS_REASON_OUT_OF_NODES;
    }
}

static void read_search(wt_path *path, const wits_search *found)
{
    const uint32_t count = wits_search_points(found, path->points, WT_PATH_POINTS);
    path->more = count > WT_PATH_POINTS;
    path->count = path->more ? WT_PATH_POINTS : count;
    for (uint32_t i = 0; i < path->count; i++)
        path->links |= (uint32_t)wits_search_link(found, i, NULL) << i;
    path->rest = path->more ? wt_search_length_from(found, WT_PATH_POINTS - 1) : 0;
}

static void deliver(wits_call *call, const wits_search *found, wits_reason failure)
{
    wt_mover *mover = wt_mover_of(call);
    wt_path *path = &mover->path;
    *path = (wt_path){.count = 2, .goal = mover->request.to, .points = {mover->request.from, mover->request.to}};
    if (found && failure == WITS_REASON_NONE)
        read_search(path, found);
    wt_path_aim(path, 1);
    mover->request = (wt_request){0};
    mover->searches++;
    wits_event *record = wt_note(call, WITS_TRACE_PATH, failure);
    if (record)
        record->value = wits_number_value(failure == WITS_REASON_NONE ? wt_path_left(path, path->points[0]) : 0);
    if (failure != WITS_REASON_NONE)
        wt_give_up(call, failure);
    wt_wake_phase(call, WT_PHASE_STEER);
}

/* A body that has been shoved off the mesh starts from the nearest point of it, unless a wall is between. */
static wits_vec3 start_for(const wits_call *call, const wt_footing *footing)
{
    const wits_vec3 feet = footing->pose.position, waist = {0, wt_archetype_of(call)->height / 2, 0};
    wits_nav_point at;
    if (!wt_nav_locate_near(footing->ground->mesh, wt_mover_of(call)->polygon, feet, WT_RECOVERY_DISTANCE, &at) ||
        (wt_distance(feet, at.position) > WITS_SNAP_DISTANCE && footing->pose.frame == 0 &&
         wt_level_blocks(call->sim, wt_add(feet, waist), wt_add(at.position, waist), WITS_RAY_FIRE)))
        return feet;
    return at.position;
}

static bool awaits_path(const wits_call *call)
{
    const wt_mover *mover = wt_mover_of(call);
    return mover->request.pending && wt_has_driver(call) && !(mover->crossing.active && !mover->crossing.is_door);
}

/* The oldest first, until they have had half the budget. */
static bool serve_the_wary(wt_sim *sim, uint32_t count, wt_lane *lane, uint32_t *budget)
{
    const uint32_t kept = *budget / 2;
    for (uint32_t i = 0; i < count && wt_knows_dangers(&sim->tables, true); i++) {
        wits_call call;
        wt_call_open(&call, sim, (uint32_t)sim->routing->order[i], lane);
        const wt_footing footing = wt_footing_at(&call, wt_pose_of(&call));
        wt_mover *mover = wt_mover_of(&call);
        wt_heed_dangers(&call, &footing);
        if (*budget <= kept || sim->grounds->stale || footing.pose.frame != mover->frame || !awaits_path(&call) ||
            !wt_is_wary(&call, &footing))
            continue;
        wt_workspace workspace = {wt_wary_search(sim, &call, &footing)};
        if (!workspace.search ||
            !wt_sim_reserve_events(sim, &lane->notes,
                                   (size_t)lane->notes.count + wt_visit_room(call.pool, wt_tracing(&call))))
            return false;
        mover->request = (wt_request){.from = start_for(&call, &footing), .to = mover->trip.goal.point};
        uint32_t left = 1u << 30;
        const wits_path_status status = search(&call, &workspace, &mover->request, &left);
        *budget -= mover->request.work < *budget - kept ? mover->request.work : *budget - kept;
        deliver(&call, workspace.search, reason_for(status));
        wt_sim_schedule(sim, call.agent);
    }
    return true;
}

bool wt_routing_prepare(wt_sim *sim, uint32_t *due, uint32_t count, wt_lane *lanes)
{
    wt_routing *routing = sim->routing;
    if (!wt_reserve(&sim->allocator, (void *)&routing->order, &routing->order_capacity, sim->slot_capacity,
                    sizeof(uint64_t)))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const wt_request *request = request_at(sim, due[i]);
        if (sim->tables.archetypes[sim->slots[due[i]].archetype].medium != WITS_MEDIUM_LAND &&
            !wt_traffic_open_charts(sim))
            return false;
        uint32_t waited = (uint32_t)sim->clock.tick - request->tick;
        routing->order[i] = (uint64_t)(request->work > 0 ? 0 : ~waited) << 32 | due[i];
    }
    wt_sort_keys(routing->order, count);
    uint32_t placed = 0, budget = routing->budget;
    if (!serve_the_wary(sim, count, lanes, &budget))
        return false;
    for (uint32_t lane = 0; lane < WT_ROUTE_LANES; lane++) {
        routing->left[lane] = (budget + WT_ROUTE_LANES - 1) / WT_ROUTE_LANES;
        lanes[lane].begin = placed;
        for (uint32_t i = 0; i < count; i++)
            if (lane_for(request_at(sim, (uint32_t)routing->order[i]), i) == lane)
                due[placed++] = (uint32_t)routing->order[i];
        lanes[lane].end = placed;
    }
    return true;
}

/* One who is kept waiting with no path sets out straight towards its goal, as far as the ground allows. */
static void set_out(wits_call *call, const wt_footing *footing)
{
    const float farthest = 12, least = 1;
    wt_mover *mover = wt_mover_of(call);
    const wits_vec3 from = footing->pose.position, way = wt_sub(mover->trip.goal.point, from);
    const float length = wt_length(way), stretch = wt_min(length - mover->trip.within, farthest);
    wits_nav_point at;
    if (mover->path.count > 0 || (uint32_t)call->sim->clock.tick - mover->request.tick != PATIENT_TICKS ||
        stretch < least || !wt_nav_locate_near(footing->ground->mesh, mover->polygon, from, WITS_SNAP_DISTANCE, &at))
        return;
    wits_navmesh_walk(footing->ground->mesh, at, wt_along(from, way, stretch / length), &at);
    const float gone = wt_distance(from, at.position);
    if (gone < least)
        return;
    mover->path = (wt_path){
        .count = 2, .more = true, .rest = length - gone, .goal = mover->trip.goal.point, .points = {from, at.position}};
    wt_path_aim(&mover->path, 1);
    wt_wake_phase(call, WT_PHASE_STEER);
}

void wt_route_agent(wits_call *call)
{
    const wt_footing footing = wt_find_footing(call);
    wt_mover *mover = wt_mover_of(call);
    wt_request *request = &mover->request;
    mover->manners.steady = false;
    if (!awaits_path(call)) {
        mover->path.count = request->pending ? 0 : mover->path.count;
        *request = (wt_request){0};
        return;
    }
    uint32_t *left = &call->sim->routing->left[call->lane->number];
    if (wt_is_craft(call)) {
        wt_craft_route(call, left);
        return;
    }
    wt_workspace *workspace = footing.ground ? &footing.ground->workspaces[call->lane->number] : NULL;
    if (workspace && (*left == 0 || call->sim->grounds->stale || wt_is_wary(call, &footing))) {
        if (!call->sim->grounds->stale && !wt_is_wary(call, &footing))
            set_out(call, &footing);
        wt_wake_by(call, WT_NOW);
        return;
    }
    /* The ends are taken when the search begins, since both may have moved while it waited. */
    if (request->work == 0) {
        request->from = workspace ? start_for(call, &footing) : footing.pose.position;
        request->to = mover->trip.goal.point;
    }
    wits_path_status status = workspace ? search(call, workspace, request, left) : WITS_PATH_FOUND;
    if (status == WITS_PATH_SEARCHING)
        wt_wake_by(call, WT_NOW);
    else
        deliver(call, workspace ? workspace->search : NULL, reason_for(status));
}
