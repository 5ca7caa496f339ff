#include "support/casts.h"

#include <math.h>

uint32_t test_happened(const sandbox *game, const char *who, sandbox_happening_kind kind, const char *name)
{
    uint32_t count, actor_count, found = 0;
    const sandbox_actor *actors = sandbox_actors(game, &actor_count);
    const sandbox_happening *happenings = sandbox_happenings(game, &count);
    for (const sandbox_happening *h = happenings; count > 0; h++, count--)
        found += h->kind == (uint32_t)kind && actors[h->actor].cast == wits_name_of(who) &&
                 (!name || h->name == wits_name_of(name));
    return found;
}

uint32_t test_tally(sandbox *game, float seconds, const char *who, sandbox_happening_kind kind, const char *name)
{
    uint32_t found = 0;
    for (long tick = 0; tick < lroundf(seconds * TEST_RATE); tick++) {
        test_play(game, 1);
        found += test_happened(game, who, kind, name);
    }
    return found;
}

float test_time_until(sandbox *game, float most, const char *who, sandbox_happening_kind kind, const char *name)
{
    for (long tick = 1; tick < lroundf(most * TEST_RATE); tick++) {
        test_play(game, 1);
        if (test_happened(game, who, kind, name) > 0)
            return (float)tick / TEST_RATE;
    }
    return most;
}

const sandbox_actor *test_present(const sandbox *game, const char *who, uint32_t index)
{
    uint32_t count;
    const sandbox_actor *actors = sandbox_actors(game, &count);
    for (uint32_t i = 0; i < count; i++)
        if (actors[i].present && actors[i].cast == wits_name_of(who) && index-- == 0)
            return &actors[i];
    return NULL;
}

uint32_t test_count_present(const sandbox *game, const char *who)
{
    uint32_t count = 0;
    while (test_present(game, who, count))
        count++;
    return count;
}

float test_gap(const sandbox *game, const char *a, const char *b)
{
    const wits_vec3 from = test_actor(game, a)->pose.position, to = test_actor(game, b)->pose.position;
    return hypotf(to.x - from.x, to.z - from.z);
}
