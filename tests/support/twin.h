/* The check of fairness: a scenario is played twice in lockstep, and in the second run its scripted players are
 * somewhere else whenever nobody perceives them. A fair agent cannot tell the two runs apart. */
#ifndef TESTS_SUPPORT_TWIN_H
#define TESTS_SUPPORT_TWIN_H

#include "support/worlds.h"

typedef struct test_twin_result {
    uint64_t tick;   /* the first at which an agent's input differs, or 0 */
    char agent[80];  /* whose */
    uint64_t hidden; /* how often a player was elsewhere */
} test_twin_result;

/* Omniscient agents get the first run's inputs, as players do, unless `judge_omniscient` is set. */
test_twin_result test_play_twins(const wits_pack *pack, bool judge_omniscient);

#endif
