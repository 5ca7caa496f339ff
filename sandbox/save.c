/* The sandbox's hash and its saves: a header, the game's own arrays, and then the world's save. */
#include "sandbox/game.h"
#include "wits/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAGIC "WITSPLAY"

enum {
    VERSION = 1
};

typedef struct header {
    char magic[8];
    uint64_t checksum; /* of all that follows it */
    uint32_t version, errand_count;
    uint64_t shape; /* what the arrays' lengths and meanings depend on */
} header;

typedef struct array {
    void *items;
    size_t size;
} array;

enum {
    ARRAY_COUNT = 7,
    VERDICTS = ARRAY_COUNT - 1
};

static size_t list_arrays(const sandbox *game, uint32_t errand_count, array arrays[ARRAY_COUNT])
{
    arrays[0] = (array){game->actors, game->actor_count * sizeof *game->actors};
    arrays[1] = (array){game->uses, (size_t)game->actor_count * game->ability_count * sizeof *game->uses};
    arrays[2] = (array){game->fired, game->cue_count * sizeof *game->fired};
    arrays[3] = (array){game->errands, errand_count * sizeof *game->errands};
    arrays[4] = (array){game->turn, game->field.board ? sizeof *game->turn : 0};
    arrays[5] = (array){game->fighters, game->field.board ? game->actor_count * sizeof *game->fighters : 0};
    arrays[VERDICTS] = (array){game->verdicts, game->verdict_count * sizeof *game->verdicts};
    size_t total = 0;
    for (int i = 0; i < ARRAY_COUNT; i++)
        total += arrays[i].size;
    return total;
}

uint64_t sandbox_hash(const sandbox *game)
{
    array arrays[ARRAY_COUNT];
    list_arrays(game, game->errand_count, arrays);
    uint64_t hash = wits_hash(game->world);
    for (int i = 0; i < VERDICTS; i++)
        hash = arrays[i].size > 0 ? wits_hash_bytes(hash, arrays[i].items, arrays[i].size) : hash;
    return hash;
}

static uint64_t shape_of(const sandbox *game)
{
    const uint32_t counts[] = {game->cue_count, game->verdict_count, game->plan.rate, game->plan.extras};
    uint64_t shape = wits_hash_bytes(0, counts, sizeof counts);
    for (uint32_t i = 0; i < game->cast_count; i++)
        shape = wits_hash_bytes(shape, &game->actors[i].cast, sizeof(wits_name));
    for (uint32_t i = 0; i < game->ability_count; i++)
        shape = wits_hash_bytes(shape, &game->abilities[i].name, sizeof(wits_name));
    return shape + (game->field.board != NULL);
}

static uint64_t checksum_of(const char *bytes, size_t size)
{
    return wits_hash_bytes(0, bytes + offsetof(header, version), size - offsetof(header, version));
}

void *sandbox_save(sandbox *game, size_t *size)
{
    array arrays[ARRAY_COUNT];
    size_t own = sizeof(header) + list_arrays(game, game->errand_count, arrays);
    size_t world = 0;
    char *bytes = wits_save(game->world, NULL, 0, &world) == WITS_ERROR_FULL ? malloc(own + world) : NULL;
    if (!bytes || wits_save(game->world, bytes + own, world, &world) != WITS_OK) {
        free(bytes);
        return NULL;
    }
    *size = own + world;
    header head = {.version = VERSION, .errand_count = game->errand_count, .shape = shape_of(game)};
    memcpy(head.magic, MAGIC, sizeof head.magic);
    memcpy(bytes, &head, sizeof head);
    char *out = bytes + sizeof head;
    for (int i = 0; i < ARRAY_COUNT; out += arrays[i++].size)
        if (arrays[i].size > 0)
            memcpy(out, arrays[i].items, arrays[i].size);
    head.checksum = checksum_of(bytes, *size);
    memcpy(bytes, &head, sizeof head);
    return bytes;
}

static bool refuse(wits_error *error, wits_result result, const char *message)
{
    *error = (wits_error){result};
    snprintf(error->message, sizeof error->message, "%s", message);
    return false;
}

/* A right checksum shows only that no accident has befallen the file. */
static void make_safe(sandbox *game)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < game->errand_count; i++)
        if (game->errands[i].actor < game->actor_count)
            game->errands[kept++] = game->errands[i];
    game->errand_count = kept;
    for (uint32_t i = 0; i < game->verdict_count; i++)
        game->verdicts[i].detail[sizeof game->verdicts->detail - 1] = 0;
    for (uint32_t i = 0; i < game->actor_count; i++)
        game->actors[i].present = game->actors[i].present && wits_exists(game->world, game->actors[i].entity);
    if (game->field.board && game->turn->actor >= game->actor_count)
        game->turn->actor = WITS_NO_INDEX;
}

bool sandbox_load(sandbox *game, const void *bytes, size_t size, wits_error *error)
{
    header head;
    if (size < sizeof head || memcmp(bytes, MAGIC, sizeof head.magic) != 0)
        return refuse(error, WITS_ERROR_CORRUPT, "this is not a save that 'wits run --save' wrote");
    memcpy(&head, bytes, sizeof head);
    if (head.checksum != checksum_of(bytes, size))
        return refuse(error, WITS_ERROR_CORRUPT, "the save is damaged: its checksum does not match");
    if (head.version > VERSION)
        return refuse(error, WITS_ERROR_VERSION, "the save was written by a later version of Wits");
    array arrays[ARRAY_COUNT];
    size_t own = sizeof head + list_arrays(game, head.errand_count, arrays);
    if (head.shape != shape_of(game) || own > size)
        return refuse(error, WITS_ERROR_MISMATCH,
                      "the save is of a scenario with another cast, tick rate, abilities, timeline or expectations");
    if (!sandbox_reserve(game, (void *)&game->errands, head.errand_count, &game->errand_capacity,
                         sizeof *game->errands))
        return refuse(error, WITS_ERROR_MEMORY, "out of memory");
    if (wits_load(game->world, (const char *)bytes + own, size - own) != WITS_OK) {
        *error = *wits_world_error(game->world);
        return false;
    }
    game->errand_count = head.errand_count;
    game->happening_count = game->field.walked = 0;
    list_arrays(game, head.errand_count, arrays);
    const char *in = (const char *)bytes + sizeof head;
    for (int i = 0; i < ARRAY_COUNT; in += arrays[i++].size)
        if (arrays[i].size > 0)
            memcpy(arrays[i].items, in, arrays[i].size);
    make_safe(game);
    sandbox_index_actors(game);
    return true;
}
