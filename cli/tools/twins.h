/* The check of fairness: a scenario is played twice in lockstep, and in the second run its scripted players are
 * somewhere else whenever nobody perceives them. A fair agent cannot tell the two runs apart.
 *
 * It moves viewers in the middle of a step, which no game can, so it alone among the tools reaches into the runtime. */
#ifndef CLI_TOOLS_TWINS_H
#define CLI_TOOLS_TWINS_H

#include "sandbox/sandbox.h"

typedef struct cli_twins {
    uint64_t tick;     /* the first at which an agent's input differs, or 0 */
    char agent[80];    /* whose */
    char doing[2][80]; /* its innermost named branch in each run */
    uint64_t hidden;   /* how often a player was elsewhere */
} cli_twins;

/* Omniscient agents get the first run's inputs, as players do, unless `judge_omniscient` is set. */
bool cli_play_twins(const wits_pack *pack, uint64_t seed, bool judge_omniscient, cli_twins *result, wits_error *error);

#endif
