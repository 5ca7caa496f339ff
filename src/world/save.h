/* The save format. After a wt_header it holds, as little-endian words:
 *
 *   the pack's checksum; the clock; the slots; the frames;
 *   the count of cast entries, and for each its name and entity;
 *   the count of events not yet published, and those events;
 *   the count of lists (see wt_list_id), and for each the size of a record, their count, and the records;
 *   the count of archetypes, and for each a wt_saved_pool, its fields, and its entities.
 *
 * An entity is a wt_saved_entity, a bit for each field that is carried (see wt_is_carried), and its record. Because
 * the fields travel with the records, a save can be read under any layout. */
#ifndef WT_WORLD_SAVE_H
#define WT_WORLD_SAVE_H

#include "core/sim.h"
#include "world/stream.h"

#define WT_SAVE_MAGIC "WITSSAVE"

enum {
    WT_SAVE_VERSION = 1
};

typedef struct wt_saved_pool {
    wits_name archetype;
    uint32_t words, field_count, entity_count;
} wt_saved_pool;

typedef struct wt_saved_entity {
    uint32_t index;
    wits_name rank, cast;
    uint32_t member;
} wt_saved_entity;

/* Some rows of a pool as a whole one, under a name. False when out of memory. */
bool wt_write_entities(const wt_sim *sim, const wt_pool *pool, wits_name archetype, wt_range rows, wt_writer *out);

#endif
