/* Crowds on an open field, beside DetourCrowd on the same mesh. Each agent walks to a spot up to 40 m away, and gets
 * another on arriving. A step of ours is the world's step, its brains included, and the motor. */
#include "bench/bench.h"

#include "bench/detour.h"
#include "core/hash.h"
#include "core/maths.h"
#include "core/memory.h"
#include "space/neighbours.h"
#include "wits/cook.h"
#include "wits/wits.h"

#include <stdlib.h>

enum {
    TICKS = 2 /* in a round */
};

static const float side = 200, reach = 40, there = 0.5f, speed = 3.5f, radius = 0.4f, tick_seconds = 1.0f / 30;

static const char data[] = "archetypes:\n"
                           "  walker:\n"
                           "    move: {speed: 3.5, acceleration: 8}\n"
                           "    blackboard: {goal: {type: place}}\n"
                           "    brain: {move_to: goal}\n"
                           "level: {boxes: [{from: [0, 0, 0], to: [200, 0, 200]}]}\n";

typedef struct herd {
    uint32_t count;
    wits_world *world; /* or else: */
    bench_detour_crowd *peer;
    wits_entity *entities;
    wits_pose *poses;
    wits_vec3 *goals;
    uint32_t *trips;
    wt_neighbours grid;
    uint64_t arrivals, overlaps, ticks, failures;
} herd;

static float draw(uint32_t agent, uint32_t trip, uint32_t part)
{
    return wt_draw(5, agent, trip, part);
}

/* On a jittered lattice, so that none overlap at the start. */
static wits_vec3 start_of(const herd *h, uint32_t agent)
{
    const uint32_t across = (uint32_t)ceilf(sqrtf((float)h->count)), row = agent / across;
    const float spacing = (side - 4) / (float)across, play = spacing - 2 * radius - 0.1f;
    return (wits_vec3){2 + spacing * (float)(agent % across) + play * draw(agent, 0, 2), 0,
                       2 + spacing * (float)row + play * draw(agent, 0, 3)};
}

/* Each agent has the same goals in turn on both sides. */
static void send_on(herd *h, uint32_t agent)
{
    const uint32_t trip = h->trips[agent]++;
    const wits_vec3 aim = wt_along(h->goals[agent], wits_heading_direction(360 * draw(agent, trip, 0)),
                                   reach * (0.25f + 0.75f * draw(agent, trip, 1)));
    const float inner = side - 4;
    h->goals[agent] =
        (wits_vec3){2 + inner - fabsf(inner - fabsf(aim.x - 2)), 0, 2 + inner - fabsf(inner - fabsf(aim.z - 2))};
    h->failures +=
        h->world ? wits_set_value(h->world, h->entities[agent], "goal", wits_place_value(h->goals[agent], 0)) != WITS_OK
                 : !bench_detour_crowd_send(h->peer, agent, h->goals[agent]);
}

static uint64_t run(void *context)
{
    herd *h = context;
    for (int tick = 0; tick < TICKS; tick++)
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

/* Between rounds, off the clock. An overlap is a pair that is over 5 cm into each other. */
static void review(void *context)
{
    herd *h = context;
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
        wt_neighbours_visit(&h->grid, h->poses[i].position, 2 * radius - 0.05f, count_one, &near);
    h->overlaps += (near - h->grid.count) / 2;
    h->ticks += TICKS;
}

static bool populate(herd *h)
{
    h->entities = calloc(h->count, sizeof *h->entities);
    h->poses = calloc(h->count, sizeof *h->poses);
    h->goals = calloc(h->count, sizeof *h->goals);
    h->trips = calloc(h->count, sizeof *h->trips);
    if (!h->entities || !h->poses || !h->goals || !h->trips || !(h->world || h->peer))
        return false;
    for (uint32_t i = 0; i < h->count; i++) {
        h->poses[i].position = h->goals[i] = start_of(h, i);
        if (h->world)
            h->entities[i] = wits_spawn(h->world, "walker", &h->poses[i]);
        else
            h->failures += !bench_detour_crowd_add(h->peer, h->goals[i], radius, speed, 8);
        send_on(h, i);
    }
    return h->failures == 0;
}

static void release(herd *h)
{
    wits_world_destroy(h->world);
    bench_detour_crowd_destroy(h->peer);
    wt_neighbours_release(&h->grid, &(wits_allocator){0});
    void *const blocks[] = {h->entities, h->poses, h->goals, h->trips};
    for (size_t i = 0; i < WT_COUNT(blocks); i++)
        free(blocks[i]);
}

static void compare(bench *b, const wits_pack *pack, bench_detour *detour, uint32_t count, const char *work)
{
    wits_world_def def;
    wits_world_defaults(&def, sizeof def);
    def.pack = pack;
    herd ours = {count, wits_world_create(&def, NULL)},
         peer = {count, NULL, bench_detour_crowd_create(detour, count, radius)};
    const bool ready = populate(&ours) && populate(&peer);
    for (int round = 0; ready && round < (b->quick ? 2 : 200); round++)
        for (int i = 0; i < 2; i++) {
            run(i ? &peer : &ours);
            review(i ? &peer : &ours);
        }
    if (ready)
        bench_compare(b, &(bench_comparison){work,
                                             "body's step",
                                             TICKS * count,
                                             5,
                                             {"Wits", run, &ours, review},
                                             {"DetourCrowd", run, &peer, review}});
    if (!ready || ours.failures + peer.failures > 0)
        bench_fail(b, "a crowd could not be set up or stepped");
    else
        bench_note(b, "in %.1f s, Wits has %llu arrivals and %llu overlaps, and DetourCrowd %llu and %llu: %s",
                   (double)ours.ticks * (double)tick_seconds, (unsigned long long)ours.arrivals,
                   (unsigned long long)ours.overlaps, (unsigned long long)peer.arrivals,
                   (unsigned long long)peer.overlaps,
                   ours.arrivals >= peer.arrivals && ours.overlaps <= peer.overlaps ? "no worse" : "worse");
    release(&ours);
    release(&peer);
}

void bench_crowd(bench *b)
{
    wits_cook_def def;
    wits_cook_defaults(&def, sizeof def);
    def.path = "field.yaml";
    def.text = data;
    wits_cooked *cooked = wits_cook(&def, NULL);
    wits_pack_def contents;
    wits_pack_defaults(&contents, sizeof contents);
    contents.bytes = wits_cooked_bytes(cooked, &contents.byte_count);
    wits_pack *pack = wits_pack_create(&contents, NULL);
    bench_detour *detour = pack ? bench_detour_create(wits_pack_navmesh(pack, "walker")) : NULL;
    if (detour) {
        compare(b, pack, detour, 1000, "1,000 agents");
        compare(b, pack, detour, 5000, "5,000 agents");
    } else {
        bench_fail(b, "the field could not be made");
    }
    bench_detour_destroy(detour);
    wits_pack_destroy(pack);
    wits_cooked_destroy(cooked);
}
