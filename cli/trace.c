#include "cli/trace.h"

#include "cli/frames.h"

#include <string.h>

enum {
    TRACE_VERSION = 1,
    FRAMES_A_SECOND = 10
};

static bool write_line(FILE *stream, json_t *object)
{
    if (!object)
        return false;
    json_dumpf(object, stream, JSON_COMPACT | JSON_REAL_PRECISION(9));
    fputc('\n', stream);
    json_decref(object);
    return true;
}

static bool write_drawing(FILE *stream, const sandbox *game, const char *type, json_t *value)
{
    const wits_world_info info = wits_world_get_info(sandbox_world(game));
    return write_line(stream, json_pack("{sIsfsnssssso}", "tick", (json_int_t)info.tick, "time",
                                        (double)info.time / 1e6, "agent", "type", type, "text", "", "value", value));
}

bool cli_trace_begin(FILE *stream, const sandbox *game, const char *scenario)
{
    wits_world_info info = wits_world_get_info(sandbox_world(game));
    return write_line(stream, json_pack("{sssisosIsisI}", "format", "wits-trace", "version", TRACE_VERSION, "scenario",
                                        cli_json_text(scenario), "seed", (json_int_t)info.seed, "rate",
                                        (int)sandbox_get_plan(game).rate, "tick", (json_int_t)info.tick)) &&
           write_drawing(stream, game, "stage", cli_stage_json(game)) &&
           write_drawing(stream, game, "frame", cli_frame_json(game));
}

static json_t *value_json(const sandbox *game, const wits_pack *pack, const wits_value *value)
{
    switch (value->type) {
    case WITS_TYPE_BOOL:
        return json_boolean(value->as.number != 0);
    case WITS_TYPE_NUMBER:
        return cli_json_float(value->as.number);
    case WITS_TYPE_ENTITY:
        return cli_entity_json(game, value->as.entity);
    case WITS_TYPE_NAME:
        return cli_json_text(wits_pack_text(pack, value->as.name));
    default:
        return value->type == WITS_TYPE_PLACE && value->as.place.frame == WITS_NOWHERE
                   ? json_null()
                   : cli_json_point(value->as.vector);
    }
}

static json_t *record_json(const sandbox *game, const wits_event *record, const char *type, const char *text)
{
    wits_world_info info = wits_world_get_info(sandbox_world(game));
    json_t *line = json_pack("{sIsfsossso}", "tick", (json_int_t)info.tick, "time", (double)info.time / 1e6, "agent",
                             cli_entity_json(game, record->entity), "type", type, "text", cli_json_text(text));
    uint32_t actor = sandbox_find_actor(game, record->entity);
    wits_node_info node;
    if (record->name)
        json_object_set_new(line, "name", cli_json_text(wits_pack_text(info.pack, record->name)));
    if (record->other)
        json_object_set_new(line, "other", cli_entity_json(game, record->other));
    if (record->value.type != WITS_TYPE_NONE)
        json_object_set_new(line, "value", value_json(game, info.pack, &record->value));
    if (record->reason != WITS_REASON_NONE)
        json_object_set_new(line, "reason", json_integer(record->reason));
    if (record->ticket)
        json_object_set_new(line, "ticket", json_integer(record->ticket));
    if (wits_pack_node(info.pack, record->node, &node))
        json_object_update_new(line, json_pack("{sososi}", "node", cli_json_text(node.path), "file",
                                               cli_json_text(node.file), "line", (int)node.line));
    if (actor != WITS_NO_INDEX)
        json_object_set_new(line, "at", cli_json_point(sandbox_actors(game, NULL)[actor].pose.position));
    return line;
}

bool cli_trace_tick(FILE *stream, const sandbox *game)
{
    const wits_world *world = sandbox_world(game);
    char text[600];
    bool ok = true;
    wits_event record;
    for (uint32_t i = 0; ok && wits_get_trace(world, i, &record); i++)
        ok = write_line(stream, record_json(game, &record, wits_event_type_text(record.type),
                                            wits_describe_event(world, &record, text, sizeof text)));
    uint32_t count;
    const sandbox_happening *happenings = sandbox_happenings(game, &count);
    const sandbox_actor *actors = sandbox_actors(game, NULL);
    /* The game's own happenings; the world has told the others. */
    for (uint32_t i = 0; ok && i < count; i++) {
        const sandbox_happening *h = &happenings[i];
        if (h->kind != SANDBOX_USES && h->kind != SANDBOX_HITS && h->kind != SANDBOX_DIES && h->kind != SANDBOX_CHEATS)
            continue;
        bool has_other = h->other != WITS_NO_INDEX;
        record = (wits_event){actors[h->actor].entity, has_other ? actors[h->other].entity : 0,
                              .name = has_other ? 0 : h->name, .node = WITS_NO_INDEX};
        const char *phrase = strchr(sandbox_describe(game, h, text, sizeof text), ' ');
        ok =
            write_line(stream, record_json(game, &record, sandbox_happening_verb(h->kind), phrase ? phrase + 1 : text));
    }
    const wits_world_info info = wits_world_get_info(world);
    const sandbox_plan plan = sandbox_get_plan(game);
    const bool due = plan.rounds > 0 || info.tick % ((plan.rate + FRAMES_A_SECOND - 1) / FRAMES_A_SECOND) == 0;
    return ok && (!due || write_drawing(stream, game, "frame", cli_frame_json(game)));
}
