#include "world/packet.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/memory.h"
#include "core/value.h"
#include "wits/senses.h"

enum {
    MARK = 'W',
    VERSION = 1,
    WORD = sizeof(uint32_t)
};

/* More than any coordinate at the finest precision. */
#define MOST_STEPS ((uint64_t)1 << 40)

typedef enum edit {
    END,
    CHANGED,
    CAME,
    WENT,
    EDIT_KINDS
} edit;

/* The parts that an event may have. Its value's type is above them in the mask. */
enum {
    HAS_NAME = 1,
    HAS_TICKET = 2,
    HAS_OTHER = 4,
    HAS_REASON = 8,
    TYPE_SHIFT = 4
};

typedef enum coding {
    AS_STEPS,
    AS_ANGLE,
    AS_BITS,
    AS_NAME,
    AS_ENTITY,
    AS_AWARENESS,
    AS_FRAME
} coding;

#define CODING(id, kind, change) AS_##kind,
static const coding CODINGS[] = {WT_SHOWN_FIELDS(CODING)};

static const wt_likeness NO_BODY = {0};

/* A power of two, so that the two arrays that an end swaps never outgrow each other in turn. */
static size_t room_for(size_t count)
{
    size_t room = 1;
    while (room < count && room <= UINT32_MAX / 2)
        room *= 2;
    return room;
}

bool wt_scene_reserve(const wits_allocator *allocator, wt_feed_scene *scene, size_t count)
{
    return count <= scene->capacity ||
           wt_reserve(allocator, (void *)&scene->bodies, &scene->capacity, room_for(count), sizeof(wt_likeness));
}

bool wt_bulletin_reserve(const wits_allocator *allocator, wt_bulletin *news, size_t count)
{
    return count <= news->capacity ||
           wt_reserve(allocator, (void *)&news->items, &news->capacity, room_for(count), sizeof(wits_event));
}

uint64_t wt_scene_hash(const wt_feed_scene *scene)
{
    uint32_t precision;
    memcpy(&precision, &scene->info.precision, sizeof precision);
    return wits_hash_bytes(wt_mix(wt_mix(scene->info.tick, scene->info.time), precision), scene->bodies,
                           scene->info.bodies * sizeof(wt_likeness));
}

const wt_likeness *wt_scene_find(const wt_feed_scene *scene, wits_entity entity)
{
    const uint64_t key = wt_swap_halves(entity);
    uint32_t low = 0, high = scene->info.bodies;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (scene->bodies[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low < scene->info.bodies && scene->bodies[low].key == key ? &scene->bodies[low] : NULL;
}

/* The lowest slot that the body at `index` may have. */
static uint64_t first_free_slot(const wt_feed_scene *scene, uint32_t index)
{
    return index > 0 ? (scene->bodies[index - 1].key >> 32) + 1 : 0;
}

static void put_number(wt_writer *out, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        wt_put(out, &(uint8_t){(uint8_t)(number | 0x80)}, 1);
    wt_put(out, &(uint8_t){(uint8_t)number}, 1);
}

static void put_difference(wt_writer *out, uint64_t difference)
{
    put_number(out, difference << 1 ^ (0 - (difference >> 63)));
}

static void put_entity(wt_writer *out, wits_entity entity)
{
    put_number(out, (uint32_t)entity);
    put_number(out, entity >> 32);
}

static void put_fields(wt_writer *out, const wt_likeness *before, const wt_likeness *after)
{
    uint32_t mask = 0;
    for (int i = 0; i < WT_SHOWN_COUNT; i++)
        mask |= (uint32_t)(before->fields[i] != after->fields[i]) << i;
    put_number(out, mask);
    for (int i = 0; mask >> i; i++) {
        const uint64_t value = after->fields[i], difference = value - before->fields[i];
        if (difference == 0)
            continue;
        if (CODINGS[i] == AS_STEPS)
            put_difference(out, difference);
        else if (CODINGS[i] == AS_ANGLE)
            put_difference(out, (difference + WT_TURN_STEPS / 2) % WT_TURN_STEPS - WT_TURN_STEPS / 2);
        else if (CODINGS[i] == AS_NAME)
            wt_put_word(out, (uint32_t)value);
        else if (CODINGS[i] == AS_ENTITY)
            put_entity(out, value);
        else
            put_number(out, value);
    }
}

static void put_edit(wt_writer *out, edit kind, uint64_t *kept)
{
    put_number(out, *kept * EDIT_KINDS + kind);
    *kept = 0;
}

static void put_edits(wt_writer *out, const wt_feed_scene *before, const wt_feed_scene *after)
{
    uint64_t kept = 0;
    for (uint32_t i = 0, k = 0; i < before->info.bodies || k < after->info.bodies;) {
        if (k == after->info.bodies || (i < before->info.bodies && before->bodies[i].key < after->bodies[k].key)) {
            put_edit(out, WENT, &kept);
            i++;
            continue;
        }
        const wt_likeness *likeness = &after->bodies[k];
        if (i == before->info.bodies || likeness->key < before->bodies[i].key) {
            put_edit(out, CAME, &kept);
            put_entity(out, wt_swap_halves(likeness->key) - first_free_slot(after, k));
            put_fields(out, &NO_BODY, likeness);
        } else if (memcmp(&before->bodies[i], likeness, sizeof *likeness) != 0) {
            put_edit(out, CHANGED, &kept);
            put_fields(out, &before->bodies[i++], likeness);
        } else {
            kept++;
            i++;
        }
        k++;
    }
    put_number(out, END);
}

static void put_event(wt_writer *out, const wits_event *event)
{
    put_number(out, event->type);
    put_entity(out, event->entity);
    put_number(out, (event->name ? HAS_NAME : 0) | (event->ticket ? HAS_TICKET : 0) | (event->other ? HAS_OTHER : 0) |
                        (event->reason ? HAS_REASON : 0) | event->value.type << TYPE_SHIFT);
    if (event->name)
        wt_put_word(out, event->name);
    if (event->ticket)
        put_number(out, event->ticket);
    if (event->other)
        put_entity(out, event->other);
    if (event->reason)
        put_number(out, event->reason);
    wt_put(out, &event->value.as, wt_type_words(event->value.type) * WORD);
}

void wt_packet_write(wt_writer *out, const wt_feed_scene *before, const wt_feed_scene *after, const wt_bulletin *news,
                     bool only_shown)
{
    const wt_feed_scene empty = {0};
    wt_put(out, (const uint8_t[]){MARK, VERSION}, 2);
    put_number(out, after->info.sequence * 2 + !before);
    if (!before) {
        wt_put(out, &after->info.precision, WORD);
        before = &empty;
    }
    put_difference(out, after->info.tick - before->info.tick);
    put_difference(out, after->info.time - before->info.time);
    put_edits(out, before, after);
    for (uint32_t i = 0; i < news->count; i++)
        if (!only_shown || wt_scene_find(after, news->items[i].entity) || wt_scene_find(before, news->items[i].entity))
            put_event(out, &news->items[i]);
    put_number(out, END);
    wt_put_word(out, (uint32_t)after->info.hash);
    const bool stored = out->bytes && out->size <= out->capacity;
    wt_put_word(out, stored ? (uint32_t)wits_hash_bytes(0, out->bytes, out->size) : 0);
}

/* 0, with the reader failed, if it is cut short or above `most`. */
static uint64_t get_number(wt_reader *in, uint64_t most)
{
    uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const uint8_t *byte = (const uint8_t *)wt_skip(in, 1, 1);
        if (!byte || (shift == 63 && *byte > 1))
            break;
        number |= (uint64_t)(*byte & 0x7f) << shift;
        if (number > most)
            break;
        if (*byte < 0x80)
            return number;
    }
    in->failed = true;
    return 0;
}

static uint64_t get_difference(wt_reader *in)
{
    uint64_t number = get_number(in, UINT64_MAX);
    return number >> 1 ^ (0 - (number & 1));
}

static wits_entity get_entity(wt_reader *in)
{
    uint64_t slot = get_number(in, UINT32_MAX);
    return get_number(in, UINT32_MAX) << 32 | slot;
}

static uint64_t get_field(wt_reader *in, coding kind, uint64_t value)
{
    switch (kind) {
    case AS_STEPS:
        value += get_difference(in);
        in->failed |= value + MOST_STEPS > 2 * MOST_STEPS;
        return value;
    case AS_ANGLE:
        return (value + get_difference(in)) % WT_TURN_STEPS;
    case AS_NAME:
        return wt_get_word(in);
    case AS_ENTITY:
        return get_entity(in);
    case AS_AWARENESS:
        return get_number(in, WITS_ALERT);
    case AS_FRAME:
        return get_number(in, WITS_MAX_FRAMES - 1);
    default:
        return get_number(in, UINT64_MAX);
    }
}

static void get_fields(wt_reader *in, wt_likeness *likeness)
{
    const uint64_t mask = get_number(in, (1u << WT_SHOWN_COUNT) - 1);
    for (int i = 0; i < WT_SHOWN_COUNT; i++)
        if (mask >> i & 1)
            likeness->fields[i] = get_field(in, CODINGS[i], likeness->fields[i]);
}

static wits_result append(const wits_replica_def *def, wt_feed_scene *scene, const wt_likeness *likeness)
{
    const uint32_t count = scene->info.bodies;
    if (likeness->key == 0 || likeness->key >> 32 < first_free_slot(scene, count))
        return WITS_ERROR_MISMATCH;
    if (count >= def->max_bodies)
        return WITS_ERROR_FULL;
    if (!wt_scene_reserve(&def->allocator, scene, (size_t)count + 1))
        return WITS_ERROR_MEMORY;
    scene->bodies[scene->info.bodies++] = *likeness;
    return WITS_OK;
}

static wits_result get_edits(wt_reader *in, const wits_replica_def *def, const wt_feed_scene *before,
                             wt_feed_scene *after)
{
    wits_result result = WITS_OK;
    for (uint32_t next = 0; result == WITS_OK;) {
        const uint64_t code = get_number(in, UINT64_MAX), kind = code % EDIT_KINDS, left = before->info.bodies - next;
        if (in->failed || (kind == END && code != END))
            return WITS_ERROR_CORRUPT;
        uint64_t kept = kind == END ? left : code / EDIT_KINDS;
        if (kept + (kind == CHANGED || kind == WENT) > left)
            return WITS_ERROR_MISMATCH;
        for (; kept > 0 && result == WITS_OK; kept--)
            result = append(def, after, &before->bodies[next++]);
        if (kind == END || result != WITS_OK)
            break;
        wt_likeness likeness = kind == CAME ? NO_BODY : before->bodies[next++];
        if (kind == WENT)
            continue;
        if (kind == CAME)
            likeness.key = wt_swap_halves(get_entity(in) + first_free_slot(after, after->info.bodies));
        get_fields(in, &likeness);
        result = in->failed ? WITS_ERROR_CORRUPT : append(def, after, &likeness);
    }
    return result;
}

static wits_result get_events(wt_reader *in, const wits_allocator *allocator, wt_bulletin *news)
{
    news->count = 0;
    for (uint32_t type; (type = (uint32_t)get_number(in, WITS_TRACE_STARTED - 1)) != END;) {
        wits_event event = {.entity = get_entity(in), .type = type, .node = WITS_NO_INDEX, .expression = WITS_NO_INDEX};
        const uint32_t mask = (uint32_t)get_number(in, (WT_TYPE_COUNT << TYPE_SHIFT) - 1);
        event.name = mask & HAS_NAME ? wt_get_word(in) : 0;
        event.ticket = mask & HAS_TICKET ? (uint32_t)get_number(in, UINT32_MAX) : 0;
        event.other = mask & HAS_OTHER ? get_entity(in) : 0;
        event.reason = mask & HAS_REASON ? (uint32_t)get_number(in, UINT32_MAX) : 0;
        event.value.type = mask >> TYPE_SHIFT;
        wt_get(in, &event.value.as, wt_type_words(event.value.type), WORD);
        if (in->failed || !wt_value_accept(&event.value))
            return WITS_ERROR_CORRUPT;
        if (!wt_bulletin_reserve(allocator, news, (size_t)news->count + 1))
            return WITS_ERROR_MEMORY;
        news->items[news->count++] = event;
    }
    return WITS_OK;
}

/* Checks the mark, the checksum and the version, and leaves the reader with what lies between. Every version keeps
 * those three where they are, so that damage is never taken for a later one. */
static wits_result unwrap(wt_reader *in, wits_error *error)
{
    if (in->left < 2 + WORD || in->next[0] != MARK)
        return wt_fail(error, WITS_ERROR_CORRUPT, "this is not a packet of a feed");
    uint32_t checksum;
    in->left -= WORD;
    memcpy(&checksum, in->next + in->left, WORD);
    if (checksum != (uint32_t)wits_hash_bytes(0, in->next, in->left))
        return wt_fail(error, WITS_ERROR_CORRUPT, "the packet is cut short or damaged: its checksum does not match");
    const unsigned version = (uint8_t)in->next[1];
    if (version == 0 || version > VERSION)
        return wt_fail(error, version > VERSION ? WITS_ERROR_VERSION : WITS_ERROR_CORRUPT,
                       "the packet is of version %u, and this library reads 1 to %d", version, VERSION);
    wt_skip(in, 2, 1);
    return WITS_OK;
}

/* All that follows the sequence. A NULL `before` reads a whole state. */
static wits_result get_scene(wt_reader *in, const wits_replica_def *def, const wt_feed_scene *before,
                             wt_feed_scene *after, wt_bulletin *news)
{
    wits_stream_info *info = &after->info;
    const wt_feed_scene empty = {0};
    if (!before) {
        before = &empty;
        wt_get(in, &info->precision, 1, WORD);
        in->failed |= !(info->precision >= WT_FINEST_PRECISION && info->precision <= WT_COARSEST_PRECISION);
    }
    info->tick = before->info.tick + get_difference(in);
    info->time = before->info.time + get_difference(in);
    wits_result result = get_edits(in, def, before, after);
    result = result == WITS_OK ? get_events(in, &def->allocator, news) : result;
    if (result != WITS_OK)
        return result;
    const uint32_t hash = wt_get_word(in);
    if (in->failed || in->left > 0)
        return WITS_ERROR_CORRUPT;
    info->hash = wt_scene_hash(after);
    return hash == (uint32_t)info->hash ? WITS_OK : WITS_ERROR_MISMATCH;
}

wits_result wt_packet_read(wt_reader in, const wits_replica_def *def, const wt_feed_scene *before, wt_feed_scene *after,
                           wt_bulletin *news, wits_error *error)
{
    wits_result result = unwrap(&in, error);
    if (result != WITS_OK)
        return result;
    const uint64_t code = get_number(&in, UINT64_MAX);
    const unsigned long long sequence = code / 2, last = before->info.sequence;
    const bool whole = code % 2;
    if (in.failed || (!whole && sequence < 2))
        return wt_fail(error, WITS_ERROR_CORRUPT, "the packet has no valid sequence");
    if (sequence + whole <= last)
        return wt_fail(error, WITS_ERROR_GONE, "packet %llu is no newer than packet %llu", sequence, last);
    if (!whole && sequence != last + 1)
        return wt_fail(error, WITS_ERROR_MISMATCH, "packet %llu came, but packet %llu is next", sequence, last + 1);
    after->info = (wits_stream_info){.sequence = sequence, .precision = before->info.precision};
    result = get_scene(&in, def, whole ? NULL : before, after, news);
    if (result == WITS_ERROR_MEMORY)
        return wt_fail(error, result, "out of memory");
    if (result == WITS_ERROR_FULL)
        return wt_fail(error, result, "packet %llu shows more than the %u bodies of max_bodies", sequence,
                       def->max_bodies);
    if (result == WITS_ERROR_MISMATCH && !whole)
        return wt_fail(error, result, "packet %llu is of another feed", sequence);
    if (result != WITS_OK)
        return wt_fail(error, WITS_ERROR_CORRUPT, "packet %llu is malformed", sequence);
    if (sequence == last && after->info.hash == before->info.hash)
        return wt_fail(error, WITS_ERROR_GONE, "the replica already has the state of packet %llu", sequence);
    return WITS_OK;
}
