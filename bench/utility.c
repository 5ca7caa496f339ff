/* A choice among 20 options of 4 considerations beside the same written out in C. One table gives both the data and
 * the code, in which every number is a constant. A round is a tick in which each agent decides afresh and calls the
 * game's action for its choice; facts are written between rounds, off the clock. */
#include "bench/bench.h"

#include "bench/play.h"
#include "core/hash.h"
#include "wits/calls.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    AGENTS = 1000,
    FACTS = 16
};

/* X(option, and a fact for each curve). */
/* clang-format off */
#define OPTIONS(X) \
    X(0, 0, 1, 2, 3) X(1, 4, 5, 6, 7) X(2, 8, 9, 10, 11) X(3, 12, 13, 14, 15) X(4, 1, 4, 11, 14) \
    X(5, 5, 0, 15, 10) X(6, 9, 12, 3, 6) X(7, 13, 8, 7, 2) X(8, 2, 7, 9, 12) X(9, 6, 3, 13, 8) \
    X(10, 10, 15, 1, 4) X(11, 14, 11, 5, 0) X(12, 3, 6, 8, 13) X(13, 7, 2, 12, 9) X(14, 11, 14, 0, 5) \
    X(15, 15, 10, 4, 1) X(16, 0, 5, 10, 15) X(17, 4, 9, 14, 3) X(18, 8, 13, 2, 7) X(19, 12, 1, 6, 11)
/* clang-format on */

#define OPTION_TEXT(n, a, b, c, d)                                                                                     \
    "{act: " #n ", consider: {a: {input: f" #a ", from: " #n ", to: 100, low: 0.25}, "                                 \
    "b: {input: f" #b ", from: 100, to: " #n ", low: 0.25, curve: square}, "                                           \
    "c: {input: f" #c ", from: " #n ", to: 100, low: 0.25, curve: smooth}, "                                           \
    "d: {input: f" #d ", from: 100, to: " #n ", low: 0.25}}},",

static const char *const DATA[] = {"facts: {f0: 0, f1: 0, f2: 0, f3: 0, f4: 0, f5: 0, f6: 0, f7: 0, f8: 0, f9: 0,\n"
                                   "        f10: 0, f11: 0, f12: 0, f13: 0, f14: 0, f15: 0}\n"
                                   "actions: {act: {instant: true, params: {which: number}}}\n"
                                   "archetypes: {agent: {brain: {utility: {options: [",
                                   OPTIONS(OPTION_TEXT) "]}}}}\n"};

typedef struct workload {
    wits_world *world;
    wits_entity entities[AGENTS];
    float facts[AGENTS][FACTS];
    float ends[2]; /* of a clamp; both 0 to use constants */
    uint64_t rounds[2], checksum;
} workload;

static inline float along(float input, float from, float to, const float *ends)
{
    float x = (input - from) * (1 / (to - from));
    x = x > ends[0] ? x : ends[0];
    return x < ends[1] ? x : ends[1];
}

static inline float square(float x)
{
    return x * x;
}

static inline float smooth(float x)
{
    return x * x * (3 - 2 * x);
}

static inline float lift(float x)
{
    return 0.25f + 0.75f * x;
}

#define WEIGH(n, a, b, c, d)                                                                                           \
    score = lift(along(f[a], n, 100, ends)) * lift(square(along(f[b], 100, n, ends))) *                                \
            lift(smooth(along(f[c], n, 100, ends))) * lift(along(f[d], 100, n, ends));                                 \
    winner = score > best ? (n) : winner;                                                                              \
    best = score > best ? score : best;

static uint32_t choose(const float *f)
{
    static const float ends[] = {0, 1};
    uint32_t winner = 0;
    float best = 0, score;
    OPTIONS(WEIGH)
    return winner;
}

/* GCC makes branches of a clamp to constants, but not of one whose ends it cannot see. */
static uint32_t choose_without_branches(const float *f, const float *ends)
{
    uint32_t winner = 0;
    float best = 0, score;
    OPTIONS(WEIGH)
    return winner;
}

static wits_status act(void *user, wits_call *call)
{
    workload *w = user;
    w->checksum = w->checksum * 33 + (uint64_t)wits_call_argument(call, "which").as.number;
    return WITS_SUCCESS;
}

static void prepare_ours(void *context)
{
    workload *w = context;
    for (uint32_t k = 0; k < FACTS; k++) {
        char name[8];
        snprintf(name, sizeof name, "f%u", k);
        for (uint32_t i = 0; i < AGENTS; i++)
            wits_set_number(w->world, w->entities[i], name, 100 * wt_draw(1, i, k, w->rounds[0]));
    }
    w->rounds[0]++;
    w->checksum = 0;
}

static void prepare_theirs(void *context)
{
    workload *w = context;
    for (uint32_t k = 0; k < FACTS; k++)
        for (uint32_t i = 0; i < AGENTS; i++)
            w->facts[i][k] = 100 * wt_draw(1, i, k, w->rounds[1]);
    w->rounds[1]++;
}

static uint64_t run_ours(void *context)
{
    workload *w = context;
    wits_step(w->world, 1 / 30.0);
    return w->checksum;
}

static uint64_t run_theirs(void *context)
{
    const workload *w = context;
    uint64_t checksum = 0;
    for (uint32_t i = 0; i < AGENTS; i++)
        checksum =
            checksum * 33 + (w->ends[1] > 0 ? choose_without_branches(w->facts[i], w->ends) : choose(w->facts[i]));
    return checksum;
}

static bool populate(workload *w, const wits_pack *pack)
{
    wits_world_def def;
    wits_world_defaults(&def, sizeof def);
    def.pack = pack;
    w->world = wits_world_create(&def, NULL);
    bool ok = w->world &&
              wits_bind_action(w->world, &(wits_action_def){sizeof(wits_action_def), "act", act, .user = w}) == WITS_OK;
    for (uint32_t i = 0; ok && i < AGENTS; i++)
        ok = (w->entities[i] = wits_spawn(w->world, "agent", NULL)) != 0;
    return ok;
}

static wits_pack *cook(void)
{
    char text[8192];
    for (size_t i = 0, length = 0; i < sizeof DATA / sizeof *DATA && length < sizeof text; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, "%s", DATA[i]);
    return bench_pack("utility.yaml", text, &(wits_error){0});
}

void bench_utility(bench *b)
{
    wits_pack *pack = cook();
    workload *w = calloc(1, sizeof *w);
    const bool ready = pack && w && populate(w, pack);
    for (int tuned = 0; ready && tuned < 2; tuned++) {
        w->ends[1] = (float)tuned;
        bench_compare(b,
                      &(bench_comparison){"20 options of 4 considerations",
                                          "decision",
                                          AGENTS,
                                          tuned ? 0 : 1 / 4.0,
                                          {"wits", run_ours, w, prepare_ours},
                                          {tuned ? "C without branches" : "plain C", run_theirs, w, prepare_theirs}});
    }
    if (!ready)
        bench_fail(b, "cannot set up the world");
    if (w)
        wits_world_destroy(w->world);
    free(w);
    wits_pack_destroy(pack);
}
