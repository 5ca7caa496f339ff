/* A plan of 10 steps, made from nothing in every tick, beside a tick of the benchmark tree. */
#include "bench/tree.h"

#include "wits/calls.h"
#include "wits/cook.h"
#include "wits/turns.h"

enum {
    AGENTS = 200,
    STEPS = 10
};

typedef struct workload {
    wits_world *world;
    uint32_t plans;
} workload;

static wits_status act(void *user, wits_call *call)
{
    (void)call;
    ((workload *)user)->plans++;
    return WITS_RUNNING;
}

/* 0, like the tree's, if every agent began a plan of the right length. */
static uint64_t run(void *context)
{
    workload *w = context;
    w->plans = 0;
    wits_step(w->world, 1 / 30.0);
    uint32_t whole = 0;
    wits_event event;
    for (uint32_t i = 0; wits_get_event(w->world, i, &event); i++)
        whole += event.type == WITS_EVENT_PLANNED && event.value.as.number == STEPS;
    return w->plans != AGENTS || whole != AGENTS;
}

static bool populate(workload *w, const wits_pack *pack)
{
    wits_world_def def;
    wits_world_defaults(&def, sizeof def);
    def.pack = pack;
    w->world = wits_world_create(&def, NULL);
    bool ok = w->world && wits_bind_action(w->world, &(wits_action_def){sizeof(wits_action_def), "act", act, act,
                                                                        .user = w}) == WITS_OK;
    for (uint32_t i = 0; ok && i < AGENTS; i++)
        ok = wits_spawn(w->world, "raider", NULL) != 0;
    return ok;
}

void bench_plan(bench *b)
{
    wits_error error = {.message = "cannot set up the world"};
    wits_pack *pack = wits_cook_file(WITS_ROOT "/bench/plan.yaml", &error);
    workload w = {0};
    if (pack && populate(&w, pack))
        bench_against_tree(b, (bench_comparison){"a plan of 10 steps", "plan", AGENTS, 1 / 100.0, {"wits", run, &w}});
    else
        bench_fail(b, "%s", error.message);
    wits_world_destroy(w.world);
    wits_pack_destroy(pack);
}
