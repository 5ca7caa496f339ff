/* Between Godot's variants and C's values. docs/bindings-godot.md has the rules. */
#ifndef WG_CONVERT_H
#define WG_CONVERT_H

#include "engine.h"
#include "types.h"

/* The memory that one call's arguments need. Set `function`, for messages, and zero the rest. */
typedef struct wg_scratch {
    const char *function;
    union wg_block *blocks;
} wg_scratch;

/* Zeroed. NULL after an error. */
void *wg_take(wg_scratch *scratch, size_t size);
void wg_scratch_destroy(wg_scratch *scratch);

/* False after an error, which calls the value `name`. */
bool wg_lower(wg_scratch *scratch, const char *name, const wg_type *type, const godot_variant *value, void *to);

godot_variant wg_lift(const wg_type *type, const void *from);
godot_variant wg_lift_array(const wg_type *element, const void *from, size_t count);

/* Copies what a call wrote through a pointer into the Dictionary or the Array that was passed for it. */
void wg_write_back(const wg_type *pointer, const godot_variant *value, const void *from);

#endif
