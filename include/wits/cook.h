/* Turns YAML and level files into a pack. This is the cook library; a game that ships packs does not need it. */
#ifndef WITS_COOK_H
#define WITS_COOK_H

#include "wits/level.h"
#include "wits/pack.h"
#include "wits/schema.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Every kind of diagnostic. A number never changes. */
#define WITS_DIAGNOSTICS(X)                                                                                            \
    X(WITS_DIAGNOSTIC_FILE, 1, "a file cannot be read")                                                                \
    X(WITS_DIAGNOSTIC_SYNTAX, 2, "the YAML or an expression is malformed")                                             \
    X(WITS_DIAGNOSTIC_KEY, 3, "a key is unknown")                                                                      \
    X(WITS_DIAGNOSTIC_DUPLICATE, 4, "a key or a name is given twice")                                                  \
    X(WITS_DIAGNOSTIC_MISSING, 5, "something required is absent")                                                      \
    X(WITS_DIAGNOSTIC_TYPE, 6, "a value has the wrong form or type")                                                   \
    X(WITS_DIAGNOSTIC_RANGE, 7, "a number is out of range")                                                            \
    X(WITS_DIAGNOSTIC_NAME, 8, "a name is not declared")                                                               \
    X(WITS_DIAGNOSTIC_CYCLE, 9, "a subtree, an archetype or a file includes itself")                                   \
    X(WITS_DIAGNOSTIC_UNFAIR, 10, "a brain reads what its agent cannot know")                                          \
    X(WITS_DIAGNOSTIC_LIMIT, 11, "the data is beyond a limit")                                                         \
    X(WITS_DIAGNOSTIC_LEVEL, 12, "the level, or a place in it, is at fault")                                           \
    X(WITS_DIAGNOSTIC_DEAD, 13, "a branch or a state can never run")                                                   \
    X(WITS_DIAGNOSTIC_UNUSED, 14, "nothing reads a parameter, or writes a key")

typedef enum wits_diagnostic_code {
    WITS_DIAGNOSTICS(WITS_ENUMERATOR)
} wits_diagnostic_code;

/* Its text lives as long as the wits_cooked that it came from. */
typedef struct wits_diagnostic {
    const char *file;
    const char *message;
    uint32_t line, column; /* from 1; 0 where the whole file is meant */
    uint32_t code;         /* a wits_diagnostic_code */
    uint32_t is_error;     /* 0 for a warning */
    uint32_t spare[4];
} wits_diagnostic;

typedef struct wits_cook_def {
    uint32_t size;              /* set by the defaults call */
    const char *path;           /* the main YAML file; includes and levels are found relative to it */
    const char *text;           /* if not NULL, is used as that file's content */
    const wits_schema *schema;  /* the game's own top-level keys, or NULL */
    wits_tasks tasks;           /* for baking */
    wits_progress_fn *progress; /* for baking; may be NULL */
    void *progress_user;
    uint32_t lints; /* 1 to warn also of values that nothing reads or writes, and of conditions that cannot hold */
} wits_cook_def;

/* A pack's bytes, and all that was found wrong on the way. */
typedef struct wits_cooked wits_cooked;

void wits_cook_defaults(wits_cook_def *def, size_t size);

/* NULL only for a bad definition or when out of memory; faults in the data are diagnostics. */
wits_cooked *wits_cook(const wits_cook_def *def, wits_error *error);
void wits_cooked_destroy(wits_cooked *cooked);

/* NULL if the data has errors. */
const void *wits_cooked_bytes(const wits_cooked *cooked, size_t *size);

/* Lists errors and warnings by file and line. False past the last. */
bool wits_cooked_diagnostic(const wits_cooked *cooked, uint32_t index, wits_diagnostic *diagnostic);

/* Lists the files that cooking read, or tried to: data and levels, perhaps with repeats. NULL past the last. */
const char *wits_cooked_file(const wits_cooked *cooked, uint32_t index);

/* A parameter, and where it gets its value. Its text lives as long as the wits_cooked, and is "" where there is none.
 */
typedef struct wits_parameter {
    const char *name, *unit, *description;
    const char *text;      /* its value as written */
    const char *archetype; /* that gives that value, unless a cast entry does */
    const char *rank;      /* if it is in one of that archetype's ranks */
    const char *cast;      /* if it is in the `set` of a cast entry */
    const char *file;
    uint32_t line, column; /* of the value */
    float low, high;       /* -1e18 and 1e18 without bounds */
    uint32_t type;         /* a wits_type */
    uint32_t spare[7];
} wits_parameter;

/* Lists those of an archetype, as they are for a rank and a cast entry, which may be NULL. False past the last. */
bool wits_cooked_parameter(const wits_cooked *cooked, const char *archetype, const char *rank, const char *cast,
                           uint32_t index, wits_parameter *parameter);

/* Cooks a file and opens the pack in one call. On failure `error` has the first fault, its place included. */
wits_pack *wits_cook_file(const char *path, wits_error *error);

#ifdef __cplusplus
}
#endif
#endif
