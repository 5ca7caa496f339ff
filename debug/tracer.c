/* Turns each step into a piece of a trace, and keeps the last segments. */
#include "debug/tracer.h"

#include "core/error.h"
#include "debug/json.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <zstd.h>

enum {
    SECOND = 1000000,
    LARGEST_SEGMENT = 8 << 20, /* before compression */
    LONGEST_NOTE = 400
};

const char *const wd_part_names[WD_PARTS] = {"sense", "decide", "arbitrate", "route", "steer", "organise"};

void wits_tracer_defaults(wits_tracer_def *def, size_t size)
{
    wt_def_write(def, size, &(wits_tracer_def){.level = WITS_TRACE_CHANGES, .rate = 30, .frame_rate = 10, .keeps = 60},
                 sizeof *def);
}

static void time_part(void *user, const char *part)
{
    wits_tracer *t = user;
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    const uint64_t now = (uint64_t)clock.tv_sec * 1000000000 + (uint64_t)clock.tv_nsec;
    if (t->running_part < WD_PARTS)
        t->costs[t->running_part] += now - t->part_began;
    t->part_began = now;
    t->timed_steps += !part;
    t->running_part = 0;
    while (t->running_part < WD_PARTS && (!part || strcmp(part, wd_part_names[t->running_part]) != 0))
        t->running_part++;
}

static void write_name(wits_tracer *t, wd_subject *subject)
{
    char name[WD_NAME_SIZE];
    const char *given = t->def.name ? t->def.name(t->def.user, subject->entity, name, sizeof name) : NULL;
    if (!given && (!subject->name[0] || wits_exists(t->def.world, subject->entity)))
        given = wits_describe_entity(t->def.world, subject->entity, name, sizeof name);
    if (given)
        snprintf(subject->name, sizeof subject->name, "%s", given);
    subject->number = subject->number ? subject->number : ++t->numbered;
    wd_put_count(&t->items, WD_NAME);
    wd_put_count(&t->items, subject->number);
    wd_put_text(&t->items, subject->name);
}

wd_subject *wd_mention(wits_tracer *t, wits_entity entity)
{
    wd_subject *subject = t->last && t->last->entity == entity ? t->last : wd_subject_of(&t->subjects, entity);
    if (!subject) {
        t->failure = WITS_ERROR_MEMORY;
        return NULL;
    }
    if (subject->number == 0)
        write_name(t, subject);
    subject->mentioned = t->time;
    return t->last = subject;
}

/* `standing` is NULL for a record of this step. */
static void write_record(wits_tracer *t, const wits_event *r, const wd_standing *standing)
{
    const uint32_t other = wd_number_of(t, r->other);
    const uint32_t whom = r->value.type == WITS_TYPE_ENTITY ? wd_number_of(t, r->value.as.entity) : 0;
    wd_subject *subject = wd_mention(t, r->entity);
    if (!subject)
        return;
    /* A game may name an entity only when it gives it a body. */
    if (r->type == WITS_EVENT_BODY_WANTED)
        write_name(t, subject);
    wd_bytes *b = &t->items;
    wd_put_count(b, standing ? WD_STANDING : WD_RECORD);
    if (standing)
        wd_put_count(b, standing->time);
    else
        wd_keep_standing(subject, r, t->time);
    wd_put_count(b, r->type);
    wd_put_count(b, subject->number);
    wd_put_count(b, (r->node != WITS_NO_INDEX ? WD_NODE : 0) | (r->expression != WITS_NO_INDEX ? WD_EXPRESSION : 0) |
                        (r->value.type ? WD_VALUE : 0) | (r->name ? WD_NAMED : 0) | (r->reason ? WD_REASON : 0) |
                        (other ? WD_OTHER : 0) | (r->ticket ? WD_TICKET : 0));
    if (r->node != WITS_NO_INDEX)
        wd_put_count(b, r->node);
    if (r->expression != WITS_NO_INDEX)
        wd_put_count(b, r->expression);
    if (r->value.type)
        wd_put_count(b, r->value.type);
    if (r->value.type == WITS_TYPE_ENTITY)
        wd_put_count(b, whom);
    else if (r->value.type)
        wd_put(b, &r->value.as, wd_payload_size(r->value.type));
    if (r->name)
        wd_put_name(b, r->name);
    if (r->reason)
        wd_put_count(b, r->reason);
    if (other)
        wd_put_count(b, other);
    if (r->ticket)
        wd_put_count(b, r->ticket);
}

static void hand_over(wits_tracer *t, const void *bytes, size_t size)
{
    if (t->def.write && !t->failure && !t->def.write(t->def.user, bytes, size))
        t->failure = WITS_ERROR_FILE;
    t->written += size;
}

/* Compresses the items into a piece at the end of `out`. */
static void seal(wits_tracer *t, wd_piece_kind kind, wd_bytes *out)
{
    const size_t room = ZSTD_compressBound(t->items.size) + 64;
    if (t->items.failed || t->part.failed || t->scratch.failed || !wd_reserve(out, sizeof(wd_piece) + room))
        t->failure = WITS_ERROR_MEMORY;
    else if (room > WD_LARGEST_PIECE)
        t->failure = WITS_ERROR_FULL;
    if (t->failure)
        return;
    if (kind != WD_TICK)
        ZSTD_CCtx_reset(t->zstd, ZSTD_reset_session_only);
    unsigned char *start = out->data + out->size;
    ZSTD_outBuffer packed = {start + sizeof(wd_piece), room, 0};
    if (ZSTD_compressStream2(t->zstd, &packed, &(ZSTD_inBuffer){t->items.data, t->items.size, 0},
                             kind == WD_SETTING ? ZSTD_e_end : ZSTD_e_flush) != 0) {
        t->failure = WITS_ERROR_MEMORY;
        return;
    }
    wd_piece piece = {kind, (uint32_t)packed.pos, (uint32_t)(t->time / 1000)};
    piece.checksum = wd_checksum(&piece, packed.dst);
    memcpy(start, &piece, sizeof piece);
    out->size += sizeof piece + piece.size;
    hand_over(t, start, sizeof piece + piece.size);
    t->segment_size += t->items.size;
    t->items.size = 0;
}

static void write_setting(wits_tracer *t, wd_segment *segment)
{
    json_t *about = wd_scenery_json(t->def.world);
    json_object_update_new(about, json_pack("{sosIso}", "scenario", wd_json_text(t->title), "seed",
                                            (json_int_t)wits_world_get_info(t->def.world).seed, "rate",
                                            wd_json_float(t->def.rate)));
    char *text = json_dumps(about, JSON_COMPACT | JSON_REAL_PRECISION(9));
    size_t size = 0;
    wd_put_text(&t->items, text ? text : "{}");
    wits_pack_write(t->pack, NULL, 0, &size);
    if (wd_reserve(&t->items, size) && wits_pack_write(t->pack, t->items.data + t->items.size, size, &size) == WITS_OK)
        t->items.size += size;
    t->setting_at = t->written;
    seal(t, WD_SETTING, &segment->setting);
    free(text);
    json_decref(about);
}

static void begin_piece(wits_tracer *t)
{
    wd_put_count(&t->items, t->tick);
    wd_put_count(&t->items, t->time);
}

static void write_standing(wits_tracer *t, wd_segment *segment)
{
    wd_prune_subjects(&t->subjects, t->def.world,
                      t->time > 60 * (uint64_t)SECOND ? t->time - 60 * (uint64_t)SECOND : 0);
    t->last = NULL;
    t->numbered = 0;
    for (uint32_t i = 0; i < t->subjects.capacity; i++) {
        wd_subject *subject = t->subjects.slots[i];
        if (!subject)
            continue;
        subject->number = 0;
        subject->details.size = 0;
        memset(subject->pose, 0, sizeof subject->pose);
        if (wits_exists(t->def.world, subject->entity))
            wd_put(&segment->standing, subject->standing.data, subject->standing.size);
    }
    for (size_t i = 0; i < segment->standing.size / sizeof(wd_standing); i++) {
        const wd_standing *standing = (const wd_standing *)segment->standing.data + i;
        write_record(t, &standing->record, standing);
    }
    if (!t->rewindable)
        wd_bytes_release(&segment->standing);
}

static void drop_segments(wits_tracer *t, uint32_t first, uint32_t count)
{
    for (wd_segment *s = wd_segment_at(t, first); s < wd_segment_at(t, first + count); s++) {
        wd_bytes_release(&s->setting);
        wd_bytes_release(&s->pieces);
        wd_bytes_release(&s->standing);
    }
    memmove(wd_segment_at(t, first), wd_segment_at(t, first + count),
            (wd_segment_count(t) - first - count) * sizeof(wd_segment));
    t->segments.size -= count * sizeof(wd_segment);
}

static void drop_old_segments(wits_tracer *t)
{
    while (wd_segment_count(t) > 2 && (double)(t->time - wd_segment_at(t, 1)->time) >= (double)t->def.keeps * SECOND) {
        wd_segment *oldest = wd_segment_at(t, 0);
        if (oldest[1].setting.size == 0) {
            oldest[1].setting = oldest->setting;
            oldest->setting = (wd_bytes){0};
        }
        drop_segments(t, 0, 1);
    }
}

static void open_segment(wits_tracer *t, bool with_setting, bool afresh)
{
    wd_put(&t->segments, &(wd_segment){++t->serial, t->tick, t->time}, sizeof(wd_segment));
    if (t->segments.failed) {
        t->failure = WITS_ERROR_MEMORY;
        return;
    }
    wd_segment *segment = wd_segment_at(t, wd_segment_count(t) - 1);
    if (with_setting)
        write_setting(t, segment);
    if (t->def.write)
        wd_put(&t->index, &(wd_entry){t->setting_at, t->written, t->time / 1000}, sizeof(wd_entry));
    begin_piece(t);
    if (afresh)
        wd_put_count(&t->items, WD_AFRESH);
    write_standing(t, segment);
    wd_write_frame(t);
    seal(t, WD_OPENING, &segment->pieces);
    t->segment_size = 0;
    drop_old_segments(t);
}

static void adopt_pack(wits_tracer *t, const wits_pack *pack)
{
    wd_bytes old_keys = t->node_keys;
    t->node_keys = (wd_bytes){0};
    t->pack = pack;
    t->has_new_pack = false;
    wd_list_node_keys(pack, &t->node_keys);
    for (uint32_t i = 0; i < t->subjects.capacity; i++)
        if (t->subjects.slots[i])
            wd_translate_standing(t->subjects.slots[i], t->def.world, &old_keys, &t->node_keys);
    wd_bytes_release(&old_keys);
}

wits_tracer *wd_tracer_create(const wits_tracer_def *def, bool rewindable, wits_error *error)
{
    wits_tracer_def full;
    wits_tracer_defaults(&full, sizeof full);
    if (!wt_def_read(&full, sizeof full, def, error))
        return NULL;
    if (!full.world || !(full.rate > 0 && full.rate <= 1e6f) || !(full.keeps >= 0) ||
        !(full.frame_rate == 0 || (full.frame_rate >= 1e-3f && full.frame_rate <= 1e6f)) ||
        (full.level != WITS_TRACE_OFF && wits_set_trace(full.world, 0, (wits_trace_level)full.level) != WITS_OK)) {
        wt_fail(error, WITS_ERROR_ARGUMENT, "a tracer needs a world that is between steps, a level, and rates above 0");
        return NULL;
    }
    wits_tracer *t = calloc(1, sizeof *t);
    if (!t || !(t->zstd = ZSTD_createCCtx())) {
        free(t);
        wt_fail(error, WITS_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    ZSTD_CCtx_setParameter(t->zstd, ZSTD_c_compressionLevel, 1);
    const wits_world_info info = wits_world_get_info(full.world);
    t->def = full;
    snprintf(t->title, sizeof t->title, "%s", full.title ? full.title : "");
    t->tick = t->world_tick = info.tick;
    t->time = t->world_time = info.time;
    t->rewindable = rewindable;
    t->segment_time = (rewindable ? 2 : 10) * (uint64_t)SECOND;
    t->running_part = WD_PARTS;
    if (full.times_steps)
        wits_set_profile(full.world, time_part, t);
    wd_start start = {.version = WD_VERSION};
    memcpy(start.magic, WD_MAGIC, sizeof start.magic);
    hand_over(t, &start, sizeof start);
    adopt_pack(t, info.pack);
    open_segment(t, true, false);
    if (!t->failure)
        return t;
    wt_fail(error, t->failure, "cannot begin the trace: %s", wits_result_text(t->failure));
    wits_tracer_destroy(t);
    return NULL;
}

wits_tracer *wits_tracer_create(const wits_tracer_def *def, wits_error *error)
{
    return wd_tracer_create(def, false, error);
}

void wits_tracer_destroy(wits_tracer *t)
{
    if (!t)
        return;
    if (t->index.size > 0 && !t->index.failed) {
        wd_end end = {t->written};
        wd_piece piece = {WD_INDEX, (uint32_t)t->index.size, (uint32_t)(t->time / 1000)};
        piece.checksum = wd_checksum(&piece, t->index.data);
        memcpy(end.magic, WD_END_MAGIC, sizeof end.magic);
        hand_over(t, &piece, sizeof piece);
        hand_over(t, t->index.data, t->index.size);
        hand_over(t, &end, sizeof end);
    }
    if (t->def.times_steps)
        wits_set_profile(t->def.world, NULL, NULL);
    if (t->segments.data)
        drop_segments(t, 0, wd_segment_count(t));
    wd_prune_subjects(&t->subjects, NULL, 0);
    wd_bytes *const all[] = {&t->items, &t->part, &t->scratch, &t->notes, &t->node_keys, &t->index, &t->segments};
    for (size_t i = 0; i < sizeof all / sizeof(wd_bytes *); i++)
        wd_bytes_release(all[i]);
    ZSTD_freeCCtx(t->zstd);
    free(t);
}

void wits_tracer_note(wits_tracer *t, wits_entity entity, wits_entity other, const char *word, const char *phrase)
{
    if (!t || !entity || !word || t->failure)
        return;
    char text[LONGEST_NOTE];
    wd_put_count(&t->notes, entity);
    wd_put_count(&t->notes, other);
    snprintf(text, sizeof text, "%s", word);
    wd_put_text(&t->notes, text);
    snprintf(text, sizeof text, "%s", phrase ? phrase : word);
    wd_put_text(&t->notes, text);
}

static void write_notes(wits_tracer *t)
{
    for (wd_cursor notes = {t->notes.data, t->notes.size}; notes.left > 0 && !t->notes.failed;) {
        const uint32_t who = wd_number_of(t, wd_get_count(&notes));
        const uint32_t other = wd_number_of(t, wd_get_count(&notes));
        wd_put_count(&t->items, WD_NOTE);
        wd_put_count(&t->items, who);
        wd_put_count(&t->items, other);
        wd_put_text(&t->items, wd_get_text(&notes));
        wd_put_text(&t->items, wd_get_text(&notes));
    }
    t->notes.size = 0;
}

static void write_costs(wits_tracer *t)
{
    if (t->timed_steps == 0)
        return;
    wd_put_count(&t->items, WD_COSTS);
    for (int i = 0; i < WD_PARTS; i++)
        wd_put_count(&t->items, t->costs[i] / t->timed_steps);
    memset(t->costs, 0, sizeof t->costs);
    t->timed_steps = 0;
}

/* A world that has been loaded or restored may be at any tick. The trace goes on by one step, and begins afresh. */
static bool keep_time(wits_tracer *t, const wits_world_info *info)
{
    const bool jumped = info->tick < t->world_tick || info->tick > t->world_tick + 1 || info->time < t->world_time;
    if (jumped) {
        wd_prune_subjects(&t->subjects, NULL, 0);
        open_segment(t, false, true);
    }
    t->tick += jumped ? 1 : info->tick - t->world_tick;
    t->time +=
        jumped ? (uint64_t)(SECOND / (double)t->def.rate) % (3600 * (uint64_t)SECOND) : info->time - t->world_time;
    t->world_time = info->time;
    const bool stepped = info->tick != t->world_tick;
    t->world_tick = info->tick;
    return stepped;
}

wits_result wits_tracer_follow(wits_tracer *t)
{
    if (!t || t->failure)
        return t ? t->failure : WITS_ERROR_ARGUMENT;
    const wits_world_info info = wits_world_get_info(t->def.world);
    if (t->has_new_pack || info.pack != t->pack) {
        adopt_pack(t, info.pack);
        open_segment(t, true, true);
    }
    const bool stepped = keep_time(t, &info);
    const wd_segment *segment = wd_segment_at(t, wd_segment_count(t) - 1);
    const bool ends = t->time - segment->time >= t->segment_time || t->segment_size > LARGEST_SEGMENT;
    begin_piece(t);
    wits_event record;
    for (uint32_t i = 0; stepped && wits_get_trace(t->def.world, i, &record); i++)
        write_record(t, &record, NULL);
    write_notes(t);
    if (stepped)
        wd_write_rays(t);
    if (!stepped || t->time >= t->next_frame) {
        /* A little early, since steps are whole microseconds. */
        t->next_frame = t->time + (t->def.frame_rate > 0 ? (uint64_t)(0.99 * SECOND / (double)t->def.frame_rate) : 0);
        write_costs(t);
        if (!ends)
            wd_write_frame(t);
    }
    seal(t, WD_TICK, &wd_segment_at(t, wd_segment_count(t) - 1)->pieces);
    if (ends)
        open_segment(t, false, false);
    return t->failure;
}

void wd_tracer_rewind(wits_tracer *t, uint64_t serial)
{
    uint32_t index = 0;
    while (wd_segment_at(t, index)->serial != serial)
        index++;
    wd_segment *segment = wd_segment_at(t, index);
    const wits_world_info info = wits_world_get_info(t->def.world);
    const bool with_setting = segment->setting.size > 0;
    wd_prune_subjects(&t->subjects, NULL, 0);
    adopt_pack(t, info.pack);
    for (size_t i = 0; i < segment->standing.size / sizeof(wd_standing); i++) {
        const wd_standing *standing = (const wd_standing *)segment->standing.data + i;
        wd_subject *subject = wd_subject_of(&t->subjects, standing->record.entity);
        if (subject)
            wd_put(&subject->standing, standing, sizeof *standing);
    }
    t->tick = segment->tick;
    t->time = t->next_frame = segment->time;
    t->world_tick = info.tick;
    t->world_time = info.time;
    t->notes.size = 0;
    drop_segments(t, index, wd_segment_count(t) - index);
    open_segment(t, with_setting, with_setting);
}

bool wd_tracer_copy(const wits_tracer *t, wd_bookmark *bookmark, wd_bytes *pieces)
{
    uint32_t first = 0;
    while (first < wd_segment_count(t) && wd_segment_at(t, first)->serial != bookmark->serial)
        first++;
    const bool found = first < wd_segment_count(t);
    for (uint32_t i = found ? first : 0; i < wd_segment_count(t); i++) {
        const wd_segment *segment = wd_segment_at(t, i);
        const size_t had = found && i == first ? bookmark->size : 0;
        if (had == 0)
            wd_put(pieces, segment->setting.data, segment->setting.size);
        if (segment->pieces.size > had)
            wd_put(pieces, segment->pieces.data + had, segment->pieces.size - had);
        *bookmark = (wd_bookmark){segment->serial, segment->pieces.size};
    }
    return found;
}

wits_result wits_tracer_save(const wits_tracer *t, const char *path, wits_error *error)
{
    if (!t || !path)
        return wt_fail(error, WITS_ERROR_ARGUMENT, "saving needs a tracer and a path");
    wd_bytes bytes = {0};
    wd_start start = {.version = WD_VERSION};
    memcpy(start.magic, WD_MAGIC, sizeof start.magic);
    wd_put(&bytes, &start, sizeof start);
    wd_tracer_copy(t, &(wd_bookmark){0}, &bytes);
    const wits_result result = wd_replace_file(path, &bytes, error);
    wd_bytes_release(&bytes);
    return result;
}
