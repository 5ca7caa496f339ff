/* Walkers that are sent to places, with the library's motor for their bodies. */
#ifndef TESTS_SUPPORT_ERRANDS_H
#define TESTS_SUPPORT_ERRANDS_H

#include "support/stage.h"
#include "wits/wits.h"

/* Declares "runner", who keeps trying to get to his `goal`. More archetypes may follow, indented by two spaces. */
extern const char *const TEST_RUNNER;

wits_entity test_send_runner(wits_world *world, wits_vec3 from, wits_vec3 to);

/* Steps at 30 a second and moves every body. Returns how many of the events were of a type; `last` may be NULL. */
uint32_t test_run_for(wits_world *world, float seconds, wits_event_type type, wits_event *last);

/* A new world with the same pack and state, by way of a save. It is the caller's to destroy. */
wits_world *test_copy_world(wits_world *world);

#endif
