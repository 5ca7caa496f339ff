/* Swimmers, ships and flyers: their medium, and the room that each needs. */
#include "compile/ground.h"
#include "core/maths.h"
#include "core/memory.h"
#include "wits/movement.h"

#define LAND (1u << WITS_MEDIUM_LAND)
#define WATER (1u << WITS_MEDIUM_WATER)
#define SURFACE (1u << WITS_MEDIUM_SURFACE)
#define AIR (1u << WITS_MEDIUM_AIR)

uint32_t wt_medium_of(const wt_kind *kind)
{
    return (uint32_t)wt_doc_number(wt_inherited(kind, "move", "medium"), WITS_MEDIUM_LAND);
}

static void check_keys(wt_cook *cook, const wt_kind *kind, uint32_t medium)
{
    static const char *const names[] = {"land", "water", "surface", "air"};
    static const struct {
        const char *key;
        uint32_t media;
    } uses[] = {{"min_speed", WATER | AIR},
                {"grip", WATER | AIR},
                {"climb_angle", WATER | AIR},
                {"flock", WATER | AIR},
                {"turning_circle", ~LAND},
                {"sway", ~LAND},
                {"overshoot", ~LAND},
                {"whiskers", ~LAND},
                {"clearance", ~LAND},
                {"voxel", ~LAND},
                {"draught", SURFACE},
                {"ceiling", AIR},
                {"walk_speed", AIR},
                {"jump", LAND},
                {"drop", LAND},
                {"climb", LAND},
                {"strafes", LAND},
                {"right_of_way", LAND},
                {"costs", LAND},
                {"never", LAND}};
    const bool alights = medium == WITS_MEDIUM_AIR && wt_inherited(kind, "move", "walk_speed");
    for (size_t i = 0; i < WT_COUNT(uses); i++) {
        const wt_doc *doc = wt_doc_get(wt_doc_get(kind->doc, "move"), uses[i].key);
        const bool for_walking = uses[i].media == LAND;
        if (doc && !(uses[i].media >> medium & 1) && !(for_walking && alights) && !kind->script)
            wt_warning(&cook->context, doc->key_at, WITS_DIAGNOSTIC_TYPE, "'%s' has no effect with 'medium: %s'%s",
                       uses[i].key, names[medium],
                       for_walking && medium == WITS_MEDIUM_AIR ? " and no 'walk_speed'" : "");
    }
}

static wits_bulk bulk_of(const wt_kind *kind, uint32_t medium)
{
    const float radius = kind->walker.radius;
    const float clearance = wt_doc_number(wt_inherited(kind, "move", "clearance"), wt_max(radius / 2, 0.4f));
    wits_bulk bulk = {radius,    0,         kind->walker.height,
                      clearance, clearance, wt_doc_number(wt_inherited(kind, "move", "voxel"), 0)};
    if (medium == WITS_MEDIUM_SURFACE) {
        bulk.below = wt_doc_number(wt_inherited(kind, "move", "draught"), 1);
        bulk.headroom = wt_max(bulk.below / 5, 0.05f);
        bulk.cell_height = wt_max(bulk.below / 3, 0.2f);
    }
    return bulk;
}

void wt_compile_media(wt_cook *cook, const wt_doc *level)
{
    wt_tables *tables = &cook->tables;
    if (wt_doc_get(level, "water"))
        wt_append_records(cook, WT_TABLE_waters, (float[]){wt_doc_number(wt_doc_get(level, "water"), 0)}, 1);
    for (uint32_t i = 0; i < cook->kinds.count; i++) {
        const wt_kind *kind = &cook->kinds.items[i];
        if (kind->index == WT_NONE)
            continue;
        wt_archetype *archetype = &tables->archetypes[kind->index];
        archetype->medium = wt_medium_of(kind);
        check_keys(cook, kind, archetype->medium);
        if (archetype->medium == WITS_MEDIUM_LAND)
            continue;
        const wits_bulk bulk = bulk_of(kind, archetype->medium);
        while (archetype->bulk < tables->count.bulks &&
               memcmp(&tables->bulks[archetype->bulk], &bulk, sizeof bulk) != 0)
            archetype->bulk++;
        if (archetype->bulk == tables->count.bulks)
            wt_append_records(cook, WT_TABLE_bulks, &bulk, 1);
    }
}

void wt_check_cast_floats(wt_cook *cook, const wt_doc *level)
{
    const wt_doc *cast = wt_section(cook, "cast");
    const float surface = wt_doc_number(wt_doc_get(level, "water"), 0);
    for (uint32_t i = 0; i < wt_doc_count(cast); i++) {
        const wt_kind *kind = wt_kind_of_cast(cook, cast->items[i]);
        const wt_doc *at = wt_doc_get(cast->items[i], "at");
        if (kind && at && wt_medium_of(kind) == WITS_MEDIUM_WATER && wt_doc_point(at).y > surface)
            wt_warning(&cook->context, at->at, WITS_DIAGNOSTIC_LEVEL,
                       "'%s' starts over the water, whose surface is at %g", cast->items[i]->key, (double)surface);
    }
}
