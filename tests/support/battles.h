/* Battles among the fighters of scenarios/casts/warbands.yaml, on boards that a test draws. */
#ifndef TESTS_SUPPORT_BATTLES_H
#define TESTS_SUPPORT_BATTLES_H

#include "support/worlds.h"
#include "wits/turns.h"

/* A map's rows are separated by commas. Its symbols are . for grass, ~ for swamp, * for brush, # for rock and the
 * digits for grass at a height. NULL is open ground of 12 by 7. `cast` has entries in flow style, and may use `post`,
 * one of the company who never acts. `rest` may begin with more archetypes, indented by two spaces. */
const char *test_battle_data(const char *map, const char *cast, const char *rest);
const wits_pack *test_battle(const char *map, const char *cast, const char *rest);

/* Plays until an entry's first member has been asked for an order, which is traced. */
sandbox *test_first_order(const wits_pack *pack, uint64_t seed, const char *who);

/* An option's best score in the last step's trace, or 0. */
float test_traced_score(const wits_world *world, const char *option);

/* Plays to the end of a round or of the battle. Returns how often a phrase such as "a hits b" came, which may be "". */
uint32_t test_fight(sandbox *game, uint32_t last_round, const char *phrase);

/* In how many of so many seeds the phrase comes by the end of a round. */
uint32_t test_seeds_with(const wits_pack *pack, uint32_t seeds, uint32_t last_round, const char *phrase);

/* Where an entry's first member is, as 100 times its column plus its row; and what the board has there. */
uint32_t test_cell_of(const sandbox *game, const char *who);
wits_cell test_ground_of(const sandbox *game, const char *who);

uint32_t test_steps_between(const sandbox *game, const char *one, const char *other);

#endif
