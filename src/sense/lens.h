/* The state of an agent's senses, and each of its sensors as it is at this moment. */
#ifndef WT_SENSE_LENS_H
#define WT_SENSE_LENS_H

#include "core/call.h"
#include "sense/solid.h"

enum {
    WT_NOTICED = 16,
    WT_CUES = 5
};

/* Clues that go on from look to look. */
typedef enum wt_hint {
    WT_HINT_GLIMPSE,
    WT_HINT_PRESENCE,
    WT_HINT_SHADOW,
    WT_HINT_SCENT,
    WT_HINT_COUNT
} wt_hint;

/* What it last noticed and could not identify. */
typedef struct wt_clue {
    uint64_t at;
    wits_place place;
    wits_name sense; /* 0 without a clue */
    wits_name kind;
    float alarm;
    uint32_t of_fight; /* it was held with a detected hostile in sight, and ends with the last target */
} wt_clue;

/* Followed by a wt_swivel for each sensor. */
typedef struct wt_senses {
    uint64_t looked_at;             /* when its last look was due */
    uint64_t until[WITS_ALERT];     /* when it stops being suspicious, searching and alert */
    uint64_t hinted[WT_HINT_COUNT]; /* until when more of the same is not news */
    wits_handle scent;              /* the freshest crumb that it has smelt */
    uint64_t noticed[WT_NOTICED];   /* markers and fallen bodies, so that each is news only once */
    wt_clue clue;
    uint32_t look;    /* counts them, so that the probes of an abandoned one are known */
    uint32_t waiting; /* for that look's rays */
    uint32_t awareness, next_noticed;
    uint32_t in_view; /* a bit for each of `noticed` that was in a shape at its last look, and so is kept */
    uint32_t padding;
    float skip; /* in a crowd, the next look passes over strangers up to this rank */
    wits_name cues[WT_CUES];
} wt_senses;

/* Where a sensor points while it lags or tracks, in world space. */
typedef struct wt_swivel {
    wits_entity tracking;
    wits_vec3 direction, aim; /* zero before its first look */
    float spin;               /* degrees a second */
    uint32_t padding;
} wt_swivel;

typedef struct wt_lens {
    const wt_sensor *sensor;
    wits_basis basis;
    wt_solid solid;
    float needs_light, dark_range;
    bool on;
} wt_lens;

void wt_senses_declare(wt_layout *layout, const wt_tables *tables);
bool wt_senses_sound(wits_call *call);

static inline wt_senses *wt_senses_of(const wits_call *call)
{
    return wt_part_of(call, WT_PART_SENSES);
}

static inline wt_swivel *wt_swivel_of(const wits_call *call, uint32_t sensor)
{
    return (wt_swivel *)(wt_senses_of(call) + 1) + sensor;
}

static inline const wt_sensor *wt_sensor_at(const wits_call *call, uint32_t index)
{
    return &call->sim->tables.sensors[wt_archetype_of(call)->sensors.first + index];
}

static inline bool wt_has_shape(const wt_sensor *sensor)
{
    return sensor->kind <= WT_SENSE_SIXTH;
}

/* `guises` are bits like those of the sensor's `sees`. */
bool wt_looks_for(const wt_tables *tables, const wt_sensor *sensor, const wt_archetype *other, uint32_t guises);

/* A sensor's shape if that never changes, and otherwise one without range. */
wt_solid wt_fixed_solid(const wt_tables *tables, const wt_sensor *sensor);

/* The multiple of a stimulus's range that it is noticed at. */
float wt_sensor_acuity(wits_call *call, const wt_sensor *sensor);

/* `stretch` is that of the agent's own stance. */
void wt_lens_of(wits_call *call, uint32_t index, float stretch, wt_lens *lens);

/* The same after it has lagged or tracked for so long, which changes its swivel. */
void wt_lens_turn(wits_call *call, uint32_t index, float stretch, float seconds, wt_lens *lens);

/* Whether the game's own test, if the sensor has one, passes a point. */
bool wt_lens_passes(const wits_call *call, const wt_lens *lens, wits_vec3 point);

/* WITS_REASON_NONE if a point is in it. */
wits_reason wt_lens_miss(const wits_call *call, const wt_lens *lens, wits_vec3 point);

/* An id is a marker's handle, or the complement of a fallen body's entity. This gives its bit for `in_view`, or 0. */
uint32_t wt_has_noticed(const wt_senses *senses, uint64_t id);

/* With as many in view as it can keep track of, only a marker that is fresher than all of them is news. */
bool wt_marker_is_news(const wt_senses *senses, wits_handle marker);
void wt_add_noticed(wt_senses *senses, uint64_t id);

#endif
