/* What every part of cooking uses: memory that lasts until the end, and the list of faults. */
#ifndef WT_COOK_DATA_CONTEXT_H
#define WT_COOK_DATA_CONTEXT_H

#include "core/error.h"
#include "wits/cook.h"

#include <setjmp.h>

typedef struct wt_source {
    const char *file;
    uint32_t line, column;
    const char *node; /* for what was imported: the node of the file that is named there; else NULL */
} wt_source;

/* A map from 64-bit keys to indices. All zero is an empty one. */
typedef struct wt_index_map {
    struct wt_index_entry *entries;
    uint32_t count, capacity;
} wt_index_map;

/* Makes finding a name in a long list as quick as in a short one. NULL will do for any list, and it must be made NULL
 * again if an item that it covers is renamed or removed. */
typedef struct wt_name_index wt_name_index;
typedef const char *wt_name_at(const void *items, uint32_t position);

/* Cook goes on after a fault, so that one run lists them all. Only running out of memory ends it, by a jump. */
typedef struct wt_context {
    jmp_buf out_of_memory;
    struct wt_block *blocks;
    void *held;              /* from malloc, and freed with the context unless it is taken back */
    size_t taken, allowance; /* bytes; taking more than an allowance that is not 0 counts as running out */
    uint32_t values;         /* read from YAML so far, with those that aliases add */
    wits_diagnostic *diagnostics;
    uint32_t diagnostic_count, diagnostic_capacity, error_count;
    wt_index_map reported;
    const char **files; /* all that it has tried to read */
    uint32_t file_count, file_capacity;
} wt_context;

void wt_context_release(wt_context *context);

/* Zeroed memory that is freed with the context. */
void *wt_new(wt_context *context, size_t count, size_t size);

/* Makes room for `more` items at the end of an array, and returns the first of them. */
void *wt_grow(wt_context *context, void *array, uint32_t *count, uint32_t *capacity, size_t more, size_t size);

/* Declares a member for WT_APPEND. */
#define WT_LIST_OF(type, name)                                                                                         \
    struct {                                                                                                           \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be bracketed */                              \
        uint32_t count, capacity;                                                                                      \
    } name

/* For a struct with `items`, `count` and `capacity`. */
#define WT_APPEND(context, list)                                                                                       \
    wt_grow(context, (void *)&(list).items, &(list).count, &(list).capacity, 1, sizeof *(list).items)

char *wt_copy_text(wt_context *context, const char *text, size_t length);
const char *wt_format(wt_context *context, const char *format, ...) WT_PRINTF(2, 3);

/* The index stored for a key, which is WITS_NO_INDEX until the caller sets it. Valid until the next call. */
uint32_t *wt_index_of(wt_context *context, wt_index_map *map, uint64_t key);

/* The same without adding the key. */
uint32_t wt_index_find(const wt_index_map *map, uint64_t key);

/* Covers the items that have been added since the last call. */
void wt_index_names(wt_context *context, wt_name_index **index, const void *items, uint32_t count, wt_name_at *name_at);

/* The position of the first item of that name, covered or not, or WITS_NO_INDEX. */
uint32_t wt_find_name(const wt_name_index *index, const void *items, uint32_t count, wt_name_at *name_at,
                      const char *name);

/* Adds to the context's `files`. The text must last as long as it does. */
void wt_note_file(wt_context *context, const char *path);

/* The same message at the same place is listed once, however many archetypes share the text. */
void wt_error(wt_context *context, wt_source at, wits_diagnostic_code code, const char *format, ...) WT_PRINTF(4, 5);
void wt_warning(wt_context *context, wt_source at, wits_diagnostic_code code, const char *format, ...) WT_PRINTF(4, 5);

void wt_sort_diagnostics(wt_context *context);

/* The names that would have been valid somewhere. */
typedef struct wt_names {
    const char **items;
    uint32_t count, capacity;
    wt_name_index *index;
} wt_names;

void wt_names_add(wt_context *context, wt_names *names, const char *name);
bool wt_names_have(const wt_names *names, const char *name);

/* The position of a name, which is added if it is new. */
uint32_t wt_names_include(wt_context *context, wt_names *names, const char *name);

/* Prepares for many searches. */
void wt_names_index(wt_context *context, wt_names *names);

/* The valid name that `typed` is a slip for, or NULL. */
const char *wt_nearest_name(const wt_names *valid, const char *typed);

/* Reports an unknown name with the nearest valid one, or with those that there are. Returns the nearest, or NULL. */
const char *wt_unknown(wt_context *context, wt_source at, wits_diagnostic_code code, const char *what,
                       const char *typed, const wt_names *valid);

#endif
