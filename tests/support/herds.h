/* For tests of groups and the population, in worlds with no sandbox. */
#ifndef TESTS_SUPPORT_HERDS_H
#define TESTS_SUPPORT_HERDS_H

#include "support/holdings.h"
#include "wits/groups.h"

wits_membership test_membership(const wits_world *world, wits_entity entity);

/* Takes steps of 0.1 s, and gives every body that is asked for. */
void test_embody(wits_world *world, uint32_t steps);

/* The same, counting the events and trace records of a type. `last` may be NULL. */
uint32_t test_embody_counting(wits_world *world, uint32_t steps, wits_event_type type, wits_event *last);

/* Spawns one and has it join a group. */
wits_entity test_recruit(wits_world *world, wits_entity group, const char *archetype, float x, float z);

/* How many entities are of an archetype, and the one at a position among them, or 0. */
uint32_t test_count_of(const wits_world *world, const char *archetype);
wits_entity test_one_of(const wits_world *world, const char *archetype, uint32_t position);

/* Fails unless a walk down from the root meets every entity but the players exactly once, and all sizes add up. */
void test_assert_hierarchy(const wits_world *world, uint32_t players);

#endif
