/* The client's end of a stream. A packet is read into a draft, which is swapped in only when all of it is sound. */
#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "world/packet.h"

struct wits_replica {
    wits_replica_def def;
    wt_feed_scene shown, draft;
    wt_bulletin news, draft_news;
    uint32_t *changes; /* of each shown body */
    wits_entity *departures;
    uint32_t change_capacity, departure_count, departure_capacity;
};

static const wits_replica_def DEFAULTS = {.max_bodies = 1u << 20};

#define CHANGE(id, coding, change) WITS_CHANGE_##change,
static const uint32_t CHANGES[] = {WT_SHOWN_FIELDS(CHANGE)};

void wits_replica_defaults(wits_replica_def *def, size_t size)
{
    wt_def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

wits_replica *wits_replica_create(const wits_replica_def *def, wits_error *error)
{
    wits_replica_def full = DEFAULTS;
    if (!wt_def_read(&full, sizeof full, def, error))
        return NULL;
    wits_replica *replica = wt_allocate(&full.allocator, 1, sizeof *replica);
    if (replica) {
        replica->def = full;
        if (wt_bulletin_reserve(&full.allocator, &replica->draft_news, WT_FIRST_NEWS))
            return replica;
    }
    wits_replica_destroy(replica);
    wt_fail(error, WITS_ERROR_MEMORY, "out of memory");
    return NULL;
}

void wits_replica_destroy(wits_replica *replica)
{
    if (!replica)
        return;
    const wits_allocator allocator = replica->def.allocator;
    void *const blocks[] = {replica->shown.bodies,
                            replica->draft.bodies,
                            replica->news.items,
                            replica->draft_news.items,
                            replica->changes,
                            replica->departures,
                            replica};
    for (size_t i = 0; i < WT_COUNT(blocks); i++)
        wt_release(&allocator, blocks[i]);
}

/* Gives every array the room that the drafts have, so that memory is taken only when a packet sets a record. */
static bool make_room(wits_replica *replica)
{
    const wits_allocator *allocator = &replica->def.allocator;
    const uint32_t bodies = replica->draft.capacity;
    return wt_scene_reserve(allocator, &replica->shown, bodies) &&
           wt_bulletin_reserve(allocator, &replica->news, replica->draft_news.capacity) &&
           wt_reserve(allocator, (void *)&replica->changes, &replica->change_capacity, bodies, sizeof(uint32_t)) &&
           wt_reserve(allocator, (void *)&replica->departures, &replica->departure_capacity, bodies,
                      sizeof(wits_entity));
}

/* A NULL `before` is a body that has come. */
static uint32_t changes_of(const wt_likeness *before, const wt_likeness *after)
{
    uint32_t changes = before ? 0 : WITS_CHANGE_CAME;
    for (int i = 0; i < WT_SHOWN_COUNT; i++)
        changes |= !before || before->fields[i] != after->fields[i] ? CHANGES[i] : 0;
    return changes;
}

/* By comparing scenes, so that a whole state gives the same lists as the changes would. */
static void list_changes(wits_replica *replica, const wt_feed_scene *before, const wt_feed_scene *after)
{
    replica->departure_count = 0;
    for (uint32_t i = 0, k = 0; i < before->info.bodies || k < after->info.bodies;) {
        if (k == after->info.bodies || (i < before->info.bodies && before->bodies[i].key < after->bodies[k].key)) {
            replica->departures[replica->departure_count++] = wt_swap_halves(before->bodies[i++].key);
        } else {
            const bool stayed = i < before->info.bodies && before->bodies[i].key == after->bodies[k].key;
            replica->changes[k] = changes_of(stayed ? &before->bodies[i++] : NULL, &after->bodies[k]);
            k++;
        }
    }
}

wits_result wits_replica_apply(wits_replica *replica, const void *bytes, size_t size, wits_error *error)
{
    if (!replica || (!bytes && size > 0))
        return wt_fail(error, WITS_ERROR_ARGUMENT, "a replica and a packet are needed");
    const wits_result result = wt_packet_read((wt_reader){bytes, size, false}, &replica->def, &replica->shown,
                                              &replica->draft, &replica->draft_news, error);
    if (result != WITS_OK)
        return result;
    if (!make_room(replica))
        return wt_fail(error, WITS_ERROR_MEMORY, "out of memory");
    const wt_feed_scene before = replica->shown;
    const wt_bulletin old_news = replica->news;
    list_changes(replica, &before, &replica->draft);
    replica->shown = replica->draft;
    replica->draft = before;
    replica->news = replica->draft_news;
    replica->draft_news = old_news;
    return WITS_OK;
}

wits_stream_info wits_replica_get_info(const wits_replica *replica)
{
    return replica ? replica->shown.info : (wits_stream_info){0};
}

static wits_vec3 vector_of(uint64_t x, uint64_t y, uint64_t z, double step)
{
    return (wits_vec3){(float)((double)(int64_t)x * step), (float)((double)(int64_t)y * step),
                       (float)((double)(int64_t)z * step)};
}

static wits_pose pose_of(const uint64_t *fields, double step)
{
    const float heading = (float)fields[WT_SHOWN_HEADING] * (360.0f / WT_TURN_STEPS);
    const float pitch = (float)fields[WT_SHOWN_PITCH] * (360.0f / WT_TURN_STEPS), level = wt_cos(pitch);
    return (wits_pose){
        vector_of(fields[WT_SHOWN_POSITION_X], fields[WT_SHOWN_POSITION_Y], fields[WT_SHOWN_POSITION_Z], step),
        {wt_sin(heading) * level, wt_sin(pitch), wt_cos(heading) * level},
        vector_of(fields[WT_SHOWN_VELOCITY_X], fields[WT_SHOWN_VELOCITY_Y], fields[WT_SHOWN_VELOCITY_Z],
                  step * WT_VELOCITY_COARSENESS),
        (uint32_t)fields[WT_SHOWN_FRAME]};
}

bool wits_replica_get_body(const wits_replica *replica, uint32_t index, wits_shown *body)
{
    if (!replica || !body || index >= replica->shown.info.bodies)
        return false;
    const wt_likeness *likeness = &replica->shown.bodies[index];
    const uint64_t *fields = likeness->fields;
    const uint64_t mode = wt_float_mode_enter();
    *body = (wits_shown){.entity = wt_swap_halves(likeness->key),
                         .target = fields[WT_SHOWN_TARGET],
                         .buttons = fields[WT_SHOWN_BUTTONS],
                         .pose = pose_of(fields, replica->shown.info.precision),
                         .archetype = (wits_name)fields[WT_SHOWN_ARCHETYPE],
                         .rank = (wits_name)fields[WT_SHOWN_RANK],
                         .role = (wits_name)fields[WT_SHOWN_ROLE],
                         .doing = (wits_name)fields[WT_SHOWN_DOING],
                         .awareness = (uint32_t)fields[WT_SHOWN_AWARENESS],
                         .changes = replica->changes[index]};
    wt_float_mode_leave(mode);
    return true;
}

bool wits_replica_find_body(const wits_replica *replica, wits_entity entity, wits_shown *body)
{
    const wt_likeness *likeness = replica ? wt_scene_find(&replica->shown, entity) : NULL;
    return likeness && wits_replica_get_body(replica, (uint32_t)(likeness - replica->shown.bodies), body);
}

wits_entity wits_replica_get_departure(const wits_replica *replica, uint32_t index)
{
    return replica && index < replica->departure_count ? replica->departures[index] : 0;
}

bool wits_replica_get_event(const wits_replica *replica, uint32_t index, wits_event *event)
{
    if (!replica || !event || index >= replica->news.count)
        return false;
    *event = replica->news.items[index];
    return true;
}
