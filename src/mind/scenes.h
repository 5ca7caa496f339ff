/* The scenes that the game has pushed. Cook puts a branch for each that an archetype can play above its brain, so a
 * scene starts, is interrupted and lets go of its claims as any branch does. */
#ifndef WT_MIND_SCENES_H
#define WT_MIND_SCENES_H

#include "facts/registry.h"

enum {
    WT_MAX_SCENES = 4
};

typedef struct wt_scene {
    wits_entity who;
    wits_place at;
    wits_name scene, name;
    float priority, number;
    uint32_t ticket; /* 0 for a free entry */
    uint32_t padding;
} wt_scene;

/* From the one that leads. */
typedef struct wt_playbill {
    wt_scene scenes[WT_MAX_SCENES];
} wt_playbill;

extern const wt_vocabulary wt_scene_vocabulary;

void wt_scenes_declare(wt_layout *layout, const wt_tables *tables);
bool wt_scenes_sound(wits_call *call);

static inline uint32_t wt_scene_count(const wits_call *call)
{
    uint32_t count = 0;
    while (wt_has_part(call, WT_PART_SCENES) && count < WT_MAX_SCENES &&
           ((const wt_playbill *)wt_part_of(call, WT_PART_SCENES))->scenes[count].ticket)
        count++;
    return count;
}

static inline wt_scene *wt_scene_at(const wits_call *call, uint32_t position)
{
    return &((wt_playbill *)wt_part_of(call, WT_PART_SCENES))->scenes[position];
}

bool wt_can_play(const wt_tables *tables, const wt_archetype *archetype, wits_name scene);

/* There must be room. Returns its ticket. */
uint32_t wt_queue_scene(wits_call *call, wt_scene scene);

/* With no reason, it has succeeded. */
void wt_end_scene(wits_call *call, uint32_t position, wits_reason reason);

/* Ends those that an archetype cannot play, or with NULL all. */
void wt_end_scenes(wits_call *call, const wt_archetype *next, wits_reason reason);

#endif
