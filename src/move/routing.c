#include "move/routing.h"

#include "core/claims.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/sort.h"
#include "move/mover.h"

enum {
    START_COST = 16 /* the work that finding a path's ends counts as */
};

bool wt_routing_init(wt_sim *sim, wits_navmesh *const *meshes, uint32_t budget)
{
    wt_routing *routing = sim->routing;
    uint32_t count = sim->tables.count.meshes * WT_ROUTE_LANES;
    routing->meshes = meshes;
    routing->budget = budget;
    routing->workspaces = wt_allocate(&sim->allocator, count, sizeof(wt_workspace));
    for (uint32_t i = 0; routing->workspaces && i < count; i++) {
        wits_search_def def;
        wits_search_defaults(&def, sizeof def);
        def.mesh = meshes[i / WT_ROUTE_LANES];
        def.allocator = sim->allocator;
        routing->workspaces[i].search = wits_search_create(&def, NULL);
        if (!routing->workspaces[i].search)
            return false;
    }
    return routing->workspaces != NULL;
}

void wt_routing_release(wt_sim *sim)
{
    wt_routing *routing = sim->routing;
    for (uint32_t i = 0; routing->workspaces && i < sim->tables.count.meshes * WT_ROUTE_LANES; i++)
        wits_search_destroy(routing->workspaces[i].search);
    wt_release(&sim->allocator, routing->workspaces);
    wt_release(&sim->allocator, routing->order);
}

const wits_navmesh *wt_navmesh_of(const wits_call *call)
{
    uint32_t mesh = wt_archetype_of(call)->navmesh;
    return mesh == WT_NONE ? NULL : call->sim->routing->meshes[mesh];
}

wits_vec3 wt_reach_towards(const wits_navmesh *mesh, wits_vec3 start, float heading, float distance)
{
    wits_vec3 end = wt_add(start, wt_scale(wits_heading_direction(heading), distance));
    wits_nav_point at;
    if (!mesh || !wits_navmesh_locate(mesh, start, WITS_SNAP_DISTANCE, &at))
        return mesh ? start : end;
    wits_navmesh_walk(mesh, at, end, &at);
    return at.position;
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

bool wt_routing_prepare(wt_sim *sim, uint32_t *due, uint32_t count, wt_lane *lanes)
{
    wt_routing *routing = sim->routing;
    if (!wt_reserve(&sim->allocator, (void *)&routing->order, &routing->order_capacity, sim->slot_capacity,
                    sizeof(uint64_t)))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const wt_request *request = request_at(sim, due[i]);
        uint32_t waited = (uint32_t)sim->clock.tick - request->tick;
        routing->order[i] = (uint64_t)(request->work > 0 ? 0 : ~waited) << 32 | due[i];
    }
    wt_sort_keys(routing->order, count);
    uint32_t placed = 0;
    for (uint32_t lane = 0; lane < WT_ROUTE_LANES; lane++) {
        routing->left[lane] = (routing->budget + WT_ROUTE_LANES - 1) / WT_ROUTE_LANES;
        lanes[lane].begin = placed;
        for (uint32_t i = 0; i < count; i++)
            if (lane_for(request_at(sim, (uint32_t)routing->order[i]), i) == lane)
                due[placed++] = (uint32_t)routing->order[i];
        lanes[lane].end = placed;
    }
    return true;
}

static bool same_point(wits_vec3 a, wits_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Brings a workspace to where the request left off. After a load or a restore that means searching again, uncharged. */
static wits_path_status take_up(wt_workspace *workspace, const wt_request *request)
{
    if (request->work > 0 && workspace->work == request->work && same_point(workspace->from, request->from) &&
        same_point(workspace->to, request->to))
        return WITS_PATH_SEARCHING;
    workspace->from = request->from;
    workspace->to = request->to;
    wits_path_status status = wits_search_begin(workspace->search, request->from, request->to);
    uint32_t replay = request->work > START_COST ? request->work - START_COST : 0;
    return status == WITS_PATH_SEARCHING && replay > 0 ? wits_search_advance(workspace->search, &replay) : status;
}

static wits_path_status search(wits_call *call, wt_workspace *workspace, wt_request *request, uint32_t *left)
{
    wits_path_status status = take_up(workspace, request);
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

static void deliver(wits_call *call, const wits_search *found, wits_reason failure)
{
    wt_mover *mover = wt_mover_of(call);
    wt_path path = {
        .count = 2, .next = 1, .goal = mover->request.to, .points = {mover->request.from, mover->request.to}};
    if (failure != WITS_REASON_NONE) {
        path.count = 0;
        mover->failure = failure;
    } else if (found) {
        uint32_t count = wits_search_points(found, path.points, WT_PATH_POINTS);
        path.partial = count > WT_PATH_POINTS;
        path.count = path.partial ? WT_PATH_POINTS : count < 2 ? 2 : count;
    }
    mover->path = path;
    mover->request = (wt_request){0};
    if (failure != WITS_REASON_NONE)
        wt_wake_brain(call);
    wt_wake_phase(call, WT_PHASE_STEER);
    wits_event *record = wt_note(call, WITS_TRACE_PATH, failure);
    if (record) {
        float length = 0;
        for (uint32_t i = 1; i < path.count; i++)
            length += wt_distance(path.points[i - 1], path.points[i]);
        record->value = wits_number_value(length);
    }
}

void wt_route_agent(wits_call *call)
{
    wt_request *request = &wt_mover_of(call)->request;
    if (!request->pending || !wt_claim_find(call, NULL, WITS_CLAIM_LEGS)) {
        *request = (wt_request){0};
        return;
    }
    /* The start is taken when the search begins, since the agent may have walked on while it waited. */
    if (request->work == 0)
        request->from = wt_world_pose(call->sim, wt_pose_of(call)).position;
    uint32_t mesh = wt_archetype_of(call)->navmesh;
    if (mesh == WT_NONE) {
        deliver(call, NULL, WITS_REASON_NONE);
        return;
    }
    wt_routing *routing = call->sim->routing;
    uint32_t *left = &routing->left[call->lane->number];
    wt_workspace *workspace = &routing->workspaces[mesh * WT_ROUTE_LANES + call->lane->number];
    wits_path_status status = *left > 0 ? search(call, workspace, request, left) : WITS_PATH_SEARCHING;
    if (status == WITS_PATH_SEARCHING)
        wt_wake_by(call, WT_NOW);
    else
        deliver(call, workspace->search, reason_for(status));
}
