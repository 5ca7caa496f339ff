/* What a scenario has the game do to its cast. */
#include "sandbox/game.h"

#include "wits/scenes.h"
#include "wits/state.h"
#include "wits/tactics.h"
#include "wits/tilemap.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool sandbox_enters_later(const wits_pack *pack, wits_name cast)
{
    uint32_t timeline = sandbox_item(pack, WITS_DATA_ROOT, "timeline");
    for (uint32_t i = 0; i < wits_data_get(pack, timeline).count; i++) {
        uint32_t cue = wits_data_at(pack, timeline, i);
        if (sandbox_data(pack, cue, "who").value.as.name == cast)
            return strcmp(sandbox_data(pack, cue, "do").text, "spawn") == 0;
    }
    return false;
}

static bool is_in_cast(const wits_pack *pack, wits_name name)
{
    wits_cast_info entry;
    for (uint32_t i = 0; wits_pack_cast(pack, i, &entry); i++)
        if (entry.name == name)
            return true;
    return false;
}

/* A value as written may be a name or a member of the cast, a place or a vector; the event's type settles which. */
wits_result sandbox_send(wits_world *world, uint32_t cue, wits_entity to, wits_entity named)
{
    const wits_pack *pack = wits_world_get_info(world).pack;
    const char *event = sandbox_data(pack, cue, "send").text;
    wits_data data = sandbox_data(pack, cue, "value");
    wits_result result = WITS_ERROR_TYPE;
    if (data.value.type == WITS_TYPE_PLACE)
        result = wits_send_event(world, to, event, (wits_value[]){wits_vector_value(data.value.as.place.point)});
    else if (data.value.type == WITS_TYPE_NAME && is_in_cast(pack, data.value.as.name))
        result = wits_send_event(world, to, event, (wits_value[]){wits_entity_value(named)});
    return result == WITS_ERROR_TYPE ? wits_send_event(world, to, event, data.present ? &data.value : NULL) : result;
}

static wits_entity entity_named(const sandbox *game, wits_value value)
{
    for (uint32_t i = 0; value.type == WITS_TYPE_NAME && i < game->actor_count; i++)
        if (game->actors[i].cast == value.as.name)
            return game->actors[i].entity;
    return 0;
}

/* Without a map, or outside it, the library refuses and says why. */
static wits_result edit_cell(sandbox *game, wits_vec3 point, wits_blocking blocks)
{
    wits_tilemap map;
    wits_tilemap_defaults(&map, sizeof map);
    wits_get_tilemap(game->world, &map);
    return wits_fill_tilemap(game->world, (int32_t)floorf((point.x - map.origin.x) / map.cell_size),
                             (int32_t)floorf((point.z - map.origin.z) / map.cell_size), 1, 1, blocks);
}

/* As a game does that unloads someone and loads them again. */
static wits_result store_and_return(sandbox *game, sandbox_actor *actor)
{
    size_t size = 0;
    wits_result result = wits_store_agent(game->world, actor->entity, NULL, 0, &size);
    if (result != WITS_ERROR_FULL)
        return result;
    void *bytes = malloc(size);
    result = bytes ? wits_store_agent(game->world, actor->entity, bytes, size, &size) : WITS_ERROR_MEMORY;
    result = result == WITS_OK ? wits_despawn(game->world, actor->entity) : result;
    const wits_entity back = result == WITS_OK ? wits_bring_back(game->world, bytes, size, NULL) : 0;
    free(bytes);
    actor->entity = back ? back : actor->entity;
    return back || result != WITS_OK ? result : (wits_result)wits_world_error(game->world)->result;
}

/* The cues that need no actor. */
static wits_result set_scene(sandbox *game, uint32_t cue, uint32_t actor)
{
    const wits_pack *pack = game->def.pack;
    const wits_data place = sandbox_data(pack, cue, "value");
    const wits_data modifier = sandbox_data(pack, cue, "modify");
    const bool on = sandbox_data(pack, cue, "switch_on").present;
    const wits_data fixture = sandbox_data(pack, cue, on ? "switch_on" : "switch_off");
    sandbox_emit(game, cue, sandbox_data(pack, cue, "emit").text, actor, WITS_NO_INDEX,
                 place.present ? &place.value.as.place.point : NULL, 1);
    const wits_data dig = sandbox_data(pack, cue, "dig"), fill = sandbox_data(pack, cue, "fill");
    if (dig.present || fill.present)
        return edit_cell(game, (dig.present ? dig : fill).value.as.place.point,
                         dig.present ? WITS_BLOCKS_NOTHING : WITS_BLOCKS_BOTH);
    if (sandbox_data(pack, cue, "limit").present)
        return wits_set_token_limit(game->world, sandbox_data(pack, cue, "limit").text,
                                    place.present ? place.value.as.number : -1);
    if (modifier.present &&
        !wits_add_modifier(game->world, actor == WITS_NO_INDEX ? 0 : game->actors[actor].entity, modifier.text, 1))
        return (wits_result)wits_world_error(game->world)->result;
    return fixture.present ? wits_switch_fixture(game->world, wits_find_fixture(game->world, fixture.text), on)
                           : WITS_OK;
}

static wits_result push_scene(sandbox *game, uint32_t cue, wits_entity entity)
{
    const wits_pack *pack = game->def.pack;
    const wits_value value = sandbox_data(pack, cue, "value").value;
    wits_scene_def def;
    wits_scene_defaults(&def, sizeof def);
    def.scene = sandbox_data(pack, cue, "scene").text;
    def.priority = sandbox_data(pack, cue, "priority").value.as.number;
    def.who = entity_named(game, value);
    def.at = value.type == WITS_TYPE_PLACE ? value.as.place : def.at;
    def.number = value.type == WITS_TYPE_NUMBER ? value.as.number : 0;
    def.name = value.type == WITS_TYPE_NAME ? value.as.name : 0;
    return wits_push_scene(game->world, entity, &def) ? WITS_OK : (wits_result)wits_world_error(game->world)->result;
}

static wits_result direct(sandbox *game, uint32_t cue, wits_entity entity, const char *deed)
{
    const wits_pack *pack = game->def.pack;
    const wits_data plant = sandbox_data(pack, cue, "plant"), place = sandbox_data(pack, cue, "value");
    if (sandbox_data(pack, cue, "scene").present)
        return push_scene(game, cue, entity);
    if (plant.present)
        return wits_plant_memory(game->world, entity, entity_named(game, plant.value),
                                 place.present ? &place.value.as.place : NULL);
    if (strcmp(deed, "possess") == 0)
        return wits_set_possessed(game->world, entity, true);
    if (strcmp(deed, "cancel_scenes") == 0)
        return wits_cancel_scene(game->world, entity, 0);
    return strcmp(deed, "erase_memory") == 0 ? wits_erase_memory(game->world, entity, 0) : WITS_OK;
}

static wits_result drive(sandbox *game, uint32_t item, uint32_t actor)
{
    const wits_pack *pack = game->def.pack;
    wits_input hand = {.move = sandbox_data(pack, item, "move").value.as.place.point,
                       .look = sandbox_data(pack, item, "look").value.as.place.point};
    const uint32_t held = sandbox_item(pack, item, "hold");
    for (uint32_t i = 0; i < wits_data_get(pack, held).count; i++)
        hand.buttons |= wits_pack_button(pack, wits_data_get(pack, wits_data_at(pack, held, i)).text);
    return sandbox_drive(game, actor, &hand);
}

static wits_result perform(sandbox *game, uint32_t cue, uint32_t actor)
{
    const wits_pack *pack = game->def.pack;
    sandbox_actor *a = &game->actors[actor];
    const char *deed = sandbox_data(pack, cue, "do").text;
    if (!wits_exists(game->world, a->entity)) {
        if (strcmp(deed, "spawn") == 0 && actor < game->cast_count)
            sandbox_spawn(game, actor);
        return WITS_OK;
    }
    if (strcmp(deed, "despawn") == 0)
        sandbox_despawn(game, actor);
    if (strcmp(deed, "store_and_return") == 0)
        return store_and_return(game, a);
    if (strcmp(deed, "sleep") == 0 || strcmp(deed, "wake") == 0)
        return wits_set_asleep(game->world, a->entity, deed[0] == 's');
    if (sandbox_data(pack, cue, "send").present)
        return sandbox_send(game->world, cue, a->entity, entity_named(game, sandbox_data(pack, cue, "value").value));
    if (sandbox_data(pack, cue, "join").present) {
        const wits_result result =
            wits_join(game->world, a->entity, entity_named(game, sandbox_data(pack, cue, "join").value));
        return result == WITS_ERROR_REFUSED ? WITS_OK : result;
    }
    if (sandbox_data(pack, cue, "rank").present)
        return wits_set_rank(game->world, a->entity, sandbox_data(pack, cue, "rank").text);
    if (sandbox_data(pack, cue, "become").present)
        return wits_set_archetype(game->world, a->entity, sandbox_data(pack, cue, "become").text);
    if (sandbox_data(pack, cue, "teleport").present)
        return sandbox_teleport(game, actor, sandbox_data(pack, cue, "teleport").value.as.place.point);
    if (sandbox_data(pack, cue, "drive").present)
        return drive(game, sandbox_item(pack, cue, "drive"), actor);
    if (strcmp(deed, "release") == 0)
        return sandbox_drive(game, actor, NULL);
    sandbox_expect_ok(game, cue, direct(game, cue, a->entity, deed));
    sandbox_apply(game, sandbox_item(pack, cue, "set"), actor, actor, false);
    return set_scene(game, cue, actor);
}

void sandbox_play_timeline(sandbox *game)
{
    const wits_pack *pack = game->def.pack;
    uint32_t timeline = sandbox_item(pack, WITS_DATA_ROOT, "timeline");
    uint64_t now = sandbox_moment(game);
    for (uint32_t i = 0; i < game->cue_count; i++) {
        uint32_t cue = wits_data_at(pack, timeline, i);
        if (game->fired[i] || now < sandbox_ticks(game->plan.rate, sandbox_data(pack, cue, "at").value.as.number) ||
            sandbox_number(game, sandbox_item(pack, cue, "when"), WITS_NO_INDEX, 1) == 0)
            continue;
        game->fired[i] = true;
        wits_name who = sandbox_data(pack, cue, "who").value.as.name;
        const float member = sandbox_data(pack, cue, "member").value.as.number;
        for (uint32_t actor = 0; who != 0 && actor < game->actor_count; actor++)
            if (game->actors[actor].cast == who && (member == 0 || member == (float)game->actors[actor].member + 1))
                sandbox_expect_ok(game, cue, perform(game, cue, actor));
        if (who == 0)
            sandbox_expect_ok(game, cue, set_scene(game, cue, WITS_NO_INDEX));
        sandbox_index_actors(game);
    }
}
