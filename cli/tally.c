#include "cli/tally.h"

void cli_tally_follow(json_t *counts, const sandbox *game)
{
    const wits_pack *pack = wits_world_get_info(sandbox_world(game)).pack;
    uint32_t count;
    const sandbox_happening *happenings = sandbox_happenings(game, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (happenings[i].kind != SANDBOX_STARTS)
            continue;
        const char *entry = wits_pack_text(pack, sandbox_actors(game, NULL)[happenings[i].actor].cast);
        const char *branch = wits_pack_text(pack, happenings[i].name);
        if (!json_object_get(counts, entry))
            json_object_set_new(counts, entry, json_object());
        json_t *branches = json_object_get(counts, entry);
        json_object_set_new(branches, branch, json_integer(json_integer_value(json_object_get(branches, branch)) + 1));
    }
}

void cli_tally_print(json_t *counts, uint32_t runs)
{
    const char *entry, *branch;
    json_t *branches, *starts;
    json_object_foreach(counts, entry, branches)
    {
        double total = 0;
        json_object_foreach(branches, branch, starts) total += json_number_value(starts);
        json_object_foreach(branches, branch, starts)
            printf("  %5.1f%%  %s starts %s, %.2f times a run\n", 100 * json_number_value(starts) / total, entry,
                   branch, json_number_value(starts) / runs);
    }
}
