/* A guard and a thief in a world of their own, for tests of the senses. */
#ifndef TESTS_SUPPORT_STAGE_H
#define TESTS_SUPPORT_STAGE_H

#include "support/worlds.h"
#include "wits/senses.h"

#define assert_name(name, text) assert_int_equal(name, wits_name_of(text))

typedef struct test_stage {
    wits_world *world;
    wits_entity guard, thief;
} test_stage;

/* `guard` and `thief` are the keys of two archetypes, in flow style, of the factions `watch` and `thieves`, which are
 * hostile to each other. `rest` may begin with more archetypes, indented by two spaces. */
const char *test_stage_data(const char *guard, const char *thief, const char *rest);

/* The guard is at the origin, facing +Z, and is traced in full. The thief is far away. */
test_stage test_stage_of(const char *guard, const char *thief, const char *rest);
test_stage test_stage_in(const wits_world_def *def);

void test_pose(wits_world *world, wits_entity entity, wits_vec3 position, float heading);
void test_set_name(wits_world *world, wits_entity entity, const char *key, const char *name);

/* All zero if the observer does not remember the other. */
wits_memory test_memory_of(const wits_world *world, wits_entity observer, wits_entity other);
wits_alertness test_alertness(const wits_world *world, wits_entity entity);
wits_sensor_info test_sensor(const wits_world *world, wits_entity entity, uint32_t index);

/* Puts the thief's feet there, takes a step, and tells whether the guard has him in sight. */
bool test_sees_at(test_stage stage, float x, float y, float z);

/* The first miss of `other`, or with 0 of a stimulus, in the last step's trace. All zero without one. */
wits_event test_miss(const wits_world *world, wits_entity other);

/* Takes steps, and counts one entity's events of a type. `last` may be NULL. */
uint32_t test_await(wits_world *world, uint32_t steps, wits_entity entity, wits_event_type type, wits_event *last);

/* These fail the test if the library refuses. */
wits_handle test_emit(wits_world *world, const char *kind, wits_entity source, float x, float y, float z);
wits_handle test_add_fixture(wits_world *world, wits_fixture fixture);

wits_fixture test_fixture(wits_fixture_kind kind, wits_vec3 position, wits_vec3 half_size, float radius);

/* Makes a stimulus of the thief's there, takes a step, and tells whether the guard noticed it. */
bool test_notices(test_stage stage, const char *kind, float x, float y, float z);

#endif
