/* An expression is tried in the place that the first byte picks, and is evaluated and described there. */
#include "fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char DATA[] = "facts: {health: {default: 9, known: seen}, item: {default: bow, one_of: [bow, axe]}}\n"
                           "events: {alarm: place}\n"
                           "factions: {us: {hostile: us}}\n"
                           "cast: {ada: {archetype: a}, bob: {archetype: a, at: [0, 0, 3], facing: 180}}\n"
                           "run: {rate: 5}\n"
                           "archetypes:\n"
                           "  a:\n"
                           "    faction: us\n"
                           "    senses: [sight]\n"
                           "    move: {speed: 2}\n"
                           "    blackboard: {n: 1, foe: entity, den: [1, 0, 1], calm: true}\n";

/* Each ends where a block of text may begin. */
static const char *const PLACES[] = {"    brain:\n      check:", "    brain:\n      set:\n        n:",
                                     "    brain:\n      move_to:", "expect:\n  - always:"};

void sow_expressions(void)
{
    static const char *const seeds[][4] = {
        {"target.visible and not (health < 30 or item == bow)", "foe != none and self.speed >= 300ms",
         "target.health * 2 <= n / 0", "event.alarm.exists == calm"},
        {"if(calm, min(n, 2), -max(time, 1e18))", "distance(self, den) + abs(-n)", "clamp(hour, 0, 1) * 0.5s",
         "(den - target.position).length"},
        {"target.position + target.velocity * 0.5", "[1, n, -3]", "self.position + direction(den, self) * 4", "target"},
        {"ada.health == 9", "actual(ada.target).health > 0", "bob.target.visible", "bob.item != 'axe'"}};
    for (uint8_t place = 0; place < 4; place++)
        for (size_t i = 0; i < 4; i++)
            fuzz_seed_kind(place, seeds[place][i], strlen(seeds[place][i]));
}

bool fuzz_expressions(char *input, size_t size)
{
    if (size == 0)
        return false;
    const size_t capacity = sizeof DATA + size + 100;
    char *yaml = malloc(capacity);
    fuzz_require(yaml);
    snprintf(yaml, capacity, "%s%s |-\n          %.*s\n", DATA, PLACES[(uint8_t)input[0] % 4],
             (int)strcspn(input + 1, "\r\n"), input + 1);
    wits_pack *pack = fuzz_pack(yaml);
    free(yaml);
    if (pack)
        fuzz_play(pack);
    wits_pack_destroy(pack);
    return pack != NULL;
}
