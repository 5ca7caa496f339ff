/* Crowds on an open field, beside DetourCrowd on the same mesh. A step of ours is the world's step, its brains
 * included, and the motor. */
#include "bench/bench.h"

#include "bench/herd.h"
#include "bench/play.h"

static const char data[] = "archetypes:\n"
                           "  walker:\n"
                           "    move: {speed: 3.5, acceleration: 8}\n"
                           "    blackboard: {goal: {type: place}}\n"
                           "    brain: {move_to: goal}\n"
                           "level: {boxes: [{from: [0, 0, 0], to: [200, 0, 200]}]}\n";

static void compare(bench *b, const wits_pack *pack, bench_detour *detour, uint32_t count, const char *work)
{
    wits_world_def def;
    wits_world_defaults(&def, sizeof def);
    def.pack = pack;
    const wits_navmesh *mesh = wits_pack_navmesh(pack, "walker");
    bench_herd ours = {count, mesh, wits_world_create(&def, NULL)},
               peer = {count, mesh, NULL, bench_detour_crowd_create(detour, count, BENCH_HERD_RADIUS)};
    const bool ready = bench_herd_populate(&ours) && bench_herd_populate(&peer);
    for (int round = 0; ready && round < (b->quick ? 2 : 200); round++)
        for (int i = 0; i < 2; i++) {
            bench_herd_run(i ? &peer : &ours);
            bench_herd_review(i ? &peer : &ours);
        }
    if (ready)
        bench_compare(b, &(bench_comparison){work,
                                             "body's step",
                                             BENCH_HERD_TICKS * count,
                                             10,
                                             {"Wits", bench_herd_run, &ours, bench_herd_review},
                                             {"DetourCrowd", bench_herd_run, &peer, bench_herd_review}});
    if (!ready || ours.failures + peer.failures > 0)
        bench_fail(b, "a crowd could not be set up or stepped");
    else
        bench_note(b, "with %s, in %.1f s Wits has %llu arrivals and %llu overlaps, and DetourCrowd %llu and %llu: %s",
                   work, (double)ours.ticks / 30, (unsigned long long)ours.arrivals, (unsigned long long)ours.overlaps,
                   (unsigned long long)peer.arrivals, (unsigned long long)peer.overlaps,
                   ours.arrivals >= peer.arrivals && ours.overlaps <= peer.overlaps ? "no worse" : "worse");
    bench_herd_release(&ours);
    bench_herd_release(&peer);
}

void bench_crowd(bench *b)
{
    wits_pack *pack = bench_pack("field.yaml", data, &(wits_error){0});
    bench_detour *detour = pack ? bench_detour_create(wits_pack_navmesh(pack, "walker")) : NULL;
    if (detour) {
        compare(b, pack, detour, 1000, "1,000 agents");
        compare(b, pack, detour, 5000, "5,000 agents");
    } else {
        bench_fail(b, "the field could not be made");
    }
    bench_detour_destroy(detour);
    wits_pack_destroy(pack);
}
