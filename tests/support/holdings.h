/* What agents hold and are told, for tests of tactics. */
#ifndef TESTS_SUPPORT_HOLDINGS_H
#define TESTS_SUPPORT_HOLDINGS_H

#include "support/stage.h"
#include "wits/tactics.h"

bool test_has_token(const wits_world *world, wits_entity entity, const char *pool);
uint32_t test_count_holders(const wits_world *world, const char *pool);

/* The innermost that it holds. All zero without one. */
wits_spot test_spot(const wits_world *world, wits_entity entity);

/* The least distance between the spots of two agents, or 1e9. */
float test_least_spacing(const wits_world *world);

/* How many of the last step's trace records are of a type and an entity. `last` may be NULL. */
uint32_t test_count_records(const wits_world *world, wits_entity entity, wits_event_type type, wits_event *last);

/* Takes steps of 0.1 s, in which the motor moves every body. */
void test_live(wits_world *world, uint32_t steps);

/* As seen from above. */
float test_apart(wits_vec3 a, wits_vec3 b);

#define assert_at(point, at_x, at_z) assert_float_equal(test_apart(point, (wits_vec3){at_x, 0, at_z}), 0, 0.15)

#endif
