#include "world/coder.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/memory.h"
#include "core/value.h"

enum {
    POSE_SLOTS = 4096,
    POSE_WORDS = sizeof(wits_pose) / 4
};

static void release_blocks(wt_coder *c)
{
    while (c->block_count > 0)
        wt_release(c->allocator, c->blocks[--c->block_count]);
}

void wt_coder_release(wt_coder *c)
{
    release_blocks(c);
    wt_release(c->allocator, (void *)c->blocks);
    wt_release(c->allocator, c->poses);
    wt_release(c->allocator, c->out);
}

static bool got_memory(wt_coder *c, bool got)
{
    c->out_of_memory |= !got;
    c->failed |= !got;
    return got;
}

void wt_code_bytes(wt_coder *c, void *bytes, size_t size)
{
    if (size == 0)
        return;
    if (!c->writes) {
        memset(bytes, 0, size);
        wt_get(&c->in, bytes, 1, size);
        c->failed |= c->in.failed;
    } else if (!c->failed && got_memory(c, size < 1u << 30 && wt_reserve(c->allocator, (void *)&c->out, &c->capacity,
                                                                         c->size + size, 1))) {
        memcpy(c->out + c->size, bytes, size);
        c->size += (uint32_t)size;
    }
}

/* Seven bits a byte, lowest first. */
void wt_code_count(wt_coder *c, uint64_t *count)
{
    uint64_t rest = c->writes ? *count : 0, read = 0;
    uint8_t byte = 0x80;
    for (int shift = 0; byte & 0x80 && shift < 64; shift += 7, rest >>= 7) {
        byte = (uint8_t)((rest & 0x7f) | (rest > 0x7f ? 0x80 : 0));
        wt_code_bytes(c, &byte, 1);
        read |= (uint64_t)(byte & 0x7f) << shift;
    }
    *count = read;
}

void wt_code_word(wt_coder *c, uint32_t *word)
{
    uint64_t count = c->writes ? *word : 0;
    wt_code_count(c, &count);
    *word = (uint32_t)count;
}

static void code_id(wt_coder *c, uint64_t *id)
{
    uint32_t low = (uint32_t)*id, high = (uint32_t)(*id >> 32);
    wt_code_word(c, &low);
    wt_code_word(c, &high);
    *id = (uint64_t)high << 32 | low;
}

static bool code_flag(wt_coder *c, bool flag)
{
    uint32_t word = flag;
    wt_code_word(c, &word);
    return word != 0 && !c->failed;
}

void wt_code_blob(wt_coder *c, const void **bytes, size_t *size)
{
    uint64_t count = c->writes ? *size : 0;
    wt_code_count(c, &count);
    if (c->writes) {
        wt_code_bytes(c, (void *)*bytes, *size);
        return;
    }
    c->failed |= count > c->in.left;
    *size = c->failed ? 0 : (size_t)count;
    *bytes = c->failed ? "" : wt_skip(&c->in, *size, 1);
}

void wt_code_text(wt_coder *c, const char **text)
{
    size_t size = c->writes && *text ? strlen(*text) + 1 : 0;
    wt_code_blob(c, (const void **)text, &size);
    c->failed |= size > 0 && (!*text || (*text)[size - 1] != 0);
    *text = size > 0 && !c->failed ? *text : NULL;
}

void wt_code_value(wt_coder *c, wits_value *value)
{
    wt_code_word(c, &value->type);
    c->failed |= value->type >= WT_TYPE_COUNT;
    wt_code_bytes(c, &value->as, c->failed ? 0 : wt_type_words(value->type) * sizeof(uint32_t));
}

void wt_code_limits(wt_coder *c, wits_world_def *def, uint32_t *casts_rays)
{
    uint32_t *const words[] = {&def->path_budget,  &def->query_budget, &def->ray_budget,
                               &def->max_entities, &def->defer_rays,   casts_rays};
    for (size_t i = 0; i < WT_COUNT(words); i++)
        wt_code_word(c, words[i]);
    wt_code_bytes(c, &def->ray_sharing, sizeof def->ray_sharing);
    wt_code_bytes(c, &def->ray_lifetime, sizeof def->ray_lifetime);
}

/* Zeroed room for things that are about to be read, each from at least `least` bytes. NULL on failure. */
static void *room_for(wt_coder *c, uint64_t count, size_t size, size_t least)
{
    c->failed |= count > c->in.left / least;
    if (c->failed || !got_memory(c, wt_reserve(c->allocator, (void *)&c->blocks, &c->block_capacity, c->block_count + 1,
                                               sizeof(void *))))
        return NULL;
    void *block = wt_allocate(c->allocator, (size_t)count, size);
    return got_memory(c, block != NULL) ? c->blocks[c->block_count++] = block : NULL;
}

static const void *code_array(wt_coder *c, const void *items, uint64_t count, size_t size)
{
    if (!code_flag(c, items != NULL))
        return NULL;
    void *bytes = c->writes ? (void *)items : room_for(c, count, size, size);
    if (bytes)
        wt_code_bytes(c, bytes, (size_t)count * size);
    return bytes;
}

/* Only the words that differ from the last pose of about the same slot, as the bits in which they do. */
static void code_pose(wt_coder *c, wits_pose *pose, wits_entity entity)
{
    c->poses = c->poses ? c->poses : wt_allocate(c->allocator, POSE_SLOTS, sizeof *c->poses);
    if (!got_memory(c, c->poses != NULL))
        return;
    uint32_t *last = (uint32_t *)&c->poses[wt_entity_index(entity) % POSE_SLOTS], changes[POSE_WORDS], changed = 0;
    memcpy(changes, pose, sizeof changes);
    for (int i = 0; i < POSE_WORDS; i++)
        changed |= (uint32_t)((changes[i] ^= last[i]) != 0) << i;
    wt_code_word(c, &changed);
    for (int i = 0; i < POSE_WORDS; i++)
        if (changed >> i & 1) {
            wt_code_word(c, &changes[i]);
            last[i] ^= changes[i];
        }
    memcpy(pose, last, sizeof *pose);
}

/* Each of these has a definition in full, as the library knows it. */

static void code_fixture(wt_coder *c, void *def)
{
    const void *bytes = def;
    size_t size = offsetof(wits_fixture, one_way) + sizeof(uint32_t);
    wt_code_blob(c, &bytes, &size);
    memmove(def, bytes, size < sizeof(wits_fixture) ? size : sizeof(wits_fixture));
    ((wits_fixture *)def)->size = sizeof(wits_fixture);
}

static void code_tile(wt_coder *c, void *def)
{
    wits_tile *tile = def;
    wits_polygons *p = &tile->polygons;
    wt_code_word(c, &tile->frame);
    wt_code_text(c, &tile->archetype);
    wt_code_word(c, &p->vertex_count);
    wt_code_word(c, &p->polygon_count);
    p->vertices = code_array(c, p->vertices, p->vertex_count, sizeof *p->vertices);
    p->corner_counts = code_array(c, p->corner_counts, p->polygon_count, sizeof(uint32_t));
    p->corners = code_array(c, p->corners, wt_total(p->corner_counts, p->polygon_count), sizeof(uint32_t));
    p->detail_counts = code_array(c, p->detail_counts, p->polygon_count, sizeof(uint32_t));
    p->detail = code_array(c, p->detail, wt_total(p->detail_counts, p->polygon_count), 3 * sizeof(uint32_t));
}

static void code_route(wt_coder *c, void *def)
{
    wits_route *route = def;
    wt_code_word(c, &route->mode);
    wt_code_text(c, &route->name);
    wt_code_word(c, &route->count);
    wt_code_word(c, &route->on_deck);
    route->waypoints = code_array(c, route->waypoints, route->count, sizeof *route->waypoints);
}

static void code_stimulus(wt_coder *c, void *def)
{
    wits_stimulus *s = def;
    wt_code_bytes(c, &s->scale, sizeof s->scale);
    wt_code_text(c, &s->kind);
    code_id(c, &s->source);
    code_id(c, &s->target);
    wt_code_bytes(c, &s->place, sizeof s->place);
}

static void code_scene(wt_coder *c, void *def)
{
    wits_scene_def *s = def;
    wt_code_bytes(c, &s->priority, sizeof s->priority);
    wt_code_text(c, &s->scene);
    code_id(c, &s->who);
    wt_code_bytes(c, &s->at, sizeof s->at);
    wt_code_bytes(c, &s->number, sizeof s->number);
    wt_code_word(c, &s->name);
}

static void code_tilemap(wt_coder *c, void *def)
{
    wits_tilemap *map = def;
    wt_code_word(c, &map->width);
    wt_code_word(c, &map->height);
    wt_code_bytes(c, &map->cell_size, sizeof map->cell_size);
    wt_code_bytes(c, &map->cell_pixels, sizeof map->cell_pixels);
    wt_code_bytes(c, &map->origin, sizeof map->origin);
    map->cells = code_array(c, map->cells, (uint64_t)map->width * map->height, 1);
}

static void code_chunk(wt_coder *c, void *def);

typedef struct def_kind {
    void (*code)(wt_coder *c, void *def);
    size_t size;
} def_kind;

/* `full` gets the defaults, and over them what the game gave or what is read. */
static void code_def(wt_coder *c, def_kind kind, const void *given, void *full)
{
    if (kind.code == code_fixture)
        wits_fixture_defaults(full, kind.size);
    else if (kind.code == code_stimulus)
        wits_stimulus_defaults(full, kind.size);
    else if (kind.code == code_scene)
        wits_scene_defaults(full, kind.size);
    else if (kind.code == code_tilemap)
        wits_tilemap_defaults(full, kind.size);
    else
        memset(full, 0, kind.size);
    if (c->writes)
        wt_def_read(full, kind.size, given, NULL);
    *(uint32_t *)full = (uint32_t)kind.size;
    kind.code(c, full);
}

static const void *code_defs(wt_coder *c, def_kind kind, const void *given, uint32_t *count)
{
    wt_code_word(c, count);
    char *read = c->writes ? NULL : room_for(c, *count, kind.size, 4);
    wt_parcel spare;
    for (size_t i = 0; i < *count && !c->failed; i++)
        if (c->writes)
            code_def(c, kind, (const char *)given + i * *(const uint32_t *)given, &spare.def);
        else if (read)
            code_def(c, kind, NULL, read + i * kind.size);
    return read;
}

static void code_chunk(wt_coder *c, void *def)
{
    wits_chunk *chunk = def;
    chunk->tiles = code_defs(c, (def_kind){code_tile, sizeof(wits_tile)}, chunk->tiles, &chunk->tile_count);
    chunk->fixtures =
        code_defs(c, (def_kind){code_fixture, sizeof(wits_fixture)}, chunk->fixtures, &chunk->fixture_count);
    chunk->routes = code_defs(c, (def_kind){code_route, sizeof(wits_route)}, chunk->routes, &chunk->route_count);
    wt_code_word(c, &chunk->cover_count);
    chunk->covers = code_array(c, chunk->covers, chunk->cover_count, sizeof *chunk->covers);
}

/* Without a routine, it is plain bytes. */
static def_kind def_kind_of(wt_command_kind kind)
{
    switch (kind) {
    case WT_COMMAND_add_fixture:
    case WT_COMMAND_set_fixture:
        return (def_kind){code_fixture, sizeof(wits_fixture)};
    case WT_COMMAND_emit:
        return (def_kind){code_stimulus, sizeof(wits_stimulus)};
    case WT_COMMAND_add_tile:
        return (def_kind){code_tile, sizeof(wits_tile)};
    case WT_COMMAND_set_route:
        return (def_kind){code_route, sizeof(wits_route)};
    case WT_COMMAND_attach_chunk:
        return (def_kind){code_chunk, sizeof(wits_chunk)};
    case WT_COMMAND_set_tilemap:
        return (def_kind){code_tilemap, sizeof(wits_tilemap)};
    case WT_COMMAND_push_scene:
        return (def_kind){code_scene, sizeof(wits_scene_def)};
    case WT_COMMAND_plant_memory:
        return (def_kind){NULL, sizeof(wits_place)};
    case WT_COMMAND_fill_tilemap:
        return (def_kind){NULL, sizeof(wt_window)};
    default:
        return (def_kind){NULL, kind == WT_COMMAND_set_hour ? sizeof(wt_day) : 0};
    }
}

static const void *code_command_def(wt_coder *c, wt_parcel *parcel)
{
    wt_command *command = &parcel->command;
    const def_kind kind = def_kind_of(command->kind);
    if (command->kind == WT_COMMAND_move_bodies) {
        wits_entity *entities =
            c->writes ? (wits_entity *)command->def : room_for(c, command->number, sizeof *entities, 2);
        for (uint32_t i = 0; i < command->number && !c->failed; i++)
            code_id(c, c->writes ? &(wits_entity){entities[i]} : &entities[i]);
        return entities;
    }
    if (command->kind == WT_COMMAND_bring_back) {
        wt_code_blob(c, &command->def, &command->size);
        return command->def;
    }
    if (kind.code)
        code_def(c, kind, command->def, &parcel->def);
    else
        wt_code_bytes(c, c->writes ? (void *)command->def : &parcel->def, kind.size);
    return &parcel->def;
}

enum {
    HAS_ENTITY = 1,
    HAS_POSE = 2,
    HAS_NAME = 4,
    HAS_VALUE = 8,
    HAS_NUMBER = 16,
    HAS_FLAG = 32,
    HAS_SECONDS = 64,
    HAS_DEF = 128,
    HAS_HANDLE = 256,
    HAS_OTHER = 512
};

void wt_code_command(wt_coder *c, wt_parcel *parcel)
{
    wt_command *m = &parcel->command;
    release_blocks(c);
    uint32_t kind = m->kind, has = (m->entity ? HAS_ENTITY : 0) | (m->pose ? HAS_POSE : 0) | (m->name ? HAS_NAME : 0) |
                                   (m->value ? HAS_VALUE : 0) | (m->number ? HAS_NUMBER : 0) |
                                   (m->flag ? HAS_FLAG : 0) | (m->seconds != 0 ? HAS_SECONDS : 0) |
                                   (m->def ? HAS_DEF : 0) | (m->handle ? HAS_HANDLE : 0) | (m->other ? HAS_OTHER : 0);
    wt_code_word(c, &kind);
    wt_code_word(c, &has);
    c->failed |= kind >= WT_COMMAND_COUNT;
    if (c->failed)
        return;
    m->kind = (wt_command_kind)kind;
    m->flag = has & HAS_FLAG;
    parcel->pose = m->pose ? *m->pose : (wits_pose){0};
    parcel->value = m->value ? *m->value : (wits_value){0};
    if (has & HAS_ENTITY)
        code_id(c, &m->entity);
    if (has & HAS_POSE)
        code_pose(c, &parcel->pose, m->entity);
    if (has & HAS_NAME)
        wt_code_text(c, &m->name);
    if (has & HAS_VALUE)
        wt_code_value(c, &parcel->value);
    if (has & HAS_NUMBER)
        wt_code_word(c, &m->number);
    if (has & HAS_SECONDS)
        wt_code_bytes(c, &m->seconds, sizeof m->seconds);
    if (has & HAS_HANDLE)
        code_id(c, &m->handle);
    if (has & HAS_OTHER)
        code_id(c, &m->other);
    if (has & HAS_DEF)
        m->def = code_command_def(c, parcel);
    /* A command counts on what its public call always passes. */
    c->failed |= !m->def && (kind == WT_COMMAND_fill_tilemap || kind == WT_COMMAND_set_hour);
    m->pose = has & HAS_POSE || kind == WT_COMMAND_shift_origin ? &parcel->pose : NULL;
    m->value = has & HAS_VALUE || kind != WT_COMMAND_send_event ? &parcel->value : NULL;
}

uint32_t wt_answer_key(const wits_call *call, wits_name name, wt_callback callback, const wits_vec3 *detail)
{
    uint64_t key = wt_mix(wt_mix(call ? wits_call_entity(call) : 0, name), callback);
    if (call && call->agent && (callback == WT_CALLS_FACT || callback == WT_CALLS_SHAPE))
        key = wits_hash_bytes(key, call->keys, wt_archetype_of(call)->key_words * sizeof *call->keys);
    return (uint32_t)(detail ? wits_hash_bytes(key, detail, sizeof *detail) : key);
}
