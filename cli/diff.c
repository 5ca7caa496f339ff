/* Finds where two peers' runs part. With rollback a tick is played several times, and only the last time counts. */
#include "cli/recordings.h"
#include "debug/bytes.h"
#include "wits/state.h"

#include <inttypes.h>
#include <string.h>

typedef struct playing {
    uint64_t tick, hash, steps;
} playing;

static size_t count_of(const wd_bytes *list)
{
    return list->size / sizeof(playing);
}

static const playing *at(const wd_bytes *list, size_t index)
{
    return (const playing *)list->data + index;
}

/* Lists the last playing of each tick, in order. */
static cli_status survey(const char *path, wd_bytes *list)
{
    cli_recording recording = cli_open_recording(path);
    wits_error error;
    wits_result result = WITS_OK;
    for (uint64_t steps = 1; recording.replay && (result = wits_replay_step(recording.replay, &error)) == WITS_OK;
         steps++) {
        const wits_world *world = wits_replay_world(recording.replay);
        const playing now = {wits_world_get_info(world).tick, wits_hash(world), steps};
        while (count_of(list) > 0 && at(list, count_of(list) - 1)->tick >= now.tick)
            list->size -= sizeof now;
        wd_put(list, &now, sizeof now);
    }
    const cli_status status = !recording.replay           ? CLI_BAD_INPUT
                              : result != WITS_ERROR_GONE ? cli_report(path, &error)
                              : list->failed              ? cli_complain("out of memory")
                                                          : CLI_DONE;
    cli_close_recording(&recording);
    return status;
}

static json_t *value_json(const wits_world *world, wits_value value)
{
    char text[200];
    const wits_event event = {.type = WITS_TRACE_WROTE, .value = value};
    if (value.type == WITS_TYPE_NONE)
        return json_null();
    if (value.type == WITS_TYPE_NUMBER)
        return wd_json_float(value.as.number);
    if (value.type == WITS_TYPE_VECTOR || value.type == WITS_TYPE_PLACE)
        return wd_json_point(value.as.vector);
    return wd_json_text(strstr(wits_describe_event(world, &event, text, sizeof text), " to ") + 4);
}

static cli_status tell(const cli_arguments *arguments, wits_world *const worlds[2], const wits_difference *d)
{
    char who[80] = "";
    if (d->entity)
        wits_describe_entity(worlds[!wits_exists(worlds[0], d->entity)], d->entity, who, sizeof who);
    const uint64_t tick = wits_world_get_info(worlds[0]).tick;
    json_t *values = json_pack("[oo]", value_json(worlds[0], d->values[0]), value_json(worlds[1], d->values[1]));
    if (arguments->json)
        return cli_print_json(json_pack("{sbsIsososo}", "same", false, "tick", (json_int_t)tick, "agent",
                                        d->entity ? wd_json_text(who) : json_null(), "field", wd_json_text(d->field),
                                        "values", values))
                   ? CLI_BAD_INPUT
                   : CLI_FAILED;
    printf("they part at tick %" PRIu64 ", in %s's %s\n", tick, d->entity ? who : "the world", d->field);
    if (!d->entity && strcmp(d->field, "data") == 0)
        puts("  they were recorded with different packs, whose agents cannot be compared");
    for (size_t i = 0; i < 2 && d->values[i].type != WITS_TYPE_NONE; i++) {
        printf("  %s: ", arguments->operands[i]);
        json_dumpf(json_array_get(values, i), stdout, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
        putchar('\n');
    }
    json_decref(values);
    return CLI_FAILED;
}

static cli_status look_closer(const cli_arguments *arguments, const playing *const playings[2])
{
    cli_recording recordings[2];
    wits_world *worlds[2];
    for (int i = 0; i < 2; i++) {
        recordings[i] = cli_open_recording(arguments->operands[i]);
        worlds[i] = wits_replay_world(recordings[i].replay);
        for (uint64_t step = 0; step < playings[i]->steps; step++)
            wits_replay_step(recordings[i].replay, NULL);
    }
    wits_difference difference;
    const cli_status status = wits_find_difference(worlds[0], worlds[1], &difference)
                                  ? tell(arguments, worlds, &difference)
                                  : cli_complain("the recordings could not be played again");
    cli_close_recording(&recordings[0]);
    cli_close_recording(&recordings[1]);
    return status;
}

static cli_status compare(const cli_arguments *arguments, const wd_bytes lists[2])
{
    uint64_t shared = 0;
    for (size_t a = 0, b = 0; a < count_of(&lists[0]) && b < count_of(&lists[1]);) {
        const playing *const pair[] = {at(&lists[0], a), at(&lists[1], b)};
        if (pair[0]->tick == pair[1]->tick && pair[0]->hash != pair[1]->hash)
            return look_closer(arguments, pair);
        shared += pair[0]->tick == pair[1]->tick;
        a += pair[0]->tick <= pair[1]->tick;
        b += pair[1]->tick <= pair[0]->tick;
    }
    if (shared == 0)
        return cli_complain("the recordings have no tick in common");
    if (arguments->json)
        return cli_print_json(json_pack("{sbsI}", "same", true, "ticks", (json_int_t)shared));
    printf("they are the same in the %" PRIu64 " tick%s that both have\n", shared, cli_plural(shared));
    return CLI_DONE;
}

static cli_status run(const cli_arguments *arguments)
{
    wd_bytes lists[2] = {0};
    cli_status status = survey(arguments->operands[0], &lists[0]);
    status = status ? status : survey(arguments->operands[1], &lists[1]);
    status = status ? status : compare(arguments, lists);
    wd_bytes_release(&lists[0]);
    wd_bytes_release(&lists[1]);
    return status;
}

const cli_command cli_diff_command = {
    .name = "diff",
    .usage = "RECORDING RECORDING",
    .summary = "name the first tick, agent and field in which two runs differ",
    .details = "Of a tick that was rolled back, the last playing counts. The status is 1 if they differ.",
    .least_operands = 2,
    .most_operands = 2,
    .run = run,
};
