/* What the tracer's own files share, and what the debugger asks of it. */
#ifndef DEBUG_TRACER_H
#define DEBUG_TRACER_H

#include "debug/format.h"
#include "wits/debug.h"

#include <jansson.h>

enum {
    WD_NAME_SIZE = 80
};

/* A record that holds until another undoes it, such as the start of a branch or a sighting. */
typedef struct wd_standing {
    wits_event record;
    uint64_t time;
} wd_standing;

/* An entity that the trace has mentioned. */
typedef struct wd_subject {
    wits_entity entity;
    uint64_t mentioned, next_rays; /* times */
    uint64_t rays_tick;
    uint32_t number; /* in this segment, or 0 */
    uint32_t rays;
    bool traced;
    int32_t pose[4]; /* as last written, in hundredths */
    wd_bytes details;
    wd_bytes standing;
    char name[WD_NAME_SIZE];
} wd_subject;

/* All zero is an empty table. */
typedef struct wd_subjects {
    wd_subject **slots;
    uint32_t count, capacity;
} wd_subjects;

/* Adds it if need be. NULL when out of memory. */
wd_subject *wd_subject_of(wd_subjects *subjects, wits_entity entity);

/* Forgets those that are gone and have not been mentioned since a time. With no world, forgets all. */
void wd_prune_subjects(wd_subjects *subjects, const wits_world *world, uint64_t since);

/* Brings a subject's standing records up to date with one more. */
void wd_keep_standing(wd_subject *subject, const wits_event *record, uint64_t time);

/* Carries standing records over to a new pack. Each list has a key for each node, which an edit elsewhere leaves as
 * it is. */
void wd_list_node_keys(const wits_pack *pack, wd_bytes *keys);
void wd_translate_standing(wd_subject *subject, const wits_world *world, const wd_bytes *old_keys,
                           const wd_bytes *keys);

typedef struct wd_segment {
    uint64_t serial, tick, time;
    wd_bytes setting; /* its piece, if it is not that of the segment before */
    wd_bytes pieces;
    wd_bytes standing; /* at its opening, if the tracer can be rewound */
} wd_segment;

struct wits_tracer {
    wits_tracer_def def;
    char title[200];
    const wits_pack *pack;
    struct ZSTD_CCtx_s *zstd;
    wd_subjects subjects;
    wd_subject *last;  /* that was looked up */
    uint32_t numbered; /* in this segment */
    uint32_t traced;   /* bodies in the last frame */
    uint32_t frames;
    wd_bytes items, part, scratch; /* of the piece that is being made, of a frame in it, and of one body */
    wd_bytes notes, node_keys, index;
    wd_bytes segments; /* those that are kept, oldest first */
    uint64_t serial;   /* of the last */
    uint64_t written, setting_at;
    uint64_t tick, time;             /* of the trace, which never go back */
    uint64_t world_tick, world_time; /* the world's own, when it was last followed */
    uint64_t next_frame, segment_size;
    uint64_t segment_time; /* how long one lasts */
    uint64_t costs[WD_PARTS], part_began;
    uint32_t running_part, timed_steps;
    bool rewindable, has_new_pack;
    wits_result failure;
};

/* The number of an entity, which is named in the piece first if need be. */
wd_subject *wd_mention(wits_tracer *tracer, wits_entity entity);

static inline uint32_t wd_number_of(wits_tracer *tracer, wits_entity entity)
{
    const wd_subject *subject = entity ? wd_mention(tracer, entity) : NULL;
    return subject ? subject->number : 0;
}

/* These add an item to the piece. */
void wd_write_frame(wits_tracer *tracer);
void wd_write_rays(wits_tracer *tracer);

/* What a picture of a world needs beyond its pack: `board`, `walls` and `covers`. */
json_t *wd_scenery_json(const wits_world *world);

/* A tracer with short segments, to the opening of any of which it can go back. */
wits_tracer *wd_tracer_create(const wits_tracer_def *def, bool rewindable, wits_error *error);

static inline uint32_t wd_segment_count(const wits_tracer *tracer)
{
    return (uint32_t)(tracer->segments.size / sizeof(wd_segment));
}

static inline wd_segment *wd_segment_at(const wits_tracer *tracer, uint32_t index)
{
    return (wd_segment *)tracer->segments.data + index;
}

/* Drops a kept segment and all after it, and opens it again. The world is as it was at that opening. */
void wd_tracer_rewind(wits_tracer *tracer, uint64_t serial);

/* How far someone has read. All zero is nowhere. */
typedef struct wd_bookmark {
    uint64_t serial;
    size_t size;
} wd_bookmark;

/* Appends the pieces after a bookmark, and moves it to their end. If it is in no kept segment, these are all the pieces
 * that are kept, and the result is false. */
bool wd_tracer_copy(const wits_tracer *tracer, wd_bookmark *bookmark, wd_bytes *pieces);

#endif
