#include "bench/herd.h"

#include "core/hash.h"
#include "core/maths.h"
#include "core/memory.h"

#include <stdlib.h>

static const float side = 200, reach = 40, there = 0.5f, speed = 3.5f, tick_seconds = 1.0f / 30;

static float draw(uint32_t agent, uint32_t trip, uint32_t part)
{
    return wt_draw(5, agent, trip, part);
}

static wits_vec3 on_the_ground(const bench_herd *h, wits_vec3 point)
{
    wits_nav_point at;
    return wits_navmesh_locate(h->mesh, point, 10, &at) && at.position.y < 0.5f ? at.position : point;
}

/* On a jittered lattice, so that none overlap at the start. */
static wits_vec3 start_of(const bench_herd *h, uint32_t agent)
{
    const uint32_t across = (uint32_t)ceilf(sqrtf((float)h->count)), row = agent / across;
    const float spacing = (side - 4) / (float)across, play = spacing - 2 * BENCH_HERD_RADIUS - 0.1f;
    return (wits_vec3){2 + spacing * (float)(agent % across) + play * draw(agent, 0, 2), 0,
                       2 + spacing * (float)row + play * draw(agent, 0, 3)};
}

/* Each agent has the same goals in turn on both sides. */
static void send_on(bench_herd *h, uint32_t agent)
{
    const uint32_t trip = h->trips[agent]++;
    const wits_vec3 aim = wt_along(h->goals[agent], wits_heading_direction(360 * draw(agent, trip, 0)),
                                   reach * (0.25f + 0.75f * draw(agent, trip, 1)));
    const float inner = side - 4;
    h->goals[agent] = on_the_ground(
        h, (wits_vec3){2 + inner - fabsf(inner - fabsf(aim.x - 2)), 0, 2 + inner - fabsf(inner - fabsf(aim.z - 2))});
    h->failures +=
        h->world ? wits_set_value(h->world, h->entities[agent], "goal", wits_place_value(h->goals[agent], 0)) != WITS_OK
                 : !bench_detour_crowd_send(h->peer, agent, h->goals[agent]);
}

uint64_t bench_herd_run(void *context)
{
    bench_herd *h = context;
    for (int tick = 0; tick < BENCH_HERD_TICKS; tick++)
        if (h->world)
            h->failures += wits_step(h->world, tick_seconds) != WITS_OK ||
                           wits_move_bodies(h->world, h->entities, h->poses, h->count, tick_seconds) != WITS_OK;
        else
            bench_detour_crowd_step(h->peer, tick_seconds);
    return 0;
}

static void count_one(void *context, const wt_neighbour *neighbour)
{
    (void)neighbour;
    ++*(uint64_t *)context;
}

void bench_herd_review(void *context)
{
    bench_herd *h = context;
    h->failures += !wt_neighbours_reset(&h->grid, &(wits_allocator){0}, h->count);
    for (uint32_t i = 0; i < h->count && h->failures == 0; i++) {
        if (h->peer)
            h->poses[i].position = bench_detour_crowd_position(h->peer, i);
        wt_neighbours_add(&h->grid, h->poses[i].position, i);
        if (wt_flat_distance(h->poses[i].position, h->goals[i]) <= there) {
            h->arrivals++;
            send_on(h, i);
        }
    }
    wt_neighbours_build(&h->grid, 2);
    uint64_t near = 0;
    for (uint32_t i = 0; i < h->count; i++)
        wt_neighbours_visit(&h->grid, h->poses[i].position, 2 * BENCH_HERD_RADIUS - 0.05f, count_one, &near);
    h->overlaps += (near - h->grid.count) / 2;
    h->ticks += BENCH_HERD_TICKS;
}

bool bench_herd_populate(bench_herd *h)
{
    h->entities = calloc(h->count, sizeof *h->entities);
    h->poses = calloc(h->count, sizeof *h->poses);
    h->goals = calloc(h->count, sizeof *h->goals);
    h->trips = calloc(h->count, sizeof *h->trips);
    if (!h->entities || !h->poses || !h->goals || !h->trips || !(h->world || h->peer))
        return false;
    for (uint32_t i = 0; i < h->count; i++) {
        h->poses[i].position = h->goals[i] = on_the_ground(h, start_of(h, i));
        if (h->world)
            h->entities[i] = wits_spawn(h->world, "walker", &h->poses[i]);
        else
            h->failures += !bench_detour_crowd_add(h->peer, h->goals[i], BENCH_HERD_RADIUS, speed, 8);
        send_on(h, i);
    }
    return h->failures == 0;
}

void bench_herd_release(bench_herd *h)
{
    wits_world_destroy(h->world);
    bench_detour_crowd_destroy(h->peer);
    wt_neighbours_release(&h->grid, &(wits_allocator){0});
    void *const blocks[] = {h->entities, h->poses, h->goals, h->trips};
    for (size_t i = 0; i < WT_COUNT(blocks); i++)
        free(blocks[i]);
}
