#include "support/machines.h"

const char *test_machine_data(int seconds, const char *cast, const char *rest)
{
    return test_format(
        "include: " WITS_ROOT "/scenarios/casts/machines.yaml\n"
        "rules: {abilities: {arrow: {button: strike, reach: 40, arc: 6, hit: {health: -10}, wound: blow}}}\n"
        "archetypes:\n"
        "  person: {faction: people, move: {speed: 5}, facts: {health: 1e5}}\n"
        "  bare_herd: {extends: herd, group: {stock: {cropper: 0, picket: 0, mauler: 0}}}\n"
        "  tame_picket: {extends: picket, faction: tamed_machines}\n"
        "cast: {%s}\n"
        "run: {duration: %d}\n"
        "%s\n",
        cast, seconds, rest);
}

sandbox *test_machines(int seconds, const char *cast, const char *rest, const char *expect)
{
    return test_scenario(test_machine_data(seconds, cast, test_format("%s\nexpect: [%s]", rest, expect)));
}

const char *test_archer(const char *name, int x, int z, const char *at, int after)
{
    return test_format("%s: {archetype: person, at: [%d, 0, %d], script: [{with: {look_at: %s}, do: [{wait: %d}, "
                       "{press: strike}, {wait: 0.2}]}]}",
                       name, x, z, at, after);
}
