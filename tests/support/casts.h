/* Scenes that are built on the files of scenarios/casts, at the sandbox's default rate. */
#ifndef TESTS_SUPPORT_CASTS_H
#define TESTS_SUPPORT_CASTS_H

#include "support/voyages.h"

/* The YAML of a scene that includes one of those files, such as "sea". */
#define test_with_cast(file, ...)                                                                                      \
    test_format("include: %s/scenarios/casts/%s.yaml\n%s\n", WITS_ROOT, file, test_format(__VA_ARGS__))

/* How many of the last tick's happenings are of a kind and about `who`, a cast entry or the archetype of extras. A
 * `name` that is not NULL must be the phrase's last word. */
uint32_t test_happened(const sandbox *game, const char *who, sandbox_happening_kind kind, const char *name);

/* Plays for so long, and adds those up. */
uint32_t test_tally(sandbox *game, float seconds, const char *who, sandbox_happening_kind kind, const char *name);

/* Plays until one comes, and returns the seconds that it took, or `most` if none did. */
float test_time_until(sandbox *game, float most, const char *who, sandbox_happening_kind kind, const char *name);

/* The one of them with that index among those who are in the level, or NULL. */
const sandbox_actor *test_present(const sandbox *game, const char *who, uint32_t index);
uint32_t test_count_present(const sandbox *game, const char *who);

/* Metres between the first of each, as seen from above. */
float test_gap(const sandbox *game, const char *a, const char *b);

#endif
