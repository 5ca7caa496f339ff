/* One question of one observer, such as "do I see him?". It asks for one ray at a time until it has its answer, which
 * may be steps later, so it holds the world as it was when it was asked. */
#ifndef WT_SENSE_PROBE_H
#define WT_SENSE_PROBE_H

#include "sense/body.h"

typedef enum wt_subject {
    WT_OF_BODY,
    WT_OF_REFLECTION, /* of a body, in a mirror at `place` */
    WT_OF_SHADOW,     /* of a body, or the light that it carries, on the ground at `place` */
    WT_OF_PRESENCE,   /* of a body, by the sixth sense */
    WT_OF_STIMULUS,   /* at `place` */
    WT_OF_SCENT,
    WT_OF_BELIEF /* the spot at `place` is number `kind` of hunt `handle` */
} wt_subject;

typedef enum wt_stage {
    WT_STAGE_DONE,
    WT_STAGE_SPENT, /* its observer has taken it in */
    WT_STAGE_DETOUR,
    WT_STAGE_SIGHT,
    WT_STAGE_LIGHT,
    WT_STAGE_BACKDROP,
    WT_STAGE_FIRE
} wt_stage;

typedef enum wt_probe_flag {
    WT_PROBE_OF_LOOK = 1,
    WT_PROBE_FALLEN = 2,
    WT_PROBE_CLOSE = 4, /* so near that darkness does not hide it */
    WT_PROBE_LIGHT_GIVEN = 8,
    WT_PROBE_SILHOUETTES = 16,
    WT_PROBE_CHECKS_FIRE = 32,
    WT_PROBE_IN_LINE_OF_FIRE = 64,
    WT_PROBE_THROUGH_WALLS = 128,
    WT_PROBE_HEARSAY = 256,
    WT_PROBE_FELT = 512 /* a stimulus for this one alone */
} wt_probe_flag;

/* What the rounds of rays read of each comes first. */
typedef struct wt_probe {
    wits_entity observer;
    uint64_t asked_at;
    uint64_t deadline; /* the earliest is served first */
    uint32_t subject, stage, flags;
    uint32_t ray;  /* in the list of rays, or WT_NONE */
    uint32_t miss; /* a wits_reason */
    uint32_t look; /* the observer's that it is part of */
    wits_handle handle;
    wt_report report; /* the body, or whom a stimulus tells of */
    wits_place place;
    wits_place told; /* the clue that a stimulus passes on, or nowhere */
    wits_vec3 eye;
    wits_vec3 source;   /* of a shot, or of the light that casts a shadow */
    wits_vec3 from, to; /* the ray that it wants */
    wits_vec3 end;      /* where its first miss was stopped */
    uint32_t step;      /* within the stage */
    uint32_t sensors;   /* a bit for each that it speaks for */
    uint32_t points; /* a bit for each of the body's that is in their shapes; from the first that is seen, if any is */
    uint32_t sees_through;
    wits_name obstacle, kind;
    float stretch; /* of the body, or else how far above `place` to look */
    float light, needs_light;
    float gained; /* the light that the wanted ray adds if it gets through */
    float gain;   /* of the meter, before light counts */
} wt_probe;

enum {
    WT_MOST_PROBES = 160 /* in one look */
};

/* Finds the first ray that a probe needs, or settles it. */
void wt_probe_begin(const wt_sim *sim, wt_probe *probe);

static inline bool wt_probe_is_open(const wt_probe *probe)
{
    return probe->stage > WT_STAGE_SPENT;
}

wits_ray wt_probe_ray(const wt_probe *probe);

/* Takes in what came of that ray, and finds the next. */
void wt_probe_answer(const wt_sim *sim, wt_probe *probe, const wits_sight_line *line);

#endif
