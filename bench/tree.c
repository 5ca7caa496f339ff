/* A reactive tree beside the same logic written out in C. Both sides call the same actions, which run for a few ticks
 * and fold every start, tick and abort into a checksum. A round is one tick; facts are written between rounds, off the
 * clock. */
#include "bench/tree.h"

#include "bench/child.h"
#include "core/hash.h"
#include "wits/calls.h"
#include "wits/cook.h"

#include <stdlib.h>
#include <string.h>

enum {
    AGENTS = 1000,
    MOST_TREE_BYTES = 256
};

/* Four times the cost of the C. */
static const double least_speed = 1 / 4.0;

/* clang-format off */
#define ACTIONS(X) X(drink) X(flee) X(melee) X(take_cover) X(shoot) X(reload) X(advance) X(investigate) X(rest) X(walk_round)
/* clang-format on */
#define ACTION_ID(name) DO_##name,
#define ACTION_NAME(name) #name,
enum {
    ACTIONS(ACTION_ID) ACTION_COUNT
};
static const char *const action_names[] = {ACTIONS(ACTION_NAME)};

typedef struct facts {
    float health, potions, ammo, enemy_distance, stamina;
    bool enemy_seen, in_cover, heard_noise;
} facts;

typedef struct soldier {
    facts facts;
    uint32_t action; /* ACTION_COUNT for none */
    uint32_t ticks_left;
} soldier;

/* One side's record of what its actions did. */
typedef struct ledger {
    uint64_t checksum;
    uint64_t round;
} ledger;

typedef struct binding {
    ledger *ledger;
    uint32_t action;
} binding;

typedef struct workload {
    uint32_t lasting; /* an agent gets wholly new facts once in so many ticks, on average */
    wits_world *world;
    wits_entity entities[AGENTS];
    binding bindings[ACTION_COUNT];
    soldier soldiers[AGENTS];
    ledger ours, theirs;
} workload;

typedef enum moment {
    START,
    TICK,
    ABORT
} moment;

static void record(ledger *l, uint32_t action, moment when)
{
    l->checksum = l->checksum * 33 + (uint64_t)action * 4 + when;
}

static uint32_t duration_of(uint32_t action)
{
    return 10 + action * 3;
}

static wits_status start_action(void *user, wits_call *call)
{
    const binding *b = user;
    record(b->ledger, b->action, START);
    *(uint32_t *)wits_call_state(call, sizeof(uint32_t)) = duration_of(b->action);
    return WITS_RUNNING;
}

static wits_status tick_action(void *user, wits_call *call)
{
    const binding *b = user;
    record(b->ledger, b->action, TICK);
    return --*(uint32_t *)wits_call_state(call, sizeof(uint32_t)) > 0 ? WITS_RUNNING : WITS_SUCCESS;
}

static void abort_action(void *user, wits_call *call)
{
    (void)call;
    const binding *b = user;
    record(b->ledger, b->action, ABORT);
}

static uint32_t choose(const facts *f)
{
    if (f->health < 25)
        return f->potions > 0 ? DO_drink : DO_flee;
    if (f->enemy_seen) {
        if (f->enemy_distance < 2)
            return DO_melee;
        if (f->enemy_distance < 20)
            return !f->in_cover ? DO_take_cover : f->ammo > 0 ? DO_shoot : DO_reload;
        return DO_advance;
    }
    if (f->heard_noise && f->health > 40)
        return DO_investigate;
    return f->stamina < 20 ? DO_rest : DO_walk_round;
}

static void think(ledger *l, soldier *s)
{
    uint32_t action = choose(&s->facts);
    if (action == s->action) {
        record(l, action, TICK);
        if (--s->ticks_left > 0)
            return;
    } else if (s->action != ACTION_COUNT) {
        record(l, s->action, ABORT);
    }
    record(l, action, START);
    s->action = action;
    s->ticks_left = duration_of(action);
}

/* False if the agent keeps its facts in this round. */
static bool draw_facts(const workload *w, uint32_t agent, uint64_t round, facts *f)
{
    if (round > 0 && wt_mix(agent, round) % w->lasting != 0)
        return false;
    float d[8];
    for (uint32_t i = 0; i < 8; i++)
        d[i] = wt_draw(1, agent, i, round);
    *f = (facts){d[0] * 100 + 10, d[1] < 0.5f, d[2] < 0.7f, d[3] * d[3] * 40,
                 d[4] * 100,      d[5] < 0.5f, d[6] < 0.6f, d[7] < 0.3f};
    return true;
}

static void prepare_ours(void *context)
{
    workload *w = context;
    facts f;
    for (uint32_t i = 0; i < AGENTS; i++) {
        if (!draw_facts(w, i, w->ours.round, &f))
            continue;
#define SET(kind, name) wits_set_##kind(w->world, w->entities[i], #name, f.name)
        SET(number, health), SET(number, potions), SET(number, ammo), SET(number, enemy_distance), SET(number, stamina);
        SET(bool, enemy_seen), SET(bool, in_cover), SET(bool, heard_noise);
#undef SET
    }
    w->ours.round++;
}

static void prepare_theirs(void *context)
{
    workload *w = context;
    for (uint32_t i = 0; i < AGENTS; i++)
        draw_facts(w, i, w->theirs.round, &w->soldiers[i].facts);
    w->theirs.round++;
}

static uint64_t run_ours(void *context)
{
    workload *w = context;
    wits_step(w->world, 1 / 30.0);
    return w->ours.checksum;
}

static uint64_t run_theirs(void *context)
{
    workload *w = context;
    for (uint32_t i = 0; i < AGENTS; i++)
        think(&w->theirs, &w->soldiers[i]);
    return w->theirs.checksum;
}

static bool populate(workload *w, const wits_pack *pack)
{
    wits_world_def def;
    wits_world_defaults(&def, sizeof def);
    def.pack = pack;
    w->world = wits_world_create(&def, NULL);
    bool ok = w->world != NULL;
    for (uint32_t i = 0; ok && i < ACTION_COUNT; i++) {
        w->bindings[i] = (binding){&w->ours, i};
        ok = wits_bind_action(w->world, &(wits_action_def){sizeof(wits_action_def), action_names[i], start_action,
                                                           tick_action, abort_action, &w->bindings[i]}) == WITS_OK;
    }
    for (uint32_t i = 0; ok && i < AGENTS; i++) {
        w->soldiers[i].action = ACTION_COUNT;
        w->entities[i] = wits_spawn(w->world, "soldier", NULL);
        ok = w->entities[i] != 0;
    }
    return ok;
}

static void compare(bench *b, const wits_pack *pack, const char *work, uint32_t lasting, double least)
{
    workload *w = calloc(1, sizeof *w);
    if (w && populate(w, pack)) {
        w->lasting = lasting;
        /* Until actions end at a steady rate, and no longer all together. */
        for (int tick = 0; tick < 60; tick++) {
            prepare_ours(w), run_ours(w);
            prepare_theirs(w), run_theirs(w);
        }
        bench_compare(b, &(bench_comparison){work,
                                             "tick",
                                             AGENTS,
                                             least,
                                             {"wits", run_ours, w, prepare_ours},
                                             {"plain C", run_theirs, w, prepare_theirs}});
        wits_entity_info info;
        wits_get_info(w->world, w->entities[0], &info);
        if (lasting == 1)
            bench_note(b, "an agent has %u bytes of tree state (aim: at most %d), and %u in all", info.tree_bytes,
                       MOST_TREE_BYTES, info.bytes);
        if (lasting == 1 && info.tree_bytes > MOST_TREE_BYTES)
            bench_fail(b, "the tree's state is over %d bytes", MOST_TREE_BYTES);
    } else {
        bench_fail(b, "cannot set up the world");
    }
    if (w)
        wits_world_destroy(w->world);
    free(w);
}

typedef struct script {
    workload *workload;
    bench_child node;
    double seconds; /* in its ticks, by its own clock */
} script;

static uint64_t run_script(void *context)
{
    script *s = context;
    const char *comma = "";
    facts f;
    fputc('[', s->node.to);
    for (uint32_t i = 0; i < AGENTS; i++)
        if (draw_facts(s->workload, i, s->workload->theirs.round, &f)) {
            fprintf(s->node.to, "%s[%u,%.9g,%g,%g,%.9g,%.9g,%d,%d,%d]", comma, i, (double)f.health, (double)f.potions,
                    (double)f.ammo, (double)f.enemy_distance, (double)f.stamina, f.enemy_seen, f.in_cover,
                    f.heard_noise);
            comma = ",";
        }
    s->workload->theirs.round++;
    char answer[80], *rest;
    if (fputs("]\n", s->node.to) < 0 || fflush(s->node.to) != 0 || !fgets(answer, sizeof answer, s->node.from))
        return UINT64_MAX;
    const uint64_t checksum = strtoull(answer, &rest, 10);
    s->seconds += strtod(rest, NULL);
    return checksum;
}

static double script_seconds(void *context)
{
    return ((script *)context)->seconds;
}

/* JavaScript keeps half of the checksum. */
static uint64_t run_ours_briefly(void *context)
{
    return (uint32_t)run_ours(context);
}

static void beside_mistreevous(bench *b, const wits_pack *pack)
{
    workload *w = calloc(1, sizeof *w);
    script s = {w};
    if (w && populate(w, pack) &&
        bench_child_start(&s.node, (char *[]){(char[]){"node"}, (char[]){BENCH_SCRATCH ".cjs"}, NULL})) {
        w->lasting = 8;
        /* Until its code has been compiled. */
        for (int tick = 0; tick < (b->quick ? 2 : 200); tick++)
            prepare_ours(w), run_ours(w), run_script(&s);
        bench_compare(b, &(bench_comparison){"new facts every 8 ticks",
                                             "tick",
                                             AGENTS,
                                             100,
                                             {"wits", run_ours_briefly, w, prepare_ours},
                                             {"mistreevous", run_script, &s, .clock = script_seconds}});
    } else {
        bench_fail(b, "cannot start node");
    }
    bench_child_end(&s.node);
    if (w)
        wits_world_destroy(w->world);
    free(w);
}

static uint64_t run_unchecked(void *context)
{
    run_ours(context);
    return 0;
}

void bench_against_tree(bench *b, bench_comparison comparison)
{
    wits_pack *pack = wits_cook_file(WITS_ROOT "/bench/tree.yaml", NULL);
    workload *w = calloc(1, sizeof *w);
    if (pack && w && populate(w, pack)) {
        w->lasting = 8;
        for (int tick = 0; tick < 60; tick++)
            prepare_ours(w), run_ours(w);
        comparison.peer = (bench_side){"a tick of the tree", run_unchecked, w, prepare_ours, AGENTS};
        bench_compare(b, &comparison);
    } else {
        bench_fail(b, "cannot set up the tree");
    }
    if (w)
        wits_world_destroy(w->world);
    free(w);
    wits_pack_destroy(pack);
}

void bench_tree(bench *b)
{
    wits_error error;
    wits_pack *pack = wits_cook_file(WITS_ROOT "/bench/tree.yaml", &error);
    if (!pack) {
        bench_fail(b, "%s", error.message);
        return;
    }
    bench_note(b, "33 nodes, %d agents", AGENTS);
    compare(b, pack, "new facts every 30 ticks", 30, least_speed);
    compare(b, pack, "new facts every 8 ticks", 8, least_speed);
    compare(b, pack, "new facts every tick", 1, 0);
    beside_mistreevous(b, pack);
    wits_pack_destroy(pack);
}
