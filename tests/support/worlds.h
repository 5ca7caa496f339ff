/* Packs, worlds and sandboxes from YAML that is written in a test. Whatever these return lasts until the program
 * exits, so a test frees none of it. A call that goes wrong fails the test, saying why. */
#ifndef TESTS_SUPPORT_WORLDS_H
#define TESTS_SUPPORT_WORLDS_H

#include "cli/tools/twins.h"
#include "sandbox/sandbox.h"
#include "support/test.h"
#include "wits/calls.h"
#include "wits/cook.h"
#include "wits/state.h"

#define assert_ok(call) assert_int_equal(call, WITS_OK)

/* Cooks with the sandbox's keys, errors or not. NULL `yaml` reads the file, and a NULL `path` is test.yaml in the
 * scratch folder. */
const wits_cooked *test_cook(const char *path, const char *yaml);

/* A line for each error and warning, the sandbox's too, as in "test.yaml:3:5: warning: message". */
const char *test_faults(const wits_cooked *cooked);

/* These allow warnings, but no errors. */
const wits_pack *test_open(const wits_cooked *cooked);
const wits_pack *test_pack(const char *yaml);

const wits_pack *test_pack_from_bytes(const void *bytes, size_t size);

/* A definition with the defaults, for a test that changes them. */
wits_world_def test_world_def(const wits_pack *pack);

/* An empty world. */
wits_world *test_world_from(const wits_world_def *def);
wits_world *test_world_of(const wits_pack *pack);
wits_world *test_world(const char *yaml);

wits_entity test_spawn(wits_world *world, const char *archetype, float x, float z);
void test_put(wits_world *world, wits_entity entity, float x, float z);
wits_vec3 test_position(const wits_world *world, wits_entity entity);
wits_value test_value(const wits_world *world, wits_entity entity, const char *name);
float test_number(const wits_world *world, wits_entity entity, const char *name);

/* The innermost named branch that is running, or "". */
const char *test_doing(const wits_world *world, wits_entity entity);

/* Takes steps of 0.1 s, in which no body moves. */
void test_steps(wits_world *world, uint32_t count);

/* How many of the last step's events are of a type. `last` may be NULL. */
uint32_t test_count_events(const wits_world *world, wits_event_type type, wits_event *last);

typedef struct test_bytes {
    void *bytes;
    size_t size;
} test_bytes;

/* Unlike the rest, these two are the caller's to free. */
test_bytes test_save(wits_world *world);
test_bytes test_snapshot(const wits_world *world);

/* A wits_write_fn whose `user` is a wd_bytes. */
bool test_keep_bytes(void *user, const void *bytes, size_t size);

sandbox *test_sandbox_of(const sandbox_def *def);

/* With the scenario's own seed. */
sandbox *test_sandbox(const char *yaml);

void test_play(sandbox *game, uint64_t ticks);

/* With the scenario's own seed. */
cli_twins test_play_twins(const wits_pack *pack, bool judge_omniscient);

/* The first member of an entry of the cast, and one of its values. */
const sandbox_actor *test_actor(const sandbox *game, const char *cast);
float test_number_of(const sandbox *game, const char *cast, const char *name);

/* Plays a scenario to its end with its first seed. It must have expectations, and meet them all. */
sandbox *test_scenario(const char *yaml);

#endif
