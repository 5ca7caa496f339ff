/* DetourCrowd with the flags and ranges of its own demo, and its default quality of avoidance. */
#include "bench/detour.h"

#include <DetourCrowd.h>

#include <memory>

struct bench_detour_crowd {
    dtCrowd crowd;
};

bench_detour_crowd *bench_detour_crowd_create(bench_detour *detour, uint32_t count, float radius)
{
    auto c = std::make_unique<bench_detour_crowd>();
    return c->crowd.init(static_cast<int>(count), radius, static_cast<dtNavMesh *>(bench_detour_mesh(detour)))
               ? c.release()
               : nullptr;
}

void bench_detour_crowd_destroy(bench_detour_crowd *crowd)
{
    delete crowd;
}

bool bench_detour_crowd_add(bench_detour_crowd *crowd, wits_vec3 at, float radius, float speed, float acceleration)
{
    dtCrowdAgentParams params = {};
    params.radius = radius;
    params.height = 1.8f;
    params.maxAcceleration = acceleration;
    params.maxSpeed = speed;
    params.collisionQueryRange = 12 * radius;
    params.pathOptimizationRange = 30 * radius;
    params.updateFlags =
        DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    return crowd->crowd.addAgent(&at.x, &params) >= 0;
}

bool bench_detour_crowd_send(bench_detour_crowd *crowd, uint32_t agent, wits_vec3 goal)
{
    dtCrowd &c = crowd->crowd;
    dtPolyRef polygon = 0;
    float snapped[3];
    c.getNavMeshQuery()->findNearestPoly(&goal.x, c.getQueryHalfExtents(), c.getFilter(0), &polygon, snapped);
    return polygon != 0 && c.requestMoveTarget(static_cast<int>(agent), polygon, snapped);
}

void bench_detour_crowd_step(bench_detour_crowd *crowd, float seconds)
{
    crowd->crowd.update(seconds, nullptr);
}

wits_vec3 bench_detour_crowd_position(bench_detour_crowd *crowd, uint32_t agent)
{
    const float *at = crowd->crowd.getAgent(static_cast<int>(agent))->npos;
    return {at[0], at[1], at[2]};
}
