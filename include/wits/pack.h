/* A pack is cooked data: archetypes, brains, a level and the game's own tables. It is immutable, so many worlds and
 * threads can share one. Text that it returns lives as long as it does. */
#ifndef WITS_PACK_H
#define WITS_PACK_H

#include "wits/nav.h"
#include "wits/space.h"
#include "wits/value.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wits_pack_def {
    uint32_t size;     /* set by the defaults call */
    uint32_t simd;     /* a wits_simd, for the level's rays */
    const void *bytes; /* copied */
    size_t byte_count;
    wits_allocator allocator;
} wits_pack_def;

typedef struct wits_pack wits_pack;

void wits_pack_defaults(wits_pack_def *def, size_t size);

/* Checks the bytes and prepares the level. NULL on failure. */
wits_pack *wits_pack_create(const wits_pack_def *def, wits_error *error);

/* Destroy the worlds that use it first. */
void wits_pack_destroy(wits_pack *pack);

/* Writes bytes from which the same data can be opened again. Sets `*size` to how many are needed, and returns
 * WITS_ERROR_FULL if `capacity` is less. */
wits_result wits_pack_write(const wits_pack *pack, void *bytes, size_t capacity, size_t *size);

/* The text of a name, or "" if the pack has no such name. */
const char *wits_pack_text(const wits_pack *pack, wits_name name);

/* A button's bit in wits_input, or 0 if the data declares no such button. */
uint64_t wits_pack_button(const wits_pack *pack, const char *name);

/* The button with bit 1 << index, or 0 past the last. */
wits_name wits_pack_button_at(const wits_pack *pack, uint32_t index);

/* The level, which may be empty. */
wits_triangles wits_pack_triangles(const wits_pack *pack);
const wits_geometry *wits_pack_geometry(const wits_pack *pack);

/* The mesh that an archetype walks on. NULL or empty if it does not move or there is no level. */
const wits_navmesh *wits_pack_navmesh(const wits_pack *pack, const char *archetype);
wits_polygons wits_pack_polygons(const wits_pack *pack, const char *archetype);

/* One entry of the data's `cast`. */
typedef struct wits_cast_info {
    wits_name name;
    wits_name archetype;
    uint32_t count;    /* how many it spawns */
    uint32_t scripted; /* 1 if it follows a `script` in place of a brain */
    uint32_t spare[4];
} wits_cast_info;

/* False past the last. */
bool wits_pack_cast(const wits_pack *pack, uint32_t index, wits_cast_info *info);

typedef struct wits_route_info {
    wits_name name;
    uint32_t point_count;
    uint32_t closed; /* 1 if it loops back to its start */
    uint32_t spare[4];
} wits_route_info;

/* Describes a route and copies up to `capacity` of its points. False past the last. */
bool wits_pack_route(const wits_pack *pack, uint32_t index, wits_route_info *info, wits_vec3 *points,
                     uint32_t capacity);

/* Where a tree node came from. */
typedef struct wits_node_info {
    const char *path; /* such as "guard/fight/move_to" */
    const char *file;
    uint32_t line, column;
    wits_name name; /* of a named branch, or 0 */
    uint32_t spare[5];
} wits_node_info;

/* False if there is no such node. */
bool wits_pack_node(const wits_pack *pack, uint32_t node, wits_node_info *info);

/* The responses of a consideration at `count` even steps from its `from` to its `to`. `curve` is the ticket of a
 * WITS_TRACE_CONSIDERED. A `low` or a `high` that is a formula counts as 0 or 1. False if there is no such curve. */
bool wits_pack_curve(const wits_pack *pack, uint32_t curve, float *responses, uint32_t count);

/* The game's own sections of the data (see wits/schema.h) form a tree of items, each known by its index. Every call
 * accepts WITS_NO_INDEX as an absent item, so that look-ups can be chained. */
#define WITS_DATA_ROOT 0u

typedef struct wits_data {
    wits_value value; /* a bool, number, name or place; else WITS_TYPE_NONE */
    const char *text; /* a single value as it was written; else "" */
    const char *file; /* where it was written */
    uint32_t line, column;
    wits_name key;       /* its key in a map, or 0 in a list */
    uint32_t count;      /* the items in a list or map, or the words of a choice */
    uint32_t expression; /* for wits_evaluate, or WITS_NO_INDEX */
    uint32_t present;    /* 0 for an absent item */
    uint32_t spare[4];
} wits_data;

uint32_t wits_data_find(const wits_pack *pack, uint32_t item, const char *key);
uint32_t wits_data_at(const wits_pack *pack, uint32_t item, uint32_t index);
wits_data wits_data_get(const wits_pack *pack, uint32_t item);

#ifdef __cplusplus
}
#endif
#endif
