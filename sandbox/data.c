/* Reading the rules from the pack, and applying them. */
#include "sandbox/game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint32_t sandbox_item(const wits_pack *pack, uint32_t from, const char *path)
{
    while (*path) {
        char key[32];
        size_t length = strcspn(path, ".");
        snprintf(key, sizeof key, "%.*s", (int)length, path);
        from = wits_data_find(pack, from, key);
        path += length + (path[length] == '.');
    }
    return from;
}

wits_data sandbox_data(const wits_pack *pack, uint32_t from, const char *path)
{
    return wits_data_get(pack, sandbox_item(pack, from, path));
}

static wits_value value_for(const sandbox *game, wits_data data, uint32_t actor)
{
    if (data.expression != WITS_NO_INDEX)
        wits_evaluate_pair(game->world, data.expression, actor == WITS_NO_INDEX ? 0 : game->actors[actor].entity,
                           game->other, &data.value);
    return data.value;
}

float sandbox_number(const sandbox *game, uint32_t item, uint32_t actor, float otherwise)
{
    return item == WITS_NO_INDEX ? otherwise : value_for(game, wits_data_get(game->def.pack, item), actor).as.number;
}

uint32_t sandbox_ticks(uint32_t rate, float seconds)
{
    double ticks = (double)seconds * rate + 0.5;
    return ticks < 1 ? 0 : ticks < UINT32_MAX ? (uint32_t)ticks : UINT32_MAX;
}

void sandbox_fail(sandbox *game, uint32_t item, wits_result result, const char *message)
{
    if (game->failure.result != WITS_OK)
        return;
    wits_data where = wits_data_get(game->def.pack, item);
    game->failure = (wits_error){result, where.line, where.column};
    if (where.present)
        snprintf(game->failure.message, sizeof game->failure.message, "%s:%u:%u: %s", where.file, where.line,
                 where.column, message);
    else
        snprintf(game->failure.message, sizeof game->failure.message, "%s", message);
}

void sandbox_expect_ok(sandbox *game, uint32_t item, wits_result result)
{
    if (result != WITS_OK)
        sandbox_fail(game, item, result, wits_world_error(game->world)->message);
}

bool sandbox_reserve(sandbox *game, void *array, uint32_t count, uint32_t *capacity, size_t size)
{
    if (count < *capacity)
        return true;
    void *items;
    memcpy((void *)&items, array, sizeof items);
    items = realloc(items, ((size_t)count * 2 + 16) * size);
    if (!items) {
        sandbox_fail(game, WITS_NO_INDEX, WITS_ERROR_MEMORY, "out of memory");
        return false;
    }
    memcpy(array, (void *)&items, sizeof items);
    *capacity = count * 2 + 16;
    return true;
}

enum {
    AT_ONCE = 32
};

void sandbox_apply(sandbox *game, uint32_t settings, uint32_t from, uint32_t to, bool add)
{
    const wits_pack *pack = game->def.pack;
    uint32_t count = wits_data_get(pack, settings).count;
    if (count > AT_ONCE) {
        sandbox_fail(game, settings, WITS_ERROR_FULL, "the sandbox sets at most 32 values at once");
        return;
    }
    wits_value values[AT_ONCE];
    for (uint32_t i = 0; i < count; i++)
        values[i] = value_for(game, wits_data_get(pack, wits_data_at(pack, settings, i)), from);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t item = wits_data_at(pack, settings, i);
        const char *name = wits_pack_text(pack, wits_data_get(pack, item).key);
        wits_value old;
        if (add && values[i].type == WITS_TYPE_NUMBER &&
            wits_get_value(game->world, game->actors[to].entity, name, &old) == WITS_OK)
            values[i].as.number += old.as.number;
        sandbox_expect_ok(game, item, wits_set_value(game->world, game->actors[to].entity, name, values[i]));
    }
}
